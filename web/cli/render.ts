import { applySettings, LAYERS, partsIn, stepIn } from '../embed/settings.js';
import { sceneOfLink } from '../view/link.js';
import { sceneOfText } from '../view/maps/read.js';
import { describeStep } from '../view/narrate.js';
import { renderSvg } from '../view/render.js';
import type { SceneInput } from '../view/scene.js';
import { Stage } from '../view/stage.js';
import { type Arguments, type Command, EXIT, UsageError } from './command.js';
import { OUTPUT_OPTION, readText, writeOutput } from './files.js';
import { describeAlgorithms } from './finder.js';

function sourceOf(args: Arguments): SceneInput | null {
  const [map, extra] = args.files;
  const link = args.text('scene');
  if (extra !== undefined) throw new UsageError(`unexpected argument "${extra}"; render takes one map`);
  if (map !== undefined && link !== undefined) throw new UsageError('give a map or --scene, not both');
  if (map !== undefined) return sceneOfText(readText(map), map);
  if (link !== undefined) return sceneOfLink(link);
  if (args.has('boundary')) return null;
  throw new UsageError('render needs a map, --scene or --boundary; see `tautline render --help`');
}

function run(args: Arguments): number {
  const settings = (name: string) => args.text(name);
  // The element has parts beside the picture, which a file does not.
  partsIn(settings, LAYERS);
  const stage = new Stage(applySettings(sourceOf(args), settings));
  const problem = stage.runs.find((search) => search.problem)?.problem;
  if (problem) throw new UsageError(problem);
  stage.seek(stepIn(settings, stage) ?? stage.steps);
  const theme = args.text('theme') as 'light' | 'dark' | undefined;
  const svg = `${renderSvg(stage, { width: args.number('width'), height: args.number('height'), theme })}\n`;
  const output = args.text('output');
  if (output === undefined) process.stdout.write(svg);
  else writeOutput(output, svg, args.files);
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
    radius: { value: 'NUMBER', help: 'keep this far from every wall' },
    boundary: { value: 'POINTS', help: 'a floor to use in place of a map, as "x,y x,y x,y"' },
    obstacles: { value: 'POINTS', help: 'polygons, with a semicolon between two' },
    walls: { value: 'POINTS', help: 'thin walls, written the same way' },
    step: { value: 'NUMBER', help: 'stop after so many events; the default is the end' },
    expansion: { value: 'NUMBER', help: 'stop after so many expansions' },
    show: { value: 'LAYERS', help: `any of ${LAYERS.join(', ')}` },
    hide: { value: 'LAYERS', help: 'the same' },
    theme: { value: 'NAME', help: 'light (default) or dark' },
    width: { value: 'PIXELS', help: 'default 960' },
    height: { value: 'PIXELS', help: "default: what the map's shape needs" },
  },
  notes: () =>
    `MAP is a .map, .mesh or .poly file, a scene's JSON, or rows of . and # with S and G for the ends.\n\n${describeAlgorithms()}`,
  run,
};
