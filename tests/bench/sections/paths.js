import { timeRatios } from '../bench.js';
import { NATIVE } from '../native.js';
import { FIND_PATH } from '../ours.js';
import { recast } from '../peers.js';

export const title = 'Any-angle paths';

export async function run(bench) {
  await bench.compare([FIND_PATH, recast, NATIVE.polyanya, NATIVE.rayscan]);
  bench.timeTarget({ atLeast: 2 }, NATIVE.polyanya, FIND_PATH);
  const onEveryMap = timeRatios(bench.of(NATIVE.polyanya), bench.of(FIND_PATH), (all) => [...all]);
  bench.target(`The same, on the worst of ${onEveryMap.length} maps`, { atLeast: 1 }, Math.min(...onEveryMap));

  const [theirs, ours] = [recast, FIND_PATH].map((method) => bench.of(method).get('Aurora')?.buildMs);
  bench.target("Building Aurora's mesh: recast-navigation / Tautline", { atLeast: 20 }, theirs / ours);
}
