// The outlines of areas of cells, as rings for a NavMesh.
import type { Cell, Point } from '../lib/index.js';
import { type Frame, settled } from './content.js';
import { fileError } from './errors.js';

/** The most that a NavMesh or a region takes. */
const MAX_CORNERS = 2 ** 21;

/** For each label but `none`, the rings round its cells. They are inside where an odd number of the rings overlap. */
export function traceAreas(
  frame: Frame,
  labels: ArrayLike<number>,
  none: number,
  file: string,
): Map<number, Point[][]> {
  const { lattice, width, height } = frame;
  const sides = lattice.corners.length;
  const labelAt = (x: number, y: number): number =>
    x >= 0 && y >= 0 && x < width && y < height ? labels[y * width + x] : none;
  const walked = new Uint8Array(labels.length);
  /** Of all the rings, each as `index * sides + corner`. They become points only once they are known to be few enough. */
  const corners: number[] = [];
  const ringEnds: number[] = [];

  /** Follows the border from one side of a cell until it comes back, turning about each corner to find the next side. */
  function follow({ x, y }: Cell, firstSide: number): void {
    const label = labelAt(x, y);
    for (let side = firstSide; !(walked[y * width + x] & (1 << side)); ) {
      walked[y * width + x] |= 1 << side;
      const before = side;
      side = (side + 1) % sides;
      for (let step = lattice.stepAcross(x, y, side); labelAt(x + step.x, y + step.y) === label; ) {
        x += step.x;
        y += step.y;
        side = (side + sides / 2 + 1) % sides;
        step = lattice.stepAcross(x, y, side);
      }
      if (side !== before && corners.push((y * width + x) * sides + side) > MAX_CORNERS) {
        const cause = `its cells make more than ${MAX_CORNERS} corners, which is too many for a NavMesh`;
        throw fileError('too-large', file, '', `${cause}; load it with kind: '${lattice.stagger ? 'hex' : 'grid'}'`);
      }
    }
    ringEnds.push(corners.length);
  }

  // Every ring has a side that ends a run of cells along a row, or, where columns are staggered, along a column.
  const [side, step] = lattice.stagger?.axis === 'x' ? [4, { x: 0, y: 1 }] : [1, { x: 1, y: 0 }];
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (labels[i] === none || labelAt(x + step.x, y + step.y) === labels[i]) continue;
      if (!(walked[i] & (1 << side))) follow({ x, y }, side);
    }
  }

  const indexOf = (corner: number): number => Math.floor(corner / sides);
  const pointOf = (corner: number): Point =>
    settled(lattice.cornersOf(indexOf(corner) % width, Math.floor(indexOf(corner) / width))[corner % sides]);
  const areas = new Map<number, Point[][]>();
  for (const [i, end] of ringEnds.entries()) {
    const ring = corners.slice(ringEnds[i - 1] ?? 0, end);
    const label = labels[indexOf(ring[0])];
    if (!areas.has(label)) areas.set(label, []);
    areas.get(label)?.push(ring.map(pointOf));
  }
  return areas;
}
