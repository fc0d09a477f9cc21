// Plays a stage, but only while it can be seen, and round again when asked.

import { animate } from '../view/animate.js';
import type { Scene } from '../view/scene.js';
import type { Stage } from '../view/stage.js';
import { stepAfter } from './settings.js';

/** How long a loop rests on the result. */
const REST_MS = 2000;

export class Player {
  readonly stage: Stage;
  loop = false;
  /** From `play` until the end, or until something else takes over the timeline. */
  #wanted = false;
  /** The expansion at which the timeline was stopped, part of the way through, when the reader began to edit. */
  #held: number | null = null;
  #rest: ReturnType<typeof setTimeout> | undefined;
  #stop: (() => void) | null = null;

  constructor(stage: Stage) {
    this.stage = stage;
    stage.subscribe(() => this.#follow());
  }

  get playing(): boolean {
    return this.stage.animating || (this.#wanted && this.loop);
  }

  /** How many nodes the first search has expanded by the present step. */
  get expansion(): number {
    return this.stage.runs[0].replay?.expandedBy(this.stage.step) ?? 0;
  }

  set visible(visible: boolean) {
    if (visible === (this.#stop !== null)) return;
    this.#stop?.();
    this.#stop = visible ? animate(this.stage) : null;
    this.#follow();
  }

  /** Obstacles that move do so once the search has played. */
  play(): void {
    this.#held = null;
    this.stage.play();
    this.#wanted = true;
    this.stage.moving = true;
  }

  pause(): void {
    this.seek(this.stage.step);
  }

  seek(step: number): void {
    this.#wanted = false;
    this.#held = null;
    this.stage.seek(step);
    this.stage.moving = false;
  }

  /** Goes to the nearest step, after this one or before it, at which an expansion is complete. */
  seekNearestExpansion(direction: 1 | -1): void {
    const stops = [0, direction].map((more) => stepAfter(this.stage, this.expansion + more));
    this.seek(stops.find((stop) => (stop - this.stage.step) * direction > 0) ?? direction * Infinity);
  }

  /** Searches a changed scene. A search that was stopped at some expansion is shown at that expansion again. */
  edit(change: Partial<Scene>, draft: boolean): void {
    const { stage } = this;
    if (!stage.playing && stage.step > 0 && stage.step < stage.steps) this.#held ??= this.expansion;
    this.#wanted = false;
    stage.edit({ ...stage.scene, ...change }, { draft });
    if (this.#held !== null) stage.seek(stepAfter(stage, this.#held));
  }

  /** Layers change no search, so the timeline goes on from where it is. */
  showLayers(show: Scene['show']): void {
    const { stage } = this;
    const { step, playing } = stage;
    stage.edit({ ...stage.scene, show });
    stage.seek(step);
    if (playing) this.play();
  }

  #follow(): void {
    clearTimeout(this.#rest);
    if (this.stage.animating) return;
    this.#wanted &&= this.loop;
    if (this.#wanted && this.#stop) this.#rest = setTimeout(() => this.loop && this.play(), REST_MS);
  }
}
