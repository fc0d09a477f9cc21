import { Undo2 } from 'lucide-static';
import type { Cell, Point, TeamOptions } from '../../../lib/index.js';
import { plural } from '../../../view/format.js';
import { between, cellOf, centerOfCell, distance, samePoint, subtract } from '../../../view/geometry.js';
import { choice, defineLab, type LabTool, seriesColor, slider, type Touch, toggle } from '../../lab/api.js';
import type { Values } from '../../lab/settings.js';
import { Board, crashPaint, HEADROOM, LEGROOM } from './board.js';
import { errandsOn, HEIGHT, MIDDLE, rowsOf, WIDTH } from './courses.js';
import { Race } from './race.js';
import { type Table, unitTools } from './tools.js';

const TICKS_A_SECOND = 4;
const GAP = 1.5;

const METHODS = { lacam: 'LaCAM', pibt: 'PIBT', 'cooperative-astar': 'Cooperative A*', whca: 'WHCA*', cpra: 'CPRA*' };
const isWindowed = ({ algorithm }: Record<string, unknown>): boolean => algorithm === 'whca' || algorithm === 'cpra';

const settings = {
  map: choice(
    'Map',
    {
      door: 'One door',
      crossroads: 'Crossroads',
      corridor: 'Corridor with bays',
      warehouse: 'Warehouse',
      alleys: 'Blind alleys',
    },
    { effect: 'reset' },
  ),
  units: slider('Units', { min: 2, max: 80, value: 24 }),
  diagonals: toggle('Diagonal steps', false),
  algorithm: choice('Method', METHODS, {
    section: 'The team',
    notes: {
      lacam:
        'Searches the moves of the whole team at once, then keeps improving the plan. It finds a way if there is one.',
      pibt: 'Reserves nothing. Each tick the most urgent unit chooses first, and pushes others aside.',
      'cooperative-astar': 'Each unit in turn reserves its whole way. The last may find that none is left.',
      whca: 'Each unit reserves a few ticks ahead. In the blind alleys they jam, until PIBT takes over.',
      cpra: 'Like WHCA*, but toward waypoints taken from a coarser map.',
    },
  }),
  adaptive: toggle('Adapt the window', false, { when: isWindowed }),
  window: slider('Window', {
    min: 2,
    max: 32,
    value: 8,
    unit: ' ticks',
    when: (all) => isWindowed(all) && !all.adaptive,
  }),
  level: slider('Abstraction level', { min: 0, max: 3, value: 0, when: ({ algorithm }) => algorithm === 'whca' }),
  ahead: slider('Show ahead', { min: 0, max: 20, value: 5, unit: ' ticks', effect: 'live', section: 'The picture' }),
};

function optionsOf(values: Values<typeof settings>): TeamOptions {
  const { algorithm, diagonals, adaptive, window, level } = values;
  return {
    algorithm,
    diagonal: diagonals ? 'no-corner-cutting' : 'never',
    ...(isWindowed(values) && { window: adaptive ? 'adaptive' : window }),
    ...(algorithm === 'whca' && level > 0 && { level }),
  };
}

const countOf = ({ runners }: Race, state: string): number => runners.filter(({ unit }) => unit.state === state).length;

function describe(race: Race): string {
  const [moving, stuck, blocked] = ['moving', 'stuck', 'blocked'].map((state) => countOf(race, state));
  if (moving) return `The team has ${plural(moving, 'unit')} on the way. Point at one to see all that it has reserved.`;
  if (stuck) return `Deadlock: the team has ${plural(stuck, 'unit')} stuck, though none has collided.`;
  if (blocked) return `The team has ${plural(blocked, 'unit')} whose goal is taken or walled off.`;
  const crashes = plural(race.crashes.twin.length, 'collision');
  return `The whole team has arrived without a touch. The selfish units had ${crashes}.`;
}

function codeFor(options: TeamOptions): string {
  const fields = Object.entries(options).map(
    ([key, value]) => `  ${key}: ${typeof value === 'string' ? `'${value}'` : value},`,
  );
  return `import { Team } from 'tautline';

const team = new Team(grid, {
${fields.join('\n')}
});
const unit = team.add(start, goal);

// Each tick:
team.step();
draw(unit.position, unit.plan);`;
}

/** Makes a tool for one map work on both boards. */
function onEitherBoard(tool: LabTool, fold: (point: Point) => Point): LabTool {
  return {
    ...tool,
    press(first) {
      // A stroke stays on the board where it began.
      const shift = subtract(first.point, fold(first.point));
      const moved = (touch: Touch): Touch => ({ ...touch, point: subtract(touch.point, shift) });
      const drag = tool.press?.(moved(first));
      return drag && { ...drag, move: (touch) => drag.move?.(moved(touch)) };
    },
  };
}

export default defineLab({
  settings,
  start(lab) {
    const options = optionsOf(lab.settings);
    const grid = lab.grid(rowsOf(lab.settings.map));
    const race = lab.own(new Race(grid, options));
    for (const errand of errandsOn(lab.settings.map, lab.settings.units, ({ x, y }) => !grid.isBlocked(x, y)))
      race.add(errand);
    const boards = [
      new Board('member', 'A team', { x: 0, y: 0 }),
      new Board('twin', 'Each for itself', { x: WIDTH + GAP, y: 0 }),
    ] as const;
    const boardAt = ({ x }: Point): Board => boards[x > WIDTH + GAP / 2 ? 1 : 0];
    const fold = (point: Point): Point => subtract(point, boardAt(point).origin);
    let phase = 1;

    const table: Table = {
      race,
      watched: MIDDLE,
      cellAt(point) {
        const { x, y } = cellOf(fold(point));
        return x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT ? { x, y } : null;
      },
      runnerAt: (point) =>
        race.runners.find(({ [boardAt(point).role]: { was, cell } }) => {
          return distance(between(centerOfCell(was), centerOfCell(cell), phase), fold(point)) < 0.55;
        }),
    };
    const spare = (cell: Cell): boolean =>
      race.runners.some(({ member, twin }) => samePoint(member.cell, cell) || samePoint(twin.cell, cell));

    return {
      bounds: { min: { x: 0, y: -HEADROOM }, max: { x: 2 * WIDTH + GAP, y: HEIGHT + LEGROOM } },
      heading: METHODS[lab.settings.algorithm],
      stride: 1 / TICKS_A_SECOND,
      tools: [...unitTools(table), onEitherBoard(lab.wallTool({ spare, changed: () => race.wallsChanged() }), fold)],
      actions: [{ label: 'Send them back', icon: Undo2, run: () => race.turnBack() }],
      update(seconds) {
        if (phase >= 1 && !race.isOn) return false;
        if (phase >= 1) {
          race.step();
          phase = 0;
        }
        // Rounding must not leave a sliver of the step for another frame.
        phase = Math.min(1, phase + seconds * TICKS_A_SECOND + 1e-9);
        return true;
      },
      ground(pen) {
        for (const board of boards) board.drawGround(pen, grid);
      },
      draw(pen) {
        const chosen = table.grasped ?? (lab.cursor ? table.runnerAt(lab.cursor) : undefined);
        for (const board of boards)
          board.draw(pen, { race, phase, ahead: lab.settings.ahead, watched: table.watched, chosen });
      },
      figures: () => ({
        Ticks: race.tick,
        Arrived: `${countOf(race, 'arrived')} of ${race.runners.length}`,
        Collisions: `${race.crashes.member.length} vs ${race.crashes.twin.length}`,
        Expanded: race.team.stats.expanded,
      }),
      status: () => describe(race),
      legend: (theme) => [
        ['A unit', 'dot', { fill: seriesColor(theme, 0) }],
        ['Its goal', 'dot', { stroke: seriesColor(theme, 0), width: 1.5 }],
        ['Its next cells, smaller when later', 'cell', { fill: seriesColor(theme, 0), opacity: 0.4 }],
        ['A collision', 'dot', crashPaint(theme)],
      ],
      code: () => codeFor(options),
    };
  },
});
