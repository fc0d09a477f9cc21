// Choosing what searches the scene, and the key to what it draws.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { Plus } from 'lucide-static';
import type { AlgorithmInfo } from '../../lib/index.js';
import { adapted, canRun, isWeighted, menuOfAlgorithms, summaryOf, whyUnfit } from '../../view/algorithms.js';
import { legendOf } from '../../view/legend.js';
import { withOption } from '../../view/options.js';
import type { Run } from '../../view/run.js';
import { hasGraph, isPlane, MAX_SEARCHES, type SceneSearch } from '../../view/scene.js';
import { button, iconButton, legendList } from './controls.js';
import { layerControls } from './layers.js';
import { optionControls } from './options.js';
import { Part } from './part.js';
import { pageTheme } from './scheme.js';

const FAMILIES: [title: string, holds: (info: AlgorithmInfo) => boolean][] = [
  ['Any angle, shortest', (info) => info.finds === 'points' && info.optimal],
  ['Any angle, nearly shortest', (info) => info.finds === 'points' && !info.optimal],
  ['Cell by cell', (info) => info.finds === 'cells'],
];

/** The algorithms that make the most telling comparisons come first. */
const RIVALS = ['astar', 'theta', 'anya', 'funnel', 'dijkstra', 'greedy'];
const USUAL_WEIGHT = 2;

const shortened = (title: string): string =>
  title
    .replace(/ search$| best-first$| with the funnel$/, '')
    .replace('Partial-Refinement A*', 'PRA*')
    .replace('Bidirectional A*', 'Bidirectional');

class SearchTab extends Part {
  #theme = pageTheme();

  protected override firstUpdated(): void {
    addEventListener('themechange', () => {
      this.#theme = pageTheme();
      this.requestUpdate();
    });
  }

  #change(search: SceneSearch): void {
    const { scene, ui } = this.editor;
    this.editor.setSearches(scene.searches.with(ui.active, search), ui.active);
  }

  #compare(): void {
    const { scene, ui } = this.editor;
    const model = scene.searches[ui.active] as SceneSearch;
    const rank = ({ name }: AlgorithmInfo): number => (RIVALS.includes(name) ? RIVALS.indexOf(name) : RIVALS.length);
    const rival = menuOfAlgorithms()
      .sort((a, b) => rank(a) - rank(b))
      .map((info) => adapted({ ...model, partition: undefined, weight: undefined }, info, scene))
      .find((search) => canRun(search, scene) && scene.searches.every((s) => s.algorithm !== search.algorithm));
    this.editor.setSearches([...scene.searches, rival ?? model], scene.searches.length);
  }

  #panels(): TemplateResult {
    const { editor } = this;
    const { runs } = editor.stage;
    const pick = (run: Run, active: number): TemplateResult =>
      html`<button aria-pressed=${active === editor.ui.active} aria-label="Panel ${active + 1}: ${run.title}"
        @click=${() => editor.set({ active })}>${active + 1}</button>`;
    return html`<div class="heading">
      <h2>Algorithm</h2>
      ${runs.length > 1 ? html`<div class="segments" role="group" aria-label="Panel to change">${runs.map(pick)}</div>` : nothing}
      ${(runs.length > 1 ? iconButton : button)('Compare', Plus, () => this.#compare(), { disabled: runs.length >= MAX_SEARCHES, kind: 'small' })}
    </div>`;
  }

  /** Weighted A* is A* with a weight, but is looked for under its own name. */
  #chips(info: AlgorithmInfo, search: SceneSearch): TemplateResult[] {
    const { scene } = this.editor;
    const plain = withOption(adapted(search, info, scene), 'weight', 1);
    const unfit = whyUnfit(info, scene, plain);
    const chip = (title: string, value: string, next: SceneSearch): TemplateResult =>
      html`<label class="chip" title=${unfit ? `${title} ${unfit}` : nothing}>
        <input type="radio" name="algorithm" value=${value} aria-label=${title.startsWith(shortened(title)) ? title : nothing} ?disabled=${!!unfit} @change=${() => this.#change(next)}
          .checked=${live(info.name === search.algorithm && isWeighted(next) === isWeighted(search))} />${shortened(title)}
      </label>`;
    const weighted =
      info.name === 'astar' ? [chip('Weighted A*', 'weighted-astar', { ...plain, weight: USUAL_WEIGHT })] : [];
    return [chip(info.title, info.name, plain), ...weighted];
  }

  /** A family of which none can run is left out, with the reason if the user could remove it. */
  #choices({ search }: Run): unknown[] {
    const { scene } = this.editor;
    return FAMILIES.map(([family, holds]) => {
      const members = menuOfAlgorithms().filter(holds);
      const reasons = members.map((info) => whyUnfit(info, scene, adapted(search, info, scene)));
      const title = hasGraph(scene) ? family.replace('Cell by cell', 'Node by node') : family;
      if (reasons.includes(null) || members.some(({ name }) => name === search.algorithm))
        return html`<fieldset class="chips"><legend>${title}</legend>${members.map((info) => this.#chips(info, search))}</fieldset>`;
      return isPlane(scene.world) ? html`<p class="unfit">${title}: ${reasons.at(-1)}</p>` : nothing;
    });
  }

  protected override render(): TemplateResult {
    const { stage, ui } = this.editor;
    const run = (stage.runs[ui.active] ?? stage.runs[0]) as Run;
    return html`<section>
        ${this.#panels()} ${this.#choices(run)}
        <p class="summary">${summaryOf(run.search)}</p>
      </section>
      <section>${optionControls(this.editor, run)}</section>
      <section>${layerControls(this.editor, run)}</section>
      ${legendList(legendOf([run], this.#theme, stage.scene))}`;
  }
}

customElements.define('tl-search-tab', SearchTab);
