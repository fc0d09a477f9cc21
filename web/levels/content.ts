// What a reader makes of a file: layers of cells and of objects, in world units, whichever editor they came from.
import type { Cell, Point } from '../lib/index.js';
import { fileError } from './errors.js';
import type { Lattice } from './lattice.js';
import type { LevelLayer, LevelObject, Piece, Properties } from './types.js';

/** The most cells in a world. */
export const MAX_CELLS = 8192 * 8192;

export interface Outline {
  points: Point[];
  /** A line, with no inside. */
  open: boolean;
}

const MAX_POINTS = 4_000_000;

/** Refuses the outline that passes the limit. One template or tile may be used so often that a small file does. */
export function pointCounter(file: string): (outline: Outline) => void {
  let total = 0;
  return ({ points }) => {
    total += points.length;
    if (total > MAX_POINTS) throw fileError('too-large', file, '', `its shapes have more than ${MAX_POINTS} corners`);
  };
}

/** A piece, with all that a filter may ask of it. */
export interface Item extends Omit<Piece, 'layer'> {
  classes: string[];
  /** What the filters `tile` and `value` know it by. */
  ids: (number | string)[];
  /** What an error calls it. */
  title: string;
  /** Its collision shapes. */
  parts: Item[];
}

/** Stands for an item as a whole, where an index would name one of its parts. */
export const WHOLE = -1;

export interface PlacedObject extends Item {
  id: LevelObject['id'];
  position: Point;
  outline(part: number): Outline;
}

/** A rectangle of a layer's cells. 0 is an empty one. */
export interface Patch extends Cell {
  width: number;
  height: number;
  values: ArrayLike<number>;
}

export interface Sheet {
  patches: Patch[];
  /** Has every value of the patches but 0. */
  items: Map<number, Item>;
  /** The side of a cell, where layers may differ in it. */
  side?: number;
  /** The far corner of its level, where that may cut its last cells short. */
  end?: Point;
  centerOf(x: number, y: number): Point;
  outline(part: number, value: number, x: number, y: number): Outline;
}

export interface Layer {
  name: string;
  /** What the filter `layer` knows it by. */
  names: string[];
  kind: LevelLayer['kind'];
  classes: string[];
  properties: Properties;
  /** Why no rule can take it, as the end of a sentence about it. */
  refusal?: string;
  sheet?: Sheet;
  objects: PlacedObject[];
}

/** The world's cells, and where they lie. */
export interface Frame {
  lattice: Lattice;
  width: number;
  height: number;
  /** Where the map does not fill the frame: calls `mark` with the centre of each cell that it has. */
  eachGround?(mark: (center: Point) => void): void;
  centerOfTile(tile: Cell): Point;
  toWorld(pixel: Point): Point;
  toPixel(point: Point): Point;
}

/** A value for each of a frame's cells, row by row. */
export type CellValues = Uint8Array | Float64Array;

export interface Content {
  /** In the order of drawing. */
  layers: Layer[];
  properties: Properties;
  /** Tiles and values that the file defines. A rule may name one that this level does not use. */
  defined: Item[];
  /** Whether a tileset has this global id. */
  hasTile?(id: number): boolean;
  /** `taken` are the layers that rules take cells from, and `solid` those whose every cell is a wall. */
  frame(taken: Set<Layer>, solid: Set<Layer>): Frame;
}

/** Rounds away the last bits of arithmetic, so that shapes which touch in the editor leave no crack between them. */
export const settled = ({ x, y }: Point): Point => ({
  x: Math.round(x * 1e6) / 1e6 + 0,
  y: Math.round(y * 1e6) / 1e6 + 0,
});

export function boundsOf(points: Iterable<Point>): { min: Point; max: Point } {
  const min = { x: Infinity, y: Infinity };
  const max = { x: -Infinity, y: -Infinity };
  for (const { x, y } of points) {
    [min.x, min.y] = [Math.min(min.x, x), Math.min(min.y, y)];
    [max.x, max.y] = [Math.max(max.x, x), Math.max(max.y, y)];
  }
  return { min, max };
}

export const cornersOfBox = (x: number, y: number, width: number, height: number): Point[] => [
  { x, y },
  { x: x + width, y },
  { x: x + width, y: y + height },
  { x, y: y + height },
];

/** The offset that all of them have, or none when they differ. */
export function sharedOffset(offsets: Point[]): Point {
  const [first] = offsets;
  return first && offsets.every(({ x, y }) => x === first.x && y === first.y) ? first : { x: 0, y: 0 };
}

export function eachCell({ patches }: Sheet, visit: (value: number, x: number, y: number) => void): void {
  for (const { x, y, width, height, values } of patches) {
    for (let row = 0, i = 0; row < height; row++) {
      for (let column = 0; column < width; column++, i++) if (values[i] !== 0) visit(values[i], x + column, y + row);
    }
  }
}
