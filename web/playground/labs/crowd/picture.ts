// Draws the gates, the army, and the drag in progress.

import type { CrowdUnit, Grid, Point } from '../../../lib/index.js';
import { boundsOf, cornersOf } from '../../../view/geometry.js';
import { drawEnd, type Pen, type Theme } from '../../lab/api.js';
import { countOf, drawUnits, faded } from '../../lab/units.js';
import type { Army } from './army.js';
import { GATES, isShut } from './fort.js';

/** A drag in progress, which draws a box to select or an arrow to face along. */
export interface Stroke {
  kind: 'box' | 'arrow';
  from: Point;
  to: Point;
}

export const gatePaint = (theme: Theme) => ({ fill: theme.frontier, opacity: 0.3 });
const routePaint = (theme: Theme) => ({ stroke: theme.path, width: 1, opacity: 0.4 });

function colorOf(theme: Theme, army: Army, unit: CrowdUnit): string {
  if (unit.state === 'stuck') return theme.hidden;
  return army.selected.has(unit) ? theme.probe : faded(theme, theme.muted);
}

export function drawGates(pen: Pen, grid: Grid): void {
  const { theme } = pen;
  for (const gate of GATES) {
    const shut = isShut(grid, gate);
    pen.rect(...gate).paint(shut ? { fill: theme.frontier } : gatePaint(theme));
    pen.rect(...gate).paint({ stroke: theme.frontier, width: 1.5, dash: shut ? undefined : [4, 3] });
  }
}

export function drawStroke(pen: Pen, { kind, from, to }: Stroke): void {
  const { theme } = pen;
  if (kind === 'box') {
    const corners = cornersOf(boundsOf([from, to]));
    pen.ring(corners).paint({ fill: theme.probe, opacity: 0.12 });
    pen.ring(corners).paint({ stroke: theme.probe, width: 1.5 });
  } else {
    pen.line([from, to]).arrowhead(from, to, 10).paint({ stroke: theme.goal, width: 2.5 });
  }
}

export function drawArmy(pen: Pen, army: Army, routes: boolean): void {
  const { crowd, goal, selected } = army;
  for (const unit of routes ? selected : []) pen.line([unit.position, ...unit.path]);
  pen.paint(routePaint(pen.theme));
  if (goal && countOf(crowd, 'moving') + countOf(crowd, 'stuck') > 0) drawEnd(pen, goal, 'goal');
  drawUnits(pen, crowd.units, (unit) => colorOf(pen.theme, army, unit));
}
