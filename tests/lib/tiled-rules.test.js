import { NavMesh } from 'tautline';
import { loadTiled } from 'tautline/tiled';
import { costsOf, expectRefusal, layer, object, objects, properties, tag, tileset, tmx } from './support/levels.js';

describe('rules', () => {
  const kinds = [
    tag('tile', { id: 0, type: 'Rock' }, properties({ hard: true })),
    tag('tile', { id: 1, class: 'Mud' }, properties({ hard: false, cost: 3 })),
    tag('tile', { id: 4 }, properties({ hot: true })),
  ];
  const second = tileset(
    { firstgid: 7, name: 'More' },
    tag('tile', { id: 1 }, properties({ hard: true, kind: 'ice' })),
  );
  const road = layer('Road', ['.3..', '....'], {}, properties({ cost: 0.5 }));
  const text = tmx(
    { width: 4, height: 2 },
    tileset({ tilecount: 6 }, kinds),
    second,
    layer('Ground', ['1223', '38.3']),
    tag('group', { name: 'Top' }, road),
  );
  const rowsWith = (options) => loadTiled(text, options).world.toRows();

  test.each([
    ['a layer', 'Ground', ['####', '##.#']],
    ['a group', 'Top', ['.#..', '....']],
    ['a path', 'Top/Road', ['.#..', '....']],
    ['a property, in either tileset', { property: 'hard' }, ['#...', '.#..']],
    ["a property's value", { property: 'kind', equals: 'ice' }, ['....', '.#..']],
    ['a property that is false', { property: 'hard', equals: false }, ['.##.', '....']],
    ['a class, as either version writes it', { class: ['Rock', 'Mud'] }, ['###.', '....']],
    ['tile ids in one layer', { layer: 'Ground', tile: 3 }, ['...#', '#..#']],
    ['two rules', [{ class: 'Rock' }, 'Road'], ['##..', '....']],
    ['a function', (piece) => piece.tile > 7, ['....', '.#..']],
    ['a property of a tile that this map does not use', { property: 'hot' }, ['....', '....']],
    ['an optional class that is absent', { class: 'Lava', optional: true }, ['....', '....']],
  ])('walls from %s', (_, walls, rows) => expect(rowsWith({ walls })).toEqual(rows));

  test('ignore spares, and floor blocks what it does not cover', () => {
    expect(rowsWith({ walls: 'Ground', ignore: { class: 'Mud' } })).toEqual(['#..#', '##.#']);
    expect(rowsWith({ walls: { class: 'Rock' }, floor: 'Ground' })).toEqual(['#...', '..#.']);
  });

  test('the layer that is drawn last sets a cost', () => {
    expect(costsOf(loadTiled(text, { walls: [], costs: { property: 'cost' } }).world)).toEqual([
      [1, 0.5, 3, 1],
      [1, 1, 1, 1],
    ]);
    expect(costsOf(loadTiled(text, { walls: [], costs: [{ class: 'Mud', cost: 4 }] }).world)[0]).toEqual([1, 4, 4, 1]);
  });

  test('costs are regions on a NavMesh, from tiles and from objects', () => {
    const bog = objects('Bog', object({ x: 30, y: 0, width: 5, height: 10 }, properties({ cost: 5 })));
    const strip = tmx({ width: 4, height: 1 }, tileset({}, kinds), layer('Ground', ['.22.']), bog);
    const { world } = loadTiled(strip, { walls: [], costs: { property: 'cost' } });
    expect(world).toBeInstanceOf(NavMesh);
    expect(world.findPath({ x: 0, y: 5 }, { x: 40, y: 5 }).cost).toBeCloseTo(10 + 20 * 3 + 5 * 5 + 5, 3);
  });

  test('a name that is absent is answered with those that there are', () => {
    for (const options of [{ walls: 'Wall' }, { walls: { property: 'solid' } }, {}]) {
      expectRefusal(() => loadTiled(text, options), 'invalid-argument', /"Ground", "Top\/Road".*"Rock", "Mud".*"hard"/);
    }
  });

  test.each([
    [{ wall: 'Ground' }, /unknown option "wall"/],
    [{ walls: { layers: 'Ground' } }, /unknown option "layers"/],
    [{ walls: 7 }, /a rule of walls must be/],
    [{ walls: {} }, /a rule of walls has no condition/],
    [{ walls: { layer: undefined } }, /a rule of walls has no condition/],
    [{ walls: { tile: '3' } }, /tile .* must be a number/],
    [{ walls: { tile: 300 } }, /no tile 300/],
    [{ walls: { collision: true } }, /no tile has collision shapes/],
    [{ walls: [], costs: 'Road' }, /a rule of costs must be/],
    [
      { walls: [], costs: { layer: 'Road', cost: -1 } },
      /tile 2 of the tileset "Tiles" in the layer "Top\/Road" costs -1/,
    ],
    [{ walls: [], costs: { property: 'kind' } }, /costs "ice"/],
    [{ kind: 'mesh' }, /unknown kind "mesh"; loadTiled accepts grid, hex, navmesh/],
    [null, /must be an object/],
  ])('%j is refused', (options, pattern) => expectRefusal(() => loadTiled(text, options), 'invalid-argument', pattern));
});
