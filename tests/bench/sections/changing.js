import { methodsFor } from '../../lib/support/methods.js';
import { MOVE, SET_BLOCKED, tourOf } from '../editors.js';
import { timeRatio } from '../measure.js';
import { solverFor } from '../ours.js';
import { counted } from '../report.js';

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

/** The exact algorithms, each in its default variant. */
const exactMethods = (kind) =>
  methodsFor(kind).filter(
    ({ optimal, options }, i, all) => optimal && options.algorithm !== all[i - 1]?.options.algorithm,
  );

export function run(bench) {
  for (const editor of [SET_BLOCKED, MOVE]) {
    console.log(`\n### ${editor.name}`);
    const methods = exactMethods(editor.kind).map((method) => withEdits(editor, method));
    const of = bench.compare(methods, { withLengths: false });
    const ratios = counted(of('auto')).flatMap(([map, auto]) => {
      const others = methods.slice(1).flatMap(({ name }) => of(name).get(map) ?? []);
      return others.length > 0 ? [Math.max(...others.map((other) => timeRatio(auto, other)))] : [];
    });
    bench.target(`${editor.name} before each query: auto / the best on each map`, { atMost: 1.5 }, ratios);
  }
}
