import fc from 'fast-check';
import { Grid, NavMesh } from 'tautline';
import { loadLdtk, loadLdtkAsync } from 'tautline/ldtk';
import { readData } from './support/data.js';
import { describeWithData } from './support/describe-data.js';
import {
  expectEachChangeHandled,
  expectRefusal,
  intGrid,
  isOpen,
  ldtkLevel,
  ldtkProject,
  openArea,
} from './support/levels.js';
import { forAll } from './support/property.js';

const ROOM = ['....', '.##.', '....'];
const projectOf = (...layers) => ldtkProject([ldtkLevel('Hall', layers)]);

describe('one level', () => {
  const project = projectOf(intGrid('Terrain', ['1.23', '.2..']));

  test.each([
    ['a layer', 'Terrain', ['#.##', '.#..']],
    ['a number', { value: 2 }, ['..#.', '.#..']],
    ['identifiers', { layer: 'Terrain', value: ['stone', 'mud'] }, ['#.#.', '.#..']],
    ['a group', { value: 'deadly' }, ['#..#', '....']],
  ])('walls from %s', (_, walls, rows) => expect(loadLdtk(project, { walls }).world.toRows()).toEqual(rows));

  test('a layer with a usual name blocks by default, but for the values that are given a cost', () => {
    const { world } = loadLdtk(projectOf(intGrid('Collisions', ['1.2'])), { costs: { value: 'mud', cost: 4 } });
    expect([world.toRows(), world.getCost(2, 0), world.cellSize]).toEqual([['#..'], 4, { x: 10, y: 10 }]);
  });

  test('a name that is absent is answered with those that there are', () => {
    expectRefusal(
      () => loadLdtk(project),
      'invalid-argument',
      /layers "Terrain"; the IntGrid values "stone", "deadly", "mud", "lava"/,
    );
    expectRefusal(() => loadLdtk(project, { walls: { value: 'rock' } }), 'invalid-argument', /no value "rock"/);
    expectRefusal(() => loadLdtk(project, { level: 'Cellar' }), 'invalid-argument', /the levels are "Hall"/);
  });

  test('layers of different sizes share the cells that fit them all, and one that is not used does not count', () => {
    const layers = [intGrid('Coarse', ['#.'], { __gridSize: 20 }), intGrid('Fine', ['....', '...#'])];
    expect(loadLdtk(projectOf(...layers), { walls: ['Coarse', 'Fine'] }).world.toRows()).toEqual(['##..', '##.#']);
    expect(loadLdtk(projectOf(...layers), { walls: 'Coarse' }).world.toRows()).toEqual(['#.']);
  });

  test("a layer's offset moves the grid, and layers that do not line up make a NavMesh", () => {
    const moved = intGrid('Walls', ROOM, { __pxTotalOffsetX: 3, __pxTotalOffsetY: -2 });
    expect(loadLdtk(projectOf(moved)).world.origin).toEqual({ x: 3, y: -2 });
    const { world } = loadLdtk(projectOf(moved, intGrid('Solid', ROOM)));
    expect(openArea(world)).toBe(1200 - (200 + 200 - 17 * 8));
  });

  test('entities are placed by their pivots, with their fields, and can be walls', () => {
    const fieldInstances = [
      { __identifier: 'patrol', __value: [{ cx: 2, cy: 0 }] },
      { __identifier: 'locked', __value: true },
    ];
    const door = {
      __identifier: 'Door',
      __tags: ['heavy'],
      iid: 'd1',
      px: [15, 20],
      __pivot: [0.5, 1],
      width: 10,
      height: 20,
      fieldInstances,
    };
    const entities = intGrid('Things', ROOM, {
      __type: 'Entities',
      intGridCsv: [],
      __pxTotalOffsetX: 10,
      entityInstances: [door],
    });
    const level = loadLdtk(projectOf(entities), { walls: { class: 'heavy', property: 'locked' } });
    expect(level.world).toBeInstanceOf(NavMesh);
    expect(level.object('Door')).toMatchObject({
      id: 'd1',
      position: { x: 25, y: 20 },
      center: { x: 25, y: 10 },
      properties: { patrol: [{ cx: 2, cy: 0, x: 35, y: 5 }] },
      obstacles: [1],
    });
    expect(loadLdtk(projectOf(entities), { walls: 'Things', kind: 'grid' }).world.toRows()).toEqual([
      '..#.',
      '..#.',
      '....',
    ]);
  });

  test.each([
    [projectOf(intGrid('Walls', ROOM, { __type: 'AutoLayer' })), 'unsupported', /"Walls" is of the type AutoLayer/],
    [
      projectOf(intGrid('Walls', ROOM, { intGridCsv: undefined, intGrid: [] })),
      'unsupported',
      /"intGrid" of LDtk before 0.8/,
    ],
    [{ uniqueIdentifer: 'x' }, 'unsupported', /super simple export/],
    [
      projectOf(intGrid('Walls', ROOM, { __cWid: 1e6, __cHei: 1e6 })),
      'bad-format',
      /has 12 values, but its size of 1000000 by/,
    ],
    [
      ldtkProject([ldtkLevel('Hall', [intGrid('Walls', ROOM)], { pxWid: 80000 })]),
      'bad-format',
      /"__cWid" must be 8000/,
    ],
    [
      projectOf(intGrid('Walls', ['..'], { intGridCsv: [0, '1'] })),
      'bad-format',
      /layerInstances\[0\]: .* has "1" at column 1, row 0/,
    ],
    [ldtkProject([]), 'bad-format', /no levels/],
    ['<map/>', 'bad-format', /tautline\/tiled/],
  ])('refusal %#', (file, code, pattern) => expectRefusal(() => loadLdtk(file, { walls: 'Walls' }), code, pattern));
});

describe('several levels', () => {
  const level = (name, rows, more) => ldtkLevel(name, [intGrid('Walls', rows)], more);
  const west = level('West', ['#.', '..'], { worldX: -20, worldY: 50 });
  const east = level('East', ['.#.'], { worldX: 0, worldY: 60 });
  const project = ldtkProject([west, east]);

  test('one is chosen by name, iid or index, and has its corner at the origin', () => {
    for (const chosen of ['East', 'iid-East', 1]) {
      const { world, levels } = loadLdtk(project, { level: chosen });
      expect([world.toRows(), world.origin, levels]).toEqual([['.#.'], { x: 0, y: 0 }, ['West', 'East']]);
    }
  });

  test('they are joined as they lie in their world, with the gaps blocked', () => {
    const { world, layers } = loadLdtk(project, { level: '*' });
    expect([world.toRows(), world.origin]).toEqual([['#.###', '...#.'], { x: -20, y: 50 }]);
    expect(layers).toEqual([{ name: 'Walls', kind: 'cells', hasWalls: true, properties: {} }]);
    const column = loadLdtk({ ...project, worldLayout: 'LinearVertical' }, { level: ['West', 'East'] });
    expect(column.world.toRows()).toEqual(['#.#', '..#', '.#.']);
  });

  test('a last cell that its level cuts short does not reach into the next', () => {
    const cut = ldtkLevel('Cut', [intGrid('Walls', ['.1'])], { pxWid: 15 });
    const next = ldtkLevel('Next', [intGrid('Walls', ['.'])], { worldX: 15 });
    expect(loadLdtk(ldtkProject([cut, next]), { level: '*' }).world.toRows()).toEqual(['..#..', '..#..']);
  });

  test('levels that overlap, or are at other depths or in other worlds, are not joined', () => {
    const join = (file) => () => loadLdtk(file, { level: '*' });
    expectRefusal(join(ldtkProject([west, { ...east, worldX: -10 }])), 'unsupported', /"West" and "East" overlap/);
    expectRefusal(join(ldtkProject([west, { ...east, worldDepth: 1 }])), 'unsupported', /different depths/);
    const worlds = ldtkProject([], {
      worlds: [
        { identifier: 'Day', levels: [west] },
        { identifier: 'Night', levels: [west, east] },
      ],
    });
    expectRefusal(join(worlds), 'unsupported', /different worlds/);
    expectRefusal(
      () => loadLdtk(worlds, { level: 'West' }),
      'invalid-argument',
      /more than one .* "Day\/West", "Night\/West"/,
    );
    expect(loadLdtk(worlds, { level: 'Night/*' }).world.width).toBe(5);
  });

  test('a join is refused just when some pair of its levels overlaps', () => {
    const box = fc.record({
      x: fc.nat(9),
      y: fc.nat(9),
      width: fc.integer({ min: 1, max: 4 }),
      height: fc.integer({ min: 1, max: 4 }),
    });
    const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    const levelOf = ({ x, y, width, height }, i) =>
      ldtkLevel(`L${i}`, [intGrid('Walls', Array(height).fill('.'.repeat(width)))], { worldX: 10 * x, worldY: 10 * y });
    const join = (boxes) => loadLdtk(ldtkProject(boxes.map(levelOf)), { level: '*' }).world.dispose();
    forAll(40, { boxes: fc.array(box, { minLength: 8, maxLength: 24 }) }, ({ boxes }) => {
      const apart = [];
      for (const next of boxes) {
        if (apart.some((other) => meet(next, other)))
          expectRefusal(() => join([...apart, next]), 'unsupported', /overlap/);
        else apart.push(next);
      }
      join(apart);
    });
  });

  test('only the files of the levels chosen are asked for', async () => {
    const apart = ldtkProject(
      [west, east].map((one) => ({ ...one, layerInstances: null, externalRelPath: `p/${one.identifier}.ldtkl` })),
    );
    const resolve = async (path) => (path === 'p/East.ldtkl' ? JSON.stringify(east) : undefined);
    expect((await loadLdtkAsync(apart, { level: 'East', resolve })).world.toRows()).toEqual(['.#.']);
    expectRefusal(() => loadLdtk(apart), 'invalid-argument', /needs the file "p\/West.ldtkl"/);
    expectRefusal(
      () => loadLdtk(apart, { resolve: () => east }),
      'bad-format',
      /p\/West.ldtkl: this is not the file of the level "West"/,
    );
  });
});

test('whatever one value of a project is changed to, it loads or is refused', () => {
  const fieldInstances = [{ __identifier: 'goal', __value: { cx: 1, cy: 1 } }];
  const door = {
    __identifier: 'Door',
    __tags: ['solid'],
    px: [5, 5],
    __pivot: [0, 0],
    width: 5,
    height: 5,
    fieldInstances,
  };
  const layers = [intGrid('Walls', ['#.']), intGrid('Things', ['..'], { __type: 'Entities', entityInstances: [door] })];
  const project = ldtkProject([
    ldtkLevel('West', layers),
    ldtkLevel('East', [intGrid('Walls', ['..'])], { worldX: 20 }),
  ]);
  expectEachChangeHandled(project, (changed) => loadLdtk(changed, { level: '*', kind: 'grid' }));
});

describeWithData("LDtk's own examples", () => {
  const rowsOf = ({ intGridCsv, __cWid }) =>
    intGridCsv
      .map((value) => (value ? '#' : '.'))
      .join('')
      .match(new RegExp(`.{${__cWid}}`, 'g'));

  test('each level of the top-down game has its Collisions, and its entities where LDtk says they are', () => {
    const text = readData('ldtk/Typical_TopDown_example.ldtk');
    const joined = loadLdtk(text, { level: '*' });
    for (const { identifier, layerInstances } of JSON.parse(text).levels) {
      const { world } = loadLdtk(text, { level: identifier });
      expect(world).toBeInstanceOf(Grid);
      expect(world.toRows()).toEqual(rowsOf(layerInstances.find((layer) => layer.__identifier === 'Collisions')));
      for (const { iid, __worldX: x, __worldY: y } of layerInstances.flatMap((layer) => layer.entityInstances)) {
        expect(joined.object(iid).position).toEqual({ x, y });
      }
    }
    const { x, y } = joined.object('Player').center;
    expect([joined.world.width, isOpen(joined.world, x, y)]).toEqual([64, true]);
  });

  test.each([0, 1, 2])('separate level %i opens through its project, and alone', (level) => {
    const file = readData(`ldtk/SeparateLevelFiles/World_Level_${level}.ldtkl`);
    const rows = rowsOf(JSON.parse(file).layerInstances[0]);
    const resolve = (path) => readData(`ldtk/${path}`);
    expect(loadLdtk(readData('ldtk/SeparateLevelFiles.ldtk'), { level, resolve }).world.toRows()).toEqual(rows);
    expect(loadLdtk(file, { walls: 'IntGrid' }).world.toRows()).toEqual(rows);
  });
});
