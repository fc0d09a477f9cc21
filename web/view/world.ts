// Turns a scene into the library's worlds, and keeps them in step with it by the cheapest edit that will do.

import { type AlgorithmInfo, type Bounds, type Grid, NavMesh, type Partition, type Point } from '../lib/index.js';
import { type Board, graphBoard, tileBoard, waypointBoard } from './board.js';
import { coverCells } from './cover.js';
import { boundsOf, boundsUpTo } from './geometry.js';
import { Meshes } from './meshes.js';
import { sameItems } from './same.js';
import {
  hasShapes,
  hasTerrain,
  isTiled,
  obstacleAt,
  type Scene,
  type SceneSearch,
  type SceneWorld,
  type TiledWorld,
} from './scene.js';
import { BLANK, WALL } from './terrain.js';
import { boundsOfTiles } from './tiling.js';

/** Beyond this many changed cells, building afresh beats repairing. */
const MOST_CELL_EDITS = 400;

interface BuiltBoard {
  board: Board;
  rows: string[];
  /** The parts of the scene that only a rebuild can change. */
  basis: unknown[];
  revision: number;
}

/** The cells whose walls were built or cleared. Null when there are many, or when anything else differs. */
function changedCells(before: string[], after: string[]): Point[] | null {
  if (before.length !== after.length || before[0]?.length !== after[0]?.length) return null;
  const cells: Point[] = [];
  for (const [y, row] of after.entries()) {
    const old = before[y] as string;
    if (old === row) continue;
    for (let x = 0; x < row.length; x++) {
      if (old[x] === row[x]) continue;
      if (![old[x], row[x]].every((mark) => mark === WALL || mark === BLANK)) return null;
      cells.push({ x, y });
    }
    if (cells.length > MOST_CELL_EDITS) return null;
  }
  return cells;
}

/** Whether a search sees a grid's cells, and so polygons only as the cells that they touch. Meshes hold no terrain. */
export const needsGrid = (info: AlgorithmInfo, { unit }: SceneSearch, { world }: Scene): boolean =>
  world.kind === 'grid' &&
  (info.finds === 'cells' || !info.worlds.includes('navmesh') || (hasTerrain(world) && unit !== 'bird'));

export class World {
  scene: Scene;
  time = 0;
  bounds: Bounds;
  /** Goes up whenever free space, the links, the radius or the waypoints change. */
  revision = 0;
  /** The open ground of a mesh file, as convex polygons. */
  floor: Point[][] = [];
  #surveyed: SceneWorld;
  #cells: BuiltBoard | null = null;
  readonly #meshes = new Meshes();
  readonly #drawings = new Map<string, unknown>();

  constructor(scene: Scene) {
    this.bounds = this.#survey(scene);
    this.scene = scene;
    this.#surveyed = scene.world;
  }

  /**
   * Follows a scene. If its world cannot be read, this throws and nothing changes. A draft keeps the old bounds,
   * so that the picture holds still while its boundary is dragged.
   */
  update(scene: Scene, time: number, draft = false): void {
    const parts = (of: Scene, at: number): unknown[] => {
      const nodes = of.waypoints?.length ? [of.waypoints, of.from, of.to, of.goals] : [];
      return [of.world, of.obstacles, of.walls, of.links, of.radius, at, ...nodes];
    };
    if (!draft && scene.world !== this.#surveyed) {
      this.bounds = this.#survey(scene);
      this.#surveyed = scene.world;
    }
    if (!sameItems(parts(scene, time), parts(this.scene, this.time))) {
      this.revision++;
      this.#drawings.clear();
    }
    this.scene = scene;
    this.time = time;
  }

  /** The obstacles, where they are now. */
  get obstacles(): Point[][] {
    return this.scene.obstacles.map((obstacle) => obstacleAt(obstacle, this.time));
  }

  /** The cells that a grid algorithm sees: the grid's own, and those under its polygons. */
  get rows(): string[] {
    return this.#currentCells().rows;
  }

  /** What the cell searches run on. */
  get board(): Board {
    return this.#currentCells().board;
  }

  /** The same, for a world of squares. */
  get grid(): Grid {
    return this.board.space as Grid;
  }

  /** The world with every shape exactly as it is drawn. */
  exact(partition?: string): Grid | NavMesh {
    const plain = this.scene.world.kind === 'grid' && !hasShapes(this.scene) && !partition;
    return plain ? this.grid : this.#mesh(partition);
  }

  /** The world that an any-angle search runs on. */
  for(info: AlgorithmInfo, search: SceneSearch): Grid | NavMesh {
    if (needsGrid(info, search, this.scene)) return this.grid;
    return info.worlds.includes('grid') ? this.exact(search.partition) : this.#mesh(search.partition);
  }

  /** The convex polygons that a unit of the scene's radius moves in. Panning asks for them in every frame. */
  polygons(partition?: string): Point[][] {
    return this.#remembered(`polygons ${partition}`, () =>
      this.exact(partition).polygons({ radius: this.scene.radius }),
    );
  }

  /** The outline of free space. */
  get outline(): [Point, Point][] {
    return this.#remembered('outline', () => this.exact().walls());
  }

  dispose(): void {
    this.#cells?.board.space.dispose();
    this.#cells = null;
    this.#meshes.dispose();
  }

  #mesh(partition?: string): NavMesh {
    return this.#meshes.of(this.scene, this.time, partition as Partition | undefined);
  }

  #remembered<T>(name: string, find: () => T): T {
    if (!this.#drawings.has(name)) this.#drawings.set(name, find());
    return this.#drawings.get(name) as T;
  }

  #survey({ world }: Scene): Bounds {
    if (isTiled(world)) return boundsOfTiles(world);
    if (world.kind === 'graph') return boundsUpTo(world.size);
    if (world.kind === 'polygons') return boundsOf(world.boundary.flat());
    const mesh = NavMesh.parse(world.text);
    const { bounds } = mesh;
    this.floor = mesh.polygons();
    mesh.dispose();
    return bounds;
  }

  #currentCells(): BuiltBoard {
    const old = this.#cells;
    if (old?.revision === this.revision) return old;
    const { world, walls, links } = this.scene;
    const lines = walls.map((wall) => wall.points);
    const rows = isTiled(world) ? coverCells(world.rows, this.obstacles, lines) : [];
    const basis = [world.kind, (world as TiledWorld).layers, links];
    const edits = old && world.kind === 'grid' && sameItems(old.basis, basis) && changedCells(old.rows, rows);
    const board = old && edits ? old.board : this.#buildBoard(rows);
    for (const { x, y } of edits || []) (board.space as Grid).setBlocked(x, y, rows[y]?.[x] === WALL);
    if (!edits) old?.board.space.dispose();
    this.#cells = { board, rows, basis, revision: this.revision };
    return this.#cells;
  }

  #buildBoard(rows: string[]): Board {
    const { world, links } = this.scene;
    if (isTiled(world)) return tileBoard(world, rows, links);
    return world.kind === 'graph' ? graphBoard(world) : waypointBoard(this.exact(), this.scene);
  }
}
