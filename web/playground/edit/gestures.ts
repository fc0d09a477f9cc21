// Turns one canvas's pointer, wheel and key events into panning, zooming and drags.

import type { Point } from '../../lib/index.js';
import { ARROWS, type Easel } from '../../view/easel.js';
import { add, between, centerOfCell, clamp, distance, longerSide } from '../../view/geometry.js';

export interface Touch {
  point: Point;
  /** How near counts as on, in world units. */
  reach: number;
  /** Whether to place points freely rather than on the grid. */
  free: boolean;
  keyboard?: boolean;
}

export interface Drag {
  move(touch: Touch): void;
  end(): void;
  /** It was called off, by Escape or a second finger. Default: as `end`. */
  abandon?(): void;
  /** Whether it carries something, so that the keyboard holds it until the next press. */
  carries?: boolean;
}

/** What the gestures act on. The mouse, a finger and the keyboard's cursor all come through here. */
export interface Hand {
  /** Whether the keyboard's cursor moves from one unit square to the next. */
  readonly onGrid: boolean;
  /** Where the keyboard's cursor sets out from. */
  readonly cursor: Point;
  /** Null leaves the press to pan. */
  press(touch: Touch): Drag | null;
  /** The cursor moved, or left. */
  point(point: Point | null, keyboard: boolean, busy: boolean): void;
  /** The CSS cursor. */
  cursorAt(touch: Touch): string;
  doubleClick?(touch: Touch): void;
  rightClick?(touch: Touch): void;
  /** Returns whether the key was used. */
  key?(key: string, touch: Touch): boolean;
}

export const REACH_PIXELS = 11;
const FINGER_PIXELS = 22;

/** How near a press picks up an end, in world units. */
export const grabOf = ({ reach, keyboard }: Touch): number => (keyboard ? reach : reach * 1.5);

export class Gestures {
  readonly #easel: Easel;
  readonly #hand: Hand;
  /** The pixel of each pointer that is down. */
  readonly #pointers = new Map<number, Point>();
  #drag: Drag | null = null;

  constructor(easel: Easel, hand: Hand, signal: AbortSignal) {
    this.#easel = easel;
    this.#hand = hand;
    const on = <K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => void): void =>
      easel.canvas.addEventListener(type, handle, { signal, passive: false });
    on('pointerdown', (event) => this.#down(event));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', (event) => this.#up(event));
    on('pointercancel', (event) => this.#pointers.delete(event.pointerId) && this.#abandon());
    on('pointerleave', (event) => event.pointerType !== 'touch' && this.#point(null));
    on('dblclick', (event) => hand.doubleClick?.(this.#touchOf(event)));
    on('contextmenu', (event) => {
      event.preventDefault();
      hand.rightClick?.(this.#touchOf(event));
    });
    on('wheel', (event) => this.#wheel(event));
    on('keydown', (event) => this.#key(event) && event.preventDefault());
    on('blur', () => {
      if (this.#pointers.size === 0) this.#release();
      this.#point(null);
    });
  }

  #touchOf(event: MouseEvent): Touch {
    const pixels = (event as PointerEvent).pointerType === 'touch' ? FINGER_PIXELS : REACH_PIXELS;
    return { point: this.#easel.pointAt(event), reach: pixels / this.#easel.camera.scale, free: event.altKey };
  }

  #point(point: Point | null, keyboard = false): void {
    this.#hand.point(point, keyboard, this.#drag !== null || this.#pointers.size > 0);
  }

  #release(): void {
    const drag = this.#drag;
    this.#drag = null;
    drag?.end();
  }

  #abandon(): void {
    const drag = this.#drag;
    this.#drag = null;
    if (drag?.abandon) drag.abandon();
    else drag?.end();
  }

  #down(event: PointerEvent): void {
    // A second finger turns what the first began into a pinch.
    if (this.#pointers.size > 0) this.#abandon();
    else this.#release();
    this.#easel.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#easel.pixelAt(event));
    const touch = this.#touchOf(event);
    if (event.button === 0 && !event.shiftKey && this.#pointers.size === 1) this.#drag = this.#hand.press(touch);
    this.#point(touch.point);
  }

  #move(event: PointerEvent): void {
    const touch = this.#touchOf(event);
    if (!this.#pointers.has(event.pointerId)) {
      this.#easel.canvas.style.cursor = this.#hand.cursorAt(touch);
    } else if (this.#drag) {
      this.#pointers.set(event.pointerId, this.#easel.pixelAt(event));
      this.#drag.move(touch);
    } else {
      this.#pan(event);
    }
    this.#point(touch.point);
  }

  #up(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId)) return;
    const edited = this.#drag !== null;
    this.#release();
    // A finger cannot hover, so a tap that changed nothing inspects.
    if (event.pointerType === 'touch') this.#point(edited ? null : this.#easel.pointAt(event));
  }

  /** Keeps the world under the pointers: one pans, and two also zoom. */
  #pan(event: PointerEvent): void {
    const grip = (): { middle: Point; spread: number } => {
      const [a, b = a] = [...this.#pointers.values()] as [Point, Point?];
      return { middle: between(a, b, 0.5), spread: distance(a, b) };
    };
    const { camera, subject } = this.#easel;
    const before = grip();
    this.#pointers.set(event.pointerId, this.#easel.pixelAt(event));
    const after = grip();
    const factor = before.spread > 0 ? after.spread / before.spread : 1;
    subject.framing = camera.reframed(camera.toWorld(before.middle), after.middle, factor);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const { camera, subject } = this.#easel;
    const pixel = this.#easel.pixelAt(event);
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller amounts.
    const amount = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 5 : 1);
    subject.framing = camera.reframed(camera.toWorld(pixel), pixel, Math.exp(-clamp(amount, -200, 200) / 450));
  }

  /** Moves the keyboard's cursor by a cell, or by a hundredth of a world that has none, and keeps it in sight. */
  #walk(from: Point, direction: Point, strides: number): Point {
    const { camera, subject } = this.#easel;
    const { min, max } = subject.bounds;
    const { onGrid } = this.#hand;
    const stride = strides * (onGrid ? 1 : longerSide(subject.bounds) / 100);
    const moved = add(onGrid ? centerOfCell(from) : from, { x: direction.x * stride, y: direction.y * stride });
    const edge = onGrid ? 0.5 : 0;
    const point = { x: clamp(moved.x, min.x + edge, max.x - edge), y: clamp(moved.y, min.y + edge, max.y - edge) };
    const pixel = camera.toScreen(point);
    const inside = { x: clamp(pixel.x, 8, camera.width - 8), y: clamp(pixel.y, 8, camera.height - 8) };
    if (distance(pixel, inside) > 0) subject.framing = camera.reframed(point, inside);
    return point;
  }

  /** Returns whether the key was used. */
  #key(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey) return false;
    const hand = this.#hand;
    const reach = hand.onGrid ? 0.75 : REACH_PIXELS / this.#easel.camera.scale;
    const touch = { point: hand.cursor, reach, free: event.altKey, keyboard: true };
    const direction = ARROWS[event.key];
    if (direction) {
      touch.point = this.#walk(touch.point, direction, event.shiftKey ? 5 : 1);
      this.#drag?.move(touch);
    } else if (event.key === 'Enter') {
      this.#enter(touch);
    } else if (event.key === 'Escape' && this.#drag) {
      this.#abandon();
    } else if (!hand.key?.(event.key, touch)) {
      return false;
    }
    this.#point(touch.point, true);
    return true;
  }

  /** Enter picks up and puts down what can be carried, and clicks on anything else. */
  #enter(touch: Touch): void {
    const holding = this.#drag !== null;
    if (!holding) this.#drag = this.#hand.press(touch);
    if (holding || !this.#drag?.carries) this.#release();
  }
}
