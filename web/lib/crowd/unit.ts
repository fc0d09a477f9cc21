import { checkArray, checkChoice, checkOptions, checkPoint, wrong } from '../check.js';
import { TautlineError } from '../error.js';
import type { Point } from '../types.js';
import { checkFinite, checkPositive, type Roster, UNIT_KEYS } from './roster.js';
import type { Behavior, CrowdUnitOptions, CrowdUnitState } from './types.js';

// In the order of tl_CrowdUnitState and tl_BehaviorKind.
const STATES: CrowdUnitState[] = ['idle', 'moving', 'arrived', 'stuck'];
const AIMED = ['seek', 'flee', 'arrive', 'pursue', 'evade'];
const FIELDS = [...AIMED, 'potential', 'vortex'];
const BEHAVIORS = [...FIELDS, 'wander', 'separation', 'cohesion', 'alignment', 'avoid'];

/** @internal The id of a unit, which must be in this crowd. */
export let idOf: (roster: Roster, unit: unknown) => number;

/** @internal Writes an id as a 64-bit integer. */
export function writeId({ core }: Roster, address: number, id: number): void {
  core.words.set([id, id / 2 ** 32], address / 4);
}

/** One of a crowd. `crowd.add` makes it. */
export class CrowdUnit {
  /** Its place in `crowd.units`. It changes when another unit is removed, and is -1 once this one is. */
  readonly index: number;
  readonly #roster: Roster;
  readonly #id: number;

  static {
    idOf = (roster, unit) => {
      if (!(unit instanceof CrowdUnit)) throw wrong('a unit', 'one that crowd.add gave', unit);
      void roster.address;
      if (unit.#roster === roster && unit.index >= 0) return unit.#id;
      throw new TautlineError('unknown-id', 'this unit is not in the crowd');
    };
  }

  /** @internal */
  constructor(roster: Roster, id: number, index: number) {
    this.#roster = roster;
    this.#id = id;
    this.index = index;
  }

  /** Setting it puts the unit there at once. */
  get position(): Point {
    idOf(this.#roster, this);
    const { positions } = this.#roster;
    return { x: positions[2 * this.index] as number, y: positions[2 * this.index + 1] as number };
  }

  set position(position: Point) {
    this.set({ position: checkPoint('position', position) });
  }

  /** For a manual unit, the velocity that the last update recommends. */
  get velocity(): Point {
    return { x: this.#read(2), y: this.#read(3) };
  }

  set velocity(velocity: Point) {
    this.set({ velocity });
  }

  /** The way that it faces, in radians from +x toward +y. */
  get heading(): number {
    return this.#read(4);
  }

  /** In world units. `set` changes it. */
  get radius(): number {
    return this.#read(5);
  }

  /** In world units a second. `set` changes it. */
  get maxSpeed(): number {
    return this.#read(6);
  }

  /** How its last order stands. */
  get state(): CrowdUnitState {
    const roster = this.#roster;
    roster.call('crowd_get', this.#id);
    return STATES[roster.core.word(roster.desk + 112)] as CrowdUnitState;
  }

  /** The points that it has still to pass. */
  get path(): Point[] {
    for (const points: Point[] = []; ; ) {
      this.#roster.call('crowd_waypoint', this.#id, points.length);
      const point = this.#roster.core.point(0);
      if (Number.isNaN(point.x)) return points;
      points.push(point);
    }
  }

  /** Plans a path and sets off. If the goal cannot be reached, it goes as near as it can and is then stuck. */
  moveTo(goal: Point): void {
    const { x, y } = checkPoint('the goal', goal);
    this.#roster.call('crowd_move_to', this.#id, x, y);
  }

  /** Drops its order. Its steering stays. */
  stop(): void {
    this.#roster.call('crowd_stop', this.#id);
  }

  /** Changes any of the options that it was added with. */
  set(options: Partial<CrowdUnitOptions>): void {
    const roster = this.#roster;
    // Copied first, because a getter among them might read a unit, and so use the desk.
    const given = { ...checkOptions('set', options, UNIT_KEYS) };
    roster.call('crowd_get', this.#id);
    roster.write(given);
    roster.call('crowd_set', this.#id);
    roster.fetch(this.index, this.index + 1);
  }

  /** Replaces its steering behaviours. Their sum is added to the velocity with which it follows its path, if any. */
  steer(behaviors: readonly Behavior[]): void {
    const roster = this.#roster;
    const { core } = roster;
    const { length } = checkArray('the behaviors', 'an array such as [{ type: "wander" }]', behaviors);
    core.lend(48 * length, (block) => {
      for (let i = 0, at = block; i < length; i++, at += 48) {
        const behavior = behaviors[i] as Behavior & { target?: Point | CrowdUnit };
        const kind = checkChoice('behavior type', behavior?.type, BEHAVIORS, 'steer');
        const keys = ['type', 'weight', 'range', 'target'] as const;
        const {
          target,
          weight = 1,
          range,
        } = checkOptions(behavior.type, behavior, keys.slice(0, kind < FIELDS.length ? 4 : 3));
        const id = target instanceof CrowdUnit ? idOf(roster, target) : 0;
        const hasPoint = !id && (target !== undefined || kind < AIMED.length);
        const { x, y } = hasPoint ? checkPoint('the target', target) : { x: Number.NaN, y: 0 };
        core.doubles.set(
          [x, y, checkFinite('weight', weight), range === undefined ? 0 : checkPositive('range', range)],
          at / 8,
        );
        writeId(roster, at + 32, id);
        core.words[at / 4 + 10] = kind;
      }
      roster.call('crowd_steer', this.#id, block, length);
    });
  }

  #read(index: number): number {
    const roster = this.#roster;
    roster.call('crowd_get', this.#id);
    return roster.core.doubles[roster.desk / 8 + index] as number;
  }
}
