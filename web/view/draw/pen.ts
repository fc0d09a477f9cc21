import type { Bounds, Point } from '../../lib/index.js';
import type { Camera } from '../camera.js';
import { angleOf, clamp, toward, turn } from '../geometry.js';
import type { Theme } from '../theme.js';
import type { Box, Paint, Surface, TextStyle } from './surface.js';

/** Draws in world units on a surface. Sizes of dots, strokes and text stay in pixels. */
export class Pen {
  readonly surface: Surface;
  readonly camera: Camera;
  readonly theme: Theme;
  /** Dots and strokes are finer in a small picture, where they would crowd out the map. */
  readonly #weight: number;

  constructor(surface: Surface, camera: Camera, theme: Theme) {
    this.surface = surface;
    this.camera = camera;
    this.theme = theme;
    this.#weight = clamp(Math.sqrt(camera.width * camera.height) / 520, 0.7, 1);
  }

  line(points: readonly Point[]): this {
    const { surface, camera } = this;
    for (let i = 0; i < points.length; i++) {
      const { x, y } = points[i] as Point;
      if (i === 0) surface.moveTo(camera.x(x), camera.y(y));
      else surface.lineTo(camera.x(x), camera.y(y));
    }
    return this;
  }

  ring(points: readonly Point[]): this {
    this.line(points).surface.closePath();
    return this;
  }

  /** A triangle to fill. All are wound the same way, so that where two overlap they do not cancel. */
  triangle(a: Point, b: Point, c: Point): this {
    return this.line(turn(a, b, c) >= 0 ? [a, b, c] : [a, c, b]);
  }

  box({ min, max }: Bounds): Box {
    const { camera } = this;
    return [camera.x(min.x), camera.y(min.y), (max.x - min.x) * camera.scale, (max.y - min.y) * camera.scale];
  }

  rect(x: number, y: number, width: number, height: number): this {
    const { camera } = this;
    this.surface.rect(camera.x(x), camera.y(y), width * camera.scale, height * camera.scale);
    return this;
  }

  dot(p: Point, pixels: number): this {
    this.surface.circle(this.camera.x(p.x), this.camera.y(p.y), pixels * this.#weight);
    return this;
  }

  /** A circle whose radius is in world units. */
  disc(p: Point, radius: number): this {
    return this.dot(p, (radius * this.camera.scale) / this.#weight);
  }

  /** An open arrowhead at `tip`, pointing away from `tail`. */
  arrowhead(tail: Point, tip: Point, pixels: number): this {
    const barb = (by: number): Point => toward(tip, angleOf(tail, tip) + by, -pixels / this.camera.scale);
    return this.line([barb(-0.5), tip, barb(0.5)]);
  }

  text(text: string, p: Point, style: TextStyle): void {
    this.surface.text(text, this.camera.x(p.x), this.camera.y(p.y), style);
  }

  /** A few characters on a rounded patch of colour. */
  label(text: string, p: Point, patch: string, style: TextStyle): void {
    const half = (text.length * 2.6) / this.camera.scale;
    this.line([-half, half].map((by) => ({ x: p.x + by, y: p.y }))).surface.paint({ stroke: patch, width: 17 });
    this.text(text, p, style);
  }

  paint(paint: Paint): void {
    this.surface.paint(paint.width ? { ...paint, width: paint.width * this.#weight } : paint);
  }

  /** A line with a rim in the floor's colour, which lifts it off whatever it crosses. */
  cased(points: readonly Point[], paint: Paint): void {
    this.line(points).paint({ stroke: this.theme.floor, width: (paint.width ?? 1) + 3, opacity: 0.85 });
    this.line(points).paint(paint);
  }
}
