// A scene in motion: its searches, and where their shared timeline stands. It needs no DOM.

import { type Bounds, type Point, TautlineError } from '../lib/index.js';
import { type Framing, WHOLE } from './camera.js';
import { type End, restingPlace } from './ends.js';
import { clamp, roundFor } from './geometry.js';
import { parseScene } from './parse-scene.js';
import { type Patience, type Run, runSearch } from './run.js';
import type { Scene, SceneInput } from './scene.js';
import { World } from './world.js';

/** 'scene': the searches were run again. 'step': the timeline moved, started or stopped. 'view': pan or zoom. */
export type StageChange = 'scene' | 'step' | 'view';
export type { End };

/** For `new Stage`. */
export interface StageOptions {
  /** An index that takes longer than this to prepare is finished by `advance`, a slice at a time. */
  sliceMs?: number;
  /** A search that takes longer than this is stopped, and its run has a `problem`. */
  timeLimitMs?: number;
}

/** What the playground and the element allow a search, so that none freezes a page for long. */
export const PAGE_TIME_LIMIT_MS = 4000;

/** At speed 1 a search plays in about this many seconds, within these limits on steps a second. */
const PLAY_SECONDS = 9;
const SLOWEST_RATE = 4;
/** A draft is traced only while tracing leaves most of a frame free. */
const DRAFT_TRACE_MS = 10;

/** A scene's searches, and where their shared timeline stands. It needs no DOM. */
export class Stage {
  /** @internal */
  readonly world: World;
  /** How many times faster than usual the timeline plays. */
  speed = 1;
  #runs: Run[] = [];
  #position = 0;
  #playing = false;
  #moving = false;
  #framing = WHOLE;
  #traceMs = 0;
  readonly #patience: Patience;
  readonly #listeners = new Set<(change: StageChange) => void>();

  /** Runs the scene's searches, and rests at their end. */
  constructor(scene: SceneInput, options: StageOptions = {}) {
    this.#patience = { sliceMs: options.sliceMs ?? Infinity, timeLimitMs: options.timeLimitMs ?? Infinity };
    this.world = new World(parseScene(scene));
    this.#search(false);
  }

  /** With its defaults filled in. To change it, use `load` or `moveEnd`. */
  get scene(): Scene {
    return this.world.scene;
  }

  /** The box round its world. */
  get bounds(): Bounds {
    return this.world.bounds;
  }

  /** One for each of the scene's searches. */
  get runs(): readonly Run[] {
    return this.#runs;
  }

  /** The last step, at which every search shows its result. Step 0 shows nothing yet. */
  get steps(): number {
    return Math.max(...this.#runs.map((run) => run.replay?.length ?? 0)) + 1;
  }

  /** Where the timeline stands. A step is one event of a trace. */
  get step(): number {
    return Math.floor(this.#position);
  }

  /** Whether `advance` moves the timeline. */
  get playing(): boolean {
    return this.#playing;
  }

  /** Whether any obstacle has a motion. */
  get hasMotion(): boolean {
    return this.scene.obstacles.some((obstacle) => obstacle.motion);
  }

  /** Whether obstacles that have a motion move. They do so only while the timeline rests at its end. */
  get moving(): boolean {
    return this.#moving;
  }

  set moving(on: boolean) {
    this.#moving = on;
    this.#tell('step');
  }

  /** Whether a search waits for its index. */
  get preparing(): boolean {
    return this.#runs.some((run) => run.preparing !== undefined);
  }

  /** Whether `advance` would change anything. */
  get animating(): boolean {
    return this.preparing || this.#playing || (this.#moving && this.hasMotion && this.step === this.steps);
  }

  /** The pan and zoom that all its viewports share. */
  get framing(): Framing {
    return this.#framing;
  }

  set framing(framing: Framing) {
    this.#framing = framing;
    this.#tell('view');
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: (change: StageChange) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Shows another scene, whole and at its end. A scene that is refused changes nothing. */
  load(scene: SceneInput): void {
    this.world.update(parseScene(scene), 0);
    this.#framing = WHOLE;
    this.#search(false);
  }

  /**
   * @internal Shows an edit of the scene, which must be valid and share its unchanged parts with the present one.
   * A draft is one of many in a drag: it may go untraced to keep up, so end the drag with one that is not.
   */
  edit(scene: Scene, { draft = false } = {}): void {
    this.world.update(scene, this.world.time, draft);
    this.#search(draft);
  }

  /** Where an end that is dragged to a point comes to rest: in the open, and mid-cell for a cell search. */
  placeEnd(end: End, point: Point): Point {
    if (!Number.isFinite(point.x + point.y)) return this.scene[end];
    try {
      return restingPlace(this.world, this.#runs, end, point) ?? roundFor(this.bounds, point);
    } catch (error) {
      if (error instanceof TautlineError) return this.scene[end];
      throw error;
    }
  }

  /** Moves an end, and searches again. A `draft` is one of many in a drag, and may go untraced to keep up. */
  moveEnd(end: End, point: Point, options: { draft?: boolean } = {}): void {
    this.edit({ ...this.scene, [end]: this.placeEnd(end, point) }, options);
  }

  /** Goes to a step, and pauses. */
  seek(step: number): void {
    this.#position = clamp(Math.round(step) || 0, 0, this.steps);
    this.pause();
  }

  /** Goes to the next step, or the last one before, at which some search expands a node. */
  seekNearestExpansion(direction: 1 | -1): void {
    const steps = this.#runs.flatMap((run) => run.replay?.nextExpansion(this.step, direction) ?? []);
    this.seek(direction > 0 ? Math.min(this.steps, ...steps) : Math.max(0, ...steps));
  }

  /** Plays on, or from the beginning when at the end. */
  play(): void {
    if (this.step >= this.steps) this.#position = 0;
    this.#playing = true;
    this.#tell('step');
  }

  /** Stops the timeline where it is. */
  pause(): void {
    this.#playing = false;
    this.#tell('step');
  }

  /** Lets time pass. */
  advance(seconds: number): void {
    if (this.preparing) {
      const again = (run: Run): Run => runSearch(this.world, run.search, true, this.#patience);
      this.#runs = this.#runs.map((run) => (run.preparing === undefined ? run : again(run)));
      if (!this.#playing) this.#position = this.steps;
      this.#tell('scene');
    } else if (this.#playing) {
      const before = this.step;
      const rate = Math.max(SLOWEST_RATE, this.steps / PLAY_SECONDS) * this.speed;
      this.#position = Math.min(this.steps, this.#position + rate * seconds);
      this.#playing = this.#position < this.steps;
      if (this.step !== before) this.#tell('step');
    } else if (this.animating) {
      this.setTime(this.world.time + seconds);
    }
  }

  /** Puts the moving obstacles where they are after so many seconds. */
  setTime(seconds: number): void {
    this.world.update(this.scene, seconds, true);
    this.#search(false);
  }

  /** Gives its worlds' memory back, and drops its listeners. */
  dispose(): void {
    this.#listeners.clear();
    this.world.dispose();
  }

  #search(draft: boolean): void {
    const traced = !draft || this.#traceMs < DRAFT_TRACE_MS;
    const began = performance.now();
    this.#runs = this.scene.searches.map((search) => runSearch(this.world, search, traced, this.#patience));
    // One slow frame, such as the one that builds a mesh, must not switch tracing off for a whole drag.
    const events = this.steps;
    if (traced) this.#traceMs = events < 2000 ? 0 : performance.now() - began;
    this.#position = events;
    this.#playing = false;
    this.#tell('scene');
  }

  #tell(change: StageChange): void {
    for (const listener of [...this.#listeners]) listener(change);
  }
}
