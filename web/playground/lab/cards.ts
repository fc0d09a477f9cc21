// A card for each lab, with a picture of it at play.

import { html, type TemplateResult } from 'lit';
import { Camera } from '../../view/camera.js';
import { CanvasSurface } from '../../view/draw/canvas.js';
import { Pen } from '../../view/draw/pen.js';
import { icon } from '../ui/controls.js';
import { pageTheme } from '../ui/scheme.js';
import { LABS, type LabEntry, loadLab } from './catalogue.js';
import { drawLab } from './picture.js';
import { Session } from './session.js';

const SLICE_MS = 10;
export const THUMBNAIL = { width: 480, height: 300 };

/** A crowd can take a while to get going, and the dialog must stay alive meanwhile. */
async function playInSlices(session: Session, seconds: number): Promise<void> {
  for (let played = 0, due = 0; played < seconds; played += 0.1) {
    if (performance.now() > due) {
      await new Promise((resolve) => setTimeout(resolve));
      due = performance.now() + SLICE_MS;
    }
    session.pass(0.1);
  }
}

/** Paints the pictures in a dialog one by one, for as long as it is open. */
export async function paintLabThumbnails(dialog: string): Promise<void> {
  const theme = pageTheme();
  const { width, height } = THUMBNAIL;
  for (const { name, preview } of LABS) {
    const canvas = document.querySelector<HTMLCanvasElement>(`#${dialog}[open] canvas[data-lab="${name}"]`);
    if (!canvas || preview === undefined || canvas.dataset.floor === theme.floor) continue;
    // A card whose code cannot be fetched keeps its icon. Opening it says what is wrong.
    const definition = await loadLab(name).catch(() => null);
    if (!definition) continue;
    const session = new Session(definition);
    await playInSlices(session, preview);
    const surface = new CanvasSurface(canvas);
    surface.begin(width, height, Math.ceil(devicePixelRatio / 2));
    drawLab(new Pen(surface, new Camera(session.bounds, width, height, 8), theme), session);
    session.dispose();
    canvas.dataset.floor = theme.floor;
  }
}

export function labCards(): TemplateResult {
  const close = (event: Event): void => (event.target as Element).closest('dialog')?.close();
  const card = (lab: LabEntry): TemplateResult =>
    html`<a class="button card lab-card" href="lab.html#lab=${lab.name}" @click=${close}>
      ${icon(lab.icon)}<canvas data-lab=${lab.name} width=${THUMBNAIL.width} height=${THUMBNAIL.height}></canvas>
      <strong>${lab.title}</strong><span class="summary">${lab.summary}</span>
    </a>`;
  return html`<div class="cards">${LABS.map(card)}</div>`;
}
