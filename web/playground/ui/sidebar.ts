import { html, type TemplateResult } from 'lit';
import type { Change, Tab } from '../editor.js';
import './code-tab.js';
import './map-tab.js';
import { Part } from './part.js';
import './scenario-tab.js';
import './search-tab.js';

const TABS: Record<Tab, string> = { search: 'Search', map: 'Map', code: 'Code', scenario: 'Scenario' };

class Sidebar extends Part {
  protected override readonly watches: Change[] = ['ui'];

  #arrow({ key }: KeyboardEvent): void {
    const names = Object.keys(TABS) as Tab[];
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const tab = by && names.at((names.indexOf(this.editor.ui.tab) + by) % names.length);
    if (!tab) return;
    this.editor.set({ tab });
    this.querySelector<HTMLElement>(`#tab-${tab}`)?.focus();
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const open = editor.ui.tab;
    this.dataset.tab = open;
    const tabs = (Object.keys(TABS) as Tab[]).map(
      (tab) => html`<button role="tab" id="tab-${tab}" aria-selected=${tab === open} aria-controls="tab-panel"
        tabindex=${tab === open ? 0 : -1} @click=${() => editor.set({ tab })}>${TABS[tab]}</button>`,
    );
    return html`<div role="tablist" aria-label="Settings" @keydown=${(event: KeyboardEvent) => this.#arrow(event)}>${tabs}</div>
      <div id="tab-panel" role="tabpanel" aria-labelledby="tab-${open}">
        <tl-search-tab .editor=${editor} ?hidden=${open !== 'search'}></tl-search-tab>
        <tl-map-tab .editor=${editor} ?hidden=${open !== 'map'}></tl-map-tab>
        <tl-code-tab .editor=${editor} ?hidden=${open !== 'code'}></tl-code-tab>
        <tl-scenario-tab .editor=${editor} ?hidden=${open !== 'scenario'}></tl-scenario-tab>
      </div>`;
  }
}

customElements.define('tl-sidebar', Sidebar);
