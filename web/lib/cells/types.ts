import type { Cell, GridOptions, Point, SearchOptions, UnitOptions } from '../types.js';

/** A hexagon, in axial coordinates. */
export interface HexCell {
  q: number;
  r: number;
}

/** What a graph's node is called. 1 and '1' are different nodes. */
export type NodeId = string | number;

/** A node's position. `z` is 0 when it is left out. */
export interface NodePosition extends Point {
  z?: number;
}

/** A type of terrain. Every cell is 'ground' at first. */
export type Terrain = string | number;

/** The algorithms of `findCellPath`, and of a graph's `findPath`. */
export type CellAlgorithm =
  'jps' | 'astar' | 'dijkstra' | 'bfs' | 'dfs' | 'greedy' | 'beam' | 'bidirectional' | 'idastar' | 'pra';

/** When a diagonal step is allowed, by the two cells that it passes between. */
export type DiagonalRule = 'no-corner-cutting' | 'never' | 'one-corner' | 'always';

/** An estimate of the cost to the goal. A named one is scaled by the cheapest terrain; a function is taken as it is. */
export type Heuristic<C = Cell> =
  'manhattan' | 'octile' | 'euclidean' | 'chebyshev' | 'zero' | ((cell: C, goal: C) => number);

/** What climbing and descending cost, by the cells' heights. */
export interface SlopeOptions {
  /** Added for each unit of height gained. Default 0. */
  up?: number;
  /** Added for each unit of height lost. Default 0. */
  down?: number;
  /** The most that one step may climb. */
  maxUp?: number;
  /** The most that one step may drop. */
  maxDown?: number;
}

/** Where one unit may go, and what it pays, on any cell world. */
export interface CostOptions<C> {
  /** `false` ignores terrain. A table replaces the cost of each type that it lists, and `Infinity` makes it a wall. */
  costs?: boolean | Readonly<Record<Terrain, number>>;
  /** Layers to add to each cell's cost, each with its weight. */
  layers?: Readonly<Record<string, number>>;
  /** Cells that are walls for this query. Those that the unit starts on do not count. */
  avoid?: readonly C[];
}

/** The same on a grid. `diagonal`, `size` and `integerCosts` are for squares, and `turnCost` is not for triangles. */
export interface MoveOptions<C = Cell> extends CostOptions<C> {
  /** Default 'no-corner-cutting'. */
  diagonal?: DiagonalRule;
  /** The side of a square unit, up to 64. Its position is its top-left cell, and it pays for the dearest under it. */
  size?: number;
  /** A straight step is 10 long, and a diagonal one 14. */
  integerCosts?: boolean;
  /** Added at each change of direction. */
  turnCost?: number;
  /** Makes the cells' heights count. */
  slope?: SlopeOptions;
  /** Fog of war: a value for each cell, row by row, that is 0 or false where the unit does not know it. */
  known?: ArrayLike<number | boolean>;
  /** What an unknown cell counts as. Default 'open': plain ground at a cost of 1. */
  unknown?: 'open' | 'blocked';
}

/** For a query that sets out from a cell or a node. */
export interface StartOptions {
  /** Let a unit step out of a start that is blocked, such as the cell that it occupies. */
  fromBlocked?: boolean;
}

/** How to search, and where to stop. */
export interface GoalOptions<C> extends SearchOptions, StartOptions {
  /** Default 'auto': the fastest exact method that honours every other option. */
  algorithm?: 'auto' | CellAlgorithm;
  /** Default: the best that is never too high on this world. */
  heuristic?: Heuristic<C>;
  /** Multiplies the estimate. Above 1 the search is faster, and its path costs at most this many times the least. */
  weight?: number;
  /** How many cells 'beam' keeps at each depth. Default 64. */
  beamWidth?: number;
  /** When the goal cannot be reached, go to the nearest cell, the cheapest of equals, and answer 'partial'. */
  closest?: boolean;
  /** Move a blocked end to the nearest open cell within this distance. */
  snap?: number;
  /** Stop at the first cell within this distance of the goal: a straight line, or steps on hexagons and triangles. */
  within?: number;
  /** When the goal is blocked, end beside it. */
  approach?: boolean;
}

/** For `findCellPath` and `startCellSearch`. */
export interface CellPathOptions<C = Cell> extends MoveOptions<C>, GoalOptions<C> {
  /** For 'pra': refine only this many abstract steps, and answer 'partial' unless they reach the goal. */
  stretch?: number;
}

/** For `findRange`. */
export interface RangeOptions<C = Cell> extends MoveOptions<C>, StartOptions {}

/** For `flowField`. */
export interface FlowFieldOptions<C = Cell> extends Omit<MoveOptions<C>, 'turnCost'> {
  /** Lead to the cells beside a goal that is blocked. */
  approach?: boolean;
  /** Leave out the cells whose way costs more than this. */
  maxCost?: number;
}

/** For a graph's `findPath`. */
export interface GraphPathOptions extends CostOptions<NodeId>, GoalOptions<NodeId> {}

/** For `fromRows` and `fromMatrix`: what each character or value stands for. */
export interface LegendOptions {
  /** The cost of the cells that hold each. */
  costs?: Readonly<Record<string, number>>;
  /** The type of the cells that hold each. */
  terrain?: Readonly<Record<string, Terrain>>;
}

/** For `fromMatrix` and `Grid.parse`. */
export interface MatrixOptions extends GridOptions, LegendOptions {
  /** The values that mean an open cell. Default: 0, false, and those that `costs` or `terrain` lists. */
  walkable?: readonly unknown[];
}

/** How hexagons are laid out. */
export interface HexOptions extends GridOptions {
  /** The distance between neighbours' centres, or `{ x, y }` from column to column and row to row. Default 1. */
  cellSize?: number | Point;
  /** Whether a corner or a side is at the top. Default 'pointy'. */
  orientation?: 'pointy' | 'flat';
  /** Which rows of pointy hexagons are shifted right, or which columns of flat ones down. Default 'odd'. */
  stagger?: 'odd' | 'even';
}

/** For `Grid.fromPolygons`. */
export interface CoverageOptions extends GridOptions {
  /** A cell is open when its centre is free (the default), or when at least half its area is. */
  coverage?: 'center' | 'majority';
}

/** For `new Graph`. */
export interface GraphOptions {
  /** Whether an edge is one-way unless it says otherwise. Default false. */
  directed?: boolean;
  /** The estimate for each search that takes one and names no other. It is not saved. */
  heuristic?: Heuristic<NodeId>;
}

/** For `addEdge`. */
export interface EdgeOptions {
  /** 0 or more. Default: the distance between the nodes, or 1 when either has no position. */
  cost?: number;
  /** Default: whether the graph is directed. */
  oneWay?: boolean;
}

/** An edge, in one direction. */
export interface GraphEdge {
  /** The node that it leaves. */
  from: NodeId;
  /** The node that it enters. */
  to: NodeId;
  /** As `edgeCost` gives it. */
  cost: number;
}

/** For `Graph.fromWaypoints`. */
export interface WaypointOptions extends UnitOptions {
  /** Join no points that are farther apart than this. */
  maxDistance?: number;
}
