import { Grid, type PathResult, type ScenarioQuery } from '../lib/index.js';
import { type Arguments, type Command, EXIT, UsageError } from './command.js';
import { readWorld } from './files.js';
import { describeAlgorithms, type Finder, makeFinder, SEARCH_OPTIONS } from './finder.js';
import { type Outcome, type Report, readScenario, runScenario } from './scenario.js';

const FAULTS_SHOWN = 5;

const rounded = (value: number) => String(Number(value.toPrecision(12)));

function describePath({ status, distance, points }: PathResult): string {
  if (points.length === 0) return status;
  const count = `${points.length} point${points.length === 1 ? '' : 's'}`;
  return [`${status}: distance ${rounded(distance)}, ${count}`, ...points.map(({ x, y }) => `${x},${y}`)].join('\n');
}

/** An inexact method may find a longer path than the file's, but never a shorter one or none. */
function faultsIn({ results, optimal }: Report): Outcome[] {
  return results.filter((row) => !row.matches && (optimal || row.status !== 'found' || row.distance < row.expected));
}

function describeReport(report: Report, setupMs: number): string {
  const faults = faultsIn(report);
  const lines = faults.slice(0, FAULTS_SHOWN).map(({ line, status, distance, expected }) => {
    return `line ${line}: ${status === 'found' ? rounded(distance) : status}, but the file says ${expected}`;
  });
  if (faults.length > FAULTS_SHOWN) lines.push(`and ${faults.length - FAULTS_SHOWN} more`);
  lines.push(`${report.matched} of ${report.queries} lengths match`);
  if (!report.optimal) lines.push(`The method is inexact: its paths are ${(report.excess * 100).toFixed(3)}% longer`);
  const times = `${report.meanMicroseconds.toFixed(1)} µs a query, ${report.totalMs.toFixed(1)} ms in all`;
  return [...lines, `${times}, after ${setupMs.toFixed(1)} ms to load and build`].join('\n');
}

/** Scenarios do not say whether their lengths are for cells or for any angle, but the misses lean one way. */
function hintAtKind(report: Report, finder: Finder): void {
  const faults = faultsIn(report);
  const leans = (row: Outcome) => row.status === 'found' && row.distance > row.expected === finder.cells;
  if (faults.length === 0 || !faults.every(leans)) return;
  const hint = finder.cells ? 'any-angle lengths, leave out --cells' : 'lengths from cell to cell, add --cells';
  console.error(`If the file holds ${hint}.`);
}

/** The first search builds whatever its method needs, so it is run once outside the timing. */
function warmUp(finder: Finder, queries: ScenarioQuery[]): void {
  const { start, goal } = queries[queries.length - 1];
  finder.find(start, goal);
}

function solveScenario(args: Arguments): number {
  const began = performance.now();
  const world = readWorld(args.files[0]);
  const queries = readScenario(args.files[1], world);
  const finder = makeFinder(world, args);
  warmUp(finder, queries);
  const setupMs = performance.now() - began;
  const report = runScenario(queries, finder);
  console.log(args.has('json') ? JSON.stringify({ setupMs, ...report }) : describeReport(report, setupMs));
  if (world instanceof Grid && !args.has('radius') && !args.has('diagonal')) hintAtKind(report, finder);
  return faultsIn(report).length === 0 ? EXIT.ok : EXIT.noMatch;
}

function run(args: Arguments): number {
  const [map, scenario, extra] = args.files;
  const [from, to] = [args.point('from'), args.point('to')];
  if (map === undefined) throw new UsageError('solve needs a map; see `tautline solve --help`');
  if (extra !== undefined) throw new UsageError(`unexpected argument "${extra}"; solve takes a map and a scenario`);
  if (scenario !== undefined && (from || to)) throw new UsageError('give a scenario or --from and --to, not both');
  if (scenario !== undefined) return solveScenario(args);
  if (!from || !to) throw new UsageError('solve needs a scenario, or both --from x,y and --to x,y');

  const path = makeFinder(readWorld(map), args).find(from, to);
  console.log(args.has('json') ? JSON.stringify(path) : describePath(path));
  return path.status === 'found' ? EXIT.ok : EXIT.noMatch;
}

export const solve: Command = {
  name: 'solve',
  summary: 'Find a path on a .map, .mesh, .poly or baked file, or check every length in a .scen file.',
  usage: ['MAP --from x,y --to x,y [OPTIONS]', 'MAP SCEN [OPTIONS]'],
  options: {
    ...SEARCH_OPTIONS,
    prepare: { help: 'build the index first, as bake does' },
    json: { help: 'print the result as JSON' },
  },
  notes: () => `${describeAlgorithms()}\n\nExit code: 0 solved, 1 no path or a wrong length, 2 bad input.`,
  run,
};
