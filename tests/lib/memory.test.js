import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Grid, NavMesh } from 'tautline';
import { box, point, ring } from './support/geometry.js';
import { methodsFor } from './support/methods.js';
import { FIELD, hash, PILLARS } from './support/samples.js';

const { from: FROM, to: TO, side: SIDE } = FIELD;

/** Runs a script in a process of its own, where `size()` is the module's memory in MB, and returns what it prints. */
function measure(script) {
  const preamble = `
    let memory;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...args) { super(...args); memory = this.exports.memory; }
    };
    const size = () => memory.buffer.byteLength / 2 ** 20;
    const { Crowd, Grid, NavMesh, Team, load } = await import('tautline');`;
  const args = ['--expose-gc', '--input-type=module', '--eval', preamble + script];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

test('results and worlds survive the growth of memory', () => {
  const grid = Grid.fromRows(PILLARS);
  const path = grid.findPath(FROM, TO, { trace: true });
  const before = JSON.stringify([path, [...path.trace]]);
  const large = new Grid(4096, 4096);
  expect(large.findCellPath(point(0, 0), point(4095, 0), { algorithm: 'astar' }).distance).toBe(4095);
  expect(JSON.stringify([path, [...path.trace]])).toBe(before);
  expect(grid.findPath(FROM, TO).points).toEqual(path.points);
  large.dispose();
});

test('dispose gives memory back at once', () => {
  const [first, last] = measure(`
    const sizes = Array.from({ length: 200 }, () => {
      const grid = new Grid(1024, 1024);
      grid.startSearch({ x: 0, y: 0 }, { x: 9, y: 9 });
      grid.findCellPath({ x: 0, y: 0 }, { x: 9, y: 9 });
      grid.dispose();
      return size();
    });
    console.log(JSON.stringify([sizes[1], sizes.at(-1)]));`);
  expect(last).toBe(first);
});

const CYCLES = {
  worlds: `
    const world = makers[cycle % 3]();
    if (cycle % 2) world.findPath(a, b);
    else world.startSearch(a, b).step(Infinity);
    world.dispose();`,
  'crowds and teams': `
    const [crowd, team] = [new Crowd(grid), new Team(grid)];
    crowd.add({ position: { x: 0.5, y: 0.5 }, radius: 0.25, maxSpeed: 1 }).moveTo({ x: 2.5, y: 1.5 });
    crowd.update(1 / 60);
    team.add(a, b);
    team.step();
    crowd.dispose();
    team.dispose();`,
};

test.each(Object.keys(CYCLES))('100,000 cycles of create, query and dispose leave memory flat: %s', (kind) => {
  const [early, late] = measure(`
    const [a, b, c] = [{ x: 0, y: 0 }, { x: 2, y: 0 }, { x: 0, y: 1 }];
    const grid = new Grid(3, 2);
    const saved = grid.save();
    const makers = [() => new Grid(3, 2), () => NavMesh.fromPolygons({ boundary: [a, b, c] }), () => load(saved)];
    function after(cycles) {
      for (let cycle = 0; cycle < cycles; cycle++) {${CYCLES[kind]}}
      gc();
      return { module: size(), heap: process.memoryUsage().heapUsed, bytes: grid.memoryBytes };
    }
    console.log(JSON.stringify([after(3000), after(100_000)]));`);
  expect([late.module, late.bytes]).toEqual([early.module, early.bytes]);
  expect(late.heap - early.heap).toBeLessThan(1e6);
});

test('at the top of a full memory, every call works, or says that it is out of memory and changes nothing', () => {
  const program = fileURLToPath(new URL('support/full-memory.js', import.meta.url));
  const { calls, refusals, faults, leaked } = JSON.parse(execFileSync(process.execPath, [program]));
  expect({ faults, leaked }).toEqual({ faults: [], leaked: 0 });
  expect(calls).toBeGreaterThan(200);
  expect(refusals).toBeGreaterThan(calls);
});

test('worlds that are dropped are reclaimed in time', () => {
  // 400 grids of 2048 by 2048 bits are 200 MB at the least.
  const megabytes = measure(`
    for (let made = 0; made < 400; made++) {
      new Grid(2048, 2048).startCellSearch({ x: 0, y: 0 }, { x: 1, y: 1 }, { algorithm: 'jps' });
      if (made % 4 === 0) { gc(); await new Promise((resume) => setTimeout(resume)); }
    }
    console.log(size());`);
  expect(megabytes).toBeLessThan(200);
});

test('a search keeps its world alive', () => {
  const distance = measure(`
    const search = new Grid(64, 64).startSearch({ x: 0, y: 0 }, { x: 30, y: 40 });
    for (let round = 0; round < 5; round++) {
      gc();
      await new Promise((resume) => setTimeout(resume));
      new Grid(64, 64).setBlocked(3, 4);
    }
    console.log(search.step(1e6).distance);`);
  expect(distance).toBe(50);
});

describe.each(methodsFor('grid'))('by $label', ({ options }) => {
  test('a warm query allocates nothing, and a search that ends or is cancelled gives all back', () => {
    const grid = Grid.fromRows(PILLARS);
    grid.findPath(FROM, TO, options);
    const warm = grid.memoryBytes;
    grid.findPath(FROM, TO, options);
    expect(grid.memoryBytes).toBe(warm);

    const [ending, cancelled] = [grid.startSearch(FROM, TO, options), grid.startSearch(FROM, TO, options)];
    cancelled.step(2);
    expect(grid.memoryBytes).toBeGreaterThan(warm);
    cancelled.cancel();
    ending.step(1e6);
    expect(grid.memoryBytes).toBe(warm);
  });
});

describe('after 10,000 edits, neither memory nor the work of a query has crept up', () => {
  /** `edit(n)` must leave the world as it found it. */
  function expectNoCreep(world, edit) {
    const measureAfter = (first, last) => {
      for (let n = first; n < last; n++) edit(n);
      const { stats, distance } = world.findPath(FROM, TO, { algorithm: 'polyanya' });
      return { distance, expanded: stats.expanded, polygons: world.polygons().length, bytes: world.memoryBytes };
    };
    const fresh = measureAfter(0, 0);
    const [early, late] = [measureAfter(0, 500), measureAfter(500, 5000)];
    world.validate();
    expect(late.distance).toBeCloseTo(fresh.distance, 9);
    expect(late.bytes).toBeLessThanOrEqual(1.1 * early.bytes);
    expect(late.polygons).toBeLessThanOrEqual(1.15 * fresh.polygons);
    expect(late.expanded).toBeLessThanOrEqual(1.3 * fresh.expanded);
  }

  test('on a grid', () => {
    const grid = Grid.fromRows(PILLARS);
    expectNoCreep(grid, (n) => {
      const [x, y] = [hash(n) % SIDE, hash(n + 7919 * hash(n)) % SIDE];
      for (const _ of [1, 2]) {
        grid.setBlocked(x, y, !grid.isBlocked(x, y));
        grid.findPath(FROM, point(3, 0), { algorithm: 'polyanya' });
      }
    });
  });

  test('on a mesh', () => {
    const mesh = NavMesh.fromGrid(Grid.fromRows(PILLARS));
    expectNoCreep(mesh, (n) => {
      const [x, y] = [hash(n) / 22, hash(n + 7919 * hash(n)) / 22];
      mesh.removeObstacle(
        mesh.addObstacle(n % 2 ? box(x, y, x + 2.3, y + 1.1) : ring(x, y, x + 3, y + 1, x + 1, y + 2)),
      );
    });
  });
});
