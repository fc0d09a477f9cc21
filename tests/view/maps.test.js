import { readdirSync, readFileSync } from 'node:fs';
import { Grid, NavMesh, parseScenario } from 'tautline';
import { Stage } from 'tautline/view';
import { internals } from './support/internals.js';

const { generateRows, generateScene } = await internals('view/maps/generate');

const folder = new URL('../../maps/', import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), 'utf8');
const named = (pattern) => readdirSync(folder).filter((name) => pattern.test(name));
const rowsOf = (name) => Grid.parse(read(name)).toRows();

/** The cost of 8-direction steps from a cell to every cell it reaches, by relaxing until nothing improves. */
function costsFrom(rows, { x, y }) {
  const open = (column, row) => rows[row]?.[column] === '.';
  const width = rows[0].length;
  const costs = new Float64Array(width * rows.length).fill(Number.POSITIVE_INFINITY);
  costs[y * width + x] = 0;
  const queue = [[x, y]];
  for (const [cx, cy] of queue) {
    for (let i = 0; i < 9; i++) {
      const [nx, ny] = [cx + (i % 3) - 1, cy + Math.floor(i / 3) - 1];
      const cost = costs[cy * width + cx] + Math.hypot(nx - cx, ny - cy);
      if (!open(nx, ny) || !open(nx, cy) || !open(cx, ny) || cost > costs[ny * width + nx] - 1e-9) continue;
      costs[ny * width + nx] = cost;
      queue.push([nx, ny]);
    }
  }
  return costs;
}

test.each(JSON.parse(read('recipes.json')).maps)(
  '$kind.map is what the generator makes',
  ({ kind, width, height, seed }) => {
    expect(rowsOf(`${kind}.map`)).toEqual(generateRows(kind, width, height, seed));
  },
);

test.each(named(/\.scen$/))('%s has the right lengths', (name) => {
  const queries = parseScenario(read(name));
  const rows = rowsOf(queries[0].map);
  for (const { start, goal, width, distance } of queries.filter((_, i) => i % 10 === 9)) {
    expect(costsFrom(rows, start)[goal.y * width + goal.x]).toBeCloseTo(distance, 6);
  }
});

test.each(named(/\.poly$/))('%s makes a valid mesh', (name) => {
  const mesh = NavMesh.parse(read(name));
  mesh.validate();
  expect(mesh.polygons().length).toBeGreaterThan(10);
});

describe.each(['caves', 'rooms', 'maze', 'city'])('%s', (kind) => {
  test('is all one region, with walls, at any size and seed', () => {
    for (let seed = 0; seed < 20; seed++) {
      const [width, height] = [20 + seed * 3, 50 - seed];
      const { world, from } = generateScene(kind, width, height, seed);
      const open = world.rows.join('').replaceAll('#', '').length;
      const reached = costsFrom(world.rows, { x: from.x - 0.5, y: from.y - 0.5 }).filter(Number.isFinite).length;
      expect([world.rows[0].length, world.rows.length, reached]).toEqual([width, height, open]);
      expect(open / (width * height)).toBeGreaterThan(0.4);
      expect(open).toBeLessThan(width * height);
    }
  });

  test('depends on its seed', () => {
    expect(generateRows(kind, 64, 40, 1)).not.toEqual(generateRows(kind, 64, 40, 2));
  });
});

test('rocks leave a way between their ends', () => {
  for (let seed = 0; seed < 20; seed++) {
    const stage = new Stage(generateScene('rocks', 64, 40, seed));
    expect(stage.scene.obstacles.length).toBeGreaterThan(8);
    expect(stage.runs[0].result.status).toBe('found');
    stage.dispose();
  }
});
