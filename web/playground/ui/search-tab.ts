// Choosing what searches the scene, and the key to what it draws.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { Plus } from 'lucide-static';
import type { AlgorithmInfo } from '../../lib/index.js';
import { characterOf, DIAGONALS, menuOfAlgorithms, PARTITIONS, whyUnfit } from '../../view/algorithms.js';
import { showsGrid, showsMesh } from '../../view/draw/world.js';
import { formatNumber } from '../../view/format.js';
import { longerSide } from '../../view/geometry.js';
import { legendOf } from '../../view/legend.js';
import type { Run } from '../../view/run.js';
import { MAX_SEARCHES, type SceneLayers, type SceneSearch } from '../../view/scene.js';
import { readTheme } from '../../view/theme.js';
import { button, icon, iconButton, inputOf, Part, select, toggle } from './part.js';

const FAMILIES: [title: string, holds: (info: AlgorithmInfo) => boolean][] = [
  ['Any angle, shortest', (info) => info.finds === 'points' && info.optimal],
  ['Any angle, nearly shortest', (info) => info.finds === 'points' && !info.optimal],
  ['Cell by cell', (info) => info.finds === 'cells'],
];

/** The algorithms that make the most telling comparisons come first. */
const RIVALS = ['astar', 'theta', 'anya', 'funnel'];

class SearchTab extends Part {
  #theme = readTheme(document.documentElement);

  protected override firstUpdated(): void {
    addEventListener('themechange', () => {
      this.#theme = readTheme(document.documentElement);
      this.requestUpdate();
    });
  }

  #change(search: SceneSearch): void {
    const { scene, ui } = this.editor;
    this.editor.setSearches(scene.searches.with(ui.active, search), ui.active);
  }

  #compare(): void {
    const { scene } = this.editor;
    const rank = ({ name }: AlgorithmInfo): number => (RIVALS.includes(name) ? RIVALS.indexOf(name) : RIVALS.length);
    const unused = (info: AlgorithmInfo): boolean =>
      !whyUnfit(info, scene) && scene.searches.every((s) => s.algorithm !== info.name);
    const [rival] = menuOfAlgorithms()
      .filter(unused)
      .sort((a, b) => rank(a) - rank(b));
    this.editor.setSearches([...scene.searches, { algorithm: rival?.name ?? 'polyanya' }], scene.searches.length);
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

  #choices({ search }: Run): unknown[] {
    const chip = (info: AlgorithmInfo): TemplateResult => {
      const unfit = whyUnfit(info, this.editor.scene);
      const partition = characterOf(info.name).onMesh ? search.partition : undefined;
      return html`<label class="chip" title=${unfit ? `${info.title} ${unfit}` : nothing}>
        <input type="radio" name="algorithm" value=${info.name} .checked=${live(info.name === search.algorithm)}
          ?disabled=${!!unfit} @change=${() => this.#change({ algorithm: info.name, partition })} />${info.title}
      </label>`;
    };
    return FAMILIES.map(([title, holds]) => {
      const members = menuOfAlgorithms().filter(holds);
      return members.length > 0
        ? html`<fieldset class="chips"><legend>${title}</legend>${members.map(chip)}</fieldset>`
        : nothing;
    });
  }

  #options({ search, algorithm }: Run): unknown[] {
    const onGrid = this.editor.scene.world.kind === 'grid';
    // The first choice is the default, and is left out of the scene.
    const option = (label: string, name: keyof SceneSearch, choices: [string, string][]): unknown => {
      const usual = choices[0]?.[0] ?? '';
      const pick = (value: string): void => this.#change({ ...search, [name]: value === usual ? undefined : value });
      return choices.length > 0 ? select(label, choices, search[name] ?? usual, pick) : nothing;
    };
    const titled = (table: [string, { title: string }][]): [string, string][] =>
      table.map(([name, { title }]) => [name, title]);
    const partitions = Object.entries(PARTITIONS).filter(([, { needs }]) => onGrid || needs !== 'grid');
    return [
      option('Variant', 'variant', algorithm?.variants.map((name) => [name, name.replaceAll('-', ', ')]) ?? []),
      option('Diagonals', 'diagonal', algorithm?.finds === 'cells' ? titled(Object.entries(DIAGONALS)) : []),
      option('Partition', 'partition', characterOf(search.algorithm).onMesh ? titled(partitions) : []),
    ];
  }

  #radius(): TemplateResult {
    const { editor } = this;
    const { stage, scene } = editor;
    const side = longerSide(stage.world.bounds);
    const step = 10 ** Math.floor(Math.log10(side / 300)) / 2;
    const slide = (event: Event): void => {
      editor.preview({ radius: inputOf(event).valueAsNumber });
      editor.preview({ from: stage.placeEnd('from', editor.scene.from), to: stage.placeEnd('to', editor.scene.to) });
    };
    return html`<label class="field"><span>Unit radius</span>
      <span class="slider">
        <input type="range" aria-label="Unit radius" min="0" max=${Math.max(scene.radius, Math.ceil(side / 25 / step) * step)} step=${step}
          .value=${live(String(scene.radius))} @input=${slide} @change=${() => editor.commit()} />
        <span>${formatNumber(scene.radius)}</span>
      </span>
    </label>`;
  }

  #layers(run: Run): TemplateResult {
    const { editor } = this;
    const { scene } = editor;
    const layer = (label: string, name: keyof SceneLayers, on: boolean): TemplateResult =>
      toggle(label, on, (shown) => editor.annotate({ show: { ...scene.show, [name]: shown } }));
    return html`<div class="field" role="group" aria-label="Show"><span>Show</span>
      <span class="row">
        ${layer('Search', 'search', scene.show.search ?? true)} ${layer('Mesh', 'mesh', showsMesh(scene, run))}
        ${scene.world.kind === 'grid' ? layer('Grid', 'grid', showsGrid(scene, run)) : nothing}
      </span>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { stage, ui } = this.editor;
    const run = (stage.runs[ui.active] ?? stage.runs[0]) as Run;
    return html`<section>
        ${this.#panels()} ${this.#choices(run)}
        <p class="summary">${characterOf(run.search.algorithm).summary}</p>
      </section>
      <section>${this.#options(run)} ${this.#radius()} ${this.#layers(run)}</section>
      <section>
        <h2>Legend</h2>
        <ul class="legend">
          ${legendOf([run], this.#theme, stage.scene).map(({ label, swatch }) => html`<li>${icon(swatch)}${label}</li>`)}
        </ul>
      </section>`;
  }
}

customElements.define('tl-search-tab', SearchTab);
