import fc from 'fast-check';
import { Grid, NavMesh, TautlineError } from 'tautline';
import { anyCell, anyHeap, anyShape, anyWall, gridCase, heapQueries, several, whole } from './support/arbitraries.js';
import { solvedIn } from './support/cases.js';
import { solveCells } from './support/cells.js';
import { areaOf, box, distance, point, ring, sum } from './support/geometry.js';
import { methodsFor, withWorld } from './support/methods.js';
import { forAll } from './support/property.js';
import { assertCellPath, assertClose, assertPath } from './support/verdict.js';
import { spaceOf, worldOf } from './support/worlds.js';

const MEASURES = {
  area: (world) => sum(world.polygons().map(areaOf)),
  'length of wall': (world) => sum(world.walls().map(([a, b]) => distance(a, b))),
};

/** Holds an edited world to the oracle and to a fresh build of `scene`. Returns the paths that it now gives. */
function assertMatches(world, scene, queries, heldPaths) {
  world.validate();
  const space = spaceOf(scene);
  const cases = solvedIn(space, queries);
  for (const method of methodsFor(scene.rows ? 'grid' : 'navmesh')) {
    for (const one of cases) assertPath(world, method, one);
  }
  withWorld(worldOf(scene), (fresh) => {
    for (const [name, measure] of Object.entries(MEASURES)) assertClose(measure(world), measure(fresh), 1e-8, name);
  });
  if (scene.rows) {
    for (const path of heldPaths) expect([path, world.isPathClear(path)]).toEqual([path, !space.faultIn(path)]);
  }
  return cases.map(({ from, to }) => world.findPath(from, to).points).filter((points) => points.length > 0);
}

test('a grid agrees with the oracle and a fresh build after each edit', () => {
  const more = (w, h) => ({ edits: several(several(anyCell(w, h), 1, 3), 1, 12) });
  forAll(80, { scene: gridCase({ more }) }, ({ scene: { rows: first, queries, edits } }) => {
    const rows = [...first];
    withWorld(Grid.fromRows(rows), (grid) => {
      let paths = assertMatches(grid, { rows }, queries, []);
      for (const cells of edits) {
        for (const { x, y } of cells) {
          const blocked = rows[y][x] === '.';
          grid.setBlocked(x, y, blocked);
          rows[y] = rows[y].slice(0, x) + (blocked ? '#' : '.') + rows[y].slice(x + 1);
        }
        expect(grid.toRows()).toEqual(rows);
        paths = assertMatches(grid, { rows }, queries, paths);
        const [from, to] = [cells[0], edits[0][0]];
        for (const method of methodsFor('grid', { finds: 'cells' })) {
          assertCellPath(grid, method, { rows, from, to, expected: solveCells(rows, from, to) });
        }
      }
    });
  });
});

const anyEdit = fc.record({
  action: fc.noBias(fc.constantFrom('add', 'add', 'wall', 'move', 'move', 'remove')),
  which: whole(0, 99),
  shape: anyShape,
  line: anyWall,
});

/** Applies an edit to the mesh, and to `added`, the list of what it should now hold. */
function apply(mesh, added, { action, which, shape, line }) {
  const chosen = added[which % added.length];
  if (action === 'wall') {
    added.push({ id: mesh.addWall(line), line });
  } else if (action === 'add' || !chosen) {
    added.push({ id: mesh.addObstacle(shape), shape });
  } else if (action === 'move') {
    Object.assign(chosen, chosen.line ? { line } : { shape });
    mesh.moveObstacle(chosen.id, chosen.line ?? chosen.shape);
  } else {
    mesh.removeObstacle(chosen.id);
    added.splice(added.indexOf(chosen), 1);
  }
}

test('a mesh agrees with the oracle and a fresh build after each edit', () => {
  forAll(80, { heap: anyHeap, queries: heapQueries, edits: several(anyEdit, 1, 10) }, ({ heap, queries, edits }) => {
    withWorld(NavMesh.fromPolygons(heap), (mesh) => {
      const added = [];
      const corners = mesh.walls().length;
      assertMatches(mesh, { heap }, queries);
      for (const edit of edits) {
        apply(mesh, added, edit);
        const obstacles = [...heap.obstacles, ...added.flatMap(({ shape }) => (shape ? [shape] : []))];
        const walls = [...heap.walls, ...added.flatMap(({ line }) => (line ? [line] : []))];
        assertMatches(mesh, { heap: { ...heap, obstacles, walls } }, queries);
      }
      // Removing an obstacle restores the edges that it cut.
      for (const { id } of added) mesh.removeObstacle(id);
      assertMatches(mesh, { heap }, queries);
      expect(mesh.walls().length).toBeLessThanOrEqual(corners);
    });
  });
});

describe('in a room with a door', () => {
  const makeRoom = () =>
    NavMesh.fromPolygons({ boundary: box(0, 0, 10, 10), walls: [ring(5, 0, 5, 4), ring(5, 6, 5, 10)] });
  const [from, to] = [point(2, 0), point(8, 0)];

  test('a held path is clear until the door shuts, and again when it opens', () => {
    const mesh = makeRoom();
    const path = mesh.findPath(from, to);
    expect([path.distance, mesh.isPathClear(path)]).toEqual([10, true]);
    const door = mesh.addWall(ring(5, 4, 5, 6));
    expect([mesh.findPath(from, to).status, mesh.isPathClear(path)]).toEqual(['unreachable', false]);
    mesh.moveObstacle(door, ring(5, 6, 7, 6));
    expect([mesh.findPath(from, to).distance, mesh.isPathClear(path.points)]).toEqual([10, true]);
  });

  test('the id of a removed obstacle is an error, even after another takes its place', () => {
    const mesh = makeRoom();
    const gone = mesh.addObstacle(box(1, 1, 2, 2));
    mesh.removeObstacle(gone);
    expect(mesh.addObstacle(box(4, 3, 6, 7))).not.toBe(gone);
    expect(() => mesh.removeObstacle(gone)).toThrow(TautlineError);
    expect(() => mesh.moveObstacle(gone, box(1, 1, 2, 2))).toThrow(TautlineError);
    expect(mesh.findPath(from, to).status).toBe('unreachable');
  });

  test('a move that is refused leaves the obstacle where it was', () => {
    const mesh = makeRoom();
    const door = mesh.addObstacle(box(4, 3, 6, 7));
    expect(() => mesh.moveObstacle(door, ring(1, 1, 2, Number.NaN, 2, 2))).toThrow(TautlineError);
    expect(mesh.findPath(from, to).status).toBe('unreachable');
    mesh.removeObstacle(door);
    expect(mesh.findPath(from, to).distance).toBe(10);
  });

  test.each(methodsFor('navmesh'))('a search by $label that is under way answers for the world as edited', (method) => {
    const mesh = makeRoom();
    const search = mesh.startSearch(from, to, method.options);
    expect(search.step(0)).toBeNull();
    mesh.addWall(ring(5, 4, 5, 6));
    expect(search.step(1e6).status).toBe('unreachable');
  });
});
