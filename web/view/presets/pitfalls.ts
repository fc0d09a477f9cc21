// Scenes in which a popular shortcut goes wrong. tests/view/presets.test.js holds each to its claim.

import { generateScene } from '../maps/generate.js';
import { blocks, gravel, grid, groupOf } from './preset.js';

export const PITFALLS = groupOf('Where shortcuts go wrong', {
  'wrong-way': {
    title: 'A string pulled the wrong way round',
    note: 'Counted in grid steps, the way below is shorter. Pulling it tight cannot lift it over the obstacle to where the shortest path runs.',
    searches: ['string-pull', 'anya'],
    make: () =>
      grid(
        blocks(33, 19, [
          [16, 3, 1, 7],
          [6, 10, 21, 4],
        ]),
        '1.5,8.5 31.5,8.5',
      ),
  },
  'theta-miss': {
    title: 'Theta* misses the shortest path',
    note: 'A node can only inherit its neighbour’s parent. The corner that the shortest path needs is never offered to it.',
    searches: ['theta', 'anya'],
    make: () => grid(gravel(16, 10, 0.15, 1), '0.5,8.5 15.5,1.5'),
  },
  trap: {
    title: 'A trap for greedy search',
    note: 'The estimate h points straight at the goal, and so into the cup. Greedy search trusts it alone: it dives in, and keeps the detour in its path.',
    searches: ['greedy', 'astar'],
    make: () =>
      grid(
        blocks(40, 25, [
          [13, 4, 16, 1],
          [28, 4, 1, 17],
          [13, 20, 16, 1],
        ]),
        '4.5,12.5 35.5,12.5',
      ),
  },
  centres: {
    title: 'Centre-to-centre A* takes a detour',
    note: 'A large polygon’s centre is far from where the path would cross it, so A* picks the wrong corridor. The funnel can only tighten the path inside that corridor.',
    searches: [{ algorithm: 'funnel', variant: 'centres' }, 'polyanya'],
    make: () => generateScene('rocks', 36, 26, 1),
  },
});
