// Reads the IntGrid and entity layers of levels.
import {
  boundsOf,
  type Content,
  cornersOfBox,
  type Frame,
  type Item,
  type Layer,
  type PlacedObject,
  type Sheet,
  settled,
  sharedOffset,
} from '../levels/content.js';
import { isRecord } from '../levels/errors.js';
import { type Fields, numberOf, textOf } from '../levels/fields.js';
import { boxes } from '../levels/lattice.js';
import type { Properties } from '../levels/types.js';
import { describe } from '../lib/check.js';
import type { Point } from '../lib/index.js';
import type { Room } from './project.js';

const MAX_VALUES = 1 << 16;

/** A value is known by its number, its identifier and its group's. */
function valueItem(value: number, name = '', group = ''): Item {
  const facts = { name, class: '', classes: [], properties: {}, parts: [] };
  return {
    ...facts,
    shape: 'cell',
    tile: value,
    ids: [value, name, group],
    title: `the value ${describe(name || value)}`,
  };
}

/** For each layer's uid, its values by their numbers. */
function definedValues(root: Fields): Map<number, Map<number, Item>> {
  const valuesOf = (layer: Fields): Item[] => {
    const groups = new Map(
      layer.list('intGridValuesGroups').map((group) => [group.record.uid, group.text('identifier', '')]),
    );
    return layer.list('intGridValues').map((value, i) =>
      // Old files number them by their order.
      valueItem(value.whole('value', 1, i + 1), value.text('identifier', ''), groups.get(value.record.groupUid)),
    );
  };
  return new Map(
    root
      .child('defs')
      .list('layers')
      .map((layer) => [layer.number('uid'), new Map(valuesOf(layer).map((item) => [item.tile, item]))]),
  );
}

function entityItem(name: string, tags: unknown[], properties: Properties): Item {
  const facts = { name, class: name, classes: [name, ...tags.map(textOf)], properties };
  return { ...facts, shape: 'rectangle', tile: 0, ids: [], parts: [], title: `the entity ${describe(name)}` };
}

function definedEntities(root: Fields): Item[] {
  return root
    .child('defs')
    .list('entities')
    .map((entity) => {
      const fields = entity.list('fieldDefs').map((field) => [field.text('identifier'), null]);
      return entityItem(entity.text('identifier'), entity.array('tags'), Object.fromEntries(fields));
    });
}

/** `place` adds to a point, which LDtk gives as a cell, the x and y of that cell's centre. */
function fieldsOf(holder: Fields, place?: (x: number, y: number) => Point): Properties {
  const placed = (value: unknown): unknown =>
    place && isRecord(value) && 'cx' in value ? { ...value, ...place(numberOf(value.cx), numberOf(value.cy)) } : value;
  const entries = holder.list('fieldInstances').map((field) => {
    const value = field.record.__value;
    return [field.text('__identifier'), Array.isArray(value) ? value.map(placed) : placed(value)];
  });
  return Object.fromEntries(entries);
}

function pairOf(holder: Fields, key: string, fallback?: number[]): Point {
  const [x, y] = holder.has(key) ? holder.array(key) : (fallback ?? []);
  if (![x, y].every((value) => typeof value === 'number' && Math.abs(value) < 2 ** 32))
    throw holder.wrong(key, 'two numbers');
  return { x, y } as Point;
}

function entityOf(entity: Fields, origin: Point, side: number): PlacedObject {
  const [px, pivot] = [pairOf(entity, 'px'), pairOf(entity, '__pivot', [0, 0])];
  const [width, height] = [entity.whole('width', 0, side), entity.whole('height', 0, side)];
  const position = { x: origin.x + px.x, y: origin.y + px.y };
  const points = cornersOfBox(position.x - pivot.x * width, position.y - pivot.y * height, width, height).map(settled);
  const cells = boxes(origin, { x: side, y: side });
  const item = entityItem(
    entity.text('__identifier'),
    entity.array('__tags'),
    fieldsOf(entity, (x, y) => cells.centerOf(x, y)),
  );
  return { ...item, id: entity.text('iid', ''), position, outline: () => ({ points, open: false }) };
}

function sheetOf(layer: Fields, origin: Point, side: number, size: Point, defined?: Map<number, Item>): Sheet {
  const subject = `the layer ${describe(layer.text('__identifier'))}`;
  if (!layer.has('intGridCsv') && layer.has('intGrid')) {
    throw layer.error(
      `${subject} has the "intGrid" of LDtk before 0.8, which is not supported; save it again`,
      'unsupported',
    );
  }
  const [width, height, values] = [
    layer.whole('__cWid', 1),
    layer.whole('__cHei', 1),
    layer.array('intGridCsv') as number[],
  ];
  if (values.length !== width * height) {
    throw layer.error(
      `${subject} has ${values.length} values, but its size of ${width} by ${height} needs ${width * height}`,
    );
  }
  const items = new Map<number, Item>();
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value === 0 || items.has(value)) continue;
    if (!Number.isInteger(value) || value < 0) {
      throw layer.error(
        `${subject} has ${describe(value)} at column ${i % width}, row ${Math.floor(i / width)}, which is not a value`,
      );
    }
    if (items.size >= MAX_VALUES)
      throw layer.error(`${subject} has more than ${MAX_VALUES} different values`, 'too-large');
    items.set(value, defined?.get(value) ?? valueItem(value));
  }
  const cells = boxes(origin, { x: side, y: side });
  const end = { x: origin.x + size.x, y: origin.y + size.y };
  const clip = ({ x, y }: Point): Point => ({ x: Math.min(x, end.x), y: Math.min(y, end.y) });
  return {
    patches: [{ x: 0, y: 0, width, height, values }],
    items,
    side,
    end,
    centerOf: (x, y) => cells.centerOf(x, y),
    outline: (_part, _value, x, y) => ({ points: cells.cornersOf(x, y).map(clip), open: false }),
  };
}

interface Placed extends Layer {
  offset: Point;
  side: number;
}

function layerOf(layer: Fields, { position, size }: Room, defined: Map<number, Map<number, Item>>): Placed {
  const name = layer.text('__identifier');
  const type = layer.choice('__type', ['IntGrid', 'Entities', 'Tiles', 'AutoLayer']);
  const offset = { x: layer.number('__pxTotalOffsetX', 0), y: layer.number('__pxTotalOffsetY', 0) };
  const origin = { x: position.x + offset.x, y: position.y + offset.y };
  const side = layer.whole('__gridSize', 1);
  const kind = type === 'IntGrid' ? 'cells' : type === 'Entities' ? 'objects' : 'picture';
  return {
    ...{ name, names: [name], kind, classes: [], properties: {}, offset, side },
    refusal:
      kind === 'picture' ? `is of the type ${type}, which is not supported; IntGrid and Entities are` : undefined,
    sheet:
      kind === 'cells' ? sheetOf(layer, origin, side, size, defined.get(layer.number('layerDefUid', 0))) : undefined,
    objects: layer.list('entityInstances').map((entity) => entityOf(entity, origin, side)),
  };
}

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** The cells are the largest on which all of `layers` line up. */
function frameOf(rooms: Room[], layers: Placed[]): Frame {
  const { min, max } = boundsOf(
    rooms.flatMap(({ position, size }) => cornersOfBox(position.x, position.y, size.x, size.y)),
  );
  const apart = rooms.flatMap(({ position }) => [position.x - min.x, position.y - min.y]);
  const side = [...layers.map((layer) => layer.side), ...apart].reduce(greatestDivisor, 0) || 1;
  const offset = sharedOffset(layers.filter(({ sheet }) => sheet).map((layer) => layer.offset));
  const lattice = boxes({ x: min.x + offset.x, y: min.y + offset.y }, { x: side, y: side });
  const cells = (pixels: number): number => Math.ceil(pixels / side);
  const eachGround = (mark: (center: Point) => void): void => {
    for (const { position, size } of rooms) {
      const [left, top] = [cells(position.x - min.x), cells(position.y - min.y)];
      for (let y = 0; y < cells(size.y); y++)
        for (let x = 0; x < cells(size.x); x++) mark(lattice.centerOf(left + x, top + y));
    }
  };
  const same = ({ x, y }: Point): Point => ({ x, y });
  return {
    lattice,
    width: cells(max.x - min.x),
    height: cells(max.y - min.y),
    eachGround: rooms.length > 1 ? eachGround : undefined,
    centerOfTile: ({ x, y }) => lattice.centerOf(x, y),
    toWorld: same,
    toPixel: same,
  };
}

function checkSize(layer: Fields, { size }: Room): void {
  for (const [key, pixels] of [
    ['__cWid', size.x],
    ['__cHei', size.y],
  ] as const) {
    const cells = Math.ceil(pixels / layer.whole('__gridSize', 1));
    if (layer.whole(key, 1) !== cells) throw layer.wrong(key, `${cells}, as the level's ${pixels} pixels need`);
  }
}

export function contentOfRooms(rooms: Room[], root: Fields): Content {
  const values = definedValues(root);
  const layers = rooms.flatMap((room) =>
    // LDtk lists the topmost first.
    room.level
      .list('layerInstances')
      .reverse()
      .map((layer) => {
        if (layer.record.__type === 'IntGrid') checkSize(layer, room);
        return layerOf(layer, room, values);
      }),
  );
  return {
    layers,
    properties: rooms.length === 1 ? fieldsOf(rooms[0].level) : {},
    defined: [...[...values.values()].flatMap((items) => [...items.values()]), ...definedEntities(root)],
    frame(taken) {
      const choices = [layers.filter((layer) => taken.has(layer)), layers.filter(({ sheet }) => sheet), layers];
      return frameOf(rooms, choices.find((some) => some.length > 0) ?? []);
    },
  };
}
