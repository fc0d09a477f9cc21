// The files of a map: itself, and the tilesets and templates that it names.

import { fileError, isRecord } from '../levels/errors.js';
import { Fields } from '../levels/fields.js';
import { contentOf, pathFrom, type Reading } from '../levels/files.js';
import { describe } from '../lib/check.js';
import { jsonOfXml, MAX_DEPTH } from './xml.js';

type Kind = 'map' | 'tileset' | 'template';

export interface Document {
  root: Fields;
  /** From the map's folder. Empty for the map. */
  path: string;
}

/** A map names a tileset, whose collision shapes may name a template, which may name a tileset. */
const ROUNDS = 4;

function kindOf({ record }: Fields): string {
  if ('maps' in record || 'patterns' in record) return 'Tiled world, which is not supported: load each of its maps';
  if ('jsonVersion' in record || 'layerInstances' in record) return 'file of LDtk, which tautline/ldtk reads';
  if (typeof record.type === 'string') return record.type;
  return 'layers' in record ? 'map' : 'tilewidth' in record ? 'tileset' : 'file of some other kind';
}

function open(file: unknown, name: string, wanted: Kind): Fields {
  const content = contentOf(file, name);
  const root = new Fields(typeof content === 'string' ? jsonOfXml(content, name) : content, name);
  const kind = kindOf(root);
  if (kind !== wanted)
    throw fileError('bad-format', name, '', `a Tiled ${wanted} is needed, but this is a ${kind.slice(0, 80)}`);
  return root;
}

/** Every layer that is not a group, in the order of drawing, with the groups that hold it and then itself. */
export function layersOf(parent: Fields, groups: Fields[] = []): Fields[][] {
  if (groups.length > MAX_DEPTH) throw parent.error(`this is nested more than ${MAX_DEPTH} deep`, 'too-large');
  return parent.list('layers').flatMap((layer) => {
    const type = layer.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
    return type === 'group' ? layersOf(layer, [...groups, layer]) : [[...groups, layer]];
  });
}

/** What a tileset says of its tiles, by their ids. */
export function tilesOf(tileset: Fields): Map<number, Fields> {
  const { tiles, tileproperties } = tileset.record;
  if (!isRecord(tiles) && !isRecord(tileproperties))
    return new Map(tileset.list('tiles').map((tile) => [tile.whole('id', 0), tile]));
  // Before version 1.2, JSON kept them by id, and their properties apart.
  const [facts, properties] = [tileset.child('tiles'), tileset.child('tileproperties')];
  return new Map(
    Object.keys({ ...facts.record, ...properties.record }).map((id) => {
      const tile = facts.child(id);
      const whole = new Fields({ ...tile.record, id, properties: properties.record[id] }, tile.file, tile.path);
      return [whole.whole('id', 0), whole];
    }),
  );
}

export const linkOf = (holder: Fields, key: 'source' | 'template', from: Document): string =>
  pathFrom(from.path, holder.text(key));

function linksOf(document: Document, kind: Kind): [string, Kind][] {
  const { root } = document;
  const tilesets = kind === 'map' ? root.list('tilesets') : [kind === 'tileset' ? root : root.child('tileset')];
  const shapes = tilesets.flatMap((tileset) => [...tilesOf(tileset).values()].map((tile) => tile.child('objectgroup')));
  const objects = [...shapes, ...layersOf(root).map((chain) => chain.at(-1) as Fields)].flatMap((layer) =>
    layer.list('objects'),
  );
  const links = (holders: Fields[], key: 'source' | 'template', to: Kind) =>
    holders.filter((holder) => holder.has(key)).map((holder): [string, Kind] => [linkOf(holder, key, document), to]);
  return [...links(tilesets, 'source', 'tileset'), ...links(objects, 'template', 'template')];
}

export class Documents {
  readonly #linked = new Map<string, Document & { kind: Kind }>();

  private constructor(readonly map: Document) {}

  static *read(file: unknown, name: string): Reading<Documents> {
    const documents = new Documents({ root: open(file, name, 'map'), path: '' });
    const linked = documents.#linked;
    let links = linksOf(documents.map, 'map');
    for (let round = 0; round < ROUNDS && links.length > 0; round++) {
      const wanted = [...new Map(links)].filter(([path]) => !linked.has(path));
      const files = yield wanted.map(([path]) => path);
      links = wanted.flatMap(([path, kind], i) => {
        const document = { root: open(files[i], path, kind), path, kind };
        linked.set(path, document);
        return linksOf(document, kind);
      });
    }
    return documents;
  }

  /** The file that a record of `from` names. */
  follow(holder: Fields, key: 'source' | 'template', from: Document): Document {
    const found = this.#linked.get(linkOf(holder, key, from));
    const kind = key === 'source' ? 'tileset' : 'template';
    if (found?.kind !== kind) throw holder.error(`${describe(holder.text(key))} is not a ${kind}`);
    return found;
  }
}
