import fc from 'fast-check';
import { loadTiled } from 'tautline/tiled';
import {
  expectRefusal,
  FIELD,
  field,
  layer,
  object,
  objects,
  openArea,
  ROOM,
  tag,
  tileset,
  tmx,
} from './support/levels.js';
import { forAll } from './support/property.js';

describe('shapes', () => {
  const areaTaken = (text, options) => 10_000 - openArea(loadTiled(text, options).world);

  test('a rectangle turns clockwise about its corner, exactly at a right angle', () => {
    const {
      objects: [turned],
      world,
    } = loadTiled(field(object({ x: 50, y: 20, width: 30, height: 10, rotation: 90 })));
    expect(turned.points).toEqual([
      { x: 50, y: 20 },
      { x: 50, y: 50 },
      { x: 40, y: 50 },
      { x: 40, y: 20 },
    ]);
    expect(openArea(world)).toBe(10_000 - 300);
  });

  test('an ellipse and a capsule are covered whole, and by little more', () => {
    const box = { x: 10, y: 20, width: 80, height: 40 };
    for (const [mark, area] of [
      ['ellipse', Math.PI * 40 * 20],
      ['capsule', 40 * 40 + Math.PI * 20 * 20],
    ]) {
      expect(areaTaken(field(object(box, tag(mark))))).toBeGreaterThan(area);
      expect(areaTaken(field(object(box, tag(mark))))).toBeLessThan(area * 1.01);
    }
  });

  test('a polyline is a wall with no thickness', () => {
    const { world } = loadTiled(field(object({ x: 50, y: 0 }, tag('polyline', { points: '0,0 0,80' }))));
    expect(world.findPath({ x: 20, y: 40 }, { x: 80, y: 40 }).distance).toBeCloseTo(100, 9);
  });

  test('shapes that touch leave no crack, whatever their decimals', () => {
    const text = field(
      object({ x: 40, y: 0, width: 5, height: 0.1 }),
      object({ x: 40, y: 0.1, width: 5, height: 0.7 }),
      object({ x: 40, y: 0.8, width: 5, height: 99.2 }),
    );
    expect(loadTiled(text).world.isReachable({ x: 5, y: 5 }, { x: 95, y: 5 })).toBe(false);
  });

  test('a door opens by its obstacle on a NavMesh, and by its cells on a Grid', () => {
    const door = object({ id: 4, name: 'Gate', type: 'Door', x: 10, y: 10, width: 10, height: 10 });
    const fence = object({ x: 0, y: 0 }, tag('polyline', { points: '0,0 1,1' }));
    const text = tmx(
      { width: 3, height: 3 },
      tileset(),
      layer('Walls', ['.#.', '...', '.#.']),
      objects('Solid', fence, door),
    );
    const ends = [
      { x: 5, y: 15 },
      { x: 25, y: 15 },
    ];
    const mesh = loadTiled(text);
    expect(mesh.world.isReachable(...ends)).toBe(false);
    for (const id of mesh.object('Door').obstacles) mesh.world.removeObstacle(id);
    expect(mesh.world.findPath(...ends).distance).toBe(20);
    const grid = loadTiled(text, { kind: 'grid' });
    expect(grid.cellsOf(grid.object(4))).toEqual([{ x: 1, y: 1 }]);
    expect(grid.object('Gate')).toMatchObject({
      class: 'Door',
      layer: 'Solid',
      center: { x: 15, y: 15 },
      obstacles: [],
    });
    expectRefusal(() => grid.object('gate'), 'invalid-argument', /"Gate", "Door"/);
  });

  test('on a Grid a shape blocks the cells that it overlaps, or those whose centres it covers', () => {
    const text = tmx({ width: 4, height: 3 }, objects('Walls', object({ x: 8, y: 10, width: 22, height: 10 })));
    expect(loadTiled(text, { kind: 'grid' }).world.toRows()).toEqual(['....', '###.', '....']);
    expect(loadTiled(text, { kind: 'grid', coverage: 'center' }).world.toRows()).toEqual(ROOM);
  });

  test.each(['x odd', 'x even', 'y odd', 'y even'])(
    'on hexagons staggered %s, a box covers the centres in it',
    (stagger) => {
      const [staggeraxis, staggerindex] = stagger.split(' ');
      const layout = { ...FIELD, orientation: 'hexagonal', hexsidelength: 4, staggeraxis, staggerindex };
      const text = tmx(layout, objects('Walls', object({ x: 11.5, y: -3.5, width: 47, height: 66 })));
      const level = loadTiled(text, { kind: 'hex', coverage: 'center' });
      const cells = Array.from({ length: 100 }, (_, i) => level.cellOf({ x: i % 10, y: Math.floor(i / 10) }));
      const isInBox = ({ x, y }) => x > 11.5 && x < 58.5 && y < 62.5;
      const inside = cells.filter((cell) => isInBox(level.world.centerOf(cell)));
      expect(cells.filter(({ q, r }) => level.world.isBlocked(q, r))).toEqual(inside);
      expect(level.cellsOf(level.objects[0])).toEqual(inside);
    },
  );

  test('on a Grid a line along a border between cells still blocks', () => {
    const text = tmx(
      { width: 4, height: 3 },
      objects('Walls', object({ x: 10, y: 10 }, tag('polyline', { points: '0,0 20,0' }))),
    );
    expect(loadTiled(text, { kind: 'grid' }).world.toRows()).toEqual(ROOM);
  });

  test('a Grid never lets through what the shapes stop', () => {
    const coordinate = fc.integer({ min: -2, max: 22 }).map((step) => 5 * step);
    const points = fc.uniqueArray(fc.tuple(coordinate, coordinate).map(String), { minLength: 3, maxLength: 6 });
    forAll(100, { pairs: points, mark: fc.constantFrom('polygon', 'polyline') }, ({ pairs, mark }) => {
      const text = field(object({}, tag(mark, { points: pairs.join(' ') })));
      const [mesh, grid] = ['navmesh', 'grid'].map((kind) => loadTiled(text, { kind }).world);
      for (let i = 0; i < 100; i++) {
        const [x, y] = [i % 10, Math.floor(i / 10)];
        if (grid.isBlocked(x, y)) continue;
        const corner = (dx, dy) => ({ x: 10 * x + dx, y: 10 * y + dy });
        expect(
          mesh.lineOfSight(corner(0.1, 0.1), corner(9.9, 9.9)) && mesh.lineOfSight(corner(9.9, 0.1), corner(0.1, 9.9)),
        ).toBe(true);
      }
      for (const world of [mesh, grid]) world.dispose();
    });
  });

  test('floors that overlap are joined', () => {
    const floors = objects(
      'Floor',
      object({ x: 0, y: 0, width: 60, height: 20 }),
      object({ x: 40, y: 0, width: 20, height: 80 }),
    );
    const { world } = loadTiled(tmx(FIELD, floors), { walls: [], floor: 'Floor' });
    expect(openArea(world)).toBe(60 * 20 + 20 * 60);
    expect(world.findPath({ x: 0, y: 20 }, { x: 40, y: 80 }).distance).toBe(100);
  });

  test("a tile's collision shapes can be told apart by class, and are used by default", () => {
    const shapes = objects(
      '',
      object({ type: 'Foot', x: 0, y: 6, width: 10, height: 4 }),
      object({ type: 'Hit', x: 0, y: 0, width: 10, height: 6 }),
    );
    const text = tmx(
      FIELD,
      tileset({}, tag('tile', { id: 0 }, shapes)),
      objects('Trees', object({ gid: 1, x: 20, y: 50, width: 20, height: 20 })),
    );
    expect(areaTaken(text)).toBe(400);
    expect(areaTaken(text, { walls: { collision: true, class: 'Foot' } })).toBe(160);
    expect(areaTaken(text, { ignore: { class: 'Foot' } })).toBe(240);
  });

  test('a tile that is drawn at the size of the grid takes its shapes with it', () => {
    const whole = tag('tile', { id: 0 }, objects('', object({ x: 0, y: 0, width: 40, height: 20 })));
    const rows = Array.from({ length: 10 }, (_, y) => (y === 5 ? '.....#....' : '..........'));
    const text = (more) =>
      tmx(FIELD, tileset({ tilewidth: 40, tileheight: 20, ...more }, whole), layer('Ground', rows));
    expect(areaTaken(text({}))).toBe(800);
    expect(areaTaken(text({ tilerendersize: 'grid' }))).toBe(100);
    expect(areaTaken(text({ tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' }))).toBe(50);
  });
});
