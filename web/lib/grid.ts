import {
  checkArray,
  checkBoolean,
  checkCell,
  checkOptions,
  checkPoint,
  checkText,
  checkWhole,
  invalid,
  isPoint,
  wrong,
} from './check.js';
import { type Core, loadCore } from './core.js';
import { TautlineError } from './error.js';
import { Search } from './search.js';
import { cellPathRules } from './searcher.js';
import { cellSettings } from './settings.js';
import type {
  Cell,
  CellPathOptions,
  GridOptions,
  MatrixOptions,
  ParseOptions,
  PathResult,
  Point,
  UnitOptions,
} from './types.js';
import { handleOf, runSearch, World } from './world.js';

const gridKeys = ['cellSize', 'origin'] as const;
// How many may be blocked, in the order of tl_Diagonal.
const WALLS_BESIDE_A_DIAGONAL = [0, 0, 1, 2];
const MAX_CELLS = 2 ** 28;

/** The cell size and the origin, as the core takes them. */
function placementOf({ cellSize = 1, origin = { x: 0, y: 0 } }: GridOptions): [number, number, number, number] {
  const size = typeof cellSize === 'number' ? { x: cellSize, y: cellSize } : cellSize;
  if (!isPoint(size) || size.x <= 0 || size.y <= 0)
    throw wrong('cellSize', 'a number above 0, or { x, y } of such', cellSize);
  checkPoint('origin', origin);
  return [size.x, size.y, origin.x + 0, origin.y + 0];
}

function checkSize(width: number, height: number): void {
  if (checkWhole('the width', width, 1) * checkWhole('the height', height, 1) <= MAX_CELLS) return;
  throw new TautlineError('too-large', `a grid of ${width} by ${height} is too large; the limit is ${MAX_CELLS} cells`);
}

/** How a static method hands the constructor its own way of making the world. */
class Recipe {
  constructor(readonly make: (core: Core, placement: number[]) => void) {}
}

const WALL = '#'.charCodeAt(0);

/** `writeRow` sets a byte for each cell: WALL, or any other for an open one. */
function fromCells<Row extends ArrayLike<unknown>>(
  rows: readonly Row[],
  writeRow: (row: Row, cells: Uint8Array) => void,
): Recipe {
  const width = rows[0]?.length ?? 0;
  const ragged = rows.findIndex((row) => row.length !== width);
  if (ragged >= 0) throw invalid(`row ${ragged} has ${rows[ragged]?.length} cells, but row 0 has ${width}`);
  if (width === 0) throw invalid('a grid needs at least one row with one cell');
  checkSize(width, rows.length);
  return new Recipe((core, placement) =>
    core.lend(width * rows.length, (block) => {
      for (const [y, row] of rows.entries())
        writeRow(row, core.bytes.subarray(block + y * width, block + (y + 1) * width));
      core.check(core.wasm.grid_create(block, width, rows.length, ...placement));
    }),
  );
}

const encoder = typeof TextEncoder === 'undefined' ? undefined : new TextEncoder();

/** Writes the characters themselves, and leaves the core to tell '#' from the rest. */
function writeTextRow(row: string, cells: Uint8Array): void {
  if (encoder?.encodeInto(row, cells).read === row.length) return;
  for (let x = 0; x < row.length; x++) cells[x] = Math.min(row.charCodeAt(x), 127);
}

/** Which cell holds a coordinate. It agrees with the core, whose grid lines lie at `origin + cell * size`. */
function cellAlong(value: number, origin: number, size: number): number {
  const nearest = Math.round((value - origin) / size);
  return (value >= origin + nearest * size ? nearest : nearest - 1) + 0;
}

/** A world of cells, each open or blocked. It answers both cell paths and any-angle paths. */
export class Grid extends World {
  readonly width: number;
  readonly height: number;
  readonly cellSize: Readonly<Point>;
  readonly origin: Readonly<Point>;

  /** A grid with every cell open. */
  constructor(width: number, height: number, options?: GridOptions);
  /** @internal */
  constructor(recipe: Recipe, height: 0, options: GridOptions);
  constructor(width: number | Recipe, height: number, options?: GridOptions) {
    const core = loadCore();
    const placement = placementOf(width instanceof Recipe ? (options ?? {}) : checkOptions('Grid', options, gridKeys));
    if (width instanceof Recipe) {
      width.make(core, placement);
    } else {
      checkSize(width, height);
      core.check(core.wasm.grid_create(0, width, height, ...placement));
    }
    super(core);
    this.width = core.number(5) | 0;
    this.height = core.number(6) | 0;
    this.cellSize = Object.freeze(core.point(7));
    this.origin = this.bounds.min;
  }

  /** From a string a row, in which `#` blocks and any other character is open. */
  static fromRows(rows: readonly string[], options?: GridOptions): Grid {
    // A character that takes two code units is still one cell.
    const cells = Array.from(checkArray('the rows', 'an array of strings', rows), (row, y) =>
      checkText(`row ${y}`, row).replace(/[\u{10000}-\u{10ffff}]/gu, '.'),
    );
    return new Grid(fromCells(cells, writeTextRow), 0, checkOptions('Grid.fromRows', options, gridKeys));
  }

  /** From an array a row. A cell is open when its value is among `walkable`. */
  static fromMatrix(rows: readonly ArrayLike<unknown>[], options?: MatrixOptions): Grid {
    const checked = checkOptions('Grid.fromMatrix', options, ['walkable', ...gridKeys]);
    const walkable = new Set(checkArray('walkable', 'an array of values', checked.walkable ?? [0]));
    const bad = checkArray('the matrix', 'an array of rows', rows).findIndex(
      (row) => !Array.isArray(row) && !ArrayBuffer.isView(row),
    );
    if (bad >= 0) throw wrong(`row ${bad}`, 'an array', rows[bad]);
    const writeRow = (row: ArrayLike<unknown>, cells: Uint8Array): void => {
      // Neighbours are mostly alike, so most cells need no lookup.
      for (let x = 0; x < cells.length; x++)
        cells[x] = x > 0 && row[x] === row[x - 1] ? (cells[x - 1] as number) : +!walkable.has(row[x]) * WALL;
    };
    return new Grid(fromCells(rows, writeRow), 0, checked);
  }

  /** From the text of a Moving AI `.map` file. */
  static parse(text: string, options?: GridOptions & ParseOptions): Grid {
    const checked = checkOptions('Grid.parse', options, ['name', ...gridKeys]);
    const recipe = new Recipe((core, placement) =>
      core.lendText(checkText('the text', text), (block, length) =>
        core.check(core.wasm.grid_parse(block, length, ...placement), checked.name),
      ),
    );
    return new Grid(recipe, 0, checked);
  }

  #holds(x: number, y: number): boolean {
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw wrong('a cell', 'two whole numbers', { x, y });
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** Cells outside the grid are blocked. */
  isBlocked(x: number, y: number): boolean {
    const { core, address } = handleOf(this);
    return !this.#holds(x, y) || core.wasm.grid_is_blocked(address, x, y) === 1;
  }

  setBlocked(x: number, y: number, blocked = true): void {
    const { core, address } = handleOf(this);
    if (!this.#holds(x, y)) throw invalid(`cell (${x}, ${y}) is outside this grid of ${this.width} by ${this.height}`);
    core.check(core.wasm.grid_set_blocked(address, x, y, +checkBoolean('blocked', blocked)));
  }

  /** The cell that holds a point. It may be outside the grid. */
  cellAt(point: Point): Cell {
    const { x, y } = checkPoint('the point', point);
    return { x: cellAlong(x, this.origin.x, this.cellSize.x), y: cellAlong(y, this.origin.y, this.cellSize.y) };
  }

  centerOf(cell: Cell): Point {
    const { x, y } = checkCell('the cell', cell);
    return { x: this.origin.x + (x + 0.5) * this.cellSize.x, y: this.origin.y + (y + 0.5) * this.cellSize.y };
  }

  /** The rows that `fromRows` would make this grid from. */
  toRows(): string[] {
    return Array.from({ length: this.height }, (_, y) => {
      let row = '';
      for (let x = 0; x < this.width; x++) row += this.isBlocked(x, y) ? '#' : '.';
      return row;
    });
  }

  /** The cheapest steps between two cells, with every cell listed. The distance is in cells. */
  findCellPath(from: Cell, to: Cell, options?: CellPathOptions): PathResult {
    const settings = cellSettings('findCellPath', options);
    return runSearch(handleOf(this), checkCell('the start', from), checkCell('the goal', to), settings);
  }

  /** Whether a path can still be followed. One from `findCellPath` is checked as cells, by its own diagonal rule. */
  override isPathClear(path: Pick<PathResult, 'points' | 'links'> | readonly Point[], options?: UnitOptions): boolean {
    const cells = (Array.isArray(path) ? path : (path as PathResult | null)?.points) as readonly Cell[];
    const rule = cellPathRules.get(cells);
    if (rule === undefined) return super.isPathClear(path, options);
    checkOptions<object>('isPathClear on a cell path', options, []);
    return (
      cells.length > 0 &&
      cells.every(({ x, y }, i) => {
        const last = cells[i - 1] ?? { x, y };
        const beside = last.x === x || last.y === y ? 0 : +this.isBlocked(last.x, y) + +this.isBlocked(x, last.y);
        return !this.isBlocked(x, y) && beside <= (WALLS_BESIDE_A_DIAGONAL[rule] as number);
      })
    );
  }

  /** `findCellPath`, a little at a time. */
  startCellSearch(from: Cell, to: Cell, options?: CellPathOptions): Search {
    const settings = cellSettings('startCellSearch', options);
    return new Search(this, checkCell('the start', from), checkCell('the goal', to), settings);
  }
}

/** @internal Takes over the grid that the core has just made. */
export function adoptGrid(): Grid {
  return new Grid(new Recipe(() => {}), 0, {});
}
