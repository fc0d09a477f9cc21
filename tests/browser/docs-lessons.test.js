// What the lessons say of their figures. Each key is a quotation, and the test fails if the lesson loses it.
import { Grid, NavMesh } from 'tautline';
import { testLesson } from './docs-lessons-support.js';
import { useBrowser } from './support/browser.js';

const open = useBrowser();

const at = (x, y) => ({ x, y });
const f = ({ g, h }) => g + h;
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
const bends = ({ path }) => path.slice(1, -1);
const heights = (points) => points.map(({ y }) => y);
const span = ({ points: [, a, b] }) => Math.abs(a.x - b.x);
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const sameLength = (panels) => {
  for (const { length } of panels) expect(length).toBeCloseTo(panels[0].length, 9);
};

testLesson(open, 'a-star', {
  flood: {
    'it finishes each ring before it starts the next': ([bfs]) => {
      const steps = bfs.of('expand').map(({ g }) => g);
      expect(steps).toEqual(sorted(steps));
    },
    'follow the arrows back from the goal: that is the path': ([bfs]) => {
      const parents = new Map(bfs.of('expand').map(({ points }) => [JSON.stringify(points[0]), points[1]]));
      expect(bfs.path.slice(1).map((cell) => parents.get(JSON.stringify(cell)))).toEqual(bfs.path.slice(0, -1));
    },
  },
  steps: {
    'goes over the top, in 16 steps. The way below takes 18, but most of them are straight, and it is shorter': ([
      bfs,
      dijkstra,
    ]) => {
      expect([bfs.path.length - 1, Math.min(...heights(bfs.path))]).toEqual([16, 0.5]);
      expect([dijkstra.path.length - 1, dijkstra.length]).toEqual([18, expect.closeTo(17 + Math.SQRT2, 9)]);
      expect(dijkstra.length).toBeLessThan(bfs.length);
    },
  },
  rush: {
    'in the open it expands little more than its path': ([dijkstra, greedy]) => {
      expect(greedy.expanded).toBeLessThanOrEqual(greedy.path.length + 2);
      expect(dijkstra.expanded).toBeGreaterThan(10 * greedy.expanded);
    },
  },
  cup: {
    'It dives in, climbs out, and keeps the detour in its path': ([dijkstra, greedy]) => {
      expect(greedy.of('expand').map(({ points }) => points[0])).toContainEqual(at(13.5, 6.5));
      expect(greedy.length).toBeGreaterThan(dijkstra.length + 1);
    },
  },
  both: {
    "finds a path as short as Dijkstra's, and expands far fewer cells": ([dijkstra, astar]) => {
      sameLength([dijkstra, astar]);
      expect(astar.expanded).toBeLessThan(0.6 * dijkstra.expanded);
    },
  },
  close: {
    'f stays at 6': ([astar]) => expect(astar.of('expand', astar.shown).map(f)).toEqual([6, 6, 6]),
    'tries the cells with f = 8, and only when they run out those with f = 10': ([astar]) => {
      const all = astar.of('expand').map(f);
      expect([all, [...new Set(all)]]).toEqual([sorted(all), [6, 8, 10]]);
    },
    'the path costs 10, and every yellow cell has an f of 10 or more': ([astar]) => {
      const done = new Set(astar.of('expand').map(({ id }) => id));
      const left = astar.of('open').filter(({ id }) => !done.has(id));
      expect([astar.length, Math.min(...left.map(f))]).toEqual([10, 10]);
    },
  },
  broken: {
    'stops with a path of 16. The cell above the start is still on its frontier, and the way through that cell costs 14':
      ([greedy], { changed }) => {
        const cellsOf = (kind) => greedy.of(kind).map(({ points }) => points[0]);
        const [astar] = changed({ searches: [{ algorithm: 'astar', diagonal: 'never' }] });
        expect([greedy.length, astar.length, astar.path[1]]).toEqual([16, 14, at(0.5, 1.5)]);
        expect(cellsOf('open')).toContainEqual(at(0.5, 1.5));
        expect(cellsOf('expand')).not.toContainEqual(at(0.5, 1.5));
      },
  },
  halls: {
    'that is most of the map': ([astar], { scene }) =>
      expect(astar.expanded).toBeGreaterThan(scene.world.rows.join('').replaceAll('#', '').length / 2),
    'exactly as short, for less than a tenth of the expansions': ([astar, jps]) => {
      sameLength([astar, jps]);
      expect(jps.expanded).toBeLessThan(astar.expanded / 10);
    },
  },
});

const WORST_EXCESS = expect.closeTo(0.082, 3);

testLesson(open, 'grid-paths', {
  field: {
    'The two agree along a row, a column or a diagonal': (_, { changed }) => {
      for (const to of [at(13.5, 6.5), at(1.5, 0.5), at(6.5, 1.5)]) expect(changed({ to })[0].excess).toBe(0);
    },
    'at 22.5°, the grid path is 8.2% too long': ([astar], { scene }) =>
      expect([astar.excess, (-bearing(scene.from, scene.to) * 180) / Math.PI]).toEqual([
        WORST_EXCESS,
        expect.closeTo(22.5, 0),
      ]),
    'With only four directions the worst case is 41%': (_, { changed }) =>
      expect(
        changed({ to: at(6.5, 1.5), searches: [{ algorithm: 'astar', diagonal: 'never' }] })[0].excess,
      ).toBeCloseTo(0.41, 2),
  },
  fine: { 'the path is still 8.2% too long': ([astar]) => expect(astar.excess).toEqual(WORST_EXCESS) },
  pull: {
    'It is better, but not yet the shortest. It can only keep points that the grid path had': ([steps, pulled]) => {
      expect(pulled.excess).toBeGreaterThan(0.01);
      expect(pulled.length).toBeLessThan(steps.length);
      expect(steps.path).toEqual(expect.arrayContaining(pulled.path));
    },
  },
  'wrong-way': {
    'A* goes underneath. No pulling can lift a string over a wall': ([astar, pulled]) => {
      expect([astar.path, pulled.path].map((path) => Math.max(...heights(path)))).toEqual([9.5, 9.5]);
      expect(heights(pulled.shortest)).toEqual([6.5, 2, 2, 6.5]);
    },
  },
  theta: {
    'Parents can now be far away': ([theta]) => {
      const reaches = theta
        .of('open', theta.shown)
        .map(({ points: [node, parent = node] }) => Math.abs(node.x - parent.x));
      expect(Math.max(...reaches)).toBeGreaterThan(4);
    },
  },
  miss: {
    'If the right corner is neither, it is missed': ([theta, anya]) => {
      expect(theta.length).toBeGreaterThan(anya.length + 0.1);
      expect(theta.path).not.toEqual(expect.arrayContaining(anya.path));
    },
  },
  taut: {
    'It is straight except at the corners of walls': ([anya], { scene }) => {
      const blockedRound = ({ x, y }) =>
        [0, 1, 2, 3].filter((i) => scene.world.rows[y - (i >> 1)][x - (i & 1)] === '#');
      expect(bends(anya).map((bend) => blockedRound(bend).length)).toEqual([1, 1, 1, 1, 1]);
    },
  },
});

testLesson(open, 'anya', {
  lamp: {
    'a stretch of the grid line above it, and a stretch of the line below': ([anya]) =>
      expect(anya.shown.map((event) => [event.points[1].y, span(event)]).sort()).toEqual([
        [4, 6],
        [5, 6],
      ]),
    'the intervals grow to the width of the map': (_, { changed }) =>
      expect(
        changed({ from: at(6.5, 2.5) })[0]
          .of('open')
          .slice(0, 1)
          .map(span),
      ).toEqual([15]),
  },
  beam: {
    'is an **observable** successor, and keeps that root': ([anya], { scene }) => {
      for (const { detail, points } of anya.of('open', anya.shown))
        expect([detail, points[0]]).toEqual(['observable', scene.from]);
    },
    'the block has cut the light in two': ([anya]) => {
      const onItsLine = anya.of('open', anya.shown).filter(({ points }) => points[1].y === 5);
      expect(onItsLine.map(span)).toEqual([6, 6]);
    },
    'The goal is in the light, so the path is one straight line': ([anya]) => expect(bends(anya)).toEqual([]),
  },
  shadow: {
    "Its root is the corner, and its g is the old root's g plus the distance between the two": ([anya]) => {
      const { detail, points, g } = anya.of('expand', anya.shown).at(-1);
      expect([detail, points[0], g]).toEqual(['hidden', at(9, 4), expect.closeTo(Math.hypot(1.5, 2.5), 5)]);
    },
    'the chain of roots is the path': ([anya]) => expect(bends(anya)).toEqual([at(9, 4)]),
  },
  estimate: {
    'the upper one has f = 5': ([anya]) =>
      expect(f(anya.shown.find(({ points }) => points[1].y === 4))).toBeCloseTo(5, 5),
    'it has f = 5.66, and waits': ([anya]) => {
      const lower = anya.shown.find(({ points }) => points[1].y === 5);
      expect(f(lower)).toBeCloseTo(Math.hypot(4, 4), 5);
      expect(anya.of('expand').map(({ points }) => points)).not.toContainEqual(lower.points);
    },
  },
  halls: {
    'less than a fifth as many nodes as A*, for a shorter path': ([anya, astar]) => {
      expect(anya.expanded).toBeLessThan(astar.expanded / 5);
      expect(anya.length).toBeLessThan(astar.length);
    },
  },
  pillars: {
    'Anya expands more nodes than A*': ([anya, astar]) => expect(anya.expanded).toBeGreaterThan(astar.expanded),
  },
});

function polygonCount({ world, obstacles }, scale) {
  const scaled = (ring) => ring.map(({ x, y }) => at(x * scale, y * scale));
  const floor = { boundary: world.boundary.map(scaled), obstacles: obstacles.map(({ points }) => scaled(points)) };
  return NavMesh.fromPolygons(floor).polygons().length;
}

testLesson(open, 'polyanya', {
  mesh: {
    'fewer than 20 polygons, and would take no more if it were a mile wide': (_, { scene }) => {
      expect(polygonCount(scene, 1)).toBeLessThan(20);
      expect(polygonCount(scene, 64)).toBe(polygonCount(scene, 1));
    },
  },
  funnel: {
    'the corridor has been chosen, and the funnel is part of the way along it': ([mesh]) => {
      expect(mesh.shown.at(-1).kind).toBe('funnel');
      expect(mesh.of('funnel', mesh.shown).length).toBeLessThan(mesh.of('funnel').length);
    },
  },
  detour: {
    'it picks the wrong side of a rock, and the path is 20% too long': ([mesh, polyanya]) =>
      expect([mesh.path[1], polyanya.path[2], mesh.length / polyanya.length]).toEqual([
        at(8, 11),
        at(16, 6),
        expect.closeTo(1.2, 2),
      ]),
  },
  first: {
    "the search begins with that polygon's portals": ([polyanya], { scene }) =>
      expect(polyanya.shown.map(({ kind, points }) => [kind, points[0]])).toEqual(Array(2).fill(['open', scene.from])),
  },
  push: {
    "The yellow part is still seen from the start, and the purple part lies round the rock's corner": (
      [polyanya],
      { scene },
    ) => {
      const successors = polyanya.shown.slice(polyanya.shown.findIndex(({ kind }) => kind === 'expand') + 1);
      expect(successors.map(({ detail, points }) => [detail, points[0]]).sort()).toEqual([
        ['hidden', at(5, 5)],
        ['observable', scene.from],
      ]);
    },
  },
  cuts: {
    "The cut never changes the length of Polyanya's path": sameLength,
    'more than ten times the expansions that it does on merged triangles': ([cells, , , merged]) =>
      expect(cells.expanded).toBeGreaterThan(10 * merged.expanded),
  },
  wide: {
    'The gap straight ahead is 1.4 wide and the unit is 2, so it goes round': ([unit], { changed }) => {
      expect(Math.min(...heights(unit.path))).toBeCloseTo(3, 1);
      expect([0.65, 0.75].map((radius) => changed({ radius })[0].length < 19)).toEqual([true, false]);
    },
    'Drag the upper rock up a little, and it slips through': (_, { scene, changed }) => {
      const [upper, lower] = scene.obstacles;
      const obstacles = [{ points: upper.points.map(({ x, y }) => at(x, y - 1)) }, lower];
      expect(changed({ obstacles })[0].length).toBeLessThan(19);
    },
  },
});

const POLYANYA = { searches: [{ algorithm: 'polyanya' }] };

testLesson(open, 'visibility', {
  graph: {
    'the shortest path in the graph is the shortest of all': ([graph], { changed }) =>
      sameLength([graph, ...changed(POLYANYA)]),
  },
  sparse: {
    'The path is the same, and the search looks at less than two thirds as many edges': ([full, sparse]) => {
      expect(sparse.path).toEqual(full.path);
      expect(sparse.of('edge').length).toBeLessThan((2 / 3) * full.of('edge').length);
    },
  },
  rays: {
    'The first ray hits the rock, and the scans find two turning points, one on each side of it': (
      [scan],
      { scene },
    ) => {
      expect(scan.of('ray')[0].detail).toBe('blocked');
      const found = scan.of('open').filter(({ points }) => points[1]?.x === scene.from.x);
      expect(sorted(found.map(({ points }) => points[0].y))).toEqual([3, 11]);
    },
  },
  field: {
    'between straight on and the wall that it is wrapping': ([scan], { scene }) => {
      const [apex, ...sides] = scan.of('field', scan.shown).at(-1).points;
      const expected = [bearing(scene.from, at(7, 5)), bearing(at(7, 5), at(12, 11))];
      expect(sides.map((side) => bearing(apex, side))).toEqual(expected.map((angle) => expect.closeTo(angle, 5)));
    },
  },
  lazy: {
    'never touches the rocks along the bottom. But drag the goal among them, and it has to': ([scan], { changed }) => {
      const onLowRock = ({ x, y }) => y >= 10 && y < 14 && x > 0 && x < 24;
      const touches = (panel) => panel.of('scan').some(({ points }) => points.some(onLowRock));
      expect([scan, ...changed({ to: at(18, 13.5) })].map(touches)).toEqual([false, true]);
    },
  },
  hubs: {
    "It never takes more than those three stages, and the path is exactly as short as Polyanya's": (
      [hubs],
      { scene, changed },
    ) => {
      expect(hubs.expanded).toBe(3);
      const grid = Grid.fromRows(scene.world.rows);
      for (let i = 0; i < 20; i++) {
        const panels = changed({
          from: grid.randomPoint(),
          to: grid.randomPoint(),
          searches: [...scene.searches, ...POLYANYA.searches],
        });
        expect(panels[0].expanded).toBeLessThanOrEqual(3);
        sameLength(panels);
      }
    },
  },
});
