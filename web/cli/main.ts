#!/usr/bin/env node
import { version } from '../../package.json';
import { TautlineError } from '../lib/index.js';
import { bake } from './bake.js';
import { Arguments, type Command, columns, describe, EXIT, UsageError } from './command.js';
import { render } from './render.js';
import { solve } from './solve.js';

const COMMANDS: Command[] = [solve, bake, render];

function overview(): string {
  return [
    'Usage: tautline COMMAND [ARGUMENTS]',
    `Commands:\n${columns(COMMANDS.map(({ name, summary }) => [name, summary]))}`,
    '`tautline COMMAND --help` explains a command, and `tautline --version` prints the version.',
  ].join('\n\n');
}

function print(text: string): number {
  console.log(text);
  return EXIT.ok;
}

const asksForHelp = (argument: string) => argument === '--help' || argument === '-h';

function main([name, ...rest]: string[]): number {
  if (name === undefined) {
    console.error(overview());
    return EXIT.badInput;
  }
  if (asksForHelp(name)) return print(overview());
  if (name === '--version' || name === '-v') return print(version);
  const command = COMMANDS.find((known) => known.name === name);
  if (!command) {
    throw new UsageError(
      `unknown command "${name}"; the commands are: ${COMMANDS.map((known) => known.name).join(', ')}`,
    );
  }
  return rest.some(asksForHelp) ? print(describe(command)) : command.run(new Arguments(command, rest));
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  process.exitCode = main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof UsageError || error instanceof TautlineError)) throw error;
  // Messages quote their input, which must not be able to drive the terminal.
  console.error(`TautlineError: ${error.message.replace(/\p{Cc}/gu, '?')}`);
  process.exitCode = EXIT.badInput;
}
