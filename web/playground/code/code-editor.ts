// CodeMirror, in a chunk of its own that loads when the code panel first opens.

import { javascript } from '@codemirror/lang-javascript';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Prec, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { minimalSetup } from 'codemirror';

export interface CodeEditor {
  readonly text: string;
  /** Replaces the text, without calling it an edit. */
  show(text: string): void;
}

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--code-keyword)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--code-number)' },
  { tag: tags.comment, color: 'var(--soft)', fontStyle: 'italic' },
]);

export function createCodeEditor(parent: Element, on: { edit(): void; run(): void }): CodeEditor {
  const run = (): boolean => {
    on.run();
    return true;
  };
  const view = new EditorView({
    parent,
    extensions: [
      Prec.highest(keymap.of([{ key: 'Mod-Enter', run }])),
      minimalSetup,
      lineNumbers(),
      javascript(),
      syntaxHighlighting(colors),
      EditorView.contentAttributes.of({ 'aria-label': 'Program', tabindex: '0' }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote))) on.edit();
      }),
    ],
  });
  return {
    get text() {
      return view.state.doc.toString();
    },
    show(insert) {
      if (insert === this.text) return;
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations });
    },
  };
}
