import { checkOptions, checkText, describe } from './check.js';
import { textError } from './error.js';
import type { ParseOptions, ScenarioQuery } from './types.js';

const NUMBER = /^[-+]?(?:\d+(?:\.(\d*))?|\.(\d+))(?:e([-+]?\d+))?$/i;
const columns = ['width', 'height', 'start x', 'start y', 'goal x', 'goal y', 'length'];

type Numbers = [number, number, number, number, number, number, number];

function readRow(fields: string[], line: number, fail: (cause: string) => Error): ScenarioQuery {
  if (fields.length < 9) {
    throw fail(`this row has ${fields.length} fields, but needs 9: bucket, map, ${columns.join(', ')}`);
  }
  if (!NUMBER.test(fields[0] as string)) throw fail(`expected the bucket, but found ${describe(fields[0])}`);
  const tail = fields.slice(-7);
  const [width, height, startX, startY, goalX, goalY, distance] = tail.map((field, i) => {
    if (NUMBER.test(field) && Number.isFinite(Number(field))) return Number(field);
    throw fail(`expected the ${columns[i]}, but found ${describe(field)}`);
  }) as Numbers;
  const [, afterWhole, alone, exponent = '0'] = NUMBER.exec(tail[6] as string) as RegExpExecArray;
  return {
    line,
    map: fields.slice(1, -7).join(' '),
    width,
    height,
    start: { x: startX, y: startY },
    goal: { x: goalX, y: goalY },
    distance,
    decimals: Math.max((afterWhole ?? alone ?? '').length - Number(exponent), 0),
  };
}

/** Reads the queries of a Moving AI `.scen` file. */
export function parseScenario(text: string, options?: ParseOptions): ScenarioQuery[] {
  const { name } = checkOptions('parseScenario', options, ['name']);
  const queries: ScenarioQuery[] = [];
  let versioned = false;
  for (const [index, row] of checkText('the text', text)
    .split(/\r\n?|\n/)
    .entries()) {
    const fail = (cause: string): Error => textError('bad-format', cause, name, index + 1);
    const fields = row.trim().split(/\s+/);
    if (fields[0] === '') continue;
    if (versioned) queries.push(readRow(fields, index + 1, fail));
    else if (/^version 1(\.0)?$/i.test(fields.join(' '))) versioned = true;
    else throw fail(`expected "version 1", but found ${describe(row.trim())}`);
  }
  if (!versioned) throw textError('bad-format', 'expected "version 1", but the text ends', name, 1);
  return queries;
}
