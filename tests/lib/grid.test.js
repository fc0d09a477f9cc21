import { Grid } from 'tautline';
import { point, ring } from './support/geometry.js';

const ROWS = ['....', '.##.', '....'];

test('the two examples of the design: round a wall by points and by cells', () => {
  const grid = Grid.fromRows(ROWS);
  expect(grid.findPath(point(0.5, 1.5), point(3.5, 1.5)).distance).toBeCloseTo(2 + Math.SQRT2, 12);
  expect(grid.findCellPath(point(0, 1), point(3, 1))).toMatchObject({ status: 'found', distance: 5, optimal: true });
});

test('rows, a matrix, a .map file and edits make the same grid', () => {
  const edited = new Grid(4, 3);
  for (const x of [0, 1, 2]) edited.setBlocked(x, 1);
  edited.setBlocked(0, 1, false);
  const grids = [
    edited,
    Grid.fromMatrix([Uint8Array.of(0, 0, 0, 0), Uint8Array.of(0, 1, 7, 0), Uint8Array.of(0, 0, 0, 0)]),
    Grid.fromMatrix([[...'aabb'], [...'acdb'], [...'abab']], { walkable: ['a', 'b'] }),
    Grid.fromRows('....\r\n.##.\r\n....'.split('\n')),
    Grid.fromMatrix(['0,0,0,0', '0,1,1,0', '0,0,0,0'].map((row) => row.split(','))),
    Grid.fromMatrix(
      [
        [5, 5, 5, 5],
        [5, 0, 1, 5],
        [5, 5, 5, 5],
      ],
      { walkable: ['5', ''] },
    ),
    Grid.parse('type octile\nheight 3\nwidth 4\nmap\n.GS.\n.@O.\n....\n'),
    Grid.parse('type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n....\r\n.TW.\r\n....'),
  ];
  for (const grid of grids) expect([grid.width, grid.height, grid.toRows()]).toEqual([4, 3, ROWS]);
});

test('a cell that is given whole, where two numbers are wanted, is told so', () => {
  const grid = Grid.fromRows(ROWS);
  expect(() => grid.setBlocked(point(1, 1))).toThrow(/two coordinates must be a whole number, but is { x: 1, y: 1 }/);
  expect(() => grid.isBlocked(1, 0.5)).toThrow(/whole number, but is 0.5/);
});

test('outside the grid is blocked, which is a status and not an error', () => {
  const grid = Grid.fromRows(ROWS);
  expect([grid.isBlocked(-1, 0), grid.isBlocked(4, 0), grid.isBlocked(0, 3)]).toEqual([true, true, true]);
  expect(grid.findPath(point(-0.001, 0), point(1, 0)).status).toBe('start-blocked');
  expect(grid.findPath(point(0, 0), point(1e12, 0)).status).toBe('goal-blocked');
  expect(grid.findCellPath(point(0, 0), point(2 ** 32, 0)).status).toBe('goal-blocked');
});

test('cellSize and origin place the cells, and leave cell paths in cells', () => {
  const grid = Grid.fromRows(ROWS, { cellSize: point(32, 16), origin: point(-64, 100) });
  expect(grid.bounds).toEqual({ min: point(-64, 100), max: point(64, 148) });
  expect(grid.centerOf(point(3, 1))).toEqual(point(48, 124));
  expect([point(-64, 100), point(-32, 115.9), point(-65, 99)].map((p) => grid.cellAt(p))).toEqual(
    ring(0, 0, 1, 0, -1, -1),
  );
  expect(grid.findCellPath(point(0, 0), point(2, 0))).toMatchObject({ points: ring(0, 0, 1, 0, 2, 0), distance: 2 });
});

test('cellAt puts the corner of each cell in that cell, at a size that rounds', () => {
  const grid = new Grid(200, 1, { cellSize: 0.1, origin: point(0.3, 0) });
  const columns = Array.from({ length: 200 }, (_, x) => x);
  expect(columns.map((x) => grid.cellAt(point(0.3 + x * 0.1, 0)).x)).toEqual(columns);
});

test('an end on a pinch belongs to the free cell on its +y side', () => {
  const statuses = (rows, ends) => ends.map((end) => Grid.fromRows(rows).findPath(point(1, 1), end).status);
  expect(statuses(['.#', '#.'], ring(1.5, 1.5, 0.5, 0.5))).toEqual(['found', 'unreachable']);
  expect(statuses(['#.', '.#'], ring(0.5, 1.5, 1.5, 0.5))).toEqual(['found', 'unreachable']);
});

test('walls have the free side on their left', () => {
  const walls = Grid.fromRows(ROWS).walls();
  const enclosed = walls.reduce((area, [a, b]) => area + (a.x * b.y - b.x * a.y) / 2, 0);
  expect(enclosed).toBe(4 * 3 - 2);
});
