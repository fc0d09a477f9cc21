import { NavMesh, type Point } from '../../../lib/index.js';
import { formatNumber } from '../../../view/format.js';
import { cornersOf } from '../../../view/geometry.js';
import { choice, defineLab, drawEnd, PAINTS, slider, toggle } from '../../lab/api.js';
import { BOUNDS, KINDS, type Kind, outlineOf, patchesFrom, textOf } from './land.js';
import { drawAngles, drawArea, drawRays, drawRunner, frontPaint, rayPaint } from './picture.js';
import { planRace, type Race } from './race.js';
import { SCENES } from './scenes.js';
import { patchTools } from './tools.js';
import type { Area } from './walk.js';

const SECONDS_A_RACE = 4;
const TITLES = { water: 'Water', forest: 'Forest', sand: 'Sand', road: 'Road' };

const price = (kind: Kind, value: number, section?: string) =>
  slider(TITLES[kind], { min: 0.2, max: 8, step: 0.1, value, effect: 'live', ...(section && { section }) });

function describe({ path: { status, cost, distance: length }, shortest, least }: Race): string {
  if (status !== 'found') return 'There is no room for a unit of this radius at one end, or no way between them.';
  const saving = cost > 0 ? Math.round(100 * (1 - cost / shortest.time)) : 0;
  if (saving < 1) return 'Here the shortest way is about as quick as any.';
  return `The quickest way is ${formatNumber(length - least)} longer than the shortest, and takes ${saving}% less time.`;
}

export default defineLab({
  settings: {
    map: choice(
      'Map',
      { country: 'Countryside', lifeguard: 'Lifeguard', road: 'Beside a road', lens: 'Lens' },
      {
        effect: 'reset',
        notes: {
          lifeguard: 'Running is quicker than swimming, so it pays to stay longer on the sand.',
          road: 'A path joins and leaves a road at the critical angle, whose sine is the ratio of the two costs.',
          lens: 'Quick ground spreads the rays. Make the road dearer than 1, and it gathers them.',
        },
      },
    ),
    rays: toggle('Rays to all sides', true, { effect: 'live' }),
    angles: toggle('Angles', true, { effect: 'live' }),
    brush: choice('Brush', TITLES, { effect: 'live' }),
    water: price('water', 5, 'Cost of a step'),
    forest: price('forest', 3),
    sand: price('sand', 1.6),
    road: price('road', 0.4),
    radius: slider('Radius', { min: 0, max: 2, step: 0.1, value: 0, effect: 'live', section: 'Search' }),
    precision: slider('Precision', { min: 0.1, max: 4, step: 0.1, value: 1, effect: 'live' }),
  },
  start(lab) {
    const { settings } = lab;
    const scene = SCENES[settings.map];
    const mesh = lab.own(NavMesh.fromPolygons({ boundary: cornersOf(BOUNDS), obstacles: scene.rocks }));
    const patches = patchesFrom(lab.kept('patches') ?? textOf(scene.patches));
    const pin = { place: (p: Point) => mesh.nearestPoint(p), moved: () => plan() };
    const [from, to] = [lab.pin('start', scene.from, pin), lab.pin('goal', scene.to, pin)];
    let areas: Area[] = [];
    let ids: number[] = [];
    let race: Race;
    let time = 0;

    function plan(): void {
      race = planRace(mesh, areas, from, to, settings);
      // While something is being dragged, the race is shown as over.
      time = Number.POSITIVE_INFINITY;
    }

    function lay(): void {
      for (const id of ids) mesh.removeRegion(id);
      areas = patches.map((one) => ({ outline: outlineOf(one), cost: settings[one.kind] }));
      ids = areas.map(({ outline, cost }) => mesh.addRegion(outline, cost));
      lab.worldChanged();
      plan();
    }

    function keep(): void {
      lab.keep('patches', textOf(patches));
      lay();
    }

    lay();
    time = 0;
    return {
      world: mesh,
      tools: patchTools(patches, () => settings.brush, keep),
      actions: [{ label: 'Race again', run: () => (time = 0) }],
      changed: lay,
      update(seconds) {
        const { quickest } = race;
        // Once the race is won, the stragglers hurry.
        time += (seconds * Math.max(quickest.time, 2 * time - quickest.time)) / SECONDS_A_RACE;
        return quickest.time > 0 && time < race.end;
      },
      ground(pen) {
        for (const one of patches) drawArea(pen, outlineOf(one), one.kind);
      },
      draw(pen) {
        const { theme } = pen;
        const { rays, shortest, quickest } = race;
        drawRays(pen, rays, time > 0 ? time : Number.POSITIVE_INFINITY);
        pen.line(shortest.points).paint(PAINTS.shortest(theme));
        pen.cased(quickest.points, PAINTS.path(theme));
        if (settings.angles) drawAngles(pen, areas, quickest.points);
        if (settings.radius > 0) pen.disc(from, settings.radius).paint({ fill: theme.start, opacity: 0.3 });
        drawEnd(pen, from, 'start');
        drawEnd(pen, to, 'goal');
        drawRunner(pen, shortest, time, theme.ink);
        drawRunner(pen, quickest, time, theme.path);
      },
      figures(): Record<string, number> {
        const { path, shortest } = race;
        if (path.status !== 'found') return {};
        return { Cost: path.cost, 'If shortest': shortest.time, Length: path.distance, Expanded: path.stats.expanded };
      },
      status: () => describe(race),
      legend: (theme) => [
        ['Quickest', 'line', PAINTS.path(theme)],
        ['Shortest', 'line', PAINTS.shortest(theme)],
        ['Rays', 'line', { ...rayPaint(theme), opacity: 0.5 }],
        ['Reached by now', 'dot', frontPaint(theme)],
        ...KINDS.filter((kind) => patches.some((one) => one.kind === kind)).map(
          (kind): [string, 'cell', { fill: string }] => [TITLES[kind], 'cell', { fill: theme[kind] }],
        ),
      ],
      code: () =>
        [
          `mesh.addRegion(river, ${settings.water});`,
          `mesh.addRegion(road, ${settings.road});`,
          'const { points, cost } =',
          '  mesh.findPath(from, to);',
        ].join('\n'),
    };
  },
});
