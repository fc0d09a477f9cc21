// What goes wrong only while a game is running: units part-way along paths, edits between steps, clicks on walls.
import { Grid, listAlgorithms, NavMesh } from 'tautline';

const P = (x, y) => ({ x, y });
const pillar = () => Grid.fromRows(['.....', '.....', '..#..', '.....', '.....']);
const pillars = () =>
  Grid.fromRows(Array.from({ length: 15 }, (_, y) => (y % 2 ? '.#' : '..').repeat(7).padEnd(16, '.')));

function stepsToEnd(search, between, limit) {
  for (let frame = 0; frame < limit; frame++) {
    const result = search.step(2);
    if (result) return result;
    between(frame);
  }
  return null;
}

test('a round unit can plan again from anywhere on its own path', () => {
  const boundary = [P(0, 0), P(100, 0), P(100, 100), P(0, 100)];
  const world = NavMesh.fromPolygons({ boundary, obstacles: [[P(30, 40), P(70, 50), P(50, 90)]] });
  const { points } = world.findPath(P(10, 50), P(90, 60), { radius: 2 });
  expect(points.length).toBeGreaterThan(3);
  for (let leg = 1; leg < points.length; leg++) {
    const [a, b] = [points[leg - 1], points[leg]];
    for (let u = 0.01; u < 1; u += 0.01) {
      const here = P(a.x + (b.x - a.x) * u, a.y + (b.y - a.y) * u);
      expect(world.findPath(here, P(90, 60), { radius: 2 }).status).toBe('found');
    }
  }
});

test('a unit with room beside a corner is let in, and one without is not', () => {
  const grid = Grid.fromRows(['#.', '..', '..']);
  expect(grid.findPath(P(1.499, 1.07), P(1.5, 2.5), { radius: 0.5 }).status).toBe('found');
  expect(grid.findPath(P(1.49, 1.07), P(1.5, 2.5), { radius: 0.5 }).status).toBe('start-blocked');
});

test('a click on the middle of a wall goes to the near side', () => {
  for (const options of [{ closest: true }, { snap: 1 }]) {
    expect(pillar().findPath(P(2.5, 4.5), P(2.5, 2.5), options).distance).toBe(1.5);
    expect(pillar().findPath(P(0.5, 2.5), P(2.5, 2.5), options).distance).toBe(1.5);
  }
  expect(Grid.fromRows(['..#..']).findPath(P(4.5, 0.5), P(2.5, 0.5), { snap: 1 }).distance).toBe(1.5);
});

test('an edit before the first step is heeded, even when the ends had settled the answer', () => {
  const grid = Grid.fromRows(['.#.']);
  const searches = [grid.startSearch(P(0.5, 0.5), P(2.5, 0.5)), grid.startCellSearch(P(0, 0), P(2, 0))];
  grid.setBlocked(1, 0, false);
  expect(searches.map((search) => search.step(100).distance)).toEqual([2, 2]);
});

test('a search ends though the world is edited every frame', () => {
  const grid = pillars();
  const whole = grid.findPath(P(0, 0), P(16, 9));
  expect(whole.stats.expanded).toBeGreaterThan(20);
  const search = grid.startSearch(P(0, 0), P(16, 9), { maxExpansions: 2 * whole.stats.expanded });
  const result = stepsToEnd(search, (frame) => grid.setBlocked(15, 0, frame % 2 === 0), 40);
  expect(result.distance).toBeCloseTo(whole.distance, 9);
});

test('cycling through many radii disturbs neither other searches nor a prepared radius', () => {
  const grid = pillars();
  grid.prepare({ radius: 0.4 });
  const whole = grid.findPath(P(0, 0), P(16, 9));
  let frames = 0;
  const cycle = (frame) => {
    frames++;
    grid.lineOfSight(P(0.5, 0.5), P(2.5, 0.5), { radius: 0.1 + (frame % 18) / 100 });
  };
  for (let frame = 0; frame < 18; frame++) cycle(frame);
  frames = 0;
  expect(stepsToEnd(grid.startSearch(P(0, 0), P(16, 9)), cycle, 1000)).toEqual(whole);
  expect(frames).toBe(Math.ceil(whole.stats.expanded / 2) - 1);
  expect(grid.isPrepared({ radius: 0.4 })).toBe(true);
});

test('isPathClear checks a cell path as cells, by its own rule', () => {
  const grid = new Grid(3, 3, { cellSize: 32 });
  const [strict, loose] = ['no-corner-cutting', 'one-corner'].map((diagonal) =>
    grid.findCellPath(P(0, 0), P(2, 2), { diagonal }),
  );
  grid.setBlocked(1, 0);
  expect([grid.isPathClear(strict), grid.isPathClear(loose)]).toEqual([false, true]);
  grid.setBlocked(1, 1);
  expect(grid.isPathClear(loose.points)).toBe(false);
});

test('a round unit is stopped on its ray', () => {
  const rows =
    '......#..# ..#..##..# ..###..... ...#.#.... .......... ....#..... ....#....# ##.....#.. #.......#. #....#....';
  const { point } = Grid.fromRows(rows.split(' ')).raycast(P(8, 2.5), P(3.2, 1.2), { radius: 1 });
  expect(Math.abs((point.x - 8) * 1.3 - (point.y - 2.5) * 4.8)).toBeLessThan(1e-9);
});

test('points that are vanishingly near zero, or very far, are answered like any other', () => {
  const grid = pillar();
  for (const { name } of listAlgorithms().filter((row) => row.finds === 'points' && row.optimal)) {
    expect(grid.findPath(P(5e-324, 5e-324), P(5, 5), { algorithm: name }).distance).toBeCloseTo(2 * Math.sqrt(13), 9);
  }
  expect([grid.lineOfSight(P(1, 1), P(1e200, 1)), grid.isReachable(P(1e200, 1), P(1, 1))]).toEqual([false, false]);
});
