import { Crowd, type CrowdUnit } from '../../../lib/index.js';
import { formatNumber, plural } from '../../../view/format.js';
import { angleOf } from '../../../view/geometry.js';
import { choice, defineLab, seriesColor, slider, type Theme, toggle } from '../../lab/api.js';
import { countOf, drawUnits, faded, isAstir, UpdateTimer, unitPaint } from '../../lab/units.js';
import { SCENES, type Trip } from './scenes.js';

const SPEED = 4;
const HEAVY = { maxAcceleration: 10, maxTurnRate: 7 };

const goalPaint = (theme: Theme) => ({ fill: theme.muted, opacity: 0.5 });

const codeFor = (options: object): string => `const crowd = new Crowd(grid, {
${Object.entries(options)
  .map(([name, value]) => `  ${name}: ${value},\n`)
  .join('')}});
for (const { from, to } of trips)
  crowd.add({ position: from })
    .moveTo(to);

// Each frame:
crowd.update(seconds);`;

export default defineLab({
  settings: {
    scene: choice(
      'Scene',
      { door: 'Door', circle: 'Circle', crossroads: 'Crossroads', gathering: 'One point' },
      {
        chips: true,
        effect: 'reset',
        notes: {
          door: 'Those at the front tell the queue behind them, and each side moves over to its own doorpost.',
          circle: 'Everyone makes for the far side. All bear the same way, so the crush turns like a wheel.',
          crossroads: 'Four streams meet, and sort themselves into lanes.',
          gathering: 'Each stops once it is inside the disc that those before it would fill.',
        },
      },
    ),
    units: slider('Units', { min: 2, max: 1000, step: 2, value: 200, effect: 'reset' }),
    width: slider('Door width', { min: 1, max: 10, value: 3, effect: 'reset', when: ({ scene }) => scene === 'door' }),
    heavy: toggle('Limit acceleration and turning', false),
  },
  start(lab) {
    const { scene, units, width, heavy } = lab.settings;
    const { rows, trips } = SCENES[scene](units, width);
    const grid = lab.grid(rows);
    const crowd = lab.own(new Crowd(grid, { maxSpeed: SPEED, ...(heavy && HEAVY) }));
    for (const { from, to } of trips) crowd.add({ position: from, heading: angleOf(from, to) }).moveTo(to);
    const timer = new UpdateTimer();
    const colorOf = (theme: Theme, unit: CrowdUnit): string => {
      const color = seriesColor(theme, (trips[unit.index] as Trip).side);
      return unit.state === 'moving' ? color : faded(theme, color);
    };
    return {
      world: grid,
      lines: false,
      tools: [lab.wallTool()],
      update(seconds) {
        timer.update(crowd, seconds);
        return isAstir(crowd);
      },
      ground(pen) {
        for (const { to } of trips) pen.disc(to, 0.12);
        pen.paint(goalPaint(pen.theme));
      },
      draw: (pen) => drawUnits(pen, crowd.units, (unit) => colorOf(pen.theme, unit)),
      figures: () => ({
        Moving: countOf(crowd, 'moving'),
        Arrived: countOf(crowd, 'arrived'),
        Stuck: countOf(crowd, 'stuck'),
        Update: timer.text,
      }),
      status() {
        const left = units - countOf(crowd, 'arrived');
        return left > 0
          ? `${plural(left, 'unit')} still to arrive.`
          : `All arrived in ${formatNumber(Math.round(lab.time))} seconds.`;
      },
      legend: (theme) => [
        ['On the way', 'dot', unitPaint(theme, seriesColor(theme, 0))],
        ['Arrived or stuck', 'dot', unitPaint(theme, faded(theme, seriesColor(theme, 0)))],
        ['A goal', 'dot', goalPaint(theme)],
      ],
      code: () => codeFor({ maxSpeed: SPEED, ...(heavy && HEAVY) }),
    };
  },
});
