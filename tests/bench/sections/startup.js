import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { percentile } from '../measure.js';

export const title = 'Starting up';

const RUNS = 15;
const entry = new URL('../../../dist/index.js', import.meta.url);

const SCRIPT = `
  const began = performance.now();
  const { Grid } = await import(${JSON.stringify(entry)});
  const { status } = Grid.fromRows(['....', '.##.', '....']).findPath({ x: 0.5, y: 1.5 }, { x: 3.5, y: 1.5 });
  const elapsed = performance.now() - began;
  console.log(status === 'found' ? elapsed : NaN);`;

export function run(bench) {
  const once = () => Number(execFileSync(process.execPath, ['--input-type=module', '--eval', SCRIPT]));
  const firstPathMs = percentile(Array.from({ length: RUNS }, once), 0.5);
  const gzippedKilobytes = gzipSync(readFileSync(fileURLToPath(entry)), { level: 9 }).length / 1000;
  bench.record({ firstPathMs, gzippedKilobytes });
  bench.target(
    `Milliseconds from import to a first path: the median of ${RUNS} processes`,
    { atMost: 20 },
    firstPathMs,
  );
  bench.target('KB of the main entry, gzipped, with its wasm', { atMost: 150 }, gzippedKilobytes);
}
