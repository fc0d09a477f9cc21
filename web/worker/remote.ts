// Stands in for a world that lives in the thread.
import { checkSignal, invalid, wrong } from '../lib/check.js';
import type { BatchOptions, CellPathOptions } from '../lib/index.js';
import { copyOf } from './arguments.js';
import type { Line, Watchers } from './line.js';
import type { Call, Parts, Query } from './protocol.js';
import { assemble } from './results.js';

interface Address {
  line: Line;
  world: number;
}

const addresses = new WeakMap<object, Address>();
/** A path of cells is checked by the options that found it, but a message would not say which those were. */
const queries = new WeakMap<object, Query>();

const dropped = new FinalizationRegistry<Address>((address) => dispose(address).catch(() => {}));

export const addressOf = (value: unknown): Address | undefined => addresses.get(value as object);

async function dispose({ line, world }: Address): Promise<void> {
  if (!line.isClosed) await line.call({ world, method: 'dispose', given: [] });
}

/** Takes out of the last argument the options that stay on this side. */
function takeWatchers(method: string, given: unknown[]): Watchers {
  const options = given.at(-1);
  if (!/^(find|flowField|prepare|planTeam)/.test(method) || typeof options !== 'object' || options === null) return {};
  if (method === 'findPaths' && (options as BatchOptions).into !== undefined)
    throw invalid('a worker cannot write into the arrays of this thread; leave out "into"');
  if (!('signal' in options || (method === 'prepare' && 'onProgress' in options))) return {};
  const { signal, ...rest } = options as Watchers;
  const { onProgress } = rest;
  if (onProgress !== undefined && typeof onProgress !== 'function') throw wrong('onProgress', 'a function', onProgress);
  if (method === 'prepare') delete rest.onProgress;
  given[given.length - 1] = rest;
  return { signal: checkSignal(signal), onProgress };
}

/** Makes a call, and gives its result as the library would. */
export async function ask(line: Line, call: Omit<Call, 'id'>, watchers?: Watchers): Promise<unknown> {
  const reply = await line.call(call, watchers);
  const whole = (parts: Parts) =>
    parts.kind === 'world' ? standIn({ line, world: reply.id }, parts) : assemble(parts);
  if ('whole' in reply) return whole(reply.whole);
  for (const [key, parts] of Object.entries(reply.fields)) Reflect.set(reply.value as object, key, whole(parts));
  return reply.value;
}

async function callMethod(remote: object, method: string, given: unknown[]): Promise<unknown> {
  const address = addressOf(remote) as Address;
  if (method === 'dispose') return dispose(address);
  const { line, world } = address;
  const watchers = takeWatchers(method, given);
  const path = given[0] as { points?: object; links?: object } | undefined;
  const query = method === 'isPathClear' ? queries.get(path?.points ?? (path as object)) : undefined;
  const foundBy = copyOf(query) as Query | undefined;
  // The rest of a result, such as its trace, has no bearing on whether it is clear.
  if (method === 'isPathClear' && path?.points) given[0] = { points: path.points, links: path.links };
  const copies = copyOf(given) as unknown[];
  const known = (given[2] as CellPathOptions | undefined)?.known;
  const result = await ask(line, { world, method, given: copies, foundBy }, watchers);
  if (method === 'findCellPath' || (method === 'findPath' && 'addNode' in remote)) {
    // The check reads what the unit knows by then, so that array stays the caller's own.
    const options = { ...(copies[2] as object), ...(known && { known }) };
    queries.set((result as { points: object }).points, { method, options });
  }
  return result;
}

function standIn(address: Address, { fixed, methods, getters }: Extract<Parts, { kind: 'world' }>): object {
  const remote = { ...fixed };
  for (const method of methods) {
    Object.defineProperty(remote, method, { value: (...given: unknown[]) => callMethod(remote, method, given) });
  }
  for (const getter of getters) Object.defineProperty(remote, getter, { get: () => callMethod(remote, getter, []) });
  addresses.set(remote, address);
  dropped.register(remote, address);
  return remote;
}
