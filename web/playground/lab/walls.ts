// The walls that are painted on a lab's grid. A link holds the cells that differ from the map, as the lengths of
// runs, alternately alike and different, in base 36.

import { Brush } from 'lucide-static';
import type { Grid, Point } from '../../lib/index.js';
import { dabsAlong } from '../../view/brush.js';
import { cellOf } from '../../view/geometry.js';
import type { LabTool, WallOptions } from './api.js';

export class PaintedWalls {
  readonly #grid: Grid;
  readonly #flipped: Uint8Array;

  constructor(grid: Grid, runs: string | null) {
    this.#grid = grid;
    this.#flipped = new Uint8Array(grid.width * grid.height);
    let at = 0;
    for (const [i, run] of (runs?.split('.') ?? []).entries()) {
      const end = Math.min(this.#flipped.length, at + Math.max(0, Number.parseInt(run, 36) || 0));
      for (; at < end; at++) if (i % 2 === 1) this.#flip({ x: at % grid.width, y: Math.floor(at / grid.width) });
    }
  }

  #flip({ x, y }: Point): void {
    this.#grid.setBlocked(x, y, !this.#grid.isBlocked(x, y));
    this.#flipped[y * this.#grid.width + x] ^= 1;
  }

  #runs(): string | null {
    const runs: string[] = [];
    let began = 0;
    for (let at = 0; at <= this.#flipped.length; at++) {
      if ((this.#flipped[at] ?? 0) === runs.length % 2) continue;
      runs.push((at - began).toString(36));
      began = at;
    }
    return runs.join('.') || null;
  }

  /** A stroke that begins on a wall clears, and any other paints. `painted` is given the runs for the link. */
  tool({ spare, changed }: WallOptions, painted: (runs: string | null) => void): LabTool {
    const grid = this.#grid;
    const inside = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < grid.width && y < grid.height;
    const press = ({ point }: { point: Point }) => {
      const first = cellOf(point);
      const blocked = !inside(first) || !grid.isBlocked(first.x, first.y);
      let last = point;
      const move = (touch: { point: Point }): void => {
        const cells: Point[] = [];
        for (const cell of dabsAlong(last, touch.point).map(cellOf)) {
          if (!inside(cell) || grid.isBlocked(cell.x, cell.y) === blocked || (blocked && spare?.(cell))) continue;
          this.#flip(cell);
          cells.push(cell);
        }
        last = touch.point;
        if (cells.length === 0) return;
        painted(this.#runs());
        changed?.(cells, blocked);
      };
      move({ point });
      return { move };
    };
    return {
      title: 'Paint walls',
      icon: Brush,
      key: 'b',
      hint: 'Drag on the floor to build, or on a wall to clear.',
      press,
    };
  }
}
