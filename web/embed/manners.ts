// Keeps the element out of the way of a deck, which listens on the document for keys and swipes.

import { ARROWS } from '../view/easel.js';

const SWIPE_EVENTS = ['pointerdown', 'pointermove', 'touchstart', 'touchmove'];

/** The keys that each kind of control acts on. Every other key is the page's. */
const KEYS: [selector: string, keys: string[]][] = [
  ['button, .brush', ['Enter', ' ']],
  ['a', ['Enter']],
  ['.grip', Object.keys(ARROWS)],
  ['input', [...Object.keys(ARROWS), 'Home', 'End']],
];

export function mindManners(root: ShadowRoot): void {
  const within = (event: Event, selector: string): boolean => !!(event.target as Element).closest?.(selector);
  root.addEventListener('keydown', (event) => {
    const { key } = event as KeyboardEvent;
    if (KEYS.some(([selector, keys]) => keys.includes(key) && within(event, selector))) event.stopPropagation();
  });
  for (const type of SWIPE_EVENTS) {
    root.addEventListener(type, (event) => within(event, '.grip, input') && event.stopPropagation(), { passive: true });
  }
  // Only Tab gives a control the keyboard. After a click, the next arrow key still turns the slide.
  root.addEventListener('mousedown', (event) => within(event, '.picture, button') && event.preventDefault());
  for (const type of ['pointerup', 'pointercancel']) {
    root.addEventListener(type, () => (root.activeElement as HTMLElement | null)?.blur());
  }
}
