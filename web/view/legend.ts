// The key to a picture. It lists only what the trace and the scene hold.

import { characterOf } from './algorithms.js';
import { PAINTS } from './draw/paints.js';
import type { Paint } from './draw/surface.js';
import { backwardSwatch, markSwatch, type SwatchShape, swatchOf } from './draw/swatch.js';
import { colorOf } from './draw/tiles.js';
import { showsMesh } from './draw/world.js';
import { hasBoard } from './fields.js';
import { capitalized, formatNumber } from './format.js';
import type { Mark } from './replay.js';
import type { Run } from './run.js';
import { isTiled, layersOf, type Scene, type SceneShow } from './scene.js';
import { priceOf, terrainsIn } from './terrain.js';
import type { Theme } from './theme.js';

/** One line of a picture's key. */
export interface LegendEntry {
  /** What the mark stands for. */
  label: string;
  /** A small SVG image. It holds no text from the scene. */
  swatch: string;
}

const LABELS: Record<Mark, string> = {
  expanded: 'Expanded',
  frontier: 'Frontier',
  hidden: 'Frontier, non-observable',
  pruned: 'Pruned',
  'start-hub': 'Hub that the start reaches',
  'goal-hub': 'Hub that the goal reaches',
  jump: 'Jump to a jump point',
  'jump-blocked': 'Jump that found none',
  sight: 'Clear line of sight',
  'sight-blocked': 'Blocked line of sight',
  ray: 'Ray that got through',
  'ray-blocked': 'Ray that was stopped',
  scan: 'Scanned wall',
  sector: 'Sector',
  field: 'Projection field',
  edge: 'Graph edge',
  funnel: 'Funnel',
};

export function labelOf(mark: Mark, run: Run): string {
  const cones = run.replay?.shape === 'interval';
  if (characterOf(run.search.algorithm).waves) return mark === 'expanded' ? 'Wave' : LABELS[mark];
  if (cones && mark === 'expanded') return 'Expanded cone';
  if (cones && mark === 'frontier') return 'Frontier, observable';
  if (mark === 'pruned' && run.search.algorithm === 'beam') return 'Dropped from the beam';
  if (mark === 'edge' && characterOf(run.search.algorithm).refines) return 'Plan on a coarser level';
  if (mark === 'edge' && characterOf(run.search.algorithm).onMesh) return 'Portal';
  if (run.replay?.indexed && mark === 'edge') return 'Leg from the index';
  if (run.replay?.indexed && mark === 'expanded') return 'Where a stage looks from';
  return LABELS[mark];
}

type Key = [label: string, shape: SwatchShape, paint: Paint];

/** Each terrain, with what it costs where all the runs agree on that. */
function terrainKeys(runs: readonly Run[], theme: Theme, { world }: Scene): Key[] {
  return (isTiled(world) ? terrainsIn(world.rows) : []).map((terrain) => {
    const [price, other] = new Set(runs.map(({ search }) => priceOf(terrain, search.unit)));
    const cost = price === undefined || other ? '' : price === Infinity ? ': impassable' : `: costs ${price}`;
    return [capitalized(terrain) + cost, 'cell', { fill: colorOf(theme, terrain) }];
  });
}

function layerKeys(runs: readonly Run[], theme: Theme, scene: Scene): Key[] {
  const { height, threat, oneWay, avoid } = layersOf(scene.world);
  const { range, flow, level } = hasBoard(scene) ? scene.show : ({} as SceneShow);
  const keys: [isShown: unknown, ...Key][] = [
    [runs.some((run) => showsMesh(scene, run)), 'Edge of a convex polygon', 'line', PAINTS.mesh(theme)],
    [scene.radius, 'Too near a wall', 'cell', PAINTS.margin(theme)],
    [runs.some(({ search }) => (search.size ?? 1) > 1), 'No room for the unit here', 'cell', PAINTS.margin(theme)],
    [scene.waypoints?.length, 'Waypoint', 'dot', PAINTS.vertex(theme)],
    [height, 'High ground', 'cell', PAINTS.height(theme, 6)],
    [threat, 'Threat', 'cell', PAINTS.threat(theme, 6)],
    [oneWay, 'One way', 'arrow', PAINTS.sign(theme)],
    [avoid, 'To be avoided', 'cross', PAINTS.sign(theme)],
    [range, `In reach for a cost of ${formatNumber(range ?? 0)}`, 'line', PAINTS.range(theme)],
    [flow, 'The way to the nearest goal', 'arrow', PAINTS.flow(theme)],
    [level && scene.world.kind === 'grid', `Edge of level ${level}`, 'line', PAINTS.abstractEdge(theme)],
  ];
  return [...terrainKeys(runs, theme, scene), ...keys.filter(([isShown]) => isShown).map(([, ...key]) => key)];
}

function runEntries(run: Run, theme: Theme, showsSearch: boolean): LegendEntry[] {
  const { replay } = run;
  const entries: LegendEntry[] = [];
  const line = (label: string, paint: Paint): number => entries.push({ label, swatch: swatchOf('line', paint) });
  if (run.shortest) line(run.yardstick === 'shortest' ? 'Shortest path' : 'Cheapest path', PAINTS.shortest(theme));
  if (!replay?.length || !showsSearch) return entries;
  const { indexed, shape, uses } = replay;
  if (!indexed) line('Way to the current node', PAINTS.route(theme));
  if (!indexed && !uses.has('jump'))
    line(shape === 'interval' ? 'From root to root' : 'To the parent', PAINTS.tree(theme));
  for (const mark of Object.keys(LABELS) as Mark[]) {
    if (uses.has(mark)) entries.push({ label: labelOf(mark, run), swatch: markSwatch(mark, shape, theme) });
  }
  if (run.search.algorithm === 'bidirectional')
    entries.push({ label: 'Expanded from the goal', swatch: backwardSwatch(shape, theme) });
  return entries;
}

/** The entries for some runs, each listed once. Given their scene, it lists the scene's layers too. */
export function legendOf(runs: readonly Run[], theme: Theme, scene?: Scene): LegendEntry[] {
  const entryOf = ([label, shape, paint]: Key): LegendEntry => ({ label, swatch: swatchOf(shape, paint) });
  const entries = [
    entryOf(['Path', 'line', PAINTS.path(theme)]),
    ...runs.flatMap((run) => runEntries(run, theme, scene?.show.search !== false)),
    ...(scene ? layerKeys(runs, theme, scene) : []).map(entryOf),
  ];
  return entries.filter((entry, i) => entries.findIndex(({ label }) => label === entry.label) === i);
}
