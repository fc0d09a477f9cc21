// The quickest way between two ends beside the shortest, and the quickest ways to all sides.

import type { NavMesh, PathResult, Point } from '../../../lib/index.js';
import { clampTo } from '../../../view/geometry.js';
import { BOUNDS, HEIGHT, WIDTH } from './land.js';
import { type Area, Walk } from './walk.js';

/** Points all round the map, for the rays to aim at. */
const RIM = Array.from({ length: 72 }, (_, i) => {
  const [x, y] = [Math.cos((i * Math.PI) / 36), Math.sin((i * Math.PI) / 36)];
  const far = Math.min(WIDTH / 2 / Math.abs(x), HEIGHT / 2 / Math.abs(y));
  return clampTo(BOUNDS, { x: WIDTH / 2 + far * x, y: HEIGHT / 2 + far * y });
});

export interface Race {
  /** What the library gave for the quickest way. */
  path: PathResult;
  quickest: Walk;
  shortest: Walk;
  /** The length of the shortest way. */
  least: number;
  rays: Walk[];
  /** When the last of them arrives. */
  end: number;
}

interface Rules {
  radius: number;
  precision: number;
  rays: boolean;
}

export function planRace(mesh: NavMesh, areas: Area[], from: Point, to: Point, rules: Rules): Race {
  const options = { radius: rules.radius, precision: rules.precision, snap: 3 };
  const path = mesh.findPath(from, to, options);
  const plain = mesh.findPath(from, to, { ...options, costs: false });
  const [quickest, shortest] = [path, plain].map(({ points }) => new Walk(areas, points));
  const rays = rules.rays ? RIM.map((goal) => new Walk(areas, mesh.findPath(from, goal, options).points)) : [];
  const end = Math.max(...[quickest, shortest, ...rays].map(({ time }) => time));
  return { path, quickest, shortest, least: plain.distance, rays, end };
}
