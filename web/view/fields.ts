// What a scene can show beside a search: the start's range, the flow toward the goals, and a level of abstraction.
// Each follows the rules of its own panel's search.

import { TautlineError } from '../lib/index.js';
import { type Level, levelOf } from './abstraction.js';
import type { Board, Flow, Range } from './board.js';
import { flowRulesFor, rulesFor } from './rules.js';
import type { Run } from './run.js';
import { goalsOf, hasGraph, isTiled, type Scene, type SceneShow } from './scene.js';
import type { World } from './world.js';

export interface Fields {
  board?: Board;
  range?: Range;
  flow?: Flow;
  level?: Level;
}

export const hasBoard = (scene: Scene): boolean => isTiled(scene.world) || hasGraph(scene);

function measure(world: World, run: Run): Fields {
  const { scene } = world;
  const { range, flow, level } = scene.show;
  if (run.problem || !hasBoard(scene) || !(range || flow || level)) return {};
  const { board } = world;
  const rules = rulesFor(run.search, scene);
  try {
    return {
      board,
      range: range ? board.space.findRange(board.placeAt(scene.from), range, rules) : undefined,
      flow: flow
        ? board.space.flowField(goalsOf(scene).map(board.placeAt), flowRulesFor(run.search, scene))
        : undefined,
      level: level && scene.world.kind === 'grid' ? levelOf(world.grid, level, run.search.diagonal) : undefined,
    };
  } catch (error) {
    if (error instanceof TautlineError) return {};
    throw error;
  }
}

const measured = new WeakMap<Run, { show: SceneShow; fields: Fields }>();

/** A run is made afresh after every edit, so only the layers can change under it. */
export function fieldsOf(world: World, run: Run): Fields {
  const { show } = world.scene;
  if (measured.get(run)?.show !== show) measured.set(run, { show, fields: measure(world, run) });
  return measured.get(run)?.fields ?? {};
}
