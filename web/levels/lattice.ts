// Rows and columns of squares or hexagons, without end.
import type { Cell, Point } from '../lib/index.js';

export interface Stagger {
  /** 'y' shifts every other row to the right, and 'x' every other column down. */
  axis: 'x' | 'y';
  /** 1 when the odd ones are shifted, and 0 when the even ones are. */
  parity: number;
  /** The length of the two sides that lie along the axis. 0 makes diamonds. */
  side: number;
}

/** From a cell's centre, turning from +x toward +y. */
function cornersRound(pitch: Point, stagger?: Stagger): Point[] {
  const [x, y] = [pitch.x / 2, pitch.y / 2];
  const half = (stagger?.side ?? 0) / 2;
  // biome-ignore format: a pair a corner
  const pairs =
    !stagger ? [[-x, -y], [x, -y], [x, y], [-x, y]]
    : stagger.axis === 'y' ? [[0, half - pitch.y], [x, -half], [x, half], [0, pitch.y - half], [-x, half], [-x, -half]]
    : [[half - pitch.x, 0], [-half, -y], [half, -y], [pitch.x - half, 0], [half, y], [-half, y]];
  return pairs.map(([x, y]) => ({ x, y }));
}

export class Lattice {
  readonly corners: Point[];
  /** For each side, the step across it from a cell in an even line of the stagger, and from one in an odd line. */
  readonly #steps: Cell[][];

  /** `first` is the centre that cell (0, 0) has unless it is shifted, and `pitch` the step to a column and a row. */
  constructor(
    readonly first: Point,
    readonly pitch: Point,
    readonly stagger?: Stagger,
  ) {
    this.corners = cornersRound(pitch, stagger);
    this.#steps = [0, 1].map((line) => this.corners.map((_, side) => this.#stepFrom(line, side)));
  }

  #shift(axis: 'x' | 'y', index: number): number {
    return this.stagger?.axis === axis && (index & 1) === this.stagger.parity ? 0.5 : 0;
  }

  centerOf(x: number, y: number): Point {
    return {
      x: this.first.x + (x + this.#shift('y', y)) * this.pitch.x,
      y: this.first.y + (y + this.#shift('x', x)) * this.pitch.y,
    };
  }

  cornersOf(x: number, y: number): Point[] {
    const center = this.centerOf(x, y);
    return this.corners.map((corner) => ({ x: center.x + corner.x, y: center.y + corner.y }));
  }

  /** Exact for squares. Near the tip of a hexagon it may give the neighbour. */
  cellNear(point: Point): Cell {
    const [x, y] = [(point.x - this.first.x) / this.pitch.x, (point.y - this.first.y) / this.pitch.y];
    return {
      x: Math.round(x - this.#shift('y', Math.round(y))) + 0,
      y: Math.round(y - this.#shift('x', Math.round(x))) + 0,
    };
  }

  #stepFrom(line: number, side: number): Cell {
    const center = this.centerOf(line, line);
    const [a, b] = [this.corners[side], this.corners[(side + 1) % this.corners.length]];
    const { x, y } = this.cellNear({ x: center.x + a.x + b.x, y: center.y + a.y + b.y });
    return { x: x - line, y: y - line };
  }

  /** From a cell to the one across the side that runs from corner `side` to the next. */
  stepAcross(x: number, y: number, side: number): Readonly<Cell> {
    return this.#steps[(this.stagger?.axis === 'x' ? x : y) & 1][side];
  }

  /** The same cells moved by an offset, and numbered from `corner`. */
  from(corner: Cell, offset: Point): Lattice {
    const { first, pitch, stagger } = this;
    const moved = { x: first.x + corner.x * pitch.x + offset.x, y: first.y + corner.y * pitch.y + offset.y };
    return new Lattice(moved, pitch, stagger && { ...stagger, parity: (stagger.parity + corner[stagger.axis]) & 1 });
  }
}

/** Squares or rectangles, with the corner of cell (0, 0) at `origin`. */
export const boxes = (origin: Point, size: Point): Lattice =>
  new Lattice({ x: origin.x + size.x / 2, y: origin.y + size.y / 2 }, size);
