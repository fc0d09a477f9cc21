import type { PrepareOptions, PrepareResult } from '../lib/index.js';
import type { World } from './files.js';
import { withProgress } from './progress.js';

const UNITS_A_STEP = 50_000;

/** `world.prepare`, with a progress bar. */
export function prepare(world: World, options: PrepareOptions): PrepareResult {
  const preparation = world.startPrepare(options);
  return withProgress('Preparing', (report) => {
    for (;;) {
      const result = preparation.step(UNITS_A_STEP);
      if (result) return result;
      report(preparation.progress);
    }
  });
}
