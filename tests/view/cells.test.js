// Scenes of hexagons, triangles and graphs, with their terrain, layers and options. Every cost is worked out by hand.
import * as tautline from 'tautline';
import { decodeScene, describeStep, encodeScene, legendOf, parseScene, renderSvg, Stage, themes } from 'tautline/view';
import { internals } from './support/internals.js';

const view = await internals(
  'view/brush',
  'view/tiling',
  'view/inspect',
  'view/algorithms',
  'view/maps/read',
  'view/maps/retile',
  'view/maps/generate',
  'view/presets/index',
  'embed/settings',
  'playground/code/program',
);

const at = (x, y) => ({ x, y });
const WORLDS = Object.keys(view.SHAPES);
const centre = (world, x, y) => view.tilingOf(world).centerOf(at(x, y));

/** From the first cell of the first row to its last. */
function across(world, search = {}, rest = {}) {
  const ends = { from: centre(world, 0, 0), to: centre(world, world.rows[0].length - 1, 0) };
  return { world, ...ends, searches: [{ algorithm: 'astar', ...search }], ...rest };
}

const squares = (rows, layers) => ({ kind: 'grid', rows, layers });
const runOf = (scene) => new Stage(scene).runs[0];
const costOf = (scene) => runOf(scene).result.cost;

const triangle = {
  world: {
    kind: 'graph',
    size: at(10, 10),
    nodes: [at(1, 1), at(4, 5), at(7, 1)],
    edges: [
      { from: 0, to: 1 },
      { from: 1, to: 2 },
      { from: 0, to: 2, cost: 8, oneWay: true },
    ],
  },
  from: at(1, 1),
  to: at(7, 1),
};

describe.each(WORLDS)('on %s cells', (shape) => {
  const worldOf = (rows, layers) => ({ ...view.SHAPES[shape], rows, layers });

  test('a step costs what the cell entered does, to the unit that enters it', () => {
    const world = worldOf(['.=:%~']);
    const costs = [undefined, 'ranger', 'bird', 'knight'].map((unit) => costOf(across(world, { unit })));
    expect(costs).toEqual([0.5 + 2 + 3 + 6, 0.5 + 1 + 1 + 6, 4, Infinity]);
  });

  test('threat and slope are weighed as the search says', () => {
    const world = worldOf(['.....'], { threat: ['..4..'], height: ['.13..'] });
    expect(costOf(across(world))).toBe(4 + 4 + 3);
    expect(costOf(across(world, { threat: 0.5, climb: 2 }))).toBe(4 + 2 + 6);
    expect(costOf(across(world, { maxClimb: 2 }))).toBe(Infinity);
  });

  test('a one-way cell, a cell to avoid and a portal decide whether there is a way', () => {
    const costs = [{ oneWay: ['..0..'] }, { oneWay: ['..4..'] }, { avoid: ['..x..'] }].map((layers) =>
      costOf(across(worldOf(['.....'], layers))),
    );
    expect(costs).toEqual([4, Infinity, Infinity]);
    expect(costOf(across(worldOf(['.....'], { avoid: ['..x..'] }), { avoid: false }))).toBe(4);
    const walled = worldOf(['..#..']);
    const links = [{ from: centre(walled, 1, 0), to: centre(walled, 3, 0), cost: 7 }];
    expect(costOf(across(walled, {}, { links }))).toBe(9);
  });

  test('a dragged end comes to rest in the middle of the nearest open cell', () => {
    const world = worldOf(['.....', '####.', '####.']);
    const stage = new Stage(across(world));
    expect(stage.placeEnd('to', at(1e6, 1e6))).toEqual(centre(world, 4, 2));
    expect(stage.placeEnd('to', centre(world, 3, 2))).toEqual(centre(world, 4, 2));
  });

  test('a brush paints the cells under it, spares the ends, and the eraser leaves nothing', () => {
    let scene = parseScene(across(worldOf(['.....'])));
    const paint = (ink) => {
      scene = { ...scene, world: new view.Stroke(scene.world, ink, scene.from, { size: 3 }).to(scene, scene.to) };
      return scene.world;
    };
    expect(paint('water').rows).toEqual(['~~~~~']);
    expect(paint('wall').rows).toEqual(['~###~']);
    expect([paint('threat').layers.threat, paint('threat').layers.threat]).toEqual([['33333'], ['66666']]);
    expect(paint('one-way').layers.oneWay).toEqual(['00000']);
    expect(paint('erase')).toEqual(worldOf(['.....']));
  });

  test('a maze keeps its way through when its cells change shape', () => {
    const scene = view.retile(view.generateScene('maze', 24, 15, 1), shape, true);
    expect(runOf({ ...scene, searches: [{ algorithm: 'bfs' }] }).result.status).toBe('found');
  });
});

test('brushes of hexagons are rings of 1, 7 and 19', () => {
  const world = { kind: 'hex', rows: Array(9).fill('.'.repeat(9)) };
  expect([1, 3, 5].map((size) => view.cellsUnder(world, centre(world, 4, 4), size).length)).toEqual([1, 7, 19]);
});

test('a graph’s edges have their costs and their directions, and its nodes their names', () => {
  expect(runOf(triangle).result).toMatchObject({ points: ['A', 'C'], cost: 8 });
  expect(runOf({ ...triangle, from: triangle.to, to: triangle.from }).result).toMatchObject({
    points: ['C', 'B', 'A'],
    cost: 10,
  });
  expect(describeStep(runOf(triangle), 2)).toMatch(/^Expand the node A\./);
});

test('waypoints are joined where they see each other, and follow the ends', () => {
  const boundary = [[at(0, 0), at(10, 0), at(10, 10), at(0, 10)]];
  const stage = new Stage({
    world: { kind: 'polygons', boundary },
    walls: [{ points: [at(5, 3), at(5, 10)] }],
    waypoints: [at(5, 2)],
    from: at(1, 5),
    to: at(9, 5),
  });
  expect([stage.runs[0].result.cost, stage.runs[0].excess]).toEqual([10, expect.closeTo(5 / Math.hypot(4, 2) - 1, 9)]);
  stage.moveEnd('to', at(1, 9));
  expect(stage.runs[0].result.cost).toBe(4);
});

test('a path over terrain is held against the cheapest by its own rules', () => {
  const run = runOf(across(squares(['.~~~.', '.....']), { algorithm: 'greedy', diagonal: 'never' }));
  expect([run.result.cost, run.excess]).toEqual([19, expect.closeTo(19 / 6 - 1, 9)]);
  expect(describeStep(run, 999)).toMatch(/^Found a path of cost 19 .* dearer than the cheapest\.$/);
});

test('an algorithm that would ignore something says so, and another can take its place', () => {
  const scene = parseScene(across(squares(['.~.']), { algorithm: 'jps', diagonal: 'never' }));
  expect(runOf(scene).problem).toBe('Jump Point Search would ignore the terrain.');
  expect(view.fitted(scene.searches[0], scene)).toEqual({ algorithm: 'astar', diagonal: 'never' });
  expect(costOf(across(scene.world, { algorithm: 'jps', unit: 'bird' }))).toBe(2);
});

test('each round of IDA* begins with a clean picture and a higher limit', () => {
  const run = runOf(across(squares(['.#.', '.#.', '...']), { algorithm: 'idastar', diagonal: 'never' }));
  const steps = Array.from({ length: run.replay.length }, (_, i) => i + 1);
  const begins = steps.filter((step) => /Round/.test(describeStep(run, step)));
  expect(begins.map((step) => /(\d+)\.$/.exec(describeStep(run, step))[1])).toEqual(['2', '4', '6']);
  for (const step of begins) expect(run.replay.visible(step, { min: at(0, 0), max: at(3, 3) })).toEqual([step - 1]);
});

test('the inspector and the legend tell of terrain, range and flow', () => {
  const stage = new Stage(
    across(squares(['.%%..']), { unit: 'knight', turnCost: 1 }, { show: { range: 9, flow: true } }),
  );
  const facts = (x) => Object.fromEntries(view.inspectCell(stage.world, stage.runs[0], at(x, 0.5)));
  expect(facts(1.5)).toEqual({ forest: '8', 'from the start': '8', 'to the goal': '10' });
  expect(facts(2.5)['from the start']).toBe('∞');
  const labels = legendOf(stage.runs, themes.light, stage.scene).map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(['Forest: costs 8', 'In reach for a cost of 9']));
});

test.each([
  [{ world: squares(['..'], { threat: ['...'] }) }, /"world.layers.threat" is 3 by 1, but the world is 2 by 1/],
  [
    { world: { kind: 'hex', rows: ['..'] }, walls: [{ points: [at(0, 0), at(1, 1)] }] },
    /"walls" cannot lie on .*"hex"/,
  ],
  [{ world: { ...triangle.world, edges: [{ from: 0, to: 3 }] } }, /"world.edges.0" must join two of the nodes 0 to 2/],
  [{ searches: [{ algorithm: 'astar', size: 1.5 }] }, /"searches.0.size" must be a whole number/],
  [{ searches: [{ algorithm: 'astar', unit: 'constructor' }] }, /"searches.0.unit" is "constructor"/],
])('a scene with %j is refused by name', (change, message) => {
  expect(() => parseScene({ ...triangle, ...change })).toThrow(message);
});

test.each([
  ['level.csv', '0,1,0\r\n0,0,0\r\n'],
  ['level.tsv', '0\t1\t0\n0\t0\t0'],
  ['level.json', ' [[0, 1, 0], [0, 0, 0]]'],
  ['level.txt', 'The first level\n.#.\n...\n'],
  ['level.txt', 'S#G\n...'],
  ['level', 'The first level\nWIDTH 3\nHeight 2\nType octile\nmap\n.@.\n...'],
])('%s, holding %j, opens as a grid', (name, text) => {
  expect(view.kindOf(name, text)).toBeDefined();
  expect(view.sceneOfText(text, name).world.rows).toEqual(['.#.', '...']);
});

describe('the element’s attributes', () => {
  const apply = (settings) => view.applySettings(across(squares(['.~~.', '....'])), (name) => settings[name]);

  test('choose the fields to draw, and leave `level` to the command, where it names a level of a project', () => {
    expect(apply({ range: '3', abstraction: '2', level: 'Cave' }).show).toEqual({ range: 3, level: 2 });
  });

  test('give each panel its options, or each option to the panels that can use it', () => {
    expect(apply({ options: 'unit=boat size = 2; closest' }).searches).toEqual([
      { algorithm: 'astar', unit: 'boat', size: 2 },
      { algorithm: 'astar', closest: true },
    ]);
    expect(apply({ algorithm: 'dijkstra astar', options: 'weight=2' }).searches).toEqual([
      { algorithm: 'dijkstra' },
      { algorithm: 'astar', weight: 2 },
    ]);
  });

  test.each([
    [{ options: 'speed=2' }, /options is "speed=2", but must be .*weight/],
    [{ options: 'weight=heavy' }, /weight is "heavy"/],
    [{ options: 'size=2', tiling: 'hex' }, /size does not apply to astar on this map/],
    [{ tiling: 'pentagon' }, /tiling is "pentagon", but must be one of square, hex/],
  ])('refuse %j', (settings, message) => expect(() => apply(settings)).toThrow(message));
});

const SHOWN = view.PRESETS.filter(({ group }) => /Hexagons|Terrain|Sizes/.test(group));

test.each(SHOWN)('the scene "$name" survives a link, draws, and has code that finds the same paths', ({ scene }) => {
  const stage = new Stage(decodeScene(encodeScene(scene())));
  const middle = stage.steps >> 1;
  const told = stage.runs.map((run) => describeStep(run, middle) + describeStep(run, stage.steps));
  expect(told + renderSvg(stage, { step: middle })).not.toMatch(/undefined|NaN|Infinity/);
  const drawn = [];
  const program = view.programFor(stage.world).replace(/^import (.*) from .*/, 'const $1 = tautline;');
  new Function('tautline', 'draw', 'console', program)(tautline, (line) => drawn.push(line), { log() {} });
  expect(drawn).toEqual(stage.runs.map(({ path }) => path));
  stage.dispose();
});
