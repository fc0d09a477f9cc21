// Reshaping paths, judged by distances to the blocked cells themselves.
import { Curve, Grid, NavMesh } from 'tautline';
import { clearance, randomFrom, rowsOf } from './support/crowds.js';
import { box, distance, legsOf, lengthOf, point as P } from './support/geometry.js';

const open = () => new Grid(30, 30);
const turn = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b)));
const kinksOf = (curve) =>
  curve.pieces.filter(({ start, heading }) => start > 0 && turn(heading, curve.at(start - 1e-9).heading) > 1e-6);

function expectClear(grid, curve, radius) {
  const isDeepInWall = ({ x, y }) =>
    [-1e-9, 1e-9].every((dx) => [-1e-9, 1e-9].every((dy) => grid.isBlocked(Math.floor(x + dx), Math.floor(y + dy))));
  const isTooNear = (at) => (radius > 0 ? clearance(grid, 1, at, radius) < radius - 1e-7 : isDeepInWall(at));
  expect(curve.sample(0.04).filter(isTooNear)).toEqual([]);
}

/** Paths among random blocks: the shortest line, and the centres of cells. */
function* randomPaths(count) {
  const random = randomFrom(11);
  for (let made = 0; made < count; ) {
    const blocks = Array.from({ length: 18 }, () => [26, 26, 5, 5].map((most) => Math.floor(most * random())));
    const grid = Grid.fromRows(
      rowsOf(28, 28, (x, y) => blocks.some(([u, v, w, h]) => x >= u && x <= u + w && y >= v && y <= v + h)),
    );
    const [from, to] = [P(0, Math.floor(28 * random())), P(27, Math.floor(28 * random()))];
    const radius = [0, 0.3, 0.5][made % 3];
    const cells = grid.findCellPath(from, to).points.map((cell) => grid.centerOf(cell));
    if (cells.length > 0)
      yield { grid, radius, points: made++ % 2 ? cells : grid.findPath(cells[0], cells.at(-1), { radius }).points };
    grid.dispose();
  }
}

test('a curve is sampled by distance', () => {
  const curve = Curve.fromPoints([P(0, 0), P(0, 0), P(3, 4), P(3, 9)]);
  expect([curve.distance, curve.pieces.length]).toEqual([10, 2]);
  expect(curve.at(2.5)).toEqual({
    x: 1.5,
    y: 2,
    heading: expect.closeTo(Math.atan2(4, 3), 14),
    curvature: 0,
    reverse: false,
  });
  expect([curve.at(-1), curve.at(6), curve.at(Number.POSITIVE_INFINITY)]).toMatchObject([P(0, 0), P(3, 5), P(3, 9)]);
  expect(curve.sample(3)).toMatchObject([P(0, 0), P(1.5, 2), P(3, 4), P(3, 6.5), P(3, 9)]);
  expect(() => new Curve([P(0, 0), P(1, 1)])).toThrow(/Curve.fromPoints/);
  expect(Curve.fromPoints([P(1, 2)]).sample(1)).toMatchObject([P(1, 2)]);
});

test('smoothing leaves only the corners that a wall makes', () => {
  const grid = Grid.fromRows(['.....', '####.', '####.']);
  const steps = [0, 1, 2, 3, 4].map((x) => P(x + 0.5, 0.5)).concat(P(4.5, 1.5), P(4.5, 2.5));
  expect(grid.smoothPath(steps, { radius: 0.4 })).toEqual([P(0.5, 0.5), P(4.5, 0.5), P(4.5, 2.5)]);
  expect(open().smoothPath(steps)).toEqual([P(0.5, 0.5), P(4.5, 2.5)]);
  expect([grid.smoothPath([]), grid.smoothPath([P(1, 0), P(1, 0)])]).toEqual([[], [P(1, 0)]]);
});

test('in the open, an arc cuts the corner', () => {
  const curve = open().roundCorners([P(2, 2), P(7, 2), P(12, 2), P(12, 12)], { turningRadius: 3 });
  expect(curve.distance).toBeCloseTo(14 + 1.5 * Math.PI, 12);
  expect(curve.pieces.map(({ curvature }) => curvature)).toEqual([0, 1 / 3, 0]);
  expect(distance(curve.at(curve.distance / 2), P(9 + 3 / Math.SQRT2, 5 - 3 / Math.SQRT2))).toBeLessThan(1e-12);
});

test.each([0, 0.5, 1])('round the end of a wall, a unit of radius %f swings wide on the full turn radius', (radius) => {
  const grid = Grid.fromRows(rowsOf(30, 30, (x, y) => x === 15 && y < 15));
  const curve = grid.roundCorners(grid.findPath(P(8, 3), P(23, 3), { radius }).points, { radius, turningRadius: 3 });
  expect(curve.pieces.map(({ curvature }) => curvature)).toEqual([0, -1 / 3, 0]);
  expect(kinksOf(curve)).toEqual([]);
  expectClear(grid, curve, radius);
});

test('where there is no room, an arc is tighter', () => {
  const grid = Grid.fromRows(rowsOf(12, 12, (x, y) => x < 10 && y > 1));
  const curve = grid.roundCorners(grid.findPath(P(1, 1), P(11, 11), { radius: 0.5 }).points, {
    radius: 0.5,
    turningRadius: 20,
  });
  expect(1 / Math.max(...curve.pieces.map(({ curvature }) => curvature))).toBeGreaterThan(1);
  expect(kinksOf(curve)).toEqual([]);
  expectClear(grid, curve, 0.5);
});

test('rounded paths are whole, clear of walls, smooth where there is room, and not much longer', () => {
  for (const { grid, radius, points } of randomPaths(60)) {
    for (const turningRadius of [0.2, 1, 4]) {
      const curve = grid.roundCorners(points, { radius, turningRadius });
      expectClear(grid, curve, radius);
      expect([curve.at(0), curve.at(curve.distance)]).toMatchObject([points[0], points.at(-1)]);
      expect(legsOf(curve.pieces).filter(([a, b]) => distance(a.to, b.from) > 1e-9)).toEqual([]);
      expect(
        curve.pieces.filter(({ curvature }) => curvature !== 0 && Math.abs(curvature) < 1 / turningRadius - 1e-9),
      ).toEqual([]);
      expect(curve.distance).toBeLessThan(1.25 * lengthOf(points));
      // Only the widest unit can fill a passage, and so have no room to swing.
      if (radius < 0.5) expect(kinksOf(curve)).toEqual([]);
    }
  }
});

test('eight headings make a straight run and a diagonal', () => {
  expect(open().restrictHeadings([P(1, 1), P(11, 5)])).toMatchObject([
    P(1, 1),
    { x: expect.closeTo(7, 12), y: 1 },
    P(11, 5),
  ]);
});

test.each([4, 8, 16])('smoothed paths keep to %i headings and clear of walls', (directions) => {
  const sector = (2 * Math.PI) / directions;
  for (const { grid, radius, points } of randomPaths(30)) {
    const smooth = grid.smoothPath(points, { radius });
    expectClear(grid, Curve.fromPoints(smooth), radius);
    expect(lengthOf(smooth)).toBeLessThanOrEqual(lengthOf(points) + 1e-9);
    const kept = grid.restrictHeadings(smooth, { radius, directions });
    expect([kept[0], kept.at(-1)]).toEqual([points[0], points.at(-1)]);
    const sectors = legsOf(kept).map(([a, b]) => Math.atan2(b.y - a.y, b.x - a.x) / sector);
    expect(sectors.filter((count) => Math.abs(count - Math.round(count)) > 1e-6)).toEqual([]);
    expect(lengthOf(kept)).toBeLessThanOrEqual(lengthOf(smooth) / Math.cos(sector / 2) + 1e-9);
    expectClear(grid, Curve.fromPoints(kept), radius);
  }
});

test('a slanted passage takes many small steps, and the tip of a slanted spike cannot be reached', () => {
  const passage = NavMesh.fromPolygons({ boundary: [P(0, 0), P(20, 8), P(20, 8.5), P(0, 0.5)] });
  const kept = passage.restrictHeadings([P(0, 0.25), P(20, 8.25)]);
  expect([kept.length > 10, passage.isPathClear(kept)]).toEqual([true, true]);
  const spike = NavMesh.fromPolygons({ boundary: [P(0, 0), P(20, 6), P(20, 10)] });
  expect(spike.restrictHeadings([P(19, 8), P(0, 0)])).toEqual([]);
});

test('mistakes are errors', () => {
  const world = NavMesh.fromPolygons({ boundary: box(0, 0, 9, 9) });
  const line = [P(1, 1), P(5, 3)];
  expect(() => world.smoothPath([P(1, 1), null])).toThrow(/the points\[1\] must be/);
  expect(() => world.smoothPath([P(1, 1e300)])).toThrow(/1e15/);
  expect(() => world.roundCorners(line, { radius: 1 })).toThrow(/turningRadius must be/);
  expect(() => world.roundCorners([], { turningRadius: 1 })).toThrow(/1 or more points/);
  expect(() => world.restrictHeadings(line, { directions: 6 })).toThrow(/4, 8, 16 or 32, but is 6/);
  expect(() => Curve.fromPoints([])).toThrow(/at least 1 point/);
  expect(() => Curve.fromPoints(line).at(Number.NaN)).toThrow(/a number/);
  expect(() => Curve.fromPoints(line).sample(1e-12)).toThrow(expect.objectContaining({ code: 'too-large' }));
});

test('legs that graze a corner are joined only if they stay clear', () => {
  const grid = Grid.fromRows(['.....', '.#...', '..#..', '..#..', '..#..']);
  const { points } = grid.findPath(P(2.5, 1.5), P(4.5, 4.5));
  expect(grid.isPathClear(grid.restrictHeadings(points))).toBe(true);
});
