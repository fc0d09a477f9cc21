import { point } from '../../lib/support/geometry.js';
import { counted } from '../comparison.js';
import { isGameMap } from '../maps.js';
import { GOLDEN, geometricMean, timeQueries } from '../measure.js';
import { NATIVE } from '../native.js';
import { FIND_PATH, PREPARED } from '../ours.js';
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

function reportCosts(bench) {
  const results = bench.of(PREPARED);
  bench.report.add(
    'What the index costs. Preparing includes the mesh.',
    table([
      ['Map', 'Prepare ms', 'Index MB', 'World MB'],
      ...[...results].map(([map, { buildMs, indexBytes, bytes }]) => [
        map,
        ...[buildMs, indexBytes / 1e6, bytes / 1e6].map(figure),
      ]),
    ]),
  );
  const each = (measure) => counted(results).map(([map, result]) => measure(result, map));
  const declined = bench.maps.filter(({ name }) => isGameMap(name) && !results.has(name));
  bench.target('Game maps not prepared', { atMost: 0 }, declined.length);
  bench.target('Seconds to prepare, at most', { atMost: 5 }, Math.max(...each(({ buildMs }) => buildMs / 1000)));
  bench.target('MB of index, at most', { atMost: 48 }, Math.max(...each(({ indexBytes }) => indexBytes / 1e6)));
  const overRecast = each(({ buildMs }, map) => buildMs / bench.of(recast).get(map)?.buildMs);
  bench.target("Preparing / recast-navigation's build", { atMost: 1 }, geometricMean(overRecast));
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
  await bench.compare([PREPARED, fresh, batch, FIND_PATH, recast, NATIVE.polyanya, NATIVE.eps]);
  shared?.solver.dispose();
  bench.timeTarget({ atLeast: 10 }, NATIVE.polyanya, PREPARED);
  bench.timeTarget({ atLeast: 2.5 }, NATIVE.eps, PREPARED);
  bench.timeTarget({ atMost: 1.25 }, fresh, PREPARED);
  reportCosts(bench);
}
