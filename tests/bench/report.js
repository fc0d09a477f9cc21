// The benchmark's output, as Markdown: on the terminal, and in place in a page of the manual.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

const format = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;
export const figure = (value) => (Number.isFinite(value) ? format(value) : '');

export function table([header, ...rows]) {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column].length)));
  const pad = (cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  const rule = widths.map((width, column) => (column === 0 ? '-' : ':').padStart(width, '-'));
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n');
}

export function targetTable(targets) {
  const row = ({ title, atLeast, atMost, measured, met }) => [
    title,
    atLeast === undefined ? `≤ ${atMost}` : `≥ ${atLeast}`,
    figure(measured),
    Number.isFinite(measured) ? (met ? 'met' : 'MISSED') : 'not measured',
  ];
  return table([['Target', 'Bound', 'Measured', 'Result'], ...targets.map(row)]);
}

/** One section's output. */
export class Report {
  #blocks = [];

  constructor(name, title) {
    this.name = name;
    this.title = title;
    console.log(`\n## ${title}`);
  }

  add(...blocks) {
    this.#blocks.push(...blocks);
    console.log(`\n${blocks.join('\n\n')}`);
  }

  /** A chart goes into a page, and not to the terminal. */
  addChart(svg, description) {
    this.#blocks.push({ svg, description });
  }

  /** Replaces what lies between this section's markers in the page, or adds it at the end. Charts go beside it. */
  writeInto(page) {
    let charts = 0;
    const blocks = this.#blocks.map((block) => {
      if (!block.svg) return block;
      const file = `${page.replace(/\.md$/, '')}-${this.name}${charts++ > 0 ? `-${charts}` : ''}.svg`;
      writeFileSync(file, block.svg);
      return `![${block.description}](${basename(file)})`;
    });
    const [begin, end] = [`<!-- bench ${this.name} -->`, `<!-- end of bench ${this.name} -->`];
    const text = readFileSync(page, 'utf8');
    const [from, to] = [text.indexOf(begin), text.indexOf(end)];
    const [before, after] =
      from < 0
        ? [`${text.trimEnd()}\n\n## ${this.title}\n\n`, '\n']
        : [text.slice(0, from), text.slice(to > from ? to + end.length : from + begin.length)];
    writeFileSync(page, before + [begin, ...blocks, end].join('\n\n') + after);
  }
}
