// A canvas that looks at a world: it keeps its pixels sharp and its colours current, and maps the pointer back.

import type { Bounds, Point } from '../lib/index.js';
import { Camera, type Framing } from './camera.js';
import { CanvasSurface } from './draw/canvas.js';
import { Pen } from './draw/pen.js';
import { readTheme, type Theme } from './theme.js';

/** The way that each arrow key points in a picture. */
export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** What an easel looks at. */
export interface Subject {
  readonly bounds: Bounds;
  framing: Framing;
}

/** The canvas of a viewport, with its colours and its camera. It must be given its size by CSS. */
export abstract class Easel {
  /** What it draws on. */
  readonly canvas: HTMLCanvasElement;
  /** @internal */
  readonly subject: Subject;
  /** The colours in use, as last read from the canvas's CSS. */
  theme: Theme;
  readonly #padding: number;
  readonly #surface: CanvasSurface;
  readonly #resizes = new ResizeObserver(() => this.draw());
  readonly #events = new AbortController();
  #frame = 0;

  /** @internal */
  constructor(canvas: HTMLCanvasElement, subject: Subject, padding: number) {
    this.canvas = canvas;
    this.subject = subject;
    this.theme = readTheme(canvas);
    this.#padding = padding;
    this.#surface = new CanvasSurface(canvas);
    this.#resizes.observe(canvas);
    const { signal } = this.#events;
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.refreshTheme(), { signal });
    // Zooming the page, or rescaling a slide, changes the pixels but not the canvas's CSS size.
    addEventListener('resize', () => this.invalidate(), { signal });
  }

  /** Between the world and the canvas, as they are now. */
  get camera(): Camera {
    const { canvas, subject } = this;
    return new Camera(subject.bounds, canvas.clientWidth, canvas.clientHeight, this.#padding, subject.framing);
  }

  /** The pixel of the picture that a pointer is over, under any CSS scaling. */
  pixelAt(pointer: Pick<MouseEvent, 'clientX' | 'clientY'>): Point {
    const { clientX, clientY } = pointer;
    const box = this.canvas.getBoundingClientRect();
    return {
      x: ((clientX - box.left) * this.canvas.clientWidth) / box.width,
      y: ((clientY - box.top) * this.canvas.clientHeight) / box.height,
    };
  }

  /** The point of the world that a pointer is over. */
  pointAt(pointer: Pick<MouseEvent, 'clientX' | 'clientY'>): Point {
    return this.camera.toWorld(this.pixelAt(pointer));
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
    const { camera } = this;
    if (camera.width === 0 || camera.height === 0) return;
    const cssScale = this.canvas.getBoundingClientRect().width / camera.width;
    const ratio = devicePixelRatio * (Math.abs(cssScale - 1) < 0.01 ? 1 : cssScale);
    this.#surface.begin(camera.width, camera.height, ratio);
    this.paint(new Pen(this.#surface, camera, this.theme));
  }

  /** Stops drawing, and listening to the window. */
  dispose(): void {
    cancelAnimationFrame(this.#frame);
    this.#resizes.disconnect();
    this.#events.abort();
  }

  /** @internal */
  protected abstract paint(pen: Pen): void;
}
