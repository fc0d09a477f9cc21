import { methodsFor } from '../../lib/support/methods.js';
import { native } from '../native.js';
import { pointMethod } from '../ours.js';

export const title = 'Every any-angle algorithm';

export function run(bench) {
  const named = methodsFor('grid').filter(({ label }) => label !== 'auto');
  const of = bench.compare([
    ...named.map(({ label, options }) => pointMethod(label, options)),
    ...['polyanya', 'rayscan', 'astar'].map(native),
  ]);
  bench.timeTarget('Native Warthog A* / Anya', { atLeast: 8 }, of('native astar'), of('anya'));
  bench.timeTarget('RayScan / native RayScan', { atMost: 1.5 }, of('rayscan'), of('native rayscan'));
}
