// Streams of small edits. Each undoes an earlier one, so that the world stays much as it was and timings compare.
import { box, distance, point } from '../lib/support/geometry.js';
import { GOLDEN } from './measure.js';
import { gridOf, meshOf } from './ours.js';

const LIVE_EDITS = 16;

/** Open cells, away from the ends of queries, in a fixed order that jumps about the map. */
function placesIn({ rows, points }) {
  const ends = points.flatMap(({ from, to }) => [from, to]);
  const open = rows.flatMap((row, y) => Array.from(row.matchAll(/\./g), ({ index }) => point(index, y)));
  const spread = Array.from({ length: 2000 }, (_, n) => open[Math.floor(((n * GOLDEN) % 1) * open.length)]);
  return [...new Set(spread)].filter((place) => ends.every((end) => distance(end, place) > 2.5));
}

/** A function that gives the next place, round and round. */
export function tourOf(map) {
  map.places ??= placesIn(map);
  let visited = 0;
  return () => map.places[visited++ % map.places.length];
}

/** A crate that is not square with the walls. */
const crateAt = ({ x, y }) =>
  box(-0.6, -0.6, 0.6, 0.6).map((p) => point(x + 0.5 + 0.8 * p.x - 0.6 * p.y, y + 0.5 + 0.6 * p.x + 0.8 * p.y));

/** One edit a call: `add` something at the next place, or `remove` the oldest. */
function inTurns(next, add, remove) {
  const live = [];
  return () => (live.length > LIVE_EDITS ? remove(live.shift()) : live.push(add(next())));
}

/** `start(world, next)` gives a function that makes one edit. */
export const SET_BLOCKED = {
  name: 'setBlocked',
  kind: 'grid',
  makeWorld: gridOf,
  start(grid, next) {
    const block = (cell) => {
      grid.setBlocked(cell.x, cell.y, true);
      return cell;
    };
    return inTurns(next, block, ({ x, y }) => grid.setBlocked(x, y, false));
  },
};

export const ADD_AND_REMOVE = {
  name: 'addObstacle, removeObstacle',
  kind: 'navmesh',
  makeWorld: meshOf,
  start: (mesh, next) =>
    inTurns(
      next,
      (place) => mesh.addObstacle(crateAt(place)),
      (id) => mesh.removeObstacle(id),
    ),
};

export const MOVE = {
  name: 'moveObstacle',
  kind: 'navmesh',
  makeWorld: meshOf,
  start(mesh, next) {
    const id = mesh.addObstacle(crateAt(next()));
    return () => mesh.moveObstacle(id, crateAt(next()));
  },
};
