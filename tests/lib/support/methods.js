import { listAlgorithms } from 'tautline';

const AUTO = { name: 'auto', optimal: true, variants: [] };

/**
 * Every way to run a search: 'auto', and each algorithm in the library's table in each of its variants.
 * `world` is 'grid' or 'navmesh'. `needs` is an option that the algorithm must support.
 */
export function methodsFor(world, { finds = 'points', needs } = {}) {
  const rows = listAlgorithms().filter(
    (row) => row.finds === finds && row.worlds.includes(world) && (!needs || row.supports.includes(needs)),
  );
  return [AUTO, ...rows].flatMap(({ name, optimal, variants }) =>
    variants.length === 0
      ? [{ label: name, optimal, options: { algorithm: name } }]
      : variants.map((variant) => ({ label: `${name} ${variant}`, optimal, options: { algorithm: name, variant } })),
  );
}

/** Runs `work` on a world and disposes of it, as a loop that makes many must. */
export function withWorld(world, work) {
  try {
    return work(world);
  } finally {
    world.dispose();
  }
}
