// Makes a world of a survey.
import { Grid, HexGrid, NavMesh, type Point } from '../lib/index.js';
import { boundsOf, cornersOfBox, type Frame, settled } from './content.js';
import { type Coverage, paint } from './cover.js';
import { fileError } from './errors.js';
import { cellsFor, type Shape, type Survey } from './survey.js';
import { traceAreas } from './trace.js';

/** A byte a cell: 1 for a wall, for what is off the map, and for what is not on `floor` when there is one. */
function blockedCells({ frame, cells }: Survey, floor?: ArrayLike<number>): Uint8Array {
  const blocked = new Uint8Array(frame.width * frame.height).fill(frame.eachGround ? 1 : 0);
  frame.eachGround?.((center) => {
    const { x, y } = frame.lattice.cellNear(center);
    blocked[y * frame.width + x] = 0;
  });
  const { walls } = cells;
  if (walls) for (let i = 0; i < blocked.length; i++) blocked[i] |= walls[i];
  if (floor) for (let i = 0; i < blocked.length; i++) if (floor[i] === 0) blocked[i] = 1;
  return blocked;
}

function hexGridOf(rows: Uint8Array[], { lattice }: Frame): HexGrid {
  const { axis, parity } = lattice.stagger as NonNullable<typeof lattice.stagger>;
  const layout = {
    orientation: axis === 'y' ? 'pointy' : 'flat',
    stagger: parity === 1 ? 'odd' : 'even',
    cellSize: lattice.pitch,
  } as const;
  // Tiled's hexagons may be of any height, so the two are lined up by their centres.
  const probe = new HexGrid(1, 1, layout);
  const [is, wanted] = [probe.centerOf(probe.fromOffset({ x: 0, y: 0 })), lattice.centerOf(0, 0)];
  probe.dispose();
  return HexGrid.fromMatrix(rows, { ...layout, origin: { x: wanted.x - is.x, y: wanted.y - is.y } });
}

/** Gives the world back to the module if it cannot be finished. */
function finished<World extends { dispose(): void }>(world: World, finish: () => void): World {
  try {
    finish();
    return world;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

export function cellWorldOf(survey: Survey, coverage: Coverage): Grid | HexGrid {
  const { frame, shapes, cells } = survey;
  for (const role of ['walls', 'floor', 'costs'] as const) {
    const reach = role === 'walls' ? coverage : 'center';
    for (const shape of shapes[role]) paint(frame, shape, reach, cellsFor(survey, role), shape.cost);
  }
  const blocked = blockedCells(survey, survey.hasFloor ? cellsFor(survey, 'floor') : undefined);
  const { lattice, width, height } = frame;
  const rows = Array.from({ length: height }, (_, y) => blocked.subarray(y * width, (y + 1) * width));
  const world = lattice.stagger
    ? hexGridOf(rows, frame)
    : Grid.fromMatrix(rows, { cellSize: lattice.pitch, origin: settled(lattice.cornersOf(0, 0)[0]) });
  return finished(world, () => cells.costs && world.setCosts(cells.costs));
}

/** What floors that may overlap leave bare: the free space of a mesh in which they are the obstacles. */
function bareOf({ frame, cells, shapes }: Survey, boundary: Point[][], file: string): Point[][] {
  const tiled = cells.floor && traceAreas(frame, cells.floor, 0, file).get(1);
  const { min, max } = boundsOf(boundary.flat());
  const inverse = NavMesh.fromPolygons({
    boundary: cornersOfBox(min.x - 1, min.y - 1, max.x - min.x + 2, max.y - min.y + 2),
    obstacles: [...(tiled ? [tiled] : []), ...shapes.floor.map(({ points }) => points)],
  });
  try {
    return inverse.polygons();
  } finally {
    inverse.dispose();
  }
}

/** Also gives the walls in the order of their ids, which count from 1. */
export function navMeshOf(survey: Survey, file: string): { world: NavMesh; numbered: (Shape | undefined)[] } {
  const { frame, cells, shapes } = survey;
  const shapedFloor = shapes.floor.length > 0;
  const blocked = blockedCells(survey, survey.hasFloor && !shapedFloor ? cellsFor(survey, 'floor') : undefined);
  const boundary = traceAreas(frame, blocked, 1, file).get(0);
  if (!boundary)
    throw fileError('invalid-argument', file, '', 'the rules leave no ground open, and a NavMesh needs some');
  const areas = cells.costs ? traceAreas(frame, cells.costs, 1, file) : [];
  const [rings, lines] = [false, true].map((open) => shapes.walls.filter((shape) => shape.open === open));
  const bare = shapedFloor ? [bareOf(survey, boundary, file)].filter((polygons) => polygons.length > 0) : [];
  const world = NavMesh.fromPolygons({
    boundary,
    obstacles: [...rings.map(({ points }) => points), ...bare],
    walls: lines.map(({ points }) => points),
  });
  finished(world, () => {
    for (const [cost, area] of areas) world.addRegion(area, cost);
    for (const { points, cost } of shapes.costs) world.addRegion(points, cost);
  });
  return { world, numbered: [...rings, ...bare.map(() => undefined), ...lines] };
}
