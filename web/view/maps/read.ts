// Turns the text of a file, or a map drawn in characters, into a scene.

import { Grid, NavMesh, type Point, TautlineError } from '../../lib/index.js';
import { decodeText } from '../../text/decode.js';
import { formatOfText, type TextFormat } from '../../text/format.js';
import { plural } from '../format.js';
import { distance } from '../geometry.js';
import { parseScene } from '../parse-scene.js';
import { type SceneInput, sceneError } from '../scene.js';
import { sceneOfRows } from './generate.js';

function sceneOfMap(text: string, name: string): SceneInput {
  const grid = Grid.parse(text, { name });
  const rows = grid.toRows();
  grid.dispose();
  return sceneOfRows(rows);
}

/** The farthest apart of a few points that can reach each other. */
export function endsOnMesh(mesh: NavMesh): { from: Point; to: Point } {
  const points = Array.from({ length: 24 }, (_, seed) => mesh.randomPoint({ seed })).filter((p) => p !== null);
  const pairs = points.flatMap((from) => points.filter((to) => to.x >= from.x).map((to) => ({ from, to })));
  pairs.sort((a, b) => distance(b.from, b.to) - distance(a.from, a.to));
  return pairs.find(({ from, to }) => mesh.isReachable(from, to)) ?? { from: mesh.bounds.min, to: mesh.bounds.max };
}

function sceneOfMesh(text: string, name: string): SceneInput {
  const mesh = NavMesh.parse(text, { name });
  try {
    return { world: { kind: 'mesh', text }, ...endsOnMesh(mesh) };
  } finally {
    mesh.dispose();
  }
}

export const textOf = async (file: Blob): Promise<string> => decodeText(new Uint8Array(await file.arrayBuffer()));

type Kind = TextFormat | 'json' | 'drawing' | 'table';

const DRAWING = /^[\s.#SG=:%~]*$/;
/** A line of nothing but cells, which is what sets a table with a title apart from prose. */
const ROW_OF_CELLS = /^(?:[\d.#@GSOTW,;"\t -]|true|false){2,}\r?$/m;

/** Whether spaces part the cells of each row, or stand for the open ones. The library reads both. */
const isSpacedOut = (drawing: string): boolean =>
  /[\r\n]/.test(drawing) && /\S[ \t]+\S/.test(drawing) && !(drawing.includes('.') && /\S\S/.test(drawing));

/** A file's kind by what it holds, or failing that by its name. */
export function kindOf(name: string, text: string): Kind | undefined {
  const opening = text.trimStart()[0];
  if (opening === '{' || opening === '[') return opening === '{' ? 'json' : 'table';
  if (DRAWING.test(text)) return isSpacedOut(text.trim()) ? 'table' : 'drawing';
  const named = /\.(map|scen|mesh|poly|json)$/i.exec(name)?.[1]?.toLowerCase() as Kind | undefined;
  return formatOfText(text) ?? named ?? (/\.[ct]sv$/i.test(name) || ROW_OF_CELLS.test(text) ? 'table' : undefined);
}

const MARKS = { from: 'S', to: 'G' };

/** A row a line. When all is on one line, as a minifier leaves it, spaces part the rows. */
function sceneOfDrawing(text: string, name: string): SceneInput {
  const isFlat = !/[\r\n]/.test(text.trim());
  const lines = (isFlat ? text.trim().split(/\s+/) : text.split(/\r\n?|\n/)).map((line) => line.trim());
  const rows = lines.filter(Boolean);
  const refuse = (y: number, cause: string): never => {
    const line = lines.flatMap((row, i) => (row ? i + 1 : []))[y];
    throw new TautlineError(
      'bad-format',
      `${name}, ${isFlat ? 'row' : 'line'} ${line}: ${cause}`,
      isFlat ? undefined : line,
    );
  };
  if (rows.length === 0) throw sceneError(`${name} is empty`);
  const ends: { from?: Point; to?: Point } = {};
  for (const [y, row] of rows.entries()) {
    const stray = /[^.#SG=:%~]/u.exec(row)?.[0];
    if (stray)
      refuse(
        y,
        `"${stray}" is not a cell; use . for open, # for blocked, S for the start and G for the goal, or = : % ~ for terrain`,
      );
    if (row.length !== rows[0].length)
      refuse(y, `it has ${plural(row.length, 'cell')}, but the first row has ${rows[0].length}`);
    for (const end of ['from', 'to'] as const) {
      const x = row.indexOf(MARKS[end]);
      if (x < 0) continue;
      if (ends[end] || row.lastIndexOf(MARKS[end]) > x) refuse(y, `there is a second ${MARKS[end]}`);
      ends[end] = { x: x + 0.5, y: y + 0.5 };
    }
  }
  return { ...sceneOfRows(rows.map((row) => row.replace(/[SG]/g, '.'))), ...ends };
}

/** Reads a scene's JSON, a `.map`, `.mesh` or `.poly` file, a table or a drawing. `name` is what errors call the text. */
export function sceneOfText(text: string, name: string): SceneInput {
  switch (kindOf(name, text)) {
    case 'json':
      return parseScene(text);
    case 'map':
    case 'table':
      return sceneOfMap(text, name);
    case 'mesh':
    case 'poly':
      return sceneOfMesh(text, name);
    case 'scen':
      throw sceneError(`${name} is a scenario, but a map or a scene is needed`);
    case 'voxel':
      throw sceneError(`${name} is a map of voxels, but a flat one is needed`);
    default:
      return sceneOfDrawing(text, name);
  }
}
