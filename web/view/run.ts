// Runs one of a scene's searches through the library.

import {
  type AlgorithmInfo,
  type CellPathOptions,
  listAlgorithms,
  type PathOptions,
  type PathResult,
  type Point,
  TautlineError,
} from '../lib/index.js';
import { canRun, characterOf, findAlgorithm, titleOf, whyUnfit } from './algorithms.js';
import { centerOfCell } from './geometry.js';
import { Replay } from './replay.js';
import { type Scene, type SceneSearch, sceneError } from './scene.js';
import type { World } from './world.js';

/** A search of the scene, and what came of it. */
export interface Run {
  search: SceneSearch;
  title: string;
  /** Missing when the library has no algorithm of that name. */
  algorithm?: AlgorithmInfo;
  /** Why there is no result, as a sentence. */
  problem?: string;
  /** How far along its index is, from 0 to 1, while there is no result for want of it. */
  preparing?: number;
  result?: PathResult;
  /** The result's points in world units, cells given by their centres. */
  path: Point[];
  /** How much dearer than the shortest any-angle path between the same ends: 0.05 is 5%. */
  excess?: number;
  /** That shortest path, when this one is longer. */
  shortest?: Point[];
  /** Missing while a heavy scene is being dragged. */
  replay?: Replay;
}

export type Query = (from: Point, to: Point, trace?: boolean) => PathResult;

/** Lengths that differ by less than this share are the same length. */
const ROUNDING = 1e-9;

export const cellOf = (p: Point): Point => ({ x: Math.floor(p.x), y: Math.floor(p.y) });

/** The options that the library is called with, with nothing in them that is left at its default. */
export function optionsFor(info: AlgorithmInfo, search: SceneSearch, scene: Scene): Record<string, string | number> {
  const { algorithm, variant, diagonal } = search;
  const all = info.finds === 'cells' ? { algorithm, diagonal } : { algorithm, variant, radius: scene.radius };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string | number] => !!entry[1]));
}

/** The search as a function of its ends, with everything else settled, so that timing it times the library. */
export function queryFor(world: World, search: SceneSearch): Query {
  const info = findAlgorithm(search.algorithm);
  if (!info) {
    const names = listAlgorithms().map(({ name }) => name);
    throw sceneError(`unknown algorithm "${search.algorithm}"; there are ${names.join(', ')}`);
  }
  const unfit = whyUnfit(info, world.scene);
  if (unfit) throw sceneError(`${info.title} ${unfit}`);
  const plain = optionsFor(info, search, world.scene);
  const traced = { ...plain, trace: true };
  if (info.finds === 'cells') {
    const { grid } = world;
    return (from, to, trace) =>
      grid.findCellPath(cellOf(from), cellOf(to), (trace ? traced : plain) as CellPathOptions);
  }
  const space = world.for(info, search);
  return (from, to, trace) => space.findPath(from, to, (trace ? traced : plain) as PathOptions);
}

function compareWithShortest(world: World, run: Run, result: PathResult): void {
  const [from, to] = [run.path[0], run.path.at(-1)];
  if (result.status !== 'found' || !from || !to) return;
  const best = world.exact().findPath(from, to, { radius: world.scene.radius });
  if (best.status !== 'found') return;
  const excess = best.cost > 0 ? result.cost / best.cost - 1 : 0;
  run.excess = Math.abs(excess) < ROUNDING ? 0 : excess;
  if (run.excess > 0) run.shortest = best.points;
}

export const asSentence = (words: string): string =>
  words.charAt(0).toUpperCase() + words.slice(1) + (words.endsWith('.') ? '' : '.');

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

export function runSearch(world: World, search: SceneSearch, traced: boolean, patienceMs: number): Run {
  const { scene } = world;
  const run: Run = { search, title: titleOf(search), algorithm: findAlgorithm(search.algorithm), path: [] };
  try {
    run.preparing = prepare(world, search, patienceMs);
    if (run.preparing !== undefined)
      return { ...run, problem: `Preparing the index: ${Math.floor(run.preparing * 100)}%` };
    const result = queryFor(world, search)(scene.from, scene.to, traced);
    run.result = result;
    run.path = run.algorithm?.finds === 'cells' ? result.points.map(centerOfCell) : result.points;
    const onGrid = !run.algorithm?.worlds.includes('navmesh');
    if (result.trace)
      run.replay = new Replay(result.trace, { onGrid, indexed: !!characterOf(search.algorithm).indexed });
    if (scene.show.shortest !== false) compareWithShortest(world, run, result);
  } catch (error) {
    if (!(error instanceof TautlineError)) throw error;
    run.problem = asSentence(error.message);
  }
  return run;
}
