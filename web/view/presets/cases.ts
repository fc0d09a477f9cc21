// Each algorithm at its best and at its worst. tests/view/presets.test.js holds each scene to its claim.

import { generateScene } from '../maps/generate.js';
import { blocks, Plan } from '../maps/plan.js';
import { Random } from '../maps/random.js';
import type { SceneInput } from '../scene.js';
import { box, ends, floor, gravel, grid, groupOf, painted } from './preset.js';

const halls = (): SceneInput =>
  grid(
    blocks(48, 30, [
      [0, 7, 38, 1],
      [10, 15, 38, 1],
      [0, 22, 38, 1],
    ]),
    '3.5,26.5 3.5,3.5',
  );

const tower = (): SceneInput => grid(blocks(36, 22, [[15, 9, 5, 13]]), '2.5,16.5 33.5,3.5');

const cup = (): Plan =>
  blocks(36, 23, [
    [10, 7, 14, 1],
    [23, 7, 1, 9],
    [10, 15, 14, 1],
  ]);

const switchbacks = (): SceneInput =>
  grid(new Plan(21, 15, (x, y) => y % 2 === 1 && x !== (y % 4 === 1 ? 20 : 0)), '0.5,0.5 0.5,14.5');

const rubble = (seed: number) => (): SceneInput => grid(gravel(36, 22, 0.25, seed), '1.5,19.5 34.5,2.5');

/** Pillars in a regular pattern, and a wall that hides the goal behind them. */
const forest = (): SceneInput => {
  const plan = new Plan(48, 30, (x, y) => x > 4 && x < 40 && x % 4 === 1 && (y + (x >> 2) * 2) % 4 === 1);
  plan.fill({ x: 42, y: 1, width: 1, height: 29 }, true);
  return grid(plan, '1.5,15.5 45.5,27.5');
};

const bend = (): SceneInput => floor(48, 30, '4,25 44,5', ['14,8 19,7 20,30 13,30', '29,0 36,0 35,22 30,23']);

/** Squares round a circle, so that nearly every corner sees nearly every other. */
const henge = (): SceneInput => {
  const stones = Array.from({ length: 18 }, (_, i) => {
    const angle = ((i + 0.5) * Math.PI) / 9;
    return box(Math.round(23 + 16 * Math.cos(angle)), Math.round(14 + 12 * Math.sin(angle)), 2, 2);
  });
  return floor(48, 30, '2,9 46,21', [...stones, box(43, 3, 1, 27)]);
};

/** One wall with many teeth, all of which a scan must follow to find its ends. */
const saw = (): SceneInput => {
  const teeth = Array.from({ length: 53 }, (_, i) => `${24 + (i % 2) * 2 - Math.abs(i - 26) / 4},${2 + i / 2}`);
  return floor(48, 30, '6,14 42,16', [[...teeth, '29,28', '29,2'].join(' ')]);
};

export const CASES = groupOf('Each algorithm’s best and worst case', {
  'astar-best': {
    title: 'A* at its best',
    note: 'With nothing in the way the estimate is exact, and A* expands only the cells of its path.',
    searches: ['astar'],
    make: () =>
      grid(
        blocks(32, 20, [
          [6, 3, 8, 4],
          [18, 13, 9, 4],
        ]),
        '2.5,10.5 29.5,10.5',
      ),
  },
  'astar-worst': {
    title: 'A* at its worst',
    note: 'The goal is near as the crow flies but far on foot. The estimate is no help, and A* expands most of the map.',
    searches: ['astar'],
    make: halls,
  },
  'dijkstra-best': {
    title: 'Dijkstra at its best',
    note: 'In a maze an estimate is little help, so doing without one costs hardly anything.',
    searches: ['dijkstra', 'astar'],
    make: () => generateScene('maze', 64, 40, 13),
  },
  'dijkstra-worst': {
    title: 'Dijkstra at its worst',
    note: 'In the open it spreads as far away from the goal as toward it, where A* walks straight there.',
    searches: ['dijkstra', 'astar'],
    make: () => grid(blocks(41, 31, []), '18.5,15.5 33.5,15.5'),
  },
  'bfs-best': {
    title: 'Breadth-first search at its best',
    note: 'With no diagonals every step costs the same, and a plain queue finds as short a path as A* does.',
    searches: ['bfs', 'astar'].map((algorithm) => ({ algorithm, diagonal: 'never' })),
    make: tower,
  },
  'bfs-worst': {
    title: 'Breadth-first search at its worst',
    note: 'It counts a diagonal as one step like any other, so its path has the fewest steps but is not the shortest.',
    searches: ['bfs', 'astar'],
    make: rubble(378),
  },
  'dfs-best': {
    title: 'Depth-first search at its best',
    note: 'Where there is only one way, any path is the shortest, and a stack is all that it takes to find it.',
    searches: ['dfs', 'astar'].map((algorithm) => ({ algorithm, diagonal: 'never' })),
    make: switchbacks,
  },
  'dfs-worst': {
    title: 'Depth-first search at its worst',
    note: 'In the open it ploughs up and down with no idea where the goal is, and returns the whole furrow as its path.',
    searches: [{ algorithm: 'dfs', diagonal: 'never' }],
    make: tower,
  },
  'weighted-best': {
    title: 'Weighted A* at its best',
    note: 'Counting the estimate twice, it stops trying the many paths that are nearly as good. Its own is hardly longer.',
    searches: [{ algorithm: 'astar', weight: 2 }, 'astar'],
    make: () => grid(gravel(48, 36, 0.16, 3), '1.5,30.5 46.5,6.5'),
  },
  'weighted-worst': {
    title: 'Weighted A* at its worst',
    note: 'An estimate that misleads does so twice as hard. It saves little work here, and pays with a longer path.',
    searches: [{ algorithm: 'astar', weight: 2 }, 'astar'],
    make: () => generateScene('rooms', 48, 30, 21),
  },
  'beam-best': {
    title: 'Beam search at its best',
    note: 'Among small obstacles a beam three cells wide is enough, and its work grows only with the length of the path.',
    searches: [{ algorithm: 'beam', beamWidth: 3 }, 'astar'],
    make: () => grid(gravel(48, 36, 0.16, 3), '1.5,30.5 46.5,6.5'),
  },
  'beam-worst': {
    title: 'Beam search at its worst',
    note: 'The cells that lead round the block look unpromising, so it forgets them, and runs out in the blind alley. Widen the beam until it finds a way.',
    searches: [{ algorithm: 'beam', beamWidth: 3 }],
    make: () =>
      grid(
        blocks(36, 23, [
          [10, 3, 18, 7],
          [10, 13, 18, 7],
          [26, 10, 2, 3],
        ]),
        '3.5,11.5 32.5,11.5',
      ),
  },
  'bidirectional-best': {
    title: 'Bidirectional search at its best',
    note: 'With no estimate to go by, two small circles cover much less ground than one large one.',
    searches: [{ algorithm: 'bidirectional', heuristic: 'zero' }, 'dijkstra'],
    make: () => grid(blocks(51, 45, []), '15.5,22.5 35.5,22.5'),
  },
  'bidirectional-worst': {
    title: 'Bidirectional search at its worst',
    note: 'The start is in a pocket, which A* soon gets out of. The half that sets out from the goal floods the open ground in front of it for nothing.',
    searches: ['bidirectional', 'astar'],
    make: () => grid(cup(), '20.5,11.5 34.5,11.5'),
  },
  'idastar-best': {
    title: 'IDA* at its best',
    note: 'Where the estimate is nearly right, a round or two will do, and there is no frontier to keep in order.',
    searches: ['idastar', 'astar'].map((algorithm) => ({ algorithm, diagonal: 'never' })),
    make: () =>
      grid(
        blocks(24, 18, [
          [8, 4, 2, 10],
          [15, 0, 2, 7],
        ]),
        '2.5,14.5 21.5,2.5',
      ),
  },
  'idastar-worst': {
    title: 'IDA* at its worst',
    note: 'With diagonal steps f takes many values. Each round raises the limit by a hair, and does all the earlier work again.',
    searches: ['idastar', 'astar'],
    make: () => grid(blocks(20, 15, [[10, 2, 1, 11]]), '3.5,7.5 16.5,7.5'),
  },
  'pra-best': {
    title: 'PRA* at its best',
    note: 'A few dozen coarse nodes settle which way to go. On the cells it searches only a narrow band along that plan.',
    searches: ['pra', 'astar'],
    make: () => generateScene('caves', 110, 84, 3),
  },
  'pra-worst': {
    title: 'PRA* at its worst',
    note: 'A coarse node says little of what it costs to cross. Here the plan picks the wrong doors, and refining cannot undo that.',
    searches: ['pra', 'astar'],
    make: () => generateScene('rooms', 48, 36, 5),
  },
  'greedy-best': {
    title: 'Greedy search at its best',
    note: 'Where heading for the goal is right, it finds as good a path as A* does with a fraction of the work.',
    searches: ['greedy', 'astar'],
    make: () => generateScene('city', 48, 30, 106),
  },
  'greedy-worst': {
    title: 'Greedy search at its worst',
    note: 'Where the way leads away from the goal, it floods the map much as A* does, and still returns a longer path.',
    searches: ['greedy', 'astar'],
    make: () => generateScene('rooms', 48, 30, 145),
  },
  'jps-best': {
    title: 'Jump Point Search at its best',
    note: 'Wide halls with few corners: it jumps across them, and expands a tiny share of what A* does.',
    searches: ['jps', 'astar'],
    make: halls,
  },
  'jps-worst': {
    title: 'Jump Point Search at its worst',
    note: 'In rubble nearly every cell is beside a corner. The jumps are short, and little is saved over A*.',
    searches: ['jps', 'astar'],
    make: rubble(100),
  },
  'anya-best': {
    title: 'Anya at its best',
    note: 'One interval holds a whole row of a hall, so a few dozen nodes cover the map.',
    searches: ['anya'],
    make: halls,
  },
  'anya-worst': {
    title: 'Anya at its worst',
    note: 'Every pillar splits the intervals and makes new roots. Anya ends with more nodes than A* has cells.',
    searches: ['anya', 'astar'],
    make: forest,
  },
  'polyanya-best': {
    title: 'Polyanya at its best',
    note: 'Its work depends on the number of polygons, not on the area. This map has a quarter of a million cells.',
    searches: ['polyanya'],
    make: () =>
      grid(
        blocks(640, 400, [
          [150, 110, 70, 290],
          [400, 0, 70, 290],
        ]),
        '50.5,340.5 590.5,60.5',
      ),
  },
  'polyanya-worst': {
    title: 'Polyanya at its worst',
    note: 'Among pillars, many thin cones from many roots cross each polygon, so it is expanded again and again.',
    searches: ['polyanya'],
    make: forest,
  },
  'rayscan-best': {
    title: 'RayScan at its best',
    note: 'It touches only the obstacles that its rays hit. The rest of the map costs nothing, and there is no mesh to build.',
    searches: ['rayscan'],
    make: () => ({ ...generateScene('rocks', 128, 80, 1), ...ends('8,69 63,41') }),
  },
  'rayscan-worst': {
    title: 'RayScan at its worst',
    note: 'A ragged wall: the scans must follow every tooth to find the two corners that matter.',
    searches: ['rayscan'],
    make: saw,
  },
  'visibility-best': {
    title: 'A visibility graph at its best',
    note: 'Few corners make a tiny graph, and A* crosses it in a handful of steps.',
    searches: ['visibility'],
    make: bend,
  },
  'visibility-worst': {
    title: 'A visibility graph at its worst',
    note: 'Round an open space nearly every stone sees every other, and the edges grow with the square of the corners.',
    searches: [{ algorithm: 'visibility', variant: 'full' }],
    make: henge,
  },
  'hubs-best': {
    title: 'Hub labels at their best',
    note: 'The search was done ahead, once. However far the path winds, a query only looks round each end and compares two short lists of hubs.',
    searches: ['hubs', 'polyanya'],
    make: () => generateScene('maze', 128, 80, 1),
  },
  'hubs-worst': {
    title: 'Hub labels at their worst',
    note: 'Among pillars each end sees many corners, and no few hubs lie on most paths, so the lists are long.',
    searches: ['hubs'],
    make: () => ({ ...forest(), ...ends('7.5,26.5 35.5,4.5') }),
  },
  'refraction-best': {
    title: 'Refraction at its best',
    note: 'A few broad bands: the path bends at each border as light would, crossing the dear ones squarely, and is cheaper than any path of steps.',
    searches: ['refraction', 'astar'],
    make: () => ({
      world: { kind: 'grid', rows: painted(36, 28, ({ x }) => '.:~.%.'.charAt(x / 6)) },
      ...ends('1.5,26.5 34.5,1.5'),
    }),
  },
  'refraction-worst': {
    title: 'Refraction at its worst',
    note: 'Where every cell differs from the next, there are more borders than cells, and it does more work than A* to save a little.',
    searches: ['refraction', 'astar'],
    make: () => {
      const random = new Random(1);
      const rows = painted(24, 19, () => random.pick([...'..:%']));
      return { world: { kind: 'grid', rows }, ...ends('1.5,16.5 22.5,2.5') };
    },
  },
  'theta-best': {
    title: 'Theta* at its best',
    note: 'In the open its sight checks nearly all succeed, and it finds the shortest path where A* on cells zigzags.',
    searches: ['theta', 'astar'],
    make: tower,
  },
  'theta-worst': {
    title: 'Theta* at its worst',
    note: 'It expands most of the map, as A* does, and pays for long sight checks at every node on top of that.',
    searches: ['theta', 'anya'],
    make: halls,
  },
  'lazy-theta-best': {
    title: 'Lazy Theta* at its best',
    note: 'It checks sight once for each node expanded, not for each neighbour, and so makes far fewer checks than Theta*.',
    searches: ['lazy-theta', 'theta'],
    make: tower,
  },
  'lazy-theta-worst': {
    title: 'Lazy Theta* at its worst',
    note: 'In rubble its hopeful guess is often wrong. Each repair falls back on a neighbour, and the path ends longer than Theta*’s.',
    searches: ['lazy-theta', 'theta'],
    make: rubble(368),
  },
  'string-pull-best': {
    title: 'String pulling at its best',
    note: 'With only one way round each wall, the grid path has the right shape, and pulling takes out nearly all of its excess.',
    searches: ['string-pull', 'astar'],
    make: () =>
      grid(
        blocks(40, 24, [
          [11, 9, 2, 15],
          [27, 0, 2, 15],
        ]),
        '1.5,13.5 38.5,10.5',
      ),
  },
  'string-pull-worst': {
    title: 'String pulling at its worst',
    note: 'Among many small obstacles the grid path passes some on the wrong side, and the string snags on each.',
    searches: ['string-pull', 'anya'],
    make: rubble(236),
  },
  'funnel-best': {
    title: 'Mesh A* at its best',
    note: 'There is only one corridor, so A* cannot pick the wrong one, and the funnel finds the shortest path through it.',
    searches: ['funnel'],
    make: bend,
  },
  'funnel-worst': {
    title: 'Mesh A* at its worst',
    note: 'Long thin triangles put the midpoints far from any straight line, and A* picks a corridor that winds.',
    searches: [
      { algorithm: 'funnel', partition: 'triangles' },
      { algorithm: 'polyanya', partition: 'triangles' },
    ],
    make: () => generateScene('rocks', 36, 26, 18),
  },
});
