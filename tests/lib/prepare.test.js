// The index. Its answers are checked with every other algorithm's, as 'hubs'; this is about its life.
import { Grid, NavMesh } from 'tautline';
import { anyBox, several, whole } from './support/arbitraries.js';
import { solvedIn } from './support/cases.js';
import { box, point } from './support/geometry.js';
import { FIELD, PILLARS } from './support/samples.js';
import { assertPath, errorFrom } from './support/verdict.js';
import { forAllWorlds, KINDS, spaceOf } from './support/worlds.js';

const AUTO = { label: 'auto', optimal: true };
const cross = (world, options) => world.findPath(FIELD.from, FIELD.to, options);
const online = cross(Grid.fromRows(PILLARS));

test.each(KINDS)('no answer on a prepared %s is stale after an edit, or once it is prepared again', (kind) => {
  const edits = several(kind === 'grid' ? whole(0, 80) : anyBox, 1, 3);
  forAllWorlds(kind, 100, { edits }, ({ scene, world, queries, edits }) => {
    let current = scene;
    const check = (prepared) => {
      expect(world.isPrepared()).toBe(prepared);
      for (const one of solvedIn(spaceOf(current), queries)) assertPath(world, AUTO, one);
    };
    for (const edit of edits) {
      expect(world.prepare().status).toBe('prepared');
      check(true);
      if (kind === 'grid') {
        const [x, y] = [edit % world.width, Math.floor(edit / 9) % world.height];
        world.setBlocked(x, y, !world.isBlocked(x, y));
        current = { rows: world.toRows() };
      } else {
        world.addObstacle(edit);
        current = { heap: { ...current.heap, obstacles: [...current.heap.obstacles, edit] } };
      }
      check(false);
    }
  });
});

test("'auto' uses the index, for the radius that was prepared and no other", () => {
  const grid = Grid.fromRows(PILLARS);
  const wide = cross(grid, { radius: 0.3 });
  expect(grid.prepare({ radius: 0.3 })).toEqual({ status: 'prepared', bytes: expect.any(Number) });
  expect([grid.isPrepared({ radius: 0.3 }), grid.isPrepared()]).toEqual([true, false]);
  const indexed = cross(grid, { radius: 0.3 });
  expect(indexed).toEqual(cross(grid, { radius: 0.3, algorithm: 'hubs' }));
  expect(indexed.distance).toBeCloseTo(wide.distance, 9);
  expect(indexed.stats.expanded).toBeLessThan(wide.stats.expanded);
  expect(cross(grid)).toEqual(online);
});

test('a link added to a prepared mesh is taken', () => {
  const mesh = NavMesh.fromPolygons({ boundary: box(0, 0, 10, 10), obstacles: [box(4, 2, 6, 9)] });
  mesh.prepare();
  mesh.addLink(point(3, 5), point(7, 5), { cost: 1 });
  expect(mesh.findPath(point(0, 5), point(10, 5)).cost).toBe(3 + 1 + 3);
});

test('an index over its budget is declined, and leaves nothing behind', () => {
  const { bytes } = Grid.fromRows(PILLARS).prepare();
  const grid = Grid.fromRows(PILLARS);
  cross(grid);
  const before = grid.memoryBytes;
  for (const maxBytes of [0, bytes / 2, bytes - 1]) {
    expect([grid.prepare({ maxBytes }).status, grid.isPrepared(), grid.memoryBytes]).toEqual([
      'declined',
      false,
      before,
    ]);
  }
  expect(cross(grid)).toEqual(online);
  expect(grid.prepare({ maxBytes: 2 * bytes })).toEqual({ status: 'prepared', bytes });
});

describe('preparing in slices', () => {
  const atOnce = Grid.fromRows(PILLARS);
  const result = atOnce.prepare();

  test('makes progress, lets queries run meanwhile, and ends with the same index', () => {
    const grid = Grid.fromRows(PILLARS);
    const preparation = grid.startPrepare();
    const fractions = [];
    while (preparation.step(2000) === null) {
      fractions.push(preparation.progress);
      expect(cross(grid).distance).toBe(online.distance);
    }
    expect(fractions.length).toBeGreaterThan(5);
    expect([0, ...fractions, preparation.progress]).toEqual([0, ...fractions, 1].sort((a, b) => a - b));
    expect([preparation.step(1), cross(grid)]).toEqual([result, cross(atOnce)]);
  });

  test('starts again after an edit', () => {
    const grid = Grid.fromRows(PILLARS);
    const preparation = grid.startPrepare();
    while (preparation.progress < 0.5) preparation.step(500);
    for (let y = 1; y < grid.height; y++) grid.setBlocked(20, y);
    while (preparation.step(5000) === null);
    expect(grid.isPrepared()).toBe(true);
    expect(cross(grid).distance).toBeCloseTo(cross(Grid.fromRows(grid.toRows())).distance, 9);
  });

  test('gives its memory back when cancelled', () => {
    const grid = Grid.fromRows(PILLARS);
    cross(grid);
    const before = grid.memoryBytes;
    const preparation = grid.startPrepare();
    preparation.step(5000);
    preparation.cancel();
    expect([grid.isPrepared(), grid.memoryBytes]).toEqual([false, before]);
    expect(errorFrom(() => preparation.step(1)).message).toMatch(/cancelled/);
  });

  test('can be awaited, with progress', async () => {
    const fractions = [];
    const onProgress = (fraction) => fractions.push(fraction);
    expect(await Grid.fromRows(PILLARS).prepareAsync({ sliceMs: 0, onProgress })).toEqual(result);
    expect([fractions[0] < 1, fractions.at(-1)]).toEqual([true, 1]);
  });

  test('is rejected when aborted, or when its world is disposed of', async () => {
    const grid = Grid.fromRows(PILLARS);
    const controller = new AbortController();
    const options = { sliceMs: 0, signal: controller.signal, onProgress: () => controller.abort('enough') };
    await expect(grid.prepareAsync(options)).rejects.toBe('enough');
    expect(grid.isPrepared()).toBe(false);
    const disposing = grid.prepareAsync({ sliceMs: 0, onProgress: () => grid.dispose() });
    await expect(disposing).rejects.toMatchObject({ code: 'disposed' });
  });
});

test.each([false, true])('ends in different components take no search, when prepared is %s', (prepared) => {
  const grid = Grid.fromRows(PILLARS.map((row) => `${row.slice(0, 20)}#${row.slice(21)}`));
  if (prepared) grid.prepare();
  expect(cross(grid)).toMatchObject({ status: 'unreachable', stats: { expanded: 0, generated: 0 } });
  expect(cross(grid, { closest: true }).status).toBe('partial');
});
