import { NavMesh } from 'tautline';
import { anyHeap, heapOfBoxes, heapQueries, jittered, moved } from './support/arbitraries.js';
import { solvedInHeap } from './support/cases.js';
import { box, point, ring } from './support/geometry.js';
import { methodsFor, withWorld } from './support/methods.js';
import { forAll } from './support/property.js';
import { Space } from './support/space.js';
import { assertPath } from './support/verdict.js';

const unmoved = (p) => p;

// `scale` and `offset` place the heap. Where they round its points, slanted walls that touched exactly would come to
// miss by less than the library's own rounding, so those heaps are boxes, or are taken off the lattice first.
const FAMILIES = [
  { title: 'untidy heaps', runs: 300 },
  { title: 'heaps in general position', runs: 60, shake: jittered },
  { title: 'untidy heaps at a scale of 1e6', runs: 60, scale: 1e6 },
  { title: 'untidy heaps at a scale of 2^-10', runs: 60, scale: 2 ** -10 },
  { title: 'untidy heaps far from the origin', runs: 60, offset: 1e7 },
  { title: 'boxes at a scale of 1e-3', runs: 60, scale: 1e-3, heaps: heapOfBoxes },
  { title: 'heaps at a scale of 1e-3, far from the origin', runs: 60, scale: 1e-3, offset: 1000, shake: jittered },
];

describe.each(methodsFor('navmesh'))('findPath among polygons by $label', (method) => {
  test.each(FAMILIES)('agrees with the oracle on $title', (family) => {
    const { runs, scale = 1, offset = 0, shake = unmoved, heaps = anyHeap } = family;
    const place = (p) => point(shake(p).x * scale + offset, shake(p).y * scale - offset);
    const margin = 1e-10 * scale + 1e-12 * offset;
    forAll(runs, { heap: heaps, queries: heapQueries }, ({ heap, queries }) => {
      const polygons = moved(heap, place);
      const ends = queries.map((pair) => pair.map(place));
      withWorld(NavMesh.fromPolygons(polygons), (mesh) => {
        mesh.validate();
        for (const one of solvedInHeap(polygons, ends, { margin })) {
          assertPath(mesh, method, { ...one, tolerance: 10 * margin });
        }
      });
    });
  });

  const room = box(0, 0, 10, 10);
  const pillar = { obstacles: [box(4, 2, 6, 9)] };
  const wedge = { obstacles: [ring(2, 2, 8, 2, 2, 8)] };
  const moat = { obstacles: [[box(1, 1, 9, 9), box(3, 3, 7, 7)]] };
  const nested = { boundary: [room, box(1, 1, 9, 9), box(2, 2, 8, 8), box(4, 4, 6, 6)] };
  const bowTie = { obstacles: [ring(2, 2, 8, 8, 8, 2, 2, 8)] };
  const hair = 1e-13;

  test.each([
    ['round a pillar', pillar, ring(0, 5, 10, 5), 5 + 2 + 5],
    ['from a vertex to a vertex', pillar, ring(4, 2, 6, 9), 2 + 7],
    ['from a wall to the wall behind it', pillar, ring(4, 3, 6, 3), 1 + 2 + 1],
    ['from a slanted wall', wedge, ring(5, 5, 8, 9), 5],
    ['from a hair inside a slanted wall', wedge, ring(5, 5 - hair, 8, 9), 'start-blocked'],
    ['to a hair outside the boundary', pillar, ring(1, 1, 10 + hair, 1), 'goal-blocked'],
    ['along either diagonal of an empty room', {}, ring(2, 2, 8, 8), 6 * Math.SQRT2],
    ['across the other diagonal', {}, ring(2, 8, 5, 5), 3 * Math.SQRT2],
    ['to itself', pillar, ring(4, 2, 4, 2), 0],
    ['within an island', moat, ring(3, 3, 6, 7), 5],
    ['off an island', moat, ring(5, 5, 0, 0), 'unreachable'],
    ['round the innermost of nested rings', nested, ring(4, 2, 4, 8), 6],
    ['out of nested rings', nested, ring(3, 3, 0.5, 0.5), 'unreachable'],
    ['in an obstacle that lies in another', { obstacles: moat.obstacles[0] }, ring(5, 5, 6, 6), 'start-blocked'],
    ['in a world that is covered', { obstacles: [box(-1, -1, 11, 11)] }, ring(0, 0, 5, 5), 'start-blocked'],
    ['in a world that is covered exactly', { obstacles: [room] }, ring(0, 0, 10, 0), 'start-blocked'],
    ['past an obstacle that sticks out', { obstacles: [box(4, -5, 6, 8)] }, ring(0, 5, 10, 5), 5 + 2 + 5],
    ['past one that lies along the boundary', { obstacles: [box(4, 0, 6, 10)] }, ring(0, 0, 10, 0), 'unreachable'],
    ['through the knot of a bow tie', bowTie, ring(5, 2, 5, 8), 3 + 6 + 3],
    ['round a thin wall', { walls: [ring(5, 0, 5, 4)] }, ring(2, 0, 8, 0), 5 + 5],
    ['through a thin wall across the room', { walls: [ring(5, 0, 5, 10)] }, ring(2, 0, 8, 0), 'unreachable'],
  ])('%s', (_, contents, [from, to], answer) => {
    const polygons = { boundary: room, ...contents };
    const expected = typeof answer === 'number' ? { status: 'found', cost: answer } : { status: answer };
    assertPath(NavMesh.fromPolygons(polygons), method, { space: Space.fromPolygons(polygons), from, to, expected });
  });
});
