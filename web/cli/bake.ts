import { type Arguments, type Command, EXIT, UsageError } from './command.js';
import { OUTPUT_OPTION, writeOutput } from './files.js';
import { LEVEL_NOTES, LEVEL_OPTIONS } from './level.js';
import { readMap, WALKABLE_OPTION } from './maps.js';
import { hasIndex, prepare } from './prepare.js';

const MEBIBYTE = 2 ** 20;
const DEFAULT_BUDGET = 64;

const sizeOf = (bytes: number) =>
  bytes < MEBIBYTE ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / MEBIBYTE).toFixed(1)} MiB`;

function run(args: Arguments): number {
  const [map, extra] = args.files;
  const output = args.text('output');
  const budget = args.number('budget') ?? DEFAULT_BUDGET;
  if (map === undefined) throw new UsageError('bake needs a map; see `tautline bake --help`');
  if (extra !== undefined) throw new UsageError(`unexpected argument "${extra}"; name the file to write with -o`);
  if (output === undefined) throw new UsageError('bake needs -o FILE');
  if (budget < 0) throw new UsageError(`--budget is ${budget}, but it must be 0 or more`);

  const { world, inputs } = readMap(map, args);
  const radius = args.number('radius');
  const indexed = hasIndex(world);
  const needless = ['radius', 'budget'].find((name) => args.has(name));
  if (!indexed && needless) throw new UsageError(`--${needless} is for an index, which only squares and polygons have`);
  const { status, bytes } = indexed
    ? prepare(world, { radius, maxBytes: budget * MEBIBYTE })
    : { status: '', bytes: 0 };
  if (status === 'declined') {
    console.error(`The index would take more than ${budget} MiB, so nothing was written. Give a larger --budget.`);
    return EXIT.noMatch;
  }
  const saved = world.save();
  writeOutput(output, saved, inputs);
  const index = indexed ? ` Its index takes ${sizeOf(bytes)} once loaded.` : '';
  console.log(`Wrote ${output}: ${sizeOf(saved.length)}.${index}`);
  return EXIT.ok;
}

export const bake: Command = {
  name: 'bake',
  summary: 'Prepare a map, and save it with its mesh and index for load() or solve.',
  usage: ['MAP -o FILE [OPTIONS]'],
  options: {
    output: OUTPUT_OPTION,
    radius: { value: 'NUMBER', help: 'of the units that the index is for; bake a baked file to add another' },
    budget: { value: 'MIB', help: `the most that the index may take; default ${DEFAULT_BUDGET}` },
    'cell-size': { value: 'NUMBER', help: 'for a .map or a table: the size of a cell in world units; default 1' },
    origin: { value: 'x,y', help: 'for a .map or a table: where its corner lies; default 0,0' },
    walkable: WALKABLE_OPTION,
    ...LEVEL_OPTIONS,
  },
  notes: () => `${LEVEL_NOTES}\n\nExit code: 0 written, 1 over the budget, 2 bad input.`,
  run,
};
