import {
  checkArray,
  checkCell,
  checkChoice,
  checkDistance,
  checkLimit,
  checkOptions,
  invalid,
  wrong,
} from './check.js';
import type { Core } from './core.js';
import { Dependant } from './dependant.js';
import { TautlineError } from './error.js';
import { Grid } from './grid.js';
import { pathStatuses } from './searcher.js';
import { diagonals } from './settings.js';
import type {
  TeamLimits,
  TeamOptions,
  TeamPlan,
  TeamStats,
  TeamStatus,
  TeamUnit,
  TeamUnitState,
} from './team-types.js';
import type { Cell } from './types.js';

// What `team_call` of c/wasm/teams.c does, and where it leaves each result.
const [ADD, REMOVE, SET_GOAL, PLACE, UNIT_AT, STEP, END_PLAN, READ_UNIT, READ_STATS] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const [ID, OUTCOME, MOVING, STATE, CELL, GOAL, WINDOW, TICKS, PLAN, EXPANDED, ITERATIONS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];
const [FIRST_PLAN, BRIEF, THOROUGH] = [0, 1, 2];
const MAX_UNITS = 2 ** 20;
const NOWHERE = 2 ** 32 - 1;
/** About a millisecond's work between looks at the clock. */
const SLICE = 2000;

// In the order of tl_TeamAlgorithm and tl_TeamUnitState.
const algorithms = ['lacam', 'pibt', 'cooperative-astar', 'whca', 'cpra', 'auto'];
const states: TeamUnitState[] = ['idle', 'moving', 'arrived', 'blocked', 'stuck'];
const teamKeys = ['algorithm', 'diagonal', 'window', 'level', 'stretch', 'seed'] as const;
const limitKeys = ['timeLimitMs', 'maxIterations'] as const;

const unpack = (word: number): Cell => ({ x: word & 0xffff, y: word >>> 16 });
const holds = ({ width, height }: Grid, { x, y }: Cell): boolean => x >= 0 && y >= 0 && x < width && y < height;

function checkRange(what: string, value: number, least: number, most: number, other = ''): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw wrong(what, `${other}a whole number from ${least} to ${most}`, value);
}

function finish<Result>(slices: Generator<void, Result>): Result {
  for (;;) {
    const { done, value } = slices.next();
    if (done) return value;
  }
}

/** Its fields are getters on the class, so that a team of many thousands stays small. */
class Member implements TeamUnit {
  readonly id: number;
  readonly #read: (id: number) => Core;

  constructor(id: number, read: (id: number) => Core) {
    this.id = id;
    this.#read = read;
  }

  get position(): Cell {
    return unpack(this.#read(this.id).number(CELL));
  }

  get goal(): Cell | null {
    const goal = this.#read(this.id).number(GOAL);
    return goal === NOWHERE ? null : unpack(goal);
  }

  get state(): TeamUnitState {
    return states[this.#read(this.id).number(STATE)] as TeamUnitState;
  }

  get plan(): Cell[] {
    const core = this.#read(this.id);
    const [plan, cells] = [core.number(PLAN), [] as Cell[]];
    for (let tick = 0; tick < core.number(TICKS); tick++) cells.push(unpack(core.word(plan + 4 * tick)));
    return cells;
  }

  get window(): number {
    return this.#read(this.id).number(WINDOW);
  }
}

/** Units that share a grid and move a tick at a time. No two ever share a cell, swap places or cross diagonally. */
export class Team {
  /** The grid that it moves on. */
  readonly grid: Grid;
  readonly #units = new Map<number, TeamUnit>();
  readonly #team: Dependant;
  readonly #read = (id: number): Core => this.#call(READ_UNIT, id);

  /** A team with no units. It follows the grid's edits. */
  constructor(grid: Grid, options?: TeamOptions) {
    if (!(grid instanceof Grid)) throw wrong("a team's world", 'a Grid', grid);
    const {
      algorithm = 'auto',
      diagonal = diagonals[0],
      window = 8,
      level = 0,
      stretch = 4,
      seed = 0,
    } = checkOptions('Team', options, teamKeys);
    if (!Number.isFinite(seed)) throw wrong('seed', 'a finite number', seed);
    this.#team = new Dependant(
      grid,
      'team',
      checkChoice('algorithm', algorithm, algorithms, 'a team'),
      checkChoice('diagonal rule', diagonal, diagonals, 'a team'),
      window === 'adaptive' ? 0 : checkRange('window', window, 2, 1024, "'adaptive' or "),
      checkRange('level', level, 0, 8),
      checkRange('stretch', stretch, 1, 1024),
      seed + 0,
    );
    this.grid = grid;
  }

  #call(call: number, a = 0, b = 0): Core {
    return this.#team.call('team_call', call, a, b);
  }

  #pack(what: string, cell: Cell): number {
    const { width, height } = this.grid;
    if (holds(this.grid, checkCell(what, cell))) return cell.x | (cell.y << 16);
    throw wrong(what, `within this grid of ${width} by ${height}`, cell);
  }

  #idOf(unit: TeamUnit): number {
    if (!(unit instanceof Member)) throw wrong('the unit', 'one that add returned', unit);
    if (this.#team.address && this.#units.get(unit.id) !== unit)
      throw new TautlineError('unknown-id', 'this unit is not in this team');
    return unit.id;
  }

  /** In the order of joining. */
  get units(): readonly TeamUnit[] {
    void this.#team.address;
    return [...this.#units.values()];
  }

  /** The work done in the team's life. */
  get stats(): TeamStats {
    const core = this.#call(READ_STATS);
    return { expanded: core.number(EXPANDED), iterations: core.number(ITERATIONS) };
  }

  /** Adds a unit on an open cell that no other is on. */
  add(start: Cell, goal: Cell | null = null): TeamUnit {
    const core = this.#call(
      ADD,
      this.#pack('the start', start),
      goal === null ? NOWHERE : this.#pack('the goal', goal),
    );
    const unit = new Member(core.number(ID), this.#read);
    this.#units.set(unit.id, unit);
    return unit;
  }

  /** Takes a unit out for good. */
  remove(unit: TeamUnit): void {
    this.#call(REMOVE, this.#idOf(unit));
    this.#units.delete(unit.id);
  }

  /** With null the unit idles where it is, and steps aside for others. */
  setGoal(unit: TeamUnit, goal: Cell | null): void {
    this.#call(SET_GOAL, this.#idOf(unit), goal === null ? NOWHERE : this.#pack('the goal', goal));
  }

  /** For a unit that the player moves: puts it on a free cell at once. Others go round it until `setGoal` is called. */
  place(unit: TeamUnit, cell: Cell): void {
    this.#call(PLACE, this.#idOf(unit), this.#pack('the cell', cell));
  }

  /** The unit that is on a cell, or null. */
  unitAt(cell: Cell): TeamUnit | null {
    const word = holds(this.grid, checkCell('the cell', cell)) ? this.#pack('the cell', cell) : NOWHERE;
    return this.#units.get(this.#call(UNIT_AT, word).number(ID)) ?? null;
  }

  /** Moves every unit by a tick, and returns how many are still `'moving'`. */
  step(): number {
    return this.#call(STEP).number(MOVING);
  }

  /** Plans every unit's whole way now, and moves none. `step` then follows those plans while they hold. */
  planAhead(limits?: TeamLimits): TeamStatus {
    return finish(this.planInSlices(checkOptions('planAhead', limits, limitKeys)));
  }

  /** @internal */
  *planInSlices({ timeLimitMs, maxIterations }: TeamLimits): Generator<void, TeamStatus> {
    const time = timeLimitMs === undefined ? 0 : checkDistance('timeLimitMs', timeLimitMs, true);
    const stop = time ? performance.now() + time : Number.POSITIVE_INFINITY;
    const count = maxIterations === undefined ? 0 : checkLimit('maxIterations', maxIterations, 0) >>> 0;
    const effort = timeLimitMs === 0 || maxIterations === 0 ? FIRST_PLAN : time || count ? THOROUGH : BRIEF;
    const limit = this.stats.iterations + (count || NOWHERE);
    do {
      if (this.#team.call('team_plan', effort, limit, SLICE).number(0)) break;
      yield;
    } while (performance.now() < stop);
    return pathStatuses[this.#call(END_PLAN).number(OUTCOME) - 1] as TeamStatus;
  }

  /** Gives the team's memory back now. Disposing of its grid does that too. */
  dispose(): void {
    this.#team.dispose();
    this.#units.clear();
  }
}

function checkCells(what: string, cells: readonly Cell[]): Cell[] {
  if (checkArray(what, 'an array of cells', cells).length > MAX_UNITS)
    throw new TautlineError('too-large', `a team holds at most ${MAX_UNITS} units`);
  return Array.from(cells, (cell, i) => checkCell(`${what}[${i}]`, cell));
}

/** Paths for many units at once, on which no two share a cell, swap places or cross diagonally. */
export function planTeam(
  grid: Grid,
  starts: readonly Cell[],
  goals: readonly Cell[],
  options?: TeamOptions & TeamLimits,
): TeamPlan {
  return finish(planTeamSteps(grid, starts, goals, options));
}

/** @internal `planTeam`, pausing after each slice of the work. */
export function* planTeamSteps(
  grid: Grid,
  starts: readonly Cell[],
  goals: readonly Cell[],
  options?: TeamOptions & TeamLimits,
): Generator<void, TeamPlan> {
  const { timeLimitMs, maxIterations, ...settings } = checkOptions('planTeam', options, [...teamKeys, ...limitKeys]);
  const [from, to] = [checkCells('starts', starts), checkCells('goals', goals)];
  if (from.length !== to.length)
    throw invalid(`there are ${from.length} starts but ${to.length} goals; give one of each for every unit`);
  const team = new Team(grid, settings);
  try {
    const goalOf = (i: number) => to[i] as Cell;
    const units = from.map((start, i) =>
      grid.isBlocked(start.x, start.y) ? null : team.add(start, holds(grid, goalOf(i)) ? goalOf(i) : null),
    );
    const outcome = yield* team.planInSlices({ timeLimitMs, maxIterations });
    const paths = from.map(({ x, y }, i) => [{ x, y }, ...(units[i]?.plan ?? [])]);
    const failed: number[] = [];
    let [sumOfCosts, makespan] = [0, 0];
    for (const [i, path] of paths.entries()) {
      const { x, y } = path.at(-1) as Cell;
      if (!units[i] || x !== goalOf(i).x || y !== goalOf(i).y) failed.push(i);
      sumOfCosts += path.length - 1;
      makespan = Math.max(makespan, path.length - 1);
    }
    const status = units.includes(null)
      ? 'start-blocked'
      : to.every((goal) => holds(grid, goal))
        ? outcome
        : 'goal-blocked';
    return { status, paths, sumOfCosts, makespan, failed, stats: team.stats };
  } finally {
    team.dispose();
  }
}
