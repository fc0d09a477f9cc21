// Shows one of a stage's searches on a canvas, and maps the pointer back to the world.

import type { Point } from '../lib/index.js';
import { Camera } from './camera.js';
import { CanvasSurface } from './draw/canvas.js';
import { Pen } from './draw/pen.js';
import { drawPicture } from './draw/picture.js';
import { distance } from './geometry.js';
import { type Inspection, inspect } from './inspect.js';
import type { End, Stage } from './stage.js';
import { readTheme, type Theme } from './theme.js';

export interface ViewportOptions {
  /** Which of the stage's runs to show. Default 0. */
  panel?: number;
  /** Pixels kept clear round the world. Default 16. */
  padding?: number;
}

type ClientPoint = Pick<MouseEvent, 'clientX' | 'clientY'>;

const INSPECT_PIXELS = 7;
const GRAB_PIXELS = 20;
/** After a pause, such as a hidden tab, time goes on from where it stopped. */
const LONGEST_FRAME_SECONDS = 0.25;

/** The canvas must be given its size by CSS. The viewport keeps its pixels sharp at that size. */
export class Viewport {
  readonly canvas: HTMLCanvasElement;
  readonly stage: Stage;
  readonly panel: number;
  theme: Theme;
  /** @internal Draws on top of the picture. */
  overlay?: (pen: Pen) => void;
  readonly #padding: number;
  readonly #surface: CanvasSurface;
  readonly #cleanups: (() => void)[];
  #highlight: number | undefined;
  #frame = 0;

  constructor(canvas: HTMLCanvasElement, stage: Stage, { panel = 0, padding = 16 }: ViewportOptions = {}) {
    this.canvas = canvas;
    this.stage = stage;
    this.panel = panel;
    this.theme = readTheme(canvas);
    this.#padding = padding;
    this.#surface = new CanvasSurface(canvas);
    const resizes = new ResizeObserver(() => this.draw());
    resizes.observe(canvas);
    const events = new AbortController();
    const { signal } = events;
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.refreshTheme(), { signal });
    // Zooming the page, or rescaling a slide, changes the pixels but not the canvas's CSS size.
    addEventListener('resize', () => this.invalidate(), { signal });
    const unsubscribe = stage.subscribe((change) => {
      if (change !== 'view') this.#highlight = undefined;
      this.invalidate();
    });
    this.#cleanups = [unsubscribe, () => resizes.disconnect(), () => events.abort()];
  }

  get camera(): Camera {
    const { canvas, stage } = this;
    return new Camera(stage.world.bounds, canvas.clientWidth, canvas.clientHeight, this.#padding, stage.framing);
  }

  /** The pixel of the picture that a pointer is over, under any CSS scaling. */
  pixelAt({ clientX, clientY }: ClientPoint): Point {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: ((clientX - box.left) * this.canvas.clientWidth) / box.width,
      y: ((clientY - box.top) * this.canvas.clientHeight) / box.height,
    };
  }

  pointAt(pointer: ClientPoint): Point {
    return this.camera.toWorld(this.pixelAt(pointer));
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
    return found;
  }

  /** Reads the colours from CSS again. */
  refreshTheme(): void {
    this.theme = readTheme(this.canvas);
    this.invalidate();
  }

  /** Draws in the next frame. */
  invalidate(): void {
    this.#frame ||= requestAnimationFrame(() => this.draw());
  }

  /** Draws now. */
  draw(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { camera, stage } = this;
    const run = stage.runs[this.panel];
    if (!run || camera.width === 0 || camera.height === 0) return;
    const cssScale = this.canvas.getBoundingClientRect().width / camera.width;
    const ratio = devicePixelRatio * (Math.abs(cssScale - 1) < 0.01 ? 1 : cssScale);
    this.#surface.begin(camera.width, camera.height, ratio);
    const pen = new Pen(this.#surface, camera, this.theme);
    drawPicture(pen, { world: stage.world, run, step: stage.step, highlight: this.#highlight });
    this.overlay?.(pen);
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame);
    for (const cleanup of this.#cleanups) cleanup();
  }
}

/** Advances a stage with the display's frames whenever it has something to play. Returns the function that stops. */
export function animate(stage: Stage): () => void {
  let frame = 0;
  let last: number | null = null;
  let stopped = false;
  const wake = (): void => {
    if (!stage.animating) last = null;
    else if (!stopped) frame ||= requestAnimationFrame(tick);
  };
  const tick = (now: number): void => {
    const seconds = Math.min(LONGEST_FRAME_SECONDS, (now - (last ?? now)) / 1000);
    last = now;
    stage.advance(seconds);
    frame = 0;
    wake();
  };
  const unsubscribe = stage.subscribe(wake);
  wake();
  return () => {
    stopped = true;
    cancelAnimationFrame(frame);
    unsubscribe();
  };
}
