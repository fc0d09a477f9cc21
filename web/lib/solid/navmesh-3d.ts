import { BaseWorld, handleOf } from '../base-world.js';
import { checkDistance, checkOptions, wrong } from '../check.js';
import { type Core, loadCore } from '../core.js';
import { TautlineError } from '../error.js';
import { addLink, enableLink, removeLink } from '../links.js';
import { type AsyncOptions, enqueue } from '../queue.js';
import { runSearch, Search } from '../search.js';
import type { LinkOptions, PathResult } from '../types.js';
import { boundsOf, checkPoint3, distance3, leaveEnds, leavePoints, pointLeft, requestIn3D } from './points.js';
import type { AttributeLike, Bounds3, Point3, RayHit3, SurfaceOptions, SurfacePathOptions } from './types.js';

/** A flat list of numbers, or a three.js attribute. */
export type Numbers = ArrayLike<number> | AttributeLike;
/** A point, or several of which the nearest is wanted. */
type Goal3 = Point3 | readonly Point3[];

const pointIfAny = (core: Core): Point3 | null => (Number.isNaN(core.number(0)) ? null : pointLeft(core, 0));

/** A walkable surface, with ramps and floors above each other. Make one with `NavMesh.fromTriangles`. */
export class NavMesh3D extends BaseWorld {
  /** The box round all the floors. */
  readonly bounds: Readonly<Bounds3>;

  /** @internal Takes over the surface that the core has just made. */
  constructor(core: Core) {
    super(core);
    core.wasm.surface_bounds(handleOf(this).address);
    this.bounds = boundsOf(pointLeft(core, 0), pointLeft(core, 1));
  }

  /**
   * The shortest way as seen from above, between the floors nearest to two points. `cost` is its length in plan, and
   * `distance` its length in 3D.
   */
  findPath(from: Point3, to: Goal3, options?: SurfacePathOptions): PathResult<Point3> {
    return runSearch(this, ...requestIn3D('walk', 'findPath', from, to, options));
  }

  /** `findPath`, a little at a time. */
  startSearch(from: Point3, to: Goal3, options?: SurfacePathOptions): Search<Point3> {
    return new Search(this, ...requestIn3D('walk', 'startSearch', from, to, options));
  }

  /** `findPath`, within a time budget for each frame. */
  findPathAsync(from: Point3, to: Goal3, options?: SurfacePathOptions & AsyncOptions): Promise<PathResult<Point3>> {
    return enqueue(this, options, (rest) => requestIn3D('walk', 'findPathAsync', from, to, rest));
  }

  /** Whether a unit can walk between two points in a line that is straight as seen from above. */
  lineOfSight(from: Point3, to: Point3, options?: Record<string, never>): boolean {
    return !this.#ask('lineOfSight', from, to, options).number(6);
  }

  /** Where that walk is first stopped, or null. */
  raycast(from: Point3, to: Point3, options?: Record<string, never>): RayHit3 | null {
    const core = this.#ask('raycast', from, to, options);
    const point = pointLeft(core, 0);
    return core.number(6) ? { point, normal: pointLeft(core, 1), distance: distance3(from, point) } : null;
  }

  /** Whether there is any path, links included. It takes no search. */
  isReachable(from: Point3, to: Point3, options?: Record<string, never>): boolean {
    return this.#ask('isReachable', from, to, options).number(6) === 1;
  }

  #ask(caller: string, from: Point3, to: Point3, options?: object): Core {
    const { core, address } = handleOf(this);
    checkOptions(caller, options, []);
    leaveEnds(core, from, to);
    core.check((caller === 'isReachable' ? core.wasm.surface_reaches : core.wasm.surface_raycast)(address));
    return core;
  }

  /** The nearest of the floors straight above and below, and of their rims. Null beyond 1e15. */
  nearestPoint(point: Point3, options?: Record<string, never>): Point3 | null {
    const { core, address } = handleOf(this);
    checkOptions('nearestPoint', options, []);
    leavePoints(core, checkPoint3('the point', point));
    core.wasm.surface_nearest(address);
    return pointIfAny(core);
  }

  /** A point on a floor, spread evenly by area in plan. A number is short for `{ seed }`. Null if `from` is blocked. */
  randomPoint(options?: { seed?: number; from?: Point3 } | number): Point3 | null {
    const { core, address } = handleOf(this);
    const { seed, from } = checkOptions('randomPoint', typeof options === 'number' ? { seed: options } : options, [
      'seed',
      'from',
    ]);
    if (seed !== undefined && !Number.isFinite(seed)) throw wrong('seed', 'a finite number', seed);
    if (from !== undefined) leavePoints(core, checkPoint3('from', from));
    core.check(core.wasm.surface_random(address, from !== undefined, seed ?? Number.NaN));
    return pointIfAny(core);
  }

  /** The rims of the floors, after welding. A crack that was not closed shows here. */
  walls(): [Point3, Point3][] {
    const { core, address } = handleOf(this);
    const walls: [Point3, Point3][] = [];
    for (let at = core.wasm.surface_wall(address, 0); at; at = core.wasm.surface_wall(address, at))
      walls.push([pointLeft(core, 0), pointLeft(core, 1)]);
    return walls;
  }

  /** Adds a jump, ladder or lift between the floors nearest to two points, and returns its id. */
  addLink(from: Point3, to: Point3, options?: LinkOptions): number {
    const length = distance3(checkPoint3('from', from), checkPoint3('to', to));
    return addLink(handleOf(this), [from.x, from.z, to.x, to.z, from.y, to.y], length, options);
  }

  /** Switches a link on or off. */
  setLinkEnabled(id: number, enabled: boolean): void {
    enableLink(handleOf(this), id, enabled);
  }

  /** Removes a link. Its id is never given out again. */
  removeLink(id: number): void {
    removeLink(handleOf(this), id);
  }
}

/** @internal Makes a surface count as a `NavMesh`, which refuses by name each method that it has no form of. */
export function passAs(flat: object): void {
  const own = NavMesh3D.prototype;
  for (let at = flat; at !== BaseWorld.prototype; at = Object.getPrototypeOf(at)) {
    for (const name of Object.getOwnPropertyNames(at)) {
      const value = (): never => {
        throw new TautlineError('unsupported', `${name} needs a flat world, but this NavMesh is from triangles`);
      };
      if (!(name in own)) Object.defineProperty(own, name, { value, writable: true });
    }
  }
  Object.setPrototypeOf(own, flat);
}

function numbersOf(
  what: string,
  given: Numbers,
  size: number,
  accepted: string,
  isSound: (value: number) => boolean,
): ArrayLike<number> {
  const attribute = given as AttributeLike | null;
  const numbers =
    attribute?.getComponent && attribute.itemSize === size
      ? Float64Array.from({ length: attribute.count * size }, (_, i) =>
          attribute.getComponent(Math.floor(i / size), i % size),
        )
      : (given as number[]);
  if (!(Array.isArray(numbers) || ArrayBuffer.isView(numbers)) || numbers.length % size !== 0)
    throw wrong(what, `an array, a typed array or a three.js attribute, with ${size} numbers for each`, given);
  for (let i = 0; i < numbers.length; i++)
    if (!isSound(numbers[i] as number)) throw wrong(`${what}[${i}]`, accepted, numbers[i]);
  return numbers;
}

/** @internal */
export function importTriangles(positions: Numbers, indices?: Numbers | null, options?: SurfaceOptions): NavMesh3D {
  const { tolerance = 1e-4, stepHeight = 0 } = checkOptions('NavMesh.fromTriangles', options, [
    'tolerance',
    'stepHeight',
  ]);
  const limits = [checkDistance('tolerance', tolerance), checkDistance('stepHeight', stepHeight)];
  const xyz = numbersOf('positions', positions, 3, 'a finite number', Number.isFinite);
  const isIndex = (value: number): boolean => typeof value === 'number' && value === value >>> 0;
  const corners = numbersOf('indices', indices ?? [], 1, 'a whole number, 0 or more', isIndex);
  const core = loadCore();
  core.lend(8 * xyz.length + 4 * corners.length, (block) => {
    const rest = block + 8 * xyz.length;
    core.doubles.set(xyz, block / 8);
    core.words.set(corners, rest / 4);
    core.check(core.wasm.surface_create(block, xyz.length / 3, indices ? rest : 0, corners.length, ...limits));
  });
  return new NavMesh3D(core);
}
