// The sandbox's worker: it gives a program the library, `console`, `draw` and `scene`, and reports what it does.

import * as tautline from '../../lib/index.js';
import type { Job, Output } from './sandbox.js';

const MOST_MESSAGES = 500;
/** The lines that the Function constructor puts before the program. */
const PREAMBLE_LINES = 2;

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** A function body cannot import, so imports of the library become declarations, on the same lines. */
function withoutImports(code: string): string {
  const pattern = /^[ \t]*import\s*(\{[^}]*\}|\*\s*as\s+[\w$]+)\s*from\s*['"]tautline['"]/gm;
  return code.replace(pattern, (_, names: string) => {
    const binding = names.startsWith('*') ? names.replace(/^\*\s*as/, '') : names.replace(/\bas\b/g, ':');
    return `const ${binding} = require('tautline')`;
  });
}

function require(name: string): unknown {
  if (name !== 'tautline') throw new Error(`only 'tautline' can be imported here, not '${name}'`);
  return tautline;
}

function show(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, (_, part) =>
      typeof part === 'number' && !Number.isFinite(part) ? String(part) : part,
    );
  } catch {
    return String(value);
  }
}

function describeError(error: unknown): string {
  const line = /(?:<anonymous>|Function):(\d+):\d+/.exec((error as Error | null)?.stack ?? '')?.[1];
  return line ? `Line ${Number(line) - PREAMBLE_LINES}: ${show(error)}` : show(error);
}

async function run({ code, scene }: Job, port: MessagePort): Promise<void> {
  let sent = 0;
  const send = (output: Output): void => {
    if (++sent <= MOST_MESSAGES) port.postMessage(output);
    else if (sent === MOST_MESSAGES + 1) port.postMessage({ type: 'error', text: 'Further output is not shown.' });
  };
  const printer =
    (type: 'log' | 'error') =>
    (...values: unknown[]): void =>
      send({ type, text: values.map(show).join(' ') });
  const [log, error] = [printer('log'), printer('error')];
  const draw = (points: tautline.Point[]): void => {
    if (!Array.isArray(points)) throw new TypeError('draw takes an array of points, such as path.points');
    send({ type: 'draw', points: points.map(({ x, y }) => ({ x, y })) });
  };
  // As globals, these can be shadowed by the program's own names.
  Object.assign(console, { log, info: log, debug: log, table: log, warn: error, error });
  Object.assign(globalThis, { require, draw, scene });
  try {
    await AsyncFunction(`'use strict';${withoutImports(code)}`)();
  } catch (thrown) {
    port.postMessage({ type: 'error', text: describeError(thrown) });
  }
  port.postMessage({ type: 'done' });
}

addEventListener('message', ({ data, ports }) => run(data, ports[0] as MessagePort), { once: true });
