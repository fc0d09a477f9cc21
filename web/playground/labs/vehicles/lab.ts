import type { Curve, DriveResult, Point } from '../../../lib/index.js';
import { plural } from '../../../view/format.js';
import { samePoint } from '../../../view/geometry.js';
import { choice, defineLab, drawEnd, PAINTS, slider, toggle } from '../../lab/api.js';
import { cuspsOf, drawCar, drawCurve, drawTrees, RADIUS, reversePaint, treePaint, treesOf } from './picture.js';
import { drawPose, pinPose } from './pose.js';
import { SCENES } from './scenes.js';

const TOP_SPEED = 11;
const ACCELERATION = 14;

/** It speeds up from each stop, and brakes for the next. */
function speedAt(curve: Curve, along: number): number {
  const toStop = Math.min(...[0, ...cuspsOf(curve), curve.distance].map((stop) => Math.abs(stop - along)));
  return Math.min(TOP_SPEED, 0.4 + Math.sqrt(2 * ACCELERATION * toStop));
}

function describe({ status, curve, optimal }: DriveResult, mayReverse: boolean): string {
  if (status === 'gave-up') return 'The search gave up. Try a tighter turning circle, or make more room.';
  if (status.endsWith('blocked')) return `The car does not fit at the ${status.split('-')[0]}.`;
  if (!curve)
    return mayReverse ? 'There is no way through for a car this wide.' : 'It cannot be done without backing up.';
  const changes = cuspsOf(curve).length;
  const gears = changes > 0 ? `with ${plural(changes, 'change')} of gear` : 'with no change of gear';
  const name = mayReverse ? 'Reeds–Shepp' : 'Dubins';
  return optimal
    ? `Nothing is in the way of the ${name} curve, the shortest there is, ${gears}.`
    : `It gets there ${gears}.`;
}

const reversing = { effect: 'live', when: ({ reverse }: Record<string, unknown>) => reverse === true } as const;

export default defineLab({
  settings: {
    map: choice('Map', { park: 'Car park', lane: 'Dead end', town: 'Town', open: 'Open ground' }, { effect: 'reset' }),
    heading: toggle('The goal has a heading', true, { effect: 'live' }),
    trees: toggle('Show the search', false, { effect: 'live' }),
    turningRadius: slider('Turning radius', { min: 1, max: 10, step: 0.5, value: 4, effect: 'live', section: 'Car' }),
    reverse: toggle('Reverse gear', true, { effect: 'live' }),
    reverseCost: slider('Backing', { min: 1, max: 5, step: 0.5, value: 2, unit: '×', section: 'Costs', ...reversing }),
    switchCost: slider('Gear change', { min: 0, max: 10, value: 2, ...reversing }),
  },
  start(lab) {
    const { settings } = lab;
    const scene = SCENES[settings.map];
    const grid = lab.grid(scene.rows);
    const place = (p: Point): Point | null => {
      const roomy = grid.nearestPoint(p, { radius: RADIUS + 0.1 });
      return roomy && !samePoint(roomy, p) ? { x: +roomy.x.toFixed(2), y: +roomy.y.toFixed(2) } : roomy;
    };
    const [from, to] = [pinPose(lab, 'start', scene.from, place, plan), pinPose(lab, 'goal', scene.to, place, plan)];
    let [along, steering] = [0, 0];
    let drive: DriveResult;
    let trees: Point[][][];

    function plan(): void {
      const { turningRadius, reverse, reverseCost, switchCost } = settings;
      const options = { turningRadius, reverse, reverseCost, switchCost, radius: RADIUS, trace: settings.trees };
      const { x, y } = to();
      drive = grid.findDrive(from(), settings.heading ? to() : { x, y }, { ...options, maxExpansions: 20_000 });
      trees = treesOf(drive.trace);
      along = 0;
    }

    plan();
    return {
      world: grid,
      lines: false,
      heading: 'Hybrid A*',
      tools: [
        {
          ...lab.wallTool({ changed: plan }),
          hint: 'Drag the car or its goal, and their arrows to turn them. Drag elsewhere to paint or clear walls.',
        },
      ],
      actions: [{ label: 'Drive again', run: () => (along = 0) }],
      changed: plan,
      update(seconds) {
        const { curve } = drive;
        if (!curve) return false;
        along = Math.min(along + seconds * speedAt(curve, along), curve.distance);
        steering += (Math.sign(curve.at(along).curvature) * 0.5 - steering) * Math.min(1, 14 * seconds);
        return along < curve.distance;
      },
      draw(pen) {
        const at = drive.curve?.at(along);
        drawTrees(pen, trees);
        if (drive.curve) drawCurve(pen, drive.curve);
        drawPose(pen, from(), pen.theme.start);
        if (settings.heading) drawPose(pen, to(), pen.theme.goal);
        else drawEnd(pen, to(), 'goal');
        drawCar(pen, at ?? from(), steering, at?.reverse === true && along < drive.distance);
      },
      figures: () => ({
        ...(drive.curve && { Length: drive.distance, Cost: drive.cost, 'Gear changes': cuspsOf(drive.curve).length }),
        Expanded: drive.stats.expanded,
      }),
      status: () => describe(drive, settings.reverse),
      legend: (theme) => [
        ['Forward', 'line', PAINTS.path(theme)],
        ['Backing', 'line', reversePaint(theme)],
        ...(settings.trees ? ['Tried from the start', 'Tried from the goal'] : []).map(
          (label, i): [string, 'line', ReturnType<typeof treePaint>] => [label, 'line', treePaint(theme, i === 1)],
        ),
      ],
      code: () =>
        [
          'const { curve } = grid.findDrive(',
          '  { x, y, heading }, goal, {',
          `    turningRadius: ${settings.turningRadius},`,
          `    reverse: ${settings.reverse},`,
          `    radius: ${RADIUS},`,
          '  });',
          'const pose = curve.at(driven);',
        ].join('\n'),
    };
  },
});
