// Drawing a graph's nodes and edges.

import type { Point } from '../../lib/index.js';
import { boundsUpTo, clampTo, distance, nearestOf, roundFor } from '../../view/geometry.js';
import { type GraphWorld, MAX_NODES } from '../../view/scene.js';
import type { Editor } from '../editor.js';
import type { Drag, Touch } from './gestures.js';

/** The graph with a node under a touch, and which node that is. One is added if there is none, and there is room. */
function withNodeAt(graph: GraphWorld, { point, reach }: Touch): [GraphWorld, number] {
  const { nodes } = graph;
  const sheet = boundsUpTo(graph.size);
  const inside = clampTo(sheet, point);
  const nearest = nearestOf(nodes, inside);
  if (distance(nodes[nearest] as Point, inside) <= 2 * reach || nodes.length >= MAX_NODES) return [graph, nearest];
  return [{ ...graph, nodes: [...nodes, roundFor(sheet, inside)] }, nodes.length];
}

/** A click adds a node. A drag joins the nodes at its two ends, and adds whichever is missing. */
export function pressToJoin(editor: Editor, graph: GraphWorld, pressed: Touch): Drag {
  const [begun, from] = withNodeAt(graph, pressed);
  const move = (touch: Touch): void => {
    const [world, to] = withNodeAt(begun, touch);
    const joined = world.edges.some((edge) => [from, to].every((node) => node === edge.from || node === edge.to));
    editor.preview({ world: from === to || joined ? world : { ...world, edges: [...world.edges, { from, to }] } });
  };
  move(pressed);
  return { move, end: () => editor.commit(), carries: true };
}
