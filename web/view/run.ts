// Runs one of a scene's searches through the library.

import { type AlgorithmInfo, type PathResult, type Point, TautlineError } from '../lib/index.js';
import { canRun, characterOf, findAlgorithm, titleOf } from './algorithms.js';
import type { Board, Place } from './board.js';
import { asSentence } from './format.js';
import { findIn, findOn, queryFor, targetOf } from './query.js';
import { Replay } from './replay.js';
import { rulesFor } from './rules.js';
import { hasTerrain, isPlane, layersOf, type SceneSearch } from './scene.js';
import { needsGrid, type World } from './world.js';

/** A search of the scene, and what came of it. */
export interface Run {
  /** As the scene has it. */
  search: SceneSearch;
  /** The algorithm's name, as papers write it. */
  title: string;
  /** Missing when the library has no algorithm of that name. */
  algorithm?: AlgorithmInfo;
  /** Why there is no result, as a sentence. */
  problem?: string;
  /** How far along its index is, from 0 to 1, while there is no result for want of it. */
  preparing?: number;
  /** Its points are what the library gave: cells, a graph's ids, or points. */
  result?: PathResult;
  /** Whether the result's cost is only its length. */
  measure: 'length' | 'cost';
  /** Whether it is held against the shortest line at any angle, or the cheapest steps by its own rules. */
  yardstick: 'shortest' | 'cheapest';
  /** @internal Whether it runs on a world's squares. */
  onGrid?: boolean;
  /** @internal What a cell search ran on. */
  board?: Board;
  /** The result's points in world units, cells given by their centres. */
  path: Point[];
  /** How much dearer than the yardstick between the same ends: 0.05 is 5%. */
  excess?: number;
  /** That best path, when this one is dearer. */
  shortest?: Point[];
  /** @internal Missing while a heavy scene is being dragged. */
  replay?: Replay;
}

/** Whether a run has reached its result at a step. */
export const isFinished = (run: Run, step: number): boolean => !run.replay || step > run.replay.length;

/** How many nodes a run has expanded by a step. Nothing when it has no result. */
export const expandedBy = (run: Run, step: number): number | undefined =>
  isFinished(run, step) ? run.result?.stats.expanded : run.replay?.expandedBy(step);

/** Lengths that differ by less than this share are the same length. */
const ROUNDING = 1e-9;

/** The best path between the ends of the run's own, if there is an exact way to find it. */
function bestPath(
  world: World,
  run: Run,
  from: Point,
  to: Point,
  limitMs: number,
): { cost: number; points: Point[] } | null {
  const { scene } = world;
  if (run.yardstick === 'shortest')
    return findIn(
      world.exact(),
      from,
      to,
      { radius: scene.radius, ...(hasTerrain(scene.world) && { costs: false }) },
      limitMs,
    );
  if (!run.board) return null;
  const { cost, points } = findOn(run.board, from, to, rulesFor(run.search, scene), limitMs);
  return { cost, points: points.map(run.board.pointOf) };
}

function compareWithBest(world: World, run: Run, result: PathResult, limitMs: number): void {
  const [from, to] = [run.path[0], run.path.at(-1)];
  if (result.status !== 'found' || !from || !to) return;
  const best = run.yardstick === 'cheapest' && result.optimal ? result : bestPath(world, run, from, to, limitMs);
  if (!best || best.points.length === 0) return;
  const excess = best.cost > 0 ? result.cost / best.cost - 1 : 0;
  run.excess = Math.abs(excess) < ROUNDING ? 0 : excess;
  if (run.excess > 0) run.shortest = best.points;
}

/** A run before its search. A line at any angle is a fair yardstick only where every step costs its length. */
function blankRun({ scene }: World, search: SceneSearch): Run {
  const { world } = scene;
  const algorithm = findAlgorithm(search.algorithm);
  const { costs, layers, slope, turnCost, integerCosts, size, avoid } = rulesFor(search, scene);
  const priced = (hasTerrain(world) && costs !== false) || layers || slope || turnCost || integerCosts;
  const barred = size || avoid || layersOf(world).oneWay;
  return {
    search,
    algorithm,
    title: titleOf(search),
    measure: priced || scene.links.length > 0 || world.kind === 'graph' ? 'cost' : 'length',
    yardstick: isPlane(world) && !priced && !barred ? 'shortest' : 'cheapest',
    onGrid: algorithm && needsGrid(algorithm, search, scene),
    path: [],
  };
}

/** Works on a search's index, if it needs one, for about so long. Gives the progress while that is not enough. */
function prepare(world: World, search: SceneSearch, patienceMs: number): number | undefined {
  if (!characterOf(search.algorithm).indexed || !canRun(search, world.scene)) return undefined;
  const space = world.exact(search.partition);
  const options = { radius: world.scene.radius };
  if (space.isPrepared(options)) return undefined;
  const preparation = space.startPrepare(options);
  const stop = performance.now() + patienceMs;
  while (!preparation.step(1000)) if (performance.now() > stop) return preparation.progress;
  return undefined;
}

/** How long one call may spend on an index, and on a search. */
export interface Patience {
  sliceMs: number;
  timeLimitMs: number;
}

export function runSearch(world: World, search: SceneSearch, trace: boolean, patience: Patience): Run {
  const { scene } = world;
  const limitMs = patience.timeLimitMs;
  const run = blankRun(world, search);
  try {
    run.preparing = prepare(world, search, patience.sliceMs);
    if (run.preparing !== undefined)
      return { ...run, problem: `Preparing the index: ${Math.floor(run.preparing * 100)}%` };
    const result = queryFor(world, search, { trace, limitMs })(scene.from, targetOf(world));
    const board = run.algorithm?.finds === 'cells' ? world.board : undefined;
    Object.assign(run, { result, board, path: board ? (result.points as Place[]).map(board.pointOf) : result.points });
    const { indexed = false, restarts, refines } = characterOf(search.algorithm);
    const ground = { onGrid: !!run.onGrid, indexed, restarts, refines, board };
    if (result.trace) run.replay = new Replay(result.trace, ground);
    if (scene.show.shortest !== false) compareWithBest(world, run, result, limitMs);
  } catch (error) {
    if (!(error instanceof TautlineError)) throw error;
    // A path is worth showing even when the best one, to hold it against, could not be found.
    if (!run.result) run.problem = asSentence(error.message);
  }
  return run;
}
