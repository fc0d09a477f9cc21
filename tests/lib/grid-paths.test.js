import fc from 'fast-check';
import { Grid, NavMesh } from 'tautline';
import { anyCell, gridCase, oneOf, whole } from './support/arbitraries.js';
import { solvedIn, solvedOnGrid } from './support/cases.js';
import { DIAGONAL_RULES, solveCells } from './support/cells.js';
import { distance, point } from './support/geometry.js';
import { methodsFor, withWorld } from './support/methods.js';
import { forAll, remembered } from './support/property.js';
import { Space } from './support/space.js';
import { about, assertCellPath, assertPath, assertResult } from './support/verdict.js';

// Rows are stored 64 cells to a word, in both directions.
const long = oneOf(63, 64, 65, 127, 130);
const SHAPES = [
  ['small', 400, {}],
  ['wide', 12, { width: long, height: whole(2, 4) }],
  ['tall', 12, { width: whole(2, 4), height: long }],
];

/** Clears most walls, so that scans run across whole words. */
const thinned = (rows) => rows.map((row, y) => row.replace(/#/g, (_, x) => ((x * 7 + y * 5) % 6 === 0 ? '#' : '.')));
const thinnedIfLong = (rows) => (rows.length + rows[0].length > 60 ? thinned(rows) : rows);

describe.each(methodsFor('grid'))('findPath on a grid by $label', (method) => {
  test.each(SHAPES)('agrees with the oracle on %s grids', (_, runs, size) => {
    forAll(runs, { grid: gridCase(size) }, ({ grid: { rows: drawn, queries } }) => {
      const rows = thinnedIfLong(drawn);
      withWorld(Grid.fromRows(rows), (grid) => {
        for (const one of solvedOnGrid(rows, queries)) assertPath(grid, method, one);
      });
    });
  });

  test('agrees with the oracle at any cell size and origin', () => {
    const size = oneOf(0.1, 1 / 3, 0.7, 1, 32, 1e-3, 1e6);
    const offset = oneOf(0, 0.1, -7.3, 1000);
    const end = (w, h) => fc.record({ x: whole(0, 4 * w).map((n) => n / 4), y: whole(0, 4 * h).map((n) => n / 4) });
    const frame = { size, aspect: oneOf(1, 1, 0.5, 1.7), origin: fc.record({ x: offset, y: offset }) };
    forAll(200, { grid: gridCase({ end }), ...frame }, ({ grid: { rows, queries }, size, aspect, origin }) => {
      const cellSize = point(size, size * aspect);
      const toWorld = ({ x, y }) => point(origin.x + x * cellSize.x, origin.y + y * cellSize.y);
      // Legality is judged in cells, where corners are exact.
      const toQuarter = (p, axis) => Math.round((4 * (p[axis] - origin[axis])) / cellSize[axis]) / 4;
      const toCells = (p) => point(toQuarter(p, 'x'), toQuarter(p, 'y'));
      const space = Space.fromRows(rows);
      const faultIn = (points) => space.faultIn(points.map(toCells));
      const measure = (a, b) => distance(toWorld(a), toWorld(b));
      withWorld(Grid.fromRows(rows, { cellSize, origin }), (grid) => {
        for (const { expected, ...ends } of solvedIn(space, queries, { measure })) {
          const [from, to] = [toWorld(ends.from), toWorld(ends.to)];
          const verdict = { from, to, expected, faultIn, optimal: method.optimal, tolerance: 1e-8 * size };
          about(method.label, from, to, () => assertResult(grid.findPath(from, to, method.options), verdict));
        }
      });
    });
  });
});

test.each(methodsFor('navmesh'))('NavMesh.fromGrid by $label agrees with the oracle', (method) => {
  forAll(150, { grid: gridCase() }, ({ grid: { rows, queries } }) => {
    // The mesh must outlive its grid.
    withWorld(
      withWorld(Grid.fromRows(rows), (grid) => NavMesh.fromGrid(grid)),
      (mesh) => {
        mesh.validate();
        for (const one of solvedOnGrid(rows, queries)) assertPath(mesh, method, one);
      },
    );
  });
});

const solvedCells = remembered(solveCells);

describe.each(methodsFor('grid', { finds: 'cells' }))('findCellPath by $label', (method) => {
  describe.each(DIAGONAL_RULES)('with diagonal %s', (diagonal) => {
    test.each(SHAPES)('agrees with the oracle on %s grids', (_, runs, size) => {
      forAll(runs, { grid: gridCase({ ...size, end: anyCell }) }, ({ grid: { rows: drawn, queries } }) => {
        const rows = thinnedIfLong(drawn);
        withWorld(Grid.fromRows(rows), (grid) => {
          for (const [from, to] of queries) {
            assertCellPath(grid, method, { rows, diagonal, from, to, expected: solvedCells(rows, from, to, diagonal) });
          }
        });
      });
    });
  });
});
