import type { Point } from '../../lib/index.js';

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A grid of cells while it is being laid out. */
export class Plan {
  readonly width: number;
  readonly height: number;
  readonly #blocked: Uint8Array;

  constructor(width: number, height: number, blocked: (x: number, y: number) => boolean) {
    this.width = width;
    this.height = height;
    this.#blocked = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.#blocked[y * width + x] = +blocked(x, y);
  }

  static fromRows(rows: string[]): Plan {
    return new Plan(rows[0]?.length ?? 0, rows.length, (x, y) => rows[y]?.[x] === '#');
  }

  /** The outside is blocked. */
  isBlocked(x: number, y: number): boolean {
    return x < 0 || y < 0 || x >= this.width || y >= this.height || this.#blocked[y * this.width + x] === 1;
  }

  fill({ x, y, width, height }: Area, blocked: boolean): void {
    const [left, right] = [Math.max(0, x), Math.min(this.width, x + width)];
    for (let row = Math.max(0, y); row < Math.min(this.height, y + height) && left < right; row++) {
      this.#blocked.fill(+blocked, row * this.width + left, row * this.width + right);
    }
  }

  /** The same plan with only its largest open region left open. */
  mainland(): Plan {
    const { width, height } = this;
    const labels = new Int32Array(width * height);
    let largest = { label: -1, size: 0 };
    for (let seed = 0; seed < labels.length; seed++) {
      if (labels[seed] || this.#blocked[seed]) continue;
      const size = this.#flood(seed, labels);
      if (size > largest.size) largest = { label: seed + 1, size };
    }
    return new Plan(width, height, (x, y) => labels[y * width + x] !== largest.label);
  }

  /** The centre of the open cell nearest to a point, or the point itself when no cell is open. */
  nearestOpen(p: Point): Point {
    let best = { gap: Infinity, point: p };
    for (let i = 0; i < this.#blocked.length; i++) {
      const [x, y] = [(i % this.width) + 0.5, Math.floor(i / this.width) + 0.5];
      const gap = (x - p.x) * (x - p.x) + (y - p.y) * (y - p.y);
      if (gap < best.gap && !this.#blocked[i]) best = { gap, point: { x, y } };
    }
    return best.point;
  }

  toRows(): string[] {
    const decoder = new TextDecoder();
    const characters = this.#blocked.map((blocked) => (blocked ? '#' : '.').charCodeAt(0));
    return Array.from({ length: this.height }, (_, y) =>
      decoder.decode(characters.subarray(y * this.width, (y + 1) * this.width)),
    );
  }

  #flood(seed: number, labels: Int32Array): number {
    const stack: number[] = [];
    const reach = (x: number, y: number): void => {
      if (this.isBlocked(x, y) || labels[y * this.width + x]) return;
      labels[y * this.width + x] = seed + 1;
      stack.push(y * this.width + x);
    };
    let size = 0;
    reach(seed % this.width, Math.floor(seed / this.width));
    for (let at = stack.pop(); at !== undefined; at = stack.pop(), size++) {
      const [x, y] = [at % this.width, Math.floor(at / this.width)];
      reach(x - 1, y);
      reach(x + 1, y);
      reach(x, y - 1);
      reach(x, y + 1);
    }
    return size;
  }
}

export type Block = readonly [x: number, y: number, width: number, height: number];

/** An open grid with blocks on it. */
export function blocks(width: number, height: number, areas: readonly Block[]): Plan {
  const plan = new Plan(width, height, () => false);
  for (const [x, y, across, down] of areas) plan.fill({ x, y, width: across, height: down }, true);
  return plan;
}

/** Ends for a grid that came with none: far apart, and with a path between them. */
export function endsFor(rows: string[]): { from: Point; to: Point } {
  const plan = Plan.fromRows(rows).mainland();
  const near = (x: number, y: number): Point => plan.nearestOpen({ x: plan.width * x, y: plan.height * y });
  return { from: near(0.07, 0.86), to: near(0.93, 0.14) };
}
