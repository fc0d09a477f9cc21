// Runs many queries in a worker, and plots how much faster than A* the scene's searches are.

import { html, nothing, type TemplateResult } from 'lit';
import { Play, Square, X } from 'lucide-static';
import { titleOf } from '../../view/algorithms.js';
import { asSentence, formatChange, formatCount, formatMicroseconds } from '../../view/format.js';
import type { Change } from '../editor.js';
import { chart, seriesMark } from '../scenario/chart.js';
import { type Row, type ScenarioJob, searchesToTime, summarize } from '../scenario/measure.js';
import { RANDOM_QUERIES, trialsOf } from '../scenario/trials.js';
import type { Progress } from '../scenario/worker.js';
import { button, iconButton } from './controls.js';
import { Part } from './part.js';

function signed(ratio: number): string {
  if (!Number.isFinite(ratio)) return '–';
  return Math.abs(ratio - 1) < 1e-9 ? 'same' : formatChange(ratio - 1);
}

class ScenarioTab extends Part {
  protected override readonly watches: Change[] = ['commit', 'ui'];
  #worker: Worker | null = null;
  #job: ScenarioJob | null = null;
  #rows: Row[] = [];

  #start(): void {
    const { editor } = this;
    // Obstacles that move are timed where they stand now.
    const obstacles = editor.stage.world.obstacles.map((points) => ({ points }));
    const job = {
      scene: { ...editor.scene, obstacles },
      searches: searchesToTime(editor.scene),
      trials: trialsOf(editor),
    };
    editor.stage.pause();
    editor.set({ notice: null });
    this.#job = job;
    this.#rows = [];
    const worker = new Worker('assets/scenario.js');
    this.#worker = worker;
    worker.onmessage = ({ data }: MessageEvent<Progress>) => this.#worker === worker && this.#hear(data);
    worker.onerror = () => this.#hear({ error: 'the worker could not be started' });
    worker.postMessage(job);
  }

  #hear(progress: Progress): void {
    if ('error' in progress) this.editor.notify(asSentence(progress.error));
    else this.#rows = this.#rows.concat(progress.rows);
    if ('error' in progress || progress.done) this.#stop();
    this.requestUpdate();
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.requestUpdate();
  }

  #results({ searches, trials }: ScenarioJob): TemplateResult {
    const { editor } = this;
    const rows = this.#rows;
    const titles = searches.map(titleOf);
    const published = trials[0]?.distance !== undefined;
    const show = ({ trial }: Row): void => editor.commit({ from: trial.start, to: trial.goal });
    const line = (title: string, column: number): TemplateResult => {
      const { microseconds, speedUp, lengthRatio, matches } = summarize(rows, column);
      return html`<tr>
        <th scope="row">${column > 0 ? seriesMark(column - 1) : nothing} ${title}</th>
        <td>${formatMicroseconds(microseconds)}</td>
        <td>${Number(speedUp.toPrecision(3))}×</td>
        <td>${signed(lengthRatio)}</td>
        ${published ? html`<td>${formatCount(matches)}</td>` : nothing}
      </tr>`;
    };
    const heads = ['Search', 'Mean', 'Speed-up', 'Length', ...(published ? ['Match file'] : [])];
    return html`<section>
      <h2>Speed-up over ${titles[0]}</h2>
      ${chart(rows, titles, show)}
      <table>
        <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
        <tbody>${titles.map(line)}</tbody>
      </table>
      <p class="summary">Each mark is a query: click it to see it on the map. The lines join medians.</p>
    </section>`;
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const { scenario } = editor.ui;
    const job = this.#job;
    const done = this.#rows.length;
    const source = scenario
      ? html`<p><strong>${scenario.name}</strong>, ${formatCount(scenario.queries.length)} queries</p>
          ${iconButton('Use random queries instead', X, () => editor.set({ scenario: null }), { kind: 'small' })}`
      : html`<p>${RANDOM_QUERIES} random queries. Drop a .scen file to run that instead.</p>`;
    return html`<section>
        <h2>Scenario</h2>
        <div class="row">${source}</div>
        <p class="summary">Times ${searchesToTime(editor.scene).map(titleOf).join(', ')} on this map, untraced.</p>
        <div class="row">
          ${button('Run scenario', Play, () => editor.attempt(() => this.#start()), { kind: 'primary', disabled: !!this.#worker })}
          ${button('Cancel', Square, () => this.#stop(), { disabled: !this.#worker })}
        </div>
        ${
          job
            ? html`<div class="row progress"><progress aria-label="Queries run" max=${job.trials.length} value=${done}></progress>
          <span>${formatCount(done)} of ${formatCount(job.trials.length)}</span></div>`
            : nothing
        }
      </section>
      ${job && done > 0 ? this.#results(job) : nothing}`;
  }
}

customElements.define('tl-scenario-tab', ScenarioTab);
