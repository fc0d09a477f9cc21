// The preset scenes, each with a picture of itself.

import { html, type TemplateResult } from 'lit';
import { PRESETS, type Preset, presetNamed } from '../../view/presets/index.js';
import { Stage } from '../../view/stage.js';
import { paintStage } from '../io/exports.js';
import { labCards, paintLabThumbnails, THUMBNAIL } from '../lab/cards.js';
import { dialog, openDialog } from './controls.js';
import { pageTheme } from './scheme.js';

/** Paints the pictures one by one, so that the dialog opens at once. */
async function paintThumbnails(): Promise<void> {
  const theme = pageTheme();
  for (const canvas of document.querySelectorAll<HTMLCanvasElement>('#gallery canvas[data-preset]')) {
    if (canvas.dataset.floor === theme.floor || !canvas.closest('[open]')) continue;
    await new Promise((resolve) => setTimeout(resolve));
    const scene = presetNamed(canvas.dataset.preset ?? '').scene();
    const stage = new Stage({ ...scene, searches: scene.searches?.slice(0, 1) });
    paintStage(canvas, stage, { ...THUMBNAIL, theme }, Math.ceil(devicePixelRatio / 2));
    stage.dispose();
    canvas.dataset.floor = theme.floor;
  }
}

export function openGallery(): void {
  openDialog('gallery');
  paintThumbnails().then(() => paintLabThumbnails('gallery'));
}

export function gallery(choose: (preset: Preset) => void): TemplateResult {
  const card = (preset: Preset): TemplateResult => {
    const open = (event: Event): void => {
      (event.target as Element).closest('dialog')?.close();
      choose(preset);
    };
    return html`<button class="card" @click=${open}>
      <canvas data-preset=${preset.name} width=${THUMBNAIL.width} height=${THUMBNAIL.height}></canvas>${preset.title}
    </button>`;
  };
  const groups = [...new Set(PRESETS.map(({ group }) => group))].map(
    (group) => html`<h3>${group}</h3>
      <div class="cards">${PRESETS.filter((preset) => preset.group === group).map(card)}</div>`,
  );
  return dialog('gallery', 'Scenes', groups.toSpliced(-1, 0, html`<h3>Labs</h3>${labCards()}`));
}
