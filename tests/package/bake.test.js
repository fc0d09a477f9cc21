import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'tautline';
import { ACROSS, SAMPLES, SCENARIO } from '../lib/support/samples.js';
import { commandIn, useFolder } from './support/shell.js';

const folder = useFolder({ ...SAMPLES, 'room.scen': SCENARIO });
const tautline = commandIn(folder);
const read = (name) => readFileSync(join(folder, name));

test.each(Object.keys(SAMPLES))('%s bakes to a prepared world that load and solve open', (name) => {
  expect(tautline(`bake ${name} -o baked`)).toMatchObject({ status: 0, stderr: '' });
  const world = load(read('baked'));
  expect(world.isPrepared()).toBe(true);
  expect(world.findPath(ACROSS.from, ACROSS.to).distance).toBeCloseTo(ACROSS.distance, 12);
  expect(tautline('solve baked room.scen').stdout).toMatch(/^2 of 2 lengths match/);
});

test('a map can be placed, and a baked file baked again for another radius', () => {
  tautline('bake room.map --cell-size 32 --origin -64,0 --radius 8 --output first');
  tautline('bake first --radius 12 -o second');
  const world = load(read('second'));
  expect(world.bounds).toEqual({ min: { x: -64, y: 0 }, max: { x: 64, y: 96 } });
  expect([0, 8, 12].map((radius) => world.isPrepared({ radius }))).toEqual([false, true, true]);
});

test('an index over its budget writes nothing', () => {
  expect(tautline('bake room.map --budget 0 -o none')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--budget'),
  });
  expect(existsSync(join(folder, 'none'))).toBe(false);
});

test('solve --prepare answers from the index', () => {
  const solve = (option) => JSON.parse(tautline(`solve room.map --from 0,1 --to 4,2 --json ${option}`).stdout);
  expect(solve('--prepare')).toEqual(solve('--algorithm hubs'));
  expect(solve('--prepare').stats).not.toEqual(solve('').stats);
});

test('a baked file that is cut short is refused by name', () => {
  tautline('bake room.map -o whole');
  writeFileSync(join(folder, 'cut'), read('whole').subarray(0, 100));
  expect(tautline('solve cut room.scen')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^TautlineError: cut: /),
  });
});

test.each([
  ['bake', /needs a map/],
  ['bake room.map', /-o FILE/],
  ['bake room.map out', /with -o/],
  ['bake room.map -o ./room.map', /also the input/],
  ['bake room.map -o missing/out', /cannot write missing\/out: no such/],
  ['bake room.map -o out --radius -1', /radius.*-1/],
  ['bake room.map -o out --budget -1', /--budget is -1/],
  ['bake rings.poly -o out --cell-size 2', /only to a \.map/],
  ['solve room.map room.scen --cells --prepare', /--prepare does not apply/],
])('tautline %s is refused, and changes nothing', (line, message) => {
  expect(tautline(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect([existsSync(join(folder, 'out')), read('room.map').toString()]).toEqual([false, SAMPLES['room.map']]);
});
