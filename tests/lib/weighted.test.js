import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Grid, load, NavMesh } from 'tautline';
import { anyShape, oneOf, several, whole } from './support/arbitraries.js';
import { box, distance, legsOf, lengthOf, point, ring, same, sum } from './support/geometry.js';
import {
  CLOSED_FORMS,
  gridOfCosts,
  meshOfPolygons,
  RANDOM_KINDS,
  randomCase,
  worldsOfBands,
} from './support/terrain-cases.js';
import * as oracle from './support/terrain-oracle.js';
import { about, assertClose, assertLegal, errorFrom } from './support/verdict.js';
import { forAllWorlds, KINDS } from './support/worlds.js';

const { hypot, sqrt } = Math;

/** Finds a path, and checks that its ends, its distance and its cost are those of its points. */
function pathIn(world, field, from, to, options) {
  const path = world.findPath(from, to, options);
  about('the path', from, to, () => {
    assert.equal(path.status, 'found');
    assert.ok(same(path.points[0], from) && same(path.points.at(-1), to), 'its ends are wrong');
    assertClose(path.distance, lengthOf(path.points), 1e-9, 'its distance');
    assertClose(path.cost, oracle.integralAlong(field, path.points), 1e-8, 'its cost, beside the integral,');
  });
  return path;
}

// Mud from x = 10 to x = 20, across a field of 30 by 20.
const MUDDY = { boundary: box(0, 0, 30, 20), regions: [[box(10, -1, 20, 21), 3]] };
const muddyGrid = () =>
  gridOfCosts(Array.from({ length: 20 }, () => [1, 3, 1].flatMap((cost) => new Array(10).fill(cost))));
const MUDDY_WORLDS = [
  ['grid', muddyGrid],
  ['navmesh', () => meshOfPolygons(MUDDY)],
];

describe('a path over terrain', () => {
  test.each(Object.keys(CLOSED_FORMS))('costs what the closed form gives for %s, and bends only at borders', (name) => {
    const known = CLOSED_FORMS[name];
    for (const { world, field, from, to } of worldsOfBands(known)) {
      const path = pathIn(world, field, from, to);
      assertClose(path.cost / known.cost, 1, 1e-7, 'the share of the closed form');
      assert.equal(path.points.length, name.includes('critical') ? 4 : known.bands.length + 1);
      assert.equal(path.optimal, false);
    }
  });

  test.each(RANDOM_KINDS)('is within 1 in 100 of a brute force on average, and 3 at worst: %s', (kind) => {
    const excesses = [];
    for (let seed = 0; seed < (kind === 'polygons' ? 5 : 9); seed++) {
      const { world, field, ends, costs } = randomCase(kind, seed);
      for (const [i, end] of ends.entries()) {
        if (costs[i] === Infinity) assert.equal(world.findPath(ends[0], end).status, 'unreachable');
        else if (costs[i] > 0) excesses.push(pathIn(world, field, ends[0], end).cost / costs[i] - 1);
      }
    }
    expect(excesses.length).toBeGreaterThan(50);
    expect(sum(excesses) / excesses.length).toBeLessThan(0.01);
    expect(Math.max(...excesses)).toBeLessThan(0.03);
  });

  test.each(Object.keys(oracle.TERRAINS))('is never dearer than any 8-direction path, however coarse: %s', (kind) => {
    const side = 14;
    for (let seed = 0; seed < 6; seed++) {
      const costs = oracle.TERRAINS[kind](oracle.randomFrom(seed), side);
      const [cellSize, origin] = seed % 2 ? [point(0.3, 0.7), point(-2.1, 5)] : [point(1, 1), point(0, 0)];
      costs[3][5] = 1;
      const [grid, field] = [gridOfCosts(costs, { cellSize, origin }), oracle.fieldOfCells(costs, cellSize, origin)];
      const from = grid.centerOf(point(5, 3));
      for (const [cell, most] of oracle.cheapestByEightWays(costs, point(5, 3), cellSize).entries()) {
        if (most === Infinity) continue;
        const to = grid.centerOf(point(cell % side, Math.floor(cell / side)));
        const { cost } = pathIn(grid, field, from, to, { precision: cell % 4 === 3 ? 1 : 0.1 });
        assert.ok(cost <= most * (1 + 1e-12), `${cost} is dearer than ${most}`);
      }
    }
  });

  test('stops on the near rim of a disc that lies across an edge', () => {
    const random = oracle.randomFrom(1);
    const mesh = NavMesh.fromPolygons({ boundary: [point(0, 0), point(10, 0), point(10, 10), point(0, 10)] });
    mesh.addRegion([point(6, 4), point(0, 2), point(8, 4)], 10);
    expect(mesh.findPath(point(4, 6), point(1, 7), { within: 3 }).cost).toBeCloseTo(sqrt(10) - 3, 9);
    for (let i = 0; i < 300; i++) {
      const [from, to] = [0, 1].map(() => point(10 * random(), 4.1 + 5.9 * random()));
      const within = 3 * random();
      const straight = Math.max(distance(from, to) - within, 0);
      assertClose(mesh.findPath(from, to, { within }).cost, straight, 0.03 * straight + 1e-9, `query ${i}`);
    }
  });

  test('runs along the side of a cheap cell, and from corner to corner of a chequerboard', () => {
    const chequers = Array.from({ length: 8 }, (_, y) => Array.from({ length: 8 }, (_, x) => ((x + y) % 2 ? 9 : 1)));
    const grid = gridOfCosts(chequers);
    expect(grid.findPath(point(0, 3), point(8, 3)).cost).toBe(8);
    expect(grid.findPath(point(0, 0), point(8, 8)).cost).toBeCloseTo(8 * Math.SQRT2, 12);
  });

  test('gets nothing from the cost of a blocked cell', () => {
    const grid = Grid.fromRows(['####', '....']);
    for (let x = 0; x < 8; x++) grid.setCost(x % 4, x >> 2, x < 4 ? 0.1 : 2);
    expect(grid.findPath(point(0, 1), point(4, 1)).cost).toBe(8);
  });

  test('is cheaper, on the whole, for more precision', () => {
    const grid = gridOfCosts(oracle.TERRAINS['a different cost in every cell'](oracle.randomFrom(1), 40));
    const run = (precision) =>
      [3, 11, 19, 27, 35].map((y) => grid.findPath(point(0, y), point(40, 40 - y), { precision }));
    const [rough, fine] = [run(0.25), run(4)];
    expect(sum(fine.map((path) => path.cost))).toBeLessThan(sum(rough.map((path) => path.cost)));
    expect(fine[0].stats.expanded).toBeGreaterThan(rough[0].stats.expanded);
    expect(errorFrom(() => run(0)).message).toBe('precision must be a number from 0.1 to 100, but is 0');
  });

  test.each(KINDS)('is legal in any %s, for any radius and wherever its ends are moved to', (kind) => {
    const paint = several(fc.tuple(anyShape, whole(0, 80), oneOf(0.25, 0.5, 2, 7)), 1, 12);
    const options = fc.record({
      radius: oneOf(0, 0, 0.3, 0.5),
      snap: oneOf(0, 1),
      closest: fc.boolean(),
      within: oneOf(0, 0, 1.5),
    });
    forAllWorlds(kind, 250, { paint, options }, ({ world, space, queries, paint, options }) => {
      for (const [shape, cell, cost] of paint.slice(0, kind === 'grid' ? 12 : 3)) {
        if (kind === 'grid') world.setCost(cell % world.width, Math.floor(cell / 9) % world.height, cost);
        else world.addRegion(shape, cost);
      }
      for (const [from, to] of queries) {
        about('the path', from, to, () => {
          const [path, plain] = [true, false].map((costs) => world.findPath(from, to, { ...options, costs }));
          assert.equal(path.status, plain.status);
          if (path.points.length === 0) return;
          assert.ok(world.isPathClear(path, { radius: options.radius }), `${JSON.stringify(path.points)} is not clear`);
          const clearance = Math.min(...legsOf(path.points).map(([a, b]) => space.clearance(a, b)));
          assert.ok(clearance >= options.radius - 1e-9, `it passes ${clearance} from a wall`);
          if (kind === 'grid') assertLegal(space.faultIn(path.points), path.points);
          assert.ok(
            path.distance >= plain.distance - 1e-9 && path.cost <= 7.3 * plain.distance + 1e-9,
            `it costs ${path.cost}, beside ${plain.distance}`,
          );
          if (options.within === 0) assert.deepEqual(path.points.at(-1), plain.points.at(-1));
        });
      }
    });
  });
});

describe.each(MUDDY_WORLDS)('terrain on a %s', (_, make) => {
  const field = oracle.fieldOfPolygons(MUDDY);
  const [from, to] = [point(2.5, 2.5), point(27.5, 17.5)];

  test('is ignored for costs: false, which is exact again, and prepared or not is otherwise never ignored', () => {
    const world = make();
    const weighted = pathIn(world, field, from, to);
    world.prepare();
    expect(world.findPath(from, to)).toEqual(weighted);
    expect(world.findPath(from, to, { costs: false })).toMatchObject({
      points: [from, to],
      cost: sqrt(850),
      optimal: true,
    });
    expect(world.findPath(from, to, { costs: false, algorithm: 'refraction' }).cost).toBe(sqrt(850));
    expect(errorFrom(() => world.findPath(from, to, { algorithm: 'polyanya' })).message).toMatch(
      /cannot honour terrain/,
    );
  });

  test('counts for a round unit', () => {
    const world = make();
    if (world instanceof Grid) for (let y = 0; y < 15; y++) world.setBlocked(15, y, true);
    else world.addObstacle(box(15, 0, 16, 15));
    const path = pathIn(world, field, point(10, 16), point(22, 2), { radius: 1 });
    expect(path.points.some(({ x, y }) => x > 15 && x < 17 && y === Math.min(y, 16) && y > 15.9)).toBe(true);
    expect(path.cost).toBeLessThan(3 * 10 + hypot(2, 14));
  });

  test('decides which of many goals is nearest', () => {
    const path = make().findPath(point(9, 1), [point(16, 1), point(9, 19), point(-1, 1)]);
    expect([path.goalIndex, path.cost]).toEqual([1, 18]);
  });

  test('decides where to stop within a distance', () => {
    // The rim is nearest in the mud, but cheapest where it leaves the mud's near side.
    const path = make().findPath(point(10, 1), point(13, 15), { within: 5 });
    const rim = Array.from({ length: 2000 }, (_, i) => point(13 + 5 * Math.cos(i / 318), 15 + 5 * Math.sin(i / 318)));
    const best = Math.min(...rim.map(({ x, y }) => (x <= 10 ? hypot(x - 10, y - 1) : y - 1 + (x - 10) * sqrt(8))));
    expect(path.cost).toBeCloseTo(best, 1);
    expect(distance(path.points.at(-1), point(13, 15))).toBeLessThanOrEqual(5);
    expect(make().findPath(point(5, 10), point(18, 10), { within: 2 }).cost).toBeCloseTo(5 + 3 * 6, 9);
  });

  test('gives the same path in slices, in a batch and after loading', () => {
    const world = make();
    const path = world.findPath(from, to);
    const search = world.startSearch(from, to);
    let [sliced, steps] = [null, 0];
    for (; !sliced; steps++) sliced = search.step(1);
    expect([sliced, steps >= path.stats.expanded]).toEqual([path, true]);
    const batch = world.findPaths(Float64Array.of(from.x, from.y, to.x, to.y));
    expect([...batch.points]).toEqual(path.points.flatMap(({ x, y }) => [x, y]));
    expect(load(world.save()).findPath(from, to)).toEqual(path);
    expect(world.findPath(from, to, { maxExpansions: 2 }).status).toBe('gave-up');
  });

  test('is followed through an edit, even by a search that has begun', () => {
    const world = make();
    const search = world.startSearch(point(5, 5), point(25, 5));
    expect(search.step(1)).toBeNull();
    if (world instanceof Grid) for (let x = 10; x < 20; x++) world.setCost(x, 4, 0.5);
    else world.addRegion(box(10, 4, 20, 5), 0.5);
    expect(search.step(Infinity).cost).toBeCloseTo(15, 9);
  });

  test('is traced as intervals with their roots', () => {
    const { trace, stats } = make().findPath(point(2, 2), point(27, 17), { trace: true });
    const expanded = [...trace].filter(({ kind }) => kind === 'expand');
    expect(expanded.map(({ points }) => points.length)).toEqual([1, ...new Array(stats.expanded - 1).fill(3)]);
  });
});

describe('regions', () => {
  const [from, to] = [point(5, 10), point(25, 10)];

  test('count the later where they overlap, and give way to the earlier when removed', () => {
    const mesh = NavMesh.fromPolygons({ boundary: MUDDY.boundary });
    const costs = [];
    const ids = [
      [10, 20, 3],
      [12, 14, 1],
      [13, 22, 0.5],
    ].map(([left, right, cost]) => {
      const id = mesh.addRegion(box(left, -1, right, 21), cost);
      costs.push(mesh.findPath(from, to).cost);
      return id;
    });
    const loaded = load(mesh.save());
    for (const id of [ids[1], ids[2], ids[0]]) {
      loaded.removeRegion(id);
      costs.push(loaded.findPath(from, to).cost);
    }
    expect(costs.map((cost) => Number(cost.toFixed(9)))).toEqual([40, 36, 19.5, 21.5, 40, 20]);
    expect(loaded.findPath(from, to).optimal).toBe(true);
    expect(loaded.addRegion(box(0, 0, 1, 1), 1)).toBe(4);
    expect(loaded.findPath(from, to).optimal).toBe(true);
  });

  test('may have holes', () => {
    const mesh = NavMesh.fromPolygons({ boundary: MUDDY.boundary });
    mesh.addRegion([box(10, -9, 20, 29), box(12, -1, 18, 21)], 3);
    expect(mesh.findPath(from, to).cost).toBeCloseTo(28, 9);
  });

  test('make a link worth taking, and are paid for on each side of it', () => {
    const mesh = meshOfPolygons(MUDDY);
    const id = mesh.addLink(point(11, 10), point(19, 10), { cost: 12 });
    const path = mesh.findPath(from, to);
    expect([path.links, path.points.slice(path.links[0].index).at(1)]).toEqual([[{ id, index: 1 }], point(19, 10)]);
    expect(path.cost).toBeCloseTo(28, 9);
    mesh.addLink(point(1, 10), point(29, 10), { cost: 0, oneWay: true });
    expect([mesh.findPath(from, to).cost, mesh.findPath(to, from).cost]).toEqual([8, path.cost]);
  });

  test('refuse a bad call, and are unchanged by it', () => {
    const mesh = meshOfPolygons(MUDDY);
    const obstacle = mesh.addObstacle(box(1, 1, 2, 2));
    for (const cost of [0, -1, Number.NaN, Infinity, '2', undefined]) {
      expect(errorFrom(() => mesh.addRegion(box(0, 0, 9, 9), cost)).message).toMatch(/^the cost must be/);
    }
    expect(errorFrom(() => mesh.addRegion(ring(0, 0, 1, 1), 2)).message).toMatch(/at least 3 points/);
    expect(errorFrom(() => mesh.removeRegion(obstacle)).code).toBe('unknown-id');
    expect(errorFrom(() => mesh.removeObstacle(1)).code).toBe('unknown-id');
    expect(mesh.findPath(from, to).cost).toBeCloseTo(40, 9);
  });
});
