// A whole stage as one SVG image: its panels side by side, each under its name when there are several.

import type { Bounds } from '../lib/index.js';
import { Camera } from './camera.js';
import { Pen } from './draw/pen.js';
import { drawPicture } from './draw/picture.js';
import type { Box, Surface } from './draw/surface.js';
import { SvgSurface } from './draw/svg.js';
import { excerpt, formatNumber, formatPercent } from './format.js';
import { clamp, sizeOf } from './geometry.js';
import { isFinished, type Run } from './run.js';
import { type SceneInput, sceneError } from './scene.js';
import { Stage } from './stage.js';
import { type Theme, themes } from './theme.js';

/** For `renderSvg`. */
export interface RenderOptions {
  /** In pixels. Default 960. */
  width?: number;
  /** Default: what the world's shape needs. */
  height?: number;
  /** Default 'light'. */
  theme?: 'light' | 'dark' | Partial<Theme>;
  /** Default: where the stage stands, which for a scene is its end. */
  step?: number;
}

const PADDING = 16;
const CAPTION = 26;

/** How many columns give the largest panels in an area. */
export function columnsFor(panels: number, bounds: Bounds, width: number, height: number): number {
  const size = sizeOf(bounds);
  const scale = (columns: number): number =>
    Math.min(width / columns / size.x, height / Math.ceil(panels / columns) / size.y);
  const choices = [1, 2, 3, 4].filter((columns) => columns <= panels && (panels < 4 || columns !== 3));
  return choices.reduce((best, columns) => (scale(columns) > scale(best) ? columns : best));
}

function captionOf(run: Run, step: number): string {
  if (run.problem) return run.problem;
  if (!isFinished(run, step) || !run.result) return run.title;
  if (run.path.length === 0) return `${run.title}: no path`;
  return `${run.title}: ${formatNumber(run.result.cost)}${run.shortest ? ` (+${formatPercent(run.excess ?? 0)})` : ''}`;
}

function colorsOf(theme: NonNullable<RenderOptions['theme']>): Theme {
  if (theme === 'light' || theme === 'dark') return themes[theme];
  if (typeof theme !== 'object') throw sceneError(`unknown theme "${theme}"; there are light and dark`);
  const colors = { ...themes.light };
  for (const name of Object.keys(colors) as (keyof Theme)[]) {
    colors[name] = theme?.[name] ?? colors[name];
    // Colours are mixed channel by channel, so a name or a short form would come out as no colour at all.
    if (!/^#([\da-f]{2}){3,4}$/i.test(colors[name]))
      throw sceneError(`the theme's ${name} is "${excerpt(String(colors[name]))}", but must be #rrggbb or #rrggbbaa`);
  }
  return colors;
}

export interface Sheet {
  width: number;
  height: number;
  panels: { box: Box; draw: (surface: Surface) => void }[];
}

/** Lays the panels out. Each draws as if its box began at (0, 0). */
export function layOut(
  stage: Stage,
  { width = 960, height, theme = 'light', step = stage.step }: RenderOptions,
): Sheet {
  for (const [name, pixels] of Object.entries({ width, height: height ?? 1 })) {
    if (!(pixels >= 1 && pixels <= 1e5)) throw sceneError(`${name} is ${pixels}, but must be from 1 to 100000 pixels`);
  }
  const colors = colorsOf(theme);
  const { runs, world } = stage;
  const columns = height ? columnsFor(runs.length, world.bounds, width, height) : Math.min(2, runs.length);
  const rows = Math.ceil(runs.length / columns);
  const caption = runs.length > 1 || runs[0]?.problem ? CAPTION : 0;
  const across = Math.floor(width / columns);
  const shape = clamp(sizeOf(world.bounds).y / sizeOf(world.bounds).x || 1, 0.05, 4);
  const down = Math.floor(height ? height / rows : (across - 2 * PADDING) * shape + 2 * PADDING + caption);
  const camera = new Camera(world.bounds, across, down - caption, PADDING, stage.framing);
  const sheet = { width, height: height ?? down * rows };
  const backing = (surface: Surface): void => {
    surface.rect(0, 0, sheet.width, sheet.height);
    surface.paint({ fill: colors.background });
    for (const [i, run] of caption ? runs.entries() : []) {
      const [x, y] = [((i % columns) + 0.5) * across, Math.floor(i / columns) * down + caption * 0.75];
      surface.text(captionOf(run, step), x, y, { color: colors.ink, size: 14, bold: true });
    }
  };
  const panels = runs.map((run, i) => ({
    box: [(i % columns) * across, Math.floor(i / columns) * down + caption, across, down - caption] as Box,
    draw: (surface: Surface) => drawPicture(new Pen(surface, camera, colors), { world, run, step }),
  }));
  return { ...sheet, panels: [{ box: [0, 0, sheet.width, sheet.height], draw: backing }, ...panels] };
}

/** Draws a scene, or a stage as it stands, as the text of an SVG file. It needs no DOM. */
export function renderSvg(source: SceneInput | Stage, options: RenderOptions = {}): string {
  const stage = source instanceof Stage ? source : new Stage(source);
  try {
    const { width, height, panels } = layOut(stage, options);
    const surface = new SvgSurface();
    for (const { box, draw } of panels) surface.placed(box, () => draw(surface));
    return surface.toSvg(width, height, stage.scene.title || stage.runs.map((run) => run.title).join(', '));
  } finally {
    if (stage !== source) stage.dispose();
  }
}
