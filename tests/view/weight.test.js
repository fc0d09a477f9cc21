import { parseScene, Stage } from 'tautline/view';
import { internals } from './support/internals.js';

const { whyHeavy, PRESETS } = await internals('view/weight', 'view/presets/index');

const at = (x, y) => ({ x, y });
const many = (length, make) => Array.from({ length }, (_, i) => make(i));
const rowsOf = (side, mark) => many(side, (y) => many(side, (x) => mark(x, y)).join(''));
const grid = (rows, layers) => ({ world: { kind: 'grid', rows, layers } });
const floor = { world: { kind: 'polygons', boundary: [[at(-9e3, -9e3), at(9e3, -9e3), at(0, 9e3)]] } };
const posts = grid(rowsOf(300, (x, y) => (x % 6 === 3 && y % 6 === 3 ? '#' : '.')));
const fan = many(1100, (i) => ({ points: [at(i, 0), at(1100 - i, 9)] }));
const fence = many(1100, (i) => ({ points: [at(i, 0), at(i, 9)] }));
const open = many(400, () => '.'.repeat(400));
const weigh = (scene) => whyHeavy(parseScene({ from: at(0, 0), to: at(1, 1), ...scene }));

test.each([
  ['about 4,194,304 cells', grid(many(2048, () => '.'.repeat(2048)))],
  ['about 159,201 corners', grid(rowsOf(400, (x, y) => '.#'[(x + y) % 2]))],
  ['about 159,201 corners', grid(rowsOf(400, (x, y) => '.~'[(x + y) % 2]))],
  ['about 160,000 one-way', grid(open, { oneWay: many(400, () => '0'.repeat(400)) })],
  ['about 6,003 edges', { ...floor, walls: [{ points: many(6001, (i) => at(i, 0)) }] }],
  ['about 1,001 links', { ...floor, links: many(1001, (i) => ({ from: at(i, 0), to: at(i, 1) })) }],
  ['walls that may cross', { ...floor, walls: fan }],
  ['walls that may cross', { ...floor, walls: fence, radius: 500 }],
  ['walls that may cross', { ...posts, radius: 50 }],
  ['walls that may cross', { world: { kind: 'mesh', text: `poly 1 1 2000 ${'1 2 '.repeat(2000)}` } }],
])('a scene with %s is heavy', (words, scene) => {
  expect(weigh(scene)).toContain(words);
});

test('a count is told as a whole number, whatever the radius', () => {
  expect(weigh({ ...posts, radius: 3.3333 })).toMatch(/^about \d{1,3}(,\d{3})+ pairs/);
});

test('the same walls are light while they keep apart, and so is every preset', () => {
  const scenes = [{ ...floor, walls: fence }, { ...posts, radius: 0.4 }, ...PRESETS.map((preset) => preset.scene())];
  expect(scenes.map(weigh).filter(Boolean)).toEqual([]);
});

test('a search that outlasts its time is stopped, and a path stays when only its yardstick does', () => {
  const rows = rowsOf(60, (x, y) => ((x % 4 === 1 && y % 4 === 1) || (y === 57 && x > 1) ? '#' : '.'));
  const searches = [{ algorithm: 'polyanya' }, { algorithm: 'dijkstra' }];
  const scene = { ...grid(rows), from: at(0.5, 0.5), to: at(59.5, 59.5), searches };
  const stopped = new Stage({ ...scene, from: at(59.5, 0.5) }, { timeLimitMs: 0 });
  expect(stopped.runs.map((run) => run.problem)).toEqual(searches.map(() => expect.stringContaining('was stopped')));
  const [limited, free] = [{ timeLimitMs: 1e9 }, {}].map((options) => new Stage(scene, options).runs);
  expect(limited.map(({ path, excess }) => [path, excess])).toEqual(free.map(({ path, excess }) => [path, excess]));
  const [quick] = new Stage(
    { ...scene, from: at(59.5, 0.5), searches: [{ algorithm: 'jps' }], to: at(0.5, 55.5) },
    { timeLimitMs: 0 },
  ).runs;
  expect([quick.problem, quick.result.status, quick.excess]).toEqual([undefined, 'found', undefined]);
});
