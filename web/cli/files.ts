import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { Grid, NavMesh } from '../lib/index.js';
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

/** Reads UTF-8, or the UTF-16 that Windows tools write. A byte order mark is dropped. */
export function readText(path: string): string {
  return onFile('read', path, () => {
    const bytes = readFileSync(path);
    const mark = bytes.subarray(0, 2).toString('hex');
    return new TextDecoder({ fffe: 'utf-16le', feff: 'utf-16be' }[mark] ?? 'utf-8').decode(bytes);
  });
}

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

/** The first word tells the formats apart. Where it is damaged, the extension picks whose error is shown. */
export function readWorld(path: string): World {
  const text = readText(path);
  const word = /\w+/.exec(text)?.[0].toLowerCase() ?? '';
  if (word === 'version') throw new UsageError(`${path} is a scenario; give the map first, then the scenario`);
  const isMesh = word !== 'type' && [word, extname(path).slice(1)].some((hint) => /^(mesh|poly|polygon)$/i.test(hint));
  return isMesh ? NavMesh.parse(text, { name: path }) : Grid.parse(text, { name: path });
}
