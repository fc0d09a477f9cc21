// The checkers judge the library, so they are held to arithmetic and to published lengths first.
import { faultInCells, solveCells } from './support/cells.js';
import { polygonsOfMesh, queriesOfScenario, readData, rowsOfMap } from './support/data.js';
import { describeWithData } from './support/describe-data.js';
import { shortestForDisc } from './support/disc-oracle.js';
import { areaOf, box, point, ring, side, sum } from './support/geometry.js';
import { Oracle } from './support/oracle.js';
import { Space } from './support/space.js';

const room = box(0, 0, 10, 10);
const inRoom = (rest) => Space.fromPolygons({ boundary: room, ...rest });

test('the side of a line is exact where doubles round to zero', () => {
  const [a, b] = [point(12, 12), point(24, 24)];
  expect(side(point(0.5, 0.5 + 2 ** -53), a, b)).toBe(1);
  expect(side(point(0.5 + 2 ** -53, 0.5), a, b)).toBe(-1);
  expect(side(point(0.1, 0.1), a, b)).toBe(0);
});

describe('the path checker', () => {
  const pinch = Space.fromRows(['.#', '#.']);
  const seam = inRoom({ obstacles: [box(2, 2, 6, 5), box(4, 5, 8, 8)] });
  const tee = inRoom({ walls: [ring(2, 5, 8, 5), ring(5, 5, 5, 8)] });
  const plus = inRoom({ walls: [ring(2, 5, 8, 5), ring(4, 5, 4, 8), ring(6, 5, 6, 2)] });

  test.each([
    ['along a wall', Space.fromRows(['...', '.#.']), ring(0, 1, 3, 1)],
    ['from a pinch into the cell on its +y side', pinch, ring(1, 1, 2, 2)],
    ['along the clear side of a thin wall', tee, ring(1, 5, 9, 5)],
    ['round the tip of a thin wall', tee, ring(3, 4, 2, 5, 3, 6)],
    ['between two rings of the boundary', inRoom({ boundary: [box(0, 0, 5, 9), box(5, 2, 9, 7)] }), ring(1, 5, 9, 5)],
    ['inside a hole', inRoom({ obstacles: [[box(1, 1, 9, 9), box(3, 3, 7, 7)]] }), ring(3, 3, 7, 7)],
  ])('allows a path %s', (_, space, path) => expect(space.faultIn(path)).toBeNull());

  test.each([
    ['through a pinch', pinch, ring(0.5, 0.5, 1.5, 1.5)],
    ['that bends through a pinch', pinch, ring(0.5, 0, 1, 1, 2, 1.5)],
    ['to a pinch from its -y side', pinch, ring(0, 0, 1, 1)],
    ['from corner to corner of a blocked cell', Space.fromRows(['...', '.#.', '...']), ring(1, 1, 2, 2)],
    ['across an obstacle with no area', inRoom({ obstacles: [ring(5, 1, 5, 9, 5, 3)] }), ring(1, 5, 9, 5)],
    ['along a seam', seam, ring(1, 5, 9, 5)],
    ['that changes sides on a thin wall', tee, ring(3, 4, 3, 5, 4, 5, 4, 6)],
    ['along a thin wall with a branch on each side', plus, ring(1, 5, 9, 5)],
    ['inside two obstacles', inRoom({ obstacles: [box(1, 1, 9, 9), box(3, 3, 7, 7)] }), ring(4, 4, 5, 5)],
    ['that clips a corner by a hair', seam, ring(1, 3 + 1e-15, 3, 1)],
  ])('rejects a path %s', (_, space, path) => expect(space.faultIn(path)).toEqual(expect.any(String)));
});

describe('the oracles', () => {
  const pillar = inRoom({ obstacles: [box(4, 2, 6, 9)] });
  const [from, to] = [point(0, 5), point(10, 5)];

  test('go the shorter way round', () => {
    expect(new Oracle(pillar).solve(from, to)).toEqual({ status: 'found', cost: 5 + 2 + 5 });
  });

  test('take a link only in its direction', () => {
    const oracle = new Oracle(pillar, { links: [{ from: point(3, 5), to: point(7, 5), cost: 1, oneWay: true }] });
    expect([oracle.solve(from, to).cost, oracle.solve(to, from).cost]).toEqual([3 + 1 + 3, 12]);
  });

  test('stop at a disc, also where it reaches through a wall', () => {
    expect(new Oracle(pillar).costToDisc(from, to, 1)).toBeCloseTo(11, 6);
    expect(new Oracle(pillar).costToDisc(from, to, 7)).toBeCloseTo(3, 6);
  });

  test('find the nearest free point where two obstacles cross', () => {
    const space = inRoom({ obstacles: [box(-1, -1, 5, 11), box(-1, -1, 11, 6)] });
    expect(new Oracle(space).gapTo(point(2, 2))).toBeCloseTo(5, 6);
  });

  test('wrap a round unit half way round the tip of a wall', () => {
    const space = inRoom({ walls: [ring(5, 0, 5, 6)] });
    expect(shortestForDisc(space, point(4, 2), point(6, 2), 1)).toBeCloseTo(4 + Math.PI + 4, 9);
    expect(shortestForDisc(space, point(6, 2), point(4, 2), 1)).toBeCloseTo(4 + Math.PI + 4, 9);
    expect(shortestForDisc(space, point(2.5, 3), point(7.5, 3), 2.1)).toBe(Infinity);
  });

  test.each([
    ['no-corner-cutting', 4],
    ['never', 4],
    ['one-corner', 2 * Math.SQRT2],
    ['always', 2 * Math.SQRT2],
  ])('step round a cell under %s', (rule, cost) => {
    const rows = ['.#.', '...'];
    expect(solveCells(rows, point(0, 0), point(2, 0), rule).cost).toBeCloseTo(cost, 12);
    expect(faultInCells(rows, ring(0, 0, 1, 1, 2, 0), rule) === null).toBe(cost < 4);
  });
});

describeWithData('the oracles, on published lengths', () => {
  const rows = rowsOfMap(readData('grid/den312d.map'));

  test('any angle', () => {
    const oracle = new Oracle(Space.fromRows(rows));
    for (const { from, to, length } of queriesOfScenario(readData('grid/den312d.anyangle.scen')).slice(-60)) {
      expect(oracle.solve(from, to).cost).toBeCloseTo(length, 6);
    }
  });

  test('cells', () => {
    for (const { from, to, length } of queriesOfScenario(readData('grid/den312d.map.scen')).slice(-10)) {
      expect(solveCells(rows, from, to).cost).toBeCloseTo(length, 2);
    }
  });

  test('the mesh of Aurora has the area of its open cells', () => {
    const open = rowsOfMap(readData('grid/Aurora.map')).join('').replaceAll('#', '').length;
    expect(sum(polygonsOfMesh(readData('mesh/aurora-merged.mesh')).boundary.map(areaOf))).toBe(open);
  });
});
