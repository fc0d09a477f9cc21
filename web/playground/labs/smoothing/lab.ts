import { Curve, type Grid, type Point } from '../../../lib/index.js';
import { cellOf, centerOfCell } from '../../../view/geometry.js';
import { generateRows } from '../../../view/maps/generate.js';
import { endsFor } from '../../../view/maps/plan.js';
import { choice, defineLab, drawEnd, openCellIn, PAINTS, type Pen, slider, type Theme } from '../../lab/api.js';
import { dart, unitPaint } from '../../lab/units.js';

const RADIUS = 0.35;
const SPEED = 6;

interface Recipe {
  source: 'cells' | 'taut';
  shape: 'rounded' | 'straight' | 'eight' | 'sixteen';
  turningRadius: number;
}

interface Walk {
  raw: Point[];
  curve: Curve | null;
}

const directionsOf = ({ shape }: Recipe): 8 | 16 => (shape === 'eight' ? 8 : 16);

function plan(grid: Grid, from: Point, to: Point, recipe: Recipe): Walk {
  const unit = { radius: RADIUS };
  const raw =
    recipe.source === 'cells'
      ? grid.findCellPath(cellOf(from), cellOf(to)).points.map(centerOfCell)
      : grid.findPath(from, to, unit).points;
  let points = grid.smoothPath(raw, unit);
  if (recipe.shape === 'eight' || recipe.shape === 'sixteen')
    points = grid.restrictHeadings(points, { ...unit, directions: directionsOf(recipe) });
  if (points.length === 0) return { raw, curve: null };
  const { turningRadius } = recipe;
  return {
    raw,
    curve:
      recipe.shape === 'rounded' ? grid.roundCorners(points, { ...unit, turningRadius }) : Curve.fromPoints(points),
  };
}

function codeFor(recipe: Recipe): string {
  const found =
    recipe.source === 'cells'
      ? `const centers = grid
  .findCellPath(from, to).points
  .map((c) => grid.centerOf(c));
const points = grid
  .smoothPath(centers, { radius });`
      : 'const { points } = grid\n  .findPath(from, to, { radius });';
  const stepped = `Curve.fromPoints(
  grid.restrictHeadings(points, {
    radius,
    directions: ${directionsOf(recipe)},
  }),
)`;
  const curves = {
    rounded: `grid.roundCorners(\n  points,\n  { radius, turningRadius: ${recipe.turningRadius} },\n)`,
    straight: 'Curve\n  .fromPoints(points)',
    eight: stepped,
    sixteen: stepped,
  };
  return `${found}\nconst curve = ${curves[recipe.shape]};\n\n// Each frame:\nconst { x, y, heading } =\n  curve.at(speed * time);`;
}

const rawPaint = (theme: Theme) => ({ stroke: theme.muted, width: 1.5, dash: [3, 3] });
const circlePaint = (theme: Theme) => ({ stroke: theme.near, width: 1, opacity: 0.7 });

function drawCurve(pen: Pen, curve: Curve, along: number): void {
  const { theme } = pen;
  for (const { from, heading, curvature } of curve.pieces) {
    if (curvature !== 0)
      pen.disc(
        { x: from.x - Math.sin(heading) / curvature, y: from.y + Math.cos(heading) / curvature },
        1 / Math.abs(curvature),
      );
  }
  pen.paint(circlePaint(theme));
  const points = curve.sample(0.05);
  pen.line(points).paint({ stroke: theme.path, width: 2 * RADIUS * pen.camera.scale, opacity: 0.12 });
  pen.line(points).paint({ ...PAINTS.path(theme), width: 2.5 });
  const here = curve.at(along);
  pen.disc(here, RADIUS).paint(unitPaint(theme, theme.probe));
  dart(pen, here, here.heading, 0.65 * RADIUS).paint({ fill: theme.floor });
}

/** Corners at which the heading jumps. */
function sharpTurnsOf(curve: Curve): number {
  return curve.pieces.filter(
    ({ start, heading }) => start > 0 && Math.cos(heading - curve.at(start - 1e-9).heading) < 1 - 1e-9,
  ).length;
}

export default defineLab({
  settings: {
    map: choice('Map', { rooms: 'Rooms', caves: 'Caves', city: 'City' }, { effect: 'reset' }),
    source: choice('Start from', { cells: 'Cell steps', taut: 'The shortest line' }, { chips: true, effect: 'live' }),
    shape: choice(
      'Make it',
      { rounded: 'Rounded', straight: 'Straight', eight: '8 headings', sixteen: '16 headings' },
      { chips: true, effect: 'live' },
    ),
    turningRadius: slider('Turning radius', {
      min: 0.25,
      max: 6,
      step: 0.25,
      value: 2,
      effect: 'live',
      when: ({ shape }) => shape === 'rounded',
    }),
  },
  start(lab) {
    const rows = generateRows(lab.settings.map, 42, 26, 3);
    const grid = lab.grid(rows);
    const usual = endsFor(rows);
    const place = openCellIn(grid);
    const replan = (): void => {
      walk = plan(grid, start, goal, lab.settings);
    };
    const start: Point = lab.pin('start', usual.from, { place, moved: replan });
    const goal: Point = lab.pin('goal', usual.to, { place, moved: replan });
    let walk = plan(grid, start, goal, lab.settings);
    let along = 0;
    return {
      world: grid,
      tools: [lab.wallTool({ changed: replan })],
      changed: replan,
      update(seconds) {
        // It rests a moment at the goal before it goes again.
        along = (along + SPEED * seconds) % ((walk.curve?.distance ?? 0) + SPEED / 2);
      },
      draw(pen) {
        pen.line(walk.raw).paint(rawPaint(pen.theme));
        if (walk.curve) drawCurve(pen, walk.curve, along);
        drawEnd(pen, start, 'start');
        drawEnd(pen, goal, 'goal');
      },
      figures(): Record<string, number> {
        if (!walk.curve) return {};
        return {
          'Length before': Curve.fromPoints(walk.raw).distance,
          'Length after': walk.curve.distance,
          'Sharp turns': sharpTurnsOf(walk.curve),
        };
      },
      status() {
        if (!walk.curve) return 'There is no way to the goal.';
        return lab.settings.shape === 'rounded'
          ? 'An arc swings wide where cutting the corner would meet a wall, and tightens where there is no room.'
          : 'The unit is placed by its distance along the path, so its speed is even.';
      },
      legend: (theme) => [
        ['As found', 'line', rawPaint(theme)],
        ['As walked', 'line', PAINTS.path(theme)],
        ['Turning circle', 'dot', circlePaint(theme)],
      ],
      code: () => codeFor(lab.settings),
    };
  },
});
