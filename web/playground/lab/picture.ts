// Draws a lab: its world, then its own marks.

import { Grid, type NavMesh } from '../../lib/index.js';
import { PAINTS } from '../../view/draw/paints.js';
import type { Pen } from '../../view/draw/pen.js';
import { cellsInSight, drawCells, drawGridLines } from '../../view/draw/squares.js';
import { addVisibleRings } from '../../view/draw/world.js';
import { samePoint } from '../../view/geometry.js';
import type { LabScene } from './api.js';
import type { Session } from './session.js';

export const hasUnitCells = (world: unknown): boolean =>
  world instanceof Grid && samePoint(world.cellSize, { x: 1, y: 1 }) && samePoint(world.origin, { x: 0, y: 0 });

function drawGrid(pen: Pen, grid: Grid, scene: LabScene): void {
  const sight = cellsInSight(pen, grid.bounds);
  pen.rect(0, 0, grid.width, grid.height).paint({ fill: pen.theme.floor });
  scene.ground?.(pen);
  if (scene.lines ?? true) drawGridLines(pen, sight);
  drawCells(pen, grid.toRows(), sight, 1);
}

function drawMesh(pen: Pen, mesh: Grid | NavMesh, scene: LabScene): void {
  const { theme } = pen;
  const polygons = mesh.polygons();
  pen.surface.rect(...pen.box(mesh.bounds));
  pen.paint({ fill: theme.wall });
  addVisibleRings(pen, polygons);
  pen.paint({ fill: theme.floor });
  scene.ground?.(pen);
  if (scene.lines) {
    addVisibleRings(pen, polygons);
    pen.paint(PAINTS.mesh(theme));
  }
  for (const wall of mesh.walls()) pen.line(wall);
  pen.paint({ stroke: theme.outline, width: 1.25 });
}

export function drawLab(pen: Pen, session: Session): void {
  const { surface, camera, theme } = pen;
  const { scene } = session;
  const { world } = scene;
  surface.backdrop([world, session.revision, theme, camera.scale, camera.center.x, camera.center.y], () => {
    surface.rect(0, 0, camera.width, camera.height);
    surface.paint({ fill: theme.background });
    if (!world) return scene.ground?.(pen);
    if (hasUnitCells(world)) drawGrid(pen, world as Grid, scene);
    else drawMesh(pen, world, scene);
    surface.rect(...pen.box(world.bounds));
    pen.paint({ stroke: theme.outline, width: 1.5 });
  });
  scene.draw?.(pen);
}
