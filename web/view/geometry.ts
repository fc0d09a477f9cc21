// The little geometry that drawing and pointing need. No path depends on it.

import type { Bounds, Point } from '../lib/index.js';

export const add = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const subtract = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const samePoint = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;
export const between = (a: Point, b: Point, t: number): Point => ({
  x: a.x + (b.x - a.x) * t,
  y: a.y + (b.y - a.y) * t,
});
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const cellOf = (p: Point): Point => ({ x: Math.floor(p.x), y: Math.floor(p.y) });
export const centerOfCell = (p: Point): Point => ({ x: Math.floor(p.x) + 0.5, y: Math.floor(p.y) + 0.5 });

/** The point so far from another, at an angle from +x toward +y. */
export const toward = ({ x, y }: Point, angle: number, length: number): Point => ({
  x: x + length * Math.cos(angle),
  y: y + length * Math.sin(angle),
});

/** The angle of the way from a to b. */
export const angleOf = (a: Point, b: Point): number => Math.atan2(b.y - a.y, b.x - a.x);

/** Twice the signed area of a triangle: positive when a, b, c turn from +x toward +y. */
export const turn = (a: Point, b: Point, c: Point): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export const sizeOf = (bounds: Bounds): Point => subtract(bounds.max, bounds.min);
export const longerSide = (bounds: Bounds): number => Math.max(sizeOf(bounds).x, sizeOf(bounds).y);
export const middleOf = ({ min, max }: Bounds): Point => between(min, max, 0.5);
export const clampTo = ({ min, max }: Bounds, { x, y }: Point): Point => ({
  x: clamp(x, min.x, max.x),
  y: clamp(y, min.y, max.y),
});

/** The box from (0, 0) to a far corner. */
export const boundsUpTo = (max: Point): Bounds => ({ min: { x: 0, y: 0 }, max });

/** A point without the digits that are too fine to matter in a world of this size. */
export function roundFor(bounds: Bounds, { x, y }: Point): Point {
  const digits = clamp(3 - Math.floor(Math.log10(longerSide(bounds))), 2, 12);
  return { x: Number(x.toFixed(digits)), y: Number(y.toFixed(digits)) };
}

export function boundsOf(points: readonly Point[]): Bounds {
  const min = { x: Infinity, y: Infinity };
  const max = { x: -Infinity, y: -Infinity };
  for (const { x, y } of points) {
    min.x = Math.min(min.x, x);
    min.y = Math.min(min.y, y);
    max.x = Math.max(max.x, x);
    max.y = Math.max(max.y, y);
  }
  return { min, max };
}

/** The place in a list of the point that is nearest to another. */
export function nearestOf(points: readonly Point[], to: Point): number {
  return points.reduce((best, p, i) => (distance(p, to) < distance(points[best] as Point, to) ? i : best), 0);
}

export function cornersOf({ min, max }: Bounds): Point[] {
  return [min, { x: max.x, y: min.y }, max, { x: min.x, y: max.y }];
}

/** The consecutive pairs of a line's points, with the closing pair when it is a ring. */
export function segmentsOf(points: readonly Point[], closed: boolean): [Point, Point][] {
  const pairs = points.map((p, i): [Point, Point] => [p, points[(i + 1) % points.length] ?? p]);
  return closed ? pairs : pairs.slice(0, -1);
}

export function distanceToSegment(p: Point, a: Point, b: Point): number {
  const squared = (b.x - a.x) ** 2 + (b.y - a.y) ** 2;
  const t = squared && ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / squared;
  return distance(p, between(a, b, clamp(t, 0, 1)));
}

/** Where the ring's edges cross the horizontal line at y, from left to right. */
function crossingsAt(ring: readonly Point[], y: number): number[] {
  const xs: number[] = [];
  let a = ring.at(-1) as Point;
  for (const b of ring) {
    if (a.y <= y !== b.y <= y) xs.push(a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y));
    a = b;
  }
  return xs.sort((left, right) => left - right);
}

export function contains(ring: readonly Point[], p: Point): boolean {
  return crossingsAt(ring, p.y).filter((x) => x < p.x).length % 2 === 1;
}

/** Visits, row by row, each run of unit cells whose centres lie inside the ring: x from `left` up to `right`. */
export function scanRing(
  ring: readonly Point[],
  size: { width: number; height: number },
  visit: (y: number, left: number, right: number) => void,
): void {
  const { min, max } = boundsOf(ring);
  for (let y = Math.max(0, Math.round(min.y)); y < Math.min(size.height, Math.round(max.y)); y++) {
    const xs = crossingsAt(ring, y + 0.5).map((x) => clamp(Math.round(x), 0, size.width));
    for (let i = 0; i + 1 < xs.length; i += 2) visit(y, xs[i] as number, xs[i + 1] as number);
  }
}

/** Reads "x,y x,y …". */
export function pointsFrom(text: string): Point[] {
  return text.split(' ').map((pair) => {
    const [x = 0, y = 0] = pair.split(',').map(Number);
    return { x, y };
  });
}
