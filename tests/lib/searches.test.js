// What holds for every search, whatever it finds: slicing, limits and traces.
import { Grid, TautlineError } from 'tautline';
import { oneOf } from './support/arbitraries.js';
import { point } from './support/geometry.js';
import { methodsFor } from './support/methods.js';
import { forAllWorlds, KINDS, worldOf } from './support/worlds.js';

const cellOf = ({ x, y }) => point(Math.floor(x), Math.floor(y));

const SEARCHES = [
  ...KINDS.flatMap((kind) =>
    methodsFor(kind).map(({ label, options }) => ({
      title: `${label} on a ${kind}`,
      kind,
      find: (world, from, to, more) => world.findPath(from, to, { ...options, ...more }),
      start: (world, from, to, more) => world.startSearch(from, to, { ...options, ...more }),
    })),
  ),
  ...methodsFor('grid', { finds: 'cells' }).map(({ label, options }) => ({
    title: `${label} on cells`,
    kind: 'grid',
    find: (world, from, to, more) => world.findCellPath(cellOf(from), cellOf(to), { ...options, ...more }),
    start: (world, from, to, more) => world.startCellSearch(cellOf(from), cellOf(to), { ...options, ...more }),
  })),
];

const POINT_COUNTS = {
  open: [1, 2, 3],
  expand: [1, 2, 3],
  prune: [1, 2, 3],
  jump: [2],
  sight: [2],
  ray: [2],
  scan: [2],
  edge: [2],
  sector: [3],
  field: [3],
  funnel: [3],
};

function isWellFormed({ kind, points, g, h }) {
  const numbers = [g, h, ...points.flatMap(({ x, y }) => [x, y])];
  return POINT_COUNTS[kind].includes(points.length) && numbers.every(Number.isFinite) && g >= 0 && h >= 0;
}

const SLALOM = ['..#...#...#..', '..#.#.#.#.#..', '....#...#....'];
const [WEST, EAST] = [point(0.5, 0.5), point(12.5, 0.5)];

function slalom(kind) {
  const cells = SLALOM.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === '#' ? [point(x, y)] : [])));
  const square = ({ x, y }, w = 1, h = 1) => [point(x, y), point(x + w, y), point(x + w, y + h), point(x, y + h)];
  const heap = { boundary: square(point(0, 0), 13, 3), obstacles: cells.map((cell) => square(cell)) };
  return worldOf(kind === 'grid' ? { rows: SLALOM } : { heap });
}

describe.each(SEARCHES)('$title', ({ kind, find, start }) => {
  test('gives the same result in slices, with other searches in between', () => {
    forAllWorlds(kind, 40, { budget: oneOf(1, 2, 7) }, ({ world, queries, budget }) => {
      const expected = queries.map(([from, to]) => find(world, from, to));
      const searches = queries.map(([from, to]) => start(world, from, to));
      const results = searches.map(() => null);
      while (results.includes(null)) {
        searches.forEach((search, i) => {
          results[i] ??= search.step(budget);
        });
        find(world, ...queries[0].toReversed());
      }
      expect(results).toEqual(expected);
    });
  });

  test('gives the same result when traced, with an event for each expansion', () => {
    forAllWorlds(kind, 40, {}, ({ world, queries }) => {
      for (const [from, to] of queries) {
        const { trace, ...result } = find(world, from, to, { trace: true });
        expect(result).toEqual(find(world, from, to));
        const events = [...trace];
        expect([trace.length, trace.truncated]).toEqual([events.length, false]);
        expect(events.filter((event) => !isWellFormed(event))).toEqual([]);
        expect(events.filter((event) => event.kind === 'expand')).toHaveLength(result.stats.expanded);
      }
    });
  });

  test('expands no more than its budget in a step', () => {
    const world = slalom(kind);
    const search = start(world, WEST, EAST);
    let steps = 1;
    while (search.step(1) === null) steps++;
    const { expanded } = find(world, WEST, EAST).stats;
    expect(expanded).toBeGreaterThan(2);
    expect(steps).toBeGreaterThanOrEqual(expanded);
  });

  test('gives up at maxExpansions', () => {
    const world = slalom(kind);
    const { stats } = find(world, WEST, EAST);
    expect(find(world, WEST, EAST, { maxExpansions: 2 })).toMatchObject({
      status: 'gave-up',
      points: [],
      distance: Infinity,
      stats: { expanded: 2 },
    });
    expect(find(world, WEST, EAST, { maxExpansions: stats.expanded + 1 }).status).toBe('found');
  });

  test('records a trace that grows step by step, can be capped, and outlives its world', () => {
    const world = slalom(kind);
    const { trace } = find(world, WEST, EAST, { trace: true });
    const search = start(world, WEST, EAST, { trace: true });
    search.step(2);
    const early = [...search.trace];
    const finished = search.step(1e6);
    const capped = find(world, WEST, EAST, { trace: 3 });
    world.dispose();

    const events = [...trace];
    expect(early.length).toBeGreaterThan(0);
    expect(early).toEqual(events.slice(0, early.length));
    expect([...finished.trace]).toEqual(events);
    expect([capped.status, capped.trace.truncated, [...capped.trace]]).toEqual(['found', true, events.slice(0, 3)]);
    expect(trace.at(1)).toEqual(events[1]);
  });

  test('answers the same on a second world made the same way', () => {
    const [first, second] = [slalom(kind), slalom(kind)];
    find(first, EAST, WEST);
    expect(find(first, WEST, EAST)).toEqual(find(second, WEST, EAST));
  });
});

test('a result is a plain object with no length', () => {
  const result = Grid.fromRows(['..']).findPath(point(0, 0), point(2, 0));
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  expect(Object.keys(result).sort()).toEqual(['cost', 'distance', 'optimal', 'points', 'stats', 'status']);
});

test('a search cannot be stepped once it is cancelled, or its world is disposed of', () => {
  const grid = slalom('grid');
  const [cancelled, orphan] = [grid.startSearch(WEST, EAST), grid.startSearch(WEST, EAST)];
  cancelled.cancel();
  expect(() => cancelled.step(1)).toThrow(TautlineError);
  grid.dispose();
  expect(() => orphan.step(1)).toThrow(TautlineError);
  orphan.cancel();
});
