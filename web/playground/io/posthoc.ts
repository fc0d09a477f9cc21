// Writes a search in the trace format of the Posthoc visualiser, version 1.4.0. The file carries its own views
// and the outline of the walls, so it needs no map beside it.

import type { Point, TraceEvent } from '../../lib/index.js';
import { PAINTS } from '../../view/draw/paints.js';
import { boundsUpTo, longerSide } from '../../view/geometry.js';
import { isInterval, isNode, type Mark, type Replay } from '../../view/replay.js';
import type { Run } from '../../view/run.js';
import { isPlane, isTiled, sceneError } from '../../view/scene.js';
import { WALL } from '../../view/terrain.js';
import { themes } from '../../view/theme.js';
import { cellsOf, lastCellOf, SQUARES, sidesOf, tilingOf } from '../../view/tiling.js';
import type { World } from '../../view/world.js';

const theme = themes.light;
const TYPES: Record<string, string> = { open: 'generate' };

const expression = (code: string): string => `\${{ ${code} }}`;
const when = (shape: string): { $if: string } => ({ $if: expression(`$.shape == '${shape}'`) });

function viewsFor(unit: number): object {
  const painted = { fill: expression('$.tint'), clear: expression('$.until') };
  const points = expression('$.points');
  const [x, y] = [expression('$.x'), expression('$.y')];
  const eachWall = { $for: { $let: 'i', $to: expression('$.walls ? $.walls.length : 0') }, ...when('walls') };
  const square = { x: expression('$.x - 0.5'), y: expression('$.y - 0.5'), width: 1, height: 1 };
  const interval = expression('$.points ? $.points.slice(1) : []');
  return {
    main: [
      { $: 'path', ...eachWall, points: expression('$.walls[$.i]'), fill: theme.wall, 'line-width': unit * 2 },
      { $: 'rect', ...when('cell'), ...square, ...painted, alpha: 0.5 },
      { $: 'circle', ...when('dot'), x, y, radius: unit * 3, ...painted },
      { $: 'polygon', ...when('interval'), points, ...painted, alpha: 0.15 },
      { $: 'path', ...when('interval'), points: interval, ...painted, 'line-width': unit * 2 },
      { $: 'polygon', ...when('wedge'), points, ...painted, alpha: 0.25 },
      { $: 'path', ...when('line'), points, ...painted, 'line-width': unit },
      { $: 'path', ...when('path'), points, ...painted, 'line-width': unit * 4 },
    ],
  };
}

function shapeOf(event: TraceEvent, replay: Replay): string {
  if (isInterval(event)) return 'interval';
  if (isNode(event)) return replay.shape === 'cell' && replay.tiling === SQUARES ? 'cell' : 'dot';
  return event.points.length === 3 ? 'wedge' : 'line';
}

function convert(event: TraceEvent, replay: Replay, index: number): object {
  const { kind, detail, id, parent, g, h, points } = event;
  const paint = PAINTS[replay.marks[index] as Mark](theme);
  const passing = kind === 'prune' || kind === 'sight' || shapeOf(event, replay) === 'wedge';
  return {
    type: TYPES[kind] ?? kind,
    id: id < 0 ? `event ${index}` : id,
    pId: parent < 0 ? null : parent,
    ...(isNode(event) && { g, h, f: g + h }),
    ...(detail !== 'none' && { detail }),
    ...points[0],
    points,
    shape: shapeOf(event, replay),
    tint: paint.stroke ?? paint.fill,
    until: kind === 'open' ? 'expand' : passing,
  };
}

/** The walls, or a graph's edges. */
function outlineOf(world: World): Point[][] {
  const base = world.scene.world;
  if (isPlane(base)) return world.outline;
  if (!isTiled(base)) return world.board.edges();
  const isOpen = ({ x, y }: Point): boolean => (base.rows[y]?.[x] ?? WALL) !== WALL;
  const sides = [...cellsOf(boundsUpTo(lastCellOf(base)))]
    .filter(isOpen)
    .flatMap((cell) => sidesOf(tilingOf(base), cell));
  return sides.filter(({ beyond }) => !isOpen(beyond)).map(({ side }) => side);
}

/** The JSON text of a trace, an event a line. */
export function toPosthoc(world: World, { replay, path, result }: Run): string {
  if (!replay) throw sceneError('there is no search to export');
  const events: object[] = [{ type: 'map', id: 'map', ...world.scene.from, shape: 'walls', walls: outlineOf(world) }];
  for (let i = 0; i < replay.length; i++) events.push(convert(replay.at(i), replay, i));
  if (path.length > 0) {
    const line = { points: path, shape: 'path', tint: theme.path, until: false };
    events.push({ type: 'solution', id: 'solution', ...world.scene.to, cost: result?.cost, ...line });
  }
  const head = {
    version: '1.4.0',
    views: viewsFor(longerSide(world.bounds) / 800),
    pivot: { x: expression('$.x'), y: expression('$.y'), scale: 1 },
  };
  const lines = events.map((event) => JSON.stringify(event)).join(',\n');
  return `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "events": [\n${lines}\n]\n}\n`;
}
