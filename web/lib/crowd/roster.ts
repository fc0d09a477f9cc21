// What a crowd and its units share: the crowd in the module, and the copy of its positions.

import { checkBoolean, checkDistance, checkLimit, checkPoint, wrong } from '../check.js';
import { Dependant } from '../dependant.js';
import type { Address } from '../exports.js';
import type { World } from '../world.js';
import type { CrowdUnitOptions } from './types.js';

export function checkFinite(what: string, value: unknown): number {
  if (!Number.isFinite(value)) throw wrong(what, 'a finite number', value);
  return value as number;
}

export function checkPositive(what: string, value: unknown): number {
  if (typeof value !== 'number' || !(value > 0)) throw wrong(what, 'a number above 0', value);
  return value;
}

export const checkSize = (what: string, value: unknown): number => checkFinite(what, checkPositive(what, value));

/** The numbers of a tl_CrowdUnitDef, in order. They follow its two points. */
const NUMBERS = {
  heading: checkFinite,
  radius: checkSize,
  maxSpeed: checkDistance,
  maxAcceleration: checkPositive,
  maxTurnRate: checkPositive,
  priority: checkFinite,
  wait: checkPositive,
};

export const UNIT_KEYS = [
  'position',
  'velocity',
  ...Object.keys(NUMBERS),
  'replans',
  'pushable',
  'costs',
  'manual',
] as (keyof CrowdUnitOptions)[];

export class Roster extends Dependant {
  /** Where a unit's tl_CrowdUnitDef is read and written, followed by the crowd's view and the unit's state. */
  readonly desk: Address;
  /** Has room to spare. */
  positions = new Float64Array(0);

  constructor(world: World) {
    super(world, 'crowd');
    this.desk = this.clearDesk();
  }

  /** Lays the default unit and the crowd's view on the desk. */
  clearDesk(): Address {
    return this.ask('crowd_desk') >>> 0;
  }

  /** Checks the settings that are given, and writes them over those on the desk. */
  write(options: Partial<CrowdUnitOptions>): void {
    const { core, desk } = this;
    UNIT_KEYS.forEach((key, i) => {
      const value = options[key];
      if (value === undefined) return;
      if (i < 2) core.writePoints(desk + 16 * i, [checkPoint(key, value)]);
      else if (i < 9) core.doubles[desk / 8 + i + 2] = NUMBERS[key as keyof typeof NUMBERS](key, value);
      else if (i === 9) core.words[desk / 4 + 22] = checkLimit(key, value, 0);
      else core.bytes[desk + 82 + i] = +checkBoolean(key, value);
    });
  }

  /** Copies the positions of the units from `first` up to `end` out of the module. */
  fetch(first: number, end: number): void {
    const start = this.core.word(this.clearDesk() + 96) / 8;
    if (this.positions.length < 2 * end) {
      const grown = new Float64Array(4 * end);
      grown.set(this.positions);
      this.positions = grown;
    }
    this.positions.set(this.core.doubles.subarray(start + 2 * first, start + 2 * end), 2 * first);
  }
}
