import { Flag, Shuffle } from 'lucide-static';
import type { Cell, Point } from '../../../lib/index.js';
import { plural } from '../../../view/format.js';
import { cellOf, centerOfCell, samePoint } from '../../../view/geometry.js';
import { generateRows } from '../../../view/maps/generate.js';
import { Random } from '../../../view/maps/random.js';
import { choice, defineLab, drawEnd, type Pen, slider, type Theme } from '../../lab/api.js';
import { Army, type Orders } from './army.js';
import { FRAME_MS, FRAMES, frameChart } from './chart.js';

const [WIDTH, HEIGHT] = [200, 120];
const SECONDS_BETWEEN_ORDERS = 4;

const walkingPaint = (theme: Theme) => ({ fill: theme.probe });
const waitingPaint = (theme: Theme) => ({ fill: theme.frontier, stroke: theme.ink, width: 1 });

function drawArmy(pen: Pen, { soldiers }: Army): void {
  const radius = Math.max(2.5, pen.camera.scale * 0.45);
  for (const { position, route } of soldiers) pen.line([position, ...route.slice(-9).reverse().map(centerOfCell)]);
  pen.paint({ stroke: pen.theme.probe, width: 1.25, opacity: 0.35 });
  for (const { position, request } of soldiers) if (!request) pen.dot(position, radius);
  pen.paint(walkingPaint(pen.theme));
  for (const { position, request } of soldiers) if (request) pen.dot(position, radius + 0.75);
  pen.paint(waitingPaint(pen.theme));
}

function describe({ waiting }: Army, { mode }: Orders, worst: number): string {
  if (waiting > 0) return `${plural(waiting, 'unit')} waiting for a path. The rest walk on, and so does the game.`;
  return mode === 'blocking' && worst > FRAME_MS
    ? `Every unit has its path, but the game stood still for ${Math.round(worst)} ms while they searched.`
    : 'Every unit has its path.';
}

const code = ({ mode, budget }: Orders): string =>
  mode === 'blocking'
    ? 'for (const unit of units) {\n  unit.path = grid.findCellPath(\n    unit.cell, goal);\n}'
    : `const queue = new SearchQueue({
  sliceMs: ${budget}, manual: true });

unit.path = await grid
  .findCellPathAsync(cell, goal,
    { queue, signal });

queue.update(); // once a frame`;

export default defineLab({
  settings: {
    mode: choice('The searches run', { shared: 'Within a shared budget', blocking: 'All at once' }, { chips: true }),
    budget: slider('Budget', {
      min: 0.5,
      max: 12,
      step: 0.5,
      value: 3,
      unit: ' ms',
      when: (all) => all.mode === 'shared',
    }),
    units: slider('Units', { min: 50, max: 1000, step: 50, value: 400 }),
    algorithm: choice('Algorithm', { astar: 'A*', dijkstra: 'Dijkstra', jps: 'Jump Point Search' }, { effect: 'live' }),
    map: choice('Map', { rooms: 'Rooms', caves: 'Caves', maze: 'Maze', city: 'City' }, { effect: 'reset' }),
  },
  start(lab) {
    const grid = lab.grid(generateRows(lab.settings.map, WIDTH, HEIGHT, 2));
    const random = new Random(1);
    const anywhere = (): Cell => cellOf(grid.randomPoint(random.whole(0, 1e9)) ?? { x: 0, y: 0 });
    const trips = Array.from({ length: lab.settings.units }, (): [Cell, Cell] => [anywhere(), anywhere()]);
    const army = lab.own(new Army(grid, trips, lab.settings, (action) => lab.attempt(action)));
    const times: number[] = [];
    let rally: Point | null = null;
    let due = SECONDS_BETWEEN_ORDERS * 0.75;
    const order = (to: Point | null): void => {
      rally = to && centerOfCell(grid.nearestPoint(to, { radius: 0.25 }) ?? to);
      due = lab.time + SECONDS_BETWEEN_ORDERS * (rally ? 4 : 1);
      for (const soldier of army.soldiers) army.send(soldier, rally ? cellOf(rally) : anywhere());
    };
    const reroute = (cells: Cell[], blocked: boolean): void => {
      const isNear = (step: Cell): boolean =>
        cells.some(({ x, y }) => Math.abs(x - step.x) + Math.abs(y - step.y) <= 1);
      for (const soldier of army.soldiers) if (blocked && soldier.route.some(isNear)) army.send(soldier, soldier.goal);
    };
    const spare = (cell: Cell): boolean => army.soldiers.some(({ position }) => samePoint(cellOf(position), cell));
    const worst = (): number => Math.max(0, ...times);
    return {
      world: grid,
      tools: [
        {
          title: 'Send everyone',
          icon: Flag,
          key: 'g',
          hint: 'Click to send every unit there.',
          press: ({ point }) => order(point),
        },
        lab.wallTool({ spare, changed: reroute }),
      ],
      actions: [{ label: 'New orders for all', icon: Shuffle, run: () => order(null) }],
      update(seconds) {
        if (lab.time >= due && army.waiting === 0) order(null);
        const began = performance.now();
        army.think();
        if (times.push(performance.now() - began) > FRAMES) times.shift();
        army.march(seconds);
      },
      draw(pen) {
        drawArmy(pen, army);
        if (rally) drawEnd(pen, rally, 'goal');
      },
      figures: () => ({
        Waiting: army.waiting,
        'Worst frame': `${worst().toFixed(1)} ms`,
        'Frames lost': times.reduce((sum, ms) => sum + Math.floor(ms / FRAME_MS), 0),
      }),
      status: () => describe(army, lab.settings, worst()),
      panel: () => frameChart(times, lab.settings.mode === 'shared' ? lab.settings.budget : null),
      legend: (theme) => [
        ['Walking its path', 'dot', walkingPaint(theme)],
        ['Waiting for its path', 'dot', waitingPaint(theme)],
      ],
      code: () => code(lab.settings),
    };
  },
});
