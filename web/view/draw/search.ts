// Draws what a search has done so far. The drawing follows the trace's events, not the algorithm's name, so a
// new algorithm is drawn in its own terms as soon as it traces them.

import type { Bounds, Point, TraceEvent } from '../../lib/index.js';
import { add, clamp, samePoint } from '../geometry.js';
import { isInterval, type Mark, type Replay } from '../replay.js';
import { mix } from '../theme.js';
import { BANDS, bandOf, PAINTS, shadeOf } from './paints.js';
import type { Pen } from './pen.js';
import { paletteOf, stampsOf } from './stamps.js';

/** With more events than this in sight, the past is drawn as a bitmap. */
const MOST_SHAPES = 4000;
/** The frontier is still drawn shape by shape then, up to this many of its newest nodes. */
const MOST_FRONTIER = 2500;

const UNDER: readonly Mark[] = ['edge', 'jump-blocked', 'ray-blocked', 'ray', 'jump', 'scan'];
const OVER: readonly Mark[] = ['sight', 'sight-blocked'];

export interface SearchFrame {
  replay: Replay;
  step: number;
  bounds: Bounds;
  /** Whether the search moves on the cells or corners of a grid. */
  onGrid: boolean;
}

type Sorted = (mark: Mark) => TraceEvent[];
type Cone = [root: Point, a: Point, b: Point];

function sortByMark(replay: Replay, indices: number[]): Sorted {
  const groups = new Map<Mark, TraceEvent[]>();
  for (const index of indices) {
    const mark = replay.marks[index] as Mark;
    const group = groups.get(mark) ?? [];
    if (group.push(replay.at(index)) === 1) groups.set(mark, group);
  }
  return (mark) => groups.get(mark) ?? [];
}

/** Adds a node's outline: its cell, its cone, or a dot. */
export function addNode(pen: Pen, { replay, onGrid }: SearchFrame, event: TraceEvent): void {
  const p = event.points[0] as Point;
  const { scale } = pen.camera;
  if (isInterval(event)) pen.triangle(...(event.points as Cone));
  else if (replay.shape === 'cell') pen.rect(Math.floor(p.x), Math.floor(p.y), 1, 1);
  else if (onGrid && scale < 6) pen.rect(p.x - 0.5, p.y - 0.5, 1, 1);
  else pen.dot(p, onGrid ? Math.min(4.5, scale * 0.22) : 3.5);
}

function drawExpanded(pen: Pen, frame: SearchFrame, events: TraceEvent[]): void {
  const { shape, farthest } = frame.replay;
  const bands = Array.from({ length: BANDS }, (): TraceEvent[] => []);
  for (const event of events) bands[bandOf(event.g, farthest)]?.push(event);
  for (const [band, members] of bands.entries()) {
    for (const event of members) addNode(pen, frame, event);
    const opacity = { cell: 0.36, interval: 0.27, dot: 0.9 }[shape];
    pen.paint({ fill: shadeOf(pen.theme, band / (BANDS - 1)), opacity });
  }
}

function drawTree(pen: Pen, { replay, onGrid }: SearchFrame, indices: number[]): void {
  if (onGrid && replay.shape !== 'interval' && pen.camera.scale < 7 && !replay.uses.has('jump')) return;
  const roots: Point[] = [];
  for (const index of indices) {
    const mark = replay.marks[index];
    if (mark !== 'expanded' && (replay.shape === 'interval' || mark !== 'frontier')) continue;
    const event = replay.at(index);
    const node = event.points[0] as Point;
    const above = replay.parentOf(index);
    const parent = isInterval(event) ? above >= 0 && replay.at(above).points[0] : event.points[1];
    if (!parent || samePoint(parent, node)) continue;
    pen.line([parent, node]);
    if (isInterval(event)) roots.push(node);
  }
  pen.paint(PAINTS.tree(pen.theme));
  for (const root of roots) pen.dot(root, clamp(pen.camera.scale * 0.3, 1.5, 3));
  pen.paint({ fill: mix(pen.theme.far, pen.theme.ink, 0.3) });
}

function drawLines(pen: Pen, of: Sorted, marks: readonly Mark[]): void {
  for (const mark of marks) {
    for (const event of of(mark)) pen.line(event.points);
    pen.paint(PAINTS[mark](pen.theme));
  }
}

/** Tints only what an open cone adds to its parent's, since tints laid over each other turn to mud. */
function drawOpenCones(pen: Pen, replay: Replay, indices: number[]): void {
  for (const mark of ['hidden', 'frontier'] as const) {
    for (const i of indices) if (replay.marks[i] === mark && isInterval(replay.at(i))) pen.line(replay.freshPart(i));
    pen.paint({ fill: PAINTS[mark](pen.theme).stroke, opacity: mark === 'frontier' ? 0.16 : 0.1 });
  }
}

function drawIntervals(pen: Pen, of: Sorted, mark: Mark): void {
  const events = of(mark).filter(isInterval);
  const paint = PAINTS[mark](pen.theme);
  for (const event of events) pen.line(event.points.slice(1));
  pen.paint(events.length > 300 ? { ...paint, width: Math.min(paint.width ?? 1, 1.5) } : paint);
}

function drawOpenNodes(pen: Pen, frame: SearchFrame, of: Sorted): void {
  const { shape } = frame.replay;
  if (shape !== 'cell') {
    for (const event of of('pruned')) if (!isInterval(event)) pen.dot(event.points[0] as Point, 3);
    pen.paint(PAINTS.node(pen.theme, 'pruned', shape));
  }
  for (const event of of('frontier')) if (!isInterval(event)) addNode(pen, frame, event);
  const paint = PAINTS.node(pen.theme, 'frontier', shape);
  pen.paint(frame.onGrid && pen.camera.scale < 6 ? { fill: paint.fill } : paint);
}

/** Writes f in each cell, and g and h beneath it, as they come to fit. */
function drawCosts(pen: Pen, events: TraceEvent[]): void {
  const { scale } = pen.camera;
  if (scale < 34) return;
  const roomy = scale >= 58;
  const color = pen.theme.ink;
  const small = { color, size: Math.min(13, scale * 0.16) };
  for (const { points, g, h } of events) {
    const at = (y: number): Point => add(points[0] as Point, { x: 0, y });
    pen.text((g + h).toFixed(1), at(roomy ? -0.24 : 0), { color, size: clamp(scale * 0.22, 10.5, 18), bold: roomy });
    if (!roomy) continue;
    pen.text(`g ${g.toFixed(1)}`, at(0.12), small);
    pen.text(`h ${h.toFixed(1)}`, at(0.32), small);
  }
}

export function drawSearch(pen: Pen, frame: SearchFrame): void {
  const { replay, step, bounds, onGrid } = frame;
  let indices = replay.visible(step, pen.camera.area(onGrid ? 1 : 0));
  const crowded = pen.surface.bitmap && indices.length > MOST_SHAPES;
  if (crowded) {
    const bitmap = stampsOf(replay, bounds, onGrid);
    pen.surface.bitmap?.(bitmap, step, paletteOf(pen.theme), pen.box(bitmap.area));
    indices = indices
      .filter((i) => replay.marks[i] === 'frontier' || replay.marks[i] === 'hidden')
      .slice(-MOST_FRONTIER);
  }
  const of = sortByMark(replay, indices);
  const dots = replay.shape === 'dot';
  if (!dots) drawExpanded(pen, frame, of('expanded'));
  drawLines(pen, of, UNDER);
  if (!dots) drawOpenNodes(pen, frame, of);
  if (replay.shape === 'interval') {
    if (!crowded) drawOpenCones(pen, replay, indices);
    for (const mark of ['expanded', 'pruned', 'hidden', 'frontier'] as const) drawIntervals(pen, of, mark);
  }
  if (!crowded) drawTree(pen, frame, indices);
  if (dots) {
    drawExpanded(pen, frame, of('expanded'));
    drawOpenNodes(pen, frame, of);
  }
  drawLines(pen, of, OVER);
  if (replay.shape === 'cell') drawCosts(pen, [...of('expanded'), ...of('frontier')]);
}
