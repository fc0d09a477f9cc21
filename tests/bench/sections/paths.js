import { native } from '../native.js';
import { pointMethod } from '../ours.js';
import { recast } from '../peers.js';

export const title = 'Any-angle paths';

export function run(bench) {
  const of = bench.compare([pointMethod('findPath'), recast, ...['polyanya', 'rayscan', 'eps'].map(native)]);
  bench.timeTarget('Native Polyanya / findPath', { atLeast: 1 }, of('native polyanya'), of('findPath'));

  const [theirs, ours] = [recast.name, 'findPath'].map((name) => of(name).get('Aurora'));
  const ratios = theirs && ours ? [theirs.buildMs / ours.buildMs] : [];
  bench.target("Building Aurora's mesh: recast-navigation / Tautline", { atLeast: 20 }, ratios);
}
