import { html, type TemplateResult } from 'lit';
import { dialog } from './controls.js';

const KEYS: Record<string, [keys: string[], does: string][]> = {
  Anywhere: [
    [['Space'], 'Play or pause'],
    [[',', '.'], 'Step back or forward'],
    [['<', '>'], 'Previous or next expansion'],
    [['V', 'B', 'E'], 'Move, paint, erase'],
    [['T', 'R'], 'Paint terrain, or rules such as threat'],
    [['N', 'A'], 'Add nodes or waypoints, or another goal'],
    [['P', 'W', 'L'], 'Draw a polygon, a thin wall, a link'],
    [['Ctrl+Z', 'Ctrl+Shift+Z'], 'Undo, redo'],
    [['+', '-', '0'], 'Zoom in, out, or to the whole map'],
    [['Delete'], 'Delete the selected shape'],
    [['Esc'], 'Cancel'],
  ],
  'With the map in focus': [
    [['←', '↑', '→', '↓'], 'Move the cursor, five times as far with Shift'],
    [['Enter'], 'Use the tool; pick up or put down'],
    [['S', 'G'], 'Put the start or the goal at the cursor'],
  ],
  'With a pointer': [
    [['Wheel', 'Pinch'], 'Zoom'],
    [['Shift+drag', 'Two fingers'], 'Pan, with any tool'],
    [['Alt+drag'], 'Place a shape off the grid'],
  ],
};

export function help(): TemplateResult {
  const lists = Object.entries(KEYS).map(
    ([where, rows]) => html`<h3>${where}</h3>
      <dl class="keys">${rows.map(([keys, does]) => html`<dt>${keys.map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${does}</dd>`)}</dl>`,
  );
  return dialog('help', 'Keys and gestures', lists);
}
