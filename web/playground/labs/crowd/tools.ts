// The tools that select units and give them orders.

import { Flag, SquareDashedMousePointer } from 'lucide-static';
import type { Point } from '../../../lib/index.js';
import { angleOf, distance } from '../../../view/geometry.js';
import type { Drag, LabTool, Touch } from '../../lab/api.js';
import type { Army } from './army.js';
import { GATES, holds } from './fort.js';
import type { Stroke } from './picture.js';

/** What the tools need of the scene. */
export interface Commander {
  army: Army;
  order(goal: Point, heading?: number): void;
  /** Shuts or opens one of the gates. */
  swing(gate: number): void;
  stroke: Stroke | null;
}

export function orderTools(commander: Commander): LabTool[] {
  const { army, order, swing } = commander;
  const click = (point: Point): void => {
    const gate = GATES.findIndex((block) => holds(block, point));
    const unit = army.unitAt(point);
    if (gate >= 0) swing(gate);
    else if (unit) army.selected = new Set([unit]);
    else order(point);
  };
  const drag = (kind: Stroke['kind'], { point: from, reach }: Touch, tap: (point: Point) => void): Partial<Drag> => ({
    move({ point: to }) {
      if (!commander.stroke && distance(from, to) < reach) return;
      commander.stroke = { kind, from, to };
      if (kind === 'box') army.selectWithin(from, to);
    },
    end() {
      const { stroke } = commander;
      commander.stroke = null;
      if (!stroke) tap(from);
      else if (kind === 'arrow') order(from, angleOf(from, stroke.to));
    },
    abandon() {
      commander.stroke = null;
    },
  });
  return [
    {
      title: 'Select and order',
      icon: SquareDashedMousePointer,
      key: 'v',
      hint: 'Drag a box round units, then click where they should go. Click a gate to shut or open it.',
      press: (touch) => drag('box', touch, click),
    },
    {
      title: 'Order and face',
      icon: Flag,
      key: 'o',
      hint: 'Press where the formation should stand, and drag the way that it should face.',
      press: (touch) => drag('arrow', touch, order),
    },
  ];
}
