import { Box3, BufferGeometry, Float32BufferAttribute } from 'three';
import { NavMesh, type PathResult, type Point3 } from '../../../lib/index.js';
import { formatNumber } from '../../../view/format.js';
import { choice, defineLab, PAINTS, toggle } from '../../lab/api.js';
import { Diorama } from '../../lab/solid/diorama.js';
import { keepPoint, keptPoint } from '../../lab/solid/kept.js';
import { Follower, pawn, Ribbon, vector } from '../../lab/solid/marks.js';
import { LEVELS } from './levels.js';
import { addScenery } from './scenery.js';

const SPEED = 9;
const PAUSE_SECONDS = 1;
/** Paths are drawn this far above the floor. */
const HOVER = 0.08;

function describe({ status, points, links }: PathResult<Point3>, arrived: boolean): string {
  if (status === 'partial') return 'There is no way there, so it goes as near as it can.';
  if (arrived) return 'Arrived. Click a floor to walk on.';
  if (links?.length) return 'The lift is the cheaper way.';
  const climb = points.reduce((total, { y }, i) => total + Math.max(0, y - (points[i - 1]?.y ?? y)), 0);
  return `The shortest way as seen from above climbs ${formatNumber(climb)}. It has a point at each corner and change of slope.`;
}

const CODE = `// A geometry of three.js.
const mesh = NavMesh.fromTriangles(
  geometry.attributes.position,
  geometry.index,
);
const { points } = mesh.findPath(
  unit.position,
  hit.point,
  { closest: true },
);`;

export default defineLab({
  settings: {
    level: choice('Place', { tower: 'Tower', carpark: 'Car park', hills: 'Hills' }, { effect: 'reset', chips: true }),
    lift: toggle('Run the lift', false, { effect: 'live', when: ({ level }) => level !== 'hills' }),
    wander: toggle('Wander', true, { effect: 'live' }),
    above: toggle('Look from above', false, { effect: 'live', section: 'Show' }),
    triangles: toggle('Triangles', false, { effect: 'live' }),
  },
  start(lab) {
    const level = LEVELS[lab.settings.level]();
    const position = new Float32BufferAttribute(level.positions, 3);
    const mesh = lab.own(NavMesh.fromTriangles(position));
    const lift = level.lift && mesh.addLink(...level.lift);
    const diorama = lab.own(new Diorama(lab, new Box3().setFromBufferAttribute(position), 'Floors and ramps in 3D'));
    const [floors, edges] = addScenery(
      diorama,
      level,
      new BufferGeometry().setAttribute('position', position),
      mesh.walls(),
    );
    const shaft = new Ribbon(diorama, (theme) => theme.link, 7);
    const hint = new Ribbon(diorama, (theme) => theme.probe, 2, HOVER);
    const ribbon = new Ribbon(diorama, (theme) => theme.path, 4, HOVER);
    const walker = new Follower(pawn(diorama, (theme) => theme.start, 0.42, true).position);
    const goal = pawn(diorama, (theme) => theme.goal, 0.3, true).position;
    const onFloor = (point: Point3): Point3 => mesh.nearestPoint(point) as Point3;
    let path: PathResult<Point3>;
    let [waited, trips] = [0, 0];

    const plan = (to: Point3): PathResult<Point3> => mesh.findPath(onFloor(walker.position), to, { closest: true });
    const send = (to: Point3): void => {
      goal.copy(vector(onFloor(to)));
      path = plan(goal);
      walker.follow(path.points);
      ribbon.show(path.points);
      hint.show([]);
      waited = 0;
    };
    const wander = (): void => send(mesh.randomPoint({ seed: ++trips, from: onFloor(walker.position) }) as Point3);
    const changed = (name?: string): void => {
      if (lift) mesh.setLinkEnabled(lift, lab.settings.lift);
      shaft.show((lab.settings.lift && level.lift) || []);
      edges.visible = lab.settings.triangles;
      if (name === 'lift') send(goal);
      if (name === 'above') diorama.look(lab.settings.above);
    };

    diorama.targets = [floors];
    diorama.clicked = ({ point }) => {
      keepPoint(lab, 'start', walker.position);
      keepPoint(lab, 'goal', point);
      send(point);
      lab.set('wander', false);
      lab.refresh();
    };
    diorama.hovered = (hit) => {
      if (!hit && !hint.visible) return;
      hint.show(hit ? plan(hit.point).points : []);
      lab.refresh();
    };
    changed('above');
    walker.position.copy(vector(keptPoint(lab, 'start') ?? level.start));
    send(keptPoint(lab, 'goal') ?? level.goal);

    return {
      view: diorama,
      heading: 'Polyanya',
      changed,
      update(seconds) {
        walker.advance(seconds * SPEED);
        if (walker.arrived) waited += seconds;
        if (lab.settings.wander && waited > PAUSE_SECONDS) wander();
        return lab.settings.wander || !walker.arrived;
      },
      actions: [{ label: 'Go somewhere else', run: wander }],
      figures: () => ({
        Length: path.distance,
        Cost: path.cost,
        Points: path.points.length,
        Expanded: path.stats.expanded,
        Triangles: position.count / 3,
      }),
      status: () => describe(path, walker.arrived),
      legend: (theme) => [
        ['The path', 'line', PAINTS.path(theme)],
        ['The way to the pointer', 'line', { stroke: theme.probe, width: 2 }],
        ['The lift: a link', 'line', { stroke: theme.link, width: 4 }],
      ],
      code: () => CODE,
    };
  },
});
