// Scenes of the worlds, costs and queries of tile games. tests/view/presets.test.js holds each to its claim.

import type { Point } from '../../lib/index.js';
import { distance, pointsFrom } from '../geometry.js';
import { generateScene } from '../maps/generate.js';
import { waypointsRound } from '../maps/network.js';
import { blocks } from '../maps/plan.js';
import { retile } from '../maps/retile.js';
import type { SceneInput } from '../scene.js';
import { drawn, ends, grid, groupOf, painted } from './preset.js';

const astars = <T>(name: string, values: T[]) => values.map((value) => ({ algorithm: 'astar', [name]: value }));

/** A layer that is highest at some centres, each given as x, y and reach, and falls to nothing at their rims. */
function mounds(width: number, height: number, centres: [number, number, number][]): string[] {
  return painted(width, height, (p) => {
    const levels = centres.map(([x, y, reach]) => Math.ceil(9 * (1 - distance(p, { x, y }) / reach)));
    return Math.max(...levels) > 0 ? String(Math.max(...levels)) : '.';
  });
}

function lake(): SceneInput {
  const rows = painted(34, 26, ({ x, y }) => {
    const across = Math.abs(y - 13 + 5 * Math.sin((x - 3) / 4.4)) - 3.4 * Math.sin((Math.PI * (x - 2)) / 30);
    if (across < 1.6) return across < 0.3 && x > 3 && x < 30 ? '~' : ':';
    if (y === 24 && x > 3 && x < 30) return '=';
    return y < 15 - Math.abs(x - 23) / 1.5 ? '%' : '.';
  });
  return { world: { kind: 'grid', rows }, ...ends('2.5,13.5 31.5,13.5') };
}

const TOWNS = '3,12 9,5 9,19 15,11 17,3 18,21 23,8 24,16 29,3 31,21 32,11 38,14';
const ROADS = 'AB AC AD BD BE CD CF DG DH EG EI FH FJ GH GK HJ IK JL KL';

function towns(): SceneInput {
  const nodes = pointsFrom(TOWNS);
  const tolls: Record<string, number> = { DG: 20, GK: 18 };
  const edges = ROADS.split(' ').map((road) => ({
    from: road.charCodeAt(0) - 65,
    to: road.charCodeAt(1) - 65,
    cost: tolls[road],
    oneWay: road === 'EG' || road === 'FH' || undefined,
  }));
  return { world: { kind: 'graph', size: { x: 41, y: 24 }, nodes, edges }, from: nodes[0], to: nodes.at(-1) as Point };
}

function waypoints(): SceneInput {
  const scene = generateScene('rocks', 30, 19, 5);
  return {
    ...scene,
    waypoints: scene.obstacles?.flatMap(({ points }) => waypointsRound(points, 0.7).filter((_, i) => i % 2 === 0)),
  };
}

const STREETS = [
  '......................',
  '.#####.#######.######.',
  '.#####.#######.######.',
  '.#####.#######.######.',
  '.S..................G.',
  '.#####.#######.######.',
  '.#####.#######.######.',
  '......................',
  '.#####.#######.######.',
  '.#####.#######.######.',
  '......................',
];

function streets(): SceneInput {
  const oneWay = painted(22, 11, ({ x, y }) => (x < 7 || x > 13 ? '.' : ({ 0: '4', 4: '4', 7: '0' }[y] ?? '.')));
  const avoid = painted(22, 11, ({ x, y }) => (x === 14 && (y === 5 || y === 6) ? 'x' : '.'));
  const scene = drawn(STREETS);
  return { ...scene, world: { kind: 'grid', rows: scene.world.rows, layers: { oneWay, avoid } } };
}

const gates = (): SceneInput =>
  grid(
    blocks(16, 22, [
      [7, 0, 2, 2],
      [7, 3, 2, 4],
      [7, 9, 2, 6],
      [7, 18, 2, 4],
    ]),
    '1.5,2.5 12.5,2.5',
  );

const fort = (): SceneInput =>
  drawn([
    '..................',
    '..........#######.',
    '..........#.....#.',
    '....##....#..G..#.',
    '....##....#.....#.',
    '....##....#######.',
    '....##............',
    '.S..##............',
    '....##............',
    '..................',
  ]);

export const WORLDS = groupOf('Hexagons, triangles and graphs', {
  hexes: {
    title: 'Hexagons',
    note: 'Six neighbours, all equally far, so there are no diagonals to argue about. Paint terrain and watch A* find its way round it.',
    searches: ['astar'],
    make: () => retile(generateScene('country', 34, 22, 12), 'hex', true),
  },
  triangles: {
    title: 'Triangles',
    note: 'Three neighbours each, so even a straight path must wriggle. The Map tab turns any map into other cells.',
    searches: ['astar'],
    make: () => retile(generateScene('rooms', 27, 18, 5), 'triangle', true),
  },
  graph: {
    title: 'A weighted graph',
    note: 'Each edge costs its length, except two toll roads, in bold. Above a node is its f. Click an edge to change it, or draw more with the node tool.',
    searches: ['astar'],
    make: towns,
  },
  waypoints: {
    title: 'Waypoints',
    note: 'Points that see each other are joined into a graph. The path is only as good as the points: drag them, or add more, and close the gap to the shortest.',
    searches: ['astar'],
    make: waypoints,
  },
});

export const COSTS = groupOf('Terrain, threat and other costs', {
  terrain: {
    title: 'Terrain',
    note: 'The cheapest path is not the shortest: it goes out of its way for a road. Paint some forest or water across it.',
    searches: ['astar'],
    make: () => generateScene('country', 60, 36, 12),
  },
  'any-angle-terrain': {
    title: 'Terrain at any angle',
    note: 'The same country without the steps. The path bends where the terrain changes, and costs less than A*’s. Paint, and watch it bend.',
    searches: ['refraction'],
    make: () => ({ ...generateScene('country', 60, 36, 12), show: { search: false } }),
  },
  units: {
    title: 'A knight and a boat',
    note: 'One map, and each query puts its own price on the terrain. The knight cannot swim and takes the road; the boat is dragged over the sand and sails.',
    searches: astars('unit', ['knight', 'boat']),
    make: lake,
  },
  threat: {
    title: 'Threat',
    note: 'A layer adds to the cost of each cell, and each query says how much it minds. The bold unit runs the gauntlet, and the careful one goes round.',
    searches: astars('threat', [0.05, 1]),
    make: () => {
      const threat = mounds(34, 28, [
        [13, 11, 8],
        [21, 18, 8],
        [24, 6, 4],
      ]);
      return {
        world: { kind: 'grid', rows: painted(34, 28, () => '.'), layers: { threat } },
        ...ends('2.5,19.5 31.5,10.5'),
      };
    },
  },
  slope: {
    title: 'Hills',
    note: 'Climbing costs extra, so the path looks for the pass and follows the contours. Slide the climb cost to nothing and it goes over the top.',
    searches: [{ algorithm: 'astar', climb: 4 }],
    make: () => {
      const height = mounds(50, 30, [
        [22, 20, 13],
        [27, 0, 10],
        [39, 8, 6],
      ]);
      return {
        world: { kind: 'grid', rows: painted(50, 30, () => '.'), layers: { height } },
        ...ends('3.5,22.5 46.5,17.5'),
      };
    },
  },
  'one-way': {
    title: 'One-way streets and a road block',
    note: 'The high street runs the wrong way, and the crosses are cells that this query must avoid. Swap the two ends and the way is straight.',
    searches: ['astar'],
    make: streets,
  },
  portals: {
    title: 'Portals',
    note: 'A link joins two cells however far apart they are. The estimate allows for it, so A* still finds the cheapest way.',
    searches: ['astar'],
    make: () => ({
      ...grid(blocks(34, 20, [[16, 0, 2, 18]]), '9.5,6.5 25.5,4.5'),
      links: [{ ...ends('3.5,3.5 30.5,9.5'), cost: 2 }],
    }),
  },
  turns: {
    title: 'A cost for turning',
    note: 'Many paths are equally short, and A* takes any. Charge for each turn, and it takes the one that a cart would.',
    searches: astars('turnCost', [0, 2]).map((search) => ({ ...search, diagonal: 'never' })),
    make: () => generateScene('caves', 36, 30, 3),
  },
});

export const QUERIES = groupOf('Sizes, goals, ranges and fields', {
  sizes: {
    title: 'Units of three sizes',
    note: 'A square unit stands on its top left cell. Each of these takes the nearest gate that it fits through.',
    searches: astars('size', [1, 2, 3]),
    make: gates,
  },
  'near-enough': {
    title: 'Near enough',
    note: 'The goal is walled in. One query asks to get as near as it can. The other is an archer’s, and stops as soon as the goal is within range.',
    searches: [
      { algorithm: 'astar', closest: true },
      { algorithm: 'astar', within: 5 },
    ],
    make: fort,
  },
  approach: {
    title: 'Walking up to a wall',
    note: 'To chop a tree or open a chest, a unit must stand beside it. The goal may be in a wall: drag it about.',
    searches: [{ algorithm: 'astar', approach: true }],
    make: () => ({ ...fort(), to: { x: 13.5, y: 5.5 } }),
  },
  goals: {
    title: 'The nearest of many goals',
    note: 'One search, however many goals. The one that looks nearest is not the nearest on foot.',
    searches: ['astar'],
    make: () => ({
      ...grid(
        blocks(40, 24, [
          [22, 3, 1, 18],
          [10, 17, 12, 1],
        ]),
        '18.5,12.5 26.5,12.5',
      ),
      goals: pointsFrom('5.5,5.5 17.5,21.5 35.5,3.5'),
    }),
  },
  range: {
    title: 'Movement range',
    note: 'Every cell that the unit can reach this turn, and what each costs. Drag the start, or slide the range.',
    searches: [{ algorithm: 'astar', unit: 'knight' }],
    make: () => ({
      ...retile({ ...generateScene('country', 22, 15, 12), ...ends('13.5,7.5 13.5,3.5') }, 'hex', true),
      show: { range: 6, search: false },
    }),
  },
  flow: {
    title: 'A flow field',
    note: 'One sweep from the goals gives every cell its next step, so any number of units can follow it for nothing.',
    searches: ['astar'],
    make: () => ({
      ...generateScene('rooms', 44, 26, 3),
      goals: pointsFrom('38.5,22.5'),
      show: { flow: true, search: false, shortest: false },
    }),
  },
  abstraction: {
    title: 'Levels of abstraction',
    note: 'Cells that all touch each other merge into one node, and so on up. Slide the level: each has about a third of the nodes of the one below.',
    searches: ['pra'],
    make: () => ({ ...generateScene('caves', 64, 38, 455), show: { level: 2, search: false, shortest: false } }),
  },
  heuristics: {
    title: 'Four estimates',
    note: 'The nearer h is to the truth, the less A* expands. Manhattan distance overshoots where diagonals are allowed: it is quickest, but may miss the shortest path.',
    searches: astars('heuristic', ['zero', 'euclidean', 'octile', 'manhattan']),
    make: () => ({ ...generateScene('city', 48, 28, 1), show: { shortest: false } }),
  },
});
