// The things in a picture that can be picked up, and what moving each does to the scene.

import type { Point } from '../lib/index.js';
import { type Ink, markAt, Stroke } from '../view/brush.js';
import { formatPoint } from '../view/format.js';
import { add, boundsOf, clampTo, longerSide, middleOf, roundFor, subtract } from '../view/geometry.js';
import { isTiled, type Scene, type TiledWorld } from '../view/scene.js';
import type { End, Stage } from '../view/stage.js';
import { BLANK, terrainMarked, WALL } from '../view/terrain.js';
import { tilingOf } from '../view/tiling.js';

export interface Grip {
  kind: 'end' | 'shape' | 'brush';
  label: string;
  at: Point;
  /** Where it is, in words. */
  place: string;
  /** Where it would come to rest if it were dragged to a point. */
  settle(point: Point): Point;
  /** Takes it to a point that `settle` gave. */
  move(point: Point, draft: boolean): void;
  /** What Enter does. */
  press?(): void;
}

/** Changes the scene on the reader's behalf. A draft is one of many in a drag. */
export type Edit = (change: Partial<Scene>, draft?: boolean) => void;

export function endGrip(stage: Stage, end: End, edit: Edit): Grip {
  return {
    kind: 'end',
    label: end === 'from' ? 'Start' : 'Goal',
    at: stage.scene[end],
    place: formatPoint(stage.scene[end]),
    settle: (point) => stage.placeEnd(end, clampTo(stage.bounds, point)),
    move: (point, draft) => edit({ [end]: point }, draft),
  };
}

export function obstacleGrips(stage: Stage, edit: Edit): Grip[] {
  const { obstacles } = stage.scene;
  return stage.world.obstacles
    .map(boundsOf)
    .map(middleOf)
    .map((at, i) => ({
      kind: 'shape',
      label: `Obstacle ${i + 1}`,
      at,
      place: formatPoint(at),
      settle: (point) => clampTo(stage.bounds, point),
      move(point, draft) {
        const points = obstacles[i].points.map((p) => roundFor(stage.world.bounds, add(p, subtract(point, at))));
        edit({ obstacles: obstacles.with(i, { ...obstacles[i], points }) }, draft);
      },
    }));
}

export function goalGrips(stage: Stage, edit: Edit): Grip[] {
  const { goals = [] } = stage.scene;
  return goals.map((at, i) => ({
    ...endGrip(stage, 'to', edit),
    label: `Goal ${i + 2}`,
    at,
    place: formatPoint(at),
    move: (point, draft) => edit({ goals: goals.with(i, point) }, draft),
  }));
}

/** Begins a stroke of paint at a point. Returns the function that takes it on to another. */
export function beginStroke(stage: Stage, ink: Ink, from: Point, edit: Edit): (to: Point, draft?: boolean) => void {
  const stroke = new Stroke(stage.scene.world as TiledWorld, ink, from);
  return (to, draft) => {
    const world = stroke.to(stage.scene, to);
    if (world !== stage.scene.world) edit({ world }, draft);
  };
}

/** The keyboard's way to paint: a cursor, whose cell Enter paints or clears. */
export function brushGrip(stage: Stage, ink: Ink, at: Point, moved: (point: Point) => void, edit: Edit): Grip {
  const world = stage.scene.world as TiledWorld;
  const tiling = tilingOf(world);
  const mark = markAt(world, at);
  const state = mark === WALL ? 'blocked' : mark === BLANK ? 'open' : terrainMarked(mark);
  return {
    kind: 'brush',
    label: ink === 'wall' ? 'Wall brush' : `Brush: ${ink}`,
    at,
    place: `cell ${formatPoint(tiling.cellAt(at))}, ${state}`,
    settle: (point) => (markAt(world, point) ? tiling.centerOf(tiling.cellAt(point)) : at),
    move: moved,
    press: () => beginStroke(stage, ink, at, edit)(at),
  };
}

/** Moves a grip one stride along an axis, or as many as it takes to hop a wall. */
export function nudge(stage: Stage, grip: Grip, direction: Point, strides: number): void {
  const side = longerSide(stage.world.bounds);
  const stride = isTiled(stage.scene.world) ? tilingOf(stage.scene.world).pitch : side / 40;
  for (let far = strides * stride; far > 0 && far <= side; far += stride) {
    const point = grip.settle(add(grip.at, { x: direction.x * far, y: direction.y * far }));
    const gain = subtract(point, grip.at);
    if (gain.x * direction.x + gain.y * direction.y < stride / 100) continue;
    grip.move(point, false);
    return;
  }
}
