// One search on its canvas, with the grips that lie on it and the inspector that follows the pointer.

import { html, nothing, render, type TemplateResult } from 'lit/html.js';
import type { Point } from '../lib/index.js';
import type { Ink } from '../view/brush.js';
import { ARROWS } from '../view/easel.js';
import { add, middleOf, subtract } from '../view/geometry.js';
import { isTiled } from '../view/scene.js';
import type { Stage } from '../view/stage.js';
import { tilingOf } from '../view/tiling.js';
import { Viewport } from '../view/viewport.js';
import { beginStroke, brushGrip, type Edit, endGrip, type Grip, goalGrips, nudge, obstacleGrips } from './grips.js';

const PADDING = 12;

/** A drag of a grip, or a stroke of paint. */
interface Gesture {
  pointer: number;
  moved: boolean;
  follow(point: Point): void;
}

export class Picture {
  readonly element = Object.assign(document.createElement('div'), { className: 'picture' });
  readonly viewport: Viewport;
  readonly #edit: Edit;
  readonly #resizes = new ResizeObserver(() => this.update());
  /** What the reader paints with. Null when the figure is not editable. */
  #ink: Ink | null = null;
  #gesture: Gesture | null = null;
  #looking: Point | null = null;
  #brush: Point;

  constructor(stage: Stage, panel: number, edit: Edit) {
    const { element } = this;
    const canvas = element.appendChild(document.createElement('canvas'));
    canvas.setAttribute('role', 'img');
    this.viewport = new Viewport(canvas, stage, { panel, padding: PADDING });
    this.#edit = edit;
    const tiling = tilingOf(stage.scene.world);
    this.#brush = tiling.centerOf(tiling.cellAt(middleOf(stage.bounds)));
    this.#resizes.observe(canvas);
    canvas.addEventListener('pointerdown', (event) => this.#beginStroke(event));
    // A finger that is lifted with no scrolling has tapped.
    canvas.addEventListener('pointerup', (event) => event.pointerType === 'touch' && this.#tap(event));
    element.addEventListener('pointermove', (event) => this.#follow(event));
    element.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || this.#look(null));
    element.addEventListener('lostpointercapture', (event) => this.#finish(event));
  }

  update(ink = this.#ink): void {
    const { canvas, stage, panel } = this.viewport;
    const { title, problem } = stage.runs[panel];
    this.#ink = ink;
    this.element.classList.toggle('paintable', !!this.#paint);
    canvas.setAttribute('aria-label', `${title} on the map`);
    const grips = this.#grips().map((grip, i) => this.#gripOf(grip, i));
    const notice = problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing;
    render(html`${grips}${notice}${this.#inspector()}`, this.element);
  }

  dispose(): void {
    this.#resizes.disconnect();
    this.viewport.dispose();
  }

  /** The ink, where there are cells to put it on. */
  get #paint(): Ink | null {
    return isTiled(this.viewport.stage.scene.world) ? this.#ink : null;
  }

  #grips(): Grip[] {
    const { stage } = this.viewport;
    const grips = [
      endGrip(stage, 'from', this.#edit),
      endGrip(stage, 'to', this.#edit),
      ...goalGrips(stage, this.#edit),
    ];
    if (this.#ink) grips.push(...obstacleGrips(stage, this.#edit));
    const moveBrush = (point: Point): void => {
      this.#brush = point;
      this.update();
    };
    if (this.#paint) grips.push(brushGrip(stage, this.#paint, this.#brush, moveBrush, this.#edit));
    return grips;
  }

  /** Every panel has the same grips, so only the first panel's are offered to the keyboard. */
  #gripOf(grip: Grip, index: number): TemplateResult {
    const { camera, panel } = this.viewport;
    const { x, y } = camera.toScreen(grip.at);
    const { min, max } = this.viewport.stage.world.bounds;
    return html`<div class="grip ${grip.kind}" role="slider" tabindex=${panel === 0 ? 0 : nothing}
      aria-hidden=${panel === 0 ? nothing : 'true'} aria-label=${grip.label} aria-roledescription="movable point"
      aria-description="Arrow keys move it${grip.press ? '. Enter blocks or clears the cell' : ''}."
      aria-valuemin=${min.x} aria-valuemax=${max.x} aria-valuenow=${grip.at.x} aria-valuetext=${grip.place}
      .style=${`left: ${x}px; top: ${y}px; --cell: ${camera.scale}px`}
      @pointerdown=${(event: PointerEvent) => this.#beginDrag(event, index)}
      @keydown=${(event: KeyboardEvent) => this.#key(event, grip)}></div>`;
  }

  #inspector(): TemplateResult | typeof nothing {
    const found = this.viewport.inspect(this.#looking);
    if (!found || !this.#looking) return nothing;
    const { camera } = this.viewport;
    // It keeps to the far side of the picture, where it hides nothing near the pointer.
    const side = camera.x(this.#looking.x) > camera.width / 2 ? 'left' : 'right';
    return html`<div class="inspector ${side}">
      <strong>${found.title}</strong>
      <dl>${found.rows.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
    </div>`;
  }

  #look(point: Point | null): void {
    this.#looking = point;
    this.update();
  }

  #key(event: KeyboardEvent, grip: Grip): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = ARROWS[event.key];
    if (direction) nudge(this.viewport.stage, grip, direction, event.shiftKey ? 5 : 1);
    else if (grip.press && (event.key === 'Enter' || event.key === ' ')) grip.press();
    else return;
    event.preventDefault();
  }

  #begin(event: PointerEvent, follow: Gesture['follow']): boolean {
    if (event.button !== 0 || this.#gesture) return false;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#gesture = { pointer: event.pointerId, moved: false, follow };
    this.#look(null);
    return true;
  }

  #beginDrag(event: PointerEvent, index: number): void {
    const offset = subtract(this.#grips()[index].at, this.viewport.pointAt(event));
    this.#begin(event, (point) => {
      const grip = this.#grips()[index];
      grip?.move(grip.settle(add(point, offset)), true);
    });
  }

  #beginStroke(event: PointerEvent): void {
    if (!this.#paint || event.pointerType === 'touch') return;
    const stroke = beginStroke(this.viewport.stage, this.#paint, this.viewport.pointAt(event), this.#edit);
    if (this.#begin(event, (point) => stroke(point, true))) this.#follow(event);
  }

  #tap(event: PointerEvent): void {
    const { stage } = this.viewport;
    const point = this.viewport.pointAt(event);
    if (this.#paint) beginStroke(stage, this.#paint, point, this.#edit)(point);
    else this.#look(this.#looking ? null : point);
  }

  #follow(event: PointerEvent): void {
    const gesture = this.#gesture;
    const point = this.viewport.pointAt(event);
    if (gesture?.pointer === event.pointerId) {
      gesture.moved = true;
      gesture.follow(point);
    } else if (!gesture && event.pointerType !== 'touch') {
      this.#look(event.target === this.viewport.canvas ? point : null);
    }
  }

  #finish(event: PointerEvent): void {
    if (this.#gesture?.pointer !== event.pointerId) return;
    const { moved } = this.#gesture;
    this.#gesture = null;
    if (moved) this.#edit({});
  }
}
