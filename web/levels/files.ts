// From what the caller hands over to text or JSON, and the asking for the further files that a level names.

import { describe, invalid, wrong } from '../lib/check.js';
import { decodeText, tidyText } from '../text/decode.js';
import { parseJson } from '../text/json.js';
import { fileError } from './errors.js';
import type { AsyncResolving } from './types.js';

/** A reader yields the paths of the files that it needs, and is given their contents. */
export type Reading<Result> = Generator<string[], Result, unknown[]>;

/** `instanceof` fails for a value from another frame or a test sandbox. */
const tagOf = (value: unknown): string => Object.prototype.toString.call(value);
const isPromise = (value: unknown): boolean => typeof (value as PromiseLike<unknown>)?.then === 'function';
const isBody = (value: unknown): value is Response => typeof (value as Response)?.arrayBuffer === 'function';

/** The file's JSON, or its text when that is XML. */
export function contentOf(file: unknown, name: string): unknown {
  let content = file;
  if (tagOf(content) === '[object ArrayBuffer]') content = new DataView(file as ArrayBuffer);
  if (ArrayBuffer.isView(content))
    content = decodeText(new Uint8Array(content.buffer, content.byteOffset, content.byteLength));
  if (isPromise(content) || isBody(content)) {
    throw invalid(
      `${name || 'the level'} is a promise, a Response or a Blob, which only the Async function can wait for`,
    );
  }
  if (tagOf(content) === '[object URL]')
    throw invalid(`${name || 'the level'} is a URL; give its content, or the promise of a fetch`);
  if (typeof content === 'object' && content !== null) return content;
  if (typeof content !== 'string') throw wrong(name || 'the level', 'text, bytes or parsed JSON', file);
  const text = tidyText(content);
  if (/^\s*</.test(text)) return text;
  const refuse = (line: number, cause: string): never => {
    throw fileError('bad-format', name, line || '', cause);
  };
  if (/^\s*[{[]/.test(text)) return parseJson(text, refuse);
  const hint = /^.*\.\w+$/.test(text.slice(0, 500)) ? "; give the file's content, and not its name" : '';
  const cause = `this is neither XML nor JSON, but ${describe(text)}${hint}`;
  return refuse(0, text.trim() ? cause : 'the file is empty');
}

/** Where a path that is written in the file `from` leads, seen from the level's folder. */
export function pathFrom(from: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  if (/^(\/|[a-z][a-z0-9+.-]*:)/i.test(path)) return path;
  const steps = from.split('/').slice(0, -1);
  for (const step of path.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

function found(file: unknown, path: string, { resolve }: AsyncResolving): unknown {
  if (file !== undefined && file !== null) return file;
  const remedy = resolve ? 'but resolve gave nothing for it' : 'so give the option resolve: (path) => its content';
  throw invalid(`the level needs the file ${JSON.stringify(path)}, ${remedy}`);
}

export function readNow<Result>(reading: Reading<Result>, options: AsyncResolving): Result {
  let step = reading.next();
  while (!step.done) step = reading.next(step.value.map((path) => found(options.resolve?.(path), path, options)));
  return step.value;
}

/** Waits for a promise, and for the body of a Response or a Blob. */
export async function arrived(coming: unknown, name: string): Promise<unknown> {
  const file = await coming;
  if (!isBody(file)) return file;
  if (file.ok === false)
    throw invalid(`${name || file.url || 'the level'} could not be fetched: status ${file.status}`);
  return file.arrayBuffer();
}

export async function readLater<Result>(reading: Reading<Result>, options: AsyncResolving): Promise<Result> {
  const fetched = async (path: string) => found(await arrived(options.resolve?.(path), path), path, options);
  let step = reading.next();
  while (!step.done) step = reading.next(await Promise.all(step.value.map(fetched)));
  return step.value;
}
