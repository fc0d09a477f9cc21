// Reads the result files of entries in the Grid-based Path Planning Competition: FOLDER/ENTRY/*.csv.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bestOf } from './measure.js';

const HEADER = 'map,scen,experiment_id,path_size,path_length,ref_length,time_cost,20steps_cost,max_step_time';

const TITLES = { polyanya: 'Polyanya', rayscan: 'RayScan', eps: 'EPS', jps: 'Warthog JPS', astar: 'Warthog A*' };

export const NATIVE_ENTRIES = Object.keys(TITLES);

/** Each entry, to stand among a section's methods. */
export const NATIVE = Object.fromEntries(
  NATIVE_ENTRIES.map((entry) => [entry, { name: `native ${TITLES[entry]}`, entry, isPeer: true }]),
);

/** One pass for each map in the file. */
function passesIn(file) {
  const [header, ...lines] = readFileSync(file, 'utf8').trim().split(/\r?\n/);
  if (header !== HEADER) throw new Error(`${file}, line 1: the header must be ${HEADER}`);
  const passes = new Map();
  lines.forEach((line, i) => {
    const [path, , ...fields] = line.split(',');
    const [index, , length, shortest, nanoseconds] = fields.map(Number);
    if (fields.length !== 7 || !(nanoseconds >= 0)) throw new Error(`${file}, line ${i + 2}: this is not a whole row`);
    const map = basename(path, '.map');
    if (!passes.has(map)) passes.set(map, []);
    passes.get(map).push({ index, microseconds: nanoseconds / 1000, length, shortest });
  });
  return passes;
}

/** A function from an entry and a map's name to `{ pass }`, the best in the folder, or undefined. */
export function readNative(folder) {
  const files = new Map();
  for (const entry of NATIVE_ENTRIES.filter((name) => existsSync(join(folder, name)))) {
    const names = readdirSync(join(folder, entry)).filter((name) => name.endsWith('.csv'));
    files.set(
      entry,
      names.map((name) => passesIn(join(folder, entry, name))),
    );
  }
  if (files.size === 0) throw new Error(`${folder} has none of the folders ${NATIVE_ENTRIES.join(', ')}`);
  return (entry, map) => {
    const passes = (files.get(entry) ?? []).flatMap((file) => (file.has(map) ? [file.get(map)] : []));
    // A run that was cut short would have only the easy queries.
    const most = Math.max(...passes.map(({ length }) => length));
    return passes.length > 0 ? { pass: bestOf(passes.filter(({ length }) => length === most)) } : undefined;
  };
}
