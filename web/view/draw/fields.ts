// Draws a range, a flow field and a level of abstraction.

import type { Cell } from '../../lib/index.js';
import type { Level } from '../abstraction.js';
import type { Board, Flow, Range } from '../board.js';
import type { Fields } from '../fields.js';
import { between } from '../geometry.js';
import { isTiled, isVaried, type Scene } from '../scene.js';
import { seriesColor } from '../theme.js';
import { nodeRadius } from './graph.js';
import { BANDS, bandOf, PAINTS, shadeOf } from './paints.js';
import type { Pen } from './pen.js';
import { Tiles } from './tiles.js';

/** Arrows closer together than this many pixels are thinned out. */
const ARROW_PIXELS = 11;
const NUMBERED_PIXELS = 26;

/** Tints cells by a cost, from near to far. A cell whose cost is infinite is left alone. */
function shade(tiles: Tiles, costOf: (cell: Cell) => number, farthest: number, opacity: number): void {
  const { pen, tiling } = tiles;
  const bands = Array.from({ length: BANDS }, (): Cell[] => []);
  for (const cell of tiles.where((each) => costOf(each) < Infinity)) bands[bandOf(costOf(cell), farthest)]?.push(cell);
  for (const [band, cells] of bands.entries()) {
    for (const cell of cells) pen.line(tiling.cornersOf(cell));
    pen.paint({ fill: shadeOf(pen.theme, band / (BANDS - 1)), opacity });
  }
}

function drawRange(tiles: Tiles, range: Range, budget: number, varied: boolean): void {
  const { pen, tiling } = tiles;
  const key = ({ x, y }: Cell): number => y * 8192 + x;
  const costs = new Map(range.cells.map((name, i) => [key(tiling.cellNamed(name as Cell)), range.costs[i] as number]));
  const costOf = (cell: Cell): number => costs.get(key(cell)) ?? Infinity;
  // A tint would hide the terrain, so there it is the rest of the map that fades.
  if (varied) tiles.fill((cell) => !costs.has(key(cell))).paint({ fill: pen.theme.background, opacity: 0.5 });
  else shade(tiles, costOf, budget, 0.34);
  tiles.borders((cell) => Number(costs.has(key(cell)))).paint(PAINTS.range(pen.theme));
  for (const cell of tiles.pixels < NUMBERED_PIXELS ? [] : tiles.where((each) => costs.has(key(each)))) {
    const style = { color: pen.theme.ink, size: Math.min(15, tiles.pixels * 0.34) };
    pen.text(String(Number(costOf(cell).toFixed(1))), tiling.centerOf(cell), style);
  }
}

function drawFlow(tiles: Tiles, { pointOf }: Board, flow: Flow, shaded: boolean): void {
  const { pen, tiling } = tiles;
  const costOf = (cell: Cell): number => flow.costAt(tiling.nameOf(cell));
  if (shaded && tiles.pixels >= 4) {
    const farthest = flow.costs.reduce((most, cost) => (cost < Infinity && cost > most ? cost : most), 0);
    shade(tiles, costOf, farthest, 0.26);
  }
  const stride = Math.ceil(ARROW_PIXELS / tiles.pixels);
  for (const cell of tiles.where(({ x, y }) => x % stride === 0 && y % stride === 0)) {
    const next = flow.nextOf(tiling.nameOf(cell));
    if (next) tiles.arrow(cell, pointOf(next), 0.56 * stride);
  }
  pen.paint(PAINTS.flow(pen.theme));
}

function drawLevel(tiles: Tiles, { nodeAt, nodes, edges }: Level): void {
  const { pen } = tiles;
  const { theme } = pen;
  for (let tint = 0; tint < 7; tint++) {
    tiles.fill((cell) => nodeAt(cell) % 7 === tint).paint({ fill: seriesColor(theme, tint), opacity: 0.16 });
  }
  const apart = Math.sqrt((pen.camera.width * pen.camera.height) / nodes.length) * Math.min(4, tiles.pixels / 3);
  if (tiles.pixels >= 4) tiles.borders((cell) => nodeAt(cell) + 1).paint({ stroke: theme.floor, width: 2 });
  for (const edge of edges) pen.line(edge);
  pen.paint(PAINTS.abstractEdge(theme));
  for (const node of apart < 8 ? [] : nodes) pen.dot(node, Math.min(4, 1 + apart / 60));
  pen.paint({ fill: PAINTS.abstractEdge(theme).stroke });
}

function drawOnGraph(pen: Pen, { nodes = [], named, pointOf }: Board, { range, flow }: Fields): void {
  for (const id of range?.cells ?? []) pen.dot(pointOf(id), nodeRadius(nodes.length, named) + 5);
  pen.paint(PAINTS.range(pen.theme));
  for (const { id, at } of flow ? nodes : []) {
    const next = flow?.nextOf(id) ?? null;
    if (next !== null)
      pen.line([at, between(at, pointOf(next), 0.4)]).arrowhead(at, between(at, pointOf(next), 0.4), 10);
  }
  pen.paint({ ...PAINTS.flow(pen.theme), width: 2.5 });
}

export function drawFields(pen: Pen, { world, show }: Scene, fields: Fields): void {
  const { board, range, flow, level } = fields;
  if (!board) return;
  if (!isTiled(world)) {
    drawOnGraph(pen, board, fields);
    return;
  }
  const tiles = new Tiles(pen, world);
  if (level) drawLevel(tiles, level);
  if (range) drawRange(tiles, range, show.range ?? 0, isVaried(world));
  if (flow) drawFlow(tiles, board, flow, !range && !level && !isVaried(world) && show.search === false);
}
