// Times a method on a map.
//
// A method is `{ name, finds, input(map), build(input) }`. `finds` is 'points' or 'cells'. `input`, which is optional
// and not timed, turns the map into the form that the method takes. `build` gives a solver:
//   find(query)       the call that is timed, which must produce the whole path
//   lengthOf(answer)  its length, or Infinity when it fails
//   reset()           optional work between queries that is not timed
//   bytes()           optional: what it holds, when that is not on the JavaScript heap
//   extras(effort)    optional: further figures for the result
//   dispose()         optional
// A method that is timed elsewhere, such as in a browser, has `measure(map, effort)` instead.
import { sum } from '../lib/support/geometry.js';

const WARM_UP_MS = 100;
const LEAST_SAMPLE = 25;
export const GOLDEN = (Math.sqrt(5) - 1) / 2;

export const mean = (values) => sum(values) / values.length;
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** `[milliseconds, what work returned]`. */
export function timed(work) {
  const began = performance.now();
  const answer = work();
  return [performance.now() - began, answer];
}

/** A pass is a list of `{ index, microseconds, length, shortest }`. */
export const meanTime = (pass) => mean(pass.map(({ microseconds }) => microseconds));
export const bestOf = (passes) => passes.reduce((best, pass) => (meanTime(pass) < meanTime(best) ? pass : best));

/** Scenarios are sorted by length. This order makes the queries that a slow method has time for a fair sample. */
const spread = (count) =>
  Array.from({ length: count }, (_, i) => i).sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1));

function runPass(solver, queries, budgetMs) {
  const began = performance.now();
  const pass = [];
  for (const index of spread(queries.length)) {
    solver.reset?.();
    const query = queries[index];
    const before = performance.now();
    const answer = solver.find(query);
    const after = performance.now();
    pass.push({
      index,
      microseconds: (after - before) * 1000,
      length: solver.lengthOf(answer),
      shortest: query.length,
    });
    if (after - began > (pass.length < LEAST_SAMPLE ? 8 * budgetMs : budgetMs)) break;
  }
  return pass;
}

/** The best of several passes after a warm-up, or as much of one as fits the budget. */
export function timeQueries(solver, queries, { passes, budgetMs }) {
  const warm = performance.now() + WARM_UP_MS;
  for (let i = 0; performance.now() < warm; i++) {
    solver.reset?.();
    solver.find(queries[(i * 37) % queries.length]);
  }
  const deadline = performance.now() + budgetMs;
  const done = [runPass(solver, queries, budgetMs)];
  while (done.length < passes && performance.now() < deadline) done.push(runPass(solver, queries, Infinity));
  return bestOf(done);
}

function heapBytes() {
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The least time that `build` takes, in several tries when it is quick, and the last thing built. */
export function timeBuild(build, { passes, budgetMs }) {
  const deadline = performance.now() + budgetMs;
  let [best, built] = timed(build);
  for (let tries = 1; tries < passes && performance.now() + best < deadline; tries++) {
    built.dispose?.();
    const [ms, again] = timed(build);
    [best, built] = [Math.min(best, ms), again];
  }
  return [best, built];
}

/** `{ pass, buildMs, bytes }`. */
export function measure(method, map, effort) {
  const input = method.input?.(map) ?? map;
  const before = method.isPeer && heapBytes();
  const [buildMs, solver] = timeBuild(() => method.build(input), effort);
  const pass = timeQueries(solver, map[method.finds], effort);
  const bytes = solver.bytes?.() ?? heapBytes() - before;
  const extras = solver.extras?.(effort);
  solver.dispose?.();
  return { pass, buildMs, bytes, ...extras };
}

/** How many times longer `slow` takes than `fast`, on the queries that both ran. */
export function timeRatio(slow, fast) {
  const sharedWith = (other) => {
    const indices = new Set(other.pass.map(({ index }) => index));
    return ({ index }) => indices.has(index);
  };
  return meanTime(slow.pass.filter(sharedWith(fast))) / meanTime(fast.pass.filter(sharedWith(slow)));
}
