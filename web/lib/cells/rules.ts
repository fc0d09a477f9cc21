// A cell query's options, checked, and laid out in the module's memory as tl_CellRules.
import { type BaseWorld, handleOf } from '../base-world.js';
import {
  checkArray,
  checkBoolean,
  checkChoice,
  checkDistance,
  checkOptions,
  checkWhole,
  invalid,
  wrong,
} from '../check.js';
import type { Address } from '../exports.js';
import { type Rules, type Settings, settle } from '../settings.js';
import type { Point } from '../types.js';
import { ADDED_LAYERS, checkEachCell, layersOf, TERRAIN_TYPES, terrainsOf } from './layers.js';
import { cellOf, indexAt, type Layout, placeAll } from './layout.js';
import type { CellPathOptions, FlowFieldOptions } from './types.js';

// As tl_CellTask.
export const PATH = 0;
export const RANGE = 1;
export const FIELD = 2;
export const CHECK = 3;

const moveKeys = 'diagonal costs layers avoid size integerCosts slope known unknown';
const keysOfTask = [
  `algorithm ${moveKeys} turnCost fromBlocked heuristic weight beamWidth stretch closest snap within approach maxExpansions trace`,
  `${moveKeys} turnCost fromBlocked`,
  `${moveKeys} approach maxCost`,
].map((keys) => keys.split(' '));
const plainKeys = ['algorithm', 'diagonal', 'closest', 'snap', 'within', 'maxExpansions', 'trace'];

// In the order of tl_Heuristic, after the default.
const heuristics = ['manhattan', 'octile', 'euclidean', 'chebyshev', 'zero'];

type AnyOptions<C> = CellPathOptions<C> & FlowFieldOptions<C>;

function entriesOf(what: string, table: unknown): [string, unknown][] {
  if (Object.prototype.toString.call(table) !== '[object Object]' && !Array.isArray(table)) {
    throw wrong(what, 'an object with a number for each name', table);
  }
  return Object.entries(table as object);
}

function pricesOf(world: BaseWorld, costs: unknown): number[] {
  const names = terrainsOf(world);
  const prices = new Array<number>(TERRAIN_TYPES).fill(0);
  for (const [name, cost] of entriesOf('costs', costs)) {
    if (typeof cost !== 'number' || !(cost >= 1e-15)) throw wrong(`costs.${name}`, 'above 0, or Infinity', cost);
    // A type that the world lacks may be painted while the search is open, so it is numbered now if there is room.
    if (!names.map(String).includes(name) && names.length < TERRAIN_TYPES / 2) names.push(name);
    const type = names.map(String).indexOf(name);
    if (type >= 0) prices[type] = cost;
  }
  return prices;
}

function weightsOf(world: BaseWorld, layers: unknown): number[] {
  const names = layersOf(world);
  const weights = new Array<number>(ADDED_LAYERS).fill(0);
  for (const [name, weight] of entriesOf('layers', layers)) {
    checkChoice(
      'layer',
      name,
      names.filter((other) => other !== null),
      'this world',
    );
    weights[names.indexOf(name)] = checkDistance(`layers.${name}`, weight);
  }
  return weights;
}

function rulesOf<C>(world: BaseWorld, layout: Layout<C>, task: number, options: AnyOptions<C>, caller: string): Rules {
  const never = Number.POSITIVE_INFINITY;
  const { costs = true, layers = {}, avoid = [], known, unknown = 'open', heuristic, maxCost = never } = options;
  const { weight = 1, turnCost = 0, size = 1, beamWidth, stretch } = options;
  const slope = checkOptions('slope', options.slope, ['up', 'down', 'maxUp', 'maxDown']);
  const { up = 0, down = 0, maxUp = never, maxDown = never } = slope;
  const flag = (name: 'integerCosts' | 'approach' | 'fromBlocked'): number =>
    options[name] === undefined ? 0 : +checkBoolean(name, options[name]);
  const count = (name: string, value: unknown): number =>
    value === undefined ? 0 : Math.min(checkWhole(name, value, 1), 2 ** 31);
  if (beamWidth !== undefined && options.algorithm !== 'beam') throw invalid("beamWidth needs algorithm: 'beam'");

  const prices = typeof costs === 'boolean' ? [] : pricesOf(world, costs);
  const numbers = [
    checkDistance('weight', weight),
    checkDistance('turnCost', turnCost),
    checkDistance('slope.up', up),
    checkDistance('slope.down', down),
    checkDistance('slope.maxUp', maxUp, true),
    checkDistance('slope.maxDown', maxDown, true),
    checkDistance(task === RANGE ? 'the budget' : 'maxCost', maxCost, true),
    ...weightsOf(world, layers),
  ];
  const cellCount = known === undefined ? 0 : checkEachCell('known', known, layout.width * layout.height).length;
  const avoided = placeAll(layout, 'avoid', checkArray('avoid', 'an array of cells', avoid))
    .map((place) => indexAt(layout, place))
    .filter((index) => index >= 0);
  const isCalled = typeof heuristic === 'function';
  const words = [
    avoided.length,
    count('size', size),
    count('beamWidth', beamWidth),
    count('stretch', stretch),
    isCalled ? 6 : heuristic === undefined ? 0 : 1 + checkChoice('heuristic', heuristic, heuristics, caller),
  ];
  const flags =
    flag('integerCosts') |
    (checkChoice('value for unknown cells', unknown, ['open', 'blocked'], caller) << 8) |
    (flag('approach') << 16) |
    (flag('fromBlocked') << 24);

  return {
    world,
    estimate: isCalled ? (cell, goal) => heuristic(cellOf(layout, cell), cellOf(layout, goal)) : undefined,
    lend(use: (rules: Address) => void, asTask = task): void {
      const { core } = handleOf(world);
      const pricesAt = 232;
      const avoidAt = pricesAt + 8 * prices.length;
      const knownAt = avoidAt + 4 * avoided.length;
      core.lend(knownAt + cellCount, (block) => {
        core.doubles.set(numbers, block / 8);
        const addresses = [prices.length && block + pricesAt, cellCount && block + knownAt, block + avoidAt];
        core.words.set([...addresses, ...words, asTask, flags], block / 4 + 46);
        core.doubles.set(prices, (block + pricesAt) / 8);
        core.words.set(avoided, (block + avoidAt) / 4);
        if (known)
          core.bytes.set(isBytes(known) ? known : Uint8Array.from(known, (value) => +!!value), block + knownAt);
        use(block);
      });
    },
  };
}

function isBytes(values: ArrayLike<unknown>): values is Uint8Array {
  return (values as Uint8Array).BYTES_PER_ELEMENT === 1;
}

export function cellSettings<C>(
  world: BaseWorld,
  layout: Layout<C>,
  task: number,
  caller: string,
  given: object | undefined,
  fixed?: AnyOptions<C>,
): Settings {
  const keys = keysOfTask[task] as (keyof AnyOptions<C>)[];
  const accepted = layout.lacks.length > 0 ? keys.filter((key) => !layout.lacks.includes(key)) : keys;
  const checked = checkOptions<AnyOptions<C>>(caller, given, accepted);
  const options = fixed ? { ...checked, ...fixed } : checked;
  const settings = settle(true, options, caller);
  if (layout.lacks.length > 0) settings.convert = ({ x, y }: Point) => layout.cell(x, y);
  if (task !== PATH || Object.keys(options).some((key) => !plainKeys.includes(key))) {
    settings.rules = rulesOf(world, layout, task, options, caller);
  }
  return settings;
}
