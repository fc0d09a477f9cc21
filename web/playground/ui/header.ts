// The bar above the editor and above every lab, with the dialogs that it opens.

import { html, type TemplateResult } from 'lit';
import { BookOpen, FlaskConical, LayoutGrid, Moon, Sun } from 'lucide-static';
import type { Preset } from '../../view/presets/index.js';
import { labCards, paintLabThumbnails } from '../lab/cards.js';
import logo from '../logo.svg';
import { button, dialog, icon, iconButton, openDialog } from './controls.js';
import { gallery, openGallery } from './gallery.js';
import { isDark, toggleScheme } from './scheme.js';

function openLabs(): void {
  openDialog('labs');
  paintLabThumbnails('labs');
}

/** `home` is where the name leads, on a page that is not the editor. */
export function header(choose: (preset: Preset) => void, actions: unknown, home?: string): TemplateResult {
  const name = html`${icon(logo)}<span>Tautline</span>`;
  return html`<header>
      <h1>${home ? html`<a href=${home} title="Back to the editor">${name}</a>` : name}</h1>
      ${button('Scenes', LayoutGrid, openGallery, { kind: 'terse' })}
      ${button('Labs', FlaskConical, openLabs, { kind: 'terse' })}
      <span class="gap"></span>
      <a class="button plain" href="docs/">${icon(BookOpen)}<span class="label">Lessons and manual</span></a>
      ${iconButton(isDark() ? 'Light colours' : 'Dark colours', isDark() ? Sun : Moon, toggleScheme)}
      ${actions}
    </header>
    ${gallery(choose)} ${dialog('labs', 'Labs', labCards())}`;
}
