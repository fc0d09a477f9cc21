// The things in a picture that can be picked up, and what moving each does to the scene.

import type { Point } from '../lib/index.js';
import { formatPoint } from '../view/format.js';
import { add, between, boundsOf, centerOfCell, clamp, longerSide, roundFor, subtract } from '../view/geometry.js';
import { cellOf } from '../view/run.js';
import type { Scene } from '../view/scene.js';
import type { End, Stage } from '../view/stage.js';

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

export function insideOf({ world }: Stage, { x, y }: Point): Point {
  const { min, max } = world.bounds;
  return { x: clamp(x, min.x, max.x), y: clamp(y, min.y, max.y) };
}

export function endGrip(stage: Stage, end: End, edit: Edit): Grip {
  return {
    kind: 'end',
    label: end === 'from' ? 'Start' : 'Goal',
    at: stage.scene[end],
    place: formatPoint(stage.scene[end]),
    settle: (point) => stage.placeEnd(end, insideOf(stage, point)),
    move: (point, draft) => edit({ [end]: point }, draft),
  };
}

function middleOf(points: Point[]): Point {
  const { min, max } = boundsOf(points);
  return between(min, max, 0.5);
}

export function obstacleGrips(stage: Stage, edit: Edit): Grip[] {
  const { obstacles } = stage.scene;
  return stage.world.obstacles.map(middleOf).map((at, i) => ({
    kind: 'shape',
    label: `Obstacle ${i + 1}`,
    at,
    place: formatPoint(at),
    settle: (point) => insideOf(stage, point),
    move(point, draft) {
      const points = obstacles[i].points.map((p) => roundFor(stage.world.bounds, add(p, subtract(point, at))));
      edit({ obstacles: obstacles.with(i, { ...obstacles[i], points }) }, draft);
    },
  }));
}

/** Whether the cell under a point is blocked. Nothing when there is no such cell. */
export function isBlocked({ world }: Scene, point: Point): boolean | undefined {
  const { x, y } = cellOf(point);
  const cell = world.kind === 'grid' ? world.rows[y]?.[x] : undefined;
  return cell === undefined ? undefined : cell === '#';
}

/** Blocks or clears the cells along a stroke, but never walls an end in. */
export function paint({ scene }: Stage, [a, b]: [Point, Point], blocked: boolean, edit: Edit, draft = false): void {
  if (scene.world.kind !== 'grid') return;
  const rows = [...scene.world.rows];
  const ends = [scene.from, scene.to].map(cellOf);
  const samples = Math.ceil(2 * Math.hypot(b.x - a.x, b.y - a.y)) || 1;
  let changed = false;
  for (let i = 0; i <= samples; i++) {
    const { x, y } = cellOf(between(a, b, i / samples));
    if (isBlocked(scene, { x, y }) !== !blocked || (blocked && ends.some((end) => end.x === x && end.y === y)))
      continue;
    rows[y] = rows[y].slice(0, x) + (blocked ? '#' : '.') + rows[y].slice(x + 1);
    changed = true;
  }
  if (changed) edit({ world: { kind: 'grid', rows } }, draft);
}

/** The keyboard's way to paint: a cursor, whose cell Enter blocks or clears. */
export function brushGrip(stage: Stage, at: Point, moved: (point: Point) => void, edit: Edit): Grip {
  const blocked = isBlocked(stage.scene, at);
  return {
    kind: 'brush',
    label: 'Wall brush',
    at,
    place: `cell ${formatPoint(cellOf(at))}, ${blocked ? 'blocked' : 'open'}`,
    settle: (point) => (isBlocked(stage.scene, point) === undefined ? at : centerOfCell(point)),
    move: moved,
    press: () => paint(stage, [at, at], !blocked, edit),
  };
}

/** Moves a grip one stride along an axis, or as many as it takes to hop a wall. */
export function nudge(stage: Stage, grip: Grip, direction: Point, strides: number): void {
  const side = longerSide(stage.world.bounds);
  const stride = stage.scene.world.kind === 'grid' ? 1 : side / 40;
  for (let far = strides * stride; far <= side; far += stride) {
    const point = grip.settle(add(grip.at, { x: direction.x * far, y: direction.y * far }));
    const gain = subtract(point, grip.at);
    if (gain.x * direction.x + gain.y * direction.y < stride / 100) continue;
    grip.move(point, false);
    return;
  }
}
