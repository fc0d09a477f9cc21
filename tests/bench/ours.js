// Tautline as methods of the benchmark, always through its public API.
import { Grid, NavMesh } from 'tautline';

export const gridOf = (map) => Grid.fromRows(map.rows);

export function meshOf(map, options) {
  const grid = gridOf(map);
  try {
    return NavMesh.fromGrid(grid, options);
  } finally {
    grid.dispose();
  }
}

/** A world builds what a search needs on first use, so making a solver includes one query. */
export function solverFor(world, find, firstQuery) {
  try {
    find(firstQuery);
  } catch (error) {
    world.dispose();
    throw error;
  }
  return {
    world,
    find,
    lengthOf: (path) => path.distance,
    bytes: () => world.memoryBytes,
    dispose: () => world.dispose(),
  };
}

const middleOf = (queries) => queries[queries.length >> 1];

export function pointMethod(name, options, makeWorld = gridOf) {
  const build = (map) => {
    const world = makeWorld(map);
    return solverFor(world, ({ from, to }) => world.findPath(from, to, options), middleOf(map.points));
  };
  return { name, finds: 'points', build };
}

export function cellMethod(name, options) {
  const build = (map) => {
    const grid = gridOf(map);
    return solverFor(grid, ({ from, to }) => grid.findCellPath(from, to, options), middleOf(map.cells));
  };
  return { name, finds: 'cells', build };
}

export const FIND_PATH = pointMethod('findPath');
export const FIND_CELL_PATH = cellMethod('findCellPath');

export const PREPARED = {
  name: 'findPath, prepared',
  finds: 'points',
  build(map) {
    const grid = gridOf(map);
    const { status, bytes } = grid.prepare();
    if (status === 'declined') {
      grid.dispose();
      throw Object.assign(new Error(`the index of ${map.name} is over its budget`), { code: 'too-large' });
    }
    return { ...pointMethod('', undefined, () => grid).build(map), extras: () => ({ indexBytes: bytes }) };
  },
};
