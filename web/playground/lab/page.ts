// The page of a lab. It is laid out with the editor's own styles.

import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { Check, ChevronRight, Link, Pause, Play, RotateCcw } from 'lucide-static';
import { animate } from '../../view/animate.js';
import { formatCount, formatNumber } from '../../view/format.js';
import { clamp, sizeOf } from '../../view/geometry.js';
import { zoomKeys } from '../edit/shortcuts.js';
import { button, figureList, iconButton, noticeBox, select } from '../ui/controls.js';
import { header } from '../ui/header.js';
import { pageTheme } from '../ui/scheme.js';
import { zoomButtons } from '../ui/tools.js';
import { LabCanvas } from './canvas.js';
import type { LabEntry } from './catalogue.js';
import type { Session } from './session.js';
import { sidebar } from './sidebar.js';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8].map((speed): [string, string] => [String(speed), `${speed}×`]);
/** While a scene plays, its figures change no faster than they can be read. */
const TEXT_MS = 120;
const COPIED_MS = 2000;
/** On a phone, the height of a picture that a lab makes by itself, over its width. */
const OWN_VIEW_SHAPE = 0.75;

const formatFigure = (value: string | number): string =>
  typeof value === 'string' ? value : Number.isInteger(value) ? formatCount(value) : formatNumber(value);

export class LabPage extends LitElement {
  declare entry: LabEntry;
  declare session: Session;
  /** Gives the link to the lab as it stands. */
  declare link: () => string;
  easel?: LabCanvas;
  #theme = pageTheme();
  readonly #events = new AbortController();
  #textDue: ReturnType<typeof setTimeout> | undefined;
  #frame = 0;
  #copied = false;

  /** The keys that work anywhere on the page. */
  get keys(): Record<string, () => void> {
    const { session } = this;
    const tools = (session.scene.tools ?? []).map(({ key }, index) => [key, () => this.#choose(index)]);
    return {
      ...zoomKeys(session),
      ' ': () => Object.assign(session, { playing: !session.playing }),
      '.': () => session.step(),
      r: () => session.restart(),
      Escape: () => session.notify(null),
      ...Object.fromEntries(tools),
    };
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override firstUpdated(): void {
    const { session } = this;
    const { signal } = this.#events;
    this.easel = new LabCanvas(this.querySelector('.picture > canvas') as HTMLCanvasElement, session);
    const resizes = new ResizeObserver(() => this.#redraw());
    resizes.observe(this.querySelector('.picture') as Element);
    const stop = animate(session);
    signal.addEventListener('abort', () => {
      stop();
      resizes.disconnect();
    });
    session.subscribe((change) => {
      this.#redraw();
      if (change !== 'tick') this.requestUpdate();
      else this.#textDue ??= setTimeout(() => this.requestUpdate(), TEXT_MS);
    });
    const retheme = (): void => {
      this.#theme = pageTheme();
      this.easel?.refreshTheme();
      session.tell('state');
    };
    addEventListener('themechange', retheme, { signal });
  }

  protected override updated(): void {
    clearTimeout(this.#textDue);
    this.#textDue = undefined;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#textDue);
    this.#events.abort();
    this.easel?.dispose();
    this.session.dispose();
  }

  #redraw(): void {
    if (!this.session.scene.view) this.easel?.invalidate();
    else
      this.#frame ||= requestAnimationFrame(() => {
        this.#frame = 0;
        const { clientWidth, clientHeight } = this.querySelector('.picture') as Element;
        this.session.scene.view?.render(this.#theme, clientWidth, clientHeight);
      });
  }

  #choose(toolIndex: number): void {
    Object.assign(this.session, { toolIndex }).tell('state');
  }

  async #copy(): Promise<void> {
    const show = (copied: boolean): void => {
      this.#copied = copied;
      this.requestUpdate();
    };
    const link = this.link();
    try {
      await navigator.clipboard.writeText(link);
      show(true);
      setTimeout(show, COPIED_MS, false);
    } catch {
      this.session.notify('This browser would not copy the link. Copy it from the address bar instead.');
    }
  }

  #rail(): TemplateResult {
    const { session } = this;
    const { tools = [], view } = session.scene;
    const buttons = tools.map(({ title, icon, key }, index) =>
      iconButton(title, icon, () => this.#choose(index), {
        key: key?.toUpperCase(),
        pressed: index === (session.toolIndex < tools.length ? session.toolIndex : 0),
      }),
    );
    return html`<div class="rail">
      ${tools.length > 0 ? html`<div role="group" aria-label="Tools">${buttons}</div>` : nothing}
      ${view ? nothing : zoomButtons(session)}
    </div>`;
  }

  #board(): TemplateResult {
    const { session, entry } = this;
    const { scene } = session;
    const size = sizeOf(session.bounds);
    const shape = scene.view ? OWN_VIEW_SHAPE : clamp(size.y / size.x || 1, 0.55, 1.25);
    const figures = Object.entries(scene.figures?.() ?? {});
    return html`<div class="story"><h2>${entry.title}</h2><p tabindex="0">${entry.summary}</p></div>
      <div class="panels" data-count="1" style="--columns: 1; --row: 1fr; --shape: ${shape}">
        <div class="panel">
          <div class="panel-head">
            ${scene.heading ? html`<h3>${scene.heading}</h3>` : nothing}
            ${figureList(figures.map(([name, value]) => [name, formatFigure(value)]))}
          </div>
          <div class="picture">
            <canvas tabindex="0" role="application" aria-roledescription="map" aria-label=${entry.title}
              aria-describedby="canvas-keys" ?hidden=${!!scene.view}></canvas>
            ${scene.view ? html`<div class="own-view">${scene.view.element}</div>` : nothing}
          </div>
        </div>
      </div>
      ${this.#rail()}
      ${session.tool ? html`<div class="settings"><p>${session.tool.hint}</p></div>` : nothing}
      <p id="canvas-keys" hidden>The arrow keys move a cursor, and Enter uses the tool there.</p>`;
  }

  #transport(): TemplateResult {
    const { session, keys } = this;
    const { playing, time, speed } = session;
    const setSpeed = (chosen: string): void => Object.assign(session, { speed: Number(chosen) }).tell('state');
    return html`<div class="transport">
        ${iconButton('Start again', RotateCcw, () => session.restart(), { key: 'R' })}
        ${iconButton(playing ? 'Pause' : 'Play', playing ? Pause : Play, keys[' '] as () => void, { key: 'Space', kind: 'play' })}
        ${iconButton('Step forward', ChevronRight, () => session.step(), { key: '.' })}
      </div>
      <div class="pace"><span class="count">${time.toFixed(1)} s</span>${select('Speed', SPEEDS, String(speed), setSpeed)}</div>`;
  }

  protected override render(): TemplateResult {
    const { session } = this;
    const { scene } = session;
    const copy = button(this.#copied ? 'Copied' : 'Copy link', this.#copied ? Check : Link, () => this.#copy(), {
      kind: 'primary',
    });
    return html`${header(({ name }) => location.assign(`index.html#preset=${name}`), copy, 'index.html')}
      <main>
        ${noticeBox(session.notice, () => session.notify(null))}
        <div class="board">${this.#board()}</div>
        <div class="timeline" role="group" aria-label="Clock">
          <p class="sentence" aria-live=${session.animating ? 'off' : 'polite'}>${scene.status?.()}</p>
          ${scene.update ? this.#transport() : nothing}
        </div>
        <div class="sidebar">${sidebar(session, this.entry, this.#theme)}</div>
      </main>`;
  }
}

customElements.define('tl-lab', LabPage);
