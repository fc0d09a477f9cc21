// The caller's rules, and the checks on their form.

import { checkChoice, checkOptions, describe, invalid, wrong } from '../lib/check.js';
import type { Layer } from './content.js';
import { fileError, isRecord } from './errors.js';
import type { Filter, LevelOptions, OneOrMore, Piece } from './types.js';

export type Role = 'walls' | 'floor' | 'costs';

/** Every key that a filter has for either editor. */
export interface AnyFilter extends Filter {
  tile?: OneOrMore<number>;
  value?: OneOrMore<number | string>;
  collision?: boolean;
  cost?: number;
}

export type AnyRule = AnyFilter | ((piece: Piece) => unknown);

export type Rules = Record<Role | 'ignore', AnyRule[]> & { guessed: boolean };

const FILTER_KEYS = ['layer', 'class', 'name', 'shape', 'property', 'equals', 'optional'];
const SHAPES = ['cell', 'rectangle', 'ellipse', 'capsule', 'polygon', 'polyline', 'point', 'tile', 'text'];

export const many = <Value>(values: OneOrMore<Value> | undefined): readonly Value[] =>
  values === undefined ? [] : Array.isArray(values) ? values : [values as Value];

const TYPES: Record<string, string[]> = {
  tile: ['number'],
  value: ['number', 'string'],
  equals: ['string', 'number', 'boolean'],
  optional: ['boolean'],
  collision: ['boolean'],
  cost: ['number'],
};

function checkRule(role: string, rule: unknown, ownKeys: string[]): AnyRule {
  if (typeof rule === 'function') return rule as AnyRule;
  const isCost = role === 'costs';
  if (typeof rule === 'string' && !isCost) return { layer: rule };
  const example = isCost ? "{ property: 'cost' } or { layer: 'Mud', cost: 3 }" : "'Walls' or { property: 'solid' }";
  if (!isRecord(rule)) throw wrong(`a rule of ${role}`, `such as ${example}`, rule);
  checkOptions(`a rule of ${role}`, rule, [...FILTER_KEYS, ...ownKeys, ...(isCost ? ['cost'] : [])]);
  for (const [key, given] of Object.entries(rule)) {
    const types = TYPES[key] ?? ['string'];
    const members = /^(property|optional|collision|cost)$/.test(key) && given !== undefined ? [given] : many(given);
    for (const member of members) {
      if (!types.includes(typeof member)) throw wrong(`${key} in a rule of ${role}`, `a ${types.join(' or ')}`, member);
      if (key === 'shape') checkChoice('shape', member, SHAPES, `a rule of ${role}`);
    }
  }
  const conditions = Object.keys(rule).filter((key) => rule[key] !== undefined && key !== 'optional' && key !== 'cost');
  if (conditions.length === 0) throw invalid(`a rule of ${role} has no condition, such as ${example} has`);
  if (rule.equals !== undefined && rule.property === undefined) throw invalid(`equals needs a property in ${role}`);
  if (isCost && (rule.cost ?? rule.property) === undefined) throw invalid(`a rule of costs must be such as ${example}`);
  return rule;
}

/** `ownKeys` are the keys that a filter has for this editor alone. */
export function checkRules(options: LevelOptions<Filter>, ownKeys: string[]): Rules {
  const check = (role: Role | 'ignore') => many<unknown>(options[role]).map((rule) => checkRule(role, rule, ownKeys));
  const guessed = options.walls === undefined;
  return { walls: check('walls'), floor: check('floor'), costs: check('costs'), ignore: check('ignore'), guessed };
}

export const refusalOf = (layer: Layer, role: Role, file: string): Error =>
  fileError('unsupported', file, '', `${role}: the layer ${describe(layer.name)} ${layer.refusal}`);
