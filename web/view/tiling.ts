// Squares, hexagons and triangles, seen alike. Here a cell is always its column and row in a scene's rows.

import { type Bounds, type Cell, HexGrid, type Point, TriGrid } from '../lib/index.js';
import { between, boundsOf, cellOf, centerOfCell, clamp, cornersOf, segmentsOf } from './geometry.js';
import type { SceneWorld, TiledWorld } from './scene.js';

/** A cell as the library names it. */
export type CellName = Cell | { q: number; r: number };

export interface Tiling {
  /** The distance between the centres of two cells that share a side. */
  readonly pitch: number;
  cellAt(point: Point): Cell;
  centerOf(cell: Cell): Point;
  cornersOf(cell: Cell): Point[];
  nameOf(cell: Cell): CellName;
  cellNamed(name: CellName): Cell;
}

const same = <T>(cell: T): Cell => cell as Cell;

export const SQUARES: Tiling = {
  pitch: 1,
  cellAt: cellOf,
  centerOf: centerOfCell,
  cornersOf: ({ x, y }) => cornersOf({ min: { x, y }, max: { x: x + 1, y: y + 1 } }),
  nameOf: same,
  cellNamed: same,
};

/** The library measures any cell, inside its grid or not, so a grid of one cell serves as a ruler. */
function measure(world: TiledWorld): Tiling {
  if (world.kind !== 'hex') {
    const ruler = new TriGrid(1, 1);
    return {
      ...SQUARES,
      pitch: Math.sqrt(1 / 3),
      cellAt: (point) => ruler.cellAt(point),
      centerOf: (cell) => ruler.centerOf(cell),
      cornersOf: (cell) => ruler.cornersOf(cell),
    };
  }
  const ruler = new HexGrid(1, 1, { orientation: world.orientation, stagger: world.stagger });
  const next = ruler.centerOf({ q: 1, r: 0 });
  const first = ruler.centerOf({ q: 0, r: 0 });
  return {
    pitch: Math.hypot(next.x - first.x, next.y - first.y),
    cellAt: (point) => ruler.toOffset(ruler.cellAt(point)),
    centerOf: (cell) => ruler.centerOf(ruler.fromOffset(cell)),
    cornersOf: (cell) => ruler.cornersOf(ruler.fromOffset(cell)),
    nameOf: (cell) => ruler.fromOffset(cell),
    cellNamed: (name) => ruler.toOffset(name as { q: number; r: number }),
  };
}

const measured = new Map<string, Tiling>();

/** A world that has no cells counts as squares. */
export function tilingOf(world: SceneWorld): Tiling {
  if (world.kind !== 'hex' && world.kind !== 'triangle') return SQUARES;
  const key = world.kind === 'hex' ? `${world.orientation} ${world.stagger}` : world.kind;
  if (!measured.has(key)) measured.set(key, measure(world));
  return measured.get(key) as Tiling;
}

export const lastCellOf = ({ rows }: TiledWorld): Cell => ({ x: (rows[0]?.length ?? 0) - 1, y: rows.length - 1 });

export function boundsOfTiles(world: TiledWorld): Bounds {
  const last = lastCellOf(world);
  // Every other line is shifted, so two lines at each edge are measured.
  const near = (end: number): number[] => [0, 1, end - 1, end].map((i) => clamp(i, 0, end));
  return boundsOf(near(last.x).flatMap((x) => near(last.y).flatMap((y) => tilingOf(world).cornersOf({ x, y }))));
}

/** The first and the last of the world's cells that may reach into an area. */
export function cellsAround(world: TiledWorld, { min, max }: Bounds): Bounds {
  const last = lastCellOf(world);
  const corner = (p: Point, by: number): Cell => {
    const { x, y } = tilingOf(world).cellAt({ x: clamp(p.x, -9, last.x + 9), y: clamp(p.y, -9, last.y + 9) });
    return { x: clamp(x + by, 0, last.x), y: clamp(y + by, 0, last.y) };
  };
  return { min: corner(min, -2), max: corner(max, 2) };
}

export function* cellsOf({ min, max }: Bounds): Generator<Cell> {
  for (let y = min.y; y <= max.y; y++) for (let x = min.x; x <= max.x; x++) yield { x, y };
}

/** Each side of a cell, with the cell beyond it. */
export function sidesOf(tiling: Tiling, cell: Cell): { side: [Point, Point]; beyond: Cell }[] {
  const center = tiling.centerOf(cell);
  return segmentsOf(tiling.cornersOf(cell), true).map((side) => ({
    side,
    beyond: tiling.cellAt(between(center, between(...side, 0.5), 2)),
  }));
}

/** The neighbour that lies most nearly in a direction, given in eighths of a turn from +x toward +y. */
export function neighbourToward(tiling: Tiling, cell: Cell, eighths: number): Cell {
  // The nudge settles a direction that falls between two sides.
  const angle = (eighths * Math.PI) / 4 + 0.01;
  const way = { x: Math.cos(angle), y: Math.sin(angle) };
  if (tiling === SQUARES) return { x: cell.x + Math.round(way.x), y: cell.y + Math.round(way.y) };
  const along = ({ x, y }: Point): number => x * way.x + y * way.y;
  return sidesOf(tiling, cell)
    .map(({ beyond }) => beyond)
    .reduce((best, next) => (along(tiling.centerOf(next)) > along(tiling.centerOf(best)) ? next : best));
}
