// From a file's content and the caller's options to the level that both entries return.

import { checkChoice, checkOptions, checkPoint, describe, invalid, wrong } from '../lib/check.js';
import { type Cell, HexGrid, NavMesh } from '../lib/index.js';
import { boundsOf, type Content, type Layer, type PlacedObject, settled, WHOLE } from './content.js';
import { type Coverage, cellsCovered } from './cover.js';
import { fileError, listOf } from './errors.js';
import { checkRules, type Rules } from './rules.js';
import { type Survey, surveyOf } from './survey.js';
import type { AsyncResolving, Filter, Level, LevelLayer, LevelObject, LevelOptions, WorldKind } from './types.js';
import { fitRules } from './vocabulary.js';
import { cellWorldOf, navMeshOf } from './worlds.js';

const OPTION_KEYS = ['walls', 'floor', 'costs', 'ignore', 'kind', 'coverage', 'name', 'resolve'];

export interface Settings {
  rules: Rules;
  kind?: WorldKind;
  coverage: Coverage;
  name: string;
}

/** `own` has the keys that this editor adds to the options and to a filter. */
export function settingsOf(
  caller: string,
  options: LevelOptions<Filter> & AsyncResolving,
  own: { options: string[]; filter: string[] },
): Settings {
  checkOptions(caller, options as Record<string, unknown>, [...OPTION_KEYS, ...own.options]);
  const { kind, coverage = 'any', name = '', resolve } = options;
  if (kind !== undefined) checkChoice('kind', kind, ['grid', 'hex', 'navmesh'], caller);
  checkChoice('coverage', coverage, ['any', 'center'], caller);
  if (typeof name !== 'string') throw wrong('name', 'a string', name);
  if (resolve !== undefined && typeof resolve !== 'function') throw wrong('resolve', 'a function', resolve);
  return { rules: checkRules(options, own.filter), kind, coverage, name };
}

function objectOf(placed: PlacedObject, layer: Layer): LevelObject {
  const { id, name, shape, tile, properties, position } = placed;
  const { points } = placed.outline(WHOLE);
  const { min, max } = boundsOf(points);
  const center = settled({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 });
  const facts = { id, name, class: placed.class, layer: layer.name, shape, tile, properties };
  return { ...facts, position, center, points, obstacles: [] };
}

function findObject(objects: LevelObject[], wanted: string | number, file: string): LevelObject {
  const found =
    objects.find(({ id, name }) => id === wanted || name === wanted) ??
    objects.find((object) => object.class === wanted);
  if (found) return found;
  const known = listOf(objects.flatMap((object) => [object.name, object.class]));
  throw fileError(
    'invalid-argument',
    file,
    '',
    `no object is called ${describe(wanted)}; the names and classes are ${known}`,
  );
}

function kindFor({ frame, shapes }: Survey, { kind, name }: Settings): WorldKind {
  const own = frame.lattice.stagger ? 'hex' : 'grid';
  if (kind === undefined) return Object.values(shapes).some((some) => some.length > 0) ? 'navmesh' : own;
  if (kind === own || kind === 'navmesh') return kind;
  throw fileError('unsupported', name, '', `the cells of this map make a '${own}' or a 'navmesh', but not a '${kind}'`);
}

/** Joined levels each have the same layers, which are listed once. */
function layersOf({ layers }: Content, { withWalls }: Survey): LevelLayer[] {
  const walled = new Set([...withWalls].map(({ name }) => name));
  const byName = new Map(layers.map((layer) => [`${layer.kind} ${layer.name}`, layer]));
  return [...byName.values()].map(({ name, kind, properties }) => ({
    name,
    kind,
    hasWalls: walled.has(name),
    properties,
  }));
}

export function levelOf(content: Content, settings: Settings): Level {
  const { coverage, name } = settings;
  const survey = surveyOf(content, fitRules(settings.rules, content, name), name);
  const { frame } = survey;
  const byPlaced = new Map(
    content.layers.flatMap((layer) => layer.objects.map((placed) => [placed, objectOf(placed, layer)] as const)),
  );
  const objects = [...byPlaced.values()];
  const { world, numbered } =
    kindFor(survey, settings) === 'navmesh'
      ? navMeshOf(survey, name)
      : { world: cellWorldOf(survey, coverage), numbered: [] };
  for (const [i, shape] of numbered.entries()) if (shape?.owner) byPlaced.get(shape.owner)?.obstacles.push(i + 1);

  const own = (cell: Cell) => (world instanceof HexGrid ? world.fromOffset(cell) : cell);
  const needCells = (caller: string): void => {
    if (world instanceof NavMesh)
      throw invalid(`${caller} needs a world of cells; load the level with kind: 'grid' or 'hex'`);
  };
  return {
    world,
    toWorld: (pixel) => frame.toWorld(checkPoint('the pixel', pixel)),
    toPixel: (point) => frame.toPixel(checkPoint('the point', point)),
    objects,
    object: (wanted) => findObject(objects, wanted, name),
    cellsOf(object) {
      needCells('cellsOf');
      if (!Array.isArray(object?.points)) throw wrong('the object', "one of the level's objects", object);
      const { points } = object;
      const line = points.length === 1 ? [points[0], points[0]] : points;
      const open = object.shape === 'polyline' || points.length === 1;
      return cellsCovered(frame, { points: line, open }, coverage).map(own);
    },
    cellOf(tile) {
      needCells('cellOf');
      if (!Number.isInteger(tile?.x) || !Number.isInteger(tile.y))
        throw wrong('the tile', '{ x, y } with whole numbers', tile);
      return own(frame.lattice.cellNear(frame.centerOfTile(tile)));
    },
    layers: layersOf(content, survey),
    properties: content.properties,
  };
}
