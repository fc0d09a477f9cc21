// The dialog with the link, the embed snippet and the files.

import { html, type TemplateResult } from 'lit';
import { Braces, Copy, FileImage, Footprints, Image } from 'lucide-static';
import { asSentence } from '../../view/format.js';
import type { Change, Editor } from '../editor.js';
import { linkTo } from '../io/address.js';
import { embedSnippet, savePng, savePosthoc, saveScene, saveSvg } from '../io/exports.js';
import { button, dialog, inputOf, openDialog } from './controls.js';
import { Part } from './part.js';

const FILES: [label: string, icon: string, save: (editor: Editor) => unknown][] = [
  ['PNG', Image, savePng],
  ['SVG', FileImage, saveSvg],
  ['Scene', Braces, saveScene],
  ['Posthoc trace', Footprints, savePosthoc],
];

export class Share extends Part {
  protected override readonly watches: Change[] = [];
  #link = '';
  #snippet = '';
  #status = '';

  open(): void {
    this.#link = '';
    this.#snippet = '';
    this.#try(() => {
      this.#snippet = embedSnippet(this.editor.scene);
      this.#link = linkTo(this.editor.scene);
    }, '');
    openDialog('share');
  }

  /** The page's own messages would be hidden behind the dialog. */
  async #try(action: () => unknown, success: string): Promise<void> {
    try {
      await action();
      this.#status = success;
    } catch (error) {
      this.#status = asSentence((error as Error).message);
    }
    this.requestUpdate();
  }

  #copyable(label: string, text: string, rows: number): TemplateResult {
    const copy = (): Promise<void> =>
      navigator.clipboard?.writeText(text) ?? Promise.reject(new Error('select the text and copy it by hand'));
    return html`<div class="heading">
        <h3>${label}</h3>
        ${button(`Copy ${label.toLowerCase()}`, Copy, () => this.#try(copy, 'Copied.'), { kind: 'small', disabled: !text })}
      </div>
      <textarea readonly aria-label=${label} rows=${rows} .value=${text} @focus=${(event: Event) => inputOf(event).select()}></textarea>`;
  }

  protected override render(): TemplateResult {
    const files = FILES.map(([label, icon, save]) =>
      button(label, icon, () => this.#try(() => save(this.editor), 'Saved.')),
    );
    const content = html`${this.#copyable('Link', this.#link, 2)} ${this.#copyable('Embed snippet', this.#snippet, 4)}
      <h3>Download</h3>
      <div class="row">${files}</div>
      <p class="summary" role="status">${this.#status}</p>`;
    return dialog('share', 'Share and export', content);
  }
}

customElements.define('tl-share', Share);
