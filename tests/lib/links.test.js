import assert from 'node:assert/strict';
import fc from 'fast-check';
import { NavMesh, TautlineError } from 'tautline';
import { heapEnd, oneOf, several } from './support/arbitraries.js';
import { isInDoubt, solvedIn } from './support/cases.js';
import { box, distance, lengthOf, point, ring, same, sum } from './support/geometry.js';
import { methodsFor } from './support/methods.js';
import { about, assertClose, assertLegal } from './support/verdict.js';
import { forAllWorlds } from './support/worlds.js';

const anyLink = fc.record({
  from: heapEnd,
  to: heapEnd,
  cost: oneOf(undefined, 0, 0.5, 3, 20),
  oneWay: fc.boolean(),
  enabled: oneOf(true, true, true, false),
});

/** Checks the walks between the links that the path says it takes, and returns what they and the links cost. */
function costOf({ points, links: legs = [] }, space, linksById) {
  const cuts = [0, ...legs.map(({ index }) => index + 1), points.length];
  const walks = cuts.slice(1).map((end, i) => points.slice(cuts[i], end));
  for (const walk of walks) assertLegal(space.faultIn(walk), walk);
  const jumps = legs.map(({ index, id }) => {
    const { from, to, cost, oneWay, enabled } = linksById.get(id);
    const [a, b] = [points[index], points[index + 1]];
    const follows = (same(a, from) && same(b, to)) || (!oneWay && same(a, to) && same(b, from));
    assert.ok(enabled && follows, `leg ${index} does not follow its link`);
    return cost ?? distance(from, to);
  });
  return sum([...walks.map(lengthOf), ...jumps]);
}

describe.each(methodsFor('navmesh', { needs: 'links' }))('links, by $label', ({ label, options, optimal }) => {
  test('give the cheapest path, also when they cost less than the straight line', () => {
    forAllWorlds('navmesh', 200, { drawn: several(anyLink, 1, 6) }, ({ world, space, queries, drawn }) => {
      const links = drawn.filter(({ from, to }) => !isInDoubt(space, from) && !isInDoubt(space, to));
      const byId = new Map();
      for (const link of links) {
        const { from, to, ...settings } = link;
        byId.set(world.addLink(from, to, settings), link);
      }
      for (const { from, to, expected } of solvedIn(space, queries, { links: links.filter((link) => link.enabled) })) {
        about(label, from, to, () => {
          const path = world.findPath(from, to, options);
          assert.equal(path.status, expected.status);
          assert.equal(world.isReachable(from, to), path.status === 'found');
          if (path.status !== 'found') return;
          assert.ok(same(path.points[0], from) && same(path.points.at(-1), to), 'the path has other ends');
          assertClose(path.cost, costOf(path, space, byId), 1e-9, 'the cost, beside that of the legs,');
          assertClose(path.distance, lengthOf(path.points), 1e-9, 'the distance');
          if (optimal) assertClose(path.cost, expected.cost, 1e-9, 'the cost');
        });
      }
    });
  });

  const makeRooms = () => NavMesh.fromPolygons({ boundary: box(0, 0, 10, 4), obstacles: [box(4, 0, 6, 4)] });
  const [from, to] = [point(1, 2), point(9, 2)];

  test('are marked in the path with their id and tag', () => {
    const mesh = makeRooms();
    const tag = { kind: 'jump' };
    const id = mesh.addLink(point(3, 2), point(7, 2), { cost: 1, oneWay: true, tag });
    const path = mesh.findPath(from, to, options);
    expect(path).toMatchObject({
      points: ring(1, 2, 3, 2, 7, 2, 9, 2),
      distance: 8,
      cost: 5,
      links: [{ index: 1, id }],
    });
    expect(path.links[0].tag).toBe(tag);
    expect(mesh.findPath(to, from, options).status).toBe('unreachable');
  });

  test('can be switched off, buried and removed', () => {
    const mesh = makeRooms();
    const id = mesh.addLink(point(3, 2), point(7, 2));
    const held = mesh.findPath(from, to, options);
    const state = () => [mesh.findPath(from, to, options).status, mesh.isPathClear(held)];
    const [open, shut] = [
      ['found', true],
      ['unreachable', false],
    ];
    expect(state()).toEqual(open);
    mesh.setLinkEnabled(id, false);
    expect(state()).toEqual(shut);
    mesh.setLinkEnabled(id, true);
    const crate = mesh.addObstacle(box(6.5, 1.5, 7.5, 2.5));
    expect(state()).toEqual(shut);
    mesh.removeObstacle(crate);
    expect(state()).toEqual(open);
    mesh.removeLink(id);
    expect(state()).toEqual(shut);
    expect(() => mesh.setLinkEnabled(id, true)).toThrow(TautlineError);
  });
});

test('an algorithm that cannot take links says so, and does not ignore them', () => {
  const mesh = NavMesh.fromPolygons({ boundary: box(0, 0, 10, 4) });
  mesh.addLink(point(1, 1), point(9, 1), { cost: 0 });
  const able = methodsFor('navmesh', { needs: 'links' }).map(({ label }) => label);
  for (const { label, options } of methodsFor('navmesh')) {
    const find = () => mesh.findPath(point(0, 1), point(10, 1), options);
    if (able.includes(label)) expect(find().cost).toBe(2);
    else expect(find).toThrow(TautlineError);
  }
});
