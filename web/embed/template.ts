// The element's shadow tree. Text from a scene reaches it only through Lit's bindings, which never parse markup.

import { html, nothing, type TemplateResult } from 'lit/html.js';
import {
  ChevronLeft,
  ChevronRight,
  ChevronsLeft,
  ChevronsRight,
  ExternalLink,
  Pause,
  Play,
  RotateCcw,
} from 'lucide-static';
import { formatChange, formatCount, formatNumber } from '../view/format.js';
import { clamp, sizeOf } from '../view/geometry.js';
import { legendOf } from '../view/legend.js';
import { describeStep } from '../view/narrate.js';
import { expandedBy, isFinished, type Run } from '../view/run.js';
import type { Stage } from '../view/stage.js';
import type { TautlineDemo } from './element.js';
import type { Picture } from './picture.js';
import type { Parts } from './settings.js';

export interface Showing {
  demo: TautlineDemo;
  stage: Stage;
  pictures: Picture[];
  parts: Parts;
  /** Whether the reader has changed the scene. */
  edited: boolean;
  /** Where the playground shows this scene, if the element links to one. */
  link: string | null;
}

/** For the project's own SVG text only, never for a scene's. */
const icon = (markup: string): TemplateResult =>
  html`<span class="icon" aria-hidden="true" .innerHTML=${markup}></span>`;

const button = (label: string, markup: string, click: () => void, kind = ''): TemplateResult =>
  html`<button type="button" class=${kind} aria-label=${label} title=${label} @click=${click}>${icon(markup)}</button>`;

function stats(run: Run, { step }: Stage): TemplateResult {
  const finished = isFinished(run, step);
  const expanded = expandedBy(run, step);
  const excess = run.excess ? ` (${formatChange(run.excess)})` : '';
  const length = html`${run.measure} <b>${formatNumber(run.result?.cost ?? 0)}</b>${excess}`;
  return html`<div class="stats" part="stats">
    <strong title=${run.title}>${run.title}</strong>
    <span class="length">${finished && run.result ? (run.path.length > 0 ? length : 'no path') : nothing}</span>
    <span class="expanded">${run.result ? html`expanded <b>${formatCount(expanded ?? 0)}</b>` : nothing}</span>
  </div>`;
}

function controls({ demo }: Showing): TemplateResult {
  const { step, steps, playing } = demo;
  const scrub = (event: Event): void => demo.seek((event.target as HTMLInputElement).valueAsNumber);
  return html`<div class="controls" part="controls">
    ${button(playing ? 'Pause' : 'Play', playing ? Pause : Play, () => (playing ? demo.pause() : demo.play()), 'play')}
    ${button('Previous expansion', ChevronsLeft, () => demo.previous('expansion'))}
    ${button('Step back', ChevronLeft, () => demo.previous())}
    ${button('Step forward', ChevronRight, () => demo.next())}
    ${button('Next expansion', ChevronsRight, () => demo.next('expansion'))}
    <input type="range" aria-label="Step" aria-valuetext="${step} of ${steps}" min="0" max=${steps} @input=${scrub} />
    <span class="count" aria-hidden="true" .style=${`min-width: ${2 * formatCount(steps).length + 2}ch`}
      >${formatCount(step)} / ${formatCount(steps)}</span>
  </div>`;
}

/** It is there for screen readers even when it is not shown. They hear it only while the picture is at rest. */
function sentence({ demo, stage, parts }: Showing): TemplateResult {
  const { runs, step } = stage;
  const lines = runs.map(
    (run) =>
      html`<p>${runs.length > 1 ? html`<strong>${run.title}:</strong> ` : nothing}${describeStep(run, step)}</p>`,
  );
  const shown = parts.sentence ?? (demo.controls && runs.length === 1);
  return html`<div class=${shown ? 'sentence' : 'unseen'} part=${shown ? 'sentence' : nothing}
    aria-live=${demo.playing ? 'off' : 'polite'} aria-atomic="true">${lines}</div>`;
}

function legend({ stage, pictures }: Showing): TemplateResult {
  const { runs, scene } = stage;
  const entries = legendOf(runs, pictures[0].viewport.theme, scene);
  return html`<ul class="legend" part="legend" aria-label="Legend">
    ${entries.map(({ label, swatch }) => html`<li>${icon(swatch)}${label}</li>`)}
  </ul>`;
}

function extras({ demo, edited, link }: Showing): TemplateResult {
  const label = 'Open in the playground';
  // The button stays in the tree, so that pressing it does not take the focus away.
  return html`<div class="extras">
    <button type="button" class=${edited ? '' : 'idle'} aria-label="Reset" title="Reset" @click=${() => demo.reset()}
      tabindex=${edited ? 0 : -1}>${icon(RotateCcw)}</button>
    ${link ? html`<a href=${link} target="_blank" rel="noopener" aria-label=${label} title=${label}>${icon(ExternalLink)}</a>` : nothing}
  </div>`;
}

export function figure(showing: Showing): TemplateResult {
  const { demo, stage, pictures, parts } = showing;
  const size = sizeOf(stage.world.bounds);
  const name = demo.label || stage.scene.title || stage.runs.map((run) => run.title).join(', ');
  const panels = pictures.map(
    ({ element }, i) =>
      html`<div class="panel">${parts.stats === false ? nothing : stats(stage.runs[i], stage)}${element}</div>`,
  );
  return html`<div class="frame" role="group" aria-label=${name}>
    <div class="panels" data-count=${pictures.length} .style=${`--shape: ${clamp(size.y / size.x || 1, 0.1, 1)}`}>${panels}</div>
    ${extras(showing)}
    ${demo.controls ? controls(showing) : nothing}
    ${sentence(showing)}
    ${parts.legend ? legend(showing) : nothing}
  </div>`;
}

export function message(error: string | null): TemplateResult {
  return html`<div class="frame">
    <p class="message" part="message" role=${error ? 'alert' : 'status'}>
      ${error ? html`<strong>This figure cannot be shown:</strong> ${error}.` : 'Loading the map…'}
    </p>
  </div>`;
}
