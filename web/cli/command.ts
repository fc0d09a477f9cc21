// What a subcommand is, and how its arguments are read and explained.
import { parseArgs } from 'node:util';
import { numberOf } from '../levels/fields.js';
import type { Point } from '../lib/index.js';

export const EXIT = { ok: 0, noMatch: 1, badInput: 2 } as const;

/** A mistake in the arguments, or a file that cannot be read. */
export class UsageError extends Error {}

export interface OptionSpec {
  /** What the help calls the option's value. A switch has none. */
  value?: string;
  /** One letter that may stand for the name. */
  short?: string;
  /** Whether it may be given more than once. */
  repeats?: boolean;
  help: string;
}

export interface Command {
  name: string;
  summary: string;
  /** Each way to call it, without `tautline` and the name. */
  usage: string[];
  options: Record<string, OptionSpec>;
  /** Shown after the options. */
  notes?(): string;
  /** Returns the exit code. */
  run(args: Arguments): number;
}

export function decimalOf(text: string): number | undefined {
  const number = numberOf(text);
  return Number.isNaN(number) ? undefined : number;
}

/** The numbers of a text such as 3,4.5, or undefined when it is not just so many. */
export function numbersIn(text: string, count: number): number[] | undefined {
  const numbers = text.split(',').map(decimalOf);
  return numbers.length === count && !numbers.includes(undefined) ? (numbers as number[]) : undefined;
}

export class Arguments {
  readonly files: string[] = [];
  readonly #values = new Map<string, string[]>();

  constructor(command: Command, args: string[]) {
    const specs = new Map(Object.entries(command.options));
    const options = Object.fromEntries(
      [...specs].map(([name, { value, short }]) => [
        name,
        { type: value ? 'string' : 'boolean', ...(short && { short }) } as const,
      ]),
    );
    // Not strict, because a strict parse takes the `-3,4` of `--from -3,4` for an option.
    for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
      if (token.kind === 'positional') this.files.push(token.value);
      if (token.kind !== 'option') continue;
      const { name, rawName, value } = token;
      const spec = specs.get(name);
      if (!spec) {
        const accepted = [...specs.keys()].map((known) => `--${known}`).join(', ');
        throw new UsageError(`unknown option ${rawName}; ${command.name} accepts ${accepted}`);
      }
      if (this.has(name) && !spec.repeats) throw new UsageError(`${rawName} is given twice`);
      if (spec.value && (!value || value.startsWith('--'))) throw new UsageError(`${rawName} needs ${spec.value}`);
      if (!spec.value && value !== undefined) throw new UsageError(`${rawName} takes no value`);
      this.#values.set(name, [...this.texts(name), value ?? '']);
    }
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  text(name: string): string | undefined {
    return this.texts(name)[0];
  }

  texts(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  number(name: string): number | undefined {
    return this.#numbers(name, 1, 'a number such as 0.5')?.[0];
  }

  point(name: string): Point | undefined {
    const numbers = this.#numbers(name, 2, 'x,y such as 3,4.5');
    return numbers && { x: numbers[0], y: numbers[1] };
  }

  #numbers(name: string, count: number, expected: string): number[] | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const numbers = numbersIn(text, count);
    if (numbers) return numbers;
    throw new UsageError(`--${name} is "${text}", but it must be ${expected}`);
  }
}

/** Lines up pairs of a term and its meaning. */
export function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join('\n');
}

export function describe(command: Command): string {
  const usage = command.usage.map((form) => `  tautline ${command.name} ${form}`).join('\n');
  const options = columns(
    Object.entries(command.options).map(([name, { value = '', short, help }]) => [
      `${short ? `-${short}, ` : ''}--${name} ${value}`,
      help,
    ]),
  );
  return [command.summary, `Usage:\n${usage}`, `Options:\n${options}`, command.notes?.()].filter(Boolean).join('\n\n');
}
