import { hasData, NO_DATA } from './data.js';

/** Like `describe`, for tests that need the benchmark data. Without it, they count as one skipped test and say why. */
export function describeWithData(title, define) {
  if (hasData) return describe(title, define);
  process.stderr.write(`Skipped "${title}": ${NO_DATA}\n`);
  return test.skip(title, () => {});
}
