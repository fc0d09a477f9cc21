// The scene: everything that a picture is made from, as plain JSON. People keep scenes in links, files and
// slides, so a field keeps its name and meaning for ever. web/docs/playground.md says how the format may grow.

import * as v from 'valibot';
import { type Point, TautlineError } from '../lib/index.js';

export const SCENE_VERSION = 1;
export const MAX_SEARCHES = 4;
export const MAX_GRID_SIDE = 4096;

/** Square cells of side 1, a string a row: '#' is blocked and '.' is open. */
export interface GridWorld {
  kind: 'grid';
  rows: string[];
}

/** Free space is where an odd number of the rings overlap. */
export interface PolygonWorld {
  kind: 'polygons';
  boundary: Point[][];
}

/** The text of a `.mesh` or `.poly` file. */
export interface MeshWorld {
  kind: 'mesh';
  text: string;
}

export type SceneWorld = GridWorld | PolygonWorld | MeshWorld;

export interface SceneObstacle {
  points: Point[];
  /** The obstacle glides by this offset and back, once in so many seconds. */
  motion?: { by: Point; seconds: number };
}

/** An open line that blocks, with no thickness. */
export interface SceneWall {
  points: Point[];
}

export interface SceneLink {
  from: Point;
  to: Point;
  cost?: number;
  oneWay?: boolean;
  enabled?: boolean;
}

/** One panel of the picture. The names are the library's, and are checked when the search is run. */
export interface SceneSearch {
  algorithm: string;
  variant?: string;
  diagonal?: string;
  partition?: string;
}

export interface SceneLayers {
  /** The convex polygons. Default: shown for the algorithms that search them. */
  mesh?: boolean;
  /** The lines between cells. Default: shown where the mesh is not. */
  grid?: boolean;
  /** What the search did. Default true. */
  search?: boolean;
  /** The shortest any-angle path, and the excess over it, where a search's path is longer. Default true. */
  shortest?: boolean;
}

export interface Scene {
  version: typeof SCENE_VERSION;
  title?: string;
  note?: string;
  world: SceneWorld;
  obstacles: SceneObstacle[];
  walls: SceneWall[];
  links: SceneLink[];
  from: Point;
  to: Point;
  radius: number;
  searches: SceneSearch[];
  show: SceneLayers;
  /** What the playground's code panel holds, when it was edited. Nothing runs it unasked. */
  code?: string;
}

/** A scene with its optional parts left out. */
export type SceneInput = Pick<Scene, 'world' | 'from' | 'to'> & Partial<Scene>;

const FARTHEST = 1e12;
const coordinate = v.pipe(v.number(), v.minValue(-FARTHEST), v.maxValue(FARTHEST));
const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(FARTHEST));
const point = v.strictObject({ x: coordinate, y: coordinate });
const points = (least: number) => v.pipe(v.array(point), v.minLength(least, `needs at least ${least} points`));
const text = (most: number) => v.pipe(v.string(), v.maxLength(most, `is longer than ${most} characters`));
const flag = v.optional(v.boolean());

const rows = v.pipe(
  v.array(v.pipe(text(MAX_GRID_SIDE), v.regex(/^[.#]+$/, 'must be made of "." and "#"'))),
  v.minLength(1, 'needs at least one row'),
  v.maxLength(MAX_GRID_SIDE, `has more than ${MAX_GRID_SIDE} rows`),
  v.check((all) => all.every((row) => row.length === all[0]?.length), 'must all have the same length'),
);

const search = v.strictObject({
  algorithm: text(40),
  variant: v.optional(text(40)),
  diagonal: v.optional(text(40)),
  partition: v.optional(text(40)),
});

const motion = v.strictObject({ by: point, seconds: v.pipe(amount, v.minValue(0.1)) });
const link = v.strictObject({ from: point, to: point, cost: v.optional(amount), oneWay: flag, enabled: flag });

const schema = v.strictObject({
  version: v.optional(v.literal(SCENE_VERSION), SCENE_VERSION),
  title: v.optional(text(200)),
  note: v.optional(text(2000)),
  world: v.variant('kind', [
    v.strictObject({ kind: v.literal('grid'), rows }),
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
  show: v.optional(v.object({ mesh: flag, grid: flag, search: flag, shortest: flag }), () => ({})),
  code: v.optional(v.string()),
});

export function sceneError(message: string): TautlineError {
  return new TautlineError('invalid-argument', message);
}

const shorten = (words: string): string => (words.length > 60 ? `${words.slice(0, 60)}…` : words);

function explain(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue);
  const subject = field ? `the scene's "${shorten(field)}"` : 'the scene';
  if (issue.expected === 'never') return `${subject} is not a known field: it is misspelt, or from a newer Tautline`;
  if (issue.received === 'undefined') return `${subject} is missing`;
  if (!issue.message.startsWith('Invalid')) return `${subject} ${issue.message}`;
  return `${subject} is ${shorten(issue.received)}, but must be ${issue.expected}`;
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw sceneError(`the scene is not valid JSON: ${(error as Error).message}`);
  }
}

/** Checks a scene, given as an object or as JSON text, and returns a copy with its defaults filled in. */
export function parseScene(input: unknown): Scene {
  const value = typeof input === 'string' ? parseJson(input) : input;
  const version = (value as { version?: unknown } | null | undefined)?.version;
  if (typeof version === 'number' && version > SCENE_VERSION) {
    throw sceneError(`the scene has format version ${version}, and this Tautline reads up to ${SCENE_VERSION}`);
  }
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (!parsed.success) throw sceneError(explain(parsed.issues[0]));
  return parsed.output;
}

/** Whether anything lies on top of the scene's world. */
export function hasShapes(scene: Scene): boolean {
  return scene.obstacles.length + scene.walls.length + scene.links.length > 0;
}
