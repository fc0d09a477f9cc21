// Reads one layer of a map, of tiles or of objects, into world units.
import {
  type Layer,
  type Outline,
  type Patch,
  type PlacedObject,
  type Sheet,
  settled,
  WHOLE,
} from '../levels/content.js';
import type { Fields } from '../levels/fields.js';
import { describe } from '../lib/check.js';
import type { Point } from '../lib/index.js';
import { inTurn, moved, type Transform } from './affine.js';
import { type Block, patchOf } from './data.js';
import type { Documents } from './documents.js';
import { centerOfTile, type Layout } from './layout.js';
import { drawnAsObject, drawnInCell } from './pictures.js';
import { classOf, propertiesOf } from './properties.js';
import { placingOf, shapeOf, withTemplate } from './shapes.js';
import { isEmpty, itemOf, type Tile, type Tilesets } from './tilesets.js';

export interface Context {
  documents: Documents;
  layout: Layout;
  tilesets: Tilesets;
  count(outline: Outline): void;
}

const mapped = ({ points, open }: Outline, transform: Transform): Outline => ({
  points: points.map((point) => settled(transform(point))),
  open,
});

/** The tile of each id in the patches. An empty cell that has flip bits becomes a plain 0. */
function tilesIn(patches: Patch[], layer: Fields, tilesets: Tilesets): Map<number, Tile> {
  const tiles = new Map<number, Tile>();
  for (const patch of patches) {
    const values = patch.values as Uint32Array;
    for (let i = 0, last = 0; i < values.length; last = values[i++]) {
      if (isEmpty(values[i])) values[i] = 0;
      else if (values[i] !== last && !tiles.has(values[i])) tiles.set(values[i], tilesets.tileOf(values[i], layer));
    }
  }
  return tiles;
}

function sheetOf(layer: Fields, blocks: Block[], offset: Point, { layout, tilesets }: Context): Sheet {
  const patches = blocks.map(patchOf);
  const tiles = tilesIn(patches, layer, tilesets);
  const drawn = new Map<number, Transform>();
  const onGround = inTurn(layout.project, moved(offset.x, offset.y), layout.toWorld);
  return {
    patches,
    items: new Map([...tiles].map(([id, { item }]) => [id, item])),
    centerOf: (x, y) => layout.toWorld(centerOfTile(layout, offset, x, y)),
    outline(part, id, x, y) {
      if (part === WHOLE) return mapped({ points: layout.tiles.cornersOf(x, y), open: false }, onGround);
      const tile = tiles.get(id) as Tile;
      if (!drawn.has(id)) drawn.set(id, drawnInCell(tile, id, layout));
      const center = centerOfTile(layout, offset, x, y);
      return mapped(tile.shapes[part], inTurn(drawn.get(id) as Transform, moved(center.x, center.y), layout.toWorld));
    },
  };
}

function objectOf(own: Fields, offset: Point, { documents, layout, tilesets, count }: Context): PlacedObject {
  const { object, tileFrom } = withTemplate(own, documents.map, documents);
  const toWorld = inTurn(moved(offset.x, offset.y), layout.toWorld);
  const placing = inTurn(placingOf(object, layout.project), toWorld);
  const [id, name, properties] = [object.whole('id', 0, 0), object.text('name', ''), propertiesOf(object)];
  const title = `object ${id}${name && ` ${describe(name)}`}`;
  const facts = { name, class: classOf(object), properties, title, tile: 0, ids: [], parts: [] };
  const place = { id, position: settled(placing({ x: 0, y: 0 })) };
  const globalId = object.whole('gid', 0, 0);
  if (isEmpty(globalId)) {
    const outline = shapeOf(object, layout.project);
    count(outline);
    return { ...itemOf({ ...facts, shape: outline.shape }), ...place, outline: () => mapped(outline, toWorld) };
  }
  const tile = tilesets.tileOf(globalId, object, tileFrom);
  const { picture, foot } = drawnAsObject(tile, object, layout);
  const kind = facts.class || tile.item.class;
  for (const shape of tile.shapes) count(shape);
  const parts = tile.item.parts.map((part) => {
    return {
      ...part,
      name: part.name || name,
      classes: [...part.classes, kind],
      properties: { ...part.properties, ...properties },
    };
  });
  const inherited = {
    class: kind,
    properties: { ...tile.item.properties, ...properties },
    tile: tile.item.tile,
    ids: tile.item.ids,
  };
  return {
    ...itemOf({ ...facts, ...inherited, shape: 'tile', parts }),
    ...place,
    outline: (part) =>
      part === WHOLE
        ? mapped({ points: foot, open: false }, placing)
        : mapped(tile.shapes[part], inTurn(picture, placing)),
  };
}

/** `chain` is a layer after the groups that hold it. */
export function offsetOf(chain: Fields[]): Point {
  const sum = (key: string): number => chain.reduce((total, layer) => total + layer.number(key, 0), 0);
  return { x: sum('offsetx'), y: sum('offsety') };
}

export const hasParallax = (chain: Fields[]): boolean =>
  ['parallaxx', 'parallaxy'].some((key) => chain.reduce((product, layer) => product * layer.number(key, 1), 1) !== 1);

export function layerOf(chain: Fields[], blocks: Block[], context: Context): Layer {
  const layer = chain.at(-1) as Fields;
  const type = layer.text('type');
  const steps = chain.map((step) => step.text('name', ''));
  const offset = offsetOf(chain);
  const parallax =
    'has a parallax factor, so where it lies depends on the camera; leave it out, as with the option ignore';
  return {
    name: steps.join('/'),
    names: steps.flatMap((step, i) => [step, steps.slice(0, i + 1).join('/')]),
    kind: type === 'tilelayer' ? 'cells' : type === 'objectgroup' ? 'objects' : 'picture',
    classes: chain.map((step) => step.text('class', '')),
    properties: Object.fromEntries(chain.flatMap((step) => Object.entries(propertiesOf(step)))),
    refusal:
      type === 'imagelayer' ? 'is an image layer, which is not supported' : hasParallax(chain) ? parallax : undefined,
    sheet: type === 'tilelayer' ? sheetOf(layer, blocks, offset, context) : undefined,
    objects: layer.list('objects').map((object) => objectOf(object, offset, context)),
  };
}
