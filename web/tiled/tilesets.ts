// From a global tile id to its tile, with its class, its properties and its collision shapes.
import type { Item, Outline } from '../levels/content.js';
import { Fields } from '../levels/fields.js';
import { describe } from '../lib/check.js';
import type { Point } from '../lib/index.js';
import { inTurn, moved, unmoved } from './affine.js';
import { type Document, type Documents, tilesOf } from './documents.js';
import { diamonds } from './layout.js';
import { classOf, propertiesOf } from './properties.js';
import { shapeOf, withTemplate } from './shapes.js';

/** What is left of a global id without its four flip bits. */
const ID_BITS = 0x0fffffff;
const MAX_KINDS = 1 << 18;

export interface Tile {
  item: Item;
  tileset: Fields;
  /** Of its picture, in pixels. */
  size: Point;
  /** Its item's parts, in pixels from the picture's top-left corner. */
  shapes: Outline[];
}

interface Tileset {
  firstId: number;
  fields: Fields;
  document: Document;
  described: Map<number, Fields>;
  tiles: Map<number, Tile>;
}

export const itemOf = (facts: Omit<Item, 'classes'>, inherited: string[] = []): Item => ({
  ...facts,
  classes: [facts.class, ...inherited],
});

function sizeOf(tile: Fields, tileset: Fields): Point {
  const along = (side: 'width' | 'height'): number => {
    const key = [side, `image${side}`].find((name) => tile.has(name) && tile.number(name) > 0);
    return key ? tile.number(key) : tileset.whole(`tile${side}`, 1);
  };
  return { x: along('width'), y: along('height') };
}

/** An isometric tileset keeps collision shapes on the ground, of one cell that lies at the foot of the picture. */
function projectionOf(tileset: Fields, size: Point) {
  const grid = tileset.child('grid');
  if (grid.choice('orientation', ['orthogonal', 'isometric'], 'orthogonal') === 'orthogonal') return unmoved;
  const cell = { x: grid.whole('width', 1), y: grid.whole('height', 1) };
  return inTurn(diamonds(cell, cell.x / 2).toPixel, moved(0, size.y - cell.y));
}

/**
 * The most tiles that a tileset can have. Tiled writes too small a `tilecount` when it cannot find the image,
 * so the image's size counts too, and where that is unknown there is no bound.
 */
function countOf(tileset: Fields): number {
  const stated = tileset.whole('tilecount', 0, 0);
  if (!tileset.has('image')) return stated || Infinity;
  const along = (side: string) => Math.floor(tileset.number(`image${side}`, 0) / tileset.whole(`tile${side}`, 1));
  return along('width') > 0 && along('height') > 0 ? Math.max(stated, along('width') * along('height')) : Infinity;
}

/** A collection of images may have gaps, and so ids beyond its count. */
function holds({ fields, firstId, described }: Tileset, globalId: number): boolean {
  const id = globalId - firstId;
  return id >= 0 && (id < countOf(fields) || described.has(id));
}

export class Tilesets {
  readonly #documents: Documents;
  /** The map's own, by falling first id. */
  readonly #ofMap: Tileset[];
  readonly #ofTemplates = new Map<Document, Tileset>();
  readonly #count: (outline: Outline) => void;
  #kinds = 0;

  constructor(documents: Documents, count: (outline: Outline) => void) {
    this.#count = count;
    this.#documents = documents;
    const { map } = documents;
    this.#ofMap = map.root.list('tilesets').map((entry) => this.#open(entry, map));
    this.#ofMap.sort((a, b) => b.firstId - a.firstId);
  }

  #open(entry: Fields, from: Document): Tileset {
    const document = entry.has('source') ? this.#documents.follow(entry, 'source', from) : from;
    const fields = entry.has('source') ? document.root : entry;
    return { firstId: entry.whole('firstgid', 1), fields, document, described: tilesOf(fields), tiles: new Map() };
  }

  #make({ firstId, fields: tileset, document, described }: Tileset, id: number): Tile {
    if (++this.#kinds > MAX_KINDS) throw tileset.error(`the map has more than ${MAX_KINDS} kinds of tile`, 'too-large');
    const tile = described.get(id) ?? new Fields({}, tileset.file);
    const size = sizeOf(tile, tileset);
    const title = `tile ${id} of the tileset ${describe(tileset.text('name', ''))}`;
    const facts = {
      name: '',
      class: classOf(tile),
      properties: propertiesOf(tile),
      tile: firstId + id,
      ids: [firstId + id],
    };
    const item = itemOf({ ...facts, shape: 'cell', title, parts: [] });
    const shapes = tile
      .child('objectgroup')
      .list('objects')
      .map((own) => {
        const { object } = withTemplate(own, document, this.#documents);
        if (object.has('gid')) throw own.error('a tile as a collision shape is not supported', 'unsupported');
        const outline = shapeOf(object, projectionOf(tileset, size));
        this.#count(outline);
        const properties = { ...facts.properties, ...propertiesOf(object) };
        const part = { ...facts, name: object.text('name', ''), class: classOf(object) || facts.class, properties };
        item.parts.push(
          itemOf({ ...part, shape: outline.shape, title: `a collision shape of ${title}`, parts: [] }, [facts.class]),
        );
        return outline;
      });
    return { item, tileset, size, shapes };
  }

  #tile(tileset: Tileset, id: number): Tile {
    if (!tileset.tiles.has(id)) tileset.tiles.set(id, this.#make(tileset, id));
    return tileset.tiles.get(id) as Tile;
  }

  /** A template counts ids from a tileset of its own, which Tiled also adds to the map. */
  #ofTemplate(template: Document): Tileset {
    if (!template.root.has('tileset')) throw template.root.error('this template has a tile, but no tileset');
    const own = this.#ofTemplates.get(template) ?? this.#open(template.root.child('tileset'), template);
    this.#ofTemplates.set(template, own);
    return own;
  }

  /** `user` is the layer or the object that has the id. */
  tileOf(globalId: number, user: Fields, template?: Document): Tile {
    const id = globalId & ID_BITS;
    const tileset = (template ? [this.#ofTemplate(template)] : this.#ofMap).find(({ firstId }) => firstId <= id);
    if (!tileset) throw user.error(`the tile id ${id} belongs to no tileset`);
    const { fields, firstId } = tileset;
    if (!holds(tileset, id)) {
      const facts = `${describe(fields.text('name', ''))}, which has ${countOf(fields)} tiles from ${firstId}`;
      throw user.error(`the tile id ${id} is beyond the tileset ${facts}`);
    }
    const same = (other: Tileset): boolean => other.fields.text('name', '') === fields.text('name', '');
    const inMap = template && (this.#ofMap.find((other) => other.fields === fields) ?? this.#ofMap.find(same));
    return this.#tile(inMap ?? tileset, id - firstId);
  }

  has(globalId: number): boolean {
    return this.#ofMap.some((tileset) => holds(tileset, globalId));
  }

  /** The tiles of which the map's tilesets say something. */
  described(): Item[] {
    return this.#ofMap.flatMap((tileset) => [...tileset.described.keys()].map((id) => this.#tile(tileset, id).item));
  }
}

export const isEmpty = (globalId: number): boolean => (globalId & ID_BITS) === 0;
