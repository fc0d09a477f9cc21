import { methodsFor } from '../../lib/support/methods.js';
import { counted } from '../comparison.js';
import { MOVE, SET_BLOCKED, tourOf } from '../editors.js';
import { geometricMean, timeRatio } from '../measure.js';
import { solverFor } from '../ours.js';

export const title = 'A changing world: an edit before every query';

function withEdits(editor, { options }) {
  const build = ({ map, next }) => {
    const world = editor.makeWorld(map);
    const edit = editor.start(world, next);
    const find = ({ from, to }) => {
      edit();
      return world.findPath(from, to, options);
    };
    return solverFor(world, find, map.points[0]);
  };
  return { name: options.algorithm, finds: 'points', input: (map) => ({ map, next: tourOf(map) }), build };
}

/** 'auto', then the exact algorithms in their default variants. Hub labels would be built afresh for every query. */
function exactMethods(kind) {
  const isFirst = ({ options }, i, all) => options.algorithm !== all[i - 1]?.options.algorithm;
  return methodsFor(kind)
    .filter(isFirst)
    .filter(({ optimal, label }) => optimal && label !== 'hubs');
}

export async function run(bench) {
  for (const editor of [SET_BLOCKED, MOVE]) {
    bench.report.add(`With \`${editor.name}\`, whose time is included:`);
    const [auto, ...named] = exactMethods(editor.kind).map((method) => withEdits(editor, method));
    await bench.compare([auto, ...named], { withLengths: false });
    const ratios = counted(bench.of(auto)).map(([map, result]) => {
      const others = named.flatMap((method) => bench.of(method).get(map) ?? []);
      return Math.max(...others.map((other) => timeRatio(result, other)));
    });
    bench.target(`auto / the best on each map, with ${editor.name}`, { atMost: 1.5 }, geometricMean(ratios));
  }
}
