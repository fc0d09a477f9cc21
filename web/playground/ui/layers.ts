// The controls for what is drawn.

import { html, nothing, type TemplateResult } from 'lit';
import type { Level } from '../../view/abstraction.js';
import { showsGrid, showsMesh } from '../../view/draw/world.js';
import { fieldsOf, hasBoard } from '../../view/fields.js';
import { plural } from '../../view/format.js';
import { longerSide } from '../../view/geometry.js';
import type { Run } from '../../view/run.js';
import { isPlane, isTiled, type SceneShow } from '../../view/scene.js';
import type { Editor } from '../editor.js';
import { slider, toggle } from './controls.js';

const showsField = ({ range, flow, level }: SceneShow): boolean => !!(range || flow || level);

/** The search steps aside for the first field that is shown, and comes back when the last has gone. */
function showField(editor: Editor, name: 'range' | 'flow' | 'level', value: number | boolean): void {
  const old = editor.scene.show;
  const show = { ...old, [name]: value || undefined };
  if (showsField(show) !== showsField(old)) show.search = showsField(show) ? false : undefined;
  editor.annotate({ show });
  if (show.search === false) editor.stage.seek(editor.stage.steps);
}

function describeLevel({ number, sizes }: Level): string {
  const [below = 0, count = 0] = sizes.slice(number - 1);
  const name = number === sizes.length - 1 ? `The top level, ${number},` : `Level ${number}`;
  return number > 0
    ? `${name} has ${plural(count, 'node')}, ${(below / count).toFixed(1)} times fewer than the one below.`
    : '';
}

function fieldControls(editor: Editor, run: Run): TemplateResult {
  const { stage, scene } = editor;
  const { range = 0, level = 0 } = scene.show;
  const side = longerSide(stage.bounds);
  const fields = fieldsOf(stage.world, run);
  const ranges = { min: 0, max: Math.max(range, Math.ceil(side)), step: side < 100 ? 0.5 : 1, zero: 'off' };
  const levels = { min: 0, max: Math.max(level, Math.ceil(Math.log2(side)) + 3), step: 1, zero: 'off' };
  return html`${slider('Range', range, ranges, (budget) => showField(editor, 'range', budget))}
    ${scene.world.kind === 'grid' ? slider('Abstraction', level, levels, (next) => showField(editor, 'level', next)) : nothing}
    ${fields.level ? html`<p class="hint">${describeLevel(fields.level)}</p>` : nothing}`;
}

export function layerControls(editor: Editor, run: Run): TemplateResult {
  const { scene } = editor;
  const layer = (label: string, name: keyof SceneShow, on: boolean): TemplateResult =>
    toggle(label, on, (shown) => editor.annotate({ show: { ...scene.show, [name]: shown } }));
  return html`<div class="row" role="group" aria-label="Show">
      ${layer('Search', 'search', scene.show.search ?? true)}
      ${isPlane(scene.world) ? layer('Mesh', 'mesh', showsMesh(scene, run)) : nothing}
      ${isTiled(scene.world) ? layer('Grid', 'grid', showsGrid(scene, run)) : nothing}
      ${hasBoard(scene) ? toggle('Flow', !!scene.show.flow, (on) => showField(editor, 'flow', on)) : nothing}
    </div>
    ${hasBoard(scene) ? fieldControls(editor, run) : nothing}`;
}
