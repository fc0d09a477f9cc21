import { sameItems } from '../same.js';
import { channelsOf } from '../theme.js';
import { type Bitmap, type Box, FONT, type Paint, type Surface, type TextStyle } from './surface.js';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

interface Developed {
  context: OffscreenCanvasRenderingContext2D;
  image: ImageData;
  colors: number[];
  /** How many of the bitmap's texels the image holds. */
  count: number;
}

function offscreen(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
}

/** The palette as pixels, in the byte order of an image. */
function pixelsOf(palette: Paint[]): number[] {
  const bytes = palette.flatMap(({ fill = '#00000000', opacity = 1 }) =>
    channelsOf(fill).map((channel, i) => (i === 3 ? channel * opacity : channel)),
  );
  return [...new Int32Array(Uint8Array.from(bytes).buffer)];
}

/** Brings an image to a step by changing only the texels that differ. */
function develop(held: Developed, { order, inks, counts }: Bitmap, step: number, colors: number[]): void {
  const count = counts[step] ?? order.length;
  const kept = sameItems(held.colors, colors) ? held.count : 0;
  if (kept === count && held.count === count) return;
  const pixels = new Int32Array(held.image.data.buffer);
  for (let i = count, end = held.count; i < end; i++) pixels[order[i] as number] = 0;
  for (let i = kept; i < count; i++) pixels[order[i] as number] = colors[inks[i] as number] as number;
  held.context.putImageData(held.image, 0, 0);
  Object.assign(held, { colors, count });
}

export class CanvasSurface implements Surface {
  #context: Context;
  #ratio = 1;
  #backdrop: { context: OffscreenCanvasRenderingContext2D; key: unknown[] } | null = null;
  readonly #developed = new WeakMap<Bitmap, Developed>();

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext('2d') as CanvasRenderingContext2D;
  }

  /** Starts a blank frame of this size, with `ratio` device pixels to a CSS pixel. */
  begin(width: number, height: number, ratio: number): void {
    this.#ratio = ratio;
    this.#clear(Math.max(1, Math.round(width * ratio)), Math.max(1, Math.round(height * ratio)));
  }

  moveTo(x: number, y: number): void {
    this.#context.moveTo(x, y);
  }

  lineTo(x: number, y: number): void {
    this.#context.lineTo(x, y);
  }

  closePath(): void {
    this.#context.closePath();
  }

  rect(x: number, y: number, width: number, height: number): void {
    // On whole device pixels, neighbouring cells meet with no seam. The nudge keeps an edge that falls on a half
    // pixel from rounding one way for one cell and the other way for the next.
    const snap = (value: number): number => Math.round(value * this.#ratio + 0.00137) / this.#ratio;
    // A hairline has one thickness wherever it falls, and outlives a slide that is scaled down.
    const extent = (from: number, size: number): number =>
      Math.abs(size - 1) < 1e-6 ? Math.max(1, Math.round(this.#ratio)) / this.#ratio : snap(from + size) - snap(from);
    this.#context.rect(snap(x), snap(y), extent(x, width), extent(y, height));
  }

  circle(x: number, y: number, radius: number): void {
    this.#context.moveTo(x + radius, y);
    this.#context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  paint({ fill, stroke, width = 1, dash = [], opacity = 1, evenOdd }: Paint): void {
    const context = this.#context;
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill(evenOdd ? 'evenodd' : 'nonzero');
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.setLineDash(dash);
      context.stroke();
    }
    context.globalAlpha = 1;
    context.beginPath();
  }

  text(text: string, x: number, y: number, { color, size, anchor = 'middle', bold }: TextStyle): void {
    this.#context.font = `${bold ? 600 : 400} ${size}px ${FONT}`;
    this.#context.textAlign = anchor === 'middle' ? 'center' : anchor;
    this.#context.fillStyle = color;
    this.#context.fillText(text, x, y + size * 0.35);
  }

  clipped(box: Box, draw: () => void): void {
    this.#context.save();
    this.rect(...box);
    this.#context.clip();
    this.#context.beginPath();
    draw();
    this.#context.restore();
  }

  backdrop(parts: unknown[], draw: () => void): void {
    const front = this.#context;
    const { width, height } = front.canvas;
    const key = [...parts, width, height, this.#ratio];
    if (!this.#backdrop || !sameItems(this.#backdrop.key, key)) {
      const context = this.#backdrop?.context ?? offscreen(width, height);
      this.#backdrop = null;
      this.#context = context;
      try {
        this.#clear(width, height);
        draw();
      } finally {
        this.#context = front;
      }
      this.#backdrop = { context, key };
    }
    front.drawImage(this.#backdrop.context.canvas, 0, 0, width / this.#ratio, height / this.#ratio);
  }

  bitmap(bitmap: Bitmap, step: number, palette: Paint[], box: Box): void {
    const { width, height } = bitmap;
    const held = this.#developed.get(bitmap) ?? {
      context: offscreen(width, height),
      image: new ImageData(width, height),
      colors: [],
      count: 0,
    };
    this.#developed.set(bitmap, held);
    develop(held, bitmap, step, pixelsOf(palette));
    this.#context.imageSmoothingEnabled = box[2] * this.#ratio < width * 2;
    this.#context.drawImage(held.context.canvas, ...box);
  }

  #clear(width: number, height: number): void {
    const context = this.#context;
    const { canvas } = context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(this.#ratio, this.#ratio);
    context.lineCap = 'round';
    context.lineJoin = 'round';
    context.beginPath();
  }
}
