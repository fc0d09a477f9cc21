// The grips on the selected shape.

import type { Point } from '../../lib/index.js';
import { add, between, boundsOf, distance, middleOf, segmentsOf } from '../../view/geometry.js';
import type { World } from '../../view/world.js';
import { isRing, pointsOf, type ShapeRef } from './shapes.js';

export interface Handle {
  /** 'point' moves a point, 'edge' adds one after the point at `index`, and 'motion' sets where the shape glides to. */
  role: 'point' | 'edge' | 'motion';
  index: number;
  at: Point;
}

/** An edge shorter than this many reaches has no room for a grip between its ends. */
const SHORTEST_EDGE = 3.5;

export function handlesOf({ scene, time }: World, ref: ShapeRef, reach: number): Handle[] {
  const points = pointsOf(scene, ref, time);
  if (ref.kind === 'edges' || points.length === 1) return [];
  const handles = points.map((at, index): Handle => ({ role: 'point', index, at }));
  if (ref.kind === 'links') return handles;
  for (const [index, [a, b]] of segmentsOf(points, isRing(ref)).entries()) {
    if (distance(a, b) > SHORTEST_EDGE * reach) handles.push({ role: 'edge', index, at: between(a, b, 0.5) });
  }
  const motion = ref.kind === 'obstacles' && scene.obstacles[ref.index]?.motion;
  if (motion) handles.push({ role: 'motion', index: 0, at: add(middleOf(boundsOf(pointsOf(scene, ref))), motion.by) });
  return handles;
}

export function handleAt(world: World, ref: ShapeRef, p: Point, reach: number): Handle | undefined {
  const near = handlesOf(world, ref, reach).filter(({ at }) => distance(at, p) <= reach);
  return near.sort((a, b) => distance(a.at, p) - distance(b.at, p))[0];
}
