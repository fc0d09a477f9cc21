// Decides what each piece of a level is used for.

import { describe } from '../lib/check.js';
import { type Item, type Layer, WHOLE } from './content.js';
import { fileError } from './errors.js';
import { numberOf, textOf } from './fields.js';
import { type AnyFilter, type AnyRule, many, type Role, type Rules, refusalOf } from './rules.js';
import type { OneOrMore } from './types.js';

export interface Use {
  role: Role;
  part: number;
  cost: number;
}

function propertyOf(name: string, item: Item, layer: Layer): unknown {
  return [item, layer].find(({ properties }) => Object.hasOwn(properties, name))?.properties[name];
}

/** Old files keep every property as text. */
const isSet = (value: unknown): boolean => Boolean(value) && !/^(false|0)$/i.test(textOf(value));

function passes(filter: AnyFilter, item: Item, layer: Layer, role: string): boolean {
  const meets = <Value>(wanted: OneOrMore<Value> | undefined, has: readonly Value[]): boolean =>
    wanted === undefined || many(wanted).some((value) => has.includes(value));
  const met =
    meets(filter.layer, layer.names) &&
    meets(filter.class, [...item.classes, ...layer.classes]) &&
    meets(filter.name, [item.name]) &&
    meets(filter.shape, [item.shape]) &&
    meets(filter.tile ?? filter.value, item.ids);
  if (!met || filter.property === undefined) return met;
  const value = propertyOf(filter.property, item, layer);
  if (value === undefined || value === null) return false;
  if (filter.equals !== undefined) return many(filter.equals).some((wanted) => String(wanted) === textOf(value));
  return (role === 'costs' && filter.cost === undefined) || isSet(value);
}

/** Undefined when the rule does not take the item. For costs, the cost as it was given. */
function verdictOf(rule: AnyRule, item: Item, layer: Layer, role: string): unknown {
  if (typeof rule === 'function') {
    const { name, shape, tile } = item;
    const properties = { ...layer.properties, ...item.properties };
    const verdict = rule({ layer: layer.name, name, class: item.class, shape, tile, properties });
    return role === 'costs' ? (verdict ?? undefined) : verdict || undefined;
  }
  if (!passes(rule, item, layer, role)) return undefined;
  return role === 'costs' ? (rule.cost ?? propertyOf(rule.property as string, item, layer)) : true;
}

function checkUse(role: Role, item: Item, layer: Layer, verdict: unknown, file: string): number {
  if (layer.refusal) throw refusalOf(layer, role, file);
  const subject = `${role}: ${item.title} in the layer ${describe(layer.name)}`;
  if (item.shape === 'point' || item.shape === 'text' || (item.shape === 'polyline' && role !== 'walls')) {
    const remedy = `narrow the rule, or ignore: { shape: '${item.shape}' }`;
    throw fileError('unsupported', file, '', `${subject} is a ${item.shape}, which covers no ground; ${remedy}`);
  }
  const cost = role === 'costs' ? numberOf(verdict) : 1;
  if (cost > 0 && cost < Infinity) return cost;
  throw fileError(
    'invalid-argument',
    file,
    '',
    `${subject} costs ${describe(verdict)}, but a cost is a finite number above 0`,
  );
}

/** For each role, the first rule that takes the item or any of its collision shapes decides. */
export function usesOf(item: Item, layer: Layer, rules: Rules, file: string): Use[] {
  const wantsParts = (rule: AnyRule): boolean => typeof rule !== 'function' && rule.collision === true;
  const isIgnored = (piece: Item): boolean =>
    rules.ignore.some((rule) => (piece !== item || !wantsParts(rule)) && verdictOf(rule, piece, layer, 'ignore'));
  if (isIgnored(item)) return [];
  const usesIn = (role: Role): Use[] => {
    for (const rule of rules[role]) {
      const uses = (wantsParts(rule) ? item.parts : [item]).flatMap((piece, i) => {
        const verdict = verdictOf(rule, piece, layer, role);
        if (verdict === undefined || (piece !== item && isIgnored(piece))) return [];
        return { role, part: piece === item ? WHOLE : i, cost: checkUse(role, piece, layer, verdict, file) };
      });
      if (uses.length > 0) return uses;
    }
    return [];
  };
  const costs = usesIn('costs');
  // What the caller has given a cost is meant to be crossed, whatever its layer is called.
  const crossed = rules.guessed && costs.some(({ part }) => part === WHOLE);
  const walls = usesIn('walls').filter(({ part }) => !crossed || part !== WHOLE);
  return [...walls, ...usesIn('floor'), ...costs];
}
