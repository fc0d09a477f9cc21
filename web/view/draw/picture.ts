// The one drawing path: a world, a search at some step, and its ends.

import type { Point } from '../../lib/index.js';
import { characterOf } from '../algorithms.js';
import { fieldsOf } from '../fields.js';
import { turn } from '../geometry.js';
import { isFinished, type Run } from '../run.js';
import { isVaried } from '../scene.js';
import { SQUARES, tilingOf } from '../tiling.js';
import type { World } from '../world.js';
import { drawEnds, drawEndsOnGraph } from './ends.js';
import { drawFields } from './fields.js';
import { drawEvent, drawFocus, drawRoute } from './focus.js';
import { nodeRadius } from './graph.js';
import { arcOf, drawLinkCosts, drawLinks } from './links.js';
import { PAINTS } from './paints.js';
import type { Pen } from './pen.js';
import { drawSearch, LETTERED_PIXELS } from './search.js';
import { LINED_PIXELS } from './tiles.js';
import { drawWorld } from './world.js';

export interface Picture {
  world: World;
  run: Run;
  step: number;
  /** An event to pick out, with the way to it. */
  highlight?: number;
}

/** The path as a line to draw, each link that it takes following that link's arc. */
function lineOf({ path, result }: Run): Point[] {
  const legs = new Set(result?.links?.map((leg) => leg.index));
  return path.flatMap((from, i) => (legs.has(i) ? arcOf({ from, to: path[i + 1] as Point }) : [from]));
}

function drawPath(pen: Pen, run: Run, radius: number): void {
  const { theme, camera } = pen;
  const { path } = run;
  const { size = 1 } = run.search;
  if (radius > 0) {
    const legs = new Set(run.result?.links?.map((leg) => leg.index));
    for (let i = 0; i + 1 < path.length; i++) if (!legs.has(i)) pen.line(path.slice(i, i + 2));
    pen.surface.paint({ stroke: theme.path, width: 2 * radius * camera.scale, opacity: 0.16 });
  }
  for (const p of size > 1 ? path : []) pen.rect(p.x - 0.5, p.y - 0.5, size, size);
  pen.paint({ fill: theme.path, opacity: 0.16 });
  if (run.shortest) pen.cased(run.shortest, PAINTS.shortest(theme));
  pen.cased(lineOf(run), PAINTS.path(theme));
  const bends = path.filter(
    (p, i) => i > 0 && i + 1 < path.length && turn(path[i - 1] as Point, p, path[i + 1] as Point),
  );
  if (run.board?.nodes) {
    for (const node of path) pen.dot(node, nodeRadius(run.board.nodes.length, run.board.named));
    pen.paint({ fill: theme.floor, stroke: theme.path, width: 2.5 });
  }
  if (radius > 0 || bends.length > 60 || (run.board && run.board.tiling !== SQUARES)) return;
  for (const bend of bends) pen.dot(bend, 3.25);
  pen.paint({ fill: theme.floor, stroke: theme.path, width: 2 });
}

export function drawPicture(pen: Pen, { world, run, step, highlight }: Picture): void {
  const { surface, camera, theme } = pen;
  const { scene, bounds } = world;
  const fields = fieldsOf(world, run);
  const key = [world, world.revision, run.search, scene.show, theme, fields.board && fields];
  surface.backdrop([...key, camera.scale, camera.center.x, camera.center.y], () => {
    surface.rect(0, 0, camera.width, camera.height);
    surface.paint({ fill: theme.background });
    drawWorld(pen, world, run);
    drawFields(pen, scene, fields);
  });
  const { replay } = run;
  const finished = isFinished(run, step);
  const { order } = characterOf(run.search.algorithm);
  const pixels = camera.scale * tilingOf(scene.world).pitch;
  const spotted = isVaried(scene.world) && pixels >= LINED_PIXELS && pixels < LETTERED_PIXELS;
  const frame = replay && scene.show.search !== false ? { replay, step, bounds, order, spotted } : null;
  if (frame) drawSearch(pen, frame);
  drawLinks(pen, scene.links);
  if (finished || !frame) drawPath(pen, run, scene.radius);
  else drawFocus(pen, frame);
  if (frame && highlight !== undefined && highlight < frame.replay.length) {
    drawRoute(pen, frame.replay, highlight);
    drawEvent(pen, frame, highlight);
  }
  drawLinkCosts(pen, scene.links);
  if (scene.world.kind === 'graph') drawEndsOnGraph(pen, world, scene.world);
  else drawEnds(pen, world, run);
}
