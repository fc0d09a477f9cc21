// Shortest paths and nearest points in a Space, by brute force: every corner is tried against every other.
import { cheapestFrom } from './dijkstra.js';
import {
  between,
  cross,
  crossingOf,
  distance,
  distanceToSegment,
  key,
  nearestOn,
  onCircle,
  point,
  same,
  side,
} from './geometry.js';

const { atan2, cos, min, PI, sin } = Math;

/** How far answers that rest on rounded points may be out, in a world about 10 across. */
export const NUDGE = 1e-7;

const least = (values) => values.reduce((a, b) => min(a, b), Infinity);

export class Oracle {
  #space;
  #measure;
  #links;
  #nodes = new Map();
  #turns;
  #sights = new Map();

  /** `links` are `{ from, to, cost, oneWay }`. `measure` gives the length of a leg. */
  constructor(space, { links = [], measure = distance } = {}) {
    this.#space = space;
    this.#measure = measure;
    this.#links = links
      .flatMap((link) => (link.oneWay ? [link] : [link, { ...link, from: link.to, to: link.from }]))
      .map(({ from, to, cost }) => ({ from: this.#end(from), to: this.#end(to), cost: cost ?? measure(from, to) }))
      .filter(({ from, to }) => from && to);
    this.#turns = [...space.corners.flatMap((p) => this.#turnsAt(p)), ...this.#links.map(({ from }) => from)];
  }

  /** `{ status, cost }` as `findPath` should give them. */
  solve(from, to) {
    if (!this.#space.isFree(from)) return { status: 'start-blocked', cost: Infinity };
    if (!this.#space.isFree(to)) return { status: 'goal-blocked', cost: Infinity };
    const cost = this.costsFrom(from)(to);
    return { status: cost < Infinity ? 'found' : 'unreachable', cost };
  }

  /** A function that gives the cost from `from`, which must be free, to any point. */
  costsFrom(from) {
    const reached = cheapestFrom(this.#end(from), (node) => this.#edgesOf(node));
    const costs = (to) => {
      const goal = this.#end(to);
      return goal ? least([...reached].map(([node, cost]) => cost + this.#leg(node, goal))) : Infinity;
    };
    return Object.assign(costs, { turns: [...reached.keys()].map(({ at }) => at) });
  }

  /** The cost of the cheapest path that ends within `radius` of `goal`, to about NUDGE. */
  costToDisc(from, goal, radius) {
    const costs = this.costsFrom(from);
    // The last leg heads for the centre, or ends where a wall cuts the circle.
    const ends = [
      ...costs.turns.map((turn) => between(goal, turn, min(1, radius / distance(goal, turn)))),
      ...this.#space.barriers.flatMap(({ a, b }) => onCircle(a, b, goal, radius)),
    ];
    return least(ends.flatMap((end) => this.#around(end)).map(costs));
  }

  /** How near to `target` a point that `accepts` can be, to about NUDGE. */
  gapTo(target, accepts = (p) => this.#space.isFree(p)) {
    if (accepts(target)) return 0;
    const { barriers } = this.#space;
    const crossings = barriers.flatMap((s, i) =>
      barriers.slice(0, i).flatMap((t) => (cross(s.a, s.b, t.a, t.b) ? [crossingOf(s.a, s.b, t.a, t.b)] : [])),
    );
    const nearest = [...barriers.map(({ a, b }) => nearestOn(a, b, target)), ...this.#space.corners, ...crossings]
      .sort((p, q) => distance(p, target) - distance(q, target))
      .find((candidate) => this.#around(candidate).some(accepts));
    return nearest ? distance(nearest, target) : Infinity;
  }

  /** A rounded point may lie on either side of a wall, so this adds one a little way into each wedge round it. */
  #around(p) {
    const angles = this.#space.barriers
      .filter(({ a, b }) => distanceToSegment(a, b, p) < NUDGE / 100)
      .map(({ a, b }) => (atan2(b.y - a.y, b.x - a.x) + 2 * PI) % PI)
      .flatMap((angle) => [angle, angle + PI])
      .sort((a, b) => a - b);
    const middles = angles.flatMap((angle, i) => {
      const next = angles[i + 1] ?? angles[0] + 2 * PI;
      return next - angle > 1e-9 ? [(angle + next) / 2] : [];
    });
    return [p, ...middles.map((angle) => point(p.x + NUDGE * cos(angle), p.y + NUDGE * sin(angle)))];
  }

  /** A shortest path bends only in a free wedge of more than half a turn. */
  #turnsAt(p) {
    const rays = this.#space.raysAt(p);
    const isWide = (wedge) => rays.length === 1 || side(p, rays.at(wedge - 1).to, rays[wedge].to) < 0;
    return this.#space
      .freeWedges(p)
      .filter(isWide)
      .map((wedge) => this.#node(p, wedge));
  }

  #node(at, wedge) {
    const name = `${key(at)} ${wedge}`;
    if (!this.#nodes.has(name)) this.#nodes.set(name, { at, wedge });
    return this.#nodes.get(name);
  }

  #end(p) {
    const wedge = this.#space.wedgeOfEnd(p);
    return wedge === undefined ? undefined : this.#node(p, wedge);
  }

  #leg(from, to) {
    if (same(from.at, to.at)) return from === to ? 0 : Infinity;
    const open = this.#space
      .passages(from.at, to.at)
      .some(([first, last]) => first === from.wedge && last === to.wedge);
    return open ? this.#measure(from.at, to.at) : Infinity;
  }

  #edgesOf(node) {
    if (!this.#sights.has(node)) {
      const walks = this.#turns.map((turn) => [turn, this.#leg(node, turn)]).filter(([, cost]) => cost < Infinity);
      const jumps = this.#links.filter(({ from }) => from === node).map(({ to, cost }) => [to, cost]);
      this.#sights.set(node, [...walks, ...jumps]);
    }
    return this.#sights.get(node);
  }
}
