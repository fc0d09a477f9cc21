import { Hand, Users } from 'lucide-static';
import type { Point } from '../../../lib/index.js';
import { plural } from '../../../view/format.js';
import { choice, defineLab, slider, toggle } from '../../lab/api.js';
import { countOf, faded, isAstir, UpdateTimer, unitPaint } from '../../lab/units.js';
import { Army, type Shape } from './army.js';
import { fortRows, GATES, holds, isShut, setShut } from './fort.js';
import { drawArmy, drawGates, drawStroke, gatePaint } from './picture.js';
import { type Commander, orderTools } from './tools.js';

const FIRST_GOAL = { x: 52, y: 22 };

function describe({ crowd, selected }: Army): string {
  const [moving, stuck] = [countOf(crowd, 'moving'), countOf(crowd, 'stuck')];
  if (stuck > 0) return `${plural(stuck, 'unit')} cannot get there, and will go on when a way opens.`;
  if (moving > 0) return `${plural(moving, 'unit')} on the way. Click a gate to shut it.`;
  return selected.size > 0 ? `${plural(selected.size, 'unit')} ready for orders.` : 'Drag a box round some units.';
}

function codeFor(shape: Shape): string {
  const order =
    shape === 'none'
      ? 'for (const unit of units)\n  unit.moveTo(goal);'
      : `crowd.moveFormation(units, goal, {\n  shape: ${shape === 'ring' ? 'places' : `'${shape}'`},\n});`;
  return `const crowd = new Crowd(grid, {
  radius: 0.45,
  maxSpeed: 5,
});
const units = starts.map((at) =>
  crowd.add({ position: at }),
);
${order}

// Each frame:
crowd.update(seconds);
draw(crowd.positions);`;
}

export default defineLab({
  settings: {
    shape: choice(
      'Formation',
      { wedge: 'Wedge', line: 'Line', column: 'Column', box: 'Box', ring: 'Ring', none: 'None' },
      { chips: true, effect: 'live' },
    ),
    units: slider('Units', { min: 1, max: 200, value: 21 }),
    mixed: toggle('Mixed sizes', false),
    routes: toggle('Show routes', false, { effect: 'live' }),
  },
  start(lab) {
    const grid = lab.grid(fortRows());
    for (const [i, gate] of GATES.entries()) if (lab.kept(`gate${i}`)) setShut(grid, gate, true);
    const army = lab.own(new Army(grid, lab.settings.units, lab.settings.mixed));
    const { crowd } = army;
    const timer = new UpdateTimer();

    const order = (goal: Point, heading?: number): void => army.order(goal, lab.settings.shape, heading);
    const swing = (i: number): void => {
      const gate = GATES[i];
      setShut(grid, gate, !isShut(grid, gate));
      lab.keep(`gate${i}`, isShut(grid, gate) ? 'shut' : null);
      lab.worldChanged();
    };
    const commander: Commander = { army, order, swing, stroke: null };

    order(FIRST_GOAL);
    return {
      world: grid,
      lines: false,
      tools: [...orderTools(commander), lab.wallTool({ spare: (cell) => GATES.some((gate) => holds(gate, cell)) })],
      rightClick: ({ point }) => order(point),
      actions: [
        { label: 'Select all', icon: Users, run: () => army.selectAll() },
        { label: 'Halt', icon: Hand, run: () => army.halt() },
      ],
      changed: (name) => name === 'shape' && army.reform(lab.settings.shape),
      update(seconds) {
        timer.update(crowd, seconds);
        return isAstir(crowd);
      },
      draw(pen) {
        drawGates(pen, grid);
        drawArmy(pen, army, lab.settings.routes);
        if (commander.stroke) drawStroke(pen, commander.stroke);
      },
      figures: () => ({
        Selected: army.selected.size,
        Moving: countOf(crowd, 'moving'),
        Arrived: countOf(crowd, 'arrived'),
        Stuck: countOf(crowd, 'stuck'),
        Update: timer.text,
      }),
      status: () => describe(army),
      legend: (theme) => [
        ['Selected', 'dot', unitPaint(theme, theme.probe)],
        ['Not selected', 'dot', unitPaint(theme, faded(theme, theme.muted))],
        ['Stuck', 'dot', unitPaint(theme, theme.hidden)],
        ['Gate', 'cell', gatePaint(theme)],
      ],
      code: () => codeFor(lab.settings.shape),
    };
  },
});
