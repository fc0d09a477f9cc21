// The panels that the settings ask for: each one's algorithm, with its choices and its options.

import type { AlgorithmInfo } from '../lib/index.js';
import { findAlgorithm } from '../view/algorithms.js';
import { OPTION_NAMES, OPTIONS, type OptionName, type OptionValue, withOption } from '../view/options.js';
import { type Scene, type SceneSearch, sceneError } from '../view/scene.js';
import { numberIn, type Settings, wordIn, wordsIn, wrongSetting } from './values.js';

/** The choices that a search can have, and which algorithms have a use for each. */
const CHOICES = {
  variant: (info: AlgorithmInfo) => info.variants.length > 0,
  diagonal: (info: AlgorithmInfo) => info.finds === 'cells',
  partition: (info: AlgorithmInfo) => info.worlds.includes('navmesh'),
};

function optionFrom(pair: string): [OptionName, OptionValue] {
  const [name, text = 'true', extra] = pair.split('=') as [OptionName, string?, string?];
  if (!OPTION_NAMES.includes(name) || extra !== undefined)
    throw wrongSetting('options', pair, `NAME or NAME=VALUE, with a name among ${OPTION_NAMES.join(', ')}`);
  const get = (): string => text;
  const { usual, choices } = OPTIONS[name];
  if (choices) return [name, wordIn(get, name, Object.keys(choices)) as string];
  if (typeof usual === 'number') return [name, numberIn(get, name) as number];
  return [name, wordIn(get, name, ['true', 'false']) === 'true'];
}

/** Reads "unit=boat size=2; closest": the options of each panel, with a semicolon between two. */
function optionsIn(get: Settings): [OptionName, OptionValue][][] {
  const pairsOf = (group: string): string[] => group.replace(/\s*=\s*/g, '=').match(/[^\s,]+/g) ?? [];
  return (
    get('options')
      ?.split(';')
      .map((group) => pairsOf(group).map(optionFrom)) ?? []
  );
}

/** One group of options goes to every panel, and each option of it to those that have a use for it. */
export function withOptions(scene: Scene, get: Settings): SceneSearch[] {
  const groups = optionsIn(get);
  const { searches } = scene;
  if (groups.length > 1 && groups.length !== searches.length)
    throw sceneError(`there are ${searches.length} panels, but options for ${groups.length}`);
  const takes = ({ algorithm }: SceneSearch, name: OptionName): boolean => {
    const info = findAlgorithm(algorithm);
    return !info || OPTIONS[name].applies(info, scene);
  };
  return searches.map((own, i) =>
    (groups[i] ?? groups[0] ?? []).reduce((search, [name, value]) => {
      if (takes(own, name)) return withOption(search, name, value);
      if (groups.length === 1 && searches.some((other) => takes(other, name))) return search;
      throw sceneError(`${name} does not apply to ${own.algorithm} on this map`);
    }, own),
  );
}

/** A list gives each panel its own value. A single value goes to every panel that has a use for it. */
export function searchesIn(get: Settings, given: SceneSearch[]): SceneSearch[] {
  const names = wordsIn(get, 'algorithm');
  const base = names.length > 0 ? names.map((algorithm) => ({ algorithm })) : given;
  const choices = Object.keys(CHOICES) as (keyof typeof CHOICES)[];
  const panels = Math.max(base.length, optionsIn(get).length, ...choices.map((choice) => wordsIn(get, choice).length));
  if (base.length > 1 && panels > base.length) {
    throw sceneError(`there are ${base.length} algorithms, but ${panels} values to choose for them`);
  }
  const searches = Array.from({ length: panels }, (_, i): SceneSearch => ({ ...(base[i] ?? base[0]) }));
  for (const choice of choices) {
    const values = wordsIn(get, choice);
    const takers = searches.filter(({ algorithm }) => {
      const info = findAlgorithm(algorithm);
      return !info || CHOICES[choice](info);
    });
    if (values.length === 0) continue;
    if (takers.length === 0) throw sceneError(`${choice} does not apply to ${base.map((s) => s.algorithm).join(', ')}`);
    if (values.length > 1 && values.length !== takers.length) {
      throw wrongSetting(choice, values.join(' '), `one value, or one for each of the ${takers.length} it applies to`);
    }
    for (const [i, search] of takers.entries()) search[choice] = values[i] ?? values[0];
  }
  return searches;
}
