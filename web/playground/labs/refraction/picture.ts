import type { Point } from '../../../lib/index.js';
import {
  angleOf,
  between,
  clamp,
  distance,
  distanceToSegment,
  segmentsOf,
  subtract,
  toward,
} from '../../../view/geometry.js';
import { mix, type Pen, type Theme } from '../../lab/api.js';
import { HEIGHT, type Kind, WIDTH } from './land.js';
import type { Area, Walk } from './walk.js';

export const rayPaint = (theme: Theme) => ({ stroke: theme.ink, width: 1, opacity: 0.2 });
export const frontPaint = (theme: Theme) => ({ fill: theme.frontier, stroke: theme.floor, width: 1 });

/** The part of a ring that is on the map. */
function clipped(ring: Point[]): Point[] {
  const margins = [(p: Point) => p.x, (p: Point) => p.y, (p: Point) => WIDTH - p.x, (p: Point) => HEIGHT - p.y];
  return margins.reduce(
    (points, margin) =>
      segmentsOf(points, true).flatMap(([a, b]) => [
        ...(margin(a) >= 0 ? [a] : []),
        ...(margin(a) * margin(b) < 0 ? [between(a, b, margin(a) / (margin(a) - margin(b)))] : []),
      ]),
    ring,
  );
}

export function drawArea(pen: Pen, outline: Point[], kind: Kind): void {
  const fill = pen.theme[kind];
  pen.ring(clipped(outline)).paint({ fill, stroke: mix(fill, pen.theme.ink, 0.2), width: 1 });
}

export function drawRays(pen: Pen, rays: Walk[], time: number): void {
  const walked = rays.map((ray) => ray.until(time));
  for (const points of walked) pen.line(points);
  pen.paint(rayPaint(pen.theme));
  for (const [i, ray] of rays.entries()) if (time > 0 && time < ray.time) pen.dot(walked[i]?.at(-1) as Point, 3);
  pen.paint(frontPaint(pen.theme));
}

/** The border that a point lies on, unless it is at a corner. */
function borderAt(areas: Area[], p: Point): [Point, Point] | undefined {
  const sides = areas.flatMap(({ outline }) => segmentsOf(outline, true));
  const touched = sides.filter(([a, b]) => distanceToSegment(p, a, b) < 1e-6);
  return touched.length === 1 ? touched[0] : undefined;
}

/** At each crossing of a border: its normal, and the angle that each leg makes with it. */
export function drawAngles(pen: Pen, areas: Area[], points: Point[]): void {
  const { ink } = pen.theme;
  const reach = clamp(44 / pen.camera.scale, 0.2, 3);
  for (let i = 1; i + 1 < points.length; i++) {
    const at = points[i] as Point;
    const border = borderAt(areas, at);
    if (!border) continue;
    const along = subtract(...border);
    const normal = Math.atan2(along.x, -along.y);
    const out = (angle: number, share: number): Point => toward(at, angle, share * reach);
    pen.line([out(normal, 1.2), out(normal, -1.2)]).paint({ stroke: ink, width: 1, dash: [3, 3], opacity: 0.7 });
    for (const end of [points[i - 1], points[i + 1]] as Point[]) {
      const heading = angleOf(at, end);
      const swing = Math.atan(Math.tan(normal - heading));
      if (distance(at, end) < 1.2 * reach || Math.abs(swing) > 1.57) continue;
      const arc = Array.from({ length: 13 }, (_, k) => out(heading + (swing * k) / 12, 0.75));
      pen.ring([at, ...arc]).paint({ fill: ink, opacity: 0.16 });
      const label = out(Math.abs(swing) > 0.55 ? heading + swing / 2 : heading + swing + Math.sign(swing) * 0.35, 1.1);
      pen.text(`${Math.round((Math.abs(swing) * 180) / Math.PI)}°`, label, { color: ink, size: 12, bold: true });
    }
  }
}

export function drawRunner(pen: Pen, walk: Walk, time: number, fill: string): void {
  const at = walk.until(time).at(-1);
  if (at && time > 0 && time < walk.time) pen.dot(at, 7).paint({ fill, stroke: pen.theme.floor, width: 2 });
}
