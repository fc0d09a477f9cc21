// Draws what stays still during a search: the floor, the walls and the mesh.

import { type Point, TautlineError } from '../../lib/index.js';
import { characterOf } from '../algorithms.js';
import { fits } from '../ends.js';
import { add, boundsOf, middleOf } from '../geometry.js';
import type { Run } from '../run.js';
import { hasShapes, isPlane, isVaried, type Scene } from '../scene.js';
import type { World } from '../world.js';
import { drawGraph, drawWaypoints } from './graph.js';
import { PAINTS } from './paints.js';
import type { Pen } from './pen.js';
import { cellsInSight, drawCells, drawGridLines } from './squares.js';
import { drawSigns, drawTerrain, drawTiledWorld, Tiles } from './tiles.js';

export const showsMesh = (scene: Scene, run: Run): boolean =>
  isPlane(scene.world) && (scene.show.mesh ?? characterOf(run.search.algorithm).onMesh ?? false);

export const showsGrid = (scene: Scene, run: Run): boolean => scene.show.grid ?? !showsMesh(scene, run);

/** Adds the rings that reach into the picture. Closing each by a line is much cheaper on a canvas than `ring`. */
export function addVisibleRings(pen: Pen, rings: Point[][]): void {
  const sight = pen.camera.area();
  for (const ring of rings) {
    const { min, max } = boundsOf(ring);
    if (min.x > sight.max.x || min.y > sight.max.y || max.x < sight.min.x || max.y < sight.min.y) continue;
    pen.line([...ring, ring[0] as Point]);
  }
}

function drawFloor(pen: Pen, world: World): void {
  const { theme } = pen;
  const base = world.scene.world;
  const fill = world.scene.radius > 0 ? PAINTS.margin(theme).fill : theme.floor;
  if (base.kind === 'polygons') {
    for (const ring of base.boundary) pen.ring(ring);
    pen.paint({ fill, evenOdd: true });
    return;
  }
  pen.surface.rect(...pen.box(world.bounds));
  pen.paint({ fill: base.kind === 'grid' ? fill : theme.wall });
  if (base.kind !== 'mesh') return;
  addVisibleRings(pen, world.floor);
  pen.paint({ fill });
}

/** Draws what only the library knows: where a wide unit's centre may go, and the convex polygons. */
function drawFreeSpace(pen: Pen, world: World, run: Run): void {
  const { radius, world: base } = world.scene;
  if (radius > 0) {
    addVisibleRings(pen, world.polygons());
    pen.paint({ fill: pen.theme.floor });
  }
  if (base.kind === 'grid') {
    const tiles = new Tiles(pen, base);
    const { size = 1 } = run.search;
    drawTerrain(tiles, base);
    if (size > 1) tiles.fill((cell) => !fits(world.rows, cell, size)).paint({ fill: pen.theme.wall, opacity: 0.2 });
    if (showsGrid(world.scene, run)) drawGridLines(pen, cellsInSight(pen, world.bounds), isVaried(base));
    drawSigns(tiles, base);
  }
  if (world.scene.waypoints?.length) drawWaypoints(pen, world, !!run.board);
  if (showsMesh(world.scene, run)) {
    addVisibleRings(pen, world.polygons(run.search.partition));
    pen.paint(PAINTS.mesh(pen.theme));
  }
  if (base.kind === 'mesh') {
    for (const wall of world.outline) pen.line(wall);
    pen.paint({ stroke: pen.theme.outline, width: 1 });
  }
}

function drawShapes(pen: Pen, world: World): void {
  const { theme } = pen;
  const { obstacles, walls, world: base } = world.scene;
  for (const { points, motion } of obstacles) {
    if (!motion) continue;
    const home = middleOf(boundsOf(points));
    pen.line([home, add(home, motion.by)]).paint({ stroke: theme.muted, width: 1.5, dash: [1, 5] });
  }
  for (const ring of world.obstacles) pen.ring(ring).paint({ fill: theme.wall, stroke: theme.outline, evenOdd: true });
  for (const wall of walls) pen.line(wall.points).paint({ stroke: theme.outline, width: 3 });
  if (base.kind === 'polygons') for (const ring of base.boundary) pen.ring(ring);
  else pen.surface.rect(...pen.box(world.bounds));
  pen.paint({ stroke: theme.outline, width: 1.5 });
}

function drawPlane(pen: Pen, world: World, run: Run): void {
  const { scene } = world;
  drawFloor(pen, world);
  const sight = cellsInSight(pen, world.bounds);
  try {
    drawFreeSpace(pen, world, run);
  } catch (error) {
    // A partition that this world cannot have is the run's problem, and is told there.
    if (!(error instanceof TautlineError)) throw error;
  }
  if (scene.world.kind === 'grid') {
    if (hasShapes(scene) && run.onGrid) drawCells(pen, world.rows, sight, 0.35);
    drawCells(pen, scene.world.rows, sight, 1);
  }
  drawShapes(pen, world);
}

export function drawWorld(pen: Pen, world: World, run: Run): void {
  const base = world.scene.world;
  if (base.kind === 'graph') drawGraph(pen, base);
  else if (base.kind === 'hex' || base.kind === 'triangle') drawTiledWorld(pen, base, showsGrid(world.scene, run));
  else drawPlane(pen, world, run);
}
