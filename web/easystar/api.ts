import { Pool } from '../drop-ins/pool.js';
import { invalid } from '../lib/check.js';
import type { Cell, PathResult, Search } from '../lib/index.js';
import { legendOf, Mirror } from './mirror.js';
import { type Direction, keyOf, Rules, usable } from './rules.js';

export type { Direction };
export const TOP = 'TOP';
export const TOP_RIGHT = 'TOP_RIGHT';
export const RIGHT = 'RIGHT';
export const BOTTOM_RIGHT = 'BOTTOM_RIGHT';
export const BOTTOM = 'BOTTOM';
export const BOTTOM_LEFT = 'BOTTOM_LEFT';
export const LEFT = 'LEFT';
export const TOP_LEFT = 'TOP_LEFT';

/** The path is null when there is none. EasyStar's own types do not say so, and code written for them must compile. */
export type Callback = (path: { x: number; y: number }[]) => void;

interface Request {
  from: Cell;
  to: Cell;
  callback: Callback;
  starts: number;
  /** A search that has run for some calls of `calculate`, and what it was begun on. */
  open?: { search: Search; mirror: Mirror; diagonal: string; spent: number };
}

const MOST_STARTS = 2;

const pool = new Pool<Mirror>();
let lastId = 0;
let lastInstance = 0;

/** The answer, if the search ends within the budget, and how much of the budget is then left. */
function advance(request: Request, mirror: Mirror, diagonal: string, budget: number): [PathResult, number] | undefined {
  const { from, to } = request;
  const mustStart = request.open?.mirror !== mirror || request.open.diagonal !== diagonal;
  // A search that keeps losing its map would never end.
  if (budget >= Number.MAX_SAFE_INTEGER || (mustStart && request.starts++ >= MOST_STARTS)) {
    request.open?.search.cancel();
    return [mirror.confirm(from, to), budget - 1];
  }
  if (!request.open || mustStart) {
    request.open?.search.cancel();
    mirror.readPoints();
    mirror.readTiles(from, to, Math.abs(from.x - to.x) + Math.abs(from.y - to.y));
    // An iteration is one tile, as it is for EasyStar, so a limit on them bounds the time.
    const search = mirror.grid.startCellSearch(from, to, { ...mirror.optionsFrom(from), algorithm: 'astar' });
    request.open = { search, mirror, diagonal, spent: 0 };
  }
  const { open } = request;
  const result = open.search.step(budget);
  open.spent += budget;
  return result
    ? [mirror.confirm(from, to, result), Math.min(open.spent - result.stats.expanded, budget - 1)]
    : undefined;
}

/** Its methods are its own, and need no `this`, so they can be passed about as EasyStar's can. */
export class js {
  /** The values that can be walked on. An array is kept, not copied. */
  setAcceptableTiles: (tiles: readonly number[] | number) => void;
  /** By row and then column. It is kept, not copied, so later changes to it count. */
  setGrid: (grid: ArrayLike<number>[]) => void;
  /** In sync mode `calculate` finishes every path, and callbacks are called at once, not from a timer. */
  enableSync: () => void;
  disableSync: () => void;
  enableDiagonals: () => void;
  disableDiagonals: () => void;
  enableCornerCutting: () => void;
  disableCornerCutting: () => void;
  setTileCost: (tileType: number, cost: number) => void;
  /** Replaces the tile's cost at one point. */
  setAdditionalPointCost: (x: number, y: number, cost: number) => void;
  removeAdditionalPointCost: (x: number, y: number) => void;
  removeAllAdditionalPointCosts: () => void;
  avoidAdditionalPoint: (x: number, y: number) => void;
  stopAvoidingAdditionalPoint: (x: number, y: number) => void;
  stopAvoidingAllAdditionalPoints: () => void;
  /** The point can be entered only from its neighbours on these sides. */
  setDirectionalCondition: (x: number, y: number, allowedDirections: readonly Direction[]) => void;
  removeAllDirectionalConditions: () => void;
  setIterationsPerCalculation: (iterations: number) => void;
  /** Queues a path for `calculate`, and returns its id. One that is answered without a search has none. */
  findPath: (startX: number, startY: number, endX: number, endY: number, callback: Callback) => number;
  /** Returns whether the path was still queued. */
  cancelPath: (instanceId: number) => boolean;
  /** Works on the queued paths, in order. */
  calculate: () => void;

  constructor() {
    const instance = ++lastInstance;
    const rules = new Rules();
    const queue = new Map<number, Request>();
    const pace = { isSync: false, iterations: Number.MAX_VALUE };

    const answer = (callback: Callback, path: Cell[] | null): void => {
      if (pace.isSync) callback(path as Cell[]);
      else setTimeout(() => callback(path as Cell[]));
    };

    this.setAcceptableTiles = (tiles) => {
      if (Array.isArray(tiles)) rules.acceptable = tiles;
      else if (Number.isFinite(Number.parseFloat(String(tiles)))) rules.acceptable = [tiles];
    };
    this.setGrid = (grid) => {
      if (!Array.isArray(grid)) throw invalid('setGrid takes an array of rows');
      rules.tiles = grid;
    };
    this.enableSync = () => void Object.assign(pace, { isSync: true });
    this.disableSync = () => void Object.assign(pace, { isSync: false });
    this.enableDiagonals = () => void Object.assign(rules, { hasDiagonals: true });
    this.disableDiagonals = () => void Object.assign(rules, { hasDiagonals: false });
    this.enableCornerCutting = () => void Object.assign(rules, { cutsCorners: true });
    this.disableCornerCutting = () => void Object.assign(rules, { cutsCorners: false });
    this.setTileCost = (tileType, cost) => void rules.tileCosts.set(String(tileType), usable(cost));
    this.setAdditionalPointCost = (x, y, cost) => void rules.pointCosts.set(keyOf(x, y), cost);
    this.removeAdditionalPointCost = (x, y) => void rules.pointCosts.delete(keyOf(x, y));
    this.removeAllAdditionalPointCosts = () => rules.pointCosts.clear();
    this.avoidAdditionalPoint = (x, y) => void rules.avoided.add(keyOf(x, y));
    this.stopAvoidingAdditionalPoint = (x, y) => void rules.avoided.delete(keyOf(x, y));
    this.stopAvoidingAllAdditionalPoints = () => rules.avoided.clear();
    this.setDirectionalCondition = (x, y, allowed) =>
      void (allowed ? rules.conditions.set(keyOf(x, y), allowed) : rules.conditions.delete(keyOf(x, y)));
    this.removeAllDirectionalConditions = () => rules.conditions.clear();
    this.setIterationsPerCalculation = (iterations) => void Object.assign(pace, { iterations });

    this.findPath = (startX, startY, endX, endY, callback) => {
      const { tiles, acceptable } = rules;
      if (!acceptable) throw invalid("You can't set a path without first calling setAcceptableTiles() on EasyStar.");
      if (!tiles) throw invalid("You can't set a path without first calling setGrid() on EasyStar.");
      const [from, to] = [
        { x: +startX, y: +startY },
        { x: +endX, y: +endY },
      ];
      for (const { x, y } of [from, to]) {
        if (x < 0 || y < 0 || y > tiles.length - 1 || x > (tiles[0]?.length ?? 0) - 1) {
          throw invalid('Your start or end point is outside the scope of your grid.');
        }
        if (!Number.isInteger(x) || !Number.isInteger(y))
          throw invalid(`a tile is two whole numbers, but this is (${x}, ${y})`);
      }
      const isThere = from.x === to.x && from.y === to.y;
      if (isThere || !acceptable.includes(tiles[to.y]?.[to.x])) return answer(callback, isThere ? [] : null) as never;
      queue.set(++lastId, { from, to, callback, starts: 0 });
      return lastId;
    };

    this.cancelPath = (id) => {
      queue.get(+id)?.open?.search.cancel();
      return queue.delete(+id);
    };

    this.calculate = () => {
      let left = pace.isSync ? Number.MAX_VALUE : Math.ceil(pace.iterations);
      for (const [id, request] of queue) {
        if (!(left > 0)) return;
        const done = pool.borrow(
          // A game may switch between the tiles of its kinds of unit.
          `${instance} ${legendOf(rules).map(String)}`,
          (mirror) => mirror.fits(rules),
          () => new Mirror(rules),
          (mirror) => advance(request, mirror, rules.diagonal, left),
        );
        if (!done) return;
        left = done[1];
        queue.delete(id);
        answer(request.callback, done[0].points.length > 0 ? done[0].points : null);
      }
    };
  }
}
