// The declarations that are shipped, as a strict project that checks its libraries sees them.
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, useFolder } from './support/shell.js';

const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const entries = Object.keys(exports).filter((path) => exports[path].import);

const PROGRAM = `
  import PF, { AStarFinder } from 'tautline/pathfinding';
  import EasyStar from 'tautline/easystar';
  const grid: PF.Grid = new PF.Grid(3, 3);
  export const path: number[][] = new AStarFinder().findPath(0, 0, 2, 2, grid);
  export const easystar: EasyStar.js = new EasyStar.js();
  // @ts-expect-error: the ends are numbers
  new PF.AStarFinder().findPath({ x: 0, y: 0 }, { x: 2, y: 2 }, grid);
  ${entries.map((path, i) => `export * as entry${i} from 'tautline${path.slice(1)}';`).join('\n')}`;

const folder = useFolder({ 'a.mts': PROGRAM, 'b.cts': PROGRAM });
beforeAll(() => {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/tautline'), 'junction');
});

test.each(['node16', 'preserve'])(
  "every entry and the drop-ins' default imports compile with --module %s",
  (module) => {
    const compiler = join(root, 'node_modules/typescript/bin/tsc');
    const options = ['--noEmit', '--strict', '--module', module, '--target', 'es2022'];
    expect(run(folder, process.execPath, compiler, ...options, 'a.mts', 'b.cts')).toBe('');
  },
);
