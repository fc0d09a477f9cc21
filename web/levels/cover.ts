// The cells that a shape covers.
import type { Cell, Point } from '../lib/index.js';
import { boundsOf, type CellValues, type Frame, type Outline } from './content.js';

export type Coverage = 'any' | 'center';

/** Is given a run of cells in one row, as indices: from `start`, by `stride`, to before `end`. */
type Visit = (start: number, end: number, stride: number) => void;

/** In cells. Editors round their coordinates, so a shape must reach further than this into a cell to overlap it. */
const SLACK = 1e-3;

/** Visits the frame's cells that may meet a box, and a few more. */
function eachNear({ lattice, width, height }: Frame, points: Point[], visit: (x: number, y: number) => void): void {
  const { min, max } = boundsOf(points);
  const [first, last] = [lattice.cellNear(min), lattice.cellNear(max)];
  for (let y = Math.max(first.y - 1, 0); y <= Math.min(last.y + 1, height - 1); y++) {
    for (let x = Math.max(first.x - 1, 0); x <= Math.min(last.x + 1, width - 1); x++) visit(x, y);
  }
}

/** By scanlines. The centres of staggered columns lie half a row apart, so those are the lines. */
function eachInside(frame: Frame, ring: Point[], visit: Visit): void {
  const { lattice, width, height } = frame;
  const { first, pitch } = lattice;
  const linesARow = lattice.stagger?.axis === 'x' ? 2 : 1;
  const lineNear = (y: number): number => Math.round((linesARow * (y - first.y)) / pitch.y);
  const crossings = new Map<number, number[]>();
  for (const [i, a] of ring.entries()) {
    const b = ring[(i + 1) % ring.length];
    const last = Math.min(lineNear(Math.max(a.y, b.y)), linesARow * height - 1);
    for (let line = Math.max(lineNear(Math.min(a.y, b.y)), 0); line <= last; line++) {
      const y = first.y + (line / linesARow) * pitch.y;
      if (a.y <= y === b.y <= y) continue;
      if (!crossings.has(line)) crossings.set(line, []);
      crossings.get(line)?.push(a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y));
    }
  }
  for (const [line, xs] of crossings) {
    const row = Math.floor(line / linesARow);
    const isOnLine = (column: number): boolean =>
      linesARow === 1 || ((column & 1) === lattice.stagger?.parity) === (line % 2 === 1);
    const columnFrom = (x: number): number => {
      let column = Math.min(Math.max(Math.floor((x - first.x) / pitch.x) - 1, 0), width);
      while (column < width && (lattice.centerOf(column, row).x < x || !isOnLine(column))) column++;
      return column;
    };
    xs.sort((a, b) => a - b);
    for (let i = 0; i < xs.length; i += 2) {
      visit(row * width + columnFrom(xs[i]), row * width + columnFrom(xs[i + 1]), linesARow);
    }
  }
}

const depthOf = ({ x, y }: Point, p: Point, q: Point): number => (q.x - p.x) * (y - p.y) - (q.y - p.y) * (x - p.x);

/** The share of the segment from `a` to `b` that lies in a convex polygon, whose corners turn from +x toward +y. */
function shareInside(a: Point, b: Point, corners: Point[]): number {
  let enters = 0;
  let leaves = 1;
  for (let i = 0; i < corners.length; i++) {
    const next = corners[(i + 1) % corners.length];
    const atA = depthOf(a, corners[i], next);
    const atB = depthOf(b, corners[i], next);
    if (atA < 0 && atB < 0) return 0;
    if (atA < 0) enters = Math.max(enters, atA / (atA - atB));
    if (atB < 0) leaves = Math.min(leaves, atA / (atA - atB));
  }
  return leaves - enters;
}

/** Visits the cells beside a segment a band of rows at a time, so that a long diagonal costs only its length. */
function eachAlong(frame: Frame, a: Point, b: Point, visit: (x: number, y: number) => void): void {
  const { first, pitch } = frame.lattice;
  const top = Math.max(Math.min(a.y, b.y), first.y - pitch.y);
  const bottom = Math.min(Math.max(a.y, b.y), first.y + (frame.height + 1) * pitch.y);
  const at = (y: number): Point => ({ x: a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y), y });
  for (let y = top; y <= bottom; y += 2 * pitch.y) {
    eachNear(frame, a.y === b.y ? [a, b] : [at(y), at(Math.min(y + 2 * pitch.y, bottom))], visit);
  }
}

/**
 * A ring's sides must reach into a cell. A line on the border between two cells would then cross neither, so it is
 * nudged toward +x and +y, and the little by which its end then enters the next cell does not count.
 */
function eachCrossed(frame: Frame, { points, open }: Outline, visit: Visit): void {
  const { lattice } = frame;
  const unit = SLACK * Math.min(lattice.pitch.x, lattice.pitch.y);
  const scale = open ? 1 : 1 - 2 * SLACK;
  const cell = lattice.corners.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
  const nudge = open ? unit : 0;
  for (let i = open ? 1 : 0; i < points.length; i++) {
    const [a, b] = [points.at(i - 1) as Point, points[i]];
    const least = Math.min(0.5, (8 * nudge) / (Math.abs(b.x - a.x) + Math.abs(b.y - a.y)) || 0);
    eachAlong(frame, a, b, (x, y) => {
      const center = lattice.centerOf(x, y);
      const local = (point: Point): Point => ({ x: point.x - center.x + nudge, y: point.y - center.y + 2 * nudge });
      const index = y * frame.width + x;
      if (shareInside(local(a), local(b), cell) > least) visit(index, index + 1, 1);
    });
  }
}

/** A line covers the cells that it runs through, whatever the coverage. Runs may overlap. */
function eachRun(frame: Frame, outline: Outline, coverage: Coverage, visit: Visit): void {
  if (!outline.open) eachInside(frame, outline.points, visit);
  if (outline.open || coverage === 'any') eachCrossed(frame, outline, visit);
}

/** Gives a value to the cells that a shape covers. Its inside is filled in runs, so it costs about what its outline does. */
export function paint(frame: Frame, outline: Outline, coverage: Coverage, cells: CellValues, value: number): void {
  eachRun(frame, outline, coverage, (start, end, stride) => {
    if (stride === 1) cells.fill(value, start, end);
    else for (let i = start; i < end; i += stride) cells[i] = value;
  });
}

/** Row by row. */
export function cellsCovered(frame: Frame, outline: Outline, coverage: Coverage): Cell[] {
  const indices: number[] = [];
  eachRun(frame, outline, coverage, (start, end, stride) => {
    for (let i = start; i < end; i += stride) indices.push(i);
  });
  return Array.from(Uint32Array.from(indices).sort())
    .filter((index, i, all) => index !== all[i - 1])
    .map((index) => ({ x: index % frame.width, y: Math.floor(index / frame.width) }));
}
