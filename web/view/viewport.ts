import type { Point } from '../lib/index.js';
import type { Pen } from './draw/pen.js';
import { drawPicture } from './draw/picture.js';
import { Easel } from './easel.js';
import { distance } from './geometry.js';
import { type Inspection, inspect, inspectCell } from './inspect.js';
import type { End, Stage } from './stage.js';

/** For `new Viewport`. */
export interface ViewportOptions {
  /** Which of the stage's runs to show. Default 0. */
  panel?: number;
  /** Pixels kept clear round the world. Default 16. */
  padding?: number;
}

const INSPECT_PIXELS = 7;
const GRAB_PIXELS = 20;

/** Shows one of a stage's searches on a canvas. Give the canvas its size in CSS, and it stays sharp at that size. */
export class Viewport extends Easel {
  /** What it shows. */
  readonly stage: Stage;
  /** Which of the stage's runs it shows. */
  readonly panel: number;
  /** @internal Draws on top of the picture. */
  overlay?: (pen: Pen) => void;
  readonly #unsubscribe: () => void;
  #highlight: number | undefined;

  /** It draws again whenever the stage or the canvas's size changes. */
  constructor(canvas: HTMLCanvasElement, stage: Stage, options: ViewportOptions = {}) {
    super(canvas, stage, options.padding ?? 16);
    this.stage = stage;
    this.panel = options.panel ?? 0;
    this.#unsubscribe = stage.subscribe((change) => {
      if (change !== 'view') this.#highlight = undefined;
      this.invalidate();
    });
  }

  /** The end that is near enough to a point of the world to be picked up. */
  endAt(point: Point, pixels = GRAB_PIXELS): End | null {
    const { from, to } = this.stage.scene;
    const end = distance(point, from) < distance(point, to) ? 'from' : 'to';
    return distance(point, this.stage.scene[end]) * this.camera.scale <= pixels ? end : null;
  }

  /** Picks out the part of the search at a point of the world, and describes it. Null clears the highlight. */
  inspect(point: Point | null): Inspection | null {
    const { runs, step, scene } = this.stage;
    const run = runs[this.panel];
    const shown = point && run && scene.show.search !== false;
    const found = shown ? inspect(run, step, point, INSPECT_PIXELS / this.camera.scale) : null;
    if (found?.event !== this.#highlight) this.invalidate();
    this.#highlight = found?.event;
    const facts = point && run ? inspectCell(this.stage.world, run, point) : [];
    if (facts.length === 0) return found;
    return { event: -1, title: 'Cell', ...found, rows: [...(found?.rows ?? []), ...facts] };
  }

  /** Stops drawing. The stage is left as it is. */
  override dispose(): void {
    super.dispose();
    this.#unsubscribe();
  }

  /** @internal */
  protected override paint(pen: Pen): void {
    const { world, runs, step } = this.stage;
    const run = runs[this.panel];
    if (!run) return;
    drawPicture(pen, { world, run, step, highlight: this.#highlight });
    this.overlay?.(pen);
  }
}
