// What the element's attributes do to a scene. It needs no DOM: `tautline render` reads its options through it
// too, so that the two show the same picture.

import { NavMesh, type Point } from '../lib/index.js';
import { findAlgorithm } from '../view/algorithms.js';
import { INKS, type Ink } from '../view/brush.js';
import { endsOnMesh } from '../view/maps/read.js';
import { retile, SHAPES, type Shape } from '../view/maps/retile.js';
import { parseScene } from '../view/parse-scene.js';
import { isTiled, type Scene, type SceneInput, sceneError } from '../view/scene.js';
import type { Stage } from '../view/stage.js';
import { tilingOf } from '../view/tiling.js';
import { searchesIn, withOptions } from './searches.js';
import { numberIn, pointIn, type Settings, shapesIn, wordIn, wordsIn, wrongSetting } from './values.js';

export const LAYERS = ['search', 'mesh', 'grid', 'shortest', 'flow'] as const;
export const PARTS = [...LAYERS, 'stats', 'sentence', 'legend'] as const;
export type Parts = Partial<Record<(typeof PARTS)[number], boolean>>;

export const inkIn = (get: Settings): Ink => wordIn(get, 'brush', INKS) ?? 'wall';

/** What `show` switches on and `hide` switches off. */
export function partsIn(get: Settings, known: readonly string[] = PARTS): Parts {
  const entries = ['show', 'hide'].flatMap((name) =>
    wordsIn(get, name).map((word) => {
      if (!known.includes(word)) throw wrongSetting(name, word, `among ${known.join(', ')}`);
      return [word, name === 'show'];
    }),
  );
  return Object.fromEntries(entries);
}

function floorOf(boundary: Point[][], obstacles: Point[][] | undefined): SceneInput {
  const mesh = NavMesh.fromPolygons({ boundary, obstacles });
  try {
    return { world: { kind: 'polygons', boundary }, ...endsOnMesh(mesh) };
  } finally {
    mesh.dispose();
  }
}

/** The scene with the settings laid over it. Without a scene, `boundary` must give the floor. */
export function applySettings(source: SceneInput | null, get: Settings): Scene {
  const [boundary, obstacles, walls] = ['boundary', 'obstacles', 'walls'].map((name) => shapesIn(get, name));
  if (source && boundary) throw sceneError('there is both a map and a boundary; give one of them');
  const given = source ?? (boundary && floorOf(boundary, obstacles));
  if (!given) throw sceneError('there is no map: draw one in text, or give a file, a scene or a boundary');
  const shape = wordIn(get, 'tiling', Object.keys(SHAPES) as Shape[]);
  if (shape && !isTiled(given.world)) throw sceneError('tiling needs a map of cells');
  const [goals, waypoints] = ['goals', 'waypoints'].map((name) => shapesIn(get, name)?.flat());
  const scene = parseScene({ ...(shape ? retile(given, shape, false) : given), ...(waypoints && { waypoints }) });
  const searches = searchesIn(get, scene.searches);
  const onCells =
    isTiled(scene.world) && searches.every(({ algorithm }) => findAlgorithm(algorithm)?.finds === 'cells');
  const tiling = tilingOf(scene.world);
  const place = (point: Point): Point => (onCells ? tiling.centerOf(tiling.cellAt(point)) : point);
  const numbers = { range: numberIn(get, 'range'), level: numberIn(get, 'abstraction') };
  const fields = Object.entries(numbers).filter(([, value]) => value !== undefined);
  const shaped = parseScene({
    ...scene,
    obstacles: obstacles?.map((points) => ({ points })) ?? scene.obstacles,
    walls: walls?.map((points) => ({ points })) ?? scene.walls,
    from: place(pointIn(get, 'from') ?? scene.from),
    to: place(pointIn(get, 'to') ?? scene.to),
    ...(goals && { goals: goals.map(place) }),
    radius: numberIn(get, 'radius') ?? scene.radius,
    searches,
    show: { ...scene.show, ...partsIn(get), ...Object.fromEntries(fields) },
  });
  return get('options') ? parseScene({ ...shaped, searches: withOptions(shaped, get) }) : shaped;
}

/** The step at which the first search has made so many expansions in full, or the end when it makes fewer. */
export function stepAfter(stage: Stage, expansions: number): number {
  const { replay } = stage.runs[0];
  if (!replay || expansions > replay.expandedBy(replay.length)) return stage.steps;
  let next = replay.nextExpansion(0, 1);
  for (let made = 1; made <= expansions && next !== null; made++) next = replay.nextExpansion(next, 1);
  return next === null ? replay.length : next - 1;
}

/** The step that `step` or `expansion` asks for, if either is set. */
export function stepIn(get: Settings, stage: Stage): number | undefined {
  const [step, expansion] = ['step', 'expansion'].map((name) => numberIn(get, name));
  if (step !== undefined && expansion !== undefined) throw sceneError('give step or expansion, not both');
  return expansion === undefined ? step : stepAfter(stage, expansion);
}
