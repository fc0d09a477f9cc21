// The maps, and the errands that units run on them.

import type { Cell } from '../../../lib/index.js';
import { Plan } from '../../../view/maps/plan.js';
import { Random } from '../../../view/maps/random.js';

export const [WIDTH, HEIGHT] = [21, 17];
const [MIDDLE_X, MIDDLE_Y] = [(WIDTH - 1) / 2, (HEIGHT - 1) / 2];

export interface Errand {
  start: Cell;
  goal: Cell;
  /** Units that set out together share a colour. */
  side: number;
}

interface Course {
  /** Given a cell's distances from the middle column and the middle row. */
  isWall(across: number, down: number): boolean;
  /** The side that may start on a cell, which is given relative to the middle. -1 for none. */
  sideAt(x: number, y: number): number;
}

const eastOrWest = (beyond: number) => (x: number) => (Math.abs(x) > beyond ? +(x > 0) : -1);

const COURSES = {
  door: { isWall: (across, down) => across === 0 && down > 0, sideAt: eastOrWest(4) },
  corridor: { isWall: (across, down) => across <= 5 && down > (across === 0 ? 1 : 0), sideAt: eastOrWest(6) },
  crossroads: {
    isWall: (across, down) => across > 2 && down > 2,
    sideAt: (x, y) => (Math.abs(y) > 4 ? 2 + +(y > 0) : eastOrWest(6)(x)),
  },
  warehouse: { isWall: (across, down) => across < 8 && across % 4 > 0 && down % 2 === 1, sideAt: eastOrWest(8) },
  alleys: {
    isWall: (across, down) => across > 2 && down % 4 > 0,
    sideAt: (x, y) => (Math.abs(y) < 5 ? eastOrWest(3)(x) : -1),
  },
} satisfies Record<string, Course>;

export type CourseName = keyof typeof COURSES;

export const MIDDLE: Cell = { x: MIDDLE_X, y: MIDDLE_Y };

export const CELLS: readonly Cell[] = Array.from({ length: WIDTH * HEIGHT }, (_, i) => ({
  x: i % WIDTH,
  y: Math.floor(i / WIDTH),
}));

export const rowsOf = (name: CourseName): string[] =>
  new Plan(WIDTH, HEIGHT, (x, y) => COURSES[name].isWall(Math.abs(x - MIDDLE_X), Math.abs(y - MIDDLE_Y))).toRows();

export const oppositeOf = ({ x, y }: Cell): Cell => ({ x: WIDTH - 1 - x, y: HEIGHT - 1 - y });

/** Up to `count` units, the sides taking turns. Each heads for the cell opposite its own. */
export function errandsOn(name: CourseName, count: number, isOpen: (cell: Cell) => boolean): Errand[] {
  const random = new Random(3);
  const sizes: number[] = [];
  return CELLS.map((start) => ({
    start,
    goal: oppositeOf(start),
    side: COURSES[name].sideAt(start.x - MIDDLE_X, start.y - MIDDLE_Y),
    lot: random.next(),
  }))
    .filter(({ start, goal, side }) => side >= 0 && isOpen(start) && isOpen(goal))
    .sort((a, b) => a.lot - b.lot)
    .map((errand) => {
      sizes[errand.side] = (sizes[errand.side] ?? 0) + 1;
      return { errand, turn: sizes[errand.side] as number };
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ errand }) => errand);
}
