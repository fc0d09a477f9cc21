// The scene: everything that a picture is made from, as plain JSON. People keep scenes in links, files and
// slides, so a field keeps its name and meaning for ever. web/docs/scenes.md says how the format may grow.

import { type Point, TautlineError } from '../lib/index.js';
import { add } from './geometry.js';
import { type SceneUnit, terrainsIn } from './terrain.js';

export const MAX_SEARCHES = 4;
/** Hexagons and triangles are drawn one by one. */
export const MAX_TILED_SIDE = 512;
export const MAX_NODES = 500;
export const MAX_GOALS = 64;

/** Each is as large as the world's rows, with '.' where it holds nothing. */
export interface CellLayers {
  /** From '1' to '9'. */
  height?: string[];
  /** From '1' to '9'. */
  threat?: string[];
  /** The way that traffic runs, in eighths of a turn from +x toward +y: '0' to '7'. */
  oneWay?: string[];
  /** 'x' for a cell to keep out of. */
  avoid?: string[];
}

export type Layer = keyof CellLayers;

/** What every world of cells has. */
interface SceneTiles {
  /** A string a row: '#' is blocked, '.' is open, '=' is road, ':' sand, '%' forest and '~' water. */
  rows: string[];
  /** What lies on the cells, beside their terrain. */
  layers?: CellLayers;
}

/** Square cells of side 1. */
export interface GridWorld extends SceneTiles {
  /** Tells it from the other worlds. */
  kind: 'grid';
}

/** As the library's `HexGrid`, so the rows are offset coordinates. */
export interface HexWorld extends SceneTiles {
  /** Tells it from the other worlds. */
  kind: 'hex';
  /** Whether a corner or a side is at the top. Default 'pointy'. */
  orientation?: 'pointy' | 'flat';
  /** Which rows or columns are shifted. Default 'odd'. */
  stagger?: 'odd' | 'even';
}

/** As the library's `TriGrid`. */
export interface TriangleWorld extends SceneTiles {
  /** Tells it from the other worlds. */
  kind: 'triangle';
}

export type TiledWorld = GridWorld | HexWorld | TriangleWorld;

/** Between two of the nodes, by their places in the list. It costs its length unless it says otherwise. */
export interface SceneEdge {
  /** The node that it leaves. */
  from: number;
  /** The node that it enters. */
  to: number;
  /** 0 or more. */
  cost?: number;
  /** Default false. */
  oneWay?: boolean;
}

/** Nodes on a sheet that runs from (0, 0) to `size`. */
export interface GraphWorld {
  /** Tells it from the other worlds. */
  kind: 'graph';
  /** The sheet's far corner. */
  size: Point;
  /** Where each lies. An end of the search is the node nearest to it. */
  nodes: Point[];
  /** What joins them. */
  edges: SceneEdge[];
}

/** Free space is where an odd number of the rings overlap. */
export interface PolygonWorld {
  /** Tells it from the other worlds. */
  kind: 'polygons';
  /** The rings. */
  boundary: Point[][];
}

/** The text of a `.mesh` or `.poly` file. */
export interface MeshWorld {
  /** Tells it from the other worlds. */
  kind: 'mesh';
  /** The whole file. */
  text: string;
}

/** A scene's map. */
export type SceneWorld = GridWorld | HexWorld | TriangleWorld | GraphWorld | PolygonWorld | MeshWorld;

/** A polygon that blocks. */
export interface SceneObstacle {
  /** Its corners: three or more. */
  points: Point[];
  /** The obstacle glides by this offset and back, once in so many seconds. */
  motion?: { by: Point; seconds: number };
}

/** An open line that blocks, with no thickness. */
export interface SceneWall {
  /** Two or more. */
  points: Point[];
}

/** A jump or a teleport, as `addLink` makes. */
export interface SceneLink {
  /** Its first end. */
  from: Point;
  /** Its second end. */
  to: Point;
  /** Default: the distance between the ends. */
  cost?: number;
  /** Default false. */
  oneWay?: boolean;
  /** Default true. */
  enabled?: boolean;
}

/** One panel of the picture. The names are the library's, and are checked when the search is run. */
export interface SceneSearch {
  /** A name from `listAlgorithms`. */
  algorithm: string;
  /** A form of that algorithm. */
  variant?: string;
  /** When a diagonal step is allowed. */
  diagonal?: string;
  /** How free space is cut into polygons. */
  partition?: string;
  /** The name of an estimate. */
  heuristic?: string;
  /** Multiplies the estimate. */
  weight?: number;
  /** How many cells 'beam' keeps at each depth. */
  beamWidth?: number;
  /** How many abstract steps 'pra' refines. */
  stretch?: number;
  /** A straight step is 10 long, and a diagonal one 14. */
  integerCosts?: boolean;
  /** The side of a square unit, in cells. */
  size?: number;
  /** Whose prices the terrain has. Default: the map's own. */
  unit?: SceneUnit;
  /** The cost of each level of the threat layer. Default 1. */
  threat?: number;
  /** The cost of climbing one level of the height layer. Default 1. */
  climb?: number;
  /** The most levels that one step may climb or drop. */
  maxClimb?: number;
  /** Added at each change of direction. */
  turnCost?: number;
  /** Whether to keep out of the cells of the avoid layer. Default true. */
  avoid?: boolean;
  /** When the goal cannot be reached, go as near as possible. */
  closest?: boolean;
  /** Stop at this distance from the goal. */
  within?: number;
  /** When the goal is blocked, end beside it. */
  approach?: boolean;
  /** Let the unit step out of a start that is blocked. */
  fromBlocked?: boolean;
}

/** What a picture shows beside the world and the path. */
export interface SceneShow {
  /** The convex polygons. Default: shown for the algorithms that search them. */
  mesh?: boolean;
  /** The lines between cells. Default: shown where the mesh is not. */
  grid?: boolean;
  /** What the search did. Default true. */
  search?: boolean;
  /** The shortest any-angle path, and the excess over it, where a search's path is longer. Default true. */
  shortest?: boolean;
  /** Every cell that the start can reach for this cost. */
  range?: number;
  /** In every cell, an arrow along the cheapest way to a goal. */
  flow?: boolean;
  /** This level of a square grid's abstraction. */
  level?: number;
}

/** All that a picture is made from, as plain JSON. */
export interface Scene {
  /** Of the format. */
  version: 1;
  /** Plain text. */
  title?: string;
  /** A longer plain text, shown with the title. */
  note?: string;
  /** The map. */
  world: SceneWorld;
  /** Polygons that lie on the map. */
  obstacles: SceneObstacle[];
  /** Thin walls that lie on the map. */
  walls: SceneWall[];
  /** Jumps and teleports. */
  links: SceneLink[];
  /** The start. A cell search takes the cell that it lies in. */
  from: Point;
  /** The goal. */
  to: Point;
  /** Further goals. The search ends at the nearest of them all. */
  goals?: Point[];
  /** On polygons or a mesh, the graph that cell searches run on joins those of these that see each other. */
  waypoints?: Point[];
  /** Of the unit. */
  radius: number;
  /** One to four, each with a panel of its own. */
  searches: SceneSearch[];
  /** Which layers are drawn. */
  show: SceneShow;
  /** What the playground's code panel holds, when it was edited. Nothing runs it unasked. */
  code?: string;
}

/** A scene with its optional parts left out. */
export type SceneInput = Pick<Scene, 'world' | 'from' | 'to'> & Partial<Scene>;

export function sceneError(message: string): TautlineError {
  return new TautlineError('invalid-argument', message);
}

export const isTiled = (world: SceneWorld): world is TiledWorld => 'rows' in world;

/** Whether a world is a plane, on which lines can run at any angle and shapes can lie. */
export const isPlane = ({ kind }: SceneWorld): boolean => kind === 'grid' || kind === 'polygons' || kind === 'mesh';

export const hasTerrain = (world: SceneWorld): boolean => isTiled(world) && terrainsIn(world.rows).length > 0;

export const layersOf = (world: SceneWorld): CellLayers => (isTiled(world) && world.layers) || {};

/** Whether a world's open cells differ from each other. */
export const isVaried = (world: SceneWorld): boolean => hasTerrain(world) || Object.keys(layersOf(world)).length > 0;

/** Whether a scene's cell searches run on a graph. */
export const hasGraph = (scene: Pick<Scene, 'world' | 'waypoints'>): boolean =>
  scene.world.kind === 'graph' || !!scene.waypoints?.length;

export const goalsOf = ({ to, goals = [] }: Scene): Point[] => [to, ...goals];

/** Whether anything lies on top of the scene's world. */
export function hasShapes(scene: Scene): boolean {
  return scene.obstacles.length + scene.walls.length + scene.links.length > 0;
}

/** Where an obstacle is at a time. It eases out and back, and is at home at time 0. */
export function obstacleAt({ points, motion }: SceneObstacle, time: number): Point[] {
  if (!motion || time === 0) return points;
  const out = (1 - Math.cos((2 * Math.PI * time) / motion.seconds)) / 2;
  return points.map((p) => add(p, { x: motion.by.x * out, y: motion.by.y * out }));
}
