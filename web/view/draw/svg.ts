import { type Box, FONT, type Paint, type Surface, type TextStyle } from './surface.js';

type Attributes = Record<string, string | number | undefined | false>;

/** Everything that XML 1.0 forbids, even when escaped. */
const FORBIDDEN = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export function escapeXml(text: string): string {
  return text.replace(FORBIDDEN, '\uFFFD').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const round = (value: number): number => Math.round(value * 100) / 100;

function element(name: string, attributes: Attributes, markup = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? round(value) : escapeXml(String(value))}"`);
  return `<${name}${written.join('')}${markup ? `>${markup}</${name}>` : '/>'}`;
}

/** Writes SVG as text, with no DOM. It uses no ids, so any number of pictures can share a page. */
export class SvgSurface implements Surface {
  #elements: string[] = [];
  #path = '';

  moveTo(x: number, y: number): void {
    this.#path += `M${round(x)} ${round(y)}`;
  }

  lineTo(x: number, y: number): void {
    this.#path += `L${round(x)} ${round(y)}`;
  }

  closePath(): void {
    this.#path += 'Z';
  }

  rect(...[x, y, width, height]: Box): void {
    this.moveTo(x, y);
    this.#path += `H${round(x + width)}V${round(y + height)}H${round(x)}Z`;
  }

  circle(x: number, y: number, radius: number): void {
    const r = round(radius);
    this.moveTo(x - r, y);
    this.#path += `a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0Z`;
  }

  paint({ fill, stroke, width, dash, opacity, evenOdd }: Paint): void {
    if (!this.#path) return;
    const line = { stroke, 'stroke-width': width, 'stroke-dasharray': dash?.join(' ') };
    const area = { fill, 'fill-rule': evenOdd && 'evenodd' };
    const fade = { 'fill-opacity': fill && opacity, 'stroke-opacity': stroke && opacity };
    this.#elements.push(element('path', { d: this.#path, ...area, ...line, ...fade }));
    this.#path = '';
  }

  text(text: string, x: number, y: number, { color, size, anchor = 'middle', bold }: TextStyle): void {
    const style = { fill: color, 'font-size': size, 'font-weight': bold && 600, 'text-anchor': anchor };
    this.#elements.push(element('text', { x, y: y + size * 0.35, ...style }, escapeXml(text)));
  }

  clipped(box: Box, draw: () => void): void {
    this.#nest(box, box, draw);
  }

  /** Draws into a box whose top left corner counts as (0, 0). */
  placed(box: Box, draw: () => void): void {
    this.#nest(box, [0, 0, box[2], box[3]], draw);
  }

  backdrop(_key: unknown[], draw: () => void): void {
    draw();
  }

  /** Without a title, the image is marked as decoration. */
  toSvg(width: number, height: number, title?: string): string {
    const size = { width, height, viewBox: `0 0 ${round(width)} ${round(height)}` };
    const defaults = { fill: 'none', 'stroke-linecap': 'round', 'stroke-linejoin': 'round', 'font-family': FONT };
    const role = title ? { role: 'img' } : { 'aria-hidden': 'true' };
    const content = [title ? element('title', {}, escapeXml(title)) : '', ...this.#elements].join('\n');
    return element('svg', { xmlns: 'http://www.w3.org/2000/svg', ...size, ...role, ...defaults }, content);
  }

  #nest([x, y, width, height]: Box, view: Box, draw: () => void): void {
    const outer = this.#elements;
    this.#elements = [];
    draw();
    outer.push(element('svg', { x, y, width, height, viewBox: view.map(round).join(' ') }, this.#elements.join('\n')));
    this.#elements = outer;
  }
}
