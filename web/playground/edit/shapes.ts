// The shapes of a scene, seen alike: each is a list of points that can be found, moved and removed.

import type { Point } from '../../lib/index.js';
import { arcOf } from '../../view/draw/world.js';
import { contains, distanceToSegment, segmentsOf } from '../../view/geometry.js';
import type { Scene, SceneLink } from '../../view/scene.js';
import { obstacleAt, type World } from '../../view/world.js';

export type ShapeKind = 'obstacles' | 'walls' | 'links' | 'boundary';

export interface ShapeRef {
  kind: ShapeKind;
  index: number;
}

export const isRing = ({ kind }: ShapeRef): boolean => kind === 'obstacles' || kind === 'boundary';

const ringsOf = ({ world }: Scene): Point[][] => (world.kind === 'polygons' ? world.boundary : []);

/** A shape's points. An obstacle that moves has them where it is at the time. */
export function pointsOf(scene: Scene, { kind, index }: ShapeRef, time = 0): Point[] {
  if (kind === 'boundary') return ringsOf(scene)[index] ?? [];
  const shape = scene[kind][index];
  if (!shape) return [];
  return 'points' in shape ? obstacleAt(shape, time) : [shape.from, shape.to];
}

export function withChanged<T>(items: T[], index: number, changes: Partial<T>): T[] {
  return items.with(index, { ...(items[index] as T), ...changes });
}

export function withPoints(scene: Scene, { kind, index }: ShapeRef, points: Point[]): Partial<Scene> {
  if (kind === 'boundary') return { world: { kind: 'polygons', boundary: ringsOf(scene).with(index, points) } };
  if (kind === 'links') return { links: withChanged(scene.links, index, { from: points[0], to: points[1] }) };
  return { [kind]: withChanged(scene[kind], index, { points }) };
}

/** The boundary's first ring stays, since a world needs one. */
export function without(scene: Scene, { kind, index }: ShapeRef): Partial<Scene> {
  if (kind !== 'boundary') return { [kind]: scene[kind].toSpliced(index, 1) };
  return index > 0 ? { world: { kind: 'polygons', boundary: ringsOf(scene).toSpliced(index, 1) } } : {};
}

/** The line that a shape is drawn as. */
export function outlineOf({ scene, time }: World, ref: ShapeRef): Point[] {
  const link = ref.kind === 'links' && (scene.links[ref.index] as SceneLink | undefined);
  return link ? arcOf(link) : pointsOf(scene, ref, time);
}

/** The topmost shape at a point, or within `reach` of it. */
export function shapeAt(world: World, p: Point, reach: number): ShapeRef | null {
  for (const kind of ['links', 'walls', 'obstacles', 'boundary'] as const) {
    const count = (kind === 'boundary' ? ringsOf(world.scene) : world.scene[kind]).length;
    for (let index = count - 1; index >= 0; index--) {
      const ref = { kind, index };
      const line = outlineOf(world, ref);
      if (kind === 'obstacles' && contains(line, p)) return ref;
      if (segmentsOf(line, isRing(ref)).some(([a, b]) => distanceToSegment(p, a, b) <= reach)) return ref;
    }
  }
  return null;
}
