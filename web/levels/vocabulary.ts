// Holds the rules to the names that a level has, and finds its walls when the caller names none.

import { describe } from '../lib/check.js';
import type { Content } from './content.js';
import { fileError, listOf } from './errors.js';
import { type AnyFilter, many, type Rules, refusalOf } from './rules.js';

export const USUAL_NAMES = /^(walls?|collisions?|colliders?|collides?|collidable|obstacles?|solids?|blocked)$/i;

function vocabularyOf({ layers, defined, hasTile }: Content) {
  const wholes = [
    ...defined,
    ...layers.flatMap(({ sheet, objects }) => [...(sheet?.items.values() ?? []), ...objects]),
  ];
  const items = wholes.flatMap((item) => [item, ...item.parts]);
  return {
    layer: new Set(layers.flatMap(({ names }) => names)),
    class: new Set([...layers, ...items].flatMap(({ classes }) => classes)),
    name: new Set(items.map(({ name }) => name)),
    property: new Set([...layers, ...items].flatMap(({ properties }) => Object.keys(properties))),
    value: new Set(items.flatMap(({ ids }) => ids)),
    hasTile,
    collision: wholes.some(({ parts }) => parts.length > 0),
  };
}

type Vocabulary = ReturnType<typeof vocabularyOf>;

function summaryOf(known: Vocabulary, { layers }: Content): string {
  const values = [...known.value].filter((value) => typeof value === 'string');
  return [
    `It has the layers ${listOf(layers.map(({ name }) => name))}`,
    values.length > 0 && `the IntGrid values ${listOf(values)}`,
    `classes: ${listOf(known.class)}`,
    `properties: ${listOf(known.property)}`,
    known.collision && 'and tiles with collision shapes',
  ]
    .filter(Boolean)
    .join('; ');
}

function usualWalls(known: Vocabulary): AnyFilter[] {
  const named = (key: 'layer' | 'class' | 'property' | 'value'): AnyFilter[] =>
    [...known[key]].filter((name) => USUAL_NAMES.test(String(name))).map((name) => ({ [key]: name }));
  const shapes = known.collision ? [{ collision: true }] : [];
  return [...shapes, ...named('layer'), ...named('class'), ...named('property'), ...named('value')];
}

/** What the filter names that the level lacks. */
function lackOf(filter: AnyFilter, known: Vocabulary): string | undefined {
  if (filter.collision && !known.collision) return 'no tile has collision shapes';
  const stray = many(filter.tile).find((id) => !known.hasTile?.(id));
  if (stray !== undefined)
    return `its tilesets have no tile ${stray}; a tile's global id is its own plus its tileset's firstgid`;
  for (const key of ['layer', 'class', 'name', 'property', 'value'] as const) {
    const absent = many<string | number>(filter[key]).find((name) => !(known[key] as Set<unknown>).has(name));
    if (absent === undefined) continue;
    const others = key === 'name' || key === 'value' ? ` (only ${listOf(known[key])})` : '';
    return `this level has no ${key} ${describe(absent)}${others}`;
  }
  return undefined;
}

/** Fills in the usual walls, and refuses a rule that names what the level does not have. */
export function fitRules(rules: Rules, content: Content, file: string): Rules {
  const known = vocabularyOf(content);
  const refuse = (cause: string) => fileError('invalid-argument', file, '', `${cause}. ${summaryOf(known, content)}`);
  for (const role of ['walls', 'floor', 'costs', 'ignore'] as const) {
    for (const rule of rules[role]) {
      if (typeof rule === 'function') continue;
      const lack = rule.optional ? undefined : lackOf(rule, known);
      if (lack) throw refuse(`${role}: ${lack}`);
      const picture = content.layers.find(
        ({ kind, name }) => kind === 'picture' && many(rule.layer).some((given) => `/${name}`.endsWith(`/${given}`)),
      );
      if (picture && role !== 'ignore') throw refusalOf(picture, role, file);
    }
  }
  if (!rules.guessed) return rules;
  const walls = usualWalls({
    ...known,
    layer: new Set(content.layers.flatMap((layer) => (layer.kind === 'picture' ? [] : layer.names))),
  });
  if (walls.length === 0)
    throw refuse('nothing in this level has a usual name for walls, so give walls, or [] for none');
  return { ...rules, walls };
}
