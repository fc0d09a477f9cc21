// The small pictures in a legend. They use the picture's own paints.

import { pointsFrom } from '../geometry.js';
import type { Mark, NodeShape } from '../replay.js';
import type { Theme } from '../theme.js';
import { PAINTS, shadeOf } from './paints.js';
import type { Paint, Surface } from './surface.js';
import { SvgSurface } from './svg.js';

export type SwatchShape = 'line' | 'dot' | 'cell' | 'wedge' | 'arrow' | 'cross';

const NODE_MARKS: readonly Mark[] = ['frontier', 'hidden', 'pruned', 'start-hub', 'goal-hub'];
const WIDTH = 28;
const HEIGHT = 16;

function line(surface: Surface, paint: Paint): void {
  surface.moveTo(3, HEIGHT / 2);
  surface.lineTo(WIDTH - 3, HEIGHT / 2);
  surface.paint({ ...paint, opacity: Math.max(0.7, paint.opacity ?? 1) });
}

function wedge(surface: Surface, paint: Paint): void {
  surface.moveTo(WIDTH - 2, 1);
  surface.lineTo(2, HEIGHT / 2);
  surface.lineTo(WIDTH - 2, HEIGHT - 1);
  surface.paint(paint);
}

function node(surface: Surface, shape: NodeShape, x: number, paint: Paint): void {
  if (shape === 'cell') surface.rect(x - 6, 2, 12, 12);
  else surface.circle(x, HEIGHT / 2, 4);
  surface.paint(paint);
}

function shades(surface: Surface, shape: NodeShape, theme: Theme, backward: boolean): void {
  for (const far of [0, 1]) node(surface, shape, 8 + 12 * far, { fill: shadeOf(theme, far, backward), opacity: 0.6 });
}

function drawMark(surface: Surface, mark: Mark, shape: NodeShape, theme: Theme): void {
  if (mark === 'sector' || mark === 'field' || mark === 'funnel') {
    wedge(surface, PAINTS[mark](theme));
    wedge(surface, PAINTS.sides(theme, mark));
  } else if (mark === 'expanded' && shape === 'interval') {
    wedge(surface, { fill: shadeOf(theme, 0.3), opacity: 0.45 });
  } else if (mark === 'expanded') {
    shades(surface, shape, theme, false);
  } else if (shape !== 'interval' && NODE_MARKS.includes(mark)) {
    node(surface, mark === 'pruned' ? 'dot' : shape, WIDTH / 2, PAINTS.node(theme, mark, shape));
  } else {
    line(surface, PAINTS[mark](theme));
  }
}

const STROKES = { arrow: ['7,8 21,8', '16,4 21,8 16,12'], cross: ['10,4 18,12', '18,4 10,12'] };

function strokes(surface: Surface, lines: string[], paint: Paint): void {
  for (const points of lines.map(pointsFrom))
    for (const [i, { x, y }] of points.entries()) surface[i ? 'lineTo' : 'moveTo'](x, y);
  surface.paint(paint);
}

function svgOf(draw: (surface: Surface) => void): string {
  const surface = new SvgSurface();
  draw(surface);
  return surface.toSvg(WIDTH, HEIGHT);
}

/** A small SVG image of a shape in a paint. */
export const swatchOf = (shape: SwatchShape, paint: Paint): string =>
  svgOf((surface) => {
    if (shape === 'line') line(surface, paint);
    else if (shape === 'wedge') wedge(surface, paint);
    else if (shape === 'dot' || shape === 'cell') node(surface, shape, WIDTH / 2, paint);
    else strokes(surface, STROKES[shape], paint);
  });

/** The same of a mark, as a search with nodes of this shape leaves it. */
export const markSwatch = (mark: Mark, shape: NodeShape, theme: Theme): string =>
  svgOf((surface) => drawMark(surface, mark, shape, theme));

/** The same of the nodes that were expanded from the goal. */
export const backwardSwatch = (shape: NodeShape, theme: Theme): string =>
  svgOf((surface) => shades(surface, shape, theme, true));
