import { load } from 'tautline';
import { point } from '../../lib/support/geometry.js';
import { counted } from '../comparison.js';
import { isGameMap } from '../maps.js';
import { GOLDEN, geometricMean, timeBuild, timeQueries } from '../measure.js';
import { NATIVE } from '../native.js';
import { FIND_PATH, PREPARED, pointMethod } from '../ours.js';
import { recast } from '../peers.js';
import { figure, table } from '../report.js';

export const title = 'Prepared paths';

/** Each end is somewhere new in its cell every time. */
function timeFreshEnds(solver, map, effort) {
  let count = 0;
  const inCell = ({ x, y }) => point(x + ((++count * GOLDEN) % 1), y + ((count * Math.SQRT2) % 1));
  const find = ({ from, to }) => solver.world.findPath(inCell(from), inCell(to));
  return { pass: timeQueries({ ...solver, find }, map.points, effort) };
}

function timeBatch({ world }, map, effort) {
  const ends = Float64Array.from(map.points.flatMap(({ from, to }) => [from.x, from.y, to.x, to.y]));
  let into;
  const find = () => {
    into = world.findPaths(ends, { into });
  };
  const [whole] = timeQueries({ find, lengthOf: () => 0 }, [{}], effort);
  const microseconds = whole.microseconds / map.points.length;
  const pass = map.points.map(({ length }, index) => ({
    index,
    microseconds,
    length: into.distances[index],
    shortest: length,
  }));
  return { pass, isBatch: true };
}

/** The prepared method, which also notes what saving and loading its world cost. */
const SAVED = {
  ...PREPARED,
  build(map) {
    const solver = PREPARED.build(map);
    const extras = (effort) => {
      const saved = solver.world.save();
      const [loadMs, loaded] = timeBuild(() => pointMethod('', undefined, () => load(saved)).build(map), effort);
      loaded.dispose();
      return { ...solver.extras(), savedBytes: saved.length, loadMs };
    };
    return { ...solver, extras };
  },
};

function reportCosts(bench) {
  const results = bench.of(SAVED);
  const row = ([map, { buildMs, loadMs, indexBytes, savedBytes }]) => [
    map,
    ...[buildMs, loadMs, indexBytes / 1e6, savedBytes / 1e6].map(figure),
  ];
  bench.report.add(
    'What the index costs. Preparing and loading both include the mesh and a first query.',
    table([['Map', 'Prepare ms', 'Load ms', 'Index MB', 'Saved MB'], ...[...results].map(row)]),
  );
  const each = (measure) => counted(results).map(([map, result]) => measure(result, map));
  const declined = bench.maps.filter(({ name }) => isGameMap(name) && !results.has(name));
  bench.target('Game maps not prepared', { atMost: 0 }, declined.length);
  bench.target('Seconds to prepare, at most', { atMost: 5 }, Math.max(...each(({ buildMs }) => buildMs / 1000)));
  bench.target('MB of index, at most', { atMost: 48 }, Math.max(...each(({ indexBytes }) => indexBytes / 1e6)));
  const overRecast = each(({ buildMs }, map) => buildMs / bench.of(recast).get(map)?.buildMs);
  bench.target("Preparing / recast-navigation's build", { atMost: 1 }, geometricMean(overRecast));
  bench.target('Preparing / loading', { atLeast: 10 }, geometricMean(each(({ buildMs, loadMs }) => buildMs / loadMs)));
}

export async function run(bench) {
  // Preparing is slow, so these share one world a map.
  let shared;
  const onShared = (name, time) => ({
    name,
    measure(map, effort) {
      if (shared?.map !== map) {
        shared?.solver.dispose();
        shared = { map, solver: PREPARED.build(map) };
      }
      return time(shared.solver, map, effort);
    },
  });
  const [fresh, batch] = [onShared('prepared, fresh ends', timeFreshEnds), onShared('findPaths, prepared', timeBatch)];
  await bench.compare([SAVED, fresh, batch, FIND_PATH, recast, NATIVE.polyanya, NATIVE.eps]);
  shared?.solver.dispose();
  bench.timeTarget({ atLeast: 10 }, NATIVE.polyanya, SAVED);
  bench.timeTarget({ atLeast: 2.5 }, NATIVE.eps, SAVED);
  bench.timeTarget({ atMost: 1.25 }, fresh, SAVED);
  reportCosts(bench);
}
