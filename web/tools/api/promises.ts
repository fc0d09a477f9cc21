// Gathers all that users may rely on, from the built package and from the source.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../package.json';
import { ATTRIBUTES } from '../../embed/attributes.js';
import { EVENT_NAMES, FRAME_METHODS } from '../../embed/events.js';
import { themes } from '../../view/theme.js';
import { root } from '../bundle.js';
import type { Declaration, Entry } from './declarations.js';
import { factsOfHeader } from './headers.js';
import { factsOfLabs } from './labs.js';
import type { Promises } from './record.js';

const read = (path: string): string => readFileSync(join(root, path), 'utf8');
const found = (text: string, pattern: RegExp): string[] => Array.from(text.matchAll(pattern), (match) => match[1]);

/** The types that callers must fill in. A set goes on to visit what is added to it. */
function inputsOf(entries: Entry[]): Set<Declaration> {
  const inputs = new Set(entries.flatMap(({ declarations }) => declarations.flatMap(({ takes }) => [...takes])));
  for (const input of inputs) if (input.kind === 'type') for (const used of input.uses) inputs.add(used);
  return inputs;
}

function factsOf(declaration: Declaration, isInput: boolean): string[] {
  const { name, kind, heads, choices, members } = declaration;
  const needed = members.filter(({ required }) => required).map((member) => member.name);
  return [
    ...heads.map(({ bare }) => `${name}: ${bare}`),
    ...choices.map(({ bare }) => `${name} | ${bare}`),
    ...members.map(({ code }) => `${name} { ${code.bare} }`),
    // A new field breaks callers only when they must give it.
    ...(isInput && kind === 'type' && members.length > 0 ? [`${name} needs (${needed.sort().join(', ')})`] : []),
  ];
}

function exportsOf({ name: entry, declared, values }: Entry): string[] {
  const hidden = values.find((name) => !declared.includes(name));
  if (hidden) throw new Error(`${entry} exports ${hidden}, but its types do not`);
  return declared.flatMap((name) => [
    `export ${name}`,
    ...(values.includes(name) ? [`export ${name} at run time`] : []),
  ]);
}

function factsOfEntry(entry: Entry, main: Entry, inputs: Set<Declaration>): string[] {
  const repeats = entry !== main && String(exportsOf(entry).sort()) === String(exportsOf(main).sort());
  return [
    ...(repeats ? [`export * from ${main.name}`] : exportsOf(entry)),
    ...entry.declarations.flatMap((declaration) => factsOf(declaration, inputs.has(declaration))),
  ];
}

function factsOfCommand(): string[] {
  const help = (...words: string[]): string =>
    execFileSync(process.execPath, [join(root, manifest.bin.tautline), ...words, '--help'], { encoding: 'utf8' });
  return found(help(), /^ {2}(\w+) {2}/gm).flatMap((command) =>
    Array.from(help(command).matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( \S)?/gm), ([, short, flag, value]) =>
      [flag, short].flatMap((name) => (name ? `${command} ${name}${value ? ' VALUE' : ''}` : [])),
    ).flat(),
  );
}

function factsOfElement(): string[] {
  const variables = [...Object.keys(themes.light), ...found(read('web/embed/style.css'), /var\(--tautline-([\w-]+)/g)];
  return [
    ...ATTRIBUTES.map((name) => `attribute ${name}`),
    ...EVENT_NAMES.map((name) => `event tautline-${name}`),
    ...FRAME_METHODS.map((name) => `message ${name}`),
    ...found(read('web/embed/template.ts'), /\bpart=[^"'>]*["'](\w+)/g).map((name) => `part ${name}`),
    ...variables.map((name) => `variable --tautline-${name}`),
  ];
}

export async function gatherPromises(entries: Entry[]): Promise<Promises> {
  const inputs = inputsOf(entries);
  const headers = readdirSync(join(root, 'c/include/tautline')).sort();
  const scripts = readdirSync(join(root, 'dist')).filter((file) => /\.global\.js$|-thread\.js$|\.wasm$/.test(file));
  return new Map([
    [
      'package',
      [...Object.keys(manifest.exports).map((path) => `exports ${path}`), ...scripts.map((file) => `dist/${file}`)],
    ],
    ...entries.map((entry): [string, string[]] => [entry.name, factsOfEntry(entry, entries[0], inputs)]),
    ['command', factsOfCommand()],
    ['<tautline-demo>', factsOfElement()],
    ['labs', await factsOfLabs()],
    ...headers.map((file): [string, string[]] => [
      `tautline/${file}`,
      factsOfHeader(read(`c/include/tautline/${file}`)),
    ]),
  ]);
}
