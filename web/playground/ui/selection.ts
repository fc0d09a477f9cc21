// The settings of the selected shape.

import { html, nothing, type TemplateResult } from 'lit';
import { ArrowLeftRight, Trash2 } from 'lucide-static';
import { endsOfEdge } from '../../view/draw/graph.js';
import { distance, roundFor, sizeOf } from '../../view/geometry.js';
import type { GraphWorld, SceneEdge, SceneLink, SceneObstacle } from '../../view/scene.js';
import { type ShapeRef, withChanged } from '../edit/shapes.js';
import { removeSelection } from '../edit/tools.js';
import type { Editor } from '../editor.js';
import { button, numberField, toggle } from './controls.js';

const USUAL_SECONDS = 6;

function linkSettings(editor: Editor, index: number, link: SceneLink): unknown[] {
  const change = (changes: Partial<SceneLink>): void =>
    editor.commit({ links: withChanged(editor.scene.links, index, changes) });
  const cost = link.cost ?? Number(distance(link.from, link.to).toFixed(2));
  return [
    numberField('Cost', cost, { min: 0, max: 1e9 }, (value) => change({ cost: value })),
    toggle('One way', link.oneWay ?? false, (oneWay) => change({ oneWay })),
    toggle('Switched on', link.enabled ?? true, (enabled) => change({ enabled })),
  ];
}

function obstacleSettings(editor: Editor, index: number, { motion }: SceneObstacle): unknown[] {
  const { bounds } = editor.stage.world;
  const change = (next: SceneObstacle['motion']): void => {
    editor.commit({ obstacles: withChanged(editor.scene.obstacles, index, { motion: next }) });
    editor.stage.moving = true;
  };
  const usual = { by: roundFor(bounds, { x: 0, y: sizeOf(bounds).y / 5 }), seconds: USUAL_SECONDS };
  return [
    toggle('Moves', !!motion, (on) => change(on ? usual : undefined)),
    motion &&
      numberField('Seconds', motion.seconds, { min: 0.1, max: 600 }, (seconds) => change({ ...motion, seconds })),
  ];
}

function edgeSettings(editor: Editor, graph: GraphWorld, index: number): unknown[] {
  const edge = graph.edges[index] as SceneEdge;
  const change = (changes: Partial<SceneEdge>): void =>
    editor.commit({ world: { ...graph, edges: withChanged(graph.edges, index, changes) } });
  const cost = edge.cost ?? Number(distance(...endsOfEdge(graph, edge)).toFixed(2));
  return [
    numberField('Cost', cost, { min: 0, max: 1e9 }, (value) => change({ cost: value })),
    toggle('One way', edge.oneWay ?? false, (oneWay) => change({ oneWay })),
    edge.oneWay ? button('Reverse', ArrowLeftRight, () => change({ from: edge.to, to: edge.from })) : nothing,
  ];
}

function shapeSettings(editor: Editor, { kind, index }: ShapeRef): unknown {
  const { links, obstacles, world } = editor.scene;
  if (kind === 'links') return links[index] && linkSettings(editor, index, links[index]);
  if (kind === 'edges') return world.kind === 'graph' && world.edges[index] && edgeSettings(editor, world, index);
  if (kind === 'goals' || kind === 'waypoints' || kind === 'nodes') return html`<p>Drag it to move it.</p>`;
  return html`<p>Drag a grip to reshape. Double-click a corner to remove it.</p>
    ${kind === 'obstacles' && obstacles[index] ? obstacleSettings(editor, index, obstacles[index]) : nothing}`;
}

export function selectionSettings(editor: Editor, ref: ShapeRef): TemplateResult {
  const removable = ref.kind !== 'boundary' || ref.index > 0;
  return html`${shapeSettings(editor, ref) || nothing}
    ${removable ? button('Delete', Trash2, () => removeSelection(editor)) : nothing}`;
}
