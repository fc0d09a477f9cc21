import { Grid } from 'tautline';
import { loadTiled, loadTiledAsync } from 'tautline/tiled';
import {
  errorOf,
  expectRefusal,
  FIELD,
  field,
  idsOf,
  mapOfRows,
  object,
  objects,
  properties,
  ROOM,
  sizeOf,
  tag,
  tileset,
  tmx,
} from './support/levels.js';

describe('opening a map', () => {
  const text = mapOfRows(ROOM);

  test('a layer called Walls needs no options, and the world is in pixels', () => {
    const { world, toWorld, toPixel } = loadTiled(text);
    expect(world).toBeInstanceOf(Grid);
    expect(world.toRows()).toEqual(ROOM);
    expect(world.findPath({ x: 5, y: 15 }, { x: 35, y: 15 }).distance).toBeCloseTo(20 + 2 * Math.hypot(5, 5), 9);
    expect([toWorld({ x: 3, y: 4 }), toPixel({ x: 3, y: 4 })]).toEqual([
      { x: 3, y: 4 },
      { x: 3, y: 4 },
    ]);
  });

  const json = {
    ...sizeOf(ROOM),
    tilewidth: 10,
    tileheight: 10,
    tilesets: [{ firstgid: 1, tilewidth: 10, tileheight: 10 }],
    layers: [{ type: 'tilelayer', name: 'Wände', data: idsOf(ROOM) }],
  };
  const named = text.replace('Walls', 'Wände');
  const utf16 = (content) => Buffer.from(content, 'utf16le');

  test.each([
    ['parsed JSON', json],
    ['JSON text with a byte order mark', `\uFEFF${JSON.stringify(json)}`],
    ['bytes within a larger buffer', Buffer.from(`xx${named}`).subarray(2)],
    ['an ArrayBuffer', new TextEncoder().encode(named).buffer],
    ['UTF-8 with a byte order mark', Buffer.from(`\uFEFF${named}`)],
    ['UTF-16LE', utf16(`\uFEFF${named}`)],
    ['UTF-16BE', utf16(`\uFEFF${JSON.stringify(json)}`).swap16()],
    ['UTF-16 with no mark', utf16(named)],
    ['CRLF after blank lines', `\n\n${named}`.replaceAll('\n', '\r\n')],
  ])('from %s', (_, file) => {
    expect(loadTiled(file, { walls: 'Wände' }).world.toRows()).toEqual(ROOM);
  });

  test('JSON from before version 1.2 keeps properties by name', () => {
    const old = { ...json, tilesets: [{ ...json.tilesets[0], tileproperties: { 0: { solid: 'true' } } }] };
    expect(loadTiled(old).world.toRows()).toEqual(ROOM);
  });

  test('properties have their types, and a name such as __proto__ is only a name', () => {
    const list = tag('property', { name: 'list', type: 'list' }, tag('item', { type: 'int', value: 2 }));
    const body = tag('property', { name: 'body', type: 'class' }, properties({ mass: 2.5 }));
    const all = tag(
      'properties',
      {},
      list,
      body,
      tag('property', { name: 'note' }, 'two\nlines'),
      tag('property', { name: '__proto__', value: 'x' }),
    );
    const level = loadTiled(tmx(FIELD, all), { walls: [] });
    expect(Object.entries(level.properties)).toEqual([
      ['list', [2]],
      ['body', { mass: 2.5 }],
      ['note', 'two\nlines'],
      ['__proto__', 'x'],
    ]);
  });
});

describe('tilesets and templates in files of their own', () => {
  const files = {
    '../art/set.tsx': tileset(
      { firstgid: undefined },
      tag('tile', { id: 2, type: 'Crate' }, properties({ mass: 1, wood: true })),
    ),
    'parts/crate.tx': tag(
      'template',
      {},
      tag('tileset', { firstgid: 1, source: '../../art/./set.tsx' }),
      object({ name: 'crate', gid: 3, width: 10, height: 10 }, properties({ mass: 2, lid: true })),
    ),
    'parts/pond.tj': { type: 'template', object: { type: 'Pond', ellipse: true, width: 20, height: 20 } },
  };
  const placed = [
    object({ template: 'parts/crate.tx', x: 10, y: 30, width: 20 }, properties({ lid: false })),
    object({ template: 'parts\\pond.tj', x: 50, y: 50 }),
  ];
  const text = tmx(
    FIELD,
    tileset(),
    tag('tileset', { firstgid: 10, source: '../art/set.tsx' }),
    objects('Walls', placed),
  );

  test('an object lies over its template, and that over its tile; each file is asked for once', () => {
    const asked = [];
    const { objects: found } = loadTiled(text, { resolve: (path) => asked.push(path) && files[path] });
    expect(asked).toEqual(Object.keys(files));
    expect(found).toMatchObject([
      {
        name: 'crate',
        class: 'Crate',
        tile: 12,
        center: { x: 20, y: 25 },
        properties: { mass: 2, wood: true, lid: false },
      },
      { class: 'Pond', shape: 'ellipse', center: { x: 60, y: 60 } },
    ]);
  });

  test('the async twin takes promises, responses and blobs', async () => {
    const resolve = async (path) => (path.endsWith('.tj') ? Response.json(files[path]) : new Blob([files[path]]));
    const level = await loadTiledAsync(Promise.resolve(new Response(text)), { resolve });
    expect(level.objects).toEqual(loadTiled(text, { resolve: (path) => files[path] }).objects);
    await expect(loadTiledAsync(new URL('file:///room.tmx'))).rejects.toThrow(/is a URL; give its content/);
    const gone = loadTiledAsync(text, { resolve: () => new Response('', { status: 404 }) });
    await expect(gone).rejects.toThrow('../art/set.tsx could not be fetched: status 404');
  });

  test.each([
    [undefined, /needs the file "..\/art\/set.tsx", so give the option resolve/],
    [() => undefined, /needs the file "..\/art\/set.tsx", but resolve gave nothing/],
    [async (path) => files[path], /only the Async function/],
    [() => text, /set.tsx: a Tiled tileset is needed, but this is a map/],
    [() => '<html></html>', /this is a html/],
  ])('a file that is missing or wrong is named', (resolve, pattern) => {
    expect(errorOf(() => loadTiled(text, { resolve })).message).toMatch(pattern);
  });

  test('files that name each other without end are refused', () => {
    const resolve = () => tag('template', {}, object({ template: 'deeper/self.tx' }));
    expectRefusal(
      () => loadTiled(field(object({ template: 'self.tx' })), { resolve }),
      'unsupported',
      /a template that uses a template/,
    );
  });
});
