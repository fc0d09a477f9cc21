// Opens the lab that the address names, as `lab.html#lab=NAME&SETTING=VALUE`, and keeps the address current.

import { prefersStillness } from '../../view/animate.js';
import { excerpt } from '../../view/format.js';
import { listenForShortcuts } from '../edit/shortcuts.js';
import { restoreScheme } from '../ui/scheme.js';
import { LABS, type LabEntry, loadLab } from './catalogue.js';
import { LabPage } from './page.js';
import { Session } from './session.js';

/** Browsers refuse to rewrite an address very often. */
const ADDRESS_MS = 350;

let page: LabPage | undefined;
let addressDue: ReturnType<typeof setTimeout> | undefined;

function writeAddress({ entry, session }: LabPage): string {
  clearTimeout(addressDue);
  addressDue = undefined;
  const fields = new URLSearchParams([['lab', entry.name], ...session.fields]);
  history.replaceState(null, '', `#${String(fields).replaceAll('%2C', ',')}`);
  return location.href;
}

function show(entry: LabEntry, session: Session): void {
  const shown = Object.assign(new LabPage(), { entry, session, link: (): string => writeAddress(shown) });
  session.playing = !prefersStillness();
  session.subscribe((change) => {
    if (change === 'link') addressDue ??= setTimeout(writeAddress, ADDRESS_MS, shown);
  });
  document.title = `${entry.title} · Tautline`;
  document.body.replaceChildren(shown);
  page = shown;
}

async function openAddress(): Promise<void> {
  clearTimeout(addressDue);
  addressDue = undefined;
  const { hash } = location;
  const fields = new URLSearchParams(hash.slice(1));
  const name = fields.get('lab');
  const named = LABS.find((lab) => lab.name === name);
  const entry = named ?? (LABS[0] as LabEntry);
  const definition = await loadLab(entry.name).catch(() => null);
  if (hash !== location.hash) return;
  if (!definition) {
    const textContent = `The lab "${entry.title}" could not be loaded. Check the connection, and reload the page.`;
    document.body.replaceChildren(Object.assign(document.createElement('p'), { className: 'waiting', textContent }));
    page = undefined;
    return;
  }
  fields.delete('lab');
  const session = new Session(definition, named ? fields : []);
  if (name && !named) session.notify(`There is no lab named "${excerpt(name)}". Here is another instead.`);
  show(entry, session);
}

restoreScheme();
listenForShortcuts(() => page?.keys ?? {});
addEventListener('hashchange', openAddress);
openAddress();
