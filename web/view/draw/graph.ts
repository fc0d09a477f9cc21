// Draws a graph: one that the scene lists, or the one that joins its waypoints.

import type { Point } from '../../lib/index.js';
import { formatNumber } from '../format.js';
import { between, clamp, distance } from '../geometry.js';
import { nodeName } from '../recipe.js';
import type { GraphWorld, SceneEdge } from '../scene.js';
import type { World } from '../world.js';
import { PAINTS } from './paints.js';
import type { Pen } from './pen.js';

/** Past this many nodes, names and costs would cover the graph. */
const MOST_LABELLED = 60;

/** The radius of a node in pixels, which has room for a name or has none. */
export const nodeRadius = (count: number, named = true): number => (named && count <= MOST_LABELLED ? 13 : 5);

export const endsOfEdge = ({ nodes }: GraphWorld, { from, to }: SceneEdge) =>
  [nodes[from], nodes[to]] as [Point, Point];

/** An edge's own cost is written boldly, and one that is only its length faintly. */
export function drawEdgeCosts(pen: Pen, world: GraphWorld): void {
  const { theme, camera } = pen;
  for (const edge of world.nodes.length > MOST_LABELLED ? [] : world.edges) {
    const ends = endsOfEdge(world, edge);
    const bold = edge.cost !== undefined;
    // On a short edge the label would hide the number above a node, which matters more than a length does.
    if (distance(...ends) * camera.scale < (bold ? 56 : 84)) continue;
    const label = bold ? formatNumber(edge.cost as number) : distance(...ends).toFixed(1);
    pen.label(label, between(...ends, 0.5), theme.floor, { color: bold ? theme.ink : theme.muted, size: 11, bold });
  }
}

export function drawGraph(pen: Pen, world: GraphWorld): void {
  const { theme } = pen;
  pen.rect(0, 0, world.size.x, world.size.y).paint({ fill: theme.floor, stroke: theme.mesh });
  for (const edge of world.edges) {
    const ends = endsOfEdge(world, edge);
    pen.line(ends);
    if (edge.oneWay) pen.arrowhead(ends[0], between(...ends, 0.74), clamp(pen.camera.scale, 7, 11));
  }
  pen.paint(PAINTS.arc(theme));
  for (const node of world.nodes) pen.dot(node, nodeRadius(world.nodes.length));
  pen.paint(PAINTS.vertex(theme));
}

/** Drawn last, so that neither the search nor the path covers them. */
export function drawNodeNames(pen: Pen, { nodes }: GraphWorld, onEnds: number[]): void {
  for (const [i, node] of nodes.length > MOST_LABELLED ? [] : nodes.entries()) {
    pen.text(nodeName(i), node, { color: pen.theme[onEnds.includes(i) ? 'floor' : 'ink'], size: 12, bold: true });
  }
}

/** The edges are drawn only for a search that uses them. */
export function drawWaypoints(pen: Pen, world: World, joined: boolean): void {
  for (const edge of joined ? world.board.edges() : []) pen.line(edge);
  pen.paint({ ...PAINTS.arc(pen.theme), width: 1, opacity: 0.5 });
  for (const point of world.scene.waypoints ?? []) pen.dot(point, 5);
  pen.paint(PAINTS.vertex(pen.theme));
}
