// Scenes in which a popular shortcut goes wrong. tests/view/presets.test.js holds each to its claim.

import { generateScene } from '../maps/generate.js';
import { blocks, Plan } from '../maps/plan.js';
import { grid, groupOf } from './preset.js';

const SNAGS = [
  '............',
  '..#....##...',
  '..#......#..',
  '...#....#...',
  '....#.#.....',
  '..#.........',
  '............',
];

export const PITFALLS = groupOf('Where shortcuts go wrong', {
  'wrong-way': {
    title: 'A string pulled the wrong way round',
    note: 'Counted in grid steps, the way below is shorter. Pulling it tight cannot lift it over the obstacle to where the shortest path, dashed, runs.',
    searches: ['string-pull'],
    make: () =>
      grid(
        blocks(33, 18, [
          [16, 3, 1, 6],
          [8, 9, 17, 5],
        ]),
        '1.5,8.5 31.5,8.5',
      ),
  },
  'theta-miss': {
    title: 'Theta* misses the shortest path',
    note: 'A node’s parent can only be a neighbour, or that neighbour’s parent. The long dashed leg of the shortest path is never tried.',
    searches: ['theta'],
    make: () => grid(Plan.fromRows(SNAGS), '1,6 11,1'),
  },
  trap: {
    title: 'A trap for greedy search',
    note: 'The estimate h points straight at the goal, and so into the cup. Greedy search trusts it alone: it dives in, spills out on the wrong side, and never thinks again.',
    searches: ['greedy', 'astar'],
    make: () =>
      grid(
        blocks(40, 25, [
          [9, 4, 21, 1],
          [30, 4, 1, 19],
          [14, 17, 16, 1],
        ]),
        '3.5,7.5 36.5,9.5',
      ),
  },
  centres: {
    title: 'Centre-to-centre A* takes a detour',
    note: 'A large polygon’s centre is far from where the path would cross it, so A* picks the wrong corridor. The funnel can only tighten the path inside that corridor.',
    searches: [{ algorithm: 'funnel', variant: 'centers' }, 'polyanya'],
    make: () => generateScene('rocks', 36, 26, 45),
  },
});
