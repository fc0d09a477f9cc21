import { Box3, type Intersection, Vector3 } from 'three';
import { type Point3, VoxelGrid } from '../../../lib/index.js';
import { formatPercent } from '../../../view/format.js';
import { Random } from '../../../view/maps/random.js';
import { choice, defineLab, PAINTS, toggle } from '../../lab/api.js';
import { Diorama } from '../../lab/solid/diorama.js';
import { keepPoint, keptPoint } from '../../lab/solid/kept.js';
import { vector } from '../../lab/solid/marks.js';
import { Blocks } from './blocks.js';
import { Race } from './race.js';
import { fill, raise, SIZE } from './skies.js';

const PAUSE_SECONDS = 1;
const START = { x: 1, y: 2, z: 30 };
const GOAL = { x: 42, y: 12, z: 1 };
const MAX_STROKES = 500;

/** A stroke is 1 to build or 0 to dig, and then the middle of the 3 by 3 by 3 cells that it changes. */
function applyStroke(grid: VoxelGrid, stroke: string): void {
  if (!/^[01](_-?\d{1,2}){3}$/.test(stroke)) return;
  const [builds, ...middle] = stroke.split('_').map(Number);
  fill(
    grid,
    middle.map((value) => value - 1),
    middle.map((value) => value + 2),
    builds === 1,
  );
}

/** A drone in a blocked cell could never leave. So a link's start counts only if open, and the usual one is dug out. */
function startIn(grid: VoxelGrid, kept: Point3 | undefined): Point3 {
  const cell = grid.cellAt(kept ?? START);
  if (!grid.isBlocked(cell.x, cell.y, cell.z)) return cell;
  grid.setBlocked(START.x, START.y, START.z, false);
  return START;
}

/** The cell so many half cells out from where a ray met a face. */
const cellBeside = ({ point, face }: Intersection, halves: number): Vector3 =>
  point
    .clone()
    .addScaledVector(face?.normal ?? new Vector3(), halves / 2)
    .floor();

/** An open cell that is far from another, and more often low than high. */
function farFrom(here: Point3, grid: VoxelGrid, random: Random): Point3 {
  const tries = Array.from({ length: 200 }, () =>
    vector(SIZE)
      .multiply(new Vector3(random.next(), random.next() ** 2, random.next()))
      .floor(),
  );
  return tries.find((cell) => !grid.isBlocked(cell.x, cell.y, cell.z) && cell.distanceTo(here) > SIZE.x / 2) ?? START;
}

function describe({ line, steps }: Race): string {
  if (line.status === 'unreachable') return 'That place is sealed off. Dig a way in.';
  if (line.status !== 'found') return 'That place is blocked. Click an open one.';
  const saved = 1 - line.distance / steps.distance;
  return saved > 1e-6
    ? `Flying at any angle is ${formatPercent(saved)} shorter than the best steps.`
    : 'Here the best steps are as short as the line.';
}

const CODE = `const sky =
  new VoxelGrid(44, 20, 32);
sky.setBlocked(3, 0, 2);

const line = sky.findPath(from, to);
const steps = sky.findCellPath(
  sky.cellAt(from),
  sky.cellAt(to),
);`;

export default defineLab({
  settings: {
    sky: choice(
      'Place',
      { city: 'City', windows: 'Windows', asteroids: 'Asteroids' },
      { effect: 'reset', chips: true },
    ),
    click: choice('Click to', { fly: 'Fly', build: 'Build', dig: 'Dig' }, { effect: 'live', chips: true }),
    wander: toggle('Wander', true, { effect: 'live' }),
    cloud: choice(
      'Cells expanded by',
      { none: 'Neither', astar: 'A*', theta: 'Lazy Theta*' },
      { effect: 'live', chips: true, section: 'Show' },
    ),
  },
  start(lab) {
    const grid = lab.own(new VoxelGrid(SIZE.x, SIZE.y, SIZE.z));
    const strokes = lab.kept('strokes')?.split(',').slice(-MAX_STROKES) ?? [];
    raise(grid, lab.settings.sky);
    for (const stroke of strokes) applyStroke(grid, stroke);
    const diorama = lab.own(new Diorama(lab, new Box3(new Vector3(), vector(SIZE).setY(14)), 'Voxels in 3D'));
    const blocks = new Blocks(diorama, grid);
    const race = new Race(diorama, grid, startIn(grid, keptPoint(lab, 'start')));
    const random = new Random(5);
    let waited = 0;

    const send = (to: Point3): void => {
      race.send(to, lab.settings.cloud);
      waited = 0;
    };
    const wander = (): void => send(farFrom(race.here, grid, random));
    const reshape = (builds: boolean, middle: Vector3): void => {
      const stroke = [+builds, ...middle].join('_');
      applyStroke(grid, stroke);
      strokes.push(stroke);
      lab.keep('strokes', strokes.join());
      blocks.rebuild();
    };

    diorama.targets = [blocks];
    diorama.clicked = (hit) => {
      const { click } = lab.settings;
      const { here, goal } = race;
      const cell = cellBeside(hit, { fly: 1, build: 3, dig: -1 }[click]);
      if (click === 'build' && [here, goal].some((end) => cell.distanceTo(end) < 2))
        return lab.notify('That would bury the drones or their goal.');
      if (click !== 'fly' && strokes.length >= MAX_STROKES)
        return lab.notify(`A link holds at most ${MAX_STROKES} changes.`);
      if (click !== 'fly') reshape(click === 'build', cell);
      send(click === 'fly' ? cell.clamp(new Vector3(), vector(SIZE).subScalar(1)) : goal);
      keepPoint(lab, 'start', here);
      keepPoint(lab, 'goal', race.goal);
      lab.set('wander', false);
      lab.refresh();
    };
    send(grid.cellAt(keptPoint(lab, 'goal') ?? GOAL));

    return {
      view: diorama,
      changed: (name) => name === 'cloud' && send(race.goal),
      update(seconds) {
        race.advance(seconds);
        if (race.over) waited += seconds;
        if (lab.settings.wander && waited > PAUSE_SECONDS) wander();
        return lab.settings.wander || !race.over;
      },
      actions: [{ label: 'Go somewhere else', run: wander }],
      figures: () => ({
        'Any angle': race.line.distance,
        Steps: race.steps.distance,
        'Theta* cells': race.line.stats.expanded,
        'A* cells': race.steps.stats.expanded,
      }),
      status: () => describe(race),
      legend: (theme) => [
        ['Lazy Theta*: any angle', 'line', PAINTS.path(theme)],
        ['A*: steps in 26 directions', 'line', { stroke: theme.frontier, width: 3 }],
        ['The goal', 'dot', { fill: theme.start }],
        ['An expanded cell', 'dot', { fill: theme.hidden }],
      ],
      code: () => CODE,
    };
  },
});
