// The scene as a program: it follows the scene until it is edited, and runs only when asked.

import { html, nothing, type TemplateResult } from 'lit';
import { Play, RotateCcw, Square } from 'lucide-static';
import type { CodeEditor } from '../code/code-editor.js';
import { programFor } from '../code/program.js';
import { type Output, runInSandbox } from '../code/sandbox.js';
import type { Change } from '../editor.js';
import { button } from './controls.js';
import { Part } from './part.js';

const MOST_LINES = 600;

class CodeTab extends Part {
  protected override readonly watches: Change[] = ['commit', 'ui'];
  #code: CodeEditor | null = null;
  #loading: Promise<void> | null = null;
  /** The last text that the user typed. Any other code in the scene came from a link or a file. */
  #typed: string | undefined;
  /** The scene that the editor's text was last set from. */
  #shown: unknown;
  #sandbox: AbortController | null = null;
  #running = false;
  #lines: { type: string; text: string }[] = [];

  protected override updated(): void {
    const { scene, stage, ui } = this.editor;
    if (ui.tab !== 'code') return;
    this.#loading ??= this.editor.attempt(() => this.#load());
    if (!this.#code || this.#shown === scene) return;
    this.#shown = scene;
    this.#code.show(scene.code ?? programFor(stage.world));
  }

  async #load(): Promise<void> {
    const { createCodeEditor } = await import('../code/code-editor.js');
    const edit = (): void => {
      this.#typed = this.#code?.text;
      this.editor.annotate({ code: this.#typed });
    };
    this.#code = createCodeEditor(this.querySelector('.code') as Element, { edit, run: () => this.#run() });
    this.requestUpdate();
  }

  #run(): void {
    const { editor } = this;
    const { scene, stage } = editor;
    this.#sandbox?.abort();
    const sandbox = new AbortController();
    this.#sandbox = sandbox;
    this.#running = true;
    this.#lines = [];
    editor.set({ drawn: [] });
    const coveredRows = scene.world.kind === 'grid' ? stage.world.rows : undefined;
    const job = { code: this.#code?.text ?? '', scene: { ...scene, coveredRows } };
    editor.attempt(() => runInSandbox(job, (output) => this.#hear(output), sandbox.signal));
  }

  #hear(output: Output): void {
    const { drawn } = this.editor.ui;
    if (output.type === 'done') this.#end();
    else if (output.type !== 'draw') this.#lines.push(output);
    else this.editor.set({ drawn: [...drawn, output.points] });
    if (this.#lines.length + drawn.length > MOST_LINES) this.#end('Stopped: too much output.');
    this.requestUpdate();
  }

  #end(text?: string): void {
    this.#sandbox?.abort();
    this.#running = false;
    this.#lines.push({ type: 'note', text: text ?? 'Finished.' });
    this.requestUpdate();
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const { code } = editor.scene;
    const foreign = code !== undefined && code !== this.#typed;
    return html`<div class="row">
        ${button('Run', Play, () => this.#run(), { kind: 'primary', disabled: !this.#code })}
        ${button('Stop', Square, () => this.#end('Stopped.'), { disabled: !this.#running })}
        ${button('Back to the scene', RotateCcw, () => editor.annotate({ code: undefined }), { disabled: code === undefined })}
      </div>
      ${foreign ? html`<p class="warning">This code came with the link or file. It never runs by itself: read it before you run it.</p>` : nothing}
      <div class="code"></div>
      <div class="output" role="log" aria-label="Output" tabindex="0">
        ${this.#lines.map(({ type, text }) => html`<div class=${type}>${text}</div>`)}
        ${this.#lines.length + Number(this.#running) === 0 ? html`<div class="note">Ctrl+Enter runs it. draw(points) shows a line on the map.</div>` : nothing}
      </div>`;
  }
}

customElements.define('tl-code-tab', CodeTab);
