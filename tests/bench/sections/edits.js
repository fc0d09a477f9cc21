import { ADD_AND_REMOVE, MOVE, SET_BLOCKED, tourOf } from '../editors.js';
import { mean, meanTime, percentile, timeBuild, timed, timeQueries } from '../measure.js';
import { pointMethod } from '../ours.js';
import { figure, table } from '../report.js';

export const title = 'Edits';

const EDITS = 10_000;
const ROUNDS = 3;
const ON_MESH = { algorithm: 'polyanya' };

/** A world that has had its first few edits. A short query follows each, so that repairs which were put off count. */
function settledWorld(editor, map, effort) {
  const method = pointMethod(editor.name, ON_MESH, editor.makeWorld);
  const [buildMs, solver] = timeBuild(() => method.build(map), effort);
  const edit = editor.start(solver.world, tourOf(map));
  const editAndAsk = () => {
    edit();
    solver.find(map.points[0]);
  };
  for (let settling = 0; settling < 100; settling++) editAndAsk();
  return { buildMs, solver, editAndAsk };
}

function measureEdits(editor, map, effort) {
  const [worn, young] = [settledWorld(editor, map, effort), settledWorld(editor, map, effort)];
  const times = Array.from({ length: EDITS }, () => 1000 * timed(worn.editAndAsk)[0]);
  // The two take turns, because the machine's speed drifts by more than the creep that is looked for.
  const timeOn = ({ solver }) => meanTime(timeQueries(solver, map.points, effort));
  const creeps = Array.from({ length: ROUNDS }, () => timeOn(worn) / timeOn(young));
  const buildMs = Math.min(worn.buildMs, young.buildMs);
  const figures = {
    buildMs,
    meanMicroseconds: mean(times),
    p99Microseconds: percentile(times, 0.99),
    buildOverEdit: (1000 * buildMs) / mean(times),
    queryCreep: percentile(creeps, 0.5),
    memoryCreep: worn.solver.bytes() / young.solver.bytes(),
  };
  for (const { solver } of [worn, young]) solver.dispose();
  return figures;
}

export function run(bench) {
  // The target is Aurora's, so the other maps are run only when it is not among those chosen.
  const aurora = bench.maps.filter(({ name }) => name === 'Aurora');
  const rows = [];
  for (const map of aurora.length > 0 ? aurora : bench.maps) {
    for (const editor of [SET_BLOCKED, ADD_AND_REMOVE, MOVE]) {
      bench.progress(`${editor.name} on ${map.name}`);
      const figures = measureEdits(editor, map, bench.effort);
      bench.record({ method: editor.name, map: map.name, ...figures });
      rows.push([`${editor.name} on ${map.name}`, ...Object.values(figures).map(figure)]);
      if (aurora.length === 0) continue;
      bench.target(`Aurora: a full build / ${editor.name}`, { atLeast: 50 }, figures.buildOverEdit);
      bench.target(`Query creep under ${editor.name}`, { atMost: 1.1 }, figures.queryCreep);
      bench.target(`Memory creep under ${editor.name}`, { atMost: 1.1 }, figures.memoryCreep);
    }
  }
  bench.progress('');
  bench.report.add(
    'An edit with the short query that follows it. Creep is a world after 10,000 edits over one after 100.',
    table([['Edit', 'Build ms', 'µs', '99th %', 'Build / edit', 'Query creep', 'Memory creep'], ...rows]),
  );
}
