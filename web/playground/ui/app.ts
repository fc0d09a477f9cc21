// The page as a whole: its bar, its parts, its messages, and files dropped on it.

import { html, nothing, type TemplateResult } from 'lit';
import { Keyboard, Share2 } from 'lucide-static';
import type { Change } from '../editor.js';
import { openFiles } from '../io/files.js';
import { button, iconButton, noticeBox, openDialog } from './controls.js';
import './board.js';
import { header } from './header.js';
import { help } from './help.js';
import { Part } from './part.js';
import './share.js';
import type { Share } from './share.js';
import './sidebar.js';
import './timeline.js';

export class App extends Part {
  protected override readonly watches: Change[] = ['ui'];

  protected override firstUpdated(): void {
    const hovering = (on: boolean): boolean => this.classList.toggle('dropping', on);
    addEventListener('themechange', () => this.requestUpdate());
    addEventListener('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      hovering(true);
    });
    addEventListener('dragleave', (event) => event.relatedTarget || hovering(false));
    addEventListener('drop', (event) => {
      hovering(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      openFiles(this.editor, event.dataTransfer.files);
    });
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const { notice, offered } = editor.ui;
    const accept =
      offered?.notice === notice
        ? button('Open anyway', null, () => editor.attempt(() => editor.open(offered.scene)))
        : nothing;
    const actions = html`${iconButton('Keys and gestures', Keyboard, () => openDialog('help'), { kind: 'roomy' })}
      ${button('Share', Share2, () => this.querySelector<Share>('tl-share')?.open(), { kind: 'primary' })}`;
    return html`${header((preset) => editor.attempt(() => editor.open(preset.scene())), actions)}
      <main>
        ${noticeBox(notice, () => editor.set({ notice: null, offered: null }), accept)}
        <tl-board .editor=${editor}></tl-board>
        <tl-timeline role="group" aria-label="Timeline" .editor=${editor}></tl-timeline>
        <tl-sidebar .editor=${editor}></tl-sidebar>
      </main>
      ${help()}
      <tl-share .editor=${editor}></tl-share>`;
  }
}

customElements.define('tl-app', App);
