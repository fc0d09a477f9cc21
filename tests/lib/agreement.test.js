// Worlds that the oracle cannot judge, because rounding decides what touches, or because they are too large for it.
// There the methods, which share little, must still agree with each other and with the way back.
import assert from 'node:assert/strict';
import { Grid, NavMesh } from 'tautline';
import { anyHeap, anyShape, gridCase, heapQueries, moved, oneOf, several, whole } from './support/arbitraries.js';
import { point } from './support/geometry.js';
import { methodsFor, withWorld } from './support/methods.js';
import { forAll } from './support/property.js';
import { ringsOf, Space } from './support/space.js';
import { about, assertClose, assertPath } from './support/verdict.js';

/** A turn and a shrink that round, so that what touched exactly now misses or overlaps by a bit or two. */
const turned = ({ x, y }) => point(0.1 * x + 0.3 * y + 0.7, 0.1 * y - 0.3 * x);

function assertAgreement(mesh, queries, radius) {
  const methods = methodsFor('navmesh', { needs: radius > 0 ? 'radius' : undefined });
  for (const [from, to] of queries.map((ends) => ends.map(turned))) {
    const { distance } = mesh.findPath(to, from, { algorithm: 'polyanya', radius });
    for (const { label, options, optimal } of methods) {
      about(label, from, to, () => {
        const path = mesh.findPath(from, to, { ...options, radius });
        assert.equal(path.status === 'found', distance < Infinity, `it is ${path.status}`);
        assertClose(optimal ? path.distance : Math.min(path.distance, distance), distance, 1e-9, 'the distance');
        assert.ok(path.status !== 'found' || mesh.isPathClear(path, { radius }), 'its own path is not clear');
      });
    }
  }
  mesh.validate();
}

test('among walls that miss each other by less than rounding, before and after edits', () => {
  const scene = { heap: anyHeap, queries: heapQueries, shapes: several(anyShape, 0, 3), radius: oneOf(0, 0, 0.1) };
  forAll(300, scene, ({ heap, queries, shapes, radius }) => {
    withWorld(NavMesh.fromPolygons(moved(heap, turned)), (mesh) => {
      assertAgreement(mesh, queries, radius);
      const ids = shapes.map((shape) => mesh.addObstacle(ringsOf(shape).map((points) => points.map(turned))));
      for (const id of ids) {
        assertAgreement(mesh, queries, radius);
        mesh.removeObstacle(id);
      }
    });
  });
});

test('on larger grids, with real-valued ends', () => {
  forAll(25, { grid: gridCase({ width: whole(20, 70), height: whole(20, 40) }) }, ({ grid: { rows, queries } }) => {
    const space = Space.fromRows(rows);
    withWorld(Grid.fromRows(rows), (grid) => {
      for (const [from, to] of queries.filter((ends) => ends.every((end) => space.isFree(end)))) {
        const expected = grid.findPath(to, from, { algorithm: 'polyanya' });
        for (const method of methodsFor('grid')) assertPath(grid, method, { space, from, to, expected });
      }
    });
  });
});
