import { decodeAscii } from '../../text/decode.js';
import { BaseWorld, handleOf, live } from '../base-world.js';
import { checkBoolean, checkDistance, checkOptions, describe, invalid, wrong } from '../check.js';
import type { Core } from '../core.js';
import { enableLink, removeLink } from '../links.js';
import { type AsyncOptions, enqueue } from '../queue.js';
import { runSearch, Search } from '../search.js';
import type { Bounds, LinkOptions, PathResult, Point } from '../types.js';
import type { FlowField } from './flow-field.js';
import {
  BARRED_EXITS,
  COST,
  HEIGHT,
  layersOf,
  ONE_WAY,
  readAdded,
  readLayer,
  TERRAIN,
  terrainsOf,
  withLayer,
  withTerrain,
  writeCell,
  writeLayer,
} from './layers.js';
import { indexAt, type Layout } from './layout.js';
import type { MoveRange } from './move-range.js';
import { cellRequest, cellsOfPath, findRange, flowField, isCellPathClear } from './queries.js';
import type { CellPathOptions, FlowFieldOptions, RangeOptions, Terrain } from './types.js';

/** @internal What sets one shape of cell apart. */
export interface Shape<C> extends Layout<C> {
  /** A cell from its two coordinates, and back. */
  of(a: number, b: number): C;
  pair(cell: C): [number, number];
  /** The steps that a direction may name, turning from +x toward +y: the change in each coordinate, then the eighth. */
  steps: readonly (readonly [number, number, number])[];
  /** Whether this cell can take the step in that eighth of a turn. */
  has(place: Point, eighth: number): boolean;
}

const WALL = 0x23;
const DOT = 0x2e;

const shapes = new WeakMap<object, Shape<unknown>>();

/** @internal Reads the size of the grid that the core has just made. */
export function setUpTiles<C>(grid: Tiles<C>, core: Core, shape: Omit<Shape<C>, 'width' | 'height'>): void {
  const size = { width: core.number(5) | 0, height: core.number(6) | 0 };
  const [origin, max, cellSize] = [1, 3, 7].map((at) => Object.freeze(core.point(at)));
  Object.assign(grid, size, { cellSize, origin, bounds: Object.freeze({ min: origin, max }) });
  shapes.set(grid, { ...shape, ...size });
}

/** @internal */
export function shapeOf<C>(grid: Tiles<C>): Shape<C> {
  return shapes.get(live(grid)) as Shape<C>;
}

function cellFrom<C>(grid: Tiles<C>, a: number, b: number): C {
  const doubtful = Number.isInteger(a) ? b : a;
  if (!Number.isInteger(doubtful)) throw wrong("each of the cell's two coordinates", 'a whole number', doubtful);
  return shapeOf(grid).of(a, b);
}

function placeAt<C>(grid: Tiles<C>, a: number, b: number): Point {
  return shapeOf(grid).place('the cell', cellFrom(grid, a, b));
}

function inside<C>(grid: Tiles<C>, cell: C, what = 'the cell'): number {
  const shape = shapeOf(grid);
  const index = indexAt(shape, shape.place(what, cell));
  if (index >= 0) return index;
  throw invalid(`cell (${shape.pair(cell).join(', ')}) is outside this grid of ${grid.width} by ${grid.height}`);
}

function insideAt<C>(grid: Tiles<C>, a: number, b: number): number {
  return inside(grid, cellFrom(grid, a, b));
}

/** The bit for the step between two neighbours. */
function stepBit<C>(grid: Tiles<C>, from: C, to: C): number {
  const shape = shapeOf(grid);
  const place = shape.place('from', from);
  shape.place('to', to);
  const [[a, b], [c, d]] = [shape.pair(from), shape.pair(to)];
  const step = shape.steps.find(([da, db, eighth]) => a + da === c && b + db === d && shape.has(place, eighth));
  if (!step) throw invalid(`${describe(from)} and ${describe(to)} are not neighbours`);
  return 1 << step[2];
}

/**
 * What grids of squares, hexagons and triangles have in common. `a` and `b` are a cell's two coordinates: x and y,
 * or q and r. An array of values has one for each cell, row by row.
 */
export abstract class Tiles<C> extends BaseWorld {
  /** How many columns it has. */
  declare readonly width: number;
  /** How many rows it has. */
  declare readonly height: number;
  /** From one column to the next, and one row to the next, in world units. */
  declare readonly cellSize: Readonly<Point>;
  /** Where the grid begins, in world units. */
  declare readonly origin: Readonly<Point>;
  /** The box round all the cells. */
  declare readonly bounds: Readonly<Bounds>;

  /** Cells outside the grid are blocked. */
  isBlocked(a: number, b: number): boolean {
    const { core, address } = handleOf(this);
    const place = placeAt(this, a, b);
    return indexAt(shapeOf(this), place) < 0 || core.wasm.grid_is_blocked(address, place.x, place.y) === 1;
  }

  /** Blocks a cell, or with `false` opens it. */
  setBlocked(a: number, b: number, blocked = true): void {
    const { core, editable } = handleOf(this);
    const index = insideAt(this, a, b);
    const y = Math.floor(index / this.width);
    core.check(core.wasm.grid_set_blocked(editable, index % this.width, y, checkBoolean('blocked', blocked)));
  }

  /** What `setCost` gave the cell, or 1. */
  getCost(a: number, b: number): number {
    return readLayer(this, COST, insideAt(this, a, b));
  }

  /** A step costs its length times the cost of the cell entered, which is above 0, and 1 at first. */
  setCost(a: number, b: number, cost: number): void {
    writeCell(this, COST, insideAt(this, a, b), cost);
  }

  /** `null` puts every cost back to 1. */
  setCosts(costs: ArrayLike<number> | null): void {
    writeLayer(this, COST, costs, this.width * this.height);
  }

  /** What `setTerrain` gave the cell, or 'ground'. */
  getTerrain(a: number, b: number): Terrain {
    return terrainsOf(this)[readLayer(this, TERRAIN, insideAt(this, a, b))] as Terrain;
  }

  /** Gives the cell a type, for the `costs` of a query to price. A world may have 256 types. */
  setTerrain(a: number, b: number, terrain: Terrain): void {
    withTerrain(this, terrain, (type) => writeCell(this, TERRAIN, insideAt(this, a, b), type));
  }

  /** What `setHeight` gave the cell, or 0. */
  getHeight(a: number, b: number): number {
    return readLayer(this, HEIGHT, insideAt(this, a, b));
  }

  /** Heights count in a query that sets `slope`. */
  setHeight(a: number, b: number, height: number): void {
    writeCell(this, HEIGHT, insideAt(this, a, b), height);
  }

  /** Every height at once. `null` puts them all back to 0. */
  setHeights(heights: ArrayLike<number> | null): void {
    writeLayer(this, HEIGHT, heights, this.width * this.height);
  }

  /** What `setLayerValue` gave the cell, or 0. */
  getLayerValue(name: string, a: number, b: number): number {
    return readAdded(this, name, insideAt(this, a, b));
  }

  /** A layer holds values of 0 or more, such as threat, that a query's `layers` adds to the cost. A world may have 16. */
  setLayerValue(name: string, a: number, b: number, value: number): void {
    withLayer(this, name, (layer) => writeCell(this, layer, insideAt(this, a, b), value));
  }

  /** `null` removes the layer. */
  setLayer(name: string, values: ArrayLike<number> | null): void {
    withLayer(this, name, (layer) => writeLayer(this, layer, values, this.width * this.height));
    if (values === null) layersOf(this)[layersOf(this).indexOf(name)] = null;
  }

  /** No step into or out of the cell may go against `direction`, which is a step such as `{ x: 1, y: 0 }`. */
  setOneWay(a: number, b: number, direction: C | null): void {
    const shape = shapeOf(this);
    const { steps } = shape;
    let against = 0;
    if (direction !== null) {
      shape.place('the direction', direction);
      const along = steps.findIndex((step) => shape.pair(direction).every((part, i) => part === step[i]));
      if (along < 0) throw wrong('the direction', 'the step to a neighbour, or null', direction);
      const half = steps.length / 2;
      for (const [i, [, , eighth]] of steps.entries())
        against |= +(Math.abs(Math.abs(i - along) - half) <= 1) << eighth;
    }
    writeCell(this, ONE_WAY, insideAt(this, a, b), against);
  }

  /** Whether `setStepBlocked` or `setOneWay` forbids the step between two neighbours. Walls do not count. */
  isStepBlocked(from: C, to: C): boolean {
    const [first, second] = [inside(this, from, 'from'), inside(this, to, 'to')];
    const barred =
      readLayer(this, BARRED_EXITS, first) | readLayer(this, ONE_WAY, first) | readLayer(this, ONE_WAY, second);
    return (barred & stepBit(this, from, to)) !== 0;
  }

  /** Forbids one step between two neighbours. The step back, and the diagonal ones beside it, stay as they are. */
  setStepBlocked(from: C, to: C, blocked = true): void {
    const index = inside(this, from, 'from');
    const bit = stepBit(this, from, to);
    const barred = readLayer(this, BARRED_EXITS, index);
    writeCell(this, BARRED_EXITS, index, checkBoolean('blocked', blocked) ? barred | bit : barred & ~bit);
  }

  /** Adds a portal between two cells, and returns its id. Its cost is in cells, whatever the terrain. */
  addLink(from: C, to: C, options?: LinkOptions): number {
    const { core, editable, tags } = handleOf(this);
    const {
      cost,
      oneWay = false,
      enabled = true,
      tag,
    } = checkOptions('addLink', options, ['cost', 'oneWay', 'tag', 'enabled']);
    const def = [
      cost === undefined ? -1 : checkDistance('cost', cost),
      checkBoolean('oneWay', oneWay),
      checkBoolean('enabled', enabled),
    ];
    core.check(core.wasm.grid_add_link(editable, inside(this, from, 'from'), inside(this, to, 'to'), ...def));
    tags.set(core.number(0), tag);
    return core.number(0);
  }

  /** Switches a link on or off. */
  setLinkEnabled(id: number, enabled: boolean): void {
    enableLink(handleOf(this), id, enabled);
  }

  /** Removes a link. Its id is never given out again. */
  removeLink(id: number): void {
    removeLink(handleOf(this), id);
  }

  /** The cells of the grid that share a side with this one, or for a square a corner too. Walls are among them. */
  neighborsOf(cell: C): C[] {
    const shape = shapeOf(this);
    const place = shape.place('the cell', cell);
    const [a, b] = shape.pair(cell);
    return shape.steps
      .filter(([da, db, eighth]) => shape.has(place, eighth) && indexAt(shape, placeAt(this, a + da, b + db)) >= 0)
      .map(([da, db]) => shape.of(a + da, b + db));
  }

  /** The rows that `fromRows` would make these walls from. */
  toRows(): string[] {
    const { core, address } = handleOf(this);
    const row = new Uint8Array(this.width);
    return Array.from({ length: this.height }, (_, y) => {
      for (let x = 0; x < row.length; x++) row[x] = core.wasm.grid_is_blocked(address, x, y) ? WALL : DOT;
      return decodeAscii(row);
    });
  }

  /** The cheapest steps between two cells, or to the cheapest of several, with every cell listed. The distance is in cells. */
  findCellPath(from: C, to: C | readonly C[], options?: CellPathOptions<C>): PathResult<C> {
    return runSearch(this, ...cellRequest(this, shapeOf(this), 'findCellPath', from, to, options));
  }

  /** `findCellPath`, a little at a time. */
  startCellSearch(from: C, to: C | readonly C[], options?: CellPathOptions<C>): Search<C> {
    return new Search(this, ...cellRequest(this, shapeOf(this), 'startCellSearch', from, to, options));
  }

  /** `findCellPath`, within a time budget for each frame. */
  findCellPathAsync(
    from: C,
    to: C | readonly C[],
    options?: CellPathOptions<C> & AsyncOptions,
  ): Promise<PathResult<C>> {
    return enqueue(this, options, (rest) => cellRequest(this, shapeOf(this), 'findCellPathAsync', from, to, rest));
  }

  /** Every cell that can be reached at a cost of at most `budget`. */
  findRange(from: C, budget: number, options?: RangeOptions<C>): MoveRange<C> {
    return findRange(this, shapeOf(this), from, budget, options);
  }

  /** The way from every cell to the goal, or to the cheapest of several. */
  flowField(goals: C | readonly C[], options?: FlowFieldOptions<C>): FlowField<C> {
    return flowField(this, shapeOf(this), goals, options);
  }

  /** Whether a path can still be followed. One that a search returned is checked by that search's options. */
  isPathClear(path: Pick<PathResult<C>, 'points'> | readonly C[]): boolean {
    return isCellPathClear(this, shapeOf(this), cellsOfPath(path));
  }
}
