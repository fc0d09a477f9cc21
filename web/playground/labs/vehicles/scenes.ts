import type { Pose } from '../../../lib/index.js';
import { type Block, blocks } from '../../../view/maps/plan.js';

interface Scene {
  rows: string[];
  from: Pose;
  to: Pose;
}

const rowsWith = (width: number, height: number, walls: Block[]): string[] => blocks(width, height, walls).toRows();
const pose = (x: number, y: number, degrees: number): Pose => ({ x, y, heading: (degrees * Math.PI) / 180 });
const bays = (left: number, count: number, top: number): Block[] =>
  Array.from({ length: count + 1 }, (_, i) => [left + 4 * i, top, 1, 4]);

export const SCENES = {
  park: {
    rows: rowsWith(41, 26, [...bays(0, 10, 0), ...bays(0, 10, 22), [0, 12, 28, 2]]),
    from: pose(4, 8, 0),
    to: pose(14.5, 24, -90),
  },
  lane: {
    rows: rowsWith(32, 20, [
      [0, 0, 32, 6],
      [0, 14, 32, 6],
      [27, 6, 5, 8],
    ]),
    from: pose(17, 12.2, 0),
    to: pose(15, 7.8, 180),
  },
  town: {
    rows: rowsWith(72, 45, [
      [6, 6, 12, 10],
      [23, 0, 9, 16],
      [37, 6, 14, 7],
      [56, 6, 10, 15],
      [0, 21, 13, 7],
      [18, 21, 19, 7],
      [42, 18, 9, 15],
      [56, 26, 16, 6],
      [6, 33, 14, 7],
      [25, 33, 12, 12],
      [42, 38, 18, 3],
      [65, 37, 2, 8],
    ]),
    from: pose(3, 3, 0),
    to: pose(62.5, 42, -90),
  },
  open: { rows: rowsWith(41, 26, []), from: pose(18, 15, 0), to: pose(21, 10, 0) },
} satisfies Record<string, Scene>;
