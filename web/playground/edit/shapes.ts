// The shapes of a scene, seen alike: each is a list of points that can be found, moved and removed.

import type { Point } from '../../lib/index.js';
import { endsOfEdge } from '../../view/draw/graph.js';
import { arcOf } from '../../view/draw/links.js';
import { contains, distance, distanceToSegment, nearestOf, segmentsOf } from '../../view/geometry.js';
import { type GraphWorld, obstacleAt, type Scene, type SceneLink } from '../../view/scene.js';
import type { World } from '../../view/world.js';

export type ShapeKind = 'obstacles' | 'walls' | 'links' | 'boundary' | 'goals' | 'waypoints' | 'nodes' | 'edges';

export interface ShapeRef {
  kind: ShapeKind;
  index: number;
}

export const isRing = ({ kind }: ShapeRef): boolean => kind === 'obstacles' || kind === 'boundary';

const ringsOf = ({ world }: Scene): Point[][] => (world.kind === 'polygons' ? world.boundary : []);

/** The topmost first. */
const KINDS = ['goals', 'waypoints', 'nodes', 'edges', 'links', 'walls', 'obstacles', 'boundary'] as const;

function shapesOf(scene: Scene, kind: ShapeKind): unknown[] {
  if (kind === 'nodes' || kind === 'edges') return scene.world.kind === 'graph' ? scene.world[kind] : [];
  return kind === 'boundary' ? ringsOf(scene) : (scene[kind] ?? []);
}

/** A shape's points. An obstacle that moves has them where it is at the time. */
export function pointsOf(scene: Scene, { kind, index }: ShapeRef, time = 0): Point[] {
  const graph = scene.world as GraphWorld;
  if (index >= shapesOf(scene, kind).length) return [];
  if (kind === 'boundary') return ringsOf(scene)[index];
  if (kind === 'edges') return endsOfEdge(graph, graph.edges[index]);
  if (kind === 'goals' || kind === 'waypoints' || kind === 'nodes') return [shapesOf(scene, kind)[index] as Point];
  const shape = scene[kind][index];
  return 'points' in shape ? obstacleAt(shape, time) : [shape.from, shape.to];
}

export function withChanged<T>(items: T[], index: number, changes: Partial<T>): T[] {
  return items.with(index, { ...(items[index] as T), ...changes });
}

export function withPoints(scene: Scene, { kind, index }: ShapeRef, points: Point[]): Partial<Scene> {
  if (kind === 'boundary') return { world: { kind: 'polygons', boundary: ringsOf(scene).with(index, points) } };
  if (kind === 'links') return { links: withChanged(scene.links, index, { from: points[0], to: points[1] }) };
  if (kind === 'obstacles' || kind === 'walls') return { [kind]: withChanged(scene[kind], index, { points }) };
  if (kind === 'edges') return {};
  const moved = shapesOf(scene, kind).with(index, points[0]) as Point[];
  return kind === 'nodes' ? { world: { ...(scene.world as GraphWorld), nodes: moved } } : { [kind]: moved };
}

/** A node takes its edges with it, and an end that stood on it goes to the nearest that is left. */
function withoutNode(scene: Scene, graph: GraphWorld, index: number): Partial<Scene> {
  const nodes = graph.nodes.toSpliced(index, 1);
  const renumber = (node: number): number => node - Number(node > index);
  const edges = graph.edges
    .filter(({ from, to }) => from !== index && to !== index)
    .map((edge) => ({ ...edge, from: renumber(edge.from), to: renumber(edge.to) }));
  const [from, to] = [scene.from, scene.to].map((end) => nodes[nearestOf(nodes, end)]);
  return nodes.length > 0 ? { world: { ...graph, nodes, edges }, from, to } : {};
}

/** The boundary's first ring stays, and so does a graph's last node, since a world needs one. */
export function without(scene: Scene, { kind, index }: ShapeRef): Partial<Scene> {
  const graph = scene.world as GraphWorld;
  if (kind === 'nodes') return withoutNode(scene, graph, index);
  if (kind === 'edges') return { world: { ...graph, edges: graph.edges.toSpliced(index, 1) } };
  if (kind !== 'boundary') return { [kind]: shapesOf(scene, kind).toSpliced(index, 1) };
  return index > 0 ? { world: { kind: 'polygons', boundary: ringsOf(scene).toSpliced(index, 1) } } : {};
}

/** The line that a shape is drawn as. */
export function outlineOf({ scene, time }: World, ref: ShapeRef): Point[] {
  const link = ref.kind === 'links' && (scene.links[ref.index] as SceneLink | undefined);
  return link ? arcOf(link) : pointsOf(scene, ref, time);
}

/** The topmost shape at a point, or within `reach` of it. */
export function shapeAt(world: World, p: Point, reach: number): ShapeRef | null {
  for (const kind of KINDS) {
    for (let index = shapesOf(world.scene, kind).length - 1; index >= 0; index--) {
      const ref = { kind, index };
      const line = outlineOf(world, ref);
      if (line.length === 1 && distance(p, line[0]) <= 2.5 * reach) return ref;
      if (kind === 'obstacles' && contains(line, p)) return ref;
      if (segmentsOf(line, isRing(ref)).some(([a, b]) => distanceToSegment(p, a, b) <= reach)) return ref;
    }
  }
  return null;
}
