// Tells whether an element can be seen, and when the page changes how it looks.

import { themes } from '../view/theme.js';

/**
 * A deck hides a slide by fading it where it lies, rescales it with a transform, and swaps style sheets. No event
 * reports any of these, so an element in the window is looked at this often.
 */
const LOOK_EVERY_MS = 150;

export interface Watcher {
  seen(visible: boolean): void;
  /** Its colours have changed, or the scale at which it is shown. */
  restyled(): void;
}

function looksOf(element: HTMLElement): string {
  const style = getComputedStyle(element);
  const colors = Object.keys(themes.light).map((name) => style.getPropertyValue(`--tautline-${name}`));
  const dark = matchMedia('(prefers-color-scheme: dark)').matches;
  return [Math.round(element.getBoundingClientRect().width), devicePixelRatio, dark, style.colorScheme, colors].join();
}

/** Returns the function that stops watching. */
export function watchSight(element: HTMLElement, watcher: Watcher): () => void {
  let timer: ReturnType<typeof setInterval> | undefined;
  let looks = '';
  const look = (): void => {
    const visible = element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true;
    watcher.seen(visible);
    const before = looks;
    if (visible) looks = looksOf(element);
    if (looks !== before) watcher.restyled();
  };
  const observer = new IntersectionObserver((entries) => {
    clearInterval(timer);
    if (!entries.at(-1)?.isIntersecting) return watcher.seen(false);
    timer = setInterval(look, LOOK_EVERY_MS);
    look();
  });
  observer.observe(element);
  return () => {
    clearInterval(timer);
    observer.disconnect();
    watcher.seen(false);
  };
}
