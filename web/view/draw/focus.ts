// Picks out the step at hand: the node being expanded, the way to it, and the event that has just happened.

import type { Point, TraceEvent } from '../../lib/index.js';
import { angleOf, distance, toward } from '../geometry.js';
import { isInterval, isNode, type Mark, type Replay } from '../replay.js';
import { PAINTS, type WedgeMark } from './paints.js';
import type { Pen } from './pen.js';
import { addNode, type SearchFrame } from './search.js';

/** How far back an expansion's sector and field are looked for. */
const LOOK_BACK = 2000;

const isWedge = (mark: string): mark is WedgeMark => mark === 'sector' || mark === 'field' || mark === 'funnel';

/** A sector reaches past the edge of the world, sweeping from its first side toward +y to its second. */
function drawWedge(pen: Pen, frame: SearchFrame, event: TraceEvent, mark: WedgeMark, filled = true): void {
  const [apex, first, second] = event.points as [Point, Point, Point];
  let rim = [first, second];
  if (mark !== 'funnel') {
    const reach = 2 * distance(frame.bounds.min, frame.bounds.max);
    const [from, to] = rim.map((p) => angleOf(apex, p)) as [number, number];
    const sweep = (to - from + 2 * Math.PI) % (2 * Math.PI);
    rim = Array.from({ length: 9 }, (_, i) => toward(apex, from + (sweep * i) / 8, reach));
  }
  pen.surface.clipped(pen.box(frame.bounds), () => {
    if (filled) pen.ring([apex, ...rim]).paint(PAINTS[mark](pen.theme));
    pen.line([rim[0] as Point, apex, rim.at(-1) as Point]).paint(PAINTS.sides(pen.theme, mark));
  });
}

function drawNode(pen: Pen, frame: SearchFrame, index: number, color: string): void {
  const event = frame.replay.at(index);
  const { theme } = pen;
  const [node, a, b] = event.points as [Point, Point, Point];
  if (isInterval(event)) {
    if (event.kind === 'expand') pen.triangle(node, a, b).paint({ fill: theme.near, opacity: 0.3 });
    else pen.line(frame.replay.freshPart(index)).paint({ fill: color, opacity: 0.3 });
    pen.line([a, node, b]).paint({ stroke: color, width: 1 });
    pen.cased([a, b], { stroke: color, width: 4 });
    pen.dot(node, 4.5).paint({ fill: color, stroke: theme.floor, width: 1.5 });
    return;
  }
  if (frame.replay.board?.named || (frame.replay.shape === 'cell' && pen.camera.scale >= 7)) addNode(pen, frame, event);
  else pen.dot(node, 7);
  pen.paint({ stroke: color, width: 2.5 });
}

function drawProbe(pen: Pen, event: TraceEvent, mark: Mark): void {
  const [from, to] = event.points as [Point, Point];
  const { stroke, dash, width = 1 } = PAINTS[mark](pen.theme);
  pen.cased([from, to], { stroke, dash: dash?.map((length) => length * 1.6), width: Math.max(2.5, width + 1.5) });
  if (event.kind !== 'edge' && distance(from, to) > 0) pen.arrowhead(from, to, 9).paint({ stroke, width: 2.5 });
}

/** Draws one event boldly. */
export function drawEvent(pen: Pen, frame: SearchFrame, index: number): void {
  const event = frame.replay.at(index);
  const mark = frame.replay.marks[index] as Mark;
  if (isWedge(mark)) drawWedge(pen, frame, event, mark);
  else if (!isNode(event)) drawProbe(pen, event, mark);
  else if (mark === 'expanded') drawNode(pen, frame, index, pen.theme.ink);
  else {
    const color = PAINTS[mark](pen.theme).stroke as string;
    if (!isInterval(event)) pen.line(frame.replay.legOf(index)).paint({ stroke: color, width: 2 });
    drawNode(pen, frame, index, color);
  }
}

export function drawRoute(pen: Pen, replay: Replay, index: number): void {
  if (isNode(replay.at(index))) pen.cased(replay.routeTo(index), PAINTS.route(pen.theme));
}

/** The part of the path that the funnel has fixed: the apexes so far. */
function apexesBy(replay: Replay, step: number): Point[] {
  const apexes: Point[] = [];
  for (let i = replay.expansionAt(step) + 1; i < step; i++) {
    if (replay.marks[i] === 'funnel') apexes.push(replay.at(i).points[0] as Point);
  }
  return apexes;
}

/** The field that is being searched, and the sector within it. Each new one replaces the last. */
function drawFieldAndSector(pen: Pen, frame: SearchFrame, expansion: number): void {
  const { replay, step } = frame;
  const latest = (mark: Mark, after: number): number => {
    for (let i = step - 1; i > Math.max(after, step - LOOK_BACK); i--) if (replay.marks[i] === mark) return i;
    return -1;
  };
  const field = latest('field', expansion);
  const sector = latest('sector', Math.max(field, expansion));
  if (field >= 0 && field < step - 1) drawWedge(pen, frame, replay.at(field), 'field', sector < 0);
  if (sector >= 0 && sector < step - 1) drawWedge(pen, frame, replay.at(sector), 'sector');
}

export function drawFocus(pen: Pen, frame: SearchFrame): void {
  const { replay, step } = frame;
  if (step < 1) return;
  const expansion = replay.expansionAt(step);
  drawFieldAndSector(pen, frame, expansion);
  if (expansion >= 0) {
    drawRoute(pen, replay, expansion);
    drawEvent(pen, frame, expansion);
  }
  if (replay.uses.has('funnel')) pen.cased(apexesBy(replay, step), PAINTS.path(pen.theme));
  if (step - 1 !== expansion) drawEvent(pen, frame, step - 1);
}
