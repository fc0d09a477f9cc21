// Several methods on several maps, as a chart and two tables.
import { sum } from '../lib/support/geometry.js';
import { dotPlot } from './chart.js';
import { isGameMap } from './maps.js';
import { geometricMean, mean, meanTime, percentile } from './measure.js';
import { figure, table } from './report.js';

/** The figures of one method on one map. A batch is timed as a whole, so it has no percentile. */
export function summarise({ pass, buildMs, bytes, isBatch }) {
  const found = pass.filter(({ length }) => length < Infinity);
  const times = pass.map(({ microseconds }) => microseconds);
  return {
    queries: pass.length,
    failed: pass.length - found.length,
    meanMicroseconds: meanTime(pass),
    p99Microseconds: isBatch ? undefined : percentile(times, 0.99),
    excess: sum(found.map(({ length }) => length)) / sum(found.map(({ shortest }) => shortest)) - 1,
    buildMs,
    megabytes: bytes / 1e6,
  };
}

/** The `[map, result]` pairs that means are taken over: those of game maps, or all when there are none. */
export function counted(resultsByMap) {
  const games = [...resultsByMap].filter(([map]) => isGameMap(map));
  return games.length > 0 ? games : [...resultsByMap];
}

const columnOf = (resultsByMap, field) => counted(resultsByMap).map(([, result]) => summarise(result)[field]);

function summaryRow({ name }, resultsByMap, withLengths) {
  const column = (field) => columnOf(resultsByMap, field);
  const typical = (field) => figure(geometricMean(column(field)));
  const excess = (Math.round(mean(column('excess')) * 1e4) / 100 || 0).toFixed(2);
  const lengths = withLengths ? [`${excess}%`, figure(sum(column('failed')))] : [];
  const times = [typical('meanMicroseconds'), typical('p99Microseconds')];
  return [name, ...times, ...lengths, typical('buildMs'), typical('megabytes'), figure(counted(resultsByMap).length)];
}

function timeCell(result, map) {
  return result ? `${result.pass.length < map.points.length ? '~' : ''}${figure(meanTime(result.pass))}` : '';
}

/** `results` maps each method to its results by map. */
export function reportComparison(report, results, maps, { withLengths = true } = {}) {
  const shown = [...results].filter(([, byMap]) => byMap.size > 0);
  if (shown.length === 0) return;
  const over = maps.some(({ name }) => isGameMap(name)) ? 'the game maps' : 'these maps';
  const most = Math.max(...shown.map(([, byMap]) => counted(byMap).length));
  const rows = shown.map(([{ name, isPeer }, byMap]) => {
    const values = columnOf(byMap, 'meanMicroseconds');
    const label = values.length < most ? `${name} (${values.length} maps)` : name;
    return { name: label, ours: !isPeer, typical: geometricMean(values), values };
  });
  const caption = `Microseconds a query on each of ${over}, and their geometric mean`;
  report.addChart(dotPlot(caption, rows), caption);
  report.add(
    `Geometric means over ${over}.${withLengths ? ' Excess is the mean length over the published one.' : ''}`,
    table([
      ['Method', 'µs', '99th %', ...(withLengths ? ['Excess', 'Failed'] : []), 'Build ms', 'MB', 'Maps'],
      ...shown.map(([method, byMap]) => summaryRow(method, byMap, withLengths)),
    ]),
    'Mean µs a query. A tilde marks a sample of the queries, and a blank is a map not run or refused.',
    table([
      ['Map', ...shown.map(([{ name }]) => name)],
      ...maps.map((map) => [map.name, ...shown.map(([, byMap]) => timeCell(byMap.get(map.name), map))]),
    ]),
  );
}
