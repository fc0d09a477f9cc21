// What a result must look like, beside an oracle's answer. Node's assertions cost far less in a loop than `expect`.
import assert from 'node:assert/strict';
import { TautlineError } from 'tautline';
import { faultInCells } from './cells.js';
import { key, lengthOf, same } from './geometry.js';

export function assertClose(actual, expected, tolerance, what) {
  const close = actual === expected || Math.abs(actual - expected) <= tolerance;
  assert.ok(close, `${what} is ${actual}, not ${expected}`);
}

export function assertLegal(fault, points) {
  if (fault !== null) assert.fail(`the path ${points.map(key).join(' ')} is illegal: ${fault}`);
}

/** Runs `check`, and puts the query in front of its complaint. */
export function about(label, from, to, check) {
  try {
    check();
  } catch (error) {
    throw new Error(`${label} from ${key(from)} to ${key(to)}: ${error.message}`, { cause: error });
  }
}

/**
 * Checks a result against the `{ status, cost }` that is expected.
 * `faultIn` judges its points. A method that is not `optimal` may exceed the cost, but never beat it.
 */
export function assertResult(result, { from, to, expected, faultIn, optimal = true, tolerance = 1e-9 }) {
  const { status, points, distance, cost } = result;
  assert.equal(status, expected.status, `the status is ${status}, not ${expected.status}`);
  if (status !== 'found') {
    assert.ok(points.length === 0 && distance === Infinity && cost === Infinity, `${status} comes with a path`);
    return;
  }
  assert.ok(same(points[0], from) && same(points.at(-1), to), `the path is ${points.map(key).join(' ')}`);
  assert.ok(!points.some((p, i) => i > 0 && same(p, points[i - 1])), `a point repeats in ${points.map(key).join(' ')}`);
  assertLegal(faultIn(points), points);
  assertClose(distance, lengthOf(points), tolerance, 'the distance, beside the length of the points,');
  assertClose(cost, distance, tolerance, 'the cost, beside the distance,');
  assert.equal(result.optimal, optimal, `optimal is ${result.optimal}`);
  assertClose(optimal ? cost : Math.min(cost, expected.cost), expected.cost, tolerance, 'the cost');
}

/** Runs one any-angle query by a method from `methodsFor`, and checks it. */
export function assertPath(world, { label, options, optimal }, { space, from, to, ...rest }) {
  about(label, from, to, () => {
    const faultIn = (points) => space.faultIn(points);
    assertResult(world.findPath(from, to, options), { from, to, optimal, faultIn, ...rest });
  });
}

/** The same for a cell path. */
export function assertCellPath(grid, { label, options, optimal }, { rows, diagonal, from, to, ...rest }) {
  about(label, from, to, () => {
    const faultIn = (cells) => faultInCells(rows, cells, diagonal);
    assertResult(grid.findCellPath(from, to, { ...options, diagonal }), { from, to, optimal, faultIn, ...rest });
  });
}

/** The TautlineError that `mistake` must throw. */
export function errorFrom(mistake) {
  try {
    mistake();
  } catch (error) {
    if (!(error instanceof TautlineError)) throw error;
    assert.ok(error.name === 'TautlineError' && /^[a-z-]+$/.test(error.code), `the code is ${error.code}`);
    return error;
  }
  return assert.fail('nothing was thrown');
}
