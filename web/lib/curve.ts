import { checkPoints, invalid, wrong } from './check.js';
import { type Core, loadCore } from './core.js';
import { TautlineError } from './error.js';
import type { Address } from './exports.js';
import type { Point } from './types.js';

interface CurveExports {
  curve_pose(distance: number, ...piece: number[]): void;
  heading_of(x: number, y: number): number;
}

/** A place on a curve. Angles are in radians, and turn from +x toward +y. */
export interface CurvePoint extends Point {
  /** The way that the unit faces. */
  heading: number;
  /** 1 / radius: positive when the centre is on the side toward which angles grow, and 0 on a line. */
  curvature: number;
  /** Whether the unit is backing. */
  reverse: boolean;
}

/** A straight line or a circular arc. `heading` is the one at `from`. */
export interface CurvePiece extends Omit<CurvePoint, 'x' | 'y'> {
  /** Where it begins. */
  from: Point;
  /** Where it ends. */
  to: Point;
  /** Its own length. */
  distance: number;
  /** The length of all the pieces before it. */
  start: number;
}

type PieceNumbers = [number, number, number, number, number, number, number, number];

const MAX_SAMPLES = 2 ** 22;

/** A way made of lines and arcs, to be sampled by distance. It needs no world, and no disposing. */
export class Curve {
  /** Its lines and arcs, from the start on. */
  readonly pieces: readonly Readonly<CurvePiece>[];
  /** The whole length. */
  readonly distance: number;

  private constructor(pieces: CurvePiece[]) {
    const last = pieces?.[pieces.length - 1];
    if (last?.start === undefined) throw invalid('use Curve.fromPoints to make a curve');
    this.pieces = pieces;
    this.distance = last.start + last.distance;
  }

  /** Straight lines from each point to the next, such as a path's `points`. */
  static fromPoints(points: readonly Point[]): Curve {
    const [first] = checkPoints('the points', points);
    if (!first) throw invalid('a curve needs at least 1 point, but has 0');
    const wasm = loadCore().wasm as unknown as CurveExports;
    const pieces: CurvePiece[] = [];
    let from = { x: first.x, y: first.y };
    let start = 0;
    points.forEach(({ x, y }, i) => {
      const [dx, dy] = [x - from.x, y - from.y];
      const distance = Math.sqrt(dx * dx + dy * dy);
      // A repeated point has no heading, so it counts only when there is nothing else.
      if (distance === 0 && (start > 0 || i < points.length - 1)) return;
      const to = { x, y };
      pieces.push({ from, to, heading: wasm.heading_of(dx, dy), curvature: 0, reverse: false, distance, start });
      from = to;
      start += distance;
    });
    if (start > 1e150) throw new TautlineError('too-large', 'these points are too far apart to measure');
    return new Curve(pieces);
  }

  /** @internal Copies one or more tl_CurvePiece out of the module. */
  static read(core: Core, address: Address, count: number): Curve {
    return new Curve(
      Array.from({ length: count }, (_, i) => {
        const at = (address >>> 3) + 8 * i;
        const numbers = core.doubles.subarray(at, at + 8) as unknown as PieceNumbers;
        const [x, y, toX, toY, heading, curvature, travel, start] = numbers;
        const [from, to] = [
          { x, y },
          { x: toX, y: toY },
        ];
        return { from, to, heading, curvature, reverse: travel < 0, distance: Math.abs(travel), start };
      }),
    );
  }

  /** The place this far from the start. A distance beyond either end gives that end. */
  at(distance: number): CurvePoint {
    if (typeof distance !== 'number' || Number.isNaN(distance)) throw wrong('the distance', 'a number', distance);
    const { pieces } = this;
    let index = 0;
    for (let count = pieces.length; count > 1; count -= count >> 1) {
      if ((pieces[index + (count >> 1)] as CurvePiece).start <= distance) index += count >> 1;
    }
    const { from, to, heading, curvature, reverse, distance: length, start } = pieces[index] as CurvePiece;
    const core = loadCore();
    const numbers = [from.x, from.y, to.x, to.y, heading, curvature, reverse ? -length : length, start];
    (core.wasm as unknown as CurveExports).curve_pose(distance, ...numbers);
    return { x: core.number(0), y: core.number(1), heading: core.number(2), curvature, reverse };
  }

  /** Places evenly spread from the start to the end, both included, no more than `spacing` apart. */
  sample(spacing: number): CurvePoint[] {
    if (typeof spacing !== 'number' || !(spacing > 0)) throw wrong('the spacing', 'a number above 0', spacing);
    const steps = this.distance > 0 ? Math.max(Math.ceil(this.distance / spacing), 1) : 0;
    if (!(steps < MAX_SAMPLES)) {
      throw new TautlineError(
        'too-large',
        `a spacing of ${spacing} gives ${steps} samples; the most is ${MAX_SAMPLES}`,
      );
    }
    return Array.from({ length: steps + 1 }, (_, i) => this.at(i && this.distance * (i / steps)));
  }
}
