// The choice of what the terrain brush and the rules brush lay down.

import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Ink } from '../../view/brush.js';
import { PAINTS } from '../../view/draw/paints.js';
import { swatchOf } from '../../view/draw/swatch.js';
import { colorOf } from '../../view/draw/tiles.js';
import { capitalized } from '../../view/format.js';
import { TERRAINS, type Terrain } from '../../view/terrain.js';
import type { Theme } from '../../view/theme.js';
import type { Editor } from '../editor.js';
import { icon } from './controls.js';
import { pageTheme } from './scheme.js';

type Choice = [ink: Ink, label: string, swatch: string, hint: string];

const terrainChoices = (theme: Theme): Choice[] =>
  (Object.keys(TERRAINS) as Terrain[]).map((name) => [
    name,
    capitalized(name),
    swatchOf('cell', { fill: colorOf(theme, name), stroke: theme.mesh }),
    `A step into it costs ${TERRAINS[name].cost} times its length`,
  ]);

const ruleChoices = (theme: Theme): Choice[] => [
  ['threat', 'Threat', swatchOf('cell', PAINTS.threat(theme, 9)), 'Each stroke adds to the cost of entering'],
  ['raise', 'Raise', swatchOf('cell', PAINTS.height(theme, 9)), 'Each stroke lifts the ground by a level'],
  ['lower', 'Lower', swatchOf('cell', PAINTS.height(theme, 3)), 'Each stroke lowers the ground by a level'],
  ['one-way', 'One way', swatchOf('arrow', PAINTS.sign(theme)), 'Drag the way that traffic runs'],
  ['avoid', 'Avoid', swatchOf('cross', PAINTS.sign(theme)), 'Cells that one query keeps out of'],
];

export function palette(editor: Editor, tool: 'terrain' | 'rules'): TemplateResult {
  const { inks } = editor.ui;
  const choices = (tool === 'terrain' ? terrainChoices : ruleChoices)(pageTheme());
  const chip = ([ink, label, swatch, hint]: Choice): TemplateResult =>
    html`<label class="chip" title=${hint}>
      <input type="radio" name="ink" .checked=${live(ink === inks[tool])}
        @change=${() => editor.set({ inks: { ...inks, [tool]: ink } })} />${icon(swatch)}${label}
    </label>`;
  return html`<div class="chips palette" role="radiogroup" aria-label="Paint with">${choices.map(chip)}</div>`;
}
