import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { TautlineError } from 'tautline';
import { loadTiled } from 'tautline/tiled';
import {
  expectEachChangeHandled,
  expectRefusal,
  FIELD,
  field,
  layer,
  mapOfRows,
  object,
  objects,
  properties,
  ROOM,
  sizeOf,
  tag,
  tileset,
  tmx,
  zstdOfZeros,
} from './support/levels.js';
import { forAll } from './support/property.js';

describe('what is not supported is refused by name', () => {
  const room = mapOfRows(ROOM);
  test.each([
    [mapOfRows(ROOM, { orientation: 'oblique' }), {}, /orientation "oblique"/],
    [room.replace('"csv"', '"base85"'), {}, /encoding "base85"/],
    [room.replace('"csv"', '"base64" compression="lzma"'), {}, /compression "lzma"/],
    [room.replace('<layer', '<layer parallaxx="0.5"'), {}, /"Walls" has a parallax factor/],
    [tmx(FIELD, tag('imagelayer', { name: 'Sky' })), { walls: 'Sky' }, /"Sky" is an image layer/],
    [field(object({ id: 3, name: 'Spawn' }, tag('point'))), {}, /object 3 "Spawn" in the layer "Walls" is a point/],
    [field(object({ width: 9, height: 9 }, tag('text', {}, 'Hi'))), {}, /is a text/],
    [field(object({}, tag('spline'))), {}, /the shape "spline"/],
    [room, { kind: 'hex' }, /not a 'hex'/],
  ])('case %#', (text, options, pattern) => expectRefusal(() => loadTiled(text, options), 'unsupported', pattern));
});

describe('damaged files', () => {
  const packedMap = (side, compression, bytes) => {
    const size = { width: side, height: side };
    return tmx(
      size,
      tileset(),
      tag(
        'layer',
        { name: 'Walls', ...size },
        tag('data', { encoding: 'base64', compression }, bytes.toString('base64')),
      ),
    );
  };
  const PACKERS = {
    zlib: (size) => deflateSync(Buffer.alloc(size)),
    gzip: (size) => gzipSync(Buffer.alloc(size)),
    zstd: (size) => zstdOfZeros(size, null),
  };

  test.each(Object.keys(PACKERS))('%s data must be of just the size of its layer', (compression) => {
    const load = (side, size) => loadTiled(packedMap(side, compression, PACKERS[compression](size)));
    expect(load(300, 4 * 300 * 300).world.width).toBe(300);
    expectRefusal(
      () => load(16, 1028),
      'bad-format',
      /"Walls" has data for more tiles, but its size of 16 by 16 needs 256/,
    );
    expectRefusal(() => load(16, 1020), 'bad-format', /has data for 255 tiles/);
  });

  test('a bomb, or a header that lies, is refused without taking memory', () => {
    const texts = [
      ...Object.entries(PACKERS).flatMap(([name, pack]) => [
        packedMap(16, name, pack(1 << 25)),
        packedMap(8000, name, pack(64)),
      ]),
      packedMap(16, 'zstd', zstdOfZeros(1024, 2 ** 30)),
      packedMap(8000, 'zstd', zstdOfZeros(1024, 4 * 8000 * 8000)),
      packedMap(8000, undefined, Buffer.alloc(64)),
      mapOfRows(ROOM).replaceAll('width="4" height="3"', 'width="8000" height="8000"'),
    ];
    for (const text of texts) {
      const before = process.memoryUsage().arrayBuffers;
      expectRefusal(() => loadTiled(text), 'bad-format', /has data for/);
      expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1 << 20);
    }
  });

  const room = mapOfRows(ROOM);
  const flipped = (bytes, at) => bytes.map((byte, i) => (i === (at + bytes.length) % bytes.length ? byte ^ 1 : byte));
  const far = (x) => tag('chunk', { x, y: x, width: 1, height: 1 }, 1);

  test.each([
    ['level.tmx', 'bad-format', /content, and not its name/],
    ['', 'bad-format', /^a.tmx: the file is empty/],
    [room.slice(0, -30), 'bad-format', /^a.tmx, line 4: this is not valid XML/],
    ['{\n"layers": [],\n}', 'bad-format', /^a.tmx, line 3: this is not valid JSON/],
    [room.replace('0,1,1', '0,x,1'), 'bad-format', /^a.tmx, line 4: the layer "Walls" has "x" at column 1, row 1/],
    [room.replace('0,1,1', '0,,1'), 'bad-format', /has "" at column 1/],
    [room.replace('0,1,1', '0,99,1'), 'bad-format', /tile id 99 is beyond the tileset "Tiles"/],
    [room.replace('firstgid="1"', 'firstgid="2"'), 'bad-format', /tile id 1 belongs to no tileset/],
    [room.replace('width="4"', 'width="5"'), 'bad-format', /"width" must be the map's, 5/],
    [
      room.replace('tilewidth="10"', 'tilewidth="0"'),
      'bad-format',
      /line 2: "tilewidth" must be a whole number from 1/,
    ],
    [field(object({}, tag('polygon', { points: '0,0 1 2,2' }))), 'bad-format', /"y" must be a number/],
    [
      { ...FIELD, tilewidth: 1, tileheight: 1, layers: [{ type: 'objectgroup', objects: [{ x: 'a' }] }] },
      'bad-format',
      /layers\[0\].objects\[0\]: "x"/,
    ],
    [packedMap(2, 'zlib', flipped(deflateSync(Buffer.alloc(16)), -1)), 'bad-format', /damaged zlib data: its checksum/],
    [packedMap(2, 'gzip', flipped(gzipSync(Buffer.alloc(16)), -6)), 'bad-format', /damaged gzip data: its checksum/],
    [{ jsonVersion: '1.5.3' }, 'bad-format', /tautline\/ldtk/],
    [tmx({ width: 9000, height: 9000 }), 'too-large', /9000 by 9000/],
    [
      tmx(
        { infinite: 1 },
        tileset(),
        tag('layer', { name: 'Walls' }, tag('data', { encoding: 'csv' }, far(-1e6), far(1e6))),
      ),
      'too-large',
      /2000001 by 2000001/,
    ],
    ['{\n"layers": [1,\n],\n"a": 1}', 'bad-format', /^a.tmx, line 2: this is not valid JSON/],
    ['{\n"a": "NaN",\n"b": NaN}', 'bad-format', /^a.tmx, line 3: this is not valid JSON/],
    [packedMap(8192, 'zstd', zstdOfZeros(4 * 8192 * 8192)), 'too-large', /compression level of 19 or less/],
    [room.replace('0,1,1', `${'<a>'.repeat(3000)}${'</a>'.repeat(3000)}`), 'too-large', /nested/],
    [tmx(FIELD, '<group>'.repeat(100), '</group>'.repeat(100)), 'too-large', /nested/],
    [tmx(FIELD, '<group>'.repeat(1e5), '</group>'.repeat(1e5)), 'too-large', /line \d+: .*nested/],
    [tmx(FIELD, '<a b="/>"><!-- </a> --><![CDATA[</a>]]>'.repeat(1e4)), 'too-large', /line \d+: .*nested/],
  ])('case %#', (file, code, pattern) => expectRefusal(() => loadTiled(file, { name: 'a.tmx' }), code, pattern));

  test('tags in comments, and many that close, are not taken for depth', () => {
    const filler = `<!-- ${'<a>'.repeat(300)} it's -->${'<a b=">"/><a></a>'.repeat(300)}`;
    const rowsOf = (file) => loadTiled(file).world.toRows();
    expect(rowsOf(room.replace('</map>', `${filler}</map>`))).toEqual(rowsOf(room));
  });

  test('a shape that is used very often counts toward the limit on corners as it is read', () => {
    const polygon = Array.from({ length: 20_000 }, (_, i) => ({ x: i, y: i % 2 }));
    const size = { tilewidth: 1, tileheight: 1 };
    const tilesets = [{ firstgid: 1, ...size, tiles: [{ id: 0, objectgroup: { objects: [{ polygon }] } }] }];
    const map = {
      ...FIELD,
      ...size,
      tilesets,
      layers: [{ type: 'objectgroup', objects: Array(300).fill({ gid: 1 }) }],
    };
    expectRefusal(() => loadTiled(map, { walls: [] }), 'too-large', /4000000 corners/);
  });

  test('cells with more corners than a NavMesh can have are refused, with the kind that takes them', () => {
    // Half of the cells are open, and each has four corners: 2,101,252.
    const side = 1025;
    const data = Array.from({ length: side * side }, (_, i) => i % 2);
    const size = { width: side, height: side, tilewidth: 10, tileheight: 10 };
    const tilesets = [{ firstgid: 1, tilewidth: 10, tileheight: 10 }];
    const map = { ...size, tilesets, layers: [{ type: 'tilelayer', name: 'Walls', data }] };
    const load = () => loadTiled(map, { kind: 'navmesh', name: 'board.tmj' });
    expectRefusal(load, 'too-large', /^board.tmj: .* 2097152 corners.* kind: 'grid'/);
  });

  test('whatever one value of a map is changed to, it loads or is refused', () => {
    const shapes = objects('', object({ x: 1, y: 1, width: 5, height: 5 }, tag('ellipse')));
    const things = objects(
      'Solid',
      object({ gid: 1, x: 9, y: 9, width: 9, height: 9, rotation: 5 }),
      object({ x: 1, y: 1 }, tag('polygon', { points: '0,0 9,0 0,9' })),
    );
    const tiles = tileset(
      {},
      tag('tileoffset', { x: 1, y: 1 }),
      tag('tile', { id: 0 }, properties({ solid: true }), shapes),
    );
    const values = ['', '0', '1', '-1', '0.5', '3', '4000000000', '-4000000000', '1e400', 'NaN', 'x', 'constructor'];
    const orientation = fc.constantFrom('orthogonal', 'isometric', 'staggered', 'hexagonal');
    const cases = {
      turned: orientation,
      at: fc.nat(),
      value: fc.constantFrom(...values),
      kind: fc.constantFrom(undefined, 'grid', 'hex'),
    };
    forAll(400, cases, ({ turned, at, value, kind }) => {
      const parts = tmx(
        { ...sizeOf(ROOM), orientation: turned, hexsidelength: 4, infinite: 0 },
        tiles,
        layer('Walls', ROOM, { offsetx: 2 }),
        things,
      ).split('"');
      parts[1 + 2 * (at % (parts.length >> 1))] = value;
      try {
        loadTiled(parts.join('"'), { kind }).world.dispose();
      } catch (error) {
        if (!(error instanceof TautlineError)) throw error;
      }
    });
  });

  test('the same holds for a value of any type in JSON', () => {
    const properties = [
      { name: 'solid', type: 'bool', value: true },
      { name: 'cost', type: 'int', value: 2 },
      { name: 'wall', value: 'yes' },
    ];
    const objectgroup = {
      objects: [
        {
          polyline: [
            { x: 0, y: 0 },
            { x: 5, y: 5 },
          ],
        },
      ],
    };
    const tilesets = [{ firstgid: 1, tilewidth: 10, tileheight: 10, tiles: [{ id: 0, properties, objectgroup }] }];
    const tiles = {
      type: 'tilelayer',
      name: 'Ground',
      chunks: [{ x: -1, y: 0, width: 3, height: 1, data: [0, 1, 2] }],
    };
    const things = { type: 'objectgroup', objects: [{ gid: 1, x: 3, y: 9, properties: structuredClone(properties) }] };
    const map = {
      infinite: true,
      tilewidth: 10,
      tileheight: 10,
      tilesets,
      layers: [{ type: 'group', offsetx: 1, layers: [tiles, things] }],
    };
    expectEachChangeHandled(map, (changed) =>
      loadTiled(changed, { kind: 'grid', walls: [{ collision: true }, { property: 'wall' }] }),
    );
  });
});
