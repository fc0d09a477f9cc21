import type { Bounds, Point } from '../lib/index.js';
import { clamp, longerSide, middleOf, sizeOf } from './geometry.js';

/** Which part of a world is looked at, whatever the size of the picture. Zoom 1 fits all of it. */
export interface Framing {
  /** How many times larger than when all of it fits. */
  zoom: number;
  /** Default: the middle of the world. */
  center?: Point;
}

export const WHOLE: Framing = { zoom: 1 };

/** A framing zoomed about its centre: out to half the world's size, and in to a few cells. */
export function zoomed(bounds: Bounds, framing: Framing, factor: number): Framing {
  return { ...framing, zoom: clamp(framing.zoom * factor, 0.5, Math.max(64, longerSide(bounds) / 4)) };
}

/** Maps world units to the CSS pixels of one picture. y grows downward in both. */
export class Camera {
  /** Pixels to a world unit. */
  readonly scale: number;
  /** The point of the world in the middle of the picture. */
  readonly center: Point;
  /** The picture's width, in CSS pixels. */
  readonly width: number;
  /** The picture's height, in CSS pixels. */
  readonly height: number;
  readonly #bounds: Bounds;
  readonly #zoom: number;

  /** @internal */
  constructor(bounds: Bounds, width: number, height: number, padding: number, framing: Framing = WHOLE) {
    const size = sizeOf(bounds);
    const fit = Math.min(Math.max(1, width - 2 * padding) / size.x, Math.max(1, height - 2 * padding) / size.y);
    this.scale = (Number.isFinite(fit) ? fit : 1) * framing.zoom;
    this.center = framing.center ?? middleOf(bounds);
    this.width = width;
    this.height = height;
    this.#bounds = bounds;
    this.#zoom = framing.zoom;
  }

  /** @internal */
  x(worldX: number): number {
    return (worldX - this.center.x) * this.scale + this.width / 2;
  }

  /** @internal */
  y(worldY: number): number {
    return (worldY - this.center.y) * this.scale + this.height / 2;
  }

  /** The pixel at which a point of the world is drawn. */
  toScreen(p: Point): Point {
    return { x: this.x(p.x), y: this.y(p.y) };
  }

  /** The point of the world that a pixel shows. */
  toWorld(pixel: Point): Point {
    return {
      x: (pixel.x - this.width / 2) / this.scale + this.center.x,
      y: (pixel.y - this.height / 2) / this.scale + this.center.y,
    };
  }

  /** @internal The part of the world in the picture, with a margin in world units. */
  area(margin = 0): Bounds {
    const pixels = margin * this.scale;
    return {
      min: this.toWorld({ x: -pixels, y: -pixels }),
      max: this.toWorld({ x: this.width + pixels, y: this.height + pixels }),
    };
  }

  /** @internal The framing that zooms by a factor and puts a point of the world under a pixel. It never loses the world. */
  reframed(anchor: Point, pixel: Point, factor = 1): Framing {
    const { min, max } = this.#bounds;
    const { zoom } = zoomed(this.#bounds, { zoom: this.#zoom }, factor);
    const scale = (this.scale * zoom) / this.#zoom;
    const x = clamp(anchor.x - (pixel.x - this.width / 2) / scale, min.x, max.x);
    const y = clamp(anchor.y - (pixel.y - this.height / 2) / scale, min.y, max.y);
    return { zoom, center: { x, y } };
  }
}
