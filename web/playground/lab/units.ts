// What the labs with a crowd share: drawing its units, and timing its updates.

import type { Crowd, CrowdUnit, Point } from '../../lib/index.js';
import type { Paint } from '../../view/draw/surface.js';
import { formatMicroseconds } from '../../view/format.js';
import { toward } from '../../view/geometry.js';
import { mix, type Pen, type Theme } from './api.js';

/** A unit is a disc with a dart on it, until it is too small for one. */
const LEAST_DART_PIXELS = 3;

export const unitPaint = (theme: Theme, color: string): Paint => ({
  fill: color,
  stroke: mix(color, theme.ink, 0.35),
  width: 1,
});

/** The colour of a unit that has nowhere to go. */
export const faded = (theme: Theme, color: string): string => mix(color, theme.floor, 0.45);

export function dart(pen: Pen, at: Point, heading: number, size: number): Pen {
  return pen.ring([
    toward(at, heading, size),
    toward(at, heading + 2.45, size),
    toward(at, heading, -0.35 * size),
    toward(at, heading - 2.45, size),
  ]);
}

/** Paints once for each colour, which is what keeps a thousand units quick. */
export function drawUnits(pen: Pen, units: readonly CrowdUnit[], colorOf: (unit: CrowdUnit) => string): void {
  const byColor = new Map<string, CrowdUnit[]>();
  for (const unit of units) {
    const color = colorOf(unit);
    if (!byColor.get(color)?.push(unit)) byColor.set(color, [unit]);
  }
  for (const [color, group] of byColor) {
    for (const { position, radius } of group) pen.disc(position, 0.94 * radius);
    pen.paint(unitPaint(pen.theme, color));
  }
  for (const { position, radius, heading } of units) {
    if (radius * pen.camera.scale >= LEAST_DART_PIXELS) dart(pen, position, heading, 0.62 * radius);
  }
  pen.paint({ fill: pen.theme.floor, opacity: 0.92 });
}

export const countOf = (crowd: Crowd, state: CrowdUnit['state']): number =>
  crowd.units.reduce((count, unit) => count + Number(unit.state === state), 0);

/** Whether any unit is on its way, or has yet to come to rest. */
export const isAstir = ({ units }: Crowd): boolean =>
  units.some(({ state, velocity }) => state === 'moving' || velocity.x !== 0 || velocity.y !== 0);

/** A browser's clock is too coarse for one update, so this keeps a running mean. */
export class UpdateTimer {
  #mean = 0;
  #count = 0;

  update(crowd: Crowd, seconds: number): void {
    const began = performance.now();
    crowd.update(seconds);
    this.#mean += (performance.now() - began - this.#mean) / Math.min(++this.#count, 120);
  }

  get text(): string {
    return formatMicroseconds(1000 * this.#mean);
  }
}
