import { describe } from '../lib/check.js';
import { type ErrorCode, TautlineError } from '../lib/index.js';

const MOST_LISTED = 24;

export function listOf(values: Iterable<unknown>): string {
  const all = [...new Set(values)].filter((value) => value !== '');
  const more = all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more` : '';
  return all.slice(0, MOST_LISTED).map(describe).join(', ') + more || 'none';
}

/** An error that starts with where it is: a line, or in JSON the path to a value. */
export function fileError(code: ErrorCode, file: string, place: number | string, cause: string): TautlineError {
  const line = typeof place === 'number' ? place : undefined;
  const where = [file, line ? `line ${line}` : place].filter(Boolean).join(', ');
  return new TautlineError(code, where ? `${where}: ${cause}` : cause, line);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
