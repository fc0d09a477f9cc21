// What both labs in 3D draw on top of their worlds: lines, and units that follow them.

import {
  ConeGeometry,
  GreaterDepth,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { Point3 } from '../../../lib/index.js';
import type { Theme } from '../api.js';
import type { Diorama } from './diorama.js';

type ColorOf = (theme: Theme) => string;

export const vector = ({ x, y, z }: Point3): Vector3 => new Vector3(x, y, z);

/** How strongly a mark shows through what hides it. */
const THROUGH = { transparent: true, opacity: 0.3, depthFunc: GreaterDepth, depthWrite: false };

/** A line of a fixed width in pixels, which shows faintly through whatever hides it. */
export class Ribbon extends Group {
  readonly #lines: LineSegments2[];

  constructor(diorama: Diorama, color: ColorOf, linewidth: number, lift = 0) {
    super();
    // Where lines run together, the thinner is drawn on top.
    const renderOrder = 1 / linewidth;
    this.#lines = [THROUGH, { depthWrite: false }].map((options) => {
      const material = diorama.themed(new LineMaterial({ linewidth, transparent: true, ...options }), color);
      return Object.assign(new LineSegments2(undefined, material), { renderOrder, frustumCulled: false });
    });
    this.position.y = lift;
    diorama.scene.add(this.add(...this.#lines));
    this.show([]);
  }

  show(points: readonly Point3[]): void {
    this.visible = points.length > 1;
    if (!this.visible) return;
    const ends = points.slice(1).flatMap((to, i) => [points[i] as Point3, to].flatMap(({ x, y, z }) => [x, y, z]));
    const geometry = new LineSegmentsGeometry().setPositions(ends);
    for (const line of this.#lines) {
      line.geometry.dispose();
      line.geometry = geometry;
    }
  }
}

/** A ball, or with `standing` a pawn whose foot is at its position. */
export function pawn(diorama: Diorama, color: ColorOf, size: number, standing = false): Group {
  const shapes = standing
    ? [
        new ConeGeometry(size, 3 * size, 20).rotateX(Math.PI).translate(0, 1.5 * size, 0),
        new SphereGeometry(size * 1.05, 20, 12).translate(0, 3.2 * size, 0),
      ]
    : [new SphereGeometry(size, 20, 12)];
  const group = new Group();
  for (const shape of shapes) {
    const ghost = new Mesh(shape, diorama.themed(new MeshBasicMaterial(THROUGH), color));
    const body = new Mesh(shape, diorama.themed(new MeshLambertMaterial({ transparent: true }), color));
    group.add(ghost, Object.assign(body, { renderOrder: 2 }));
  }
  diorama.scene.add(group);
  return group;
}

/** Moves a position along a path. */
export class Follower {
  readonly position: Vector3;
  #ahead: Vector3[] = [];

  constructor(position: Vector3) {
    this.position = position;
  }

  get arrived(): boolean {
    return this.#ahead.length === 0;
  }

  follow(points: readonly Point3[]): void {
    this.#ahead = points.map(vector).reverse();
    this.position.copy(this.#ahead.pop() ?? this.position);
  }

  advance(length: number): void {
    for (let next = this.#ahead.at(-1), left = length; next && left > 0; next = this.#ahead.at(-1)) {
      const away = this.position.distanceTo(next);
      if (away > left) this.position.lerp(next, left / away);
      else this.position.copy(this.#ahead.pop() as Vector3);
      left -= away;
    }
  }
}
