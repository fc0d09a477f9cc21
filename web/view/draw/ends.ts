// Draws the start and the goals.

import type { Point } from '../../lib/index.js';
import { nearestOf } from '../geometry.js';
import type { Run } from '../run.js';
import { type GraphWorld, goalsOf, type Scene } from '../scene.js';
import type { World } from '../world.js';
import { drawEdgeCosts, drawNodeNames, nodeRadius } from './graph.js';
import type { Pen } from './pen.js';

/** The start is a disc and the goal a target, so that they differ in more than colour. */
export function drawEnd(pen: Pen, at: Point, kind: 'start' | 'goal'): void {
  const { floor, [kind]: color } = pen.theme;
  const size = 10;
  pen.dot(at, size + 6).paint({ fill: color, opacity: 0.18 });
  pen.dot(at, size).paint({ fill: color, stroke: floor, width: 2 });
  if (kind === 'goal') pen.dot(at, size * 0.45).paint({ stroke: floor, width: size * 0.24 });
}

/** On a graph an end is its node, which keeps its name. */
export function drawEndsOnGraph(pen: Pen, { scene }: World, world: GraphWorld): void {
  const ends = [scene.from, ...goalsOf(scene)].map((end) => nearestOf(world.nodes, end));
  const radius = Math.max(8, nodeRadius(world.nodes.length, true));
  for (const [i, node] of [...ends.entries()].reverse()) {
    const color = i === 0 ? pen.theme.start : pen.theme.goal;
    const at = world.nodes[node] as Point;
    pen.dot(at, radius + 5).paint(i === 0 ? { fill: color, opacity: 0.18 } : { stroke: color, width: 2.5 });
    pen.dot(at, radius + 1).paint({ fill: color });
  }
  drawEdgeCosts(pen, world);
  drawNodeNames(pen, world, ends);
}

export function drawEnds(pen: Pen, { scene }: World, { search: { size = 1, within } }: Run): void {
  const { from, radius } = scene;
  for (const [at, kind] of [...goalsOf(scene).map((goal) => [goal, 'goal'] as const), [from, 'start'] as const]) {
    const color = pen.theme[kind];
    if (radius > 0) pen.disc(at, radius);
    if (size > 1) pen.rect(Math.floor(at.x), Math.floor(at.y), size, size);
    pen.paint({ fill: color, stroke: color, opacity: 0.3 });
    if (within && kind === 'goal') drawReach(pen, scene, at, within);
    drawEnd(pen, at, kind);
  }
}

/** How near to a goal counts as there. Between hexagons and triangles that is counted in steps. */
function drawReach(pen: Pen, { world }: Scene, goal: Point, within: number): void {
  const paint = { stroke: pen.theme.goal, width: 1.5, dash: [5, 5] };
  if (world.kind !== 'hex' && world.kind !== 'triangle') pen.disc(goal, within).paint(paint);
}
