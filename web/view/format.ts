import type { Point } from '../lib/index.js';

/** Two decimals at most, or three significant digits for what is smaller than 1. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return '∞';
  return String(Number(Math.abs(value) < 1 ? Number(value.toFixed(9)).toPrecision(3) : value.toFixed(2)));
}

export const formatPoint = (p: Point): string => `(${formatNumber(p.x)}, ${formatNumber(p.y)})`;
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** A share as a percentage that never rounds to nothing. */
export function formatPercent(share: number): string {
  const percent = Math.abs(share) * 100;
  return percent > 0 && percent < 0.005 ? '<0.01%' : `${percent.toFixed(percent < 1 ? 2 : 1)}%`;
}

export const formatChange = (share: number): string => `${share > 0 ? '+' : '−'}${formatPercent(share)}`;

export function formatMicroseconds(time: number): string {
  const [value, unit] = time >= 999.5 ? [time / 1000, 'ms'] : [time, 'µs'];
  return `${Number(value.toPrecision(value < 10 ? 2 : 3))} ${unit}`;
}

export const capitalized = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
export const asSentence = (words: string): string => capitalized(words) + (words.endsWith('.') ? '' : '.');

/** Text from outside, cut to a length that a message can quote. */
export const excerpt = (text: string, most = 60): string => (text.length > most ? `${text.slice(0, most)}…` : text);
