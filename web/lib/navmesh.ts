import { handleOf } from './base-world.js';
import { checkChoice, checkFile, checkId, checkOptions, checkPoint, invalid, wrong } from './check.js';
import { Core, loadCore } from './core.js';
import { Grid } from './grid.js';
import { addLink, enableLink, removeLink } from './links.js';
import { checkShape, createNavMesh, lendShapes, type Rings } from './shapes.js';
import { importTriangles, type NavMesh3D, type Numbers, passAs } from './solid/navmesh-3d.js';
import type { SurfaceOptions } from './solid/types.js';
import type {
  FileContent,
  LinkOptions,
  MeshOptions,
  ParseOptions,
  Partition,
  Point,
  Polygons,
  Shape,
} from './types.js';
import { World } from './world.js';

// In the order of tl_Partition.
const partitions: Partition[] = ['merged', 'triangles', 'hertel-mehlhorn', 'optimal', 'cells', 'rectangles'];

function partitionOf(caller: string, { partition = 'merged' }: MeshOptions): number {
  return checkChoice('partition', partition, partitions, caller);
}

/** @internal Takes over the navmesh that the core has just made. */
export let adoptNavMesh: (core: Core) => NavMesh;

/** A world of polygons, with walls at any angle. Free space is the boundary minus the union of the obstacles. */
export class NavMesh extends World {
  static {
    adoptNavMesh = (core) => new NavMesh(core);
    passAs(NavMesh.prototype);
  }

  private constructor(core: Core) {
    if (!(core instanceof Core))
      throw invalid('make a NavMesh with NavMesh.fromPolygons, fromGrid, fromTriangles or parse');
    super(core);
  }

  /** The obstacles and then the walls get the ids 1, 2, 3 and so on. */
  static fromPolygons(polygons: Polygons, options?: MeshOptions): NavMesh {
    const caller = 'NavMesh.fromPolygons';
    const partition = partitionOf(caller, checkOptions(caller, options, ['partition']));
    const core = loadCore();
    createNavMesh(core, checkOptions(caller, polygons, ['boundary', 'obstacles', 'walls']), partition);
    return new NavMesh(core);
  }

  /** From the grid's walls as they are now. Later edits to either world do not affect the other. */
  static fromGrid(grid: Grid, options?: MeshOptions): NavMesh {
    const caller = 'NavMesh.fromGrid';
    const partition = partitionOf(caller, checkOptions(caller, options, ['partition']));
    if (!(grid instanceof Grid)) throw wrong('the grid', 'a Grid', grid);
    const { core, address } = handleOf(grid);
    core.check(core.wasm.navmesh_from_grid(address, partition));
    return new NavMesh(core);
  }

  /** From a walkable surface in 3D, with y up. Without `indices`, the positions are taken in threes. */
  static fromTriangles(positions: Numbers, indices?: Numbers | null, options?: SurfaceOptions): NavMesh3D {
    return importTriangles(positions, indices, options);
  }

  /** From the text of a `.mesh` file (format 2 or 3) or a `.poly` file. */
  static parse(text: FileContent, options?: MeshOptions & ParseOptions): NavMesh {
    const checked = checkOptions('NavMesh.parse', options, ['partition', 'name']);
    const partition = partitionOf('NavMesh.parse', checked);
    const core = loadCore();
    core.lendText(checkFile(text), (block, length) =>
      core.check(core.wasm.navmesh_parse(block, length, partition), checked.name),
    );
    return new NavMesh(core);
  }

  #add(shape: Rings): number {
    const { core, address } = handleOf(this);
    lendShapes(core, [shape], (block) => core.check(core.wasm.add_obstacle(address, block)));
    return core.number(0);
  }

  /** Returns the obstacle's id. */
  addObstacle(points: Shape): number {
    return this.#add(checkShape('the obstacle', points));
  }

  /** Adds an open polyline with no thickness. Its id works with `moveObstacle` and `removeObstacle`. */
  addWall(points: readonly Point[]): number {
    return this.#add(checkShape('the wall', points, true));
  }

  /** Gives an obstacle or a wall new points, as many as you like. */
  moveObstacle(id: number, points: Shape): void {
    const { core, address } = handleOf(this);
    lendShapes(core, [checkShape('the obstacle', points)], (block) =>
      core.check(core.wasm.move_obstacle(address, checkId(id), block)),
    );
  }

  /** Removes an obstacle or a wall. Its id is never given out again. */
  removeObstacle(id: number): void {
    const { core, address } = handleOf(this);
    core.check(core.wasm.remove_obstacle(address, checkId(id)));
  }

  /** Inside the shape, a unit of distance costs this much. Where regions overlap, the later counts. Returns its id. */
  addRegion(points: Shape, cost: number): number {
    const { core, address } = handleOf(this);
    const shape = checkShape('the region', points, false, 3);
    if (typeof cost !== 'number' || !(cost >= 1e-15 && cost <= 1e15))
      throw wrong('the cost', 'from 1e-15 to 1e15', cost);
    lendShapes(core, [shape], (block) => core.check(core.wasm.add_region(address, block, cost)));
    return core.number(0);
  }

  /** Removes a region, so that what lay beneath it counts again. */
  removeRegion(id: number): void {
    const { core, address } = handleOf(this);
    core.check(core.wasm.remove_region(address, checkId(id)));
  }

  /** Adds a jump, ladder or teleport, and returns its id. A unit that does not fit at both its ends cannot take it. */
  addLink(from: Point, to: Point, options?: LinkOptions): number {
    const dx = checkPoint('to', to).x - checkPoint('from', from).x;
    const dy = to.y - from.y;
    return addLink(handleOf(this), [from.x, from.y, to.x, to.y, 0, 0], Math.sqrt(dx * dx + dy * dy), options);
  }

  /** Switches a link on or off. */
  setLinkEnabled(id: number, enabled: boolean): void {
    enableLink(handleOf(this), id, enabled);
  }

  /** Removes a link. Its id is never given out again. */
  removeLink(id: number): void {
    removeLink(handleOf(this), id);
  }
}
