// Reads numbers, points and words from the text of a setting, and says what is wrong with them.

import type { Point } from '../lib/index.js';
import { excerpt } from '../view/format.js';
import { sceneError } from '../view/scene.js';

/** The text of a setting, or nothing when it is not set. */
export type Settings = (name: string) => string | null | undefined;

export function wrongSetting(name: string, text: string, expected: string): Error {
  return sceneError(`${name} is "${excerpt(text)}", but must be ${expected}`);
}

const toNumber = (text: string): number => (text.trim() === '' ? Number.NaN : Number(text));

export function numberIn(get: Settings, name: string, expected = 'a number, 0 or more'): number | undefined {
  const text = get(name);
  if (text == null) return undefined;
  const value = toNumber(text);
  if (!(value >= 0 && value < Infinity)) throw wrongSetting(name, text, expected);
  return value;
}

function toPoint(name: string, text: string): Point {
  const numbers = text.split(',').map(toNumber);
  if (numbers.length !== 2 || !numbers.every(Number.isFinite)) throw wrongSetting(name, text, 'x,y such as 3,4.5');
  return { x: numbers[0], y: numbers[1] };
}

export function pointIn(get: Settings, name: string): Point | undefined {
  const text = get(name);
  return text == null ? undefined : toPoint(name, text);
}

/** Reads "x,y x,y x,y; x,y …". */
export function shapesIn(get: Settings, name: string): Point[][] | undefined {
  const pairsOf = (shape: string): string[] => shape.replace(/\s*,\s*/g, ',').match(/\S+/g) ?? [];
  return get(name)
    ?.split(';')
    .map((shape) => pairsOf(shape).map((pair) => toPoint(`a point of ${name}`, pair)))
    .filter((points) => points.length > 0);
}

export const wordsIn = (get: Settings, name: string): string[] => get(name)?.match(/[^\s,]+/g) ?? [];

export function wordIn<Word extends string>(get: Settings, name: string, known: readonly Word[]): Word | undefined {
  const text = get(name);
  if (text == null || known.includes(text as Word)) return (text as Word) ?? undefined;
  throw wrongSetting(name, text, `one of ${known.join(', ')}`);
}
