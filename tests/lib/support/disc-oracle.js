// The shortest path of a round unit, by brute force. It is made of arcs round corners and the tangents between them.
import { cheapestFrom } from './dijkstra.js';
import { distance, point } from './geometry.js';

const { asin, atan2, ceil, cos, PI, sin } = Math;

const TURN = 2 * PI;
const ARC_STEP = 0.02;

/** A circle's radius is positive when the unit keeps the centre on its left. */
const placeOn = ({ centre, radius }, heading) =>
  point(centre.x + radius * sin(heading), centre.y - radius * cos(heading));

/** The direction of the line that leaves one circle and meets the other; NaN when there is none. */
function tangentHeading(from, to) {
  const [a, b] = [from.centre, to.centre];
  return (atan2(b.y - a.y, b.x - a.x) - asin((to.radius - from.radius) / distance(a, b)) + 2 * TURN) % TURN;
}

/** Joins each stop on a circle to the next, where the arc between them is clear. */
function addArcs(circle, isClear) {
  const way = circle.radius < 0 ? -1 : 1;
  const stops = circle.stops.sort((p, q) => way * (p.heading - q.heading));
  stops.forEach((stop, i) => {
    const next = stops[(i + 1) % stops.length];
    const sweep = (way * (next.heading - stop.heading) + TURN) % TURN;
    const steps = ceil(sweep / ARC_STEP);
    for (let step = 1; step < steps; step++) {
      const place = placeOn(circle, stop.heading + (way * sweep * step) / steps);
      if (!isClear(place, place)) return;
    }
    stop.edges.push([next, sweep * circle.radius * way]);
  });
}

/** The length of the shortest path that keeps `radius` from every wall, or Infinity. */
export function shortestForDisc(space, from, to, radius) {
  const isClear = (a, b) => space.clearance(a, b, radius) >= radius * (1 - 1e-9);
  if (![from, to].every((end) => space.isFree(end) && isClear(end, end))) return Infinity;
  if (isClear(from, to)) return distance(from, to);

  const [start, goal] = [from, to].map((centre) => ({ centre, radius: 0, edges: [] }));
  const circles = space.corners.flatMap((centre) => [radius, -radius].map((r) => ({ centre, radius: r, stops: [] })));
  const stopOn = (circle, heading) => {
    if (!circle.stops) return circle;
    circle.stops.push({ heading, edges: [] });
    return circle.stops.at(-1);
  };
  for (const first of [start, ...circles]) {
    for (const second of [...circles, goal]) {
      const heading = tangentHeading(first, second);
      if (Number.isNaN(heading)) continue;
      const [a, b] = [placeOn(first, heading), placeOn(second, heading)];
      if (isClear(a, b)) stopOn(first, heading).edges.push([stopOn(second, heading), distance(a, b)]);
    }
  }
  for (const circle of circles) addArcs(circle, isClear);
  return cheapestFrom(start, (node) => node.edges).get(goal) ?? Infinity;
}
