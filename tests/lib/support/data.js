// The public benchmark data, which is not part of the project, read without the library's parsers.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { point, sidesOf } from './geometry.js';

export const dataFolder =
  process.env.TAUTLINE_DATA || fileURLToPath(new URL('../../../../shared/data', import.meta.url));
export const hasData = existsSync(join(dataFolder, 'grid'));
export const NO_DATA = `there is no benchmark data at ${dataFolder}; set TAUTLINE_DATA to its folder`;

export const readData = (path) => readFileSync(join(dataFolder, path), 'utf8');

/** The names, less the extension, of a folder's files that have it. */
export function listData(folder, extension) {
  const files = readdirSync(join(dataFolder, folder)).filter((file) => file.endsWith(extension));
  return files.map((file) => file.slice(0, -extension.length)).sort();
}

const linesOf = (text) => text.trim().split(/\r?\n/);

/** A Moving AI map as rows of `.` and `#`. */
export function rowsOfMap(text) {
  return linesOf(text)
    .slice(4)
    .map((row) => row.replace(/[^.GS]/g, '#').replace(/[GS]/g, '.'));
}

export function queriesOfScenario(text) {
  return linesOf(text)
    .slice(1)
    .map((line) => {
      const [x0, y0, x1, y1, length] = line.trim().split(/\s+/).slice(4).map(Number);
      return { from: point(x0, y0), to: point(x1, y1), length };
    });
}

/** A mesh of format 2 or 3 as a boundary of its walkable faces, and the edges that cannot be crossed as walls. */
export function polygonsOfMesh(text) {
  const numbers = text.trim().split(/\s+/).slice(1).map(Number).values();
  const next = () => numbers.next().value;
  const take = (count, read = next) => Array.from({ length: count }, read);
  const [format, vertexCount, faceCount] = take(3);
  const firstId = format === 2 ? 0 : 1;
  const vertices = take(vertexCount, () => {
    const vertex = point(next(), next());
    if (format === 2) take(next());
    return vertex;
  });
  const faces = take(faceCount, () => {
    const [walkable, size] = [format === 2 || next() === 1, next()];
    return { walkable, ring: take(size, () => vertices[next() - firstId]), neighbours: take(size) };
  }).filter(({ walkable }) => walkable);
  return {
    boundary: faces.map(({ ring }) => ring),
    walls: faces.flatMap(({ ring, neighbours }) =>
      sidesOf(ring).filter((_, i) => neighbours[(i + 1) % ring.length] < firstId),
    ),
  };
}
