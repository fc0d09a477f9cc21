// A few kilobytes of link can describe a scene that takes minutes and gigabytes to build, and nothing can stop a
// build. So a scene that the reader has not seen is weighed first, by counts that take no building.

import type { Bounds, Point } from '../lib/index.js';
import { formatCount } from './format.js';
import { boundsOf, segmentsOf } from './geometry.js';
import { isTiled, layersOf, type Scene } from './scene.js';

/** At any one of these, a search and its picture take a second or two. */
const MOST = {
  cells: 2_100_000,
  'corners of cells': 120_000,
  'one-way cells and cells to avoid': 100_000,
  'edges of shapes': 5_000,
  'pairs of walls that may cross': 500_000,
  links: 1_000,
  'edges of a graph': 20_000,
};

/** A wall that is grown by a radius has about this many times its corners. */
const ROUNDING = 4;

function countOf(pattern: RegExp, text: string): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

/** The points where four cells meet, and the border between them does not run straight. */
function cornersIn(rows: string[]): number {
  let corners = 0;
  for (let y = 1; y < rows.length; y++) {
    const [above, below] = [rows[y - 1], rows[y]];
    for (let x = 1; x < below.length; x++) {
      const level = above[x - 1] === above[x] && below[x - 1] === below[x];
      if (!level && (above[x - 1] !== below[x - 1] || above[x] !== below[x])) corners++;
    }
  }
  return corners;
}

function edgesOf({ world, obstacles, walls }: Scene): [Point, Point][] {
  const rings = [...(world.kind === 'polygons' ? world.boundary : []), ...obstacles.map(({ points }) => points)];
  return [
    ...rings.flatMap((ring) => segmentsOf(ring, true)),
    ...walls.flatMap(({ points }) => segmentsOf(points, false)),
  ];
}

function pairsWithin(gap: number, boxes: Bounds[]): number {
  let pairs = 0;
  for (const [i, { min, max }] of boxes.entries()) {
    for (let k = 0; k < i; k++) {
      const other = boxes[k];
      const apart = Math.max(min.x - other.max.x, other.min.x - max.x, min.y - other.max.y, other.min.y - max.y);
      if (apart <= gap) pairs++;
    }
  }
  return pairs;
}

/** Each count is small enough before the next is made, so weighing is quick. */
function* countsOf(scene: Scene): Generator<[keyof typeof MOST, number]> {
  const { world, radius } = scene;
  const rows = isTiled(world) ? world.rows : [];
  const { oneWay = [], avoid = [] } = layersOf(world);
  const growth = radius > 0 ? ROUNDING : 1;
  yield ['cells', rows.length * (rows[0]?.length ?? 0)];
  const corners = world.kind === 'grid' ? cornersIn(rows) : 0;
  yield ['corners of cells', corners * growth];
  yield ['one-way cells and cells to avoid', countOf(/[^.]/g, [...oneWay, ...avoid].join(''))];
  yield ['links', scene.links.length];
  yield ['edges of a graph', world.kind === 'graph' ? world.edges.length : 0];
  const edges = edgesOf(scene);
  // Only building tells where a file's edges lie, so any two may cross. Each takes two numbers or more.
  const unread = world.kind === 'mesh' ? Math.floor(countOf(/\S+/g, world.text) / 2) : 0;
  yield ['edges of shapes', edges.length + unread];
  const amongCells = corners * Math.min(corners, (2 * radius) ** 2) + edges.length * Math.min(corners, 2 * rows.length);
  const amongShapes = pairsWithin(2 * radius, edges.map(boundsOf)) + (unread * (unread + 2 * edges.length)) / 2;
  yield ['pairs of walls that may cross', (amongCells + amongShapes) * growth];
}

/** What a scene has too much of to open in a moment, as in "about 3,000 links", or null. */
export function whyHeavy(scene: Scene): string | null {
  for (const [what, count] of countsOf(scene))
    if (count > MOST[what]) return `about ${formatCount(Math.round(count))} ${what}`;
  return null;
}
