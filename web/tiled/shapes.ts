// An object's own shape, and its merging with its template.
import { cornersOfBox, type Outline } from '../levels/content.js';
import { Fields } from '../levels/fields.js';
import type { PieceShape } from '../levels/types.js';
import { describe } from '../lib/check.js';
import type { Point } from '../lib/index.js';
import { directionOf, inTurn, moved, type Transform, turned } from './affine.js';
import type { Document, Documents } from './documents.js';
import { classOf, propertiesOf } from './properties.js';

const MARKS = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;
/** In pixels: how far the polygon that stands for a curve may lie outside it. */
const BULGE = 0.1;
const MOST_CORNERS_A_QUARTER = 32;

export interface Described {
  /** The object's own values over its template's. */
  object: Fields;
  /** The template, when the tile comes from there. */
  tileFrom?: Document;
}

export function withTemplate(own: Fields, from: Document, documents: Documents): Described {
  if (!own.has('template')) return { object: own };
  const template = documents.follow(own, 'template', from);
  const base = template.root.child('object');
  if (!template.root.has('object')) throw template.root.error('this template has no object');
  if (base.has('template')) throw base.error('a template that uses a template is not supported', 'unsupported');
  const reshaped = MARKS.some((mark) => own.has(mark));
  const inherited = Object.entries(base.record).filter(([key]) => !reshaped || !MARKS.some((mark) => mark === key));
  const properties = { ...propertiesOf(base), ...propertiesOf(own) };
  const merged = { ...Object.fromEntries(inherited), ...own.record, properties, class: classOf(own) || classOf(base) };
  return { object: new Fields(merged, own.file, own.path), tileFrom: own.has('gid') ? undefined : template };
}

/** A box with rounded corners, as a polygon whose sides touch the curve from outside, so that no path cuts into it. */
function rounded(width: number, height: number, radius: Point): Point[] {
  const needed = Math.ceil((Math.PI / 4) * Math.sqrt(Math.max(radius.x, radius.y) / (2 * BULGE)) + 0.5);
  const count = Math.min(needed, MOST_CORNERS_A_QUARTER);
  const reach = 1 / directionOf(45 / count).x;
  return Array.from({ length: 4 * count }, (_, i) => {
    const { x, y } = directionOf(((i + 0.5) * 90) / count);
    return {
      x: (x > 0 ? width - radius.x : radius.x) + x * reach * radius.x,
      y: (y > 0 ? height - radius.y : radius.y) + y * reach * radius.y,
    };
  });
}

/** From the object's own origin, before it is turned. */
function ownShape(object: Fields): { shape: PieceShape; points: Point[] } {
  if (object.has('shape'))
    throw object.error(`the shape ${describe(object.record.shape)} is not supported`, 'unsupported');
  const mark = MARKS.find((key) => object.record[key]);
  if (mark === 'polygon' || mark === 'polyline') {
    const points = object.list(mark).map((point) => ({ x: point.number('x'), y: point.number('y') }));
    if (points.length === 0) throw object.error(`this ${mark} has no points`);
    return { shape: points.length === 1 ? 'point' : points.length === 2 ? 'polyline' : mark, points };
  }
  const [width, height] = [object.number('width', 0), object.number('height', 0)];
  const origin = { x: 0, y: 0 };
  if (mark === 'text') return { shape: mark, points: cornersOfBox(0, 0, width, height) };
  if (mark === 'point' || (width === 0 && height === 0)) return { shape: 'point', points: [origin] };
  if (width === 0 || height === 0) return { shape: 'polyline', points: [origin, { x: width, y: height }] };
  if (!mark) return { shape: 'rectangle', points: cornersOfBox(0, 0, width, height) };
  const [across, down] = [Math.abs(width), Math.abs(height)];
  const least = Math.min(across, down) / 2;
  const points = rounded(across, down, mark === 'ellipse' ? { x: across / 2, y: down / 2 } : { x: least, y: least });
  return { shape: mark, points: points.map(moved(Math.min(width, 0), Math.min(height, 0))) };
}

/** From pixels measured from an object's origin to the pixels of the picture. */
export function placingOf(object: Fields, project: Transform): Transform {
  const { x, y } = project({ x: object.number('x', 0), y: object.number('y', 0) });
  return inTurn(turned(object.number('rotation', 0)), moved(x, y));
}

/** In pixels. A shape lies in the objects' plane, but is turned as it appears. Text always faces the viewer. */
export function shapeOf(object: Fields, project: Transform): Outline & { shape: PieceShape } {
  const { shape, points } = ownShape(object);
  const zero = project({ x: 0, y: 0 });
  const seen = shape === 'text' ? points : points.map(inTurn(project, moved(-zero.x, -zero.y)));
  return { shape, points: seen.map(placingOf(object, project)), open: shape === 'polyline' };
}
