// The page as a whole: its bar, its parts, its messages, and files dropped on it.

import { html, nothing, type TemplateResult } from 'lit';
import { BookOpen, Keyboard, LayoutGrid, Moon, Share2, Sun, X } from 'lucide-static';
import type { Change } from '../editor.js';
import { openFiles } from '../io/files.js';
import logo from '../logo.svg';
import './board.js';
import { gallery, openGallery } from './gallery.js';
import { help } from './help.js';
import { button, icon, iconButton, openDialog, Part } from './part.js';
import { isDark, toggleScheme } from './scheme.js';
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

  #notice(): TemplateResult | typeof nothing {
    const { notice } = this.editor.ui;
    if (!notice) return nothing;
    return html`<div class="notice">
      <p>${notice}</p>
      ${iconButton('Dismiss', X, () => this.editor.set({ notice: null }), { kind: 'small' })}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    return html`<header>
        <h1>${icon(logo)}Tautline</h1>
        ${button('Scenes', LayoutGrid, openGallery)}
        <span class="gap"></span>
        <a class="button plain" href="docs/">${icon(BookOpen)}<span class="label">Lessons and manual</span></a>
        ${iconButton('Keys and gestures', Keyboard, () => openDialog('help'), { kind: 'roomy' })}
        ${iconButton(isDark() ? 'Light colours' : 'Dark colours', isDark() ? Sun : Moon, toggleScheme)}
        ${button('Share', Share2, () => this.querySelector<Share>('tl-share')?.open(), { kind: 'primary' })}
      </header>
      <main>
        <div class="notices" role="alert">${this.#notice()}</div>
        <tl-board .editor=${editor}></tl-board>
        <tl-timeline role="group" aria-label="Timeline" .editor=${editor}></tl-timeline>
        <tl-sidebar .editor=${editor}></tl-sidebar>
      </main>
      ${gallery(editor)} ${help()}
      <tl-share .editor=${editor}></tl-share>`;
  }
}

customElements.define('tl-app', App);
