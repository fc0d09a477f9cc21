import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { Grid, type GridOptions, load, NavMesh, TautlineError } from '../lib/index.js';
import { type OptionSpec, UsageError } from './command.js';

export type World = Grid | NavMesh;

function onFile<Result>(verb: string, path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new UsageError(`cannot ${verb} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
}

const readBytes = (path: string) => onFile('read', path, () => readFileSync(path));

/** Decodes UTF-8, or the UTF-16 that Windows tools write. A byte order mark is dropped. */
function decode(path: string, bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  return onFile('read', path, () => new TextDecoder(encoding).decode(bytes));
}

export const readText = (path: string): string => decode(path, readBytes(path));

export const OUTPUT_OPTION: OptionSpec = { value: 'FILE', short: 'o', help: 'the file to write' };

/** Writes a command's result, unless that would replace one of the files that it was given. */
export function writeOutput(path: string, content: string | Uint8Array, inputs: readonly string[]): void {
  const identity = (file: string) => {
    const found = statSync(file, { bigint: true, throwIfNoEntry: false });
    return found?.isFile() ? `${found.dev} ${found.ino}` : undefined;
  };
  onFile('write', path, () => {
    const existing = identity(path);
    if (existing && inputs.some((input) => identity(input) === existing)) throw new Error('it is also the input');
    writeFileSync(path, content);
  });
}

const SAVED_MAGIC = 'TAUTLINE';

function loadSaved(path: string, bytes: Uint8Array): World {
  try {
    return load(bytes);
  } catch (error) {
    throw error instanceof TautlineError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

/** The first word tells the formats apart. Where it is damaged, the extension picks whose error is shown. */
function isMeshText(path: string, text: string): boolean {
  const word = /\w+/.exec(text)?.[0].toLowerCase() ?? '';
  if (word === 'version') throw new UsageError(`${path} is a scenario; give the map first, then the scenario`);
  return word !== 'type' && [word, extname(path).slice(1)].some((hint) => /^(mesh|poly|polygon)$/i.test(hint));
}

/** `placement` is for a .map. Every other file says where its own points lie. */
export function readWorld(path: string, placement: GridOptions = {}): World {
  const bytes = readBytes(path);
  const text = bytes.toString('latin1', 0, SAVED_MAGIC.length) === SAVED_MAGIC ? undefined : decode(path, bytes);
  if (text !== undefined && !isMeshText(path, text)) return Grid.parse(text, { ...placement, name: path });
  if (Object.values(placement).some((value) => value !== undefined)) {
    throw new UsageError(`a cell size or an origin applies only to a .map file, and ${path} is not one`);
  }
  return text === undefined ? loadSaved(path, bytes) : NavMesh.parse(text, { name: path });
}
