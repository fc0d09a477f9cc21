// One search: its name and figures, its canvas, and the inspector that follows the pointer.

import { html, nothing, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { X } from 'lucide-static';
import type { Point } from '../../lib/index.js';
import { formatChange, formatCount, formatMicroseconds, formatNumber } from '../../view/format.js';
import { expandedBy, type Run } from '../../view/run.js';
import { Viewport } from '../../view/viewport.js';
import { Gestures } from '../edit/gestures.js';
import { EditorHand } from '../edit/input.js';
import { drawOverlay } from '../edit/overlay.js';
import type { Change } from '../editor.js';
import { figureList, iconButton } from './controls.js';
import { Part } from './part.js';

const NONE = '–';

function excessOf({ excess }: Run): string {
  if (excess === undefined) return NONE;
  return excess === 0 ? 'none' : formatChange(excess);
}

export class Panel extends Part {
  declare index: number;
  protected override readonly watches: Change[] = ['scene', 'step', 'view', 'commit', 'ui', 'pointer'];
  viewport?: Viewport;
  #looking: Point | null = null;
  readonly #events = new AbortController();

  protected override firstUpdated(): void {
    const { editor } = this;
    const { signal } = this.#events;
    const viewport = new Viewport(this.querySelector('canvas') as HTMLCanvasElement, editor.stage, {
      panel: this.index,
      padding: 10,
    });
    viewport.overlay = (pen) => drawOverlay(pen, editor);
    this.viewport = viewport;
    const look = (point: Point | null): void => {
      this.#looking = point;
    };
    new Gestures(viewport, new EditorHand(editor, viewport, look), signal);
    addEventListener('themechange', () => viewport.refreshTheme(), { signal });
  }

  protected override updated(): void {
    this.viewport?.invalidate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#events.abort();
    this.viewport?.dispose();
  }

  #figures(run: Run): TemplateResult {
    const { stage, ui } = this.editor;
    const time = ui.times[this.index];
    const expanded = expandedBy(run, stage.step);
    return figureList([
      [
        run.measure === 'cost' ? 'Cost' : 'Length',
        run.result && run.path.length > 0 ? formatNumber(run.result.cost) : NONE,
      ],
      ['Excess', excessOf(run)],
      ['Expanded', expanded === undefined ? NONE : formatCount(expanded)],
      ['Time', time === undefined ? '…' : Number.isNaN(time) ? NONE : formatMicroseconds(time)],
    ]);
  }

  #inspector(): TemplateResult | typeof nothing {
    const { viewport } = this;
    const found = viewport?.inspect(this.#looking);
    if (!viewport || !found || !this.#looking) return nothing;
    const { width, height } = viewport.camera;
    const { x, y } = viewport.camera.toScreen(this.#looking);
    const across = x > width / 2 ? { right: `${width - x + 16}px` } : { left: `${x + 16}px` };
    const down = y > height / 2 ? { bottom: `${height - y + 16}px` } : { top: `${y + 16}px` };
    return html`<div class="inspector" role="status" style=${styleMap({ ...across, ...down })}>
      <strong>${found.title}</strong>
      <dl>${found.rows.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
    </div>`;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { editor, index } = this;
    const { runs, scene } = editor.stage;
    const run = runs[index];
    if (!run) return nothing;
    const remove = (): void => editor.setSearches(scene.searches.toSpliced(index, 1), 0);
    this.classList.toggle('active', runs.length > 1 && editor.ui.active === index);
    return html`<div class="panel-head" @pointerdown=${() => editor.set({ active: index })}>
        <h3 title=${run.title}>${run.title}</h3>
        ${this.#figures(run)}
        ${runs.length > 1 ? iconButton(`Remove ${run.title}`, X, remove, { kind: 'small' }) : nothing}
      </div>
      <div class="picture">
        <canvas tabindex="0" role="application" aria-roledescription="map" aria-label="${run.title} on the map"
          aria-describedby="canvas-keys"></canvas>
        ${run.problem ? html`<p class="problem">${run.problem}</p>` : nothing}
        ${this.#inspector()}
      </div>`;
  }
}

customElements.define('tl-panel', Panel);
