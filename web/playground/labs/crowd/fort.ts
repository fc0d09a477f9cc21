// A walled town with gates, and the country outside it.

import type { Grid, Point } from '../../../lib/index.js';
import { type Block, blocks } from '../../../view/maps/plan.js';

const WIDTH = 72;
const HEIGHT = 44;

export const GATES: readonly Block[] = [
  [32, 20, 2, 4],
  [44, 6, 3, 2],
  [54, 36, 4, 2],
];

const WALLS: readonly Block[] = [
  [32, 6, 36, 2],
  [32, 36, 36, 2],
  [32, 6, 2, 32],
  [66, 6, 2, 32],
  ...[31, 65].flatMap((x) => [5, 35].map((y): Block => [x, y, 4, 4])),
  [52, 11, 9, 3],
  [39, 30, 6, 3],
  [58, 29, 4, 4],
  [18, 5, 4, 3],
  [8, 36, 5, 3],
  [21, 33, 3, 4],
];

export const holds = ([left, top, width, height]: Block, { x, y }: Point): boolean =>
  x >= left && x < left + width && y >= top && y < top + height;

export function fortRows(): string[] {
  const plan = blocks(WIDTH, HEIGHT, WALLS);
  for (const [x, y, width, height] of GATES) plan.fill({ x, y, width, height }, false);
  return plan.toRows();
}

export const isShut = (grid: Grid, [x, y]: Block): boolean => grid.isBlocked(x, y);

export function setShut(grid: Grid, [left, top, width, height]: Block, shut: boolean): void {
  for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) grid.setBlocked(x, y, shut);
}
