// A dot plot on a logarithmic axis, since the times differ a thousandfold.
import { figure } from './report.js';

const [WIDTH, LEFT, RIGHT, TOP, ROW] = [760, 230, 690, 40, 26];

const STYLE = `
  svg { --paper: #fff; --ink: #22272e; --faint: #dde1e6; --ours: #0b6bcb; --theirs: #7a828c }
  @media (prefers-color-scheme: dark) {
    svg { --paper: #16191d; --ink: #e3e6ea; --faint: #333941; --ours: #6cb4ff; --theirs: #939ba5 }
  }
  rect { fill: var(--paper) }
  text { fill: var(--ink); font: 13px system-ui, sans-serif; dominant-baseline: middle }
  line { stroke: var(--faint) }
  circle { fill: var(--theirs) }
  .ours circle { fill: var(--ours) }
  .ours text { font-weight: 600 }
  .map { opacity: 0.35 }`;

/** `rows` are `{ name, ours, typical, values }`, in µs. */
export function dotPlot(caption, rows) {
  const logs = rows.flatMap(({ values }) => values.map(Math.log10));
  const [low, high] = [Math.floor(Math.min(...logs)), Math.floor(Math.max(...logs)) + 1];
  const xOf = (value) => (LEFT + ((RIGHT - LEFT) * (Math.log10(value) - low)) / (high - low)).toFixed(1);
  const bottom = TOP + ROW * rows.length;

  const axis = Array.from({ length: high - low + 1 }, (_, step) => {
    const [value, x] = [10 ** (low + step), xOf(10 ** (low + step))];
    const label = `<text x="${x}" y="${bottom + 14}" text-anchor="middle">${figure(value)}</text>`;
    return `<line x1="${x}" x2="${x}" y1="${TOP}" y2="${bottom}"/>${label}`;
  });
  const dots = rows
    .toSorted((a, b) => a.typical - b.typical)
    .map(({ name, ours, typical, values }, i) =>
      [
        `<g class="${ours ? 'ours' : 'theirs'}" transform="translate(0 ${TOP + ROW * (i + 0.5)})">`,
        `<text x="${LEFT - 14}" text-anchor="end">${name}</text>`,
        ...values.map((value) => `<circle class="map" cx="${xOf(value)}" r="2.5"/>`),
        `<circle cx="${xOf(typical)}" r="6"/>`,
        `<text x="${WIDTH - 12}" text-anchor="end">${figure(typical)}</text></g>`,
      ].join(''),
    );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${bottom + 32}" role="img">
<title>${caption}</title>
<style>${STYLE}
</style>
<rect width="100%" height="100%" rx="6"/>
<text x="${WIDTH / 2}" y="20" text-anchor="middle">${caption}</text>
${[...axis, ...dots].join('\n')}
</svg>
`;
}
