// A lab's settings, buttons, legend and code.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { BookOpen, Eraser } from 'lucide-static';
import { swatchOf } from '../../view/draw/swatch.js';
import type { Theme } from '../../view/theme.js';
import { button, icon, legendList, select, slider, toggle } from '../ui/controls.js';
import type { LabEntry } from './catalogue.js';
import type { Session } from './session.js';
import type { Choice, Setting, Value } from './settings.js';

function choiceControl(name: string, setting: Choice, chosen: string, pick: (value: string) => void): TemplateResult {
  const choices = Object.entries(setting.titles);
  const chip = ([value, title]: [string, string]): TemplateResult =>
    html`<label class="chip">
      <input type="radio" name=${name} value=${value} .checked=${live(value === chosen)} @change=${() => pick(value)} />${title}
    </label>`;
  const control = setting.chips
    ? html`<fieldset class="chips" data-count=${choices.length}><legend>${setting.label}</legend>${choices.map(chip)}</fieldset>`
    : select(setting.label, choices, chosen, pick);
  return html`${control}${setting.notes?.[chosen] ? html`<p class="summary">${setting.notes[chosen]}</p>` : nothing}`;
}

function control(session: Session, name: string, setting: Setting): unknown {
  const value = session.settings[name];
  const set = (next: Value): void => session.set(name, next);
  if (setting.when && !setting.when(session.settings)) return nothing;
  if (setting.kind === 'choice') return choiceControl(name, setting, value as string, set);
  if (setting.kind === 'toggle') return toggle(setting.label, value as boolean, set);
  return slider(setting.label, value as number, setting, set);
}

function settingSections(session: Session): TemplateResult[] {
  const sections: { title: string; controls: unknown[] }[] = [];
  for (const [name, setting] of Object.entries(session.definition.settings)) {
    if (setting.section || sections.length === 0) sections.push({ title: setting.section ?? 'Settings', controls: [] });
    sections.at(-1)?.controls.push(control(session, name, setting));
  }
  return sections.map(({ title, controls }) => html`<section><h2>${title}</h2>${controls}</section>`);
}

export function sidebar(session: Session, { manual }: LabEntry, theme: Theme): TemplateResult {
  const { scene } = session;
  const actions = (scene.actions ?? []).map((action) =>
    button(action.label, action.icon ?? null, () => session.attempt(() => action.run()), { disabled: action.disabled }),
  );
  if (session.edited) actions.push(button('Clear my changes', Eraser, () => session.reset()));
  const legend = scene.legend?.(theme).map(([label, shape, paint]) => ({ label, swatch: swatchOf(shape, paint) }));
  const code = scene.code?.();
  return html`${settingSections(session)}
    ${actions.length > 0 ? html`<section><div class="row">${actions}</div></section>` : nothing}
    ${scene.panel?.() ?? nothing}
    ${legend ? legendList(legend) : nothing}
    <section ?hidden=${!code && !manual}>
      <h2>In your game</h2>
      ${code ? html`<pre class="snippet" tabindex="0">${code}</pre>` : nothing}
      ${manual ? html`<a class="button" href="docs/${manual}">${icon(BookOpen)}Read the manual</a>` : nothing}
    </section>`;
}
