// Both kinds of world behind one face, for the properties that hold on either.
import fc from 'fast-check';
import { Grid, NavMesh } from 'tautline';
import { anyHeap, gridCase, heapQueries } from './arbitraries.js';
import { isInDoubt } from './cases.js';
import { withWorld } from './methods.js';
import { forAll } from './property.js';
import { Space } from './space.js';

export const KINDS = ['grid', 'navmesh'];

const SCENES = { grid: gridCase(), navmesh: fc.record({ heap: anyHeap, queries: heapQueries }) };

export const worldOf = ({ rows, heap }) => (rows ? Grid.fromRows(rows) : NavMesh.fromPolygons(heap));
export const spaceOf = ({ rows, heap }) => (rows ? Space.fromRows(rows) : Space.fromPolygons(heap));

/** Calls `check({ scene, world, space, queries, ...more })` on random worlds of a kind. No end is in doubt. */
export function forAllWorlds(kind, runs, more, check) {
  forAll(runs, { scene: SCENES[kind], ...more }, (input) => {
    const space = spaceOf(input.scene);
    const queries = input.scene.queries.filter((ends) => !ends.some((end) => isInDoubt(space, end)));
    withWorld(worldOf(input.scene), (world) => check({ ...input, world, space, queries }));
  });
}
