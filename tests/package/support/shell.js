import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../../', import.meta.url));

// `npm test` describes this project in the environment, and a user's shell would not.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(package|lifecycle)_|npm_config_local_prefix$|NODE_OPTIONS$|GIT_)/.test(name),
);
export const env = Object.fromEntries(inherited);

/** `{ status, stdout, stderr }`. */
export function attempt(cwd, command, ...args) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env, encoding: 'utf8', timeout: 400_000 });
  if (error) throw error;
  return { status, stdout, stderr };
}

/** The output of a command that must succeed. */
export function run(cwd, command, ...args) {
  const { status, stdout, stderr } = attempt(cwd, command, ...args);
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`);
  return stdout.trim();
}

/** A new folder that holds `files`, and goes when the enclosing tests are over. */
export function useFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tautline-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  afterAll(() => rmSync(folder, { recursive: true, force: true }), 120_000);
  return folder;
}

export const command = join(root, 'dist/cli.js');

/** A function that runs the built command in `folder`, on a line of arguments that hold no spaces. */
export const commandIn = (folder) => (line) =>
  attempt(folder, process.execPath, command, ...line.split(' ').filter(Boolean));
