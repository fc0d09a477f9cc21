// A long search is drawn from a bitmap in which each texel knows the step that first reached it. Showing any
// step then costs one pass over the texels, however many events there were.

import type { Bounds, Point } from '../../lib/index.js';
import { longerSide, scanRing, sizeOf } from '../geometry.js';
import { isInterval, type Mark, type Replay } from '../replay.js';
import { mix, type Theme } from '../theme.js';
import { BANDS, bandOf, PAINTS, shadeOf } from './paints.js';
import { type Bitmap, type Paint, UNSTAMPED } from './surface.js';

const SIDE = 1024;
const LINES: readonly Mark[] = ['jump', 'jump-blocked', 'ray', 'ray-blocked', 'scan', 'edge'];

const stamped = new WeakMap<Replay, Bitmap>();

export function paletteOf(theme: Theme): Paint[] {
  const bands = Array.from({ length: BANDS }, (_, band) => ({
    fill: shadeOf(theme, band / (BANDS - 1)),
    opacity: 0.42,
  }));
  const lines = LINES.map((mark) => ({
    fill: mix(PAINTS[mark](theme).stroke as string, theme.floor, 0.2),
    opacity: 0.45,
  }));
  return [...bands, ...lines];
}

function blankBitmap(bounds: Bounds, texel: number): Bitmap {
  const width = Math.max(1, Math.ceil(sizeOf(bounds).x / texel));
  const height = Math.max(1, Math.ceil(sizeOf(bounds).y / texel));
  const area = { min: bounds.min, max: { x: bounds.min.x + width * texel, y: bounds.min.y + height * texel } };
  const since = new Uint32Array(width * height).fill(UNSTAMPED);
  return { width, height, area, since, inks: new Uint8Array(width * height) };
}

function stampAll(replay: Replay, bounds: Bounds, onGrid: boolean): Bitmap {
  const fine = longerSide(bounds) / SIDE;
  const texel = onGrid && replay.shape !== 'interval' ? Math.ceil(fine) : fine;
  const bitmap = blankBitmap(bounds, texel);
  const { width, height, since, inks } = bitmap;
  const toTexels = (p: Point): Point => ({ x: (p.x - bounds.min.x) / texel, y: (p.y - bounds.min.y) / texel });
  let [step, ink] = [0, 0];
  const stamp = (x: number, y: number): void => {
    const at = Math.floor(y) * width + Math.floor(x);
    if (x < 0 || x >= width || y < 0 || y >= height || since[at] !== UNSTAMPED) return;
    since[at] = step;
    inks[at] = ink;
  };
  const stampLine = (a: Point, b: Point): void => {
    const count = Math.ceil(Math.min(4 * SIDE, Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y), 1)));
    for (let i = 0; i <= count; i++) stamp(a.x + ((b.x - a.x) * i) / count, a.y + ((b.y - a.y) * i) / count);
  };
  for (const [index, mark] of replay.marks.entries()) {
    if (mark !== 'expanded' && !LINES.includes(mark)) continue;
    const event = replay.at(index);
    const [a, b] = event.points.map(toTexels) as [Point, Point];
    step = index + 1;
    ink = mark === 'expanded' ? bandOf(event.g, replay.farthest) : BANDS + LINES.indexOf(mark);
    if (mark !== 'expanded') stampLine(a, b);
    else if (!isInterval(event)) stamp(a.x, a.y);
    else {
      const ring = replay.freshPart(index).map(toTexels);
      scanRing(ring, bitmap, (y, left, right) => {
        for (let x = left; x < right; x++) stamp(x, y);
      });
    }
  }
  return bitmap;
}

/** The bitmap of a search, made the first time that it is needed. */
export function stampsOf(replay: Replay, bounds: Bounds, onGrid: boolean): Bitmap {
  const bitmap = stamped.get(replay) ?? stampAll(replay, bounds, onGrid);
  stamped.set(replay, bitmap);
  return bitmap;
}

const wallBitmaps = new WeakMap<string[], Bitmap>();

/** The blocked cells of a grid, shown from step 0. */
export function wallsOf(rows: string[]): Bitmap {
  let bitmap = wallBitmaps.get(rows);
  if (bitmap) return bitmap;
  bitmap = blankBitmap({ min: { x: 0, y: 0 }, max: { x: rows[0]?.length ?? 0, y: rows.length } }, 1);
  for (const [y, row] of rows.entries()) {
    for (const { 0: run, index } of row.matchAll(/#+/g)) {
      bitmap.since.fill(0, y * row.length + index, y * row.length + index + run.length);
    }
  }
  wallBitmaps.set(rows, bitmap);
  return bitmap;
}
