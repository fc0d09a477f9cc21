// Plane geometry for the tests, sharing nothing with the core.

// Globals are slow to reach inside Jest.
const { abs, max, min, sign, sqrt } = Math;

export const point = (x, y) => ({ x, y });
export const same = (a, b) => a.x === b.x && a.y === b.y;
export const key = ({ x, y }) => `${x},${y}`;
export const distance = (a, b) => sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const between = (a, b, t) => point(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t);
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** `ring(0, 0, 4, 0, 0, 3)` is three points. */
export const ring = (...xy) => xy.flatMap((x, i) => (i % 2 === 0 ? [point(x, xy[i + 1])] : []));
export const box = (x0, y0, x1, y1) => ring(x0, y0, x1, y0, x1, y1, x0, y1);

export const legsOf = (points) => points.slice(1).map((to, i) => [points[i], to]);
export const sidesOf = (points) => points.map((from, i) => [from, points[(i + 1) % points.length]]);
export const lengthOf = (points) => sum(legsOf(points).map(([a, b]) => distance(a, b)));

/** Positive when the ring turns from +x toward +y. */
export function areaOf(points) {
  const [{ x, y }] = points;
  return sum(sidesOf(points).map(([a, b]) => (a.x - x) * (b.y - y) - (b.x - x) * (a.y - y))) / 2;
}

const toBigInt = BigInt;
const { isInteger } = Number;

/** The doubles as exact integers, all multiplied by one power of two. */
function toIntegers(values) {
  const parts = values.map((value) => {
    let shift = 0;
    for (; !isInteger(value); shift += 16) value *= 65536;
    return { value, shift };
  });
  const most = max(...parts.map(({ shift }) => shift));
  return parts.map(({ value, shift }) => toBigInt(value) << toBigInt(most - shift));
}

const isCoarse = ({ x, y }) => isInteger(x * 256) && isInteger(y * 256) && abs(x) < 65536 && abs(y) < 65536;

/** Exactly 1 when `c` is to the left of the line from `a` to `b` (+x toward +y), -1 to the right, 0 on it. */
export function side(a, b, c) {
  const left = (b.x - a.x) * (c.y - a.y);
  const right = (b.y - a.y) * (c.x - a.x);
  const certain = abs(left - right) > 1e-14 * (abs(left) + abs(right)) + 1e-300;
  if (certain || (isCoarse(a) && isCoarse(b) && isCoarse(c))) return sign(left - right) || 0;
  if (same(a, c) || same(b, c)) return 0;
  const [ax, ay, bx, by, cx, cy] = toIntegers([a.x, a.y, b.x, b.y, c.x, c.y]);
  const exact = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  return exact > 0n ? 1 : exact < 0n ? -1 : 0;
}

/** Whether `p` lies on the segment, ends included. */
export function isOn(a, b, p) {
  const inBox = min(a.x, b.x) <= p.x && p.x <= max(a.x, b.x) && min(a.y, b.y) <= p.y && p.y <= max(a.y, b.y);
  return inBox && side(a, b, p) === 0;
}

/** Whether each segment passes through the other's interior. */
export const cross = (a, b, c, d) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

/** For points on the line from `a` to `b`: a number that grows toward `b`, with no rounding. */
export function progressAlong(a, b) {
  const axis = a.x === b.x ? 'y' : 'x';
  const direction = sign(b[axis] - a[axis]);
  return (p) => p[axis] * direction;
}

/** Orders points by their direction from `centre`, turning from just past +x toward +y, and round to +x itself. */
export function byDirectionFrom(centre) {
  const half = (p) => (p.y > centre.y || (p.y === centre.y && p.x < centre.x) ? 0 : 1);
  return (p, q) => half(p) - half(q) || side(centre, q, p);
}

// What follows rounds, so it measures and never decides which side of a wall something is on.

export function nearestOn(a, b, p) {
  const t = ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2;
  return t >= 1 ? b : t > 0 ? between(a, b, t) : a;
}

export const distanceToSegment = (a, b, p) => distance(p, nearestOn(a, b, p));

export function distanceBetweenSegments(a, b, c, d) {
  if (cross(a, b, c, d)) return 0;
  return min(
    distanceToSegment(a, b, c),
    distanceToSegment(a, b, d),
    distanceToSegment(c, d, a),
    distanceToSegment(c, d, b),
  );
}

export function crossingOf(a, b, c, d) {
  const [before, after] = [areaOf([c, d, a]), areaOf([c, d, b])];
  return between(a, b, before / (before - after) || 0);
}

/** Where the segment meets the circle. */
export function onCircle(a, b, centre, radius) {
  const length = distance(a, b);
  const foot = ((centre.x - a.x) * (b.x - a.x) + (centre.y - a.y) * (b.y - a.y)) / length ** 2;
  const halfChord = sqrt(radius ** 2 - distance(centre, between(a, b, foot)) ** 2) / length;
  return [foot - halfChord, foot + halfChord].filter((t) => t >= 0 && t <= 1).map((t) => between(a, b, t));
}
