// Buttons, fields and dialogs, for the editor and the labs alike.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { unsafeSVG } from 'lit/directives/unsafe-svg.js';
import { X } from 'lucide-static';
import { formatNumber } from '../../view/format.js';
import type { LegendEntry } from '../../view/legend.js';

/** For the project's own SVG text only, never for a scene's. */
export const icon = (markup: string): TemplateResult =>
  html`<span class="icon" aria-hidden="true">${unsafeSVG(markup)}</span>`;

interface ButtonOptions {
  key?: string;
  disabled?: boolean;
  pressed?: boolean;
  kind?: string;
}

export function iconButton(
  label: string,
  markup: string,
  click: () => unknown,
  options: ButtonOptions = {},
): TemplateResult {
  const { key, disabled, pressed, kind = '' } = options;
  return html`<button class="plain square ${kind}" aria-label=${label} title=${key ? `${label} (${key})` : label}
    aria-pressed=${pressed ?? nothing} ?disabled=${disabled} @click=${click}>${icon(markup)}</button>`;
}

export function button(
  label: string,
  markup: string | null,
  click: () => unknown,
  options: ButtonOptions = {},
): TemplateResult {
  return html`<button class=${options.kind ?? ''} ?disabled=${options.disabled} @click=${click}>
    ${markup ? icon(markup) : nothing}<span class="label">${label}</span>
  </button>`;
}

export const inputOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

export function select(
  label: string,
  choices: [value: string, title: string][],
  chosen: string,
  pick: (value: string) => void,
): TemplateResult {
  return html`<label class="field"><span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => pick(inputOf(event).value)}>
      ${choices.map(([value, title]) => html`<option value=${value} .selected=${live(value === chosen)}>${title}</option>`)}
    </select>
  </label>`;
}

export function toggle(label: string, on: boolean, set: (on: boolean) => void): TemplateResult {
  return html`<label class="toggle">
    <input type="checkbox" .checked=${live(on)} @change=${(event: Event) => set(inputOf(event).checked)} />${label}
  </label>`;
}

/** `slide` is told of every move, and `settle` of the last. `zero` is shown in place of 0. */
export function slider(
  label: string,
  value: number,
  range: { min: number; max: number; step: number; unit?: string; zero?: string },
  slide: (value: number) => void,
  settle?: (value: number) => void,
): TemplateResult {
  return html`<label class="field"><span>${label}</span>
    <span class="slider">
      <input type="range" aria-label=${label} min=${range.min} max=${range.max} step=${range.step} .value=${live(String(value))}
        @input=${(event: Event) => slide(inputOf(event).valueAsNumber)}
        @change=${(event: Event) => settle?.(inputOf(event).valueAsNumber)} />
      <span>${(value === 0 && range.zero) || formatNumber(value)}${range.unit}</span>
    </span>
  </label>`;
}

export const figureList = (figures: [name: string, value: string][]): TemplateResult =>
  html`<dl class="figures">
    ${figures.map(([name, value]) => html`<div data-figure=${name}><dt>${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;

export const legendList = (entries: LegendEntry[]): TemplateResult =>
  html`<section>
    <h2>Legend</h2>
    <ul class="legend">${entries.map(({ label, swatch }) => html`<li>${icon(swatch)}${label}</li>`)}</ul>
  </section>`;

export const noticeBox = (notice: string | null, dismiss: () => void, action: unknown = nothing): TemplateResult =>
  html`<div class="notices" role="alert">
    ${notice ? html`<div class="notice"><p>${notice}</p>${action}${iconButton('Dismiss', X, dismiss, { kind: 'small' })}</div>` : nothing}
  </div>`;

/** A number out of range is put back to what it was. */
export function numberField(
  label: string,
  value: number,
  range: { min: number; max: number; step?: number },
  set: (value: number) => void,
): TemplateResult {
  const change = (event: Event): void => {
    const input = inputOf(event);
    if (input.value !== '' && input.reportValidity()) set(input.valueAsNumber);
    else input.valueAsNumber = value;
  };
  return html`<label class="field"><span>${label}</span>
    <input type="number" min=${range.min} max=${range.max} step=${range.step ?? 'any'} .value=${String(value)} @change=${change} />
  </label>`;
}

/** A modal dialog that a click outside it closes. */
export function dialog(id: string, title: string, content: unknown): TemplateResult {
  const close = (): void => document.querySelector<HTMLDialogElement>(`#${id}`)?.close();
  return html`<dialog id=${id} aria-labelledby="${id}-title" @click=${(event: Event) => event.target === event.currentTarget && close()}>
    <div class="sheet">
      <div class="sheet-head"><h2 id="${id}-title">${title}</h2>${iconButton('Close', X, close)}</div>
      ${content}
    </div>
  </dialog>`;
}

export const openDialog = (id: string): void => document.querySelector<HTMLDialogElement>(`#${id}`)?.showModal();
