import { LitElement } from 'lit';
import type { Change, Editor } from '../editor.js';

/** An element that shows the editor, and is drawn again on the changes that it watches. Styles are the page's. */
export class Part extends LitElement {
  declare editor: Editor;
  protected readonly watches: readonly Change[] = ['scene', 'commit', 'ui'];
  #unsubscribe?: () => void;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#unsubscribe = this.editor.subscribe((change) => this.watches.includes(change) && this.requestUpdate());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unsubscribe?.();
  }
}
