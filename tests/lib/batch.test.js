import { Grid, pathStatuses } from 'tautline';
import { oneOf } from './support/arbitraries.js';
import { ring } from './support/geometry.js';
import { errorFrom } from './support/verdict.js';
import { forAllWorlds, KINDS } from './support/worlds.js';

function unpack({ statuses, distances, offsets, points }) {
  expect([offsets[0], offsets.length, points.length]).toEqual([0, statuses.length + 1, 2 * offsets.at(-1)]);
  return Array.from(statuses, (status, i) => ({
    status: pathStatuses[status],
    distance: distances[i],
    points: ring(...points.subarray(2 * offsets[i], 2 * offsets[i + 1])),
  }));
}

const OPTIONS = [
  {},
  { algorithm: 'hubs' },
  { radius: 0.3, snap: 0.5 },
  { closest: true },
  { within: 1 },
  { maxExpansions: 1 },
];

test.each(KINDS)('findPaths on a %s answers as findPath does, into the arrays of the batch before', (kind) => {
  let into;
  forAllWorlds(kind, 200, { options: oneOf(...OPTIONS) }, ({ world, queries, options }) => {
    const ends = Float64Array.from(queries.flat().flatMap(({ x, y }) => [x, y]));
    into = world.findPaths(ends, { ...options, into });
    const singles = queries.map(([from, to]) => world.findPath(from, to, options));
    expect(unpack(into)).toEqual(singles.map(({ status, distance, points }) => ({ status, distance, points })));
  });
});

test('a batch is a copy, unless it is handed back to be written over', () => {
  const grid = new Grid(9, 9);
  const first = grid.findPaths(Float64Array.of(0, 0, 3, 4));
  const second = grid.findPaths(Float64Array.of(0, 0, 6, 8));
  expect([first.distances[0], second.distances[0]]).toEqual([5, 10]);
  const third = grid.findPaths(Float64Array.of(0, 0, 0, 2), { into: first });
  expect([third.distances[0], third.points.buffer === first.points.buffer]).toEqual([2, true]);
});

test('an empty batch has an empty answer', () => {
  expect(unpack(new Grid(1, 1).findPaths(new Float64Array()))).toEqual([]);
});

test.each([
  ['a plain array', [0, 0, 1, 1], /Float64Array/],
  ['half a query', Float64Array.of(0, 0, 1, 1, 0, 0), /6.*4/],
  ['NaN', Float64Array.of(0, 0, 1, 1, 0, Number.NaN, 1, 1), /query 1.*NaN/],
])('a batch refuses %s', (_, ends, message) => {
  expect(errorFrom(() => new Grid(2, 2).findPaths(ends)).message).toMatch(message);
});
