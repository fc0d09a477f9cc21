// Times a stage's searches, untraced and one at a go, so that the page stays alive in between.

import { queryFor, targetOf } from '../view/query.js';
import type { Stage } from '../view/stage.js';
import { microsecondsOf } from './timing.js';

const SETTLE_MS = 250;
const EFFORT = { leastMs: 2, batches: 2 };
/** The browser goes on optimising the core for a while, so a search is timed in rounds and its best time kept. */
const ROUNDS = 8;
/** A search that takes longer than the first of these is timed only once, and than the second only twice. */
const [SLOW_MICROSECONDS, QUICK_MICROSECONDS] = [90_000, 3000];

export class Stopwatch {
  readonly #stage: Stage;
  readonly #report: (times: number[]) => void;
  #times: number[] = [];
  #due: ReturnType<typeof setTimeout> | undefined;

  /** `report` is given the microseconds of each search so far. One that cannot run has NaN. */
  constructor(stage: Stage, report: (times: number[]) => void) {
    this.#stage = stage;
    this.#report = report;
  }

  restart(): void {
    this.#times = [];
    this.#schedule(0, SETTLE_MS);
  }

  stop(): void {
    clearTimeout(this.#due);
  }

  #schedule(turn: number, delay: number): void {
    this.stop();
    this.#due = setTimeout(() => (this.#stage.preparing ? this.restart() : this.#take(turn)), delay);
  }

  #take(turn: number): void {
    const { runs, world } = this.#stage;
    const index = turn % runs.length;
    const { problem, search } = runs[index];
    const best = this.#times[index] ?? Infinity;
    if (problem) this.#times[index] = Number.NaN;
    else if (best === Infinity || best < (turn < 2 * runs.length ? SLOW_MICROSECONDS : QUICK_MICROSECONDS)) {
      const query = queryFor(world, search);
      const time = microsecondsOf(() => query(world.scene.from, targetOf(world)), EFFORT);
      this.#times[index] = Math.min(best, time);
    }
    this.#report([...this.#times]);
    if (turn + 1 < ROUNDS * runs.length) this.#schedule(turn + 1, SETTLE_MS / runs.length);
  }
}
