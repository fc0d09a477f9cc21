import { excerpt } from '../format.js';
import { sceneError } from '../scene.js';
import { CASES } from './cases.js';
import { PITFALLS } from './pitfalls.js';
import type { Preset } from './preset.js';
import { COSTS, QUERIES, WORLDS } from './tiles.js';
import { TOUR } from './tour.js';

export type { Preset };

export const PRESETS: readonly Preset[] = [...TOUR, ...WORLDS, ...COSTS, ...QUERIES, ...PITFALLS, ...CASES];
export const DEFAULT_PRESET = PRESETS[0] as Preset;

export function presetNamed(name: string): Preset {
  const preset = PRESETS.find((candidate) => candidate.name === name);
  if (!preset) throw sceneError(`there is no preset named "${excerpt(name)}"`);
  return preset;
}
