// What the editor draws over the picture: grips, the shape being drawn, the brush and the keyboard's cursor.

import type { Point } from '../../lib/index.js';
import { cellsUnder } from '../../view/brush.js';
import type { Pen } from '../../view/draw/pen.js';
import { add } from '../../view/geometry.js';
import { isTiled, type TiledWorld } from '../../view/scene.js';
import { sidesOf, tilingOf } from '../../view/tiling.js';
import type { Editor } from '../editor.js';
import { REACH_PIXELS } from './gestures.js';
import { handlesOf } from './handles.js';
import { isRing, outlineOf, type ShapeRef } from './shapes.js';
import { isBrush, isSketchTool, snap } from './tools.js';

function drawSelection(pen: Pen, { stage: { world } }: Editor, ref: ShapeRef): void {
  const { probe, floor } = pen.theme;
  const outline = outlineOf(world, ref);
  if (outline.length === 1) pen.dot(outline[0] as Point, 18).paint({ stroke: probe, width: 2, dash: [4, 4] });
  else if (ref.kind === 'edges') pen.line(outline).paint({ stroke: probe, width: 9, opacity: 0.3 });
  else if (ref.kind !== 'links')
    pen.cased(isRing(ref) ? [...outline, ...outline.slice(0, 1)] : outline, { stroke: probe, width: 2 });
  for (const { role, at } of handlesOf(world, ref, REACH_PIXELS / pen.camera.scale)) {
    if (role === 'point') pen.dot(at, 5.5).paint({ fill: floor, stroke: probe, width: 2 });
    else pen.dot(at, role === 'edge' ? 3.5 : 7).paint({ fill: probe, stroke: floor, width: 1.5 });
  }
}

function drawSketch(pen: Pen, editor: Editor): void {
  const { probe, floor } = pen.theme;
  const { tool, sketch } = editor.ui;
  const next = editor.cursor ? [snap(editor, editor.cursor.point, { free: false }, tool === 'link')] : [];
  const dragged = next[0] && sketch.slice(1).some(({ x, y }) => x === next[0]?.x && y === next[0]?.y);
  const points = dragged ? sketch : [...sketch, ...next];
  if (tool === 'polygon' && points.length > 2) pen.ring(points).paint({ fill: probe, opacity: 0.2, evenOdd: true });
  pen.line(points).paint({ stroke: probe, width: 2 });
  for (const point of points) pen.dot(point, 4.5).paint({ fill: floor, stroke: probe, width: 2 });
}

function drawCrosshair(pen: Pen, point: Point): void {
  for (const [x, y] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ] as const) {
    const arm = [6, 15].map((pixels) =>
      add(point, { x: (x * pixels) / pen.camera.scale, y: (y * pixels) / pen.camera.scale }),
    );
    pen.cased(arm, { stroke: pen.theme.ink, width: 2 });
  }
}

function drawBrush(pen: Pen, world: TiledWorld, point: Point, size: number): void {
  const cells = cellsUnder(world, point, size);
  const covered = new Set(cells.map(({ x, y }) => `${x} ${y}`));
  for (const { side, beyond } of cells.flatMap((cell) => sidesOf(tilingOf(world), cell))) {
    if (!covered.has(`${beyond.x} ${beyond.y}`)) pen.line(side);
  }
  pen.paint({ stroke: pen.theme.ink, width: 1.25, opacity: 0.55 });
}

export function drawOverlay(pen: Pen, editor: Editor): void {
  const { ui, cursor, scene } = editor;
  for (const line of ui.drawn) {
    pen.cased(line, { stroke: pen.theme.probe, width: 3, dash: [7, 6] });
    for (const point of line.length > 200 ? [] : line) pen.dot(point, 3.5);
    pen.paint({ fill: pen.theme.probe });
  }
  if (ui.selection) drawSelection(pen, editor, ui.selection);
  if (isSketchTool(ui.tool)) drawSketch(pen, editor);
  if (cursor && isTiled(scene.world) && isBrush(ui.tool)) drawBrush(pen, scene.world, cursor.point, ui.brush);
  if (cursor?.keyboard) drawCrosshair(pen, cursor.point);
}
