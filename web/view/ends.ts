// Where a start or a goal that is dragged to a point comes to rest.

import type { Point } from '../lib/index.js';
import { add, clampTo, distance, nearestOf, roundFor } from './geometry.js';
import type { Run } from './run.js';
import { isTiled, type TiledWorld } from './scene.js';
import { WALL } from './terrain.js';
import { cellsAround, cellsOf, tilingOf } from './tiling.js';
import type { World } from './world.js';

/** The start or the goal of a scene. */
export type End = 'from' | 'to';

/** Whether a square unit fits with its first cell here. */
export function fits(rows: string[], { x, y }: Point, size: number): boolean {
  for (let row = y; row < y + size; row++) {
    const cells = x < 0 ? '' : (rows[row]?.slice(x, x + size) ?? '');
    if (cells.length < size || cells.includes(WALL)) return false;
  }
  return true;
}

/** The centre of the nearest cell that passes a test, looked for in ever wider boxes. */
function nearestCell(world: TiledWorld, point: Point, passes: (cell: Point) => boolean): Point | null {
  const tiling = tilingOf(world);
  const own = tiling.cellAt(point);
  if (passes(own)) return tiling.centerOf(own);
  for (let reach = 2; reach < 4 * (world.rows.length + (world.rows[0]?.length ?? 0)); reach *= 2) {
    const area = { min: add(point, { x: -reach, y: -reach }), max: add(point, { x: reach, y: reach }) };
    const centres = [...cellsOf(cellsAround(world, area))].filter(passes).map(tiling.centerOf);
    const nearest = centres[nearestOf(centres, point)];
    if (nearest && distance(nearest, point) <= reach) return nearest;
  }
  return null;
}

/** In the open, unless some search is told what to do with an end in a wall. Null when there is no room. */
export function restingPlace(world: World, runs: readonly Run[], end: End, point: Point): Point | null {
  const { scene } = world;
  const base = scene.world;
  if (base.kind === 'graph') return base.nodes[nearestOf(base.nodes, point)] ?? null;
  const live = runs.filter((run) => !run.problem);
  const walled = live.some(({ search }) => (end === 'to' ? search.approach || search.closest : search.fromBlocked));
  if (isTiled(base) && (base.kind !== 'grid' || live.some((run) => run.algorithm?.finds === 'cells'))) {
    const size = Math.max(1, ...live.map(({ search }) => search.size ?? 1));
    const { rows } = world;
    const inside = clampTo(world.bounds, point);
    return nearestCell(base, inside, (cell) => (walled ? !!rows[cell.y]?.[cell.x] : fits(rows, cell, size)));
  }
  const tidy = roundFor(world.bounds, point);
  if (walled) return tidy;
  return (live.some((run) => run.onGrid) ? world.grid : world.exact()).nearestPoint(tidy, { radius: scene.radius });
}
