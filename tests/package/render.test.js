// `tautline render`. That it draws what the element shows is tested in tests/browser/embed-sources.test.js.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeScene, renderSvg, themes } from 'tautline/view';
import { attempt, root, useFolder } from './support/shell.js';

const SCENE = {
  title: '<script>alert(1)</script>',
  world: { kind: 'grid', rows: ['....', '.##.', '....'] },
  from: { x: 0.5, y: 1.5 },
  to: { x: 3.5, y: 1.5 },
};

const folder = useFolder({
  'bar.txt': '\ufeff....\r\nS##G\r\n....\r\n',
  'bar.json': JSON.stringify(SCENE),
  'bar.scen': 'version 1\n',
  'ragged.txt': '...\n..\n',
  'empty.txt': '',
});
const render = (...args) => attempt(folder, process.execPath, join(root, 'dist/cli.js'), 'render', ...args);

test('a scene draws the same from its file and from its link, with its title as text', () => {
  const expected = { status: 0, stdout: `${renderSvg(SCENE)}\n`, stderr: '' };
  expect(render('bar.json')).toEqual(expected);
  expect(render('--scene', `index.html#scene=${encodeScene(SCENE)}`)).toEqual(expected);
  expect(expected.stdout).not.toContain('<script');
});

test('it writes a file of the size and theme asked for, with a panel and a length for each algorithm', () => {
  const options = '--algorithm anya,astar --width 500 --height 200 --theme dark -o out.svg'.split(' ');
  expect(render('bar.txt', ...options)).toEqual({ status: 0, stdout: '', stderr: '' });
  const svg = readFileSync(join(folder, 'out.svg'), 'utf8');
  expect(svg).toMatch(/^<svg [^>]*width="500" height="200"/);
  // 2 + √2 past the bar's corners, and 5 steps round it.
  for (const part of [themes.dark.background, '>Anya: 3.41<', '>A*: 5 (+46.4%)<']) expect(svg).toContain(part);
});

test('it draws a floor given by its boundary, stopped before the path is found', () => {
  const floor = [
    '--boundary',
    '-2,0 4,0 4,3 -2,3',
    '--obstacles',
    '1,1 3,1 2,2',
    '--from',
    '-1,1.5',
    '--to',
    '3.5,1.5',
  ];
  const path = `stroke="${themes.light.path}"`;
  expect(render(...floor).stdout).toContain(path);
  expect(render(...floor, '--step', '1').stdout).toEqual(expect.stringMatching(/<\/svg>\n$/));
  expect(render(...floor, '--step', '1').stdout).not.toContain(path);
});

test('it draws a search that finds no path, and says why there is none', () => {
  const { status, stdout, stderr } = render('bar.txt', '--to', '1.5,1.5');
  expect([status, stdout.startsWith('<svg')]).toEqual([0, true]);
  expect(stderr).toMatch(/^No path: the goal is in a wall/);
});

test.each([
  ['', /needs a map/],
  ['nowhere.map', /cannot read nowhere.map/],
  ['ragged.txt', /ragged.txt, line 2/],
  ['empty.txt', /empty.txt is empty/],
  ['bar.scen', /is a scenario/],
  ['bar.txt --scene 1.AA', /not both/],
  ['--scene 1.AA', /damaged/],
  ['bar.txt --algorithm a*', /nknown algorithm "a\*"/],
  ['bar.txt --show legend', /among search, mesh, grid, shortest, flow$/m],
  ['bar.txt --theme sepia', /light and dark/],
  ['bar.txt --width 0', /from 1 to/],
  ['bar.txt -o bar.png', /only SVG/],
  ['bar.txt -o bar.txt', /also the input/],
])('render %s is refused in one line', (line, words) => {
  const { status, stdout, stderr } = render(...line.split(' ').filter(Boolean));
  expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
  expect(stderr).toMatch(words);
});
