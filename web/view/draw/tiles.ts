// Draws cells of any shape: their terrain, their layers, their lines and their walls.

import type { Bounds, Cell, Point } from '../../lib/index.js';
import { add, between, clamp, distance } from '../geometry.js';
import type { TiledWorld } from '../scene.js';
import { TERRAINS, type Terrain, terrainsIn, WALL } from '../terrain.js';
import { mix, type Theme } from '../theme.js';
import { cellsAround, cellsOf, neighbourToward, SQUARES, sidesOf, type Tiling, tilingOf } from '../tiling.js';
import { PAINTS } from './paints.js';
import type { Pen } from './pen.js';

/** Cells smaller than this many pixels have no room for a line round them, or for a sign in them. */
export const LINED_PIXELS = 7;
const SIGNED_PIXELS = 12;

/** The cells of a world that are in a picture. */
export class Tiles {
  readonly pen: Pen;
  readonly tiling: Tiling;
  /** The width of a cell in pixels. */
  readonly pixels: number;
  readonly #sight: Bounds;

  constructor(pen: Pen, world: TiledWorld) {
    this.pen = pen;
    this.tiling = tilingOf(world);
    this.pixels = this.tiling.pitch * pen.camera.scale;
    this.#sight = cellsAround(world, pen.camera.area());
  }

  *where(test: (cell: Cell) => unknown): Generator<Cell> {
    for (const cell of cellsOf(this.#sight)) if (test(cell)) yield cell;
  }

  /** Adds the cells that pass a test, to be filled. Squares side by side become one rectangle. */
  fill(test: (cell: Cell) => unknown): Pen {
    const { pen, tiling } = this;
    const { min, max } = this.#sight;
    if (tiling !== SQUARES) for (const cell of this.where(test)) pen.line(tiling.cornersOf(cell));
    for (let y = min.y; tiling === SQUARES && y <= max.y; y++) {
      for (let x = min.x, left = x; x <= max.x + 1; x++) {
        if (x <= max.x && test({ x, y })) continue;
        if (x > left) pen.rect(left, y, x - left, 1);
        left = x + 1;
      }
    }
    return pen;
  }

  /** Adds each side whose two cells have different ranks, to be stroked. Only a rank above 0 has a border. */
  borders(rankOf: (cell: Cell) => number): Pen {
    for (const cell of this.where((each) => rankOf(each) > 0)) {
      for (const { side, beyond } of sidesOf(this.tiling, cell)) if (rankOf(beyond) < rankOf(cell)) this.pen.line(side);
    }
    return this.pen;
  }

  /** Adds an arrow at a cell's centre, so many cells long. */
  arrow(cell: Cell, aim: Point, length: number): void {
    const center = this.tiling.centerOf(cell);
    const reach = (length * this.tiling.pitch) / 2 / distance(center, aim);
    const [tail, tip] = [between(center, aim, -reach), between(center, aim, reach)];
    this.pen.line([tail, tip]).arrowhead(tail, tip, clamp(this.pixels * 0.28, 3, 9));
  }

  /** Adds a little drawing to a cell. Its points are x and y by turns, in tenths of a cell from the centre. */
  sign(cell: Cell, lines: readonly number[][]): void {
    const center = this.tiling.centerOf(cell);
    const unit = this.tiling.pitch / 10;
    const pointsOf = (line: number[]): Point[] =>
      line.flatMap((x, i) => (i % 2 === 0 ? add(center, { x: x * unit, y: (line[i + 1] as number) * unit }) : []));
    for (const line of lines) this.pen.line(pointsOf(line));
  }
}

const holds = (rows: string[], mark: string) => (cell: Cell) => rows[cell.y]?.[cell.x] === mark;
const levelIn = (rows: string[]) => (cell: Cell) => Number(rows[cell.y]?.[cell.x]) || 0;

/** So that terrain differs in more than colour, and shows through a search's tint. */
const SIGNS: Partial<Record<Terrain, number[][]>> = {
  sand: [
    [-1.6, 1, -1.5, 1],
    [1.4, -1, 1.5, -1],
  ],
  forest: [[-1.7, 1.5, 0, -2, 1.7, 1.5, -1.7, 1.5]],
  water: [[-2.6, 0.5, -1.3, -0.5, 0, 0.5, 1.3, -0.5, 2.6, 0.5]],
};
const CROSS = [
  [-2.4, -2.4, 2.4, 2.4],
  [-2.4, 2.4, 2.4, -2.4],
];

export const colorOf = (theme: Theme, terrain: Terrain): string => theme[terrain === 'ground' ? 'floor' : terrain];

function drawLevels(tiles: Tiles, rows: string[], paint: 'height' | 'threat'): void {
  const levelOf = levelIn(rows);
  for (let level = 1; level <= 9; level++) {
    if (rows.some((row) => row.includes(String(level))))
      tiles.fill((cell) => levelOf(cell) === level).paint(PAINTS[paint](tiles.pen.theme, level));
  }
}

/** What lies under the lines between cells: terrain, heights and threat. */
export function drawTerrain(tiles: Tiles, { rows, layers = {} }: TiledWorld): void {
  const { pen } = tiles;
  for (const terrain of terrainsIn(rows)) {
    const fill = colorOf(pen.theme, terrain);
    const isHere = holds(rows, TERRAINS[terrain].mark);
    tiles.fill(isHere).paint({ fill });
    if (tiles.pixels < SIGNED_PIXELS) continue;
    for (const cell of tiles.where(isHere)) tiles.sign(cell, SIGNS[terrain] ?? []);
    pen.paint({ stroke: mix(fill, pen.theme.ink, 0.25), width: terrain === 'sand' ? 1.75 : 1 });
  }
  if (layers.height) drawLevels(tiles, layers.height, 'height');
  if (layers.threat) drawLevels(tiles, layers.threat, 'threat');
}

/** What lies over them: contours, one-way arrows and crosses. */
export function drawSigns(tiles: Tiles, { layers = {} }: TiledWorld): void {
  const { pen, tiling } = tiles;
  const { height, oneWay, avoid } = layers;
  if (avoid) tiles.fill(holds(avoid, 'x')).paint({ fill: pen.theme.link, opacity: 0.14 });
  if (tiles.pixels < 4) return;
  if (height) tiles.borders(levelIn(height)).paint(PAINTS.contour(pen.theme));
  for (const cell of oneWay ? tiles.where(({ x, y }) => oneWay[y]?.[x] !== '.') : []) {
    tiles.arrow(cell, tiling.centerOf(neighbourToward(tiling, cell, levelIn(oneWay ?? [])(cell))), 0.62);
  }
  for (const cell of avoid ? tiles.where(holds(avoid, 'x')) : []) tiles.sign(cell, CROSS);
  pen.paint(PAINTS.sign(pen.theme));
}

/** A whole world of hexagons or triangles. Squares have quicker ways, in squares.ts. */
export function drawTiledWorld(pen: Pen, world: TiledWorld, lined: boolean): void {
  const { theme } = pen;
  const tiles = new Tiles(pen, world);
  const isWall = holds(world.rows, WALL);
  tiles.fill(() => true).paint({ fill: theme.floor });
  drawTerrain(tiles, world);
  if (lined && tiles.pixels >= LINED_PIXELS) {
    tiles.borders(({ x, y }) => 1 + y * 1024 + x).paint(PAINTS.lines(theme));
  }
  drawSigns(tiles, world);
  tiles.fill(isWall).paint({ fill: theme.wall });
  if (tiles.pixels < 3) return;
  const rankOf = (cell: Cell): number => (isWall(cell) ? 2 : world.rows[cell.y]?.[cell.x] ? 1 : 0);
  tiles.borders(rankOf).paint({ stroke: theme.outline, width: 1.25 });
}
