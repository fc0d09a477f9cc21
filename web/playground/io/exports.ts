// The ways out of the page.

import { CanvasSurface } from '../../view/draw/canvas.js';
import { encodeScene } from '../../view/link.js';
import { layOut, type RenderOptions, renderSvg } from '../../view/render.js';
import type { Run } from '../../view/run.js';
import { type Scene, sceneError } from '../../view/scene.js';
import type { Stage } from '../../view/stage.js';
import type { Editor } from '../editor.js';
import { pageTheme } from '../ui/scheme.js';
import { toPosthoc } from './posthoc.js';

const PICTURE_WIDTH = 1200;
const PNG_RATIO = 2;

function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function stemOf({ title = '' }: Scene): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 60) || 'tautline'
  );
}

const pictureOptions = () => ({ width: PICTURE_WIDTH, theme: pageTheme() });

/** Draws a whole stage, as `renderSvg` does, with `ratio` pixels of the canvas to each of the picture's. */
export function paintStage(sheet: HTMLCanvasElement, stage: Stage, options: RenderOptions, ratio: number): void {
  const { width, height, panels } = layOut(stage, options);
  Object.assign(sheet, { width: width * ratio, height: height * ratio });
  for (const { box, draw } of panels) {
    const canvas = document.createElement('canvas');
    const surface = new CanvasSurface(canvas);
    surface.begin(box[2], box[3], ratio);
    draw(surface);
    sheet.getContext('2d')?.drawImage(canvas, box[0] * ratio, box[1] * ratio);
  }
}

export async function savePng({ stage }: Editor): Promise<void> {
  const sheet = document.createElement('canvas');
  paintStage(sheet, stage, pictureOptions(), PNG_RATIO);
  const png = await new Promise<Blob | null>((resolve) => sheet.toBlob(resolve));
  if (!png) throw sceneError('this browser cannot make so large a picture');
  download(`${stemOf(stage.scene)}.png`, png, 'image/png');
}

export function saveSvg({ stage }: Editor): void {
  download(`${stemOf(stage.scene)}.svg`, renderSvg(stage, pictureOptions()), 'image/svg+xml');
}

export function saveScene({ scene }: Editor): void {
  const json = JSON.stringify(scene, null, 2).replace(/\{\n\s+("x": \S+,)\n\s+("y": \S+)\n\s+\}/g, '{ $1 $2 }');
  download(`${stemOf(scene)}.scene.json`, `${json}\n`, 'application/json');
}

export function savePosthoc({ stage, ui }: Editor): void {
  const run = stage.runs[ui.active] as Run;
  download(`${stemOf(stage.scene)}.trace.json`, toPosthoc(stage.world, run), 'application/json');
}

/** The scene is inlined, so the snippet works wherever its script can be loaded, from a file too. */
export function embedSnippet(scene: Scene): string {
  const script = new URL('embed.global.js', location.href).href;
  const encoded = encodeScene({ ...scene, code: undefined });
  return `<script src="${script}"></script>\n<tautline-demo scene="${encoded}" controls autoplay></tautline-demo>`;
}
