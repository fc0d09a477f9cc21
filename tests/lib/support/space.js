// Free space by the rules alone, decided exactly, with no mesh.
//
// Once the edges that the boundary runs along twice are cancelled, every edge is a barrier: crossing it from free space
// enters an obstacle, leaves the boundary or passes a thin wall, which is also what an obstacle with no area is.
// So a path is legal when it starts in free space and never crosses a barrier. The barriers that meet at a point cut
// its surroundings into wedges, and a path that touches the point must leave in the wedge in which it came. That one
// rule covers pinches, seams and thin walls.
import {
  byDirectionFrom,
  cross,
  distanceBetweenSegments,
  isOn,
  key,
  legsOf,
  point,
  progressAlong,
  same,
  side,
  sidesOf,
} from './geometry.js';
import { SegmentIndex } from './segment-index.js';

const { max, min } = Math;

// Obstacles are known by their index.
const BOUNDARY = 'boundary';
const THIN = 'thin';

const LEFT = 1;
const RIGHT = 2;

export const ringsOf = (shape) => (Array.isArray(shape[0]) ? shape : [shape]);

const segmentsOf = (pairs, shape) => pairs.filter(([a, b]) => !same(a, b)).map(([a, b]) => ({ a, b, shape }));

const edgesOf = (shape, id) => segmentsOf(ringsOf(shape).flatMap(sidesOf), id);

/** The pieces of the boundary that it runs along an odd number of times. */
function outlineOf(boundary) {
  const edges = edgesOf(boundary, BOUNDARY);
  const index = new SegmentIndex(edges);
  const odd = new Map();
  for (const { a, b } of edges) {
    const progress = progressAlong(a, b);
    const stops = [a, b];
    for (const other of index.near(a, b)) if (isOn(a, b, other.a)) stops.push(other.a);
    for (const piece of segmentsOf(legsOf(stops.sort((p, q) => progress(p) - progress(q))), BOUNDARY)) {
      const name = [key(piece.a), key(piece.b)].sort().join(' ');
      if (!odd.delete(name)) odd.set(name, piece);
    }
  }
  return [...odd.values()];
}

export class Space {
  #index;
  #fans = new Map();

  /** Takes what `NavMesh.fromPolygons` takes. */
  static fromPolygons({ boundary, obstacles = [], walls = [] }) {
    return new Space([
      ...outlineOf(boundary),
      ...obstacles.flatMap(edgesOf),
      ...segmentsOf(walls.flatMap(legsOf), THIN),
    ]);
  }

  /** Takes rows in which `#` blocks, with cells of size 1 at the origin. */
  static fromRows(rows) {
    const open = (x, y) => (rows[y]?.[x] ?? '#') !== '#';
    const edges = [];
    for (let y = 0; y <= rows.length; y++) {
      for (let x = 0; x <= rows[0].length; x++) {
        if (open(x, y) !== open(x, y - 1)) edges.push([point(x, y), point(x + 1, y)]);
        if (open(x, y) !== open(x - 1, y)) edges.push([point(x, y), point(x, y + 1)]);
      }
    }
    return new Space(segmentsOf(edges, BOUNDARY));
  }

  constructor(barriers) {
    this.barriers = barriers;
    this.#index = new SegmentIndex(barriers);
  }

  /** The ends of the barriers, each once. */
  get corners() {
    return [...new Map(this.barriers.flatMap(({ a, b }) => [a, b]).map((p) => [key(p), p])).values()];
  }

  /** The barriers that leave `p`, as `{ to, shapes }` in turning order. Wedge `i` ends at ray `i`. */
  raysAt(p) {
    if (this.#fans.has(key(p))) return this.#fans.get(key(p));
    const order = byDirectionFrom(p);
    const rays = [];
    for (const { a, b, shape } of this.#index.near(p, p)) {
      if (!isOn(a, b, p)) continue;
      for (const to of [a, b].filter((end) => !same(end, p))) {
        const twin = rays.find((ray) => order(ray.to, to) === 0);
        if (twin) twin.shapes.push(shape);
        else rays.push({ to, shapes: [shape] });
      }
    }
    rays.sort((r, s) => order(r.to, s.to));
    this.#fans.set(key(p), rays);
    return rays;
  }

  /** The free wedges at `p`, in turning order. A point clear of all barriers has the one wedge 0. */
  freeWedges(p) {
    const inside = new Set();
    const toggle = (shape) => shape === THIN || inside.delete(shape) || inside.add(shape);
    for (const { a, b, shape } of this.#index.near(p, point(Infinity, p.y))) {
      if (a.y > p.y !== b.y > p.y && (a.y < b.y ? side(a, b, p) : side(b, a, p)) > 0) toggle(shape);
    }
    const rays = this.raysAt(p);
    const free = [];
    for (let wedge = 0; wedge < max(1, rays.length); wedge++) {
      if (inside.size === 1 && inside.has(BOUNDARY)) free.push(wedge);
      rays[wedge]?.shapes.forEach(toggle);
    }
    return free;
  }

  /** The wedge that an end of a path at `p` belongs to: the first free one. Undefined when `p` is blocked. */
  wedgeOfEnd(p) {
    return this.freeWedges(p)[0];
  }

  isFree(p) {
    return this.wedgeOfEnd(p) !== undefined;
  }

  /** The ways to go straight from `a` to `b` and cross no barrier, as pairs of a wedge at each. */
  passages(a, b) {
    const stretches = this.#stretches(a, b);
    if (!stretches) return [];
    return [LEFT, RIGHT].flatMap((first) => {
      let sides = first;
      for (const { shut, divided } of stretches) {
        sides &= ~shut;
        if (sides !== 0 && !divided) sides = LEFT | RIGHT;
      }
      const last = [LEFT, RIGHT].filter((one) => sides & one);
      return last.map((one) => [this.#wedgeBeside(a, b, first === LEFT), this.#wedgeBeside(b, a, one === RIGHT)]);
    });
  }

  /** Why the path breaks the rules, or null when it is legal. */
  faultIn(points) {
    const [start, goal] = [points[0], points.at(-1)];
    if (!this.isFree(start)) return `it starts at ${key(start)}, which is blocked`;
    let wedges = [this.wedgeOfEnd(start)];
    for (const [a, b] of legsOf(points).filter(([from, to]) => !same(from, to))) {
      wedges = [...new Set(this.passages(a, b).flatMap(([from, to]) => (wedges.includes(from) ? [to] : [])))];
      if (wedges.length === 0) return `it passes a wall between ${key(a)} and ${key(b)}`;
    }
    return wedges.includes(this.wedgeOfEnd(goal)) ? null : `it reaches ${key(goal)} on the wrong side of a wall`;
  }

  /** How near the segment comes to a barrier, or `limit` if that is less. */
  clearance(a, b, limit = Infinity) {
    return this.#index
      .near(a, b, limit)
      .reduce((least, barrier) => min(least, distanceBetweenSegments(barrier.a, barrier.b, a, b)), limit);
  }

  /** The wedge at `p` that lies just to one side of the direction toward `q`. */
  #wedgeBeside(p, q, left) {
    const order = byDirectionFrom(p);
    const rays = this.raysAt(p);
    return rays.filter(({ to }) => (left ? order(to, q) <= 0 : order(to, q) < 0)).length % rays.length || 0;
  }

  /**
   * Cuts the segment wherever a barrier ends on it; null when one crosses it. For each stretch, `shut` holds the sides
   * that barriers close at its beginning, and `divided` says whether one runs along it and keeps the sides apart.
   */
  #stretches(a, b) {
    const progress = progressAlong(a, b);
    const [begin, end] = [progress(a), progress(b)];
    const stops = new Map([[begin, 0]]);
    const runs = [];
    const stop = (p, shut) => {
      const at = progress(p);
      if (begin < at && at < end) stops.set(at, (stops.get(at) ?? 0) | shut);
    };
    const shutBy = (turn) => (turn > 0 ? LEFT : turn < 0 ? RIGHT : 0);
    for (const barrier of this.#index.near(a, b)) {
      const [first, second] = [side(a, b, barrier.a), side(a, b, barrier.b)];
      if (first * second < 0 && cross(a, b, barrier.a, barrier.b)) return null;
      if (first === 0) stop(barrier.a, shutBy(second));
      if (second === 0) stop(barrier.b, shutBy(first));
      if (first === 0 && second === 0) runs.push([progress(barrier.a), progress(barrier.b)]);
    }
    return [...stops]
      .sort(([p], [q]) => p - q)
      .map(([at, shut]) => ({ shut, divided: runs.some(([p, q]) => min(p, q) <= at && at < max(p, q)) }));
  }
}
