// Maps from a seed. The files in maps/ and the playground's generator both come from here.

import type { Point } from '../../lib/index.js';
import { boundsUpTo, cornersOf } from '../geometry.js';
import type { SceneInput, SceneObstacle } from '../scene.js';
import { TERRAINS, WALL } from '../terrain.js';
import { generateNetwork } from './network.js';
import { type Area, endsFor, Plan } from './plan.js';
import { Random } from './random.js';

type Layout = (width: number, height: number, random: Random) => Plan;

/** Smooth noise from 0 to 1, with features about `period` cells across. */
function noise(width: number, height: number, period: number, random: Random): (x: number, y: number) => number {
  const columns = Math.ceil(width / period) + 2;
  const lattice = Array.from({ length: columns * (Math.ceil(height / period) + 2) }, () => random.next());
  const blend = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);
  return (x, y) => {
    const [u, v] = [x / period, y / period];
    const at = Math.floor(v) * columns + Math.floor(u);
    const across = (i: number): number => blend(lattice[i] as number, lattice[i + 1] as number, u % 1);
    return blend(across(at), across(at + columns), v % 1);
  };
}

/** Rock where layered noise is high, worn smooth by letting each cell follow its neighbours. */
const caves: Layout = (width, height, random) => {
  const period = Math.sqrt(Math.max(width, height)) * 0.72;
  const [coarse, fine] = [noise(width, height, period, random), noise(width, height, period / 2.3, random)];
  const rim = (x: number, y: number): number => Math.max(0, 1 - Math.min(x, y, width - 1 - x, height - 1 - y) / period);
  let plan = new Plan(width, height, (x, y) => 0.75 * coarse(x, y) + 0.25 * fine(x, y) + 0.16 * rim(x, y) ** 2 > 0.6);
  for (let pass = 0; pass < 2; pass++) {
    const before = plan;
    plan = new Plan(width, height, (x, y) => {
      let rock = 0;
      for (let i = 0; i < 9; i++) rock += +before.isBlocked(x + (i % 3) - 1, y + Math.floor(i / 3) - 1);
      return rock >= 5;
    });
  }
  return plan;
};

/** Cuts an area across its longer side, leaving a strip between the halves. Null when a half would be too small. */
function split(area: Area, gap: number, least: number, random: Random): [Area, Area, Area] | null {
  const [start, length] = area.width >= area.height ? (['x', 'width'] as const) : (['y', 'height'] as const);
  if (area[length] < 2 * least + gap) return null;
  const margin = Math.max(least, Math.floor((area[length] - gap) * 0.3));
  const cut = random.whole(margin, area[length] - gap - margin);
  const part = (offset: number, size: number): Area => ({ ...area, [start]: area[start] + offset, [length]: size });
  return [part(0, cut), part(cut, gap), part(cut + gap, area[length] - cut - gap)];
}

/** Rooms within rooms, with a door in every dividing wall and more in the long ones. */
const rooms: Layout = (width, height, random) => {
  const plan = new Plan(width, height, () => false);
  const least = Math.max(4, Math.round(Math.sqrt(Math.max(width, height)) * 0.7));
  const door = Math.max(2, Math.round(least / 4));
  const divide = (area: Area): void => {
    const parts = split(area, 1, least, random);
    if (!parts) {
      const middle = { x: area.x + (area.width >> 1) - 1, y: area.y + (area.height >> 1) - 1 };
      if (Math.min(area.width, area.height) >= 8 && random.chance(0.4))
        plan.fill({ ...middle, width: 2, height: 2 }, true);
      return;
    }
    const [first, wall, second] = parts;
    plan.fill(wall, true);
    divide(first);
    divide(second);
    const [start, length] = wall.width === 1 ? (['y', 'height'] as const) : (['x', 'width'] as const);
    const doors = Math.max(1, Math.round(wall[length] / (least * 3)));
    const stretch = Math.floor(wall[length] / doors);
    for (let i = 0; i < doors; i++) {
      const at = wall[start] + i * stretch + random.whole(1, Math.max(1, stretch - door - 1));
      plan.fill({ ...wall, [start]: at, [length]: door }, false);
    }
  };
  divide({ x: 0, y: 0, width, height });
  return plan;
};

/** Corridors dug by a random walk that backs up when it is stuck, with a few more holes to make loops. */
const maze: Layout = (width, height, random) => {
  const plan = new Plan(width, height, () => true);
  const pitch = Math.max(3, Math.round(Math.sqrt(Math.max(width, height)) / 2));
  const [columns, rows] = [Math.max(1, Math.floor(width / pitch)), Math.max(1, Math.floor(height / pitch))];
  const edge = (index: number, count: number, size: number): number => Math.round((index * (size + 1)) / count);
  const dig = (a: Point, b: Point): void => {
    const [x, y] = [edge(Math.min(a.x, b.x), columns, width), edge(Math.min(a.y, b.y), rows, height)];
    const [right, bottom] = [edge(Math.max(a.x, b.x) + 1, columns, width), edge(Math.max(a.y, b.y) + 1, rows, height)];
    plan.fill({ x, y, width: right - x - 1, height: bottom - y - 1 }, false);
  };
  const seen = new Set([0]);
  const trail: Point[] = [{ x: 0, y: 0 }];
  for (let here = trail.at(-1); here; here = trail.at(-1)) {
    const { x, y } = here;
    const around = [
      { x: x + 1, y },
      { x: x - 1, y },
      { x, y: y + 1 },
      { x, y: y - 1 },
    ];
    const inside = around.filter((p) => p.x >= 0 && p.y >= 0 && p.x < columns && p.y < rows);
    const fresh = inside.filter((p) => !seen.has(p.y * columns + p.x));
    if (fresh.length === 0) {
      dig(here, inside.length > 0 && random.chance(0.1) ? random.pick(inside) : here);
      trail.pop();
      continue;
    }
    const next = random.pick(fresh);
    dig(here, next);
    seen.add(next.y * columns + next.x);
    trail.push(next);
  }
  return plan;
};

/** Blocks between streets that narrow as they branch, with yards, squares and one avenue across it all. */
const city: Layout = (width, height, random) => {
  const plan = new Plan(width, height, () => false);
  const least = Math.max(3, Math.round(Math.sqrt(Math.max(width, height)) * 0.5));
  const divide = (area: Area, street: number): void => {
    const parts = split(area, Math.round(street), least, random);
    if (parts) {
      for (const half of [parts[0], parts[2]]) divide(half, Math.max(least / 3, 1.5, street * 0.8));
    } else if (random.chance(0.88)) {
      plan.fill(area, true);
      const yard = { width: area.width >> 1, height: area.height >> 1 };
      const x = area.x + random.whole(0, 1) * (area.width - yard.width);
      const y = area.y + random.whole(0, 1) * (area.height - yard.height);
      if (random.chance(0.45)) plan.fill({ x, y, ...yard }, false);
    }
  };
  divide({ x: 2, y: 2, width: width - 4, height: height - 4 }, least * 0.9);
  const [left, right] = [random.between(0.05, 0.3) * height, random.between(0.7, 0.95) * height];
  const broad = Math.max(3, Math.round(least * 0.9));
  for (let x = 0; x < width; x++) {
    plan.fill({ x, y: Math.round(left + ((right - left) * x) / width - broad / 2), width: 1, height: broad }, false);
  }
  return plan;
};

const LAYOUTS = { caves, rooms, maze, city };

export type GridKind = keyof typeof LAYOUTS;
export type MapKind = GridKind | 'rocks' | 'country' | 'network';

const ATTEMPTS = 20;

/** Rows in which every open cell can be reached from every other. A cave that fell in is dug again. */
export function generateRows(kind: GridKind, width: number, height: number, seed: number): string[] {
  const random = new Random(seed);
  for (let attempt = 1; ; attempt++) {
    const rows = LAYOUTS[kind](width, height, random).mainland().toRows();
    const open = rows.reduce((sum, row) => sum + row.replaceAll('#', '').length, 0);
    if (kind !== 'caves' || open > 0.55 * width * height || attempt === ATTEMPTS) return rows;
  }
}

/** A rough polygon: each point lies in its own direction from the centre, so the ring never crosses itself. */
function rock(center: Point, size: number, random: Random): SceneObstacle {
  const count = random.whole(5, 7);
  const phase = random.next();
  const points = Array.from({ length: count }, (_, i) => {
    const angle = ((i + phase + random.between(-0.25, 0.25)) / count) * 2 * Math.PI;
    const reach = size * random.between(0.68, 1);
    const at = (origin: number, share: number): number => Math.round((origin + reach * share) * 4) / 4;
    return { x: at(center.x, Math.cos(angle)), y: at(center.y, Math.sin(angle)) };
  });
  return { points };
}

function rocks(width: number, height: number, random: Random): SceneInput {
  const from = { x: Math.round(width * 0.06), y: Math.round(height * 0.86) };
  const to = { x: Math.round(width * 0.94), y: Math.round(height * 0.14) };
  const unit = Math.sqrt(Math.max(width, height));
  const taken = [from, to].map((center) => ({ center, size: 1 }));
  const tries = Math.ceil((width * height * 12) / (unit * unit));
  for (let i = 0; i < tries; i++) {
    const size = unit * (0.75 - (0.47 * i) / tries) * random.between(0.8, 1);
    const center = { x: random.between(size, width - size), y: random.between(size, height - size) };
    const clear = (other: { center: Point; size: number }): boolean =>
      (center.x - other.center.x) ** 2 + (center.y - other.center.y) ** 2 > (size + other.size + unit * 0.08) ** 2;
    if (taken.every(clear)) taken.push({ center, size });
  }
  const obstacles = taken.slice(2).map(({ center, size }) => rock(center, size, random));
  return { world: boxWorld(width, height), obstacles, from, to };
}

/** Lakes with beaches in the hollows, crags on the heights, woods where it is damp, and a road that winds across. */
function country(width: number, height: number, random: Random): string[] {
  const period = Math.sqrt(Math.max(width, height)) * 1.25;
  const [coarse, fine, damp] = [period, period / 2.5, period * 0.7].map((size) => noise(width, height, size, random));
  const bend = noise(width + 1, 1, period * 1.5, random);
  const roadAt = (x: number): number => Math.round(height * (0.2 + 0.6 * bend(x, 0)));
  const markAt = (x: number, y: number): string => {
    const altitude = 0.78 * coarse(x, y) + 0.22 * fine(x, y);
    if ((y - roadAt(x)) * (y - roadAt(x + 1)) <= 0) return TERRAINS.road.mark;
    if (altitude < 0.37) return TERRAINS[altitude < 0.31 ? 'water' : 'sand'].mark;
    return altitude > 0.73 ? WALL : TERRAINS[damp(x, y) > 0.6 ? 'forest' : 'ground'].mark;
  };
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => markAt(x, y)).join(''));
}

export function boxWorld(width: number, height: number): SceneInput['world'] {
  return { kind: 'polygons', boundary: [cornersOf(boundsUpTo({ x: width, y: height }))] };
}

export function sceneOfRows(rows: string[]): SceneInput {
  return { world: { kind: 'grid', rows }, ...endsFor(rows) };
}

export function generateScene(kind: MapKind, width: number, height: number, seed: number): SceneInput {
  if (kind === 'rocks') return rocks(width, height, new Random(seed));
  if (kind === 'network') return generateNetwork(width, height, seed);
  return sceneOfRows(
    kind === 'country' ? country(width, height, new Random(seed)) : generateRows(kind, width, height, seed),
  );
}
