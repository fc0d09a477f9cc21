import type { Point } from '../../../lib/index.js';
import { Tiles } from '../../../view/draw/tiles.js';
import { formatNumber, formatPercent, plural } from '../../../view/format.js';
import { cellOf, centerOfCell, samePoint } from '../../../view/geometry.js';
import { generateRows } from '../../../view/maps/generate.js';
import { endsFor } from '../../../view/maps/plan.js';
import { choice, defineLab, drawEnd, openCellIn, PAINTS, type Pen, slider, type Theme, toggle } from '../../lab/api.js';
import { Scout } from './scout.js';

const CELLS_A_SECOND = 9;

const fogPaint = (theme: Theme, thin: boolean) => ({ fill: theme.background, opacity: thin ? 0.72 : 1 });
const trailPaint = (theme: Theme) => ({ stroke: theme.start, width: 2.5 });
const surprisePaint = (theme: Theme) => ({ fill: theme.frontier, stroke: theme.floor, width: 1 });

function drawFog(pen: Pen, rows: string[], scout: Scout, thin: boolean): void {
  const tiles = new Tiles(pen, { kind: 'grid', rows });
  tiles.fill((cell) => !scout.knows(cell)).paint(fogPaint(pen.theme, thin));
  tiles.borders((cell) => Number(!scout.knows(cell))).paint({ stroke: pen.theme.muted, width: 1.25 });
}

function drawWalk(pen: Pen, scout: Scout): void {
  const { theme } = pen;
  pen.cased([...scout.trail.map(centerOfCell), scout.position], trailPaint(theme));
  pen.cased([scout.position, ...scout.plan.map(centerOfCell)], PAINTS.path(theme));
  for (const cell of scout.surprises) pen.dot(centerOfCell(cell), 4);
  pen.paint(surprisePaint(theme));
}

function describe(scout: Scout, shortest: number): string {
  const surprises = plural(scout.surprises.length, 'surprise');
  const extra = scout.walked / shortest - 1;
  if (scout.arrived) {
    const verdict = extra > 1e-9 ? `${formatPercent(extra)} farther than` : 'no farther than';
    return `Arrived after ${surprises}. It walked ${formatNumber(scout.walked)}, ${verdict} it would have with a map.`;
  }
  if (scout.plan.length === 0) return 'It has seen enough to know that there is no way.';
  return scout.exploring
    ? 'It knows of no way yet, so it heads for the nearest fog.'
    : 'Walking the best way that it knows of.';
}

const code = (unknown: string): string => `// A byte a cell: 1 once seen.
const known = new Uint8Array(cells);

grid.findCellPath(scout, goal, {
  known,
  unknown: '${unknown}',
});`;

export default defineLab({
  settings: {
    map: choice('Map', { rooms: 'Rooms', caves: 'Caves', maze: 'Maze', city: 'City' }, { effect: 'reset' }),
    unknown: choice(
      'Cells that it has not seen count as',
      { open: 'Open', blocked: 'Blocked' },
      {
        chips: true,
        notes: {
          open: 'It walks straight at the goal, and is often wrong.',
          blocked: 'It is never wrong, but must explore until it has seen a whole way.',
        },
      },
    ),
    sight: slider('Sight', { min: 1, max: 16, value: 6, effect: 'live' }),
    thin: toggle('Let me see through the fog', true, { effect: 'live' }),
  },
  start(lab) {
    const rows = generateRows(lab.settings.map, 56, 34, 7);
    const grid = lab.grid(rows);
    const usual = endsFor(rows);
    const place = openCellIn(grid);
    const start = lab.pin('start', usual.from, { place, moved: () => lab.restart() });
    const goal: Point = lab.pin('goal', usual.to, { place, moved: () => scout.aim(cellOf(goal)) });
    const scout: Scout = new Scout(grid, cellOf(start), cellOf(goal), lab.settings);
    const spare = (cell: Point): boolean => [scout.cell, start, goal].some((p) => samePoint(cellOf(p), cell));
    const shortest = (): number => grid.findCellPath(cellOf(start), cellOf(goal)).distance;
    return {
      world: grid,
      tools: [lab.wallTool({ spare, changed: (_, blocked) => (blocked ? scout.look() : scout.aim()) })],
      changed: () => scout.look(),
      update(seconds) {
        scout.walk(seconds * CELLS_A_SECOND);
        return scout.plan.length > 0;
      },
      draw(pen) {
        drawFog(pen, rows, scout, lab.settings.thin);
        drawWalk(pen, scout);
        drawEnd(pen, start, 'start');
        drawEnd(pen, goal, 'goal');
        pen.dot(scout.position, 7).paint({ fill: pen.theme.ink, stroke: pen.theme.floor, width: 2 });
      },
      figures: () => ({
        Walked: scout.walked,
        'With a map': shortest(),
        Searches: scout.searches,
        Seen: `${Math.round((100 * scout.known.reduce((sum, seen) => sum + seen, 0)) / scout.known.length)}%`,
      }),
      status: () => describe(scout, shortest()),
      legend: (theme) => [
        ['The plan', 'line', PAINTS.path(theme)],
        ['Walked', 'line', trailPaint(theme)],
        ['A wall spoilt the plan', 'dot', surprisePaint(theme)],
        ['Not yet seen', 'cell', { ...fogPaint(theme, false), stroke: theme.mesh }],
      ],
      code: () => code(lab.settings.unknown),
    };
  },
});
