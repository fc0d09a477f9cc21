import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listAlgorithms } from 'tautline';
import { dataFolder } from '../lib/support/data.js';
import { describeWithData } from '../lib/support/describe-data.js';
import { ACROSS, SAMPLES, SCENARIO } from '../lib/support/samples.js';
import { TABLES } from '../view/support/tables.js';
import { attempt, command, commandIn, root, useFolder } from './support/shell.js';

const folder = useFolder({
  ...SAMPLES,
  ...TABLES,
  'room.scen': SCENARIO,
  'cells.scen': SCENARIO.replace('4.16227766', '5'),
  'near.scen': SCENARIO.replace('0\t3\n', '0\t3.1\n').replace('4.16227766', '4.16228766'),
  'other.scen': SCENARIO.replace('1\troom.map\t4', '1\troom.map\t40'),
  'scene.json': '{ "world": {} }',
  'empty.scen': 'version 1\n',
  'short.map': SAMPLES['room.map'].replace('.@T.', '.@T'),
  'escape.map': SAMPLES['room.map'].replace('3', '\x1b[2J'),
  'wide.map': Buffer.from(`\ufeff${SAMPLES['room.map']}`, 'utf16le'),
  'picture.png': Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1'),
  'mesh.txt': SAMPLES['room2.mesh'],
  'west.poly': 'poly 1 1 4 -9 -9 0 -9 0 0 -9 0',
});

const tautline = commandIn(folder);

test.each([...Object.keys(SAMPLES), 'wide.map', 'mesh.txt'])('solve finds the path across %s', (name) => {
  const { status, stdout } = tautline(`solve ${name} --from 0,1 --to=4,2 --json`);
  expect([status, JSON.parse(stdout).distance]).toEqual([0, expect.closeTo(ACROSS.distance, 12)]);
});

test.each(['le-semicolon.csv', 'be-matrix.json', 'marked-titled.txt'])(
  'solve and render read the grid in %s',
  (name) => {
    expect(tautline(`solve ${name} --from 0,1 --to 3,1 --cells`).stdout).toMatch(/^found: distance 5,/);
    expect(tautline(`render ${name} --from 0,1 --to 3,1 --algorithm astar,jps`).stdout).toContain('A*: 5');
  },
);

test.each([
  ['west.poly --from -4,-5 --to -1,-1', 0, 'found: distance 5, 2 points\n-4,-5\n-1,-1\n'],
  ['room.map --from 0,0 --to 2,0 --cells', 0, 'found: distance 2, 3 points\n0,0\n1,0\n2,0\n'],
  ['room.map --from 0,0 --to 0,1 --algorithm astar', 0, 'found: distance 1, 2 points\n0,0\n0,1\n'],
  ['room.map --from 0,1 --to 1,0 --cells --diagonal always', 0, 'found: distance 1.41421356237, 2 points\n0,1\n1,0\n'],
  ['room.map --from 0,0 --to 2,1.5', 1, 'goal-blocked\n'],
  ['room.map --from 0.2,0.5 --to 3,0.5 --radius 0.4', 1, 'start-blocked\n'],
])('solve %s', (line, status, stdout) => {
  expect(tautline(`solve ${line}`)).toEqual({ status, stdout, stderr: '' });
});

describe('with a scenario', () => {
  test.each(['room.map room.scen', 'rings.poly room.scen', 'room.map cells.scen --cells'])(
    'solve %s matches',
    (line) => {
      const stdout = expect.stringMatching(/^2 of 2 lengths match\n[\d.]+ µs a query/);
      expect(tautline(`solve ${line}`)).toEqual({ status: 0, stdout, stderr: '' });
    },
  );

  test('a length that is out by more than the precision of its file fails, by line', () => {
    const { status, stdout } = tautline('solve room.map near.scen');
    expect(status).toBe(1);
    expect(stdout).toMatch(/^line 2: 3, but the file says 3\.1\nline 3: 4\.16227\d+, but .*\n0 of 2 lengths match/);
  });

  test('lengths of the other kind bring a hint', () => {
    expect(tautline('solve room.map cells.scen').stderr).toContain('add --cells');
    expect(tautline('solve room.map room.scen --cells').stderr).toContain('leave out --cells');
  });

  test('--json gives the totals and each query', () => {
    expect(JSON.parse(tautline('solve room.map cells.scen --json').stdout)).toMatchObject({
      queries: 2,
      matched: 1,
      results: [
        { line: 2, status: 'found', distance: 3, expected: 3, matches: true },
        { line: 3, distance: expect.closeTo(Math.sqrt(10) + 1, 12), expected: 5, matches: false },
      ],
    });
  });

  test('progress is drawn on a terminal, and wiped', () => {
    const terminal = 'data:text/javascript,process.stderr.isTTY=true';
    const { stderr } = attempt(
      folder,
      process.execPath,
      '--import',
      terminal,
      command,
      'solve',
      'room.map',
      'room.scen',
    );
    expect(stderr).toContain('] 0%');
    expect(stderr.endsWith('\r\x1b[K')).toBe(true);
  });
});

test.each([
  ['fly', /unknown command "fly".*solve/],
  ['solve', /needs a map/],
  ['solve room.map', /--from x,y and --to x,y/],
  ['solve room.map --from 0,0', /--to x,y/],
  ['solve room.map room.scen --from 0,0', /not both/],
  ['solve room.map room.scen more', /"more"/],
  ['solve room.scen room.map', /map first/],
  ['solve room.map room.scen --fast', /unknown option --fast.*--algorithm/],
  ['solve room.map room.scen --json=yes', /--json takes no value/],
  ['solve room.map room.scen --algorithm', /--algorithm needs NAME/],
  ['solve room.map room.scen --algorithm a*', /"a\*".*polyanya.*astar/],
  ['solve room.map room.scen --diagonal never', /needs --cells/],
  ['solve room.map --from --to 1,1', /--from needs x,y/],
  ['solve room.map --from 0,0 --from 1,0 --to 1,1', /twice/],
  ['solve room.map --from 0, --to 1,1', /"0,".*x,y/],
  ['solve room.map --from 0,5,0,5 --to 1,1', /"0,5,0,5".*x,y/],
  ['solve room.map --from 0.5,0 --to 1,0 --cells', /0\.5/],
  ['solve rings.poly room.scen --cells', /needs a \.map/],
  ['solve scene.json --from 0,0 --to 1,1', /is a scene, which only render opens/],
  ['solve missing.map room.scen', /missing\.map: no such file/],
  ['solve picture.png room.scen', /picture\.png: it is not text/],
  ['solve . room.scen', /cannot read \./],
  ['solve short.map room.scen', /short\.map, line 6: .*3.*4/],
  ['solve escape.map room.scen', /escape\.map, line 2: \P{Cc}+\n$/u],
  ['solve room.map other.scen', /other\.scen, line 3: .*40 by 3.*4 by 3/],
  ['solve room.map empty.scen', /no queries/],
])('tautline %s is refused in one line', (line, message) => {
  const { status, stdout, stderr } = tautline(line);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^TautlineError: .*\n$/)]);
  expect(stderr).toMatch(message);
});

test('the help lists the commands and every algorithm, and the version is that of the package', () => {
  expect(tautline('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('solve') });
  expect(tautline('')).toMatchObject({ status: 2, stderr: expect.stringContaining('solve') });
  const help = tautline('solve --help').stdout;
  for (const { name } of listAlgorithms()) expect(help).toContain(`\n  ${name} `);
  expect(tautline('--version').stdout.trim()).toBe(JSON.parse(readFileSync(join(root, 'package.json'))).version);
});

describeWithData('the command, on the published scenarios', () => {
  const runs = ['AR0011SR', 'brc202d'].map((name) => [`grid/${name}.map`, `grid/${name}.map.scen`, 250, ['--cells']]);
  runs.push(['grid/den520d.map', 'grid/den520d.anyangle.scen', 250, []]);
  runs.push(['mesh/scene_mp_2p_01.mesh', 'mesh/scene_mp_2p_01.mesh.scen', 2000, []]);

  test.each(runs)('%s matches %s at the precision of the file', (map, scenario, count, options) => {
    const { status, stdout } = attempt(dataFolder, process.execPath, command, 'solve', map, scenario, ...options);
    expect([status, stdout]).toEqual([0, expect.stringMatching(`^${count} of ${count} lengths match`)]);
  });
});
