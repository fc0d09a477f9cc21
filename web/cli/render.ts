import { applySettings, LAYERS, partsIn, stepIn } from '../embed/settings.js';
import { editorOf } from '../levels/editors.js';
import { sceneOfLevel } from '../levels/scene.js';
import { Grid, NavMesh } from '../lib/index.js';
import { sceneOfLink } from '../view/link.js';
import { sceneOfRows } from '../view/maps/generate.js';
import { sceneOfText } from '../view/maps/read.js';
import { describeStep } from '../view/narrate.js';
import { renderSvg } from '../view/render.js';
import type { SceneInput } from '../view/scene.js';
import { Stage } from '../view/stage.js';
import { type Arguments, type Command, EXIT, UsageError } from './command.js';
import { OUTPUT_OPTION, readText, writeOutput } from './files.js';
import { describeAlgorithms } from './finder.js';
import { LEVEL_NOTES, LEVEL_OPTIONS, refuseLevelOptions } from './level.js';
import { readMap, WALKABLE_OPTION } from './maps.js';

interface Source {
  scene: SceneInput | null;
  inputs: string[];
  isLevel?: boolean;
}

function sourceInFile(path: string, args: Arguments): Source {
  const text = readText(path);
  // A scene's own reader knows drawings too, and takes their ends from S and G.
  const isTable = args.has('walkable') || /\.[ct]sv$/i.test(path) || /^\s*\[/.test(text);
  if (!isTable && !editorOf(path, text)) return { scene: sceneOfText(text, path), inputs: [path] };
  const { world, level, inputs } = readMap(path, args);
  if (world instanceof NavMesh && args.has('costs'))
    throw new UsageError('costs are drawn only on cells; add --kind grid or hex');
  if (level) return { scene: sceneOfLevel(level), inputs, isLevel: true };
  return { scene: world instanceof Grid ? sceneOfRows(world.toRows()) : sceneOfText(text, path), inputs };
}

function sourceOf(args: Arguments): Source {
  const [map, extra] = args.files;
  const link = args.text('scene');
  if (extra !== undefined) throw new UsageError(`unexpected argument "${extra}"; render takes one map`);
  if (map !== undefined && link !== undefined) throw new UsageError('give a map or --scene, not both');
  if (map !== undefined) return sourceInFile(map, args);
  if (link !== undefined || args.has('boundary')) return { scene: link ? sceneOfLink(link) : null, inputs: [] };
  throw new UsageError('render needs a map, --scene or --boundary; see `tautline render --help`');
}

function run(args: Arguments): number {
  const output = args.text('output');
  if (/\.(png|jpe?g|gif|webp|pdf)$/i.test(output ?? '')) throw new UsageError(`render writes only SVG, not ${output}`);
  const { scene, inputs, isLevel } = sourceOf(args);
  // --walls is a rule for a level, and otherwise the element's attribute.
  if (!isLevel) refuseLevelOptions(inputs[0] ?? 'this', args, 'walls');
  const settings = (name: string) => {
    if (isLevel && name in LEVEL_OPTIONS) return undefined;
    return args.has(name) ? args.texts(name).join(';') : undefined;
  };
  // The element has parts beside the picture, which a file does not.
  partsIn(settings, LAYERS);
  const stage = new Stage(applySettings(scene, settings));
  const problem = stage.runs.find((search) => search.problem)?.problem;
  if (problem) throw new UsageError(problem);
  stage.seek(stepIn(settings, stage) ?? stage.steps);
  const theme = args.text('theme') as 'light' | 'dark' | undefined;
  const svg = `${renderSvg(stage, { width: args.number('width'), height: args.number('height'), theme })}\n`;
  if (output === undefined) process.stdout.write(svg);
  else writeOutput(output, svg, inputs);
  const pathless = stage.runs.find((search) => search.path.length === 0);
  if (pathless) console.error(describeStep(pathless, stage.steps));
  return EXIT.ok;
}

export const render: Command = {
  name: 'render',
  summary: 'Draw a search as SVG: the picture that <tautline-demo> shows for the same attributes.',
  usage: ['MAP [OPTIONS]', '--scene LINK [OPTIONS]', '--boundary POINTS [OPTIONS]'],
  options: {
    output: { ...OUTPUT_OPTION, help: 'the file to write; the default is standard output' },
    scene: { value: 'LINK', help: 'a link from the playground, or the encoded scene in it' },
    from: { value: 'x,y', help: 'the start' },
    to: { value: 'x,y', help: 'the goal' },
    algorithm: { value: 'NAMES', help: 'up to four of those below, with commas between; each gets a panel' },
    variant: { value: 'NAMES', help: 'a form of the algorithm' },
    diagonal: { value: 'RULES', help: 'for cells: no-corner-cutting (default), never, one-corner or always' },
    partition: { value: 'NAMES', help: 'how the floor is cut into polygons' },
    options: { value: 'TEXT', help: 'more options, as "unit=boat size=2", with a semicolon between two panels' },
    tiling: { value: 'NAME', help: 'the shape of the cells: square, hex, hex-flat or triangle' },
    goals: { value: 'POINTS', help: 'further goals, as "x,y x,y"' },
    waypoints: { value: 'POINTS', help: 'the nodes of a graph on a floor, written the same way' },
    range: { value: 'NUMBER', help: 'draw what the start reaches for this cost' },
    abstraction: { value: 'LEVEL', help: 'draw this level of abstraction' },
    radius: { value: 'NUMBER', help: 'keep this far from every wall' },
    boundary: { value: 'POINTS', help: 'a floor to use in place of a map, as "x,y x,y x,y"' },
    obstacles: { value: 'POINTS', help: 'polygons, with a semicolon between two' },
    walkable: WALKABLE_OPTION,
    ...LEVEL_OPTIONS,
    walls: {
      value: 'POINTS',
      repeats: true,
      help: 'thin walls, written as obstacles are; for a level, a RULE for what blocks',
    },
    step: { value: 'NUMBER', help: 'stop after so many events; the default is the end' },
    expansion: { value: 'NUMBER', help: 'stop after so many expansions' },
    show: { value: 'LAYERS', help: `any of ${LAYERS.join(', ')}` },
    hide: { value: 'LAYERS', help: 'the same' },
    theme: { value: 'NAME', help: 'light (default) or dark' },
    width: { value: 'PIXELS', help: 'default 960' },
    height: { value: 'PIXELS', help: "default: what the map's shape needs" },
  },
  notes: () =>
    `MAP is a .map, .mesh or .poly file, a level, a scene's JSON, or rows of . and # with S and G for the ends.\n${LEVEL_NOTES}\n\n${describeAlgorithms()}`,
  run,
};
