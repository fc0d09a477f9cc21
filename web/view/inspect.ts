// Finds the part of a search that lies under a point, and says what is known of it.

import type { Point, TraceEvent } from '../lib/index.js';
import { characterOf } from './algorithms.js';
import { markAt } from './brush.js';
import { fieldsOf } from './fields.js';
import { formatCount, formatNumber, formatPoint } from './format.js';
import { add, contains, distance, distanceToSegment, samePoint } from './geometry.js';
import { labelOf } from './legend.js';
import { nodeWord, pointWriter, reasonOf } from './narrate.js';
import { isInterval, isNode, type Mark, type Replay } from './replay.js';
import type { Run } from './run.js';
import { isTiled, layersOf } from './scene.js';
import { priceOf, terrainMarked, WALL } from './terrain.js';
import type { World } from './world.js';

/** What is known of the part of a search under a point. */
export interface Inspection {
  /** The index of the event, or -1 for a cell that the search has not touched. A picture can highlight it. */
  event: number;
  /** What it is, as the legend calls it. */
  title: string;
  /** Its facts, ready to show. */
  rows: [name: string, value: string][];
}

/** How good a hit is: lower is better. Nodes beat lines, and lines beat the inside of a cone. */
function missBy(event: TraceEvent, { shape, tiling }: Replay, p: Point, reach: number): number {
  const [a, b, c] = event.points as [Point, Point, Point];
  const near = (gap: number, rank: number): number => (gap <= reach ? rank + gap / reach : Infinity);
  if (isInterval(event)) {
    const inside = event.kind !== 'prune' && contains(event.points, p) ? (event.kind === 'expand' ? 4 : 5) : Infinity;
    return Math.min(near(distanceToSegment(p, b, c), 0), inside);
  }
  if (isNode(event))
    return shape === 'cell' && samePoint(tiling.cellAt(a), tiling.cellAt(p)) ? 0 : near(distance(a, p), 0);
  return event.points.length === 2 ? near(distanceToSegment(p, a, b), 2) : Infinity;
}

function rowsOf(run: Run, event: TraceEvent): Inspection['rows'] {
  const level = isNode(event) ? run.replay?.levelOf(event) : 0;
  const [a = '', b, c] = event.points.map(level ? formatPoint : pointWriter(run));
  if (!isNode(event)) {
    const length = distance(...(event.points as [Point, Point]));
    return Object.entries({ from: a, to: b ?? '', length: formatNumber(length) });
  }
  if (run.replay?.indexed) return Object.entries({ at: a, ...(b && { through: b }), distance: formatNumber(event.g) });
  const place = isInterval(event)
    ? { root: a, interval: `${b} to ${c}` }
    : { [level ? `node of level ${level}` : nodeWord(run)]: a, ...(b && { parent: b }) };
  if (event.kind === 'prune') return Object.entries({ ...place, because: reasonOf(event, run) });
  const [g, h, f] = [event.g, event.h, event.g + event.h].map(formatNumber) as [string, string, string];
  const { order } = characterOf(run.search.algorithm);
  if (order) return Object.entries({ ...place, 'g, so far': g, ...(order === 'h' && { 'h, estimate': h }) });
  return Object.entries({ ...place, 'g, so far': g, 'h, estimate': h, 'f = g + h': f });
}

/** What lies within `reach` world units of a point at a step, or null. */
export function inspect(run: Run, step: number, p: Point, reach: number): Inspection | null {
  const { replay } = run;
  if (!replay) return null;
  const margin = Math.max(2 * reach, replay.shape === 'cell' ? 0.6 : 0);
  const around = { min: add(p, { x: -margin, y: -margin }), max: add(p, { x: margin, y: margin }) };
  let best = { index: -1, miss: Infinity };
  for (const index of replay.visible(step, around)) {
    const event = replay.at(index);
    const miss = missBy(event, replay, p, replay.board?.named ? 2 * reach : reach) + (event.kind === 'prune' ? 0.5 : 0);
    // Of nested cones the oldest is the one that first saw the point; of anything else the newest is the truth.
    if (miss < best.miss || (miss === best.miss && miss < 4)) best = { index, miss };
  }
  if (best.index < 0) return null;
  const event = replay.at(best.index);
  const rows = rowsOf(run, event);
  rows.push(['step', formatCount(best.index + 1)]);
  return { event: best.index, title: labelOf(replay.marks[best.index] as Mark, run), rows };
}

/** What the scene and its fields say of the cell under a point. Nothing for a plain cell. */
export function inspectCell(world: World, run: Run, p: Point): Inspection['rows'] {
  const base = world.scene.world;
  const mark = isTiled(base) && markAt(base, p);
  if (!mark || mark === WALL) return [];
  const { board, range, flow } = fieldsOf(world, run);
  const terrain = terrainMarked(mark);
  const price = priceOf(terrain, run.search.unit);
  const level = (rows?: string[]) => Number(markAt(base, p, rows ?? [])) || undefined;
  const facts = {
    [terrain]: terrain === 'ground' && price === 1 ? undefined : price,
    height: level(layersOf(base).height),
    threat: level(layersOf(base).threat),
    'from the start': board && range?.costTo(board.placeAt(p)),
    'to the goal': board && flow?.costAt(board.placeAt(p)),
  };
  return Object.entries(facts).flatMap(([name, value]) => (value === undefined ? [] : [[name, formatNumber(value)]]));
}
