import type { PathOptions, SearchOptions } from '../types.js';

/** A point in world units, with y up, or a voxel: then all three are whole numbers. */
export interface Point3 {
  x: number;
  y: number;
  z: number;
}

/** An axis-aligned box in world units. */
export interface Bounds3 {
  /** The corner with the least x, y and z. */
  min: Point3;
  /** The corner with the greatest x, y and z. */
  max: Point3;
}

/** As much of a three.js `BufferAttribute` as is used. */
export interface AttributeLike {
  /** How many items it holds. */
  readonly count: number;
  /** How many numbers an item has. */
  readonly itemSize: number;
  /** One number of one item. */
  getComponent(index: number, component: number): number;
}

/** For `NavMesh.fromTriangles`. */
export interface SurfaceOptions {
  /** Vertices this near are welded, and an end this far off the surface is on it. Default 0.0001. */
  tolerance?: number;
  /** Edges that coincide as seen from above are joined when their heights differ by no more. Default 0. */
  stepHeight?: number;
}

/** For `findPath` on a surface in 3D. */
export interface SurfacePathOptions extends SearchOptions, Pick<PathOptions, 'closest' | 'snap' | 'costs'> {
  /** Both mean Polyanya. */
  algorithm?: 'auto' | 'polyanya';
}

/** Where a straight walk over a surface is stopped. */
export interface RayHit3 {
  /** Where the walk is stopped. */
  point: Point3;
  /** Level, and pointing onto the floor. Zero when the ray starts blocked, or ends on another floor than its goal. */
  normal: Point3;
  /** From the start of the walk to `point`. */
  distance: number;
}

/** Where a grid of voxels lies in the world. */
export interface VoxelOptions {
  /** The size of a cell in world units. Default 1. */
  cellSize?: number | Point3;
  /** Where the corner of cell (0, 0, 0) lies. Default (0, 0, 0). */
  origin?: Point3;
}

/** For a search through voxels. */
export interface VoxelPathOptions<Algorithm = 'lazy-theta'> extends SearchOptions, Pick<PathOptions, 'costs'> {
  /** There is one for points and one for cells, and 'auto' means that one. */
  algorithm?: 'auto' | Algorithm;
}

/** One row of a `.3dscen` file. */
export interface VoxelScenarioQuery {
  /** The line of the file that it came from, counted from 1. */
  line: number;
  /** The name of the map's file. */
  map: string;
  /** The voxel to start from. */
  start: Point3;
  /** The voxel to reach. */
  goal: Point3;
  /** The published length. */
  distance: number;
}
