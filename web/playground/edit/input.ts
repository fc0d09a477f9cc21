// Turns one canvas's pointer, wheel and key events into gestures.

import type { Point } from '../../lib/index.js';
import { add, between, centerOfCell, clamp, distance, longerSide } from '../../view/geometry.js';
import type { Viewport } from '../../view/viewport.js';
import type { Editor } from '../editor.js';
import { handleAt } from './handles.js';
import { shapeAt } from './shapes.js';
import { type Drag, isSketchTool, press, removePoint, removeSelection, type Touch } from './tools.js';

export const REACH_PIXELS = 11;
const FINGER_PIXELS = 22;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class CanvasInput {
  readonly #editor: Editor;
  readonly #viewport: Viewport;
  readonly #look: (point: Point | null) => void;
  /** The pixel of each pointer that is down. */
  readonly #pointers = new Map<number, Point>();
  #drag: Drag | null = null;
  /** Whether the latest press found a shape selected. A double click that has just ended a sketch did not. */
  #pressedSelected = false;
  /** How many points the sketch had before the latest press. */
  #sketched = 0;

  /** `look` is told where the inspector should point. */
  constructor(editor: Editor, viewport: Viewport, look: (point: Point | null) => void, signal: AbortSignal) {
    this.#editor = editor;
    this.#viewport = viewport;
    this.#look = look;
    const on = <K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => void): void =>
      viewport.canvas.addEventListener(type, handle, { signal, passive: false });
    on('pointerdown', (event) => this.#down(event));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', (event) => this.#up(event));
    on('pointercancel', (event) => this.#pointers.delete(event.pointerId) && this.#abandon());
    on('pointerleave', (event) => event.pointerType !== 'touch' && this.#point(null));
    on('dblclick', (event) => this.#pressedSelected && removePoint(editor, this.#touchOf(event)));
    on('contextmenu', (event) => event.preventDefault());
    on('wheel', (event) => this.#wheel(event));
    on('keydown', (event) => this.#key(event) && event.preventDefault());
    on('blur', () => {
      if (this.#pointers.size === 0) this.#release();
      this.#point(null);
    });
  }

  #touchOf(event: MouseEvent): Touch {
    const pixels = (event as PointerEvent).pointerType === 'touch' ? FINGER_PIXELS : REACH_PIXELS;
    return { point: this.#viewport.pointAt(event), reach: pixels / this.#viewport.camera.scale, free: event.altKey };
  }

  #point(point: Point | null, keyboard = false): void {
    this.#editor.cursor = point && { point, keyboard };
    this.#editor.tell('pointer');
    const busy = this.#drag || this.#pointers.size > 0 || isSketchTool(this.#editor.ui.tool);
    this.#look(busy || (point && !keyboard && this.#viewport.endAt(point)) ? null : point);
  }

  #press(touch: Touch, endPixels: number): void {
    this.#pressedSelected = this.#editor.ui.selection !== null;
    this.#sketched = this.#editor.ui.sketch.length;
    this.#editor.set({ active: this.#viewport.panel });
    this.#drag = press(this.#editor, touch, this.#viewport.endAt(touch.point, endPixels));
  }

  #release(): void {
    const drag = this.#drag;
    this.#drag = null;
    drag?.end();
  }

  #abandon(): void {
    if (!this.#drag) return;
    this.#drag = null;
    this.#editor.revert();
    this.#editor.set({ sketch: this.#editor.ui.sketch.slice(0, this.#sketched) });
  }

  #down(event: PointerEvent): void {
    // A second finger turns what the first began into a pinch.
    if (this.#pointers.size > 0) this.#abandon();
    else this.#release();
    this.#viewport.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#viewport.pixelAt(event));
    const touch = this.#touchOf(event);
    if (event.button === 0 && !event.shiftKey && this.#pointers.size === 1) {
      this.#press(touch, touch.reach * this.#viewport.camera.scale * 1.5);
    }
    this.#point(touch.point);
  }

  #move(event: PointerEvent): void {
    const touch = this.#touchOf(event);
    if (!this.#pointers.has(event.pointerId)) {
      this.#viewport.canvas.style.cursor = this.#cursorAt(touch);
    } else if (this.#drag) {
      this.#pointers.set(event.pointerId, this.#viewport.pixelAt(event));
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
    if (event.pointerType === 'touch') this.#point(edited ? null : this.#viewport.pointAt(event));
  }

  /** Keeps the world under the pointers: one pans, and two also zoom. */
  #pan(event: PointerEvent): void {
    const grip = (): { middle: Point; spread: number } => {
      const [a, b = a] = [...this.#pointers.values()] as [Point, Point?];
      return { middle: between(a, b, 0.5), spread: distance(a, b) };
    };
    const { camera, stage } = this.#viewport;
    const before = grip();
    this.#pointers.set(event.pointerId, this.#viewport.pixelAt(event));
    const after = grip();
    const factor = before.spread > 0 ? after.spread / before.spread : 1;
    stage.framing = camera.reframed(camera.toWorld(before.middle), after.middle, factor);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const { camera, stage } = this.#viewport;
    const pixel = this.#viewport.pixelAt(event);
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller amounts.
    const amount = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 5 : 1);
    stage.framing = camera.reframed(camera.toWorld(pixel), pixel, Math.exp(-clamp(amount, -200, 200) / 450));
  }

  #cursorAt({ point, reach }: Touch): string {
    const { stage, ui } = this.#editor;
    if (ui.sketch.length === 0 && this.#viewport.endAt(point, REACH_PIXELS * 1.5)) return 'grab';
    if (ui.tool !== 'move') return 'crosshair';
    if (ui.selection && handleAt(stage.world, ui.selection, point, reach)) return 'pointer';
    return shapeAt(stage.world, point, reach / 2) ? 'move' : 'default';
  }

  /** Moves the keyboard's cursor by a cell, or by a hundredth of a world that has none, and keeps it in sight. */
  #walk(from: Point, direction: Point, strides: number): Point {
    const { camera, stage } = this.#viewport;
    const { min, max } = stage.world.bounds;
    const onGrid = stage.scene.world.kind === 'grid';
    const stride = strides * (onGrid ? 1 : longerSide(stage.world.bounds) / 100);
    const moved = add(onGrid ? centerOfCell(from) : from, { x: direction.x * stride, y: direction.y * stride });
    const edge = onGrid ? 0.5 : 0;
    const point = { x: clamp(moved.x, min.x + edge, max.x - edge), y: clamp(moved.y, min.y + edge, max.y - edge) };
    const pixel = camera.toScreen(point);
    const inside = { x: clamp(pixel.x, 8, camera.width - 8), y: clamp(pixel.y, 8, camera.height - 8) };
    if (distance(pixel, inside) > 0) stage.framing = camera.reframed(point, inside);
    return point;
  }

  /** Returns whether the key was used. */
  #key(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey) return false;
    const editor = this.#editor;
    const { scale } = this.#viewport.camera;
    const reach = editor.scene.world.kind === 'grid' ? 0.75 : REACH_PIXELS / scale;
    const touch = { point: editor.cursor?.point ?? editor.scene.from, reach, free: event.altKey };
    const direction = ARROWS[event.key];
    const end = { s: 'from' as const, g: 'to' as const }[event.key];
    if (direction) {
      touch.point = this.#walk(touch.point, direction, event.shiftKey ? 5 : 1);
      this.#drag?.move(touch);
    } else if (event.key === 'Enter') {
      this.#enter(touch, reach * scale);
    } else if (end) {
      editor.commit({ [end]: editor.stage.placeEnd(end, touch.point) });
    } else if (event.key === 'Escape' && this.#drag) {
      this.#abandon();
    } else if ((event.key === 'Delete' || event.key === 'Backspace') && editor.ui.selection) {
      if (!removePoint(editor, touch)) removeSelection(editor);
    } else {
      return false;
    }
    this.#point(touch.point, true);
    return true;
  }

  /** Enter picks up and puts down what can be carried, and clicks on anything else. */
  #enter(touch: Touch, endPixels: number): void {
    const holding = this.#drag !== null;
    if (!holding) this.#press(touch, endPixels);
    if (holding || !this.#drag?.carries) this.#release();
  }
}
