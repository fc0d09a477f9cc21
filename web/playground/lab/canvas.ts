// A lab's canvas, and what the gestures on it do.

import type { Point } from '../../lib/index.js';
import type { Pen } from '../../view/draw/pen.js';
import { Easel } from '../../view/easel.js';
import { add, distance, middleOf, subtract } from '../../view/geometry.js';
import { type Drag, Gestures, grabOf, type Hand, type Touch } from '../edit/gestures.js';
import { drawLab, hasUnitCells } from './picture.js';
import type { Pin, Session } from './session.js';

export class LabCanvas extends Easel implements Hand {
  readonly #session: Session;
  readonly #events = new AbortController();
  #keyboard = false;

  constructor(canvas: HTMLCanvasElement, session: Session) {
    super(canvas, session, 10);
    this.#session = session;
    new Gestures(this, this, this.#events.signal);
  }

  get onGrid(): boolean {
    return hasUnitCells(this.#session.scene.world);
  }

  get cursor(): Point {
    const { cursor, pins, bounds } = this.#session;
    return cursor ?? pins[0]?.point ?? middleOf(bounds);
  }

  press(touch: Touch): Drag | null {
    const session = this.#session;
    const pin = this.#pinAt(touch);
    const { tool } = session;
    if (!pin && !tool?.press) return null;
    const drag = pin ? this.#carry(pin, touch) : session.attempt(() => tool?.press?.(touch));
    if (drag === null) return null;
    // A tool's drag ends with its scene. A pin is found again by name, since moving it may restart the scene.
    const { scene } = session;
    const live = (): boolean => !!pin || session.scene === scene;
    return {
      move: (next) => session.attempt(() => live() && drag?.move?.(next)),
      end: () => session.attempt(() => live() && drag?.end?.()),
      abandon: () => session.attempt(() => live() && (drag?.abandon ?? drag?.end)?.()),
      carries: drag?.carries,
    };
  }

  rightClick(touch: Touch): void {
    this.#session.attempt(() => this.#session.scene.rightClick?.(touch));
  }

  point(point: Point | null, keyboard: boolean): void {
    this.#session.cursor = point;
    this.#keyboard = keyboard;
    this.#session.tell('tick');
  }

  cursorAt(touch: Touch): string {
    return this.#pinAt(touch) ? 'grab' : this.#session.tool?.press ? 'crosshair' : 'default';
  }

  override dispose(): void {
    super.dispose();
    this.#events.abort();
  }

  protected override paint(pen: Pen): void {
    const { cursor } = this.#session;
    drawLab(pen, this.#session);
    if (cursor && this.#keyboard) pen.dot(cursor, 13).paint({ stroke: pen.theme.probe, width: 2.5 });
  }

  #pinAt(touch: Touch): Pin | undefined {
    const away = (pin: Pin): number => distance(pin.point, touch.point);
    return this.#session.pins.filter((pin) => away(pin) <= grabOf(touch)).sort((a, b) => away(a) - away(b))[0];
  }

  #carry({ name, point }: Pin, pressed: Touch): Partial<Drag> {
    const offset = subtract(point, pressed.point);
    const move = (touch: Touch): void => {
      const pin = this.#session.pins.find((each) => each.name === name);
      if (pin) this.#session.movePin(pin, add(touch.point, offset));
    };
    return { move, carries: true };
  }
}
