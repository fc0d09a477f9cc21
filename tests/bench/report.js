// Prints results as Markdown.
import { sum } from '../lib/support/geometry.js';
import { isGameMap } from './maps.js';
import { geometricMean, mean, meanTime, percentile } from './measure.js';

const format = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;
export const figure = (value) => (Number.isFinite(value) ? format(value) : '');

export function printTable(caption, [header, ...rows]) {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)));
  const line = (row) =>
    `| ${row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join(' | ')} |`;
  const rule = widths.map((width, i) => (i ? ':'.padStart(width, '-') : '-'.repeat(width)));
  console.log(`\n${caption}\n\n${[header, rule, ...rows].map(line).join('\n')}`);
}

/** The figures of one method on one map. */
export function summarise({ pass, buildMs, bytes }) {
  const found = pass.filter(({ length }) => length < Infinity);
  const times = pass.map(({ microseconds }) => microseconds);
  return {
    queries: pass.length,
    failed: pass.length - found.length,
    meanMicroseconds: meanTime(pass),
    p99Microseconds: percentile(times, 0.99),
    excess: sum(found.map(({ length }) => length)) / sum(found.map(({ shortest }) => shortest)) - 1,
    buildMs,
    megabytes: bytes / 1e6,
  };
}

/** The results that means are taken over: those on game maps, or all when there are none. */
export function counted(resultsByMap) {
  const games = [...resultsByMap].filter(([map]) => isGameMap(map));
  return games.length > 0 ? games : [...resultsByMap];
}

function summaryRow(name, resultsByMap, withLengths) {
  const rows = counted(resultsByMap).map(([, result]) => summarise(result));
  const column = (field) => rows.map((row) => row[field]);
  const typical = (field) => figure(geometricMean(column(field)));
  const excess = (Math.round(mean(column('excess')) * 1e4) / 100 || 0).toFixed(2);
  const lengths = withLengths ? [`${excess}%`, figure(sum(column('failed')))] : [];
  const times = [typical('meanMicroseconds'), typical('p99Microseconds')];
  return [name, ...times, ...lengths, typical('buildMs'), typical('megabytes'), figure(rows.length)];
}

/** `results` maps a method's name to its results by map. */
export function printComparison(results, maps, { withLengths = true } = {}) {
  const shown = [...results].filter(([, byMap]) => byMap.size > 0);
  if (shown.length === 0) return;
  const cell = (result, map) => {
    if (!result) return '';
    return `${result.pass.length < map.points.length ? '~' : ''}${figure(meanTime(result.pass))}`;
  };
  printTable('Mean µs a query. ~ marks a sample of the queries, and a blank is a map not run or refused.', [
    ['Map', ...shown.map(([name]) => name)],
    ...maps.map((map) => [map.name, ...shown.map(([, byMap]) => cell(byMap.get(map.name), map))]),
  ]);
  const over = maps.some(({ name }) => isGameMap(name)) ? 'the game maps' : 'these maps';
  printTable(
    `Geometric means over ${over}.${withLengths ? ' Excess is the mean length over the published one.' : ''}`,
    [
      ['Method', 'µs', '99th %', ...(withLengths ? ['Excess', 'Failed'] : []), 'Build ms', 'MB', 'Maps'],
      ...shown.map(([name, byMap]) => summaryRow(name, byMap, withLengths)),
    ],
  );
}

export function printTargets(targets) {
  if (targets.length === 0) return;
  const row = ({ title, atLeast, atMost, measured, maps, met }) => [
    title,
    atLeast === undefined ? `≤ ${atMost}` : `≥ ${atLeast}`,
    figure(measured),
    figure(maps),
    maps === 0 ? 'not measured' : met ? 'met' : 'MISSED',
  ];
  printTable('## Targets', [['Ratio', 'Target', 'Measured', 'Maps', ''], ...targets.map(row)]);
}
