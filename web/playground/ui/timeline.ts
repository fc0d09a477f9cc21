// The timeline, and the sentence that says what its step does.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Pause, Play } from 'lucide-static';
import { formatCount } from '../../view/format.js';
import { describeStep } from '../../view/narrate.js';
import { togglePlay } from '../edit/shortcuts.js';
import type { Change } from '../editor.js';
import { iconButton, inputOf, select, toggle } from './controls.js';
import { Part } from './part.js';

const SPEEDS = [0.01, 0.03, 0.1, 0.25, 0.5, 1, 2, 4].map((speed): [string, string] => [String(speed), `${speed}×`]);

class Timeline extends Part {
  protected override readonly watches: Change[] = ['scene', 'step', 'ui'];

  #transport(): TemplateResult {
    const { editor } = this;
    const { stage } = editor;
    return html`<div class="transport">
      ${iconButton('Previous expansion', ChevronsLeft, () => stage.seekNearestExpansion(-1), { key: '<' })}
      ${iconButton('Step back', ChevronLeft, () => stage.seek(stage.step - 1), { key: ',' })}
      ${iconButton(stage.playing ? 'Pause' : 'Play', stage.playing ? Pause : Play, () => togglePlay(editor), { key: 'Space', kind: 'play' })}
      ${iconButton('Step forward', ChevronRight, () => stage.seek(stage.step + 1), { key: '.' })}
      ${iconButton('Next expansion', ChevronsRight, () => stage.seekNearestExpansion(1), { key: '>' })}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { stage, ui } = this.editor;
    const { step, steps, runs } = stage;
    const run = runs[ui.active] ?? runs[0];
    const capped = runs.some(({ replay }) => replay?.truncated);
    const move = (moving: boolean): void => {
      stage.moving = moving;
      if (moving) stage.seek(steps);
    };
    const setSpeed = (speed: string): void => {
      stage.speed = Number(speed);
    };
    return html`<p class="sentence" aria-live=${stage.animating ? 'off' : 'polite'}>
        ${runs.length > 1 ? html`<strong>${run?.title}</strong>` : nothing} ${run ? describeStep(run, step) : nothing}
      </p>
      ${this.#transport()}
      <input class="scrub" type="range" aria-label="Step" min="0" max=${steps} .value=${live(String(step))}
        style="--done: ${(100 * step) / steps}%" @input=${(event: Event) => stage.seek(inputOf(event).valueAsNumber)} />
      <span class="count">${formatCount(step)} / ${formatCount(steps)}${capped ? html` <em>capped</em>` : nothing}</span>
      <div class="pace">
        ${stage.hasMotion ? toggle('Motion', stage.moving, move) : nothing}
        ${select('Speed', SPEEDS, String(stage.speed), setSpeed)}
      </div>`;
  }
}

customElements.define('tl-timeline', Timeline);
