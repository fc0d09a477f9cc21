// A scene's navmeshes, one for each partition. An obstacle that moves is moved, and any other change builds afresh.

import { Grid, NavMesh, type Partition, type Point } from '../lib/index.js';
import { samePoint } from './geometry.js';
import { sameItems } from './same.js';
import { obstacleAt, type Scene, type SceneObstacle, sceneError } from './scene.js';

interface Built {
  mesh: NavMesh;
  /** The parts of the scene that only a rebuild can change. */
  basis: unknown[];
  movable: { id: number; points: Point[] }[];
}

function meshOfRows(rows: string[], partition: Partition): NavMesh {
  const grid = Grid.fromRows(rows);
  try {
    return NavMesh.fromGrid(grid, { partition });
  } finally {
    grid.dispose();
  }
}

/** Polygons take their walls and still obstacles in the first build, so that the partition covers them. */
function floorOf({ world, walls }: Scene, still: SceneObstacle[], partition: Partition): NavMesh {
  if (world.kind === 'grid') return meshOfRows(world.rows, partition);
  if (world.kind === 'mesh') return NavMesh.parse(world.text, { partition });
  if (world.kind !== 'polygons') throw sceneError('this world has no floor to make a mesh of');
  const [obstacles, lines] = [still, walls].map((shapes) => shapes.map(({ points }) => points));
  return NavMesh.fromPolygons({ boundary: world.boundary, obstacles, walls: lines }, { partition });
}

/** Adds what the floor was built without. A mesh that refuses any of it is disposed of. */
function furnish(mesh: NavMesh, { world, walls, links }: Scene, shapes: Point[][]): Built['movable'] {
  try {
    for (const { points } of world.kind === 'polygons' ? [] : walls) mesh.addWall(points);
    const movable = shapes.map((points) => ({ id: mesh.addObstacle(points), points }));
    for (const { from, to, ...options } of links) mesh.addLink(from, to, options);
    return movable;
  } catch (error) {
    mesh.dispose();
    throw error;
  }
}

const sameRing = (a: Point[], b: Point[]): boolean => a.length === b.length && a.every((p, i) => samePoint(p, b[i]));

export class Meshes {
  readonly #built = new Map<Partition, Built>();

  /** The scene's mesh, with its obstacles where they are at a time. */
  of(scene: Scene, time: number, partition: Partition = 'merged'): NavMesh {
    const { world, obstacles, walls, links } = scene;
    const isStill = ({ motion }: SceneObstacle): boolean => world.kind === 'polygons' && !motion;
    const still = obstacles.filter(isStill);
    const shapes = obstacles.filter((obstacle) => !isStill(obstacle)).map((obstacle) => obstacleAt(obstacle, time));
    const basis = [world, walls, links, shapes.length, ...still];
    let built = this.#built.get(partition);
    if (!built || !sameItems(built.basis, basis)) {
      built?.mesh.dispose();
      this.#built.delete(partition);
      const mesh = floorOf(scene, still, partition);
      built = { mesh, basis, movable: furnish(mesh, scene, shapes) };
      this.#built.set(partition, built);
    }
    for (const [i, held] of built.movable.entries()) {
      if (sameRing(shapes[i], held.points)) continue;
      built.mesh.moveObstacle(held.id, shapes[i]);
      held.points = shapes[i];
    }
    return built.mesh;
  }

  dispose(): void {
    for (const { mesh } of this.#built.values()) mesh.dispose();
    this.#built.clear();
  }
}
