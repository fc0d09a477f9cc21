// tautline/worker, on Node's threads. tests/package/loading.test.js starts it in pages.
import { execFileSync } from 'node:child_process';
import { Graph, Grid, HexGrid, NavMesh, planTeam, TautlineError, VoxelGrid } from 'tautline';
import { PathWorker } from 'tautline/worker';

const worker = new PathWorker();
afterAll(() => worker.terminate());

const at = (x, y) => ({ x, y });
const square = (x, y, side) => [at(x, y), at(x + side, y), at(x + side, y + side), at(x, y + side)];
// Messages are made outside Jest's sandbox, so their arrays and objects are of other classes.
const plain = (value) => JSON.parse(JSON.stringify(value, (_, part) => (ArrayBuffer.isView(part) ? [...part] : part)));
const outcome = (promise) => promise.then(plain, (error) => error.code ?? error);

const ROOMS = ['..#..', '.....', '..#..'];
const [WEST, EAST] = [at(0.5, 1.5), at(4.5, 1.5)];
const pillars = (size) =>
  Grid.fromMatrix(
    Array.from({ length: size }, (_, y) =>
      Array.from({ length: size }, (_, x) => +(x % 4 === 2 && (y + 3 * x) % 7 < 2)),
    ),
  );

describe('a copy answers as its world does', () => {
  const grid = pillars(24);
  const ends = Float64Array.from({ length: 4 * 21 }, (_, i) => (i * 7.3) % 24);
  const signal = new AbortController().signal;

  test.each([
    ['findPath', at(0.5, 0.5), at(23.5, 20), { radius: 0.3 }],
    ['findPath', at(0.5, 0.5), [at(23.5, 20), at(9, 23)], {}],
    ['findCellPath', at(0, 0), at(23, 20), { diagonal: 'never' }],
    ['findPaths', ends, {}],
    ['prepare', {}],
  ])('%s, with a signal or without', async (method, ...given) => {
    const remotes = [await worker.copy(pillars(24)), await worker.copy(pillars(24))];
    const expected = plain(pillars(24)[method](...given));
    expect(plain(await remotes[0][method](...given))).toEqual(expected);
    expect(plain(await remotes[1][method](...given.with(-1, { ...given.at(-1), signal })))).toEqual(expected);
  });

  test('to short queries', async () => {
    const remote = await worker.copy(Grid.fromRows(ROOMS));
    expect([remote.width, remote.height, remote.bounds.max.x]).toEqual([5, 3, 5]);
    expect(await remote.lineOfSight(WEST, EAST)).toBe(true);
    expect((await remote.raycast(at(0, 0.5), at(5, 0.5))).distance).toBe(2);
    expect(await remote.memoryBytes).toBeGreaterThan(0);
    expect([remote.startSearch, remote.findPathAsync]).toEqual([undefined, undefined]);
  });

  test('with a trace that can be read here', async () => {
    const query = [at(0.5, 0.5), at(23.5, 20), { trace: true }];
    const { trace } = await (await worker.copy(grid)).findPath(...query);
    expect(trace.length).toBeGreaterThan(5);
    expect(plain([...trace])).toEqual(plain([...grid.findPath(...query).trace]));
  });

  const chain = new Graph();
  for (const id of ['gone', 'a', 'b', 7]) chain.addNode(id);
  chain.removeNode('gone');
  chain.addEdge('a', 'b', { cost: 1 });
  chain.addEdge('b', 7, { cost: 1 });

  test.each([
    ['squares', new Grid(4, 3), at(0, 1), at(1, 1), at(2, 1)],
    ['hexagons', new HexGrid(4, 4, { orientation: 'flat' }), { q: 0, r: 2 }, { q: 1, r: 1 }, { q: 2, r: 0 }],
    ['a graph', chain, 'a', 'b', 7],
  ])('with ranges and flow fields on %s that need no promises', async (_, world, ...line) => {
    const remote = await worker.copy(world);
    const [range, field] = await Promise.all([remote.findRange(line[0], 2), remote.flowField(line[2])]);
    expect(plain([range.has(line[2]), range.costTo(line[2]), range.pathTo(line[2])])).toEqual([true, 2, line]);
    expect(plain([field.costAt(line[0]), field.nextOf(line[0]), field.pathFrom(line[0])])).toEqual([2, line[1], line]);
  });

  test('with curves that can be sampled here', async () => {
    const remote = await worker.copy(new Grid(9, 9));
    const { curve } = await remote.findDrive({ ...at(1, 4), heading: 0 }, at(7, 4), { turningRadius: 1, signal });
    expect([curve.distance, curve.at(2).x]).toEqual([expect.closeTo(6, 9), expect.closeTo(3, 9)]);
    const rounded = await remote.roundCorners([at(1, 1), at(5, 1), at(5, 5)], { turningRadius: 1 });
    expect(rounded.at(rounded.distance / 2).heading).toBeCloseTo(Math.PI / 4, 9);
  });

  test('in three dimensions', async () => {
    const voxels = await worker.copy(new VoxelGrid(4, 5, 13));
    const flight = await voxels.findPath({ x: 0.5, y: 0.5, z: 0.5 }, { x: 3.5, y: 4.5, z: 12.5 }, { signal });
    const ramp = await worker.build(NavMesh, 'fromTriangles', Float32Array.of(0, 0, 0, 0, 0, 16, 16, 12, 0));
    const climb = await ramp.findPath({ x: 4, y: 3, z: 1 }, { x: 8, y: 6, z: 1 });
    expect([voxels.depth, flight.distance, climb.distance]).toEqual([13, expect.closeTo(13, 9), expect.closeTo(5, 6)]);
  });

  test('with plans for a team', async () => {
    const [starts, goals] = [
      [at(0, 1), at(4, 1)],
      [at(4, 1), at(0, 1)],
    ];
    const remote = await worker.copy(Grid.fromRows(ROOMS));
    const expected = planTeam(Grid.fromRows(ROOMS), starts, goals, { seed: 3 });
    expect(expected.status).toBe('found');
    expect(plain(await remote.planTeam(starts, goals, { seed: 3, signal }))).toEqual(plain(expected));
  });

  test('and checks a path of cells by the options that found it', async () => {
    const remote = await worker.copy(Grid.fromRows(['.#', '#.']));
    const path = await remote.findCellPath(at(0, 0), at(1, 1), { diagonal: 'always' });
    expect([await remote.isPathClear(path), await remote.isPathClear(path.points)]).toEqual([true, true]);
    remote.setBlocked(1, 1);
    expect(await remote.isPathClear(path)).toBe(false);
  });

  test('and by what the unit has seen since', async () => {
    const remote = await worker.copy(Grid.fromRows(['..#.', '....']));
    const known = new Uint8Array(8);
    const path = await remote.findCellPath(at(0, 0), at(3, 0), { known });
    const before = remote.isPathClear(path);
    known[2] = 1;
    expect([await before, await remote.isPathClear(path)]).toEqual([true, false]);
  });
});

describe('making worlds', () => {
  test('in the worker, from data and from each other', async () => {
    const mesh = await worker.build(NavMesh, 'fromPolygons', { boundary: square(0, 0, 10) });
    expect((await mesh.findPath(at(1, 1), at(4, 5))).distance).toBe(5);
    const grid = await worker.build(Grid, 'fromRows', ROOMS);
    grid.setBlocked(2, 1);
    const traced = await worker.build(NavMesh, 'fromGrid', grid);
    expect((await traced.findPath(WEST, EAST)).status).toBe('unreachable');
  });

  test("from a three.js geometry, with a game's own objects as ends and tags", async () => {
    const { PlaneGeometry } = await import('three');
    const { attributes, index } = new PlaneGeometry(10, 10).rotateX(-Math.PI / 2);
    const floor = await worker.build(NavMesh, 'fromTriangles', attributes.position, index);
    const [unit, goal, tag] = [
      { x: 0, y: 0, z: 0, update() {} },
      { x: 3, y: 0, z: 4 },
      { to: { x: 1, y: 2, name: 'cave' } },
    ];
    expect((await floor.findPath(unit, goal)).distance).toBeCloseTo(5, 6);
    floor.addLink(unit, goal, { cost: 1, tag });
    expect(plain((await floor.findPath(unit, goal)).links[0].tag)).toEqual(tag);
  });

  test('with costs whose keys look like a position', async () => {
    const grid = await worker.build(Grid, 'fromRows', ['xyw'], { costs: { x: 2, y: 3, w: 4 } });
    expect(await grid.getCost(2, 0)).toBe(4);
  });

  test('an index that was built there can come back', async () => {
    const remote = await worker.copy(pillars(24));
    remote.prepare();
    const again = await worker.load(await remote.save());
    expect(await again.isPrepared()).toBe(true);
  });

  test('a copy is of the world as it was at the call', async () => {
    const grid = Grid.fromRows(ROOMS);
    const copying = worker.copy(grid);
    grid.setBlocked(2, 1);
    expect(await (await copying).isBlocked(2, 1)).toBe(false);
  });
});

describe('calls keep their order', () => {
  test('each query sees the edits before it and none after, with nothing awaited', async () => {
    const remote = await worker.copy(Grid.fromRows(ROOMS));
    const { signal } = new AbortController();
    const statuses = Array.from({ length: 200 }, (_, i) => {
      remote.setBlocked(2, 1, i % 3 === 0);
      return remote.findPath(WEST, EAST, i % 2 ? { signal } : {}).then(({ status }) => status);
    });
    expect(await Promise.all(statuses)).toEqual(statuses.map((_, i) => (i % 3 === 0 ? 'unreachable' : 'found')));
  });

  test('an edit waits for a query that is running in slices', async () => {
    const remote = await worker.copy(new Grid(300, 300));
    const options = { algorithm: 'dijkstra', diagonal: 'never', signal: new AbortController().signal };
    const path = remote.findCellPath(at(0, 0), at(299, 299), options);
    remote.setBlocked(299, 299);
    expect((await path).distance).toBe(598);
  });

  test('an edit gives its id, and a tag comes back', async () => {
    const mesh = await worker.copy(NavMesh.fromPolygons({ boundary: square(0, 0, 10) }));
    const wall = await mesh.addWall([at(5, -1), at(5, 11)]);
    mesh.addLink(at(4, 5), at(6, 5), { tag: { kind: 'door' } });
    expect(plain((await mesh.findPath(at(1, 5), at(9, 5))).links[0].tag)).toEqual({ kind: 'door' });
    mesh.removeObstacle(wall);
    expect(await outcome(mesh.removeObstacle(wall))).toBe('unknown-id');
  });

  test("arguments are taken at the call, and an engine's vector is taken as its position", async () => {
    class Vector {
      along = 0.5;
      get x() {
        return this.along;
      }
      get y() {
        return 1.5;
      }
    }
    const fresh = new PathWorker();
    const [rows, from] = [[...ROOMS], new Vector()];
    const building = fresh.build(Grid, 'fromRows', rows);
    rows.pop();
    const remote = await building;
    const path = remote.findPath(from, EAST);
    from.along = 3;
    expect([remote.height, (await path).distance]).toEqual([3, 4]);
    fresh.terminate();
  });
});

describe('cancelling', () => {
  // Each would run for far longer than a test may, so the call after it is answered only if it stops.
  const ENDLESS = [
    [
      'a search',
      (grid, signal) => grid.findCellPath(at(0, 0), at(399, 399), { algorithm: 'idastar', heuristic: 'zero', signal }),
    ],
    [
      'a batch',
      (grid, signal) =>
        grid.findPaths(
          Float64Array.from({ length: 4e5 }, (_, i) => (i & 2 ? 399 : 0)),
          { signal },
        ),
    ],
    [
      'a plan',
      (grid, signal) => {
        const cells = Array.from({ length: 300 }, (_, i) => at(i % 2, i >> 1));
        return grid.planTeam(cells, cells.toReversed(), { timeLimitMs: 1e7, signal });
      },
    ],
  ];

  test.each(ENDLESS)('stops %s that is running, while other worlds go on', async (_, start) => {
    const [busy, other] = [await worker.copy(pillars(400)), await worker.copy(Grid.fromRows(ROOMS))];
    const control = new AbortController();
    const running = outcome(start(busy, control.signal));
    const behind = busy.isBlocked(0, 0);
    for (let i = 0; i < 3; i++) expect((await other.findPath(WEST, EAST)).distance).toBe(4);
    control.abort('enough');
    expect([await running, await behind]).toEqual(['enough', false]);
    await busy.dispose();
  });

  test('drops a call that is waiting, and keeps the edits around it', async () => {
    const remote = await worker.copy(pillars(400));
    const [first, second] = [new AbortController(), new AbortController()];
    const calls = [first, second].map(({ signal }, i) => {
      remote.setBlocked(5, i);
      return outcome(ENDLESS[0][1](remote, signal));
    });
    second.abort('second');
    expect(await calls[1]).toBe('second');
    first.abort('first');
    expect([await calls[0], await remote.isBlocked(5, 0), await remote.isBlocked(5, 1)]).toEqual(['first', true, true]);
  });

  test('stops a preparation, which reports its progress, and gives its memory back', async () => {
    const remote = await worker.copy(pillars(300));
    const before = await remote.memoryBytes;
    const control = new AbortController();
    const onProgress = (fraction) => control.abort(fraction < 1 ? 'under way' : 'too late');
    expect(await outcome(remote.prepare({ signal: control.signal, onProgress }))).toBe('under way');
    expect(await remote.isPrepared()).toBe(false);
    expect(await remote.memoryBytes).toBeLessThan(2 * before);
  });

  test('a signal that has already aborted sends nothing', async () => {
    const remote = await worker.copy(Grid.fromRows(ROOMS));
    expect(await outcome(remote.prepare({ signal: AbortSignal.abort('before') }))).toBe('before');
    expect(await remote.isPrepared()).toBe(false);
  });

  test('progress rises to 1', async () => {
    const fractions = [];
    await (await worker.copy(pillars(60))).prepare({ onProgress: (fraction) => fractions.push(fraction) });
    expect([fractions.at(-1), fractions]).toEqual([1, fractions.toSorted((a, b) => a - b)]);
  });
});

describe('mistakes', () => {
  const circular = {};
  circular.self = circular;

  test.each([
    [(grid) => grid.findPath(WEST, at(Number.NaN, 0)), 'invalid-argument', /the goal must be/],
    [(grid) => grid.findPath(WEST, EAST, { radios: 1 }), 'invalid-argument', /unknown option "radios"/],
    [(grid) => grid.findPath(WEST, EAST, { signal: 5 }), 'invalid-argument', /signal must be an AbortSignal/],
    [
      (grid) => grid.findCellPath(at(0, 0), at(1, 1), { heuristic: () => 0 }),
      'invalid-argument',
      /heuristic must be plain data.*function/,
    ],
    [(grid) => grid.addLink(at(0, 0), at(4, 0), { tag: circular }), 'invalid-argument', /holds itself/],
    [(grid) => grid.addLink(at(0, 0), at(4, 0), { tag: new Map() }), 'invalid-argument', /tag must be plain data.*Map/],
    [(grid) => grid.findPaths(new Float64Array(4), { into: {} }), 'invalid-argument', /leave out "into"/],
    [(grid) => grid.prepare({ onProgress: 1 }), 'invalid-argument', /onProgress must be a function/],
    [(grid) => worker.copy(grid), 'invalid-argument', /one of this thread/],
    [() => worker.load(new Uint8Array(40)), 'bad-format', /./],
    [() => worker.build(Grid, 'name'), 'invalid-argument', /unknown maker "name"; Grid accepts .*fromRows/],
    [() => worker.build(NavMesh, 'fromGrid', new Grid(1, 1)), 'invalid-argument', /copy\(\) makes one/],
    [() => worker.build(Grid, 'parse', 'type octile\nheight x', { name: 'a.map' }), 'bad-format', /^a\.map, line 2/],
  ])('%# is a TautlineError, and the world goes on', async (mistake, code, message) => {
    const grid = await worker.copy(Grid.fromRows(ROOMS));
    const error = await mistake(grid).catch((thrown) => thrown);
    expect([error instanceof TautlineError, error.code, error.message]).toEqual([
      true,
      code,
      expect.stringMatching(message),
    ]);
    expect((await grid.findPath(WEST, EAST)).distance).toBe(4);
  });

  test('a disposed world answers the calls before that, and none after', async () => {
    const grid = await worker.copy(Grid.fromRows(ROOMS));
    const calls = [
      grid.isBlocked(2, 0),
      grid.dispose().then(() => 'gone'),
      grid.isBlocked(2, 0),
      grid.dispose().then(() => 'gone'),
    ];
    expect(await Promise.all(calls.map(outcome))).toEqual([true, 'gone', 'disposed', 'gone']);
  });

  test('terminate rejects what is unanswered, even before the thread has started', async () => {
    const [started, unstarted] = [new PathWorker(), new PathWorker()];
    const early = outcome(unstarted.copy(new Grid(1, 1)));
    unstarted.terminate();
    const grid = await started.copy(new Grid(1, 1));
    const late = outcome(grid.isBlocked(0, 0));
    started.terminate();
    expect([await early, await late, await outcome(grid.isBlocked(0, 0))]).toEqual([
      'disposed',
      'disposed',
      'disposed',
    ]);
  });

  test('an unknown option of the worker is refused', () => {
    expect(() => new PathWorker({ threads: 2 })).toThrow(/unknown option "threads"/);
  });
});

test('a process waits for answers, and then ends though its worker lives', () => {
  const script = `import { Grid } from 'tautline'; import { PathWorker } from 'tautline/worker';
    new PathWorker().copy(new Grid(3, 4)).then((grid) => grid.isBlocked(9, 9)).then(console.log);`;
  const options = { encoding: 'utf8', timeout: 60_000 };
  expect(execFileSync(process.execPath, ['--input-type=module', '--eval', script], options)).toMatch(/true/);
});
