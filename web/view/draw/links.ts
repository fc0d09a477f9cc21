// Draws a scene's jumps and teleports.

import type { Point } from '../../lib/index.js';
import { formatNumber } from '../format.js';
import { add, between, distance } from '../geometry.js';
import type { SceneLink } from '../scene.js';
import type { Pen } from './pen.js';

/** The arc that stands for a link, bowed so that it is not taken for a leg on foot. */
export function arcOf({ from, to }: Pick<SceneLink, 'from' | 'to'>): Point[] {
  const bow = (to.x >= from.x ? 1 : -1) * 0.2;
  const control = add(between(from, to, 0.5), { x: (to.y - from.y) * bow, y: (from.x - to.x) * bow });
  return Array.from({ length: 25 }, (_, i) =>
    between(between(from, control, i / 24), between(control, to, i / 24), i / 24),
  );
}

export function drawLinks(pen: Pen, links: SceneLink[]): void {
  const { theme } = pen;
  for (const link of links) {
    const color = link.enabled === false ? theme.muted : theme.link;
    const arc = arcOf(link);
    const at = (i: number): Point => arc[i] as Point;
    pen.cased(arc, { stroke: color, width: 1.5, dash: [2, 5] });
    pen.arrowhead(at(19), at(20), 8);
    if (!link.oneWay) pen.arrowhead(at(5), at(4), 8);
    pen.paint({ stroke: color, width: 2 });
    pen.dot(link.from, 6).dot(link.to, 6).paint({ fill: theme.floor, stroke: color, width: 2.5 });
  }
}

/** Drawn apart from the links, so that the path does not cover them. */
export function drawLinkCosts(pen: Pen, links: SceneLink[]): void {
  for (const link of links) {
    const middle = arcOf(link)[12] as Point;
    const label = link.enabled === false ? 'off' : formatNumber(link.cost ?? distance(link.from, link.to));
    const patch = link.enabled === false ? pen.theme.muted : pen.theme.link;
    pen.label(label, middle, patch, { color: pen.theme.floor, size: 11, bold: true });
  }
}
