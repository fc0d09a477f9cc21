// Turns the search options, which the subcommands share, into a call on a world.
import {
  type CellPathOptions,
  Grid,
  listAlgorithms,
  type PathOptions,
  type PathResult,
  type Point,
} from '../lib/index.js';
import { type Arguments, columns, type OptionSpec, UsageError } from './command.js';
import type { World } from './files.js';
import { prepare } from './prepare.js';

export const SEARCH_OPTIONS: Record<string, OptionSpec> = {
  from: { value: 'x,y', help: 'the start: a point, or a cell with --cells' },
  to: { value: 'x,y', help: 'the goal' },
  algorithm: { value: 'NAME', help: 'one of those below; the default is the fastest exact one' },
  variant: { value: 'NAME', help: 'a form of that algorithm' },
  radius: { value: 'NUMBER', help: 'keep this far from every wall' },
  cells: { help: 'step from cell to cell; a cell algorithm implies it' },
  diagonal: { value: 'RULE', help: 'for cells: no-corner-cutting (default), never, one-corner or always' },
};

export function describeAlgorithms(): string {
  const rows = listAlgorithms().map(({ name, title, finds, worlds, optimal, variants }): [string, string] => {
    const facts = [finds === 'cells' ? 'cells' : 'any angle', optimal ? 'exact' : 'inexact'];
    if (!worlds.includes('navmesh')) facts.push('.map only');
    if (variants.length > 0) facts.push(`variants ${variants.join(' ')}`);
    return [name, `${title}: ${facts.join(', ')}`];
  });
  return `Algorithms:\n${columns(rows)}`;
}

export interface Finder {
  cells: boolean;
  find(from: Point, to: Point): PathResult;
}

/** The library checks the values, so that the command and the API accept the same and explain it alike. */
export function makeFinder(world: World, args: Arguments): Finder {
  const algorithm = args.text('algorithm');
  const cells = args.has('cells') || listAlgorithms().some((row) => row.name === algorithm && row.finds === 'cells');
  const misplaced = (cells ? ['radius', 'variant', 'prepare'] : ['diagonal']).find((name) => args.has(name));
  if (misplaced) throw new UsageError(`--${misplaced} ${cells ? 'does not apply to cell paths' : 'needs --cells'}`);

  if (!cells) {
    const options = { algorithm, variant: args.text('variant'), radius: args.number('radius') } as PathOptions;
    if (args.has('prepare') && prepare(world, { radius: options.radius }).status === 'declined') {
      console.error('The index would be too large, so the search runs without one.');
    }
    return { cells, find: (from, to) => world.findPath(from, to, options) };
  }
  if (!(world instanceof Grid)) throw new UsageError('a cell path needs a .map file, and this map is made of polygons');
  const options = { algorithm, diagonal: args.text('diagonal') } as CellPathOptions;
  return { cells, find: (from, to) => world.findCellPath(from, to, options) };
}
