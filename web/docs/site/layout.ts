// The frame round each page of the manual, and its front page.

import { Menu, Moon, Play, Sun } from 'lucide-static';
import { escapeXml } from '../../view/draw/svg.js';
import { type Page, wayTo } from './markdown.js';

export interface Group {
  title: string;
  pages: Page[];
}

const icon = (markup: string, kind = ''): string => `<span class="icon ${kind}" aria-hidden="true">${markup}</span>`;
const list = <Item>(items: Item[], write: (item: Item) => string): string => items.map(write).join('\n');
const hrefOf = (target: Page, from: Page): string => escapeXml(wayTo(`docs/${target.path}`, from.path));

function contents(page: Page, groups: Group[]): string {
  const sections = list(page.sections, ({ id, title }) => `<li><a href="#${id}">${escapeXml(title)}</a></li>`);
  const entry = (other: Page): string => {
    const link = `<a href="${hrefOf(other, page)}"${other === page ? ' aria-current="page"' : ''}>`;
    return `<li>${link}${escapeXml(other.title)}</a>${other === page && sections ? `<ul>${sections}</ul>` : ''}</li>`;
  };
  return list(groups, ({ title, pages }) => `<h2>${title}</h2>\n<ul>${list(pages, entry)}</ul>`);
}

function neighbours(page: Page, groups: Group[]): string {
  const all = groups.flatMap((group) => group.pages);
  const at = all.indexOf(page);
  if (at < 0) return '';
  const link = (other: Page | undefined, rel: string, word: string): string =>
    other
      ? `<a class="card" rel="${rel}" href="${hrefOf(other, page)}">${word} <strong>${escapeXml(other.title)}</strong></a>`
      : '';
  const links = link(all[at - 1], 'prev', 'Previous') + link(all[at + 1], 'next', 'Next');
  return `<nav class="neighbours" aria-label="Previous and next page">${links}</nav>`;
}

export function framed(page: Page, groups: Group[]): string {
  const to = (place: string): string => wayTo(place, page.path);
  const element = page.body.includes('<tautline-demo') ? `<script src="${to('embed.global.js')}" defer></script>` : '';
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="description" content="${escapeXml(page.summary)}">
<title>${escapeXml(page.title)} · Tautline</title>
<link rel="icon" href="${to('assets/logo.svg')}">
<link rel="stylesheet" href="${to('assets/manual.css')}">
<script src="${to('assets/manual.js')}"></script>
${element}
</head>
<body>
<header>
<a class="skip button" href="#content">Skip to the content</a>
<button class="plain square menu" popovertarget="contents" aria-label="Contents">${icon(Menu)}</button>
<a class="brand" href="${to('docs/index.html')}"><img src="${to('assets/logo.svg')}" alt="">Tautline</a>
<span class="gap"></span>
<button class="plain square scheme" aria-label="Switch between light and dark">${icon(Moon, 'moon')}${icon(Sun, 'sun')}</button>
<a class="button primary" href="${to('index.html')}">${icon(Play)}Playground</a>
</header>
<div class="columns">
<nav id="contents" popover aria-label="Contents">
${contents(page, groups)}
</nav>
<main id="content">
<article>
${page.body}</article>
${neighbours(page, groups)}
</main>
</div>
</body>
</html>
`;
}

/** `map` is the text of the map that it opens with. */
export function frontPage(groups: Group[], map: string): Page {
  const summary = 'How shortest paths are found, in figures that you can drag, and how to find them in your own game.';
  const page: Page = { path: 'index.html', title: 'Lessons and manual', summary, sections: [], body: '' };
  const card = (href: string, title: string, text: string): string =>
    `<a class="card" href="${href}"><strong>${escapeXml(title)}</strong> ${escapeXml(text)}</a>`;
  const deck = card('deck/index.html', 'An example deck', 'A short talk whose figures step with its slides.');
  const section = ({ title, pages }: Group, extra: string): string => `<h2>${title}</h2>
<div class="cards">${list(pages, (other) => card(hrefOf(other, page), other.title, other.summary))}${extra}</div>`;
  page.body = `<h1>${page.title}</h1>
<p>${summary}</p>
<tautline-demo from="5.5,31.5" to="40.5,10.5" playground="../index.html" controls autoplay hide="sentence">
${escapeXml(map)}</tautline-demo>
${list(groups, (group) => section(group, group === groups[0] ? deck : ''))}
`;
  return page;
}
