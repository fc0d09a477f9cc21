import { methodsFor } from '../../lib/support/methods.js';
import { NATIVE } from '../native.js';
import { pointMethod } from '../ours.js';

export const title = 'Every any-angle algorithm';

export async function run(bench) {
  const named = methodsFor('grid').filter(({ label }) => label !== 'auto');
  const methods = new Map(named.map(({ label, options }) => [label, pointMethod(label, options)]));
  await bench.compare([...methods.values(), NATIVE.polyanya, NATIVE.rayscan, NATIVE.astar]);
  bench.timeTarget({ atLeast: 8 }, NATIVE.astar, methods.get('anya'));
  bench.timeTarget({ atMost: 1.5 }, methods.get('rayscan'), NATIVE.rayscan);
}
