// The time that it takes to walk a line over areas that differ in cost.

import type { Point } from '../../../lib/index.js';
import { between, contains, distance, segmentsOf } from '../../../view/geometry.js';

export interface Area {
  outline: Point[];
  cost: number;
}

const costAt = (areas: Area[], p: Point): number => areas.findLast((a) => contains(a.outline, p))?.cost ?? 1;

/** How far along the line from `a` to `b` it crosses each side of the areas. */
function cutsOf(areas: Area[], a: Point, b: Point): number[] {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  return areas.flatMap(({ outline }) =>
    segmentsOf(outline, true).flatMap(([c, d]) => {
      const [one, other] = [dx * (c.y - a.y) - dy * (c.x - a.x), dx * (d.y - a.y) - dy * (d.x - a.x)];
      const at = between(c, d, one / (one - other));
      const share = ((at.x - a.x) * dx + (at.y - a.y) * dy) / (dx * dx + dy * dy);
      return one * other <= 0 && share > 0 && share < 1 ? [share] : [];
    }),
  );
}

/** A walk along some points, at the speed that the ground allows. Its times are costs. */
export class Walk {
  readonly points: Point[];
  readonly #stops: { point: Point; time: number }[];

  constructor(areas: Area[], points: Point[]) {
    this.points = points;
    this.#stops = points.slice(0, 1).map((point) => ({ point, time: 0 }));
    for (const [a, b] of segmentsOf(points, false)) {
      const aside = { x: ((a.y - b.y) / distance(a, b)) * 1e-9, y: ((b.x - a.x) / distance(a, b)) * 1e-9 };
      for (const share of [...cutsOf(areas, a, b).sort((u, v) => u - v), 1]) {
        const [last, point] = [this.#stops.at(-1) as { point: Point; time: number }, between(a, b, share)];
        const { x, y } = between(last.point, point, 0.5);
        const cost = Math.min(
          ...[1, -1].map((side) => costAt(areas, { x: x + side * aside.x, y: y + side * aside.y })),
        );
        this.#stops.push({ point, time: last.time + cost * distance(last.point, point) });
      }
    }
  }

  get time(): number {
    return this.#stops.at(-1)?.time ?? 0;
  }

  /** The part that has been walked by this time. */
  until(time: number): Point[] {
    const walked = this.#stops.filter((stop) => stop.time <= time);
    const [last, next] = [walked.at(-1), this.#stops[walked.length]];
    const partial = last && next ? [between(last.point, next.point, (time - last.time) / (next.time - last.time))] : [];
    return [...walked.map((stop) => stop.point), ...partial];
  }
}
