// Checks a scene from outside, and says which field is at fault.

import * as v from 'valibot';
import { TautlineError } from '../lib/index.js';
import { parseJson } from '../text/json.js';
import { excerpt } from './format.js';
import {
  hasGraph,
  isPlane,
  isTiled,
  isVaried,
  layersOf,
  MAX_GOALS,
  MAX_NODES,
  MAX_SEARCHES,
  MAX_TILED_SIDE,
  type Scene,
  type SceneInput,
  sceneError,
} from './scene.js';
import { type SceneUnit, UNITS } from './terrain.js';

const SCENE_VERSION = 1;
const MAX_GRID_SIDE = 4096;
/** In JSON, which a short link can unfold into. */
const MAX_OBJECTS = 500_000;
const FARTHEST = 1e12;
const coordinate = v.pipe(v.number(), v.minValue(-FARTHEST), v.maxValue(FARTHEST));
const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(FARTHEST));
const point = v.strictObject({ x: coordinate, y: coordinate });
const points = (least: number) => v.pipe(v.array(point), v.minLength(least, `needs at least ${least} points`));
const text = (most: number) => v.pipe(v.string(), v.maxLength(most, `is longer than ${most} characters`));
const flag = v.optional(v.boolean());

const whole = (least: number, most: number) =>
  v.pipe(v.number(), v.integer('must be a whole number'), v.minValue(least), v.maxValue(most));
const few = (most: number) => v.pipe(v.array(point), v.maxLength(most, `holds at most ${most} points`));

const rowsOf = (pattern: RegExp, marks: string, side = MAX_GRID_SIDE) =>
  v.pipe(
    v.array(v.pipe(text(side), v.regex(pattern, `must be made of ${marks}`))),
    v.minLength(1, 'needs at least one row'),
    v.maxLength(side, `has more than ${side} rows`),
    v.check((all) => all.every((row) => row.length === all[0]?.length), 'must all have the same length'),
  );

const levels = v.optional(rowsOf(/^[.1-9]+$/, '"." and the digits 1 to 9'));
const layers = v.strictObject({
  height: levels,
  threat: levels,
  oneWay: v.optional(rowsOf(/^[.0-7]+$/, '"." and the digits 0 to 7')),
  avoid: v.optional(rowsOf(/^[.x]+$/, '"." and "x"')),
});
const tiles = (side: number) => ({
  rows: rowsOf(/^[.#=:%~]+$/, '".", "#", "=", ":", "%" and "~"', side),
  layers: v.optional(layers),
});

const node = whole(0, MAX_NODES);
const edge = v.strictObject({ from: node, to: node, cost: v.optional(amount), oneWay: flag });

const search = v.strictObject({
  algorithm: text(40),
  variant: v.optional(text(40)),
  diagonal: v.optional(text(40)),
  partition: v.optional(text(40)),
  heuristic: v.optional(text(40)),
  weight: v.optional(amount),
  beamWidth: v.optional(amount),
  stretch: v.optional(amount),
  integerCosts: flag,
  size: v.optional(whole(1, 64)),
  unit: v.optional(v.picklist(Object.keys(UNITS) as SceneUnit[])),
  threat: v.optional(amount),
  climb: v.optional(amount),
  maxClimb: v.optional(amount),
  turnCost: v.optional(amount),
  avoid: flag,
  closest: flag,
  within: v.optional(amount),
  approach: flag,
  fromBlocked: flag,
});

const show = v.object({
  mesh: flag,
  grid: flag,
  search: flag,
  shortest: flag,
  range: v.optional(amount),
  flow: flag,
  level: v.optional(whole(0, 31)),
});

const motion = v.strictObject({ by: point, seconds: v.pipe(amount, v.minValue(0.1)) });
const link = v.strictObject({ from: point, to: point, cost: v.optional(amount), oneWay: flag, enabled: flag });

const schema = v.strictObject({
  version: v.optional(v.literal(SCENE_VERSION), SCENE_VERSION),
  title: v.optional(text(200)),
  note: v.optional(text(2000)),
  world: v.variant('kind', [
    v.strictObject({ kind: v.literal('grid'), ...tiles(MAX_GRID_SIDE) }),
    v.strictObject({
      kind: v.literal('hex'),
      ...tiles(MAX_TILED_SIDE),
      orientation: v.optional(v.picklist(['pointy', 'flat'])),
      stagger: v.optional(v.picklist(['odd', 'even'])),
    }),
    v.strictObject({ kind: v.literal('triangle'), ...tiles(MAX_TILED_SIDE) }),
    v.strictObject({
      kind: v.literal('graph'),
      size: v.pipe(
        point,
        v.check(({ x, y }) => x > 0 && y > 0, 'must be above 0 both ways'),
      ),
      nodes: v.pipe(few(MAX_NODES), v.minLength(1, 'needs a node')),
      edges: v.array(edge),
    }),
    v.strictObject({
      kind: v.literal('polygons'),
      boundary: v.pipe(v.array(points(3)), v.minLength(1, 'needs a ring')),
    }),
    v.strictObject({ kind: v.literal('mesh'), text: v.string() }),
  ]),
  obstacles: v.optional(v.array(v.strictObject({ points: points(3), motion: v.optional(motion) })), () => []),
  walls: v.optional(v.array(v.strictObject({ points: points(2) })), () => []),
  links: v.optional(v.array(link), () => []),
  from: point,
  to: point,
  goals: v.optional(few(MAX_GOALS)),
  waypoints: v.optional(few(MAX_NODES)),
  radius: v.optional(amount, 0),
  searches: v.optional(
    v.pipe(
      v.array(search),
      v.minLength(1, 'needs at least one search'),
      v.maxLength(MAX_SEARCHES, `holds at most ${MAX_SEARCHES} searches`),
    ),
    () => [{ algorithm: 'polyanya' }],
  ),
  // A layer changes no path, so one that this version does not know is dropped rather than refused.
  show: v.optional(show, () => ({})),
  code: v.optional(v.string()),
});

function explain(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue);
  const subject = field ? `the scene's "${excerpt(field)}"` : 'the scene';
  if (issue.expected === 'never') return `${subject} is not a known field: it is misspelt, or from a newer Tautline`;
  if (issue.received === 'undefined') return `${subject} is missing`;
  if (!issue.message.startsWith('Invalid')) return `${subject} ${issue.message}`;
  return `${subject} is ${excerpt(issue.received)}, but must be ${issue.expected}`;
}

function unfold(json: string): unknown {
  if (json.split('{', MAX_OBJECTS + 2).length > MAX_OBJECTS + 1)
    throw new TautlineError('too-large', `the scene has more than ${MAX_OBJECTS} points and shapes`);
  return parseJson(json.replace(/^\uFEFF/, ''), (line, cause) => {
    throw new TautlineError('bad-format', `the scene${line ? `, line ${line}` : ''}: ${cause}`, line || undefined);
  });
}

/** The field that is sound in itself but does not go with the rest, and why. */
function misfitOf(scene: Scene): [field: string, cause: string] | undefined {
  const { world } = scene;
  const foreign = {
    obstacles: !isPlane(world),
    walls: !isPlane(world),
    links: world.kind === 'graph',
    waypoints: world.kind !== 'polygons' && world.kind !== 'mesh',
  };
  for (const field of Object.keys(foreign) as (keyof typeof foreign)[]) {
    if (foreign[field] && scene[field]?.length) return [field, `cannot lie on a world of kind "${world.kind}"`];
  }
  if (world.kind === 'graph') {
    const stray = world.edges.findIndex(({ from, to }) => from === to || Math.max(from, to) >= world.nodes.length);
    return stray < 0
      ? undefined
      : [`world.edges.${stray}`, `must join two of the nodes 0 to ${world.nodes.length - 1}`];
  }
  const sizeOf = (rows: string[]): string => `${rows[0]?.length} by ${rows.length}`;
  const size = isTiled(world) && sizeOf(world.rows);
  const odd = Object.entries(layersOf(world)).find(([, rows]) => rows && sizeOf(rows) !== size);
  return odd && [`world.layers.${odd[0]}`, `is ${sizeOf(odd[1])}, but the world is ${size}`];
}

/** Checks a scene, given as an object or as JSON text, and returns a copy with its defaults filled in. */
export function parseScene(input: unknown): Scene {
  const value = typeof input === 'string' ? unfold(input) : input;
  const version = (value as { version?: unknown } | null | undefined)?.version;
  if (typeof version === 'number' && version > SCENE_VERSION) {
    throw sceneError(`the scene has format version ${version}, and this Tautline reads up to ${SCENE_VERSION}`);
  }
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (!parsed.success) throw sceneError(explain(parsed.issues[0]));
  const scene = parsed.output;
  const misfit = misfitOf(scene);
  if (misfit) throw sceneError(`the scene's "${misfit[0]}" ${misfit[1]}`);
  const { world } = scene;
  const needsCells = !isPlane(world) || hasGraph(scene) || isVaried(world);
  return needsCells && !(value as SceneInput).searches ? { ...scene, searches: [{ algorithm: 'astar' }] } : scene;
}
