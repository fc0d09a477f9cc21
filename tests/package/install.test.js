// The project as others get it: a fresh clone, a tarball and a git URL.
import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { ACROSS, SAMPLES } from '../lib/support/samples.js';
import { env, root, run, useFolder } from './support/shell.js';

const SLOW = 400_000;
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// A repository of the working tree, so that changes are tested before they are committed.
const clone = useFolder();
beforeAll(() => {
  const files = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((path) => path && existsSync(join(root, path)))) {
    cpSync(join(root, file), join(clone, file));
  }
  const git = (...args) => run(clone, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  git('init');
  git('add', '.');
  git('commit', '--no-gpg-sign', '--no-verify', '-m', 'Snapshot');
});

test(
  'npm start, on a fresh clone, serves the playground on loopback',
  async () => {
    const options = { cwd: clone, env: { ...env, PORT: '0' }, detached: true, stdio: ['ignore', 'pipe', 'inherit'] };
    const server = spawn('npm', ['start', '--prefer-offline'], options);
    try {
      let address;
      for await (const line of createInterface(server.stdout)) {
        address = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0];
        if (address) break;
      }
      expect(await (await fetch(address)).text()).toMatch(/<title>.*Tautline/);
      expect(run(clone, 'git', 'status', '--porcelain')).toBe('');
    } finally {
      if (server.exitCode === null) process.kill(-server.pid);
    }
  },
  SLOW,
);

const USE = `console.log(Grid.fromRows(['...', '...', '...', '...']).findPath({ x: 0, y: 0 }, { x: 3, y: 4 }).distance);`;

const TYPED = `
  import { Grid, NavMesh, type PathResult, TautlineError } from 'tautline';
  const grid = new Grid(2, 2, { cellSize: 32 });
  const path: PathResult = NavMesh.fromGrid(grid).findPath({ x: 0, y: 0 }, { x: 1, y: 1 }, { algorithm: 'polyanya' });
  export const distance: number = path.distance;
  export const codeOf = (error: TautlineError): string => error.code;
  // @ts-expect-error: a cell algorithm
  grid.findPath({ x: 0, y: 0 }, { x: 1, y: 1 }, { algorithm: 'jps' });
  // @ts-expect-error: a result is not an array
  path.length;`;

function packed() {
  run(clone, process.execPath, 'web/tools/install.js');
  run(clone, 'npm', 'pack');
  return join(clone, `tautline-${manifest.version}.tgz`);
}

describe.each([
  ['npm pack', packed],
  ['a git URL', () => `git+${pathToFileURL(clone)}`],
])('installed from %s', (_, source) => {
  const folder = useFolder({ 'package.json': '{}', 'room.map': SAMPLES['room.map'], 'a.mts': TYPED, 'b.cts': TYPED });
  const installed = join(folder, 'node_modules/tautline');
  const node = (...args) => run(folder, process.execPath, ...args);
  beforeAll(() => void run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source()), SLOW);

  test('it can be imported', () => {
    expect(node('--input-type=module', '--eval', `import { Grid } from 'tautline'; ${USE}`)).toBe('5');
  });

  test('it can be required', () => {
    expect(node('--eval', `const { Grid } = require('tautline'); ${USE}`)).toBe('5');
  });

  test('it exports the public names and no others', () => {
    const names = node('--print', `Object.keys(require('tautline')).sort().join(' ')`);
    expect(names).toBe(
      'Crowd Curve Graph Grid HexGrid NavMesh SearchQueue TautlineError Team TriGrid VoxelGrid ' +
        'init listAlgorithms load parseScenario parseVoxelScenario pathStatuses planTeam',
    );
  });

  test.each(['tautline/view', 'tautline/embed'])('%s loads where there is no page, as on a server', (entry) => {
    const count = (module) => `console.log(Object.keys(${module}).length)`;
    const imported = node('--input-type=module', '--eval', count(`await import('${entry}')`));
    expect(Number(imported)).toBeGreaterThan(0);
    expect(node('--eval', count(`require('${entry}')`))).toBe(imported);
  });

  test('its types are sound for both kinds of module', () => {
    const compiler = join(root, 'node_modules/typescript/bin/tsc');
    expect(node(compiler, '--noEmit', '--strict', '--module', 'node16', '--target', 'es2022', 'a.mts', 'b.cts')).toBe(
      '',
    );
  });

  test('npx tautline solves a map', () => {
    const output = run(
      folder,
      'npx',
      '--no',
      'tautline',
      'solve',
      'room.map',
      '--from',
      '0,1',
      '--to',
      '4,2',
      '--json',
    );
    expect(JSON.parse(output).distance).toBeCloseTo(ACROSS.distance, 12);
  });

  test('it brings every file that its manifest names, and nothing else to install', () => {
    const targets = (value) => (typeof value === 'string' ? [value] : Object.values(value).flatMap(targets));
    const named = targets([manifest.exports, manifest.bin, manifest.main, manifest.module, manifest.types]);
    const shipped = readdirSync(installed, { recursive: true }).map((path) => `./${path}`);
    const matches = (path) => new RegExp(`^(\\./)?${path.replace('./', '').replace('*', '.+')}$`);
    expect(named.filter((path) => !shipped.some((file) => matches(path).test(file)))).toEqual([]);
    expect(readdirSync(installed).filter((name) => !/^(LICENSE|README\.md|dist|package\.json)$/.test(name))).toEqual(
      [],
    );
    expect(readdirSync(join(installed, 'dist')).filter((name) => !name.includes('.'))).toEqual(['types']);
    expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['tautline']);
  });
});
