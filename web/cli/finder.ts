// Turns the search options into a call on a world.
import { checkChoice } from '../lib/check.js';
import { type AnyWorld, Graph, HexGrid, listAlgorithms, type PathResult, type Point } from '../lib/index.js';
import { type Arguments, columns, numbersIn, type OptionSpec, UsageError } from './command.js';
import { hasIndex, prepare } from './prepare.js';

// Each is the library's option of the same name.
const FOR_BOTH: Record<string, OptionSpec> = {
  algorithm: { value: 'NAME', help: 'one of those below; the default is the fastest exact one' },
  closest: { help: 'when the goal cannot be reached, go as near as possible' },
  snap: { value: 'NUMBER', help: 'move a blocked end this far at most, to the nearest open place' },
  within: { value: 'NUMBER', help: 'stop this far from the goal' },
  'max-expansions': { value: 'NUMBER', help: 'give up after so many' },
};

const FOR_POINTS: Record<string, OptionSpec> = {
  variant: { value: 'NAME', help: 'a form of that algorithm' },
  radius: { value: 'NUMBER', help: 'keep this far from every wall' },
};

const FOR_CELLS: Record<string, OptionSpec> = {
  diagonal: { value: 'RULE', help: 'for cells: no-corner-cutting (default), never, one-corner or always' },
  size: { value: 'NUMBER', help: 'for cells: the side of a square unit, whose top-left cell is its position' },
  heuristic: { value: 'NAME', help: 'for cells: manhattan, octile, euclidean, chebyshev or zero' },
  weight: { value: 'NUMBER', help: 'for cells: multiplies the heuristic; above 1 is faster, and inexact' },
  'beam-width': { value: 'NUMBER', help: 'for cells: how many beam keeps at each depth' },
  'turn-cost': { value: 'NUMBER', help: 'for cells: added at each change of direction' },
  'integer-costs': { help: 'for cells: a straight step is 10 long, and a diagonal one 14' },
  approach: { help: 'for cells: end beside a goal that is blocked' },
  'from-blocked': { help: 'for cells: step out of a start that is blocked' },
  avoid: { value: 'x,y', repeats: true, help: 'for cells: one to treat as a wall; repeat it for more' },
};

export const SEARCH_OPTIONS: Record<string, OptionSpec> = {
  from: { value: 'x,y', help: "the start: a point, a cell with --cells, or the name of a level's object" },
  to: { value: 'x,y', help: 'the goal' },
  ...FOR_BOTH,
  'no-costs': { help: 'ignore terrain' },
  ...FOR_POINTS,
  cells: { help: 'step from cell to cell; a cell algorithm implies it, and so do hexagons' },
  ...FOR_CELLS,
};

export function describeAlgorithms(): string {
  const rows = listAlgorithms().map(({ name, title, finds, worlds, optimal, variants }): [string, string] => {
    const facts = [finds === 'cells' ? 'cells' : 'any angle', optimal ? 'exact' : 'inexact', `on ${worlds.join(' ')}`];
    if (variants.length > 0) facts.push(`variants ${variants.join(' ')}`);
    return [name, `${title}: ${facts.join(', ')}`];
  });
  return `Algorithms:\n${columns(rows)}`;
}

/** A point or a cell as it is written, with two numbers or three. A hexagon's q and r are given as x and y. */
export type End = Point & { z?: number };

export interface Finder {
  cells: boolean;
  find(from: End, to: End): PathResult<object>;
}

/** What the worlds have in common. Each checks that its ends and options are of its own kind. */
type Searchable = Partial<
  Record<'findPath' | 'findCellPath', (from: object, to: object, options: object) => PathResult<object>>
>;

function optionsOf(args: Arguments, specs: Record<string, OptionSpec>): Record<string, unknown> {
  const given = Object.entries({ ...FOR_BOTH, ...specs }).filter(([name]) => args.has(name));
  const entries = given.map(([name, { value }]) => [
    name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()),
    value === undefined ? true : value === 'NUMBER' ? args.number(name) : args.text(name),
  ]);
  return { ...Object.fromEntries(entries), ...(args.has('no-costs') && { costs: false }) };
}

function avoidedIn(args: Arguments): Point[] {
  return args.texts('avoid').map((text) => {
    const [x, y] = numbersIn(text, 2) ?? [];
    if (x === undefined) throw new UsageError(`--avoid is "${text}", but it must be x,y such as 3,4`);
    return { x, y };
  });
}

function buildIndex(world: AnyWorld, args: Arguments): void {
  if (!hasIndex(world)) throw new UsageError('--prepare builds an index, which only squares and polygons have');
  if (prepare(world, { radius: args.number('radius') }).status === 'declined') {
    console.error('The index would be too large, so the search runs without one.');
  }
}

/** The library checks the values, so that the command and the API accept the same and explain it alike. */
export function makeFinder(world: AnyWorld, args: Arguments, onlyCells = false): Finder {
  if (world instanceof Graph) throw new UsageError('this file holds a graph, which only the library can search');
  const { findPath, findCellPath } = world as Searchable;
  const algorithms = [{ name: 'auto', finds: '' }, ...listAlgorithms()];
  const names = algorithms.map(({ name }) => name);
  const named = algorithms[checkChoice('algorithm', args.text('algorithm') ?? 'auto', names, 'solve')];
  const cells = onlyCells || !findPath || args.has('cells') || named.finds === 'cells';
  const misplaced = (cells ? [...Object.keys(FOR_POINTS), 'prepare'] : Object.keys(FOR_CELLS)).find((name) =>
    args.has(name),
  );
  if (misplaced) throw new UsageError(`--${misplaced} ${cells ? 'does not apply to cell paths' : 'needs --cells'}`);
  const search = cells ? findCellPath : findPath;
  if (!search)
    throw new UsageError('a cell path needs a .map file or a level with --kind grid, and this map is made of polygons');

  const own = (end: End): object => (world instanceof HexGrid ? { q: end.x, r: end.y } : end);
  const options = optionsOf(args, cells ? FOR_CELLS : FOR_POINTS);
  if (args.has('avoid')) options.avoid = avoidedIn(args).map(own);
  if (args.has('prepare')) buildIndex(world, args);
  return { cells, find: (from, to) => search.call(world, own(from), own(to), options) };
}
