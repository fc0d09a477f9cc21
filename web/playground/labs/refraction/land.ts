// Patches of terrain that can be moved about, and kept in a link.

import type { Point } from '../../../lib/index.js';
import { boundsUpTo } from '../../../view/geometry.js';

export const [WIDTH, HEIGHT] = [48, 30];
export const BOUNDS = boundsUpTo({ x: WIDTH, y: HEIGHT });
export const KINDS = ['water', 'forest', 'sand', 'road'] as const;
export type Kind = (typeof KINDS)[number];

const ringOf = (...xy: number[]): Point[] => xy.flatMap((x, i) => (i % 2 ? [] : [{ x, y: xy[i + 1] as number }]));

function round(corners: number, radiusAt: (angle: number) => number): Point[] {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * i) / corners;
    return { x: radiusAt(angle) * Math.cos(angle), y: radiusAt(angle) * Math.sin(angle) };
  });
}

const widened = (line: Point[], x: number, y: number): Point[] => [
  ...line.map((p) => ({ x: p.x - x, y: p.y - y })),
  ...line.map((p) => ({ x: p.x + x, y: p.y + y })).reverse(),
];

// Links name these by position, so they only ever grow.
const SHAPES = [
  round(9, (angle) => 1 + 0.16 * Math.sin(2 * angle + 1) + 0.1 * Math.cos(3 * angle)),
  round(64, () => 1),
  ringOf(-99, 0, 99, 0, 99, 99, -99, 99),
  widened(ringOf(4, -60, 3, -15, -1, -7, 1.5, 2, -2, 9, -1, 15, -3, 60), 2.2, 0),
  widened(ringOf(-60, 3, -18, 1, -4, 2.5, 8, 0, 17, -5, 60, -12), 0, 0.7),
  ringOf(-99, -1, 99, -1, 99, 1, -99, 1),
];
export const [BLOB, LENS, SHORE, RIVER, LANE, BAND] = [0, 1, 2, 3, 4, 5];

export interface Patch {
  kind: Kind;
  shape: number;
  x: number;
  y: number;
  size: number;
}

export const patch = (kind: Kind, shape: number, x: number, y: number, size = 1): Patch => ({
  kind,
  shape,
  x,
  y,
  size,
});

export const outlineOf = ({ shape, x, y, size }: Patch): Point[] =>
  (SHAPES[shape] as Point[]).map((p) => ({ x: x + size * p.x, y: y + size * p.y }));

export const MOST_PATCHES = 40;

export const textOf = (patches: Patch[]): string =>
  patches.map((p) => [KINDS.indexOf(p.kind), p.shape, p.x, p.y, p.size].map((n) => +n.toFixed(2))).join(';') || 'none';

/** Leaves out whatever is not a patch. */
export function patchesFrom(text: string): Patch[] {
  return text.split(';', MOST_PATCHES).flatMap((part) => {
    const [kind = -1, shape = -1, x = 0, y = 0, size = 0] = part.split(',').map(Number);
    const isSound = KINDS[kind] && SHAPES[shape] && Math.abs(x) + Math.abs(y) + size < 500 && size > 0;
    return isSound ? [patch(KINDS[kind] as Kind, shape, x, y, size)] : [];
  });
}
