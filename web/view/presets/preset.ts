// What a preset is, and the shorthand that presets are written in.

import type { Point } from '../../lib/index.js';
import { pointsFrom } from '../geometry.js';
import { boxWorld } from '../maps/generate.js';
import { Plan } from '../maps/plan.js';
import { Random } from '../maps/random.js';
import { sceneOfText } from '../maps/read.js';
import type { GridWorld, SceneInput, SceneSearch } from '../scene.js';

export interface Preset {
  /** For links, as `#preset=NAME`. */
  name: string;
  group: string;
  title: string;
  scene(): SceneInput;
}

export interface Draft {
  title: string;
  note: string;
  searches: (string | SceneSearch)[];
  make(): SceneInput;
}

export function groupOf(group: string, drafts: Record<string, Draft>): Preset[] {
  return Object.entries(drafts).map(([name, { title, note, searches, make }]) => ({
    name,
    group,
    title,
    scene: () => ({
      ...make(),
      title,
      note,
      searches: searches.map((search) => (typeof search === 'string' ? { algorithm: search } : search)),
    }),
  }));
}

/** Reads the start and the goal from "x,y x,y". */
export function ends(text: string): { from: Point; to: Point } {
  const [from, to] = pointsFrom(text) as [Point, Point];
  return { from, to };
}

export function grid(plan: Plan, between: string): SceneInput {
  return { world: { kind: 'grid', rows: plan.toRows() }, ...ends(between) };
}

/** Rows with a character for each cell. */
export const painted = (width: number, height: number, markAt: (cell: Point) => string): string[] =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => markAt({ x, y })).join(''));

/** A grid from a drawing with S and G in it. */
export const drawn = (rows: string[]) => sceneOfText(rows.join('\n'), 'a preset') as SceneInput & { world: GridWorld };

/** Single cells strewn about, clear of the left and right edges. */
export function gravel(width: number, height: number, share: number, seed: number): Plan {
  const random = new Random(seed);
  return new Plan(width, height, (x) => random.chance(share) && x > 2 && x < width - 3).mainland();
}

/** A rectangular floor with obstacles on it, each as "x,y x,y …". */
export function floor(width: number, height: number, between: string, obstacles: string[]): SceneInput {
  return {
    world: boxWorld(width, height),
    obstacles: obstacles.map((ring) => ({ points: pointsFrom(ring) })),
    ...ends(between),
  };
}

export const box = (x: number, y: number, width: number, height: number): string =>
  `${x},${y} ${x + width},${y} ${x + width},${y + height} ${x},${y + height}`;
