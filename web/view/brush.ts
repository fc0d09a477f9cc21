// Painting a scene's cells, for the playground and the element alike.

import type { Cell, Point } from '../lib/index.js';
import { add, between, distance, samePoint, subtract } from './geometry.js';
import type { Layer, Scene, TiledWorld } from './scene.js';
import { BLANK, TERRAINS, type Terrain, WALL } from './terrain.js';
import { cellsAround, cellsOf, lastCellOf, SQUARES, tilingOf } from './tiling.js';

/** What a brush lays down. 'erase' takes away walls, terrain and layers together. */
export const INKS = [
  'wall',
  ...(Object.keys(TERRAINS) as Terrain[]),
  'threat',
  'raise',
  'lower',
  'one-way',
  'avoid',
  'erase',
] as const;
export type Ink = (typeof INKS)[number];

const THREAT_A_STROKE = 3;

/** Points from a to b, close enough together to miss no cell. */
export function dabsAlong(a: Point, b: Point): Point[] {
  const gaps = Math.ceil(distance(a, b) * 3) + 1;
  return Array.from({ length: gaps + 1 }, (_, i) => between(a, b, i / gaps));
}

/** The world's cells under a brush so many cells across: a square of squares, or a disc of other shapes. */
export function cellsUnder(world: TiledWorld, point: Point, size: number): Cell[] {
  const tiling = tilingOf(world);
  const reach = ((size - 1) / 2) * (tiling === SQUARES ? 1 : tiling.pitch * 1.1) + 1e-6;
  const middle = tiling === SQUARES || size % 2 === 0 ? point : tiling.centerOf(tiling.cellAt(point));
  const under = (cell: Cell): boolean => {
    const { x, y } = subtract(tiling.centerOf(cell), middle);
    if (tiling === SQUARES) return x > -size / 2 && x <= size / 2 && y > -size / 2 && y <= size / 2;
    return Math.hypot(x, y) <= reach + (size % 2 === 0 ? tiling.pitch / 3 : 0);
  };
  const margin = { x: reach, y: reach };
  return [...cellsOf(cellsAround(world, { min: subtract(middle, margin), max: add(middle, margin) }))].filter(under);
}

/** The character of the cell under a point, or nothing outside the world. */
export function markAt(world: TiledWorld, point: Point, rows = world.rows): string | undefined {
  const { x, y } = tilingOf(world).cellAt(point);
  return rows[y]?.[x];
}

/** The same array when nothing changes. */
function withCells(rows: string[], cells: Cell[], change: (old: string, cell: Cell) => string): string[] {
  const painted = [...rows];
  for (const cell of cells) {
    const row = painted[cell.y] as string;
    const next = change(row[cell.x] as string, cell);
    if (next !== row[cell.x]) painted[cell.y] = row.slice(0, cell.x) + next + row.slice(cell.x + 1);
  }
  return painted.some((row, y) => row !== rows[y]) ? painted : rows;
}

/** A layer that comes to hold nothing is dropped. */
function withLayer(world: TiledWorld, name: Layer, cells: Cell[], change: (old: string) => string): TiledWorld {
  const old = world.layers?.[name] ?? Array(world.rows.length).fill(BLANK.repeat(lastCellOf(world).x + 1));
  const rows = withCells(old, cells, change);
  if (rows === old) return world;
  const kept = Object.entries({ ...world.layers, [name]: rows }).filter(([, all]) =>
    all?.some((row) => /[^.]/.test(row)),
  );
  return { ...world, layers: kept.length > 0 ? Object.fromEntries(kept) : undefined };
}

const raised = (old: string, by: number): string => {
  const level = Math.min(9, (Number(old) || 0) + by);
  return level > 0 ? String(level) : BLANK;
};

/** One drag of a brush. It changes each cell once, and never walls an end in. */
export class Stroke {
  readonly #ink: Ink;
  readonly #size: number;
  /** A stroke that begins on what it would lay down takes that away instead. */
  readonly #clears: boolean;
  readonly #done = new Set<string>();
  #last: Point;

  /** Without `toggles` it only ever lays down, which suits a palette that has plain ground in it. */
  constructor(world: TiledWorld, ink: Ink, from: Point, { size = 1, toggles = true } = {}) {
    this.#ink = ink;
    this.#size = size;
    this.#last = from;
    const laid = ink === 'wall' ? WALL : ink === 'avoid' ? 'x' : TERRAINS[ink as Terrain]?.mark;
    this.#clears =
      toggles && !!laid && markAt(world, from, ink === 'avoid' ? (world.layers?.avoid ?? []) : world.rows) === laid;
  }

  /** The scene's world once the stroke has gone on to a point: the same object when nothing changes. */
  to(scene: Scene, point: Point): TiledWorld {
    const world = scene.world as TiledWorld;
    const way = subtract(point, this.#last);
    // An arrow takes its direction from the drag, so it waits for the drag to have one.
    if (this.#ink === 'one-way' && Math.hypot(way.x, way.y) < 0.7 * tilingOf(world).pitch) return world;
    const isNew = ({ x, y }: Cell): boolean => this.#done.size < this.#done.add(`${x} ${y}`).size;
    const cells = dabsAlong(this.#last, point).flatMap((dab) => cellsUnder(world, dab, this.#size).filter(isNew));
    this.#last = point;
    return this.#lay(scene, world, cells, (Math.round(Math.atan2(way.y, way.x) / (Math.PI / 4)) + 8) % 8);
  }

  #lay({ from, to, goals = [] }: Scene, world: TiledWorld, cells: Cell[], eighths: number): TiledWorld {
    const ink = this.#ink;
    const ends = [from, to, ...goals].map((end) => tilingOf(world).cellAt(end));
    const clear = cells.filter((cell) => !ends.some((end) => samePoint(end, cell)));
    const inRows = (some: Cell[], change: (old: string) => string): TiledWorld => {
      const rows = withCells(world.rows, some, change);
      return rows === world.rows ? world : { ...world, rows };
    };
    switch (ink) {
      case 'wall':
        return this.#clears ? inRows(cells, (old) => (old === WALL ? BLANK : old)) : inRows(clear, () => WALL);
      case 'erase':
        return (Object.keys(world.layers ?? {}) as Layer[]).reduce(
          (rest, name) => withLayer(rest, name, cells, () => BLANK),
          inRows(cells, () => BLANK),
        );
      case 'threat':
        return withLayer(world, 'threat', cells, (old) => raised(old, THREAT_A_STROKE));
      case 'raise':
      case 'lower':
        return withLayer(world, 'height', cells, (old) => raised(old, ink === 'raise' ? 1 : -1));
      case 'one-way':
        return withLayer(world, 'oneWay', cells, () => String(eighths));
      case 'avoid':
        return withLayer(world, 'avoid', clear, () => (this.#clears ? BLANK : 'x'));
      default:
        return inRows(cells, (old) => (old === WALL ? old : this.#clears ? BLANK : TERRAINS[ink].mark));
    }
  }
}
