// Draws one side of the race: its map and units, and beneath them the timetable of one cell.

import type { Cell, Grid, Point } from '../../../lib/index.js';
import { add, between, centerOfCell, clamp, samePoint, toward } from '../../../view/geometry.js';
import { mix, type Pen, seriesColor, type Theme } from '../../lab/api.js';
import { CELLS, HEIGHT, WIDTH } from './courses.js';
import type { Race, Role, Runner } from './race.js';

/** The room that a board takes above and below its map. */
export const [HEADROOM, LEGROOM] = [1.4, 4.4];
const TABLE_TOP = HEIGHT + 1.6;
const [TABLE_TICKS, TABLE_HEIGHT] = [21, 1.5];
const FLASH_TICKS = 3;

export const crashPaint = (theme: Theme) => ({ fill: theme.path });
const watchPaint = (theme: Theme) => ({ stroke: theme.ink, width: 2 });

/** What both boards show at a moment. */
export interface Moment {
  race: Race;
  /** How far the units are through their steps, from 0 to 1. */
  phase: number;
  /** How many ticks of each plan to draw. */
  ahead: number;
  watched: Cell;
  /** The unit that the pointer is on or holds, whose plan stands out. */
  chosen: Runner | undefined;
}

export class Board {
  constructor(
    readonly role: Role,
    readonly title: string,
    readonly origin: Point,
  ) {}

  #square(pen: Pen, { x, y }: Cell, side: number): Pen {
    return pen.rect(this.origin.x + x + (1 - side) / 2, this.origin.y + y + (1 - side) / 2, side, side);
  }

  #write(
    pen: Pen,
    text: string,
    at: Point,
    size: number,
    anchor: 'start' | 'middle' | 'end',
    color = pen.theme.ink,
  ): void {
    const style = { color, size: clamp(size * pen.camera.scale, 9, 18), anchor, bold: size > 0.65 };
    pen.text(text, add(this.origin, at), style);
  }

  drawGround(pen: Pen, grid: Grid): void {
    const { theme } = pen;
    for (const cell of CELLS) this.#square(pen, cell, 1);
    pen.paint({ fill: theme.floor, stroke: theme.grid, width: 1 });
    for (const cell of CELLS) if (grid.isBlocked(cell.x, cell.y)) this.#square(pen, cell, 1);
    pen.paint({ fill: theme.wall });
    for (const wall of grid.walls()) pen.line(wall.map((end) => add(this.origin, end)));
    pen.paint({ stroke: theme.outline, width: 1.25 });
    this.#write(pen, this.title, { x: 0, y: -0.7 }, 0.7, 'start');
  }

  /** A square on each cell of the plan. The further off its tick, the smaller and fainter. */
  #drawPlan(pen: Pen, runner: Runner, { phase, ahead, chosen }: Moment): void {
    const { cell, plan } = runner[this.role];
    const fill = seriesColor(pen.theme, runner.side);
    const reach = runner === chosen ? Math.max(ahead, plan.length + 1) : ahead;
    for (const [i, next] of [cell, ...plan].slice(0, reach + 1).entries()) {
      const nearness = clamp(1 - (i + 1 - phase) / (reach + 1), 0, 1);
      const opacity = runner === chosen ? 0.75 : (chosen ? 0.1 : 0.42) * Math.sqrt(nearness);
      if (plan.length > 0 && reach > 0) this.#square(pen, next, 0.22 + 0.62 * nearness).paint({ fill, opacity });
    }
  }

  #drawUnit(pen: Pen, runner: Runner, { phase, chosen }: Moment): void {
    const { theme } = pen;
    const { was, cell } = runner[this.role];
    const centre = add(this.origin, between(centerOfCell(was), centerOfCell(cell), phase));
    const fill = runner.held ? theme.ink : seriesColor(theme, runner.side);
    pen.disc(centre, 0.36).paint({ fill, stroke: runner === chosen ? theme.ink : theme.floor, width: 1.5 });
    if (runner.held) return;
    if (samePoint(was, runner.goal) && samePoint(cell, was)) pen.disc(centre, 0.11).paint({ fill: theme.floor });
    if (this.role === 'member' && runner.unit.state === 'stuck')
      pen.text('!', centre, { color: theme.floor, size: 0.6 * pen.camera.scale, bold: true });
  }

  #drawCrashes(pen: Pen, { race, phase }: Moment): void {
    for (const { point, tick } of race.crashes[this.role]) {
      const age = (race.tick + phase - tick - 0.5) / FLASH_TICKS;
      if (age < 0 || age > 1) continue;
      const ray = (i: number): Point => {
        const length = (i % 2 ? 0.3 : 0.75) * (0.6 + 0.6 * Math.sqrt(age));
        const angle = tick + (i * Math.PI) / 7;
        return toward(add(this.origin, point), angle, length);
      };
      pen
        .ring(Array.from({ length: 14 }, (_, i) => ray(i)))
        .paint({ ...crashPaint(pen.theme), opacity: 1 - age * age });
    }
  }

  /** One row of the reservation table: who will be on the watched cell at each coming tick. */
  #drawTimetable(pen: Pen, { race, watched }: Moment): void {
    const { theme } = pen;
    const [top, step] = [this.origin.y + TABLE_TOP, WIDTH / TABLE_TICKS];
    this.#square(pen, watched, 1).paint(watchPaint(theme));
    const quiet = mix(theme.ink, theme.background, 0.3);
    this.#write(pen, 'Who will be on the framed cell', { x: 0, y: TABLE_TOP - 0.6 }, 0.58, 'start', quiet);
    for (let tick = 0; tick < TABLE_TICKS; tick++) {
      const left = this.origin.x + tick * step;
      const holders = race.runners.filter(({ [this.role]: { cell, plan }, goal, held }) => {
        const last = plan.at(-1) ?? cell;
        const then = tick === 0 ? cell : (plan[tick - 1] ?? (held || samePoint(last, goal) ? last : null));
        return then && samePoint(then, watched);
      });
      const fill = holders.length > 1 ? theme.path : theme.floor;
      pen.rect(left, top, step, TABLE_HEIGHT).paint({ fill, stroke: theme.grid, width: 1 });
      const share = (TABLE_HEIGHT - 0.2) / holders.length;
      for (const [i, { side, held }] of holders.entries()) {
        pen.disc({ x: left + step / 2, y: top + 0.1 + (i + 0.5) * share }, Math.min(0.36, share / 2));
        pen.paint({ fill: held ? theme.ink : seriesColor(theme, side), stroke: theme.floor, width: 1 });
      }
      const label = { x: (tick + 0.5) * step, y: TABLE_TOP + TABLE_HEIGHT + 0.55 };
      if (tick % 5 === 0) this.#write(pen, tick ? `+${tick}` : 'now', label, 0.52, 'middle', quiet);
    }
  }

  draw(pen: Pen, moment: Moment): void {
    const { runners, crashes } = moment.race;
    for (const runner of runners) {
      this.#drawPlan(pen, runner, moment);
      if (runner.held) continue;
      const isChosen = runner === moment.chosen;
      pen.disc(add(this.origin, centerOfCell(runner.goal)), isChosen ? 0.44 : 0.3);
      pen.paint({
        stroke: seriesColor(pen.theme, runner.side),
        width: isChosen ? 3 : 1.5,
        opacity: isChosen ? 1 : 0.7,
      });
    }
    this.#drawTimetable(pen, moment);
    for (const runner of runners) this.#drawUnit(pen, runner, moment);
    this.#drawCrashes(pen, moment);
    const { length } = crashes[this.role];
    const tally = length === 1 ? '1 collision' : `${length || 'No'} collisions`;
    this.#write(pen, tally, { x: WIDTH, y: -0.7 }, 0.7, 'end', length ? pen.theme.path : pen.theme.start);
  }
}
