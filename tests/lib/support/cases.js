// Turns a random world and its queries into checked expectations.
import { cross, distanceToSegment, same } from './geometry.js';
import { Oracle } from './oracle.js';
import { remembered } from './property.js';
import { Space } from './space.js';

/**
 * Where two walls cross, the library rounds the crossing, which bends both by about 2^-44 of the world's size. An end
 * that near such a wall may fall on either side of it.
 */
export function isInDoubt({ barriers }, p, margin = 1e-10) {
  const isNear = ({ a, b }) => distanceToSegment(a, b, p) <= margin && !same(a, p) && !same(b, p);
  return barriers.some((wall) => isNear(wall) && barriers.some(({ a, b }) => cross(wall.a, wall.b, a, b)));
}

/** Each query that is not in doubt, as `{ space, from, to, expected }`. */
export function solvedIn(space, queries, { margin, ...options } = {}) {
  const oracle = new Oracle(space, options);
  return queries
    .filter((ends) => !ends.some((end) => isInDoubt(space, end, margin)))
    .map(([from, to]) => ({ space, from, to, expected: oracle.solve(from, to) }));
}

export const solvedOnGrid = remembered((rows, queries) => solvedIn(Space.fromRows(rows), queries));
export const solvedInHeap = remembered((heap, queries, options) =>
  solvedIn(Space.fromPolygons(heap), queries, options),
);
