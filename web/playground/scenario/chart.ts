// Speed-up against difficulty, both on logarithmic axes: a mark a query, and a line through the medians.

import { html, svg, type TemplateResult } from 'lit';
import type { Point } from '../../lib/index.js';
import { formatCount } from '../../view/format.js';
import type { Row } from './measure.js';

const WIDTH = 440;
const HEIGHT = 290;
const PLOT = { left: 46, right: WIDTH - 14, top: 12, bottom: HEIGHT - 42 };
const MOST_MARKS = 600;
const BINS = 8;

/** A shape for each series, so that colour is not all that tells them apart. */
const SHAPES = [
  'm-2.6 0a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0 -5.2 0',
  'm-2.3 -2.3h4.6v4.6h-4.6z',
  'm0 -3l3 5.4h-6z',
  'm0 -3.2l3.2 3.2l-3.2 3.2l-3.2 -3.2z',
];

export const seriesMark = (series: number): TemplateResult =>
  html`<svg class="series-${series}" viewBox="-4 -4 8 8" width="11" height="11" aria-hidden="true">
    <path class="mark" d="M0 0${SHAPES[series]}"></path>
  </svg>`;

/** A scale over the whole powers of ten that hold the values. */
function logScale(values: number[], from: number, to: number): { at(value: number): number; ticks: number[] } {
  const low = Math.floor(Math.log10(values.reduce((a, b) => Math.min(a, b))));
  const high = Math.max(low + 1, Math.ceil(Math.log10(values.reduce((a, b) => Math.max(a, b)))));
  return {
    at: (value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from),
    ticks: Array.from({ length: high - low + 1 }, (_, i) => Number(`1e${low + i}`)),
  };
}

function medians(points: Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a.x - b.x);
  const size = Math.max(5, Math.ceil(sorted.length / BINS));
  const middle = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;
  return Array.from({ length: Math.round(sorted.length / size) }, (_, i) => {
    const bin = sorted.slice(i * size, (i + 1) * size);
    return { x: middle(bin.map((p) => p.x)), y: middle(bin.map((p) => p.y)) };
  });
}

function seriesOf(rows: Row[], column: number): (Point & { row: Row })[] {
  return rows.map((row) => {
    const [baseline, own] = [row.results[0], row.results[column]];
    return {
      x: Math.max(1, baseline?.expanded ?? 1),
      y: (baseline?.microseconds ?? 1) / (own?.microseconds ?? 1),
      row,
    };
  });
}

export function chart(rows: Row[], titles: string[], pick: (row: Row) => void): TemplateResult {
  const [baseline, ...others] = titles;
  const all = others.map((_, i) => seriesOf(rows, i + 1));
  const x = logScale(
    all.flat().map((p) => p.x),
    PLOT.left,
    PLOT.right,
  );
  const y = logScale([1, ...all.flat().map((p) => p.y)], PLOT.bottom, PLOT.top);
  const place = (p: Point): string => `${x.at(p.x).toFixed(1)} ${y.at(p.y).toFixed(1)}`;
  const stride = Math.ceil(rows.length / MOST_MARKS);
  const columns = x.ticks.map(
    (tick) => svg`<path class="rule" d="M${x.at(tick)} ${PLOT.top}V${PLOT.bottom}"></path>
      <text x=${x.at(tick)} y=${PLOT.bottom + 16} text-anchor="middle">${tick < 1000 ? tick : `${formatCount(tick / 1000)}k`}</text>`,
  );
  const levels = y.ticks.map(
    (tick) => svg`<path class=${tick === 1 ? 'rule even' : 'rule'} d="M${PLOT.left} ${y.at(tick)}H${PLOT.right}"></path>
      <text x=${PLOT.left - 6} y=${y.at(tick) + 4} text-anchor="end">${tick}×</text>`,
  );
  const series = all.map(
    (points, i) => svg`<g class="series-${i}">
      ${points.filter((_, k) => k % stride === 0).map((p) => svg`<path class="mark" d="M${place(p)}${SHAPES[i]}" @click=${() => pick(p.row)}></path>`)}
      <polyline class="trend" points=${medians(points).map(place).join(' ')}></polyline>
    </g>`,
  );
  const label = `Speed-up over ${baseline} against the nodes that it expands. The table below gives the totals.`;
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label}>
    ${columns}${levels}${series}
    <text x=${(PLOT.left + PLOT.right) / 2} y=${HEIGHT - 6} text-anchor="middle">Difficulty: nodes that ${baseline} expands</text>
  </svg>`;
}
