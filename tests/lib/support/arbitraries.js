// Random worlds, drawn on a coarse lattice so that touching, collinear and coincident things are the rule.
import fc from 'fast-check';
import { between, box, point, sidesOf } from './geometry.js';
import { ringsOf } from './space.js';

// Left to itself, fast-check favours the ends of a range, where every shape is flat.
export const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
export const several = (arbitrary, minLength, maxLength = minLength) =>
  fc.noBias(fc.array(arbitrary, { minLength, maxLength, size: 'max' }));
export const oneOf = (...values) => fc.noBias(fc.constantFrom(...values));

const pointOf = (x, y = x) => fc.tuple(x, y).map((xy) => point(...xy));

/** A coordinate that is whole, a half, a hair from whole, or anything. */
function coordinate(max) {
  return fc.oneof(
    { weight: 4, arbitrary: whole(0, max) },
    { weight: 2, arbitrary: whole(0, 2 * max).map((n) => n / 2) },
    { weight: 1, arbitrary: fc.tuple(whole(0, max), oneOf(-1e-12, 1e-12)).map(([n, hair]) => n + hair) },
    { weight: 3, arbitrary: whole(0, 9973 * max).map((n) => n / 9973) },
  );
}

/** Rows with few or many walls. Checkered ones block only the dark squares, so that nearly every wall is a pinch. */
export function rowsOf(width, height) {
  const styles = fc.record({ walls: oneOf(1, 2, 3, 4), checkered: oneOf(false, false, true) });
  return fc.tuple(styles, several(several(whole(0, 9), width), height)).map(([{ walls, checkered }, dice]) => {
    const blocks = (die, x, y) => (checkered ? (x + y) % 2 === 0 && die >= 10 - 2 * walls : die >= 10 - walls);
    return dice.map((row, y) => row.map((die, x) => (blocks(die, x, y) ? '#' : '.')).join(''));
  });
}

/** `{ rows, queries, ...more }`, where each query is a pair of ends. `end` and `more` are given the grid's size. */
export function gridCase({ width = whole(1, 9), height = whole(1, 9), end = anyEnd, more = () => ({}) } = {}) {
  return fc.tuple(width, height).chain(([w, h]) => {
    const query = fc.tuple(end(w, h), end(w, h));
    return fc.record({ rows: rowsOf(w, h), queries: several(query, 1, 12), ...more(w, h) });
  });
}

export const anyEnd = (width, height) => pointOf(coordinate(width), coordinate(height));
export const anyCell = (width, height) => pointOf(whole(0, width - 1), whole(0, height - 1));

/** Heaps lie in and a little beyond a square of this side. */
export const SIDE = 12;

const corner = pointOf(whole(-1, SIDE + 1));

/** Points within a few steps of one another, so that a shape does not fill the world. */
const cluster = (min, max) =>
  fc
    .tuple(corner, several(pointOf(whole(-3, 3)), min, max))
    .map(([centre, steps]) => steps.map(({ x, y }) => point(centre.x + x, centre.y + y)));

export const anyBox = fc.tuple(corner, whole(1, 5), whole(1, 5)).map(([{ x, y }, w, h]) => box(x, y, x + w, y + h));

const UNTIDY = [
  (points) => points,
  (points) => points.toReversed(),
  (points) => [...points, points[0]],
  (points) => points.flatMap((p) => [p, p]),
  (points) => sidesOf(points).flatMap(([a, b]) => [a, between(a, b, 0.5)]),
];

const anyRing = fc
  .tuple(fc.oneof(anyBox, cluster(3, 3), cluster(4, 7)), whole(0, UNTIDY.length - 1))
  .map(([points, way]) => UNTIDY[way](points));

export const anyShape = fc.oneof({ weight: 5, arbitrary: anyRing }, { weight: 1, arbitrary: several(anyRing, 2, 3) });
export const anyWall = cluster(2, 4);

const square = box(0, 0, SIDE, SIDE);
const anyBoundary = fc.oneof(
  { weight: 3, arbitrary: fc.constant(square) },
  { weight: 1, arbitrary: anyRing.map((hole) => [square, hole]) },
  { weight: 1, arbitrary: several(corner, 3, 8) },
);

/** What `NavMesh.fromPolygons` takes, at its most untidy. */
export const anyHeap = fc.record({
  boundary: anyBoundary,
  obstacles: several(anyShape, 0, 7),
  walls: several(anyWall, 0, 2),
});

export const heapOfBoxes = fc.record({ boundary: fc.constant(square), obstacles: several(anyBox, 0, 12) });

export const heapEnd = anyEnd(SIDE, SIDE);
export const heapQueries = several(fc.tuple(heapEnd, heapEnd), 1, 10);

/** The heap with every point moved by `move`. */
export function moved({ boundary, obstacles = [], walls = [] }, move) {
  const moveShape = (shape) => ringsOf(shape).map((points) => points.map(move));
  return { boundary: moveShape(boundary), obstacles: obstacles.map(moveShape), walls: walls.map((w) => w.map(move)) };
}

/** Takes a point off the lattice, always the same way: shared corners and edges stay shared, and nothing else lines up. */
export function jittered({ x, y }) {
  const noise = (salt) => ((Math.sin(12.9898 * x + 78.233 * y + salt) * 43758.5453) % 1) / 5;
  return point(x + noise(1), y + noise(2));
}
