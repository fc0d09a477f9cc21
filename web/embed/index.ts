// `tautline/embed`: defines <tautline-demo>.

import { TautlineDemo as Demo } from './element.js';
import type { DemoEventMap } from './events.js';

export type { StepUnit } from './element.js';
export type { DemoEventDetail } from './events.js';

const TAG = 'tautline-demo';

// Every pasted snippet brings its own script tag. The first copy serves them all, and the others never start a core.
if (globalThis.customElements && !customElements.get(TAG)) customElements.define(TAG, Demo);

export const TautlineDemo = (globalThis.customElements?.get(TAG) ?? Demo) as typeof Demo;
export type TautlineDemo = Demo;

declare global {
  interface HTMLElementTagNameMap {
    'tautline-demo': Demo;
  }

  interface GlobalEventHandlersEventMap extends DemoEventMap {}
}
