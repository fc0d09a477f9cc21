import { Hand, MousePointer2, UserPlus } from 'lucide-static';
import type { Cell, Point } from '../../../lib/index.js';
import { samePoint } from '../../../view/geometry.js';
import type { LabTool, Touch } from '../../lab/api.js';
import { oppositeOf } from './courses.js';
import type { Race, Runner } from './race.js';

/** What the tools need of the scene. A point on either board means the same cell. */
export interface Table {
  race: Race;
  cellAt(point: Point): Cell | null;
  runnerAt(point: Point): Runner | undefined;
  /** The unit being dragged. */
  grasped?: Runner;
  watched: Cell;
}

export function unitTools(table: Table): LabTool[] {
  const { race } = table;
  const isOpen = (cell: Cell | null): cell is Cell => cell !== null && !race.team.grid.isBlocked(cell.x, cell.y);

  const grasp = (runner: Runner, act: (runner: Runner, cell: Cell) => void) => {
    table.grasped = runner;
    return {
      carries: true,
      move({ point }: Touch) {
        const cell = table.cellAt(point);
        if (isOpen(cell)) act(runner, cell);
      },
      end() {
        table.grasped = undefined;
      },
    };
  };
  const send = (runner: Runner, cell: Cell): void => race.send(runner, cell);

  return [
    {
      title: 'Send a unit',
      icon: MousePointer2,
      key: 'v',
      hint: 'Drag from a unit to give it a new goal. Click any other cell to see its timetable.',
      press({ point }) {
        const [runner, cell] = [table.runnerAt(point), table.cellAt(point)];
        if (runner) return grasp(runner, send);
        if (isOpen(cell)) table.watched = cell;
        return null;
      },
    },
    {
      title: 'Move a unit yourself',
      icon: Hand,
      key: 'm',
      hint: 'Drag a unit about, as a player would. The team plans round it until you send it somewhere.',
      press({ point }) {
        const runner = table.runnerAt(point);
        if (!runner) return null;
        race.carry(runner, runner.member.cell);
        return grasp(runner, (_, cell) => race.carry(runner, cell));
      },
    },
    {
      title: 'Add or remove a unit',
      icon: UserPlus,
      key: 'u',
      hint: 'Click a free cell to add a unit, and drag to choose its goal. Click a unit to remove it.',
      press({ point }) {
        const [runner, start] = [table.runnerAt(point), table.cellAt(point)];
        if (runner) return race.remove(runner);
        if (!isOpen(start) || race.runners.some(({ member }) => samePoint(member.cell, start))) return null;
        return grasp(race.add({ start, goal: oppositeOf(start), side: 5 }), send);
      },
    },
  ];
}
