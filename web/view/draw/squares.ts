// Draws the walls and the lines of a square grid, in runs rather than cell by cell.

import type { Bounds, Point } from '../../lib/index.js';
import { clamp } from '../geometry.js';
import { WALL } from '../terrain.js';
import type { Pen } from './pen.js';
import { wallsOf } from './stamps.js';
import { LINED_PIXELS } from './tiles.js';

/** With more cells than this in sight, the walls are drawn as a bitmap. */
const MOST_CELLS = 60_000;

export function cellsInSight(pen: Pen, { max: size }: Bounds): Bounds {
  const { min, max } = pen.camera.area(1);
  const inside = ({ x, y }: Point): Point => ({
    x: clamp(Math.round(x), 0, size.x),
    y: clamp(Math.round(y), 0, size.y),
  });
  return { min: inside(min), max: inside(max) };
}

/** Visits each stretch of whole numbers from `first` up to `end` for which a test holds. */
function eachRun(
  first: number,
  end: number,
  holds: (i: number) => boolean,
  visit: (a: number, b: number) => void,
): void {
  for (let i = first; i < end; i++) {
    if (!holds(i)) continue;
    const began = i;
    while (i < end && holds(i)) i++;
    visit(began, i);
  }
}

export function drawGridLines(pen: Pen, { min, max }: Bounds, overTerrain = false): void {
  if (pen.camera.scale < LINED_PIXELS) return;
  const hair = 1 / pen.camera.scale;
  for (let x = min.x; x <= max.x; x++) pen.rect(x - hair / 2, min.y, hair, max.y - min.y);
  for (let y = min.y; y <= max.y; y++) pen.rect(min.x, y - hair / 2, max.x - min.x, hair);
  pen.paint(overTerrain ? { fill: pen.theme.ink, opacity: 0.08 } : { fill: pen.theme.grid });
}

export function drawCells(pen: Pen, rows: string[], sight: Bounds, opacity: number): void {
  const { min, max } = sight;
  const paint = { fill: pen.theme.wall, opacity };
  if (pen.surface.bitmap && (max.x - min.x) * (max.y - min.y) > MOST_CELLS) {
    const bitmap = wallsOf(rows);
    pen.surface.bitmap(bitmap, 0, [paint], pen.box(bitmap.area));
    return;
  }
  const blocked = (x: number, y: number): boolean => rows[y]?.[x] === WALL;
  for (let y = min.y; y < max.y; y++) {
    eachRun(
      min.x,
      max.x,
      (x) => blocked(x, y),
      (left, right) => pen.rect(left, y, right - left, 1),
    );
  }
  pen.paint(paint);
  if (opacity < 1 || pen.camera.scale < 4) return;
  const hair = 1 / pen.camera.scale;
  for (let y = min.y; y <= max.y; y++) {
    const differs = (x: number): boolean => blocked(x, y) !== blocked(x, y - 1);
    eachRun(min.x, max.x, differs, (a, b) => pen.rect(a - hair / 2, y - hair / 2, b - a + hair, hair));
  }
  for (let x = min.x; x <= max.x; x++) {
    const differs = (y: number): boolean => blocked(x, y) !== blocked(x - 1, y);
    eachRun(min.y, max.y, differs, (a, b) => pen.rect(x - hair / 2, a - hair / 2, hair, b - a + hair));
  }
  pen.paint({ fill: pen.theme.outline });
}
