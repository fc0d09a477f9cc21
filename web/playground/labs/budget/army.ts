// Units that each ask for a path, and walk it when it comes.

import { type Cell, type CellAlgorithm, type Grid, type Point, SearchQueue } from '../../../lib/index.js';
import { between, cellOf, centerOfCell, distance } from '../../../view/geometry.js';

export interface Soldier {
  position: Point;
  /** The cells still to walk, the next one last. */
  route: Cell[];
  goal: Cell;
  /** Set while it waits for a path. */
  request: AbortController | null;
}

export interface Orders {
  algorithm: CellAlgorithm;
  mode: 'shared' | 'blocking';
  budget: number;
}

const CELLS_A_SECOND = 16;
/** Joining the queue is cheap, but a thousand times over it is not free. */
const REQUESTS_A_FRAME = 100;

export class Army {
  readonly soldiers: Soldier[];
  readonly #grid: Grid;
  readonly #orders: Readonly<Orders>;
  readonly #queue: SearchQueue;
  readonly #attempt: (action: () => unknown) => void;
  /** Those whose searches have yet to be begun. That is work too, so it is done in `think`. */
  readonly #unasked = new Set<Soldier>();

  /** They begin on their way. `attempt` is given each request, to report its failure. */
  constructor(grid: Grid, trips: [Cell, Cell][], orders: Readonly<Orders>, attempt: (action: () => unknown) => void) {
    this.#grid = grid;
    this.#orders = orders;
    this.#attempt = attempt;
    this.#queue = new SearchQueue({ sliceMs: orders.budget, manual: true });
    this.soldiers = trips.map(([from, goal]) => ({
      position: centerOfCell(from),
      route: grid.findCellPath(from, goal).points.reverse(),
      goal,
      request: null,
    }));
  }

  get waiting(): number {
    return this.soldiers.filter(({ request }) => request).length;
  }

  /** A new order calls off the search for the old one. */
  send(soldier: Soldier, goal: Cell): void {
    soldier.request?.abort();
    Object.assign(soldier, { goal, route: [], request: new AbortController() });
    this.#unasked.add(soldier);
  }

  /** A frame's searching. */
  think(): void {
    const { algorithm, mode } = this.#orders;
    for (const soldier of [...this.#unasked].slice(0, mode === 'shared' ? REQUESTS_A_FRAME : undefined)) {
      this.#unasked.delete(soldier);
      const { position, goal, request } = soldier;
      const receive = ({ points }: { points: Cell[] }): void => {
        if (soldier.request === request) Object.assign(soldier, { route: points.reverse(), request: null });
      };
      const shared = { algorithm, queue: this.#queue, signal: request?.signal };
      if (mode === 'blocking') receive(this.#grid.findCellPath(cellOf(position), goal, { algorithm }));
      else this.#attempt(() => this.#grid.findCellPathAsync(cellOf(position), goal, shared).then(receive));
    }
    this.#queue.update();
  }

  march(seconds: number): void {
    for (const soldier of this.soldiers) {
      let left = seconds * CELLS_A_SECOND;
      for (let next = soldier.route.at(-1); next && left > 0; next = soldier.route.at(-1)) {
        const gap = distance(soldier.position, centerOfCell(next));
        soldier.position = between(soldier.position, centerOfCell(next), gap > left ? left / gap : 1);
        if (gap <= left) soldier.route.pop();
        left -= gap;
      }
    }
  }

  dispose(): void {
    for (const { request } of this.soldiers) request?.abort();
  }
}
