// What the view knows of the algorithms beyond the library's table. One that is missing here still runs and
// is still drawn, from its trace alone.

import { type AlgorithmInfo, type DiagonalRule, listAlgorithms, type Partition } from '../lib/index.js';
import type { Scene, SceneSearch } from './scene.js';

export interface Character {
  summary: string;
  /** What its papers call a node that is a point. */
  node: string;
  /** Whether it searches the convex polygons. */
  onMesh?: boolean;
  /** What picks the next node to expand: its lowest f (the default), g or h, or its age. */
  order?: 'g' | 'h' | 'age';
  /** Whether it looks its answer up in an index, rather than search for it. */
  indexed?: boolean;
}

/** In the order in which menus list them. */
const CHARACTERS: Record<string, Character> = {
  polyanya: {
    node: 'node',
    onMesh: true,
    summary: 'Pushes cones of sight across a mesh of convex polygons, and turns only at corners.',
  },
  anya: { node: 'node', summary: 'Pushes intervals from row to row of the grid, with nothing computed ahead.' },
  rayscan: {
    node: 'corner',
    summary: 'Shoots a ray, and scans along the wall it hits to find the corners to turn at.',
  },
  visibility: { node: 'corner', summary: 'Joins the corners that see each other, and runs A* on that graph.' },
  hubs: {
    node: 'hub',
    indexed: true,
    summary: 'Prepares once. Then it only finds the corners in sight of each end, and a hub that they share.',
  },
  theta: {
    node: 'corner',
    summary: 'A* on the grid, where a node takes its grandparent as parent when it can see it.',
  },
  'lazy-theta': { node: 'corner', summary: 'Theta* that assumes a line of sight, and checks only when it expands.' },
  'string-pull': {
    node: 'jump point',
    summary: 'Finds a grid path, then drops each point that a straight line can skip.',
  },
  funnel: {
    node: 'waypoint',
    onMesh: true,
    summary: 'The classic: A* picks a corridor of polygons, and a funnel pulls the path tight.',
  },
  astar: { node: 'cell', summary: 'Steps from cell to cell, always from the one that promises the shortest path.' },
  jps: { node: 'jump point', summary: 'A* that runs along straight lines and stops only where a path could turn.' },
  dijkstra: {
    node: 'cell',
    order: 'g',
    summary: 'Spreads evenly from the start, cheapest cell first, blind to where the goal is.',
  },
  greedy: {
    node: 'cell',
    order: 'h',
    summary: 'Steps from the cell that looks nearest the goal, whatever it cost to get there.',
  },
  bfs: {
    node: 'cell',
    order: 'age',
    summary: 'Spreads a step at a time, so it finds the fewest steps rather than the least length.',
  },
};

export const PARTITIONS: Record<Partition, { title: string; needs?: 'grid' | 'small' }> = {
  merged: { title: 'Merged triangles' },
  triangles: { title: 'Triangles' },
  'hertel-mehlhorn': { title: 'Hertel–Mehlhorn' },
  optimal: { title: 'Fewest polygons', needs: 'small' },
  rectangles: { title: 'Rectangles', needs: 'grid' },
  cells: { title: 'A polygon a cell', needs: 'grid' },
};

export const DIAGONALS: Record<DiagonalRule, { title: string }> = {
  'no-corner-cutting': { title: 'Never past a corner' },
  'one-corner': { title: 'Past one corner' },
  always: { title: 'Always' },
  never: { title: 'Never' },
};

export function characterOf(algorithm: string): Character {
  return Object.hasOwn(CHARACTERS, algorithm) ? (CHARACTERS[algorithm] as Character) : { node: 'node', summary: '' };
}

/** The library's algorithms, the best known of each family first. */
export function menuOfAlgorithms(): AlgorithmInfo[] {
  const names = Object.keys(CHARACTERS);
  const place = ({ name }: AlgorithmInfo): number => (names.includes(name) ? names.indexOf(name) : names.length);
  return listAlgorithms().sort((a, b) => place(a) - place(b));
}

export function findAlgorithm(name: string): AlgorithmInfo | undefined {
  return listAlgorithms().find((info) => info.name === name);
}

/** Why the algorithm cannot search this scene, as the end of a sentence, or null when it can. */
export function whyUnfit(info: AlgorithmInfo, scene: Scene): string | null {
  if (scene.world.kind !== 'grid' && !info.worlds.includes('navmesh')) return 'needs a grid';
  if (scene.links.length > 0 && !info.supports.includes('links')) return 'cannot follow links';
  if (scene.radius > 0 && !info.supports.includes('radius')) return 'takes no radius';
  return null;
}

export function canRun({ algorithm }: SceneSearch, scene: Scene): boolean {
  const info = findAlgorithm(algorithm);
  return !!info && !whyUnfit(info, scene);
}

/** The algorithm's name, with the choices that tell it from another panel's. */
export function titleOf(search: SceneSearch): string {
  const name = findAlgorithm(search.algorithm)?.title ?? search.algorithm;
  const choices = [search.variant, search.partition, search.diagonal && `diagonal: ${search.diagonal}`].filter(Boolean);
  return choices.length > 0 ? `${name} (${choices.join(', ')})` : name;
}
