// Opens whatever a command is given as its map.
import { extname } from 'node:path';
import { editorOf } from '../levels/editors.js';
import type { Level } from '../levels/types.js';
import { type AnyWorld, Grid, load, NavMesh, TautlineError, VoxelGrid } from '../lib/index.js';
import { formatOfText, type TextFormat } from '../text/format.js';
import { type Arguments, type OptionSpec, UsageError } from './command.js';
import { decode, readBytes } from './files.js';
import { openLevel, refuseLevelOptions } from './level.js';

export interface Opened {
  world: AnyWorld;
  level?: Level;
  /** Every file that was read. */
  inputs: string[];
}

/** Whether its points have a z. */
export const isSolid = (world: AnyWorld): boolean => 'bounds' in world && 'z' in world.bounds.min;

const SAVED_MAGIC = 'TAUTLINE';

function loadSaved(path: string, bytes: Uint8Array): AnyWorld {
  try {
    return load<AnyWorld>(bytes);
  } catch (error) {
    throw error instanceof TautlineError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

const BY_EXTENSION = new Map<string, TextFormat>([
  ['.map', 'map'],
  ['.mesh', 'mesh'],
  ['.poly', 'poly'],
  ['.3dmap', 'voxel'],
]);

/** The header tells the formats apart. Where it is damaged, the extension picks whose error is shown. */
function formatOf(path: string, text: string): Exclude<TextFormat, 'scen'> {
  if (/^\s*\{/.test(text) && /"world"\s*:/.test(text))
    throw new UsageError(`${path} is a scene, which only render opens`);
  const format = formatOfText(text) ?? BY_EXTENSION.get(extname(path).toLowerCase()) ?? 'map';
  if (format === 'scen') throw new UsageError(`${path} is a scenario; give the map first, then the scenario`);
  return format;
}

export const WALKABLE_OPTION: OptionSpec = {
  value: 'A,B',
  help: 'for CSV, a JSON matrix or bare rows: the values that are open',
};

function gridOf(path: string, text: string, args: Arguments): Grid {
  const walkable = args
    .text('walkable')
    ?.split(',')
    .map((value) => value.trim());
  const placement = { cellSize: args.number('cell-size'), origin: args.point('origin') };
  return Grid.parse(text, { ...placement, ...(walkable && { walkable }), name: path });
}

export function readMap(path: string, args: Arguments): Opened {
  const bytes = readBytes(path);
  const isSaved = bytes.toString('latin1', 0, SAVED_MAGIC.length) === SAVED_MAGIC;
  const text = isSaved ? '' : decode(path, bytes);
  const format = isSaved ? 'saved' : (editorOf(path, text) ?? formatOf(path, text));
  // Every other file says where its own points lie.
  if (format !== 'map' && (args.has('cell-size') || args.has('origin'))) {
    throw new UsageError(`a cell size or an origin applies only to a .map file or a table, and ${path} is not one`);
  }
  if (args.has('walkable') && (format !== 'map' || formatOfText(text))) {
    throw new UsageError(`--walkable applies only to CSV, a JSON matrix or bare rows, and ${path} is not one`);
  }
  if (format === 'tiled' || format === 'ldtk') {
    const level = openLevel(format, path, bytes, args);
    return { world: level.world, level, inputs: level.inputs };
  }
  refuseLevelOptions(path, args);
  const meshOf = () => NavMesh.parse(text, { name: path });
  const readers = {
    saved: () => loadSaved(path, bytes),
    map: () => gridOf(path, text, args),
    voxel: () => VoxelGrid.parse(text, { name: path }),
    mesh: meshOf,
    poly: meshOf,
  };
  return { world: readers[format](), inputs: [path] };
}
