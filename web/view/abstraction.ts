// One level of a grid's abstraction, read whole for drawing.

import type { Cell, DiagonalRule, Grid, Point } from '../lib/index.js';

export interface Level {
  /** The level shown, which is the top one when there are fewer than were asked for. */
  number: number;
  /** How many nodes each level has, from the cells up. */
  sizes: number[];
  nodes: Point[];
  edges: [Point, Point][];
  /** The place in `nodes` of the node that stands for a cell, or -1. */
  nodeAt(cell: Cell): number;
}

export function levelOf(grid: Grid, wanted: number, diagonal?: string): Level {
  const options = { diagonal: diagonal as DiagonalRule | undefined };
  const { width, height } = grid;
  const sizes = grid.abstractionSizes(options);
  const number = Math.max(0, Math.min(wanted, sizes.length - 1));
  const { count, positions, edges, nodeOfCell } = grid.abstractionLevel(number, options);
  const nodes = Array.from({ length: count }, (_, i) => ({ x: positions[2 * i], y: positions[2 * i + 1] }));
  return {
    number,
    sizes,
    nodes,
    edges: Array.from({ length: edges.length / 2 }, (_, i) => [nodes[edges[2 * i]], nodes[edges[2 * i + 1]]]),
    nodeAt: ({ x, y }) => (x >= 0 && x < width && y >= 0 && y < height ? nodeOfCell[y * width + x] : -1),
  };
}
