import assert from 'node:assert/strict';
import { Grid, NavMesh } from 'tautline';
import { oneOf, whole } from './support/arbitraries.js';
import { solvedIn } from './support/cases.js';
import { between, box, distance, distanceToSegment, key, lengthOf, point, ring, same } from './support/geometry.js';
import { methodsFor } from './support/methods.js';
import { NUDGE, Oracle } from './support/oracle.js';
import { about, assertClose, assertLegal } from './support/verdict.js';
import { forAllWorlds, KINDS } from './support/worlds.js';

const LOOSE = 10 * NUDGE;

function assertValidEnd(world, p) {
  assert.equal(world.findPath(p, p).status, 'found', `${key(p)} is not a valid end`);
}

/** For a path whose last point the library computed: that may lie within rounding of a wall, on either side. */
function assertLegalToComputedEnd(world, space, { points, distance: length }) {
  assertValidEnd(world, points.at(-1));
  assertClose(length, lengthOf(points), 1e-9, 'the distance');
  if (points.length === 1) return;
  const [before, end] = points.slice(-2);
  const short = between(end, before, Math.min(1, 1e-6 / distance(end, before)));
  const nudges = [0, 1e-9, -1e-9].flatMap((dx) => [0, 1e-9, -1e-9].map((dy) => point(short.x + dx, short.y + dy)));
  const faults = nudges.map((last) => space.faultIn([...points.slice(0, -1), last]));
  assertLegal(faults.includes(null) ? null : faults[0], points);
}

describe.each(KINDS)('on a %s', (kind) => {
  /** Runs `check` on each query of many random worlds. */
  function forAllQueries(runs, more, check) {
    forAllWorlds(kind, runs, more, (input) => {
      const oracle = new Oracle(input.space);
      for (const [from, to] of input.queries) about('query', from, to, () => check({ ...input, oracle, from, to }));
    });
  }

  test('lineOfSight and isPathClear say whether the straight path is legal', () => {
    forAllQueries(400, {}, ({ world, space, from, to }) => {
      const legal = space.faultIn([from, to]) === null;
      assert.equal(world.lineOfSight(from, to), legal);
      assert.equal(world.isPathClear([from, to]), legal);
    });
  });

  test('isPathClear follows a path through its bends', () => {
    forAllWorlds(kind, 400, {}, ({ world, space, queries }) => {
      for (const corner of space.corners.slice(0, 30)) {
        for (const [from, to] of queries) {
          const path = [from, corner, to];
          about(`by ${key(corner)}`, from, to, () => assert.equal(world.isPathClear(path), !space.faultIn(path)));
        }
      }
    });
  });

  test('isReachable agrees with the oracle', () => {
    forAllQueries(200, {}, ({ world, oracle, from, to }) => {
      assert.equal(world.isReachable(from, to), oracle.solve(from, to).status === 'found');
    });
  });

  test('raycast stops at the first wall, on a valid end', () => {
    forAllQueries(400, {}, ({ world, space, from, to }) => {
      if (!space.isFree(from)) return;
      const hit = world.raycast(from, to);
      assert.equal(hit === null, space.faultIn([from, to]) === null, `the hit is ${JSON.stringify(hit)}`);
      if (!hit) return;
      assertClose(distanceToSegment(from, to, hit.point), 0, 1e-9, 'the distance from the ray');
      assertClose(space.clearance(hit.point, hit.point), 0, 1e-9, 'the distance from a wall');
      assertClose(hit.distance, distance(from, hit.point), 1e-9, 'the distance');
      assertClose(Math.hypot(hit.normal.x, hit.normal.y), 1, 1e-12, 'the length of the normal');
      const approach = hit.normal.x * (to.x - from.x) + hit.normal.y * (to.y - from.y);
      assert.ok(approach <= 1e-9, 'the normal points along the ray');
      assertValidEnd(world, hit.point);
      // Multiples of 2^-20 keep a point of a lattice ray exactly on it.
      const along = (length) => between(from, to, Math.round((length / distance(from, to)) * 2 ** 20) / 2 ** 20);
      if (![from, to].every(({ x, y }) => Number.isInteger(2 * x) && Number.isInteger(2 * y))) return;
      if (hit.distance > 1e-3) {
        const before = along(hit.distance - 1e-4);
        const [start] = space.freeWedges(from);
        assert.ok(
          space.passages(from, before).some(([wedge]) => wedge === start),
          'it passed a wall',
        );
      }
      const beyond = along(Math.min(hit.distance + 1e-4, distance(from, to)));
      assert.notEqual(space.faultIn([from, beyond]), null, `it stopped early, at ${key(hit.point)}`);
    });
  });

  test('nearestPoint is as near as the oracle finds, and a valid end', () => {
    forAllQueries(200, { shift: oneOf(0, 0, -5.5, 20) }, ({ world, space, oracle, from, shift }) => {
      const p = point(from.x + shift, from.y);
      const nearest = world.nearestPoint(p);
      assertClose(nearest ? distance(p, nearest) : Infinity, oracle.gapTo(p), LOOSE, 'the gap');
      if (nearest) assertValidEnd(world, nearest);
      if (shift === 0 && space.isFree(p)) assert.ok(same(nearest, p), 'a free point was moved');
    });
  });

  test('randomPoint is free, repeats with its seed, and can be reached from `from`', () => {
    forAllQueries(100, { seed: whole(0, 1e9) }, ({ world, space, oracle, from, seed }) => {
      if (!space.isFree(from)) return;
      assert.ok(space.isFree(world.randomPoint()));
      const p = world.randomPoint({ seed, from });
      assert.equal(oracle.solve(from, p).status, 'found');
      assert.ok(same(world.randomPoint({ seed, from }), p));
    });
  });

  describe.each(methodsFor(kind))('by $label', ({ options, optimal }) => {
    test('closest goes as near as can be, by the shortest way', () => {
      forAllQueries(50, {}, ({ world, space, oracle, from, to }) => {
        if (!space.isFree(from)) return;
        const path = world.findPath(from, to, { ...options, closest: true });
        const costs = oracle.costsFrom(from);
        assert.equal(path.status, costs(to) < Infinity ? 'found' : 'partial');
        const end = path.points.at(-1);
        const gap = oracle.gapTo(to, (p) => costs(p) < Infinity);
        assertClose(distance(end, to), gap, LOOSE, 'the gap');
        if (path.status === 'found') return;
        assertLegalToComputedEnd(world, space, path);
        if (optimal) assertClose(path.distance, world.findPath(from, end).distance, LOOSE, 'the distance');
      });
    });

    test('snap moves a blocked end no further than it may', () => {
      forAllQueries(50, { snap: oneOf(0.13, 0.77, 2.9) }, ({ world, oracle, from, to, snap }) => {
        const path = world.findPath(from, to, { ...options, snap });
        const gaps = [oracle.gapTo(from), oracle.gapTo(to)];
        if (gaps[0] > snap) return assert.equal(path.status, 'start-blocked');
        if (gaps[1] > snap) return assert.equal(path.status, 'goal-blocked');
        if (path.status !== 'found') return assert.equal(path.status, 'unreachable');
        assertClose(distance(from, path.points[0]), gaps[0], LOOSE, 'the move of the start');
        return assertClose(distance(to, path.points.at(-1)), gaps[1], LOOSE, 'the move of the goal');
      });
    });
  });

  test.each(methodsFor(kind, { needs: 'within' }))('within, by $label, is the shortest path to the disc', (method) => {
    forAllQueries(100, { within: oneOf(0.37, 1.23, 3.71) }, ({ world, space, oracle, from, to, within }) => {
      if (!space.isFree(from) || !space.isFree(to)) return;
      const path = world.findPath(from, to, { ...method.options, within });
      const cost = oracle.costToDisc(from, to, within);
      assert.equal(path.status, cost < Infinity ? 'found' : 'unreachable');
      if (cost === Infinity) return;
      assert.ok(distance(path.points.at(-1), to) <= within + 1e-9, 'it stops short');
      assertLegalToComputedEnd(world, space, path);
      if (method.optimal) assertClose(path.distance, cost, LOOSE, 'the distance');
    });
  });

  test.each(methodsFor(kind, { needs: 'goals' }))('$label finds the nearest of many goals', (method) => {
    forAllWorlds(kind, 200, {}, ({ world, space, queries }) => {
      const goals = queries.map(([, to]) => to);
      for (const [from] of queries.filter(([start]) => space.isFree(start)).slice(0, 3)) {
        const pairs = goals.map((to) => [from, to]);
        const costs = solvedIn(space, pairs).map(({ expected }) => expected.cost);
        const path = world.findPath(from, goals, method.options);
        about(method.label, from, goals[0], () => {
          assert.equal(path.status === 'found', Math.min(...costs) < Infinity);
          if (path.status !== 'found') return assert.equal(path.goalIndex, -1);
          assert.ok(same(path.points.at(-1), goals[path.goalIndex]), 'it ends at another goal than it says');
          if (method.optimal) assertClose(path.cost, Math.min(...costs), 1e-9, 'the cost');
          return assertLegal(space.faultIn(path.points), path.points);
        });
      }
    });
  });
});

test('raycast gives the point, normal and distance of a slanted wall', () => {
  const mesh = NavMesh.fromPolygons({ boundary: box(0, 0, 10, 10), obstacles: [ring(4, 1, 8, 1, 8, 9, 7, 5)] });
  const close = (x, y) => ({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });
  const hit = { point: close(5.5, 3), normal: close(-0.8, 0.6), distance: expect.closeTo(4.5, 9) };
  expect(mesh.raycast(point(1, 3), point(9, 3))).toEqual(hit);
});

test('every point given is a valid end at an awkward cell size', () => {
  forAllWorlds('grid', 200, { size: oneOf(0.1, 1 / 3, 0.7, 1e-3) }, ({ scene, queries, size }) => {
    const grid = Grid.fromRows(scene.rows, { cellSize: point(size, size * 1.1), origin: point(0.1, -7.3) });
    for (const ends of queries) {
      const [a, b] = ends.map(({ x, y }) => point(0.1 + x * size, -7.3 + y * size * 1.1));
      const start = grid.nearestPoint(a);
      if (!start) continue;
      const path = grid.findPath(start, b, { closest: true });
      const given = [start, grid.raycast(start, b)?.point ?? start, grid.randomPoint(), ...path.points];
      for (const p of given) assertValidEnd(grid, p);
      assert.ok(grid.isPathClear(path), `its own path ${path.points.map(key).join(' ')} is not clear`);
    }
    grid.dispose();
  });
});

test('randomPoint is uniform over the area, however that is cut', () => {
  const grid = Grid.fromRows(['.#...', '.#...']);
  const points = Array.from({ length: 4000 }, (_, seed) => grid.randomPoint({ seed }));
  // Each of the 8 open cells expects 500, with a standard deviation of 21.
  const counts = new Map();
  for (const cell of points.map((p) => key(grid.cellAt(p)))) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  expect([...counts.values()].filter((count) => Math.abs(count - 500) < 100)).toHaveLength(8);
});

test('a world with no free space has no nearest or random point', () => {
  const grid = Grid.fromRows(['##']);
  expect([grid.nearestPoint(point(1, 0.5)), grid.randomPoint()]).toEqual([null, null]);
});
