import assert from 'node:assert/strict';
import { Grid, NavMesh } from 'tautline';
import { anyBox, oneOf, several, whole } from './support/arbitraries.js';
import { shortestForDisc } from './support/disc-oracle.js';
import { box, distance, legsOf, point, ring } from './support/geometry.js';
import { methodsFor } from './support/methods.js';
import { about, assertLegal } from './support/verdict.js';
import { forAllWorlds, KINDS, spaceOf } from './support/worlds.js';

const anyRadius = oneOf(0.05, 0.2, 0.3, 0.49, 0.5, 0.8);

function assertKeepsClear(space, points, radius) {
  assertLegal(space.faultIn(points), points);
  for (const [a, b] of legsOf([points[0], ...points])) {
    const clearance = space.clearance(a, b);
    assert.ok(clearance >= radius * (1 - 1e-9), `it comes within ${clearance} of a wall`);
  }
}

/** Each path keeps its distance, and is at most 1% longer than the shortest for a unit 2% wider. */
function assertWidthHonoured(kind, world, space, queries, radius) {
  for (const [from, to] of queries) {
    const wider = shortestForDisc(space, from, to, 1.02 * radius);
    for (const { label, options, optimal } of methodsFor(kind, { needs: 'radius' })) {
      about(`${label} with radius ${radius}`, from, to, () => {
        const path = world.findPath(from, to, { ...options, radius });
        if (path.status === 'found') assertKeepsClear(space, path.points, radius);
        else assert.ok(wider === Infinity, `it is ${path.status}, but a wider unit gets there in ${wider}`);
        assert.ok(
          !optimal || path.distance <= 1.01 * wider,
          `it is ${path.distance} long; a wider unit needs ${wider}`,
        );
        assert.equal(world.isReachable(from, to, { radius }), path.status === 'found');
      });
    }
  }
}

describe.each(KINDS)('a round unit on a %s', (kind) => {
  test('keeps its distance and is nearly shortest, for several radii on one world', () => {
    forAllWorlds(kind, 80, { radii: several(anyRadius, 2) }, ({ world, space, queries, radii }) => {
      for (const radius of radii) assertWidthHonoured(kind, world, space, queries, radius);
      world.validate();
    });
  });

  test('does so after edits too', () => {
    const edits = several(kind === 'grid' ? whole(0, 80) : anyBox, 1, 4);
    forAllWorlds(kind, 40, { radius: anyRadius, edits }, ({ scene, world, queries, radius, edits }) => {
      world.polygons({ radius });
      let edited;
      if (kind === 'grid') {
        for (const n of edits) {
          const [x, y] = [n % world.width, Math.floor(n / 9) % world.height];
          world.setBlocked(x, y, !world.isBlocked(x, y));
        }
        edited = { rows: world.toRows() };
      } else {
        const ids = edits.map((shape) => world.addObstacle(shape));
        world.removeObstacle(ids[0]);
        edited = { heap: { ...scene.heap, obstacles: [...scene.heap.obstacles, ...edits.slice(1)] } };
      }
      world.validate();
      assertWidthHonoured(kind, world, spaceOf(edited), queries, radius);
    });
  });

  test('is given only points where it fits', () => {
    forAllWorlds(kind, 60, { radius: anyRadius }, ({ world, space, queries, radius }) => {
      const given = [world.randomPoint({ radius }), ...queries.map(([p]) => world.nearestPoint(p, { radius }))];
      for (const p of given.filter(Boolean)) {
        assertKeepsClear(space, [p], radius);
        expect(world.findPath(p, p, { radius }).status).toBe('found');
      }
    });
  });

  test('has a line of sight when a wider unit would, and not when it would graze a wall', () => {
    forAllWorlds(kind, 60, { radius: anyRadius }, ({ world, space, queries, radius }) => {
      for (const [a, b] of queries) {
        const clearance = space.isFree(a) ? space.clearance(a, b) / radius : 0;
        if (clearance < 1 - 1e-9 || clearance > 1.02) expect(world.lineOfSight(a, b, { radius })).toBe(clearance > 1);
      }
    });
  });
});

describe.each(methodsFor('grid', { needs: 'radius' }))('in a corridor, $label', ({ options }) => {
  const rows = ['..#####..', '......#..', '..###.#..', '..###....', '..#####..'];

  test.each([32, 1, 0.1, 1 / 3])('passes a unit exactly as wide as cells of %d, and no wider', (cellSize) => {
    const grid = Grid.fromRows(rows, { cellSize });
    const [from, to] = [point(cellSize, cellSize), point(8 * cellSize, 2 * cellSize)];
    expect(grid.findPath(from, to, { ...options, radius: cellSize / 2 }).status).toBe('found');
    expect(grid.findPath(from, to, { ...options, radius: cellSize * 0.5001 }).status).toBe('unreachable');
  });

  test('starts and ends on the centre line', () => {
    const grid = Grid.fromRows(rows, { cellSize: 32 });
    expect(grid.findPath(point(80, 48), point(144, 48), { ...options, radius: 16 }).distance).toBeCloseTo(64, 6);
  });
});

describe.each(methodsFor('navmesh', { needs: 'radius' }))('among polygons, $label', ({ options }) => {
  test('passes a door of exactly its width', () => {
    const mesh = NavMesh.fromPolygons({
      boundary: box(0, 0, 320, 320),
      obstacles: [box(128, 0, 192, 100), box(128, 132, 192, 320)],
    });
    const statusFor = (radius) => mesh.findPath(point(40, 40), point(280, 280), { ...options, radius }).status;
    expect([16, 16.01].map(statusFor)).toEqual(['found', 'unreachable']);
  });

  test('passes a gap 2% wider at any angle', () => {
    for (let degrees = 20; degrees <= 160; degrees += 7) {
      const angle = (degrees * Math.PI) / 180;
      const tip = point(10 + 2.04 * Math.cos(angle), 10 + 2.04 * Math.sin(angle));
      const walls = [ring(10, 0, 10, 10), [tip, point(tip.x, 20)]];
      const mesh = NavMesh.fromPolygons({ boundary: box(0, 0, 20, 20), walls });
      const statusFor = (radius) => mesh.findPath(point(2, 2), point(18, 18), { ...options, radius }).status;
      expect([degrees, statusFor(1), statusFor(1.021)]).toEqual([degrees, 'found', 'unreachable']);
    }
  });

  test('is rescued by snap when pushed against a wall', () => {
    const mesh = NavMesh.fromPolygons({ boundary: box(0, 0, 10, 10) });
    const [from, to] = [point(0.25, 5), point(8, 5)];
    expect(mesh.findPath(from, to, { ...options, radius: 1 }).status).toBe('start-blocked');
    expect(mesh.findPath(from, to, { ...options, radius: 1, snap: 0.7 }).status).toBe('start-blocked');
    const { points } = mesh.findPath(from, to, { ...options, radius: 1, snap: 0.8 });
    expect(distance(points[0], point(1, 5))).toBeLessThan(0.02);
  });
});
