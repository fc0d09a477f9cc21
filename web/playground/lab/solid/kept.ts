// Points in 3D, as a lab's link holds them.

import type { Point3 } from '../../../lib/index.js';
import type { Lab } from '../api.js';

/** The point that the link holds under this name, if it is one. */
export function keptPoint(lab: Pick<Lab<unknown>, 'kept'>, name: string): Point3 | undefined {
  const [x = Number.NaN, y = Number.NaN, z = Number.NaN] = (lab.kept(name) ?? '').split(',').map(Number);
  return Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e6 ? { x, y, z } : undefined;
}

export function keepPoint(lab: Pick<Lab<unknown>, 'keep'>, name: string, { x, y, z }: Point3): void {
  lab.keep(name, [x, y, z].map((value) => Number(value.toFixed(3))).join());
}
