// The ways to make a grid of any shape.
import type { BaseWorld } from '../base-world.js';
import { checkArray, checkPoint, checkText, checkWhole, invalid, isPoint, wrong } from '../check.js';
import { type Core, loadCore } from '../core.js';
import { TautlineError } from '../error.js';
import type { GridOptions, Point } from '../types.js';
import { COST, TERRAIN, withTerrain, writeCell } from './layers.js';
import type { LegendOptions, MatrixOptions } from './types.js';

export const gridKeys = ['cellSize', 'origin'] as const;
export const legendKeys = ['costs', 'terrain'] as const;
const MAX_CELLS = 2 ** 28;
const WALL = '#'.charCodeAt(0);

/** How a static method hands the constructor its own way of making the world. */
export class Recipe {
  constructor(
    readonly make: (core: Core, placement: number[]) => void,
    readonly rows: readonly ArrayLike<unknown>[] = [],
  ) {}
}

/** `spacing` is the distance between columns and between rows for a cell size of 1. */
export function cellSizeOf(cellSize: number | Point = 1, spacing: Point = { x: 1, y: 1 }): [number, number] {
  const size = typeof cellSize === 'number' ? { x: cellSize * spacing.x, y: cellSize * spacing.y } : cellSize;
  if (!isPoint(size) || size.x <= 0 || size.y <= 0)
    throw wrong('cellSize', 'a number above 0, or { x, y } of such', cellSize);
  return [size.x, size.y];
}

function checkSize(width: number, height: number): void {
  if (checkWhole('the width', width, 1) * checkWhole('the height', height, 1) <= MAX_CELLS) return;
  throw new TautlineError('too-large', `a grid of ${width} by ${height} is too large; the limit is ${MAX_CELLS} cells`);
}

/** Has the core make the grid, for a constructor to take over. `tiling` is a tl_Tiling. */
export function makeGrid(
  width: number | Recipe,
  height: number,
  options: GridOptions,
  tiling = 0,
  spacing?: Point,
): Core {
  const core = loadCore();
  const { cellSize, origin = { x: 0, y: 0 } } = options;
  const placement = [...cellSizeOf(cellSize, spacing), checkPoint('origin', origin).x + 0, origin.y + 0, tiling];
  if (width instanceof Recipe) {
    width.make(core, placement);
  } else {
    checkSize(width, height);
    core.check(core.wasm.grid_create(0, width, height, ...placement));
  }
  return core;
}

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
  const make = (core: Core, placement: number[]): void =>
    core.lend(width * rows.length, (block) => {
      for (const [y, row] of rows.entries())
        writeRow(row, core.bytes.subarray(block + y * width, block + (y + 1) * width));
      core.check(core.wasm.grid_create(block, width, rows.length, ...placement));
    });
  return new Recipe(make, rows);
}

const encoder = typeof TextEncoder === 'undefined' ? undefined : new TextEncoder();

/** Writes the characters themselves, and leaves the core to tell '#' from the rest. */
function writeTextRow(row: string | string[], cells: Uint8Array): void {
  if (typeof row === 'string' && encoder?.encodeInto(row, cells).read === row.length) return;
  for (let x = 0; x < row.length; x++) cells[x] = row[x] === '#' ? WALL : 0;
}

/** A character that takes two code units is still one cell. */
export const charactersOf = (row: string): string | string[] => (/[\ud800-\udbff]/.test(row) ? Array.from(row) : row);

/** A file that was split at `\n` may leave a `\r` on each row. */
export function rowsRecipe(rows: readonly string[]): Recipe {
  const given = checkArray('the rows', 'an array of strings', rows);
  return fromCells(
    Array.from(given, (row, y) => charactersOf(checkText(`row ${y}`, row).replace(/\r$/, ''))),
    writeTextRow,
  );
}

function legendOf(what: string, table: unknown = {}): Map<string, unknown> {
  if (typeof table !== 'object' || table === null) throw wrong(what, 'an object, by character or value', table);
  return new Map(Object.entries(table));
}

/** A number and its text are one value, as they are among the keys of `costs`. */
function twinOf(value: unknown): unknown {
  if (typeof value === 'number') return `${value}`;
  return typeof value === 'string' && `${+value}` === value ? +value : value;
}

export function matrixRecipe(rows: readonly ArrayLike<unknown>[], options: MatrixOptions): Recipe {
  const listed = legendKeys.flatMap((key) => [...legendOf(key, options[key]).keys()]);
  const walkable = checkArray('walkable', 'an array of values', options.walkable ?? [0, false, ...listed]).flatMap(
    (value) => [value, twinOf(value)],
  );
  const bad = checkArray('the matrix', 'an array of rows', rows).findIndex(
    (row) => !Array.isArray(row) && !ArrayBuffer.isView(row),
  );
  if (bad >= 0) throw wrong(`row ${bad}`, 'an array', rows[bad]);
  return valuesRecipe(rows, walkable);
}

export function valuesRecipe(rows: readonly ArrayLike<unknown>[], open: readonly unknown[]): Recipe {
  const walkable = new Set(open);
  return fromCells(rows, (row, cells) => {
    // Neighbours are mostly alike, so most cells need no lookup.
    for (let x = 0; x < cells.length; x++)
      cells[x] = x > 0 && row[x] === row[x - 1] ? (cells[x - 1] as number) : +!walkable.has(row[x]) * WALL;
  });
}

/** Makes a grid, and gives its cells the costs and the terrain that their characters or values stand for. */
export function withLegend<Made extends BaseWorld, Options extends LegendOptions>(
  Kind: new (recipe: Recipe, height: 0, options: Options) => Made,
  recipe: Recipe,
  options: Options,
): Made {
  const { rows } = recipe;
  const costs = legendOf('costs', options.costs);
  const types = legendOf('terrain', options.terrain);
  const world = new Kind(recipe, 0, options);
  const paint = (layer: number, legend: Map<string, unknown>): void => {
    if (legend.size === 0) return;
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < row.length; x++) {
        const value = legend.get(String(row[x])) ?? null;
        if (value !== null) writeCell(world, layer, y * row.length + x, value);
      }
    }
  };
  try {
    for (const [key, name] of types) withTerrain(world, name as string, (type) => types.set(key, type));
    paint(COST, costs);
    paint(TERRAIN, types);
  } catch (error) {
    world.dispose();
    throw error;
  }
  return world;
}
