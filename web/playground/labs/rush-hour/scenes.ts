// Each scene is a map, and a trip for each unit. The map grows with the number of units.

import type { Point } from '../../../lib/index.js';
import { toward } from '../../../view/geometry.js';
import { Plan } from '../../../view/maps/plan.js';

export interface Trip {
  from: Point;
  to: Point;
  /** Which colour it wears. */
  side: number;
}

export interface Scene {
  rows: string[];
  trips: Trip[];
}

const SPACING = 1.5;

const rowsOf = (width: number, height: number, isWall = (_x: number, _y: number) => false): string[] =>
  new Plan(width, height, isWall).toRows();

/** The side of the square that holds this many. */
const sideFor = (count: number): number => Math.ceil(Math.sqrt(count)) * SPACING;

/** The place of the nth of `count` in a square round the origin. */
function inSquare(n: number, count: number): Point {
  const files = Math.ceil(Math.sqrt(count));
  return { x: (Math.floor(n / files) - (files - 1) / 2) * SPACING, y: ((n % files) - (files - 1) / 2) * SPACING };
}

function circle(count: number): Scene {
  const radius = Math.max(8, 0.2 * count);
  const half = Math.ceil(1.08 * radius + 1);
  const middle = { x: half, y: half };
  const trips = Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return {
      from: toward(middle, angle, radius),
      to: toward(middle, angle, -radius),
      side: Math.floor((4 * i) / count),
    };
  });
  return { rows: rowsOf(2 * half, 2 * half), trips };
}

/** Squares of units that face the middle from `sides` directions, and each go as far beyond it. */
function opposed(count: number, sides: number, middle: Point, out: number): Trip[] {
  return Array.from({ length: count }, (_, i) => {
    const side = i % sides;
    const place = inSquare(Math.floor(i / sides), Math.ceil(count / sides));
    const from = { x: middle.x + place.x, y: middle.y + place.y };
    const angle = (2 * Math.PI * side) / sides;
    return { from: toward(from, angle, -out), to: toward(from, angle, out), side };
  });
}

function door(count: number, width: number): Scene {
  const side = sideFor(count / 2);
  const [half, height] = [Math.ceil(side + 11), 2 * Math.ceil(side / 2 + 8) + (width % 2)];
  const rows = rowsOf(2 * half + 1, height, (x, y) => x === half && Math.abs(y + 0.5 - height / 2) > width / 2);
  return { rows, trips: opposed(count, 2, { x: half + 0.5, y: height / 2 }, side / 2 + 8) };
}

function crossroads(count: number): Scene {
  const side = sideFor(count / 4);
  const half = Math.ceil(1.5 * side + 8);
  const isAside = (at: number): boolean => Math.abs(at + 0.5 - half) > side / 2 + 3;
  return {
    rows: rowsOf(2 * half, 2 * half, (x, y) => isAside(x) && isAside(y)),
    trips: opposed(count, 4, { x: half, y: half }, side + 6),
  };
}

function gathering(count: number): Scene {
  const side = sideFor(count / 4);
  const half = Math.ceil(1.5 * side + 8);
  const to = { x: half, y: half };
  return { rows: rowsOf(2 * half, 2 * half), trips: opposed(count, 4, to, side + 6).map((trip) => ({ ...trip, to })) };
}

export const SCENES = { circle, door, crossroads, gathering };
