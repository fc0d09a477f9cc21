// Runs a finder's query on the core.
import { Pool } from '../drop-ins/pool.js';
import { invalid } from '../lib/check.js';
import { type CellPathOptions, Grid as CoreGrid, type DiagonalRule } from '../lib/index.js';
import type { DiagonalMovement, Path } from './basics.js';
import { checkCell, checkMovement, checkSize, type Grid } from './grid.js';

interface Copy {
  readonly grid: CoreGrid;
  /** The walls that it holds now. */
  readonly walls: Int32Array;
}

const RULES: Record<DiagonalMovement, DiagonalRule> = {
  1: 'always',
  2: 'never',
  3: 'one-corner',
  4: 'no-corner-cutting',
};

const pool = new Pool<Copy>();

function copyOf({ width, height, _walls }: Grid): Copy {
  const cells = new Uint8Array(width * height);
  for (let at = 0; at < cells.length; at++) cells[at] = ((_walls[at >> 5] as number) >> at) & 1;
  const rows = Array.from({ length: height }, (_, y) => cells.subarray(y * width, (y + 1) * width));
  return { grid: CoreGrid.fromMatrix(rows), walls: _walls.slice() };
}

function catchUp({ grid, walls }: Copy, wanted: Int32Array): void {
  for (let word = 0; word < walls.length; word++) {
    const bits = wanted[word] as number;
    for (let changed = bits ^ (walls[word] as number); changed !== 0; changed &= changed - 1) {
      const bit = changed & -changed;
      const at = 32 * word + 31 - Math.clz32(bit);
      grid.setBlocked(at % grid.width, Math.floor(at / grid.width), (bits & bit) !== 0);
      walls[word] = (walls[word] as number) ^ bit;
    }
  }
}

/** A blocked start is stepped out of, and a blocked goal has no path. */
export function search(ends: number[], grid: Grid, movement: DiagonalMovement, options: CellPathOptions): Path {
  const [x, y, goalX, goalY] = ends.map(Number) as [number, number, number, number];
  if (!grid?._walls) throw invalid("findPath's fifth argument must be a Grid from this module");
  checkSize(grid);
  checkCell(grid, x, y);
  if (grid.isInside(goalX, goalY) || Number.isNaN(goalX + goalY)) checkCell(grid, goalX, goalY);
  else return [];
  options.diagonal = RULES[checkMovement(movement)];
  if (!grid.isWalkableAt(x, y)) options.fromBlocked = true;
  const fits = (copy: Copy): boolean => copy.grid.width === +grid.width && copy.grid.height === +grid.height;
  return pool.borrow(
    String(grid._family),
    fits,
    () => copyOf(grid),
    (copy) => {
      catchUp(copy, grid._walls);
      return copy.grid.findCellPath({ x, y }, { x: goalX, y: goalY }, options).points.map((cell) => [cell.x, cell.y]);
    },
  );
}
