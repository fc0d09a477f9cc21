import { Grid, NavMesh, TautlineError } from 'tautline';
import { anyHeap, gridCase, heapQueries, several, whole } from './support/arbitraries.js';
import { solvedInHeap, solvedOnGrid } from './support/cases.js';
import { areaOf, between, box, point, ring, side, sum } from './support/geometry.js';
import { methodsFor, withWorld } from './support/methods.js';
import { forAll } from './support/property.js';
import { Space } from './support/space.js';
import { assertPath } from './support/verdict.js';

const GENERAL = ['merged', 'triangles', 'hertel-mehlhorn'];

const turnsOf = (points) => points.map((p, i) => side(points.at(i - 1), p, points[(i + 1) % points.length]));
const cornerCount = (points) => turnsOf(points).filter((turn) => turn !== 0).length;

/** The mesh's polygons, once they are seen to be convex and the mesh valid and as good for every method. */
function checkedPolygons(mesh, cases) {
  return withWorld(mesh, () => {
    mesh.validate();
    for (const method of methodsFor('navmesh')) for (const one of cases) assertPath(mesh, method, one);
    const polygons = mesh.polygons();
    expect(polygons.flatMap(turnsOf)).not.toContain(-1);
    return polygons;
  });
}

test.each([...GENERAL, 'cells', 'rectangles'])(
  '%s covers the open cells of a grid and keeps its lengths',
  (partition) => {
    forAll(60, { grid: gridCase() }, ({ grid: { rows, queries } }) => {
      const mesh = withWorld(Grid.fromRows(rows), (grid) => NavMesh.fromGrid(grid, { partition }));
      const polygons = checkedPolygons(mesh, solvedOnGrid(rows, queries));
      const open = rows.join('').replaceAll('#', '').length;
      expect(sum(polygons.map(areaOf))).toBe(open);
      const corners = { triangles: 3, cells: 4, rectangles: 4 }[partition];
      if (corners) expect(polygons.filter((polygon) => cornerCount(polygon) !== corners)).toEqual([]);
      if (partition === 'cells') expect(polygons).toHaveLength(open);
    });
  },
);

test('every partition of a heap has the same area and keeps its lengths', () => {
  forAll(60, { heap: anyHeap, queries: heapQueries }, ({ heap, queries }) => {
    const [merged, triangles, hertelMehlhorn] = GENERAL.map((partition) =>
      checkedPolygons(NavMesh.fromPolygons(heap, { partition }), solvedInHeap(heap, queries)),
    );
    for (const polygons of [merged, hertelMehlhorn]) {
      expect(sum(polygons.map(areaOf))).toBeCloseTo(sum(triangles.map(areaOf)), 9);
      expect(polygons.length).toBeLessThanOrEqual(triangles.length);
    }
  });
});

describe('the optimal partition', () => {
  /** The fewest convex pieces, by trying every diagonal. */
  function fewestPieces(points) {
    if (!turnsOf(points).includes(-1)) return 1;
    const space = Space.fromPolygons({ boundary: points });
    const from = turnsOf(points).indexOf(-1);
    const turned = [...points.slice(from), ...points.slice(0, from)];
    const counts = turned.slice(2, -1).map((to, i) => {
      const isDiagonal = space.isFree(between(turned[0], to, 0.5)) && space.passages(turned[0], to).length > 0;
      if (!isDiagonal) return Infinity;
      return fewestPieces(turned.slice(0, i + 3)) + fewestPieces([turned[0], ...turned.slice(i + 2)]);
    });
    return Math.min(...counts);
  }

  test('has as few pieces as an exhaustive search finds, and Hertel–Mehlhorn at most four times as many', () => {
    forAll(100, { radii: several(whole(100, 600), 4, 10), queries: heapQueries }, ({ radii, queries }) => {
      const boundary = radii.map((radius, i) => {
        const angle = (2 * Math.PI * (i + Math.sin(i * i + 1) / 4)) / radii.length;
        return point(6 + (radius / 100) * Math.cos(angle), 6 + (radius / 100) * Math.sin(angle));
      });
      const count = (partition) =>
        checkedPolygons(NavMesh.fromPolygons({ boundary }, { partition }), solvedInHeap({ boundary }, queries)).length;
      const fewest = fewestPieces(boundary);
      expect(count('optimal')).toBe(fewest);
      expect(count('hertel-mehlhorn')).toBeLessThanOrEqual(4 * fewest);
    });
  });

  test('cuts a cross in three', () => {
    const boundary = ring(1, 0, 2, 0, 2, 1, 3, 1, 3, 2, 2, 2, 2, 3, 1, 3, 1, 2, 0, 2, 0, 1, 1, 1);
    expect(NavMesh.fromPolygons({ boundary }, { partition: 'optimal' }).polygons()).toHaveLength(3);
  });

  test('refuses a polygon with a hole, and one that is too large', () => {
    const make = (polygons) => () => NavMesh.fromPolygons(polygons, { partition: 'optimal' });
    expect(make({ boundary: box(0, 0, 9, 9), obstacles: [box(3, 3, 4, 4)] })).toThrow(TautlineError);
    const comb = Array.from({ length: 20_000 }, (_, i) => point(i, 2 + (i % 2)));
    expect(make({ boundary: [...comb, point(comb.length, 0), point(0, 0)] })).toThrow(TautlineError);
  });
});

test.each(['cells', 'rectangles'])('%s needs a grid', (partition) => {
  expect(() => NavMesh.fromPolygons({ boundary: box(0, 0, 1, 1) }, { partition })).toThrow(TautlineError);
});
