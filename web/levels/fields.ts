// Reads the values of one record of a file, and says where one is wrong.

import { describe } from '../lib/check.js';
import type { ErrorCode } from '../lib/index.js';
import { fileError, isRecord, listOf } from './errors.js';

/** A record that came from XML has, under this key, a function that gives its line. */
export const LINE = Symbol('line');

const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;
const FARTHEST = 2 ** 32;

/** XML keeps its numbers as text. NaN for anything that is not a number. */
export const numberOf = (value: unknown): number =>
  typeof value === 'number' || (typeof value === 'string' && DECIMAL.test(value)) ? Number(value) : Number.NaN;

/** `String` would call what an object in the file has under the name toString. */
export const textOf = (value: unknown): string => (typeof value === 'object' ? describe(value) : String(value));

export class Fields {
  readonly record: Record<string, unknown> & { [LINE]?: () => number };

  constructor(
    value: unknown,
    readonly file: string,
    readonly path = '',
  ) {
    if (!isRecord(value))
      throw fileError('bad-format', file, path, `this must be an object, but is ${describe(value)}`);
    this.record = value;
  }

  error(cause: string, code: ErrorCode = 'bad-format'): Error {
    return fileError(code, this.file, this.record[LINE]?.() ?? this.path, cause);
  }

  wrong(key: string, accepted: string): Error {
    const given = this.has(key) ? describe(this.record[key]) : 'missing';
    return this.error(`"${key}" must be ${accepted}, but is ${given}`);
  }

  has(key: string): boolean {
    return this.record[key] !== undefined && this.record[key] !== null;
  }

  number(key: string, fallback?: number): number {
    const value = numberOf(this.record[key] ?? fallback);
    if (!(Math.abs(value) <= FARTHEST)) throw this.wrong(key, `a number within ${FARTHEST} of zero`);
    return value;
  }

  whole(key: string, least: number, fallback?: number): number {
    const value = numberOf(this.record[key] ?? fallback);
    if (Number.isInteger(value) && value >= least && value < FARTHEST) return value;
    throw this.wrong(key, `a whole number from ${least} to ${FARTHEST - 1}`);
  }

  text(key: string, fallback?: string): string {
    const value = this.record[key] ?? fallback;
    if (typeof value !== 'string') throw this.wrong(key, 'text');
    return value;
  }

  flag(key: string): boolean {
    const text = textOf(this.record[key] ?? false).toLowerCase();
    if (!/^(true|false|1|0)$/.test(text)) throw this.wrong(key, 'true or false');
    return text === 'true' || text === '1';
  }

  /** Another value may be one that a later version of the editor has added, so it is refused as unsupported. */
  choice<Choice extends string>(key: string, choices: readonly Choice[], fallback?: Choice): Choice {
    const value = this.text(key, fallback) as Choice;
    if (choices.includes(value)) return value;
    throw this.error(`${key} ${describe(value)} is not supported; these are: ${listOf(choices)}`, 'unsupported');
  }

  #inner(value: unknown, step: string): Fields {
    return new Fields(value, this.file, this.path ? `${this.path}.${step}` : step);
  }

  /** A record that is left out reads as an empty one. */
  child(key: string): Fields {
    return this.#inner(this.record[key] ?? {}, key);
  }

  array(key: string): unknown[] {
    const values = this.record[key] ?? [];
    if (!Array.isArray(values)) throw this.wrong(key, 'an array');
    return values;
  }

  list(key: string): Fields[] {
    return Array.from(this.array(key), (value, i) => this.#inner(value, `${key}[${i}]`));
  }
}
