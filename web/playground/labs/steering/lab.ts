import { Move } from 'lucide-static';
import { type Behavior, Crowd, NavMesh, type Point } from '../../../lib/index.js';
import { plural } from '../../../view/format.js';
import { boundsUpTo, clampTo, cornersOf, distance, toward } from '../../../view/geometry.js';
import { choice, defineLab, drawEnd, type Pen, slider, type Theme, toggle } from '../../lab/api.js';
import { dart, UpdateTimer } from '../../lab/units.js';

const BOUNDS = boundsUpTo({ x: 64, y: 40 });
const ROCKS = [
  [15, 11, 3],
  [47, 9, 2.4],
  [20, 30, 2.2],
  [49, 29, 3.4],
] as const;
const FIELD_RANGE = 16;
const FEAR_RANGE = 8;
const TAIL_SECONDS = 0.22;

const LURES = {
  none: 'Ignore',
  seek: 'Seek',
  arrive: 'Arrive',
  flee: 'Flee',
  potential: 'Potential',
  vortex: 'Vortex',
};
const URGES = ['wander', 'separation', 'cohesion', 'alignment', 'avoid', 'potential'] as const;

type Blend = Record<(typeof URGES)[number], number> & { lure: keyof typeof LURES };

const urge = (label: string, value: number, section?: string) =>
  slider(label, { min: 0, max: 3, step: 0.1, value, effect: 'live', section });

const rock = ([x, y, size]: (typeof ROCKS)[number]): Point[] =>
  Array.from({ length: 7 }, (_, i) =>
    toward({ x, y }, x + (2 * Math.PI * i) / 7, size * (1 + 0.15 * Math.sin(y + 5 * i))),
  );

function lureOf(type: Blend['lure'], target: Point): Behavior[] {
  if (type === 'none') return [];
  if (type === 'seek' || type === 'arrive') return [{ type, target }];
  if (type !== 'vortex') return [{ type, target, range: FIELD_RANGE, weight: type === 'flee' ? 2 : 4 }];
  // Alone, a vortex would fling them out of itself.
  return [
    { type, target, range: FIELD_RANGE, weight: 5 },
    { type: 'seek', target, weight: 1 },
  ];
}

const behaviorsOf = (blend: Blend, target: Point): Behavior[] => [
  ...URGES.filter((type) => blend[type] > 0).map((type) => ({ type, weight: blend[type] })),
  ...lureOf(blend.lure, target),
];

const lineOf = ({ type, weight, range, ...rest }: Behavior): string =>
  `  { type: '${type}'${'target' in rest ? ', target' : ''},\n    weight: ${weight ?? 1}${range ? `, range: ${range}` : ''} },\n`;

const birdPaint = (theme: Theme) => ({ fill: theme.probe });
const hawkPaint = (theme: Theme) => ({ fill: theme.hidden });

function drawBirds(pen: Pen, birds: Crowd['units'], paint: { fill: string }): void {
  for (const { position: at, velocity } of birds)
    pen.line([at, { x: at.x - TAIL_SECONDS * velocity.x, y: at.y - TAIL_SECONDS * velocity.y }]);
  pen.paint({ stroke: paint.fill, width: 1.5, opacity: 0.25 });
  for (const { position, heading, radius } of birds) dart(pen, position, heading, 1.35 * radius);
  pen.paint(paint);
}

export default defineLab({
  settings: {
    units: slider('Units', { min: 1, max: 600, value: 160 }),
    hawk: toggle('A hawk to evade', true),
    lure: choice('The target', LURES, { chips: true, effect: 'live' }),
    wander: urge('Wander', 0.5, 'Weights'),
    separation: urge('Separation', 1),
    cohesion: urge('Cohesion', 0.8),
    alignment: urge('Alignment', 1.6),
    avoid: urge('Avoid', 2),
    potential: urge('Repel walls', 2),
  },
  start(lab) {
    const world = lab.own(NavMesh.fromPolygons({ boundary: cornersOf(BOUNDS), obstacles: ROCKS.map(rock) }));
    const crowd = lab.own(new Crowd(world, { radius: 0.4, maxSpeed: 7, maxAcceleration: 40 }));
    const spawn = (seed: number, radius: number) =>
      crowd.add({ position: world.randomPoint({ seed, radius }) as Point, heading: seed, radius });
    const birds = Array.from({ length: lab.settings.units }, (_, i) => spawn(i, 0.4));
    const hawks = lab.settings.hawk ? [spawn(-1, 0.8)] : [];
    const fears = hawks.map((target): Behavior => ({ type: 'evade', target, range: FEAR_RANGE, weight: 3 }));
    const steer = (): void => {
      for (const bird of birds) bird.steer([...behaviorsOf(lab.settings, target), ...fears]);
    };
    const target: Point = lab.pin('target', { x: 32, y: 20 }, { place: (p) => clampTo(BOUNDS, p), moved: steer });
    const timer = new UpdateTimer();
    let nextHunt = 0;
    const hunt = (): void => {
      nextHunt = lab.time + 1.5;
      for (const hawk of hawks) {
        const away = (bird: typeof hawk): number => distance(bird.position, hawk.position);
        const prey = birds.reduce((best, bird) => (away(bird) < away(best) ? bird : best));
        hawk.set({ maxSpeed: 5.5 });
        hawk.steer([{ type: 'pursue', target: prey }, { type: 'avoid' }]);
      }
    };
    steer();
    return {
      world,
      tools: [
        { title: 'Move the target', icon: Move, hint: 'Choose what the flock makes of the target, and drag it about.' },
      ],
      changed: steer,
      update(seconds) {
        if (lab.time >= nextHunt) hunt();
        timer.update(crowd, seconds);
      },
      draw(pen) {
        const { theme } = pen;
        const { lure } = lab.settings;
        pen.surface.clipped(pen.box(BOUNDS), () => {
          if (lure === 'flee' || lure === 'potential' || lure === 'vortex')
            pen.disc(target, FIELD_RANGE).paint({ fill: theme.goal, opacity: 0.06 });
          for (const hawk of hawks) pen.disc(hawk.position, FEAR_RANGE).paint({ ...hawkPaint(theme), opacity: 0.07 });
        });
        drawBirds(pen, birds, birdPaint(theme));
        drawBirds(pen, hawks, hawkPaint(theme));
        drawEnd(pen, target, 'goal');
      },
      figures: () => ({ Units: birds.length, Update: timer.text }),
      status: () =>
        `No paths here: each unit follows the sum of ${plural(behaviorsOf(lab.settings, target).length + fears.length, 'urge')}.`,
      legend: (theme) => [
        ['The flock', 'dot', birdPaint(theme)],
        ['The hawk, which pursues the nearest', 'dot', hawkPaint(theme)],
      ],
      code: () => `unit.steer([\n${[...behaviorsOf(lab.settings, target), ...fears].map(lineOf).join('')}]);`,
    };
  },
});
