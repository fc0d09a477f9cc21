// A grid algorithm cannot see polygons, so it is given what a game would give it: every cell that they touch.

import type { Point } from '../lib/index.js';
import { between, clamp, scanRing, segmentsOf } from './geometry.js';

type Block = (y: number, left: number, right: number) => void;

/**
 * Blocks the cells whose inside the segment crosses. A segment along a grid line crosses none; when it is a
 * `thin` wall it takes the cells on one side, or it would vanish.
 */
function coverSegment(a: Point, b: Point, thin: boolean, height: number, block: Block): void {
  const span = (low: number, high: number): [number, number] => {
    const first = Math.floor(low);
    return [first, Math.max(Math.ceil(high), thin ? first + 1 : first)];
  };
  const [top, bottom] = span(Math.min(a.y, b.y), Math.max(a.y, b.y));
  const xAt = (y: number): number => between(a, b, clamp((y - a.y) / (b.y - a.y), 0, 1)).x;
  for (let y = Math.max(0, top); y < Math.min(height, bottom); y++) {
    const xs = a.y === b.y ? [a.x, b.x] : [xAt(y), xAt(y + 1)];
    block(y, ...span(Math.min(...xs), Math.max(...xs)));
  }
}

/** The rows with every cell blocked that an obstacle or a thin wall reaches into. */
export function coverCells(rows: string[], obstacles: Point[][], walls: Point[][]): string[] {
  if (obstacles.length + walls.length === 0) return rows;
  const size = { width: rows[0]?.length ?? 0, height: rows.length };
  const covered = [...rows];
  const block: Block = (y, left, right) => {
    const from = clamp(left, 0, size.width);
    const to = clamp(right, from, size.width);
    const row = covered[y] as string;
    covered[y] = row.slice(0, from) + '#'.repeat(to - from) + row.slice(to);
  };
  for (const ring of obstacles) {
    scanRing(ring, size, block);
    for (const [a, b] of segmentsOf(ring, true)) coverSegment(a, b, false, size.height, block);
  }
  for (const line of walls) {
    for (const [a, b] of segmentsOf(line, false)) coverSegment(a, b, true, size.height, block);
  }
  return covered;
}
