import { invalid } from '../lib/check.js';
import { TautlineError } from '../lib/index.js';
import { DiagonalMovement, Node } from './basics.js';

type Matrix = readonly ArrayLike<unknown>[];

// biome-ignore format: a table
const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]] as const;
// biome-ignore format: a table
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]] as const;
/** How many of the two cells beside a diagonal step must be open, by DiagonalMovement. */
const OPEN_SIDES: Record<number, number> = { 1: 0, 2: 3, 3: 1, 4: 2 };

const MAX_CELLS = 2 ** 28;

let families = 0;
/** The grid that made each array of rows. */
const makers = new WeakMap<Node[][], Grid>();

export function checkMovement(movement: DiagonalMovement): DiagonalMovement {
  if (movement in OPEN_SIDES) return movement;
  throw invalid(`Incorrect value of diagonalMovement: ${movement} is none of DiagonalMovement's`);
}

/**
 * A bit for each cell, so that a clone is one small copy. Nodes are made a row at a time when they are asked for,
 * and write through to the bits. The fields are ordinary ones, as a framework's proxy cannot reach private ones.
 */
export class Grid {
  width: number;
  height: number;
  /** @internal 1 for a wall, row by row. */
  _walls: Int32Array;
  /** @internal The width and height that the bits are for. */
  _size: string;
  /** @internal Shared with its clones, which are mostly alike, and so are searched on one copy in the module. */
  _family = ++families;
  /** @internal */
  _rows: Node[][] = [];
  /** @internal */
  _nodes: Node[][] | undefined;

  /** In a matrix, any value that counts as true is a wall. */
  constructor(matrix: Matrix);
  constructor(width: number, height: number, matrix?: Matrix);
  constructor(first: number | Matrix, height = 0, matrix?: Matrix) {
    const rows = typeof first === 'object' ? first : matrix;
    this.width = typeof first === 'object' ? (first?.[0]?.length ?? 0) : first;
    this.height = typeof first === 'object' ? first?.length : height;
    if (![this.width, this.height].every((side) => Number.isInteger(+side) && side >= 0)) {
      throw invalid(`a grid's size must be whole numbers, but is ${this.width} by ${this.height}`);
    }
    if (this.width * this.height > MAX_CELLS) {
      const size = `${this.width} by ${this.height}`;
      throw new TautlineError('too-large', `a grid has at most ${MAX_CELLS} cells, but this is ${size}`);
    }
    if (rows && (rows.length !== +this.height || (rows[0]?.length ?? 0) !== +this.width)) {
      throw invalid(
        `Matrix size does not fit: it is ${rows[0]?.length} by ${rows.length}, not ${this.width} by ${this.height}`,
      );
    }
    const walls = new Int32Array(Math.ceil((this.width * this.height) / 32));
    let at = 0;
    for (const row of rows ?? []) {
      for (let x = 0; x < this.width; x++, at++) if (row[x]) walls[at >> 5] = (walls[at >> 5] as number) | (1 << at);
    }
    this._walls = walls;
    this._size = `${this.width} by ${this.height}`;
  }

  /** By row and then column. */
  get nodes(): Node[][] {
    if (this._nodes) return this._nodes;
    this._nodes = [];
    makers.set(this._nodes, this);
    for (let y = 0; y < this.height; y++) {
      const [get, set] = [() => rowOf(this, y), (row: Node[]) => adoptRow(this, y, row)];
      Object.defineProperty(this._nodes, y, { get, set, enumerable: true, configurable: true });
    }
    return this._nodes;
  }

  set nodes(rows: Node[][]) {
    const maker = makers.get(rows);
    if (maker?._nodes === rows && rows.length === Number(maker._size.split(' ')[2])) {
      Object.assign(this, maker);
      return;
    }
    const given = rows.map((row) => [...row]);
    const walls = given.map((row) => row.map(({ walkable }) => !walkable));
    // These may be this grid's own nodes in a new order, so each is cut loose before the bits change.
    for (const node of given.flat()) Object.defineProperty(node, 'walkable', { value: node.walkable, writable: true });
    Object.assign(this, new Grid(walls));
    for (const [y, row] of given.entries()) adoptRow(this, y, row);
  }

  getNodeAt(x: number, y: number): Node {
    return (isCell(this, x, y) ? rowOf(this, +y)[x] : undefined) as Node;
  }

  isInside(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  /** False outside the grid. */
  isWalkableAt(x: number, y: number): boolean {
    const at = y * this.width + +x;
    return isCell(this, x, y) && ((this._walls[at >> 5] as number) & (1 << at)) === 0;
  }

  setWalkableAt(x: number, y: number, walkable: boolean): void {
    checkCell(this, x, y);
    const at = y * this.width + +x;
    const word = this._walls[at >> 5] as number;
    this._walls[at >> 5] = walkable ? word & ~(1 << at) : word | (1 << at);
  }

  /** The open cells that can be stepped to: the sides clockwise from the top, then the corners from the top left. */
  getNeighbors({ x, y }: Pick<Node, 'x' | 'y'>, diagonalMovement: DiagonalMovement = DiagonalMovement.Never): Node[] {
    const needed = OPEN_SIDES[checkMovement(diagonalMovement)] as number;
    const corners = CORNERS.filter(
      ([dx, dy]) => +this.isWalkableAt(x + dx, y) + +this.isWalkableAt(x, y + dy) >= needed,
    );
    return [...SIDES, ...corners]
      .filter(([dx, dy]) => this.isWalkableAt(x + dx, y + dy))
      .map(([dx, dy]) => this.getNodeAt(x + dx, y + dy));
  }

  toJSON(): Pick<Grid, 'width' | 'height' | 'nodes'> {
    return { width: this.width, height: this.height, nodes: this.nodes };
  }

  clone(): Grid {
    const { width, height, _family, _size } = this;
    return Object.assign(new Grid(0, 0), { width, height, _family, _size, _walls: this._walls.slice() });
  }
}

function isCell(grid: Grid, x: number, y: number): boolean {
  return grid.isInside(x, y) && x % 1 === 0 && y % 1 === 0;
}

export function checkCell(grid: Grid, x: number, y: number): void {
  if (!isCell(grid, x, y)) throw invalid(`(${x}, ${y}) is not a cell of this grid of ${grid.width} by ${grid.height}`);
}

export function checkSize(grid: Grid): void {
  const { width, height, _size } = grid;
  if (_size === `${width} by ${height}`) return;
  throw invalid(
    `this grid was made ${_size}, but says ${width} by ${height}; to resize it, assign new rows to its nodes`,
  );
}

/** Makes a node stand for a cell, as well as any that it stands for already. */
function tie(grid: Grid, x: number, y: number, node: Node): Node {
  const earlier = Object.getOwnPropertyDescriptor(node, 'walkable')?.set;
  const set = (walkable: boolean): void => {
    earlier?.(walkable);
    if (grid._rows[y]?.[x] === node) grid.setWalkableAt(x, y, walkable);
  };
  const get = (): boolean => grid.isWalkableAt(x, y);
  return Object.defineProperty(node, 'walkable', { get, set, enumerable: true, configurable: true });
}

function rowOf(grid: Grid, y: number): Node[] {
  grid._rows[y] ??= new Proxy(
    Array.from({ length: grid.width }, (_, x) => tie(grid, x, y, new Node(x, y))),
    {
      set(row, key, node: Node) {
        const x = typeof key === 'string' ? Number(key) : Number.NaN;
        if (!isCell(grid, x, y) || row[x] === node) return Reflect.set(row, key, node);
        grid.setWalkableAt(x, y, node.walkable);
        return Reflect.set(row, key, tie(grid, x, y, node));
      },
    },
  );
  return grid._rows[y];
}

function adoptRow(grid: Grid, y: number, row: readonly Node[]): void {
  for (const [x, node] of row.entries()) rowOf(grid, y)[x] = node;
}
