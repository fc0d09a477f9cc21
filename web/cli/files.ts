import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { decodeText } from '../text/decode.js';
import { type OptionSpec, UsageError } from './command.js';

function onFile<Result>(verb: string, path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new UsageError(`cannot ${verb} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
}

export const readBytes = (path: string): Buffer => onFile('read', path, () => readFileSync(path));

/** For a path that another file gives. A device or a pipe might never end. */
export function readLinked(path: string): Buffer {
  if (onFile('read', path, () => statSync(path).isFile())) return readBytes(path);
  throw new UsageError(`cannot read ${path}: it is not a plain file`);
}

export function decode(path: string, bytes: Buffer): string {
  const text = onFile('read', path, () => decodeText(bytes));
  // Images, archives and baked worlds all have a zero in their first few bytes.
  if (text.slice(0, 32).includes('\0')) throw new UsageError(`cannot read ${path}: it is not text`);
  return text;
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
