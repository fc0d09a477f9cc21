// Light or dark: the system's choice until the user makes one.

import { readTheme, type Theme } from '../../view/theme.js';

const KEY = 'tautline-scheme';
const system = matchMedia('(prefers-color-scheme: dark)');

/** Storage can be switched off, and then the choice lasts as long as the page. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function apply(scheme: string | null): void {
  if (scheme === 'light' || scheme === 'dark') document.documentElement.style.colorScheme = scheme;
  dispatchEvent(new Event('themechange'));
}

export const pageTheme = (): Theme => readTheme(document.documentElement);

export function isDark(): boolean {
  const { colorScheme } = document.documentElement.style;
  return colorScheme ? colorScheme === 'dark' : system.matches;
}

export function toggleScheme(): void {
  const scheme = isDark() ? 'light' : 'dark';
  withStorage((storage) => storage.setItem(KEY, scheme));
  apply(scheme);
}

export function restoreScheme(): void {
  apply(withStorage((storage) => storage.getItem(KEY)));
  system.addEventListener('change', () => apply(null));
}
