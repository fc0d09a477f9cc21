import { BufferGeometry, Points, PointsMaterial, Vector3 } from 'three';
import type { PathResult, Point3, VoxelGrid } from '../../../lib/index.js';
import type { Diorama } from '../../lab/solid/diorama.js';
import { Follower, pawn, Ribbon } from '../../lab/solid/marks.js';

const SPEED = 11;

/** Whose expanded cells are shown. */
type Cloud = 'none' | 'astar' | 'theta';

/** A trace is flat, so it gives each cell from above and then from the front. */
const cellsExpanded = ({ trace }: PathResult<Point3>): Vector3[] =>
  Array.from(trace ?? [], ({ points: [above, front] }) => new Vector3(above?.x, front?.y, above?.y));

export class Race {
  /** The paths of the drone that flies at any angle, and of the one that steps. They are set by `send`. */
  line!: PathResult<Point3>;
  steps!: PathResult<Point3>;
  readonly #grid: VoxelGrid;
  readonly #flier: Follower;
  readonly #stepper: Follower;
  readonly #goal: Vector3;
  readonly #ribbons: Record<'line' | 'steps', Ribbon>;
  readonly #cloud: Points;

  constructor(diorama: Diorama, grid: VoxelGrid, start: Point3) {
    this.#grid = grid;
    this.#ribbons = {
      steps: new Ribbon(diorama, (theme) => theme.frontier, 3),
      line: new Ribbon(diorama, (theme) => theme.path, 4),
    };
    this.#stepper = new Follower(pawn(diorama, (theme) => theme.frontier, 0.55).position);
    this.#flier = new Follower(pawn(diorama, (theme) => theme.path, 0.62).position.copy(grid.centerOf(start)));
    this.#goal = pawn(diorama, (theme) => theme.start, 0.42, true).position;
    const dots = diorama.themed(new PointsMaterial({ size: 0.7 }), (theme) => theme.hidden);
    this.#cloud = new Points(new BufferGeometry(), dots);
    diorama.scene.add(this.#cloud);
  }

  /** The cell from which the next race would start. */
  get here(): Point3 {
    return this.#grid.cellAt(this.#flier.position);
  }

  get goal(): Point3 {
    return this.#grid.cellAt(this.#goal);
  }

  get over(): boolean {
    return this.#flier.arrived && this.#stepper.arrived;
  }

  send(to: Point3, cloud: Cloud): void {
    const grid = this.#grid;
    const from = this.here;
    this.#goal.copy(grid.centerOf(to));
    this.line = grid.findPath(grid.centerOf(from), this.#goal, { trace: cloud === 'theta' });
    this.steps = grid.findCellPath(from, to, { trace: cloud === 'astar' });
    const centres = this.steps.points.map((cell) => grid.centerOf(cell));
    this.#stepper.follow(centres.length > 0 ? centres : [this.#flier.position]);
    this.#flier.follow(this.line.points);
    this.#ribbons.steps.show(centres);
    this.#ribbons.line.show(this.line.points);
    this.#cloud.geometry.dispose();
    this.#cloud.geometry = new BufferGeometry().setFromPoints([this.line, this.steps].flatMap(cellsExpanded));
  }

  advance(seconds: number): void {
    for (const drone of [this.#flier, this.#stepper]) drone.advance(seconds * SPEED);
  }
}
