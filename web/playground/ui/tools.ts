// The rail of tools, and the line beneath the map that says what the tool in hand does and holds its settings.

import { html, nothing, type TemplateResult } from 'lit';
import {
  Brush,
  Crosshair,
  Eraser,
  MousePointer2,
  Network,
  Pentagon,
  Redo2,
  Scan,
  Signpost,
  Spline,
  Trees,
  Undo2,
  Waypoints,
  ZoomIn,
  ZoomOut,
} from 'lucide-static';
import { WHOLE } from '../../view/camera.js';
import type { Subject } from '../../view/easel.js';
import { isTiled } from '../../view/scene.js';
import { TOOL_KEYS, zoom } from '../edit/shortcuts.js';
import { canFinishSketch, chooseTool, finishSketch, isBrush } from '../edit/tools.js';
import { type Editor, suits, type Tool } from '../editor.js';
import { button, iconButton, select } from './controls.js';
import { palette } from './palette.js';
import { selectionSettings } from './selection.js';

const TOOLS: Record<Tool, { title: string; icon: string; hint: string }> = {
  move: { title: 'Move', icon: MousePointer2, hint: 'Drag an end or a shape. Drag the floor to pan.' },
  paint: { title: 'Paint walls', icon: Brush, hint: 'Drag an end, or drag elsewhere to paint.' },
  terrain: { title: 'Paint terrain', icon: Trees, hint: '' },
  rules: { title: 'Paint threat, hills and one-way cells', icon: Signpost, hint: '' },
  erase: { title: 'Erase', icon: Eraser, hint: 'Drag over anything to erase it.' },
  polygon: { title: 'Draw a polygon', icon: Pentagon, hint: 'Click each corner, then the first again. Or drag a box.' },
  wall: { title: 'Draw a thin wall', icon: Waypoints, hint: 'Click each point, then the last again. Or drag a line.' },
  node: { title: 'Add nodes', icon: Network, hint: 'Click to add a waypoint. Those that see each other are joined.' },
  link: { title: 'Draw a link', icon: Spline, hint: 'Drag from where a jump or teleport starts to where it lands.' },
  goal: { title: 'Add a goal', icon: Crosshair, hint: 'Click to add a goal. The search ends at the nearest.' },
};

const GRAPH_HINT = 'Click to add a node. Drag from one to another to join them.';
const BRUSHES = [1, 2, 3, 5, 9, 17];

export const zoomButtons = (subject: Subject): TemplateResult =>
  html`<div role="group" aria-label="Zoom" class="zoom">
    ${iconButton('Zoom in', ZoomIn, () => zoom(subject, 1), { key: '+', kind: 'roomy' })}
    ${iconButton('Zoom out', ZoomOut, () => zoom(subject, -1), { key: '-', kind: 'roomy' })}
    ${iconButton('Show the whole map', Scan, () => Object.assign(subject, { framing: WHOLE }), { key: '0' })}
  </div>`;

export function toolRail(editor: Editor): TemplateResult {
  const tools = (Object.keys(TOOLS) as Tool[])
    .filter((tool) => suits(tool, editor.scene))
    .map((tool) =>
      iconButton(TOOLS[tool].title, TOOLS[tool].icon, () => chooseTool(editor, tool), {
        key: TOOL_KEYS[tool].toUpperCase(),
        pressed: editor.ui.tool === tool,
      }),
    );
  return html`<div class="rail">
    <div role="group" aria-label="Tools">${tools}</div>
    <div role="group" aria-label="History">
      ${iconButton('Undo', Undo2, () => editor.undo(), { key: 'Ctrl+Z', disabled: !editor.canUndo })}
      ${iconButton('Redo', Redo2, () => editor.redo(), { key: 'Ctrl+Shift+Z', disabled: !editor.canRedo })}
    </div>
    ${zoomButtons(editor.stage)}
  </div>`;
}

export function toolSettings(editor: Editor): TemplateResult {
  const { tool, selection, sketch, brush } = editor.ui;
  if (selection) return html`<div class="settings">${selectionSettings(editor, selection)}</div>`;
  const { world } = editor.scene;
  const brushed = isBrush(tool) && isTiled(world);
  const hint = tool === 'node' && world.kind === 'graph' ? GRAPH_HINT : TOOLS[tool].hint;
  const sizes = BRUSHES.map((size): [string, string] => [
    String(size),
    world.kind === 'grid' ? `${size} × ${size}` : `${size} across`,
  ]);
  const ending = [
    button('Finish', null, () => finishSketch(editor), { disabled: !canFinishSketch(editor) }),
    button('Cancel', null, () => editor.set({ sketch: [] })),
  ];
  return html`<div class="settings">
    ${tool === 'terrain' || tool === 'rules' ? palette(editor, tool) : html`<p>${hint}</p>`}
    ${brushed ? select('Brush', sizes, String(brush), (size) => editor.set({ brush: Number(size) })) : nothing}
    ${sketch.length > 0 ? ending : nothing}
  </div>`;
}
