// What a picture is drawn on. Drawing code knows only this, so a canvas and an SVG file show the same thing.
// Lengths are CSS pixels.

import type { Bounds } from '../../lib/index.js';

export interface Paint {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  opacity?: number;
  /** Fill where an odd number of rings overlap, rather than wherever any does. */
  evenOdd?: boolean;
}

export interface TextStyle {
  color: string;
  size: number;
  /** Default 'middle'. */
  anchor?: 'start' | 'middle' | 'end';
  bold?: boolean;
}

/** A picture with too many parts to draw one by one. A texel shows its ink from a certain step on. */
export interface Bitmap {
  width: number;
  height: number;
  /** The part of the world that it covers. */
  area: Bounds;
  /** The texels that ever show, in the order in which they appear. */
  order: Uint32Array;
  /** For each of those, its place in a palette. */
  inks: Uint8Array;
  /** For each step, how many of them show. Later steps show all. */
  counts: Uint32Array;
}

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

export type Box = [x: number, y: number, width: number, height: number];

export interface Surface {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  closePath(): void;
  rect(...box: Box): void;
  circle(x: number, y: number, radius: number): void;
  /** Paints the shapes added since the last call as one, so their overlaps are no darker. */
  paint(paint: Paint): void;
  /** y is the middle of the line. */
  text(text: string, x: number, y: number, style: TextStyle): void;
  clipped(box: Box, draw: () => void): void;
  /** Draws the bottom layer. A surface may reuse the last one while every item of the key is the same. */
  backdrop(key: unknown[], draw: () => void): void;
  /** Missing on a surface that wants every shape, however many there are. */
  bitmap?(bitmap: Bitmap, step: number, palette: Paint[], box: Box): void;
}
