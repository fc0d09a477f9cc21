// Finds an element's map: in its `scene`, at its `src`, or in the text inside it. And links to it in a playground.

import { excerpt } from '../view/format.js';
import { encodeScene, sceneOfLink } from '../view/link.js';
import { sceneOfText, textOf } from '../view/maps/read.js';
import { type SceneInput, sceneError } from '../view/scene.js';
import { wrongSetting } from './values.js';

const MOST_MEGABYTES = 30;

function whyUnreachable(address: URL): string {
  if (address.protocol === 'file:') {
    return 'a browser does not let a page read files from disk. Put the map inside the element, or serve the folder';
  }
  if (address.origin === location.origin) return 'the server could not be reached';
  return 'its server could not be reached, or does not let other sites read it (CORS)';
}

async function download(src: string, signal: AbortSignal): Promise<SceneInput> {
  const name = excerpt(src, 80);
  const refuse = (why: string): never => {
    throw sceneError(`could not load "${name}": ${why}`);
  };
  let address: URL;
  try {
    address = new URL(src, document.baseURI);
  } catch {
    return refuse('it is not an address');
  }
  const unreachable = (): never => refuse(whyUnreachable(address));
  if (address.protocol === 'file:') unreachable();
  const response = await fetch(address, { signal }).catch(unreachable);
  if (!response.ok) refuse(`the server answered ${response.status} ${response.statusText}`.trim());
  const file = await response.blob().catch(unreachable);
  if (file.size > MOST_MEGABYTES << 20) refuse(`it is larger than ${MOST_MEGABYTES} megabytes`);
  const text = await textOf(file);
  if (/^\s*</.test(text)) refuse('the server sent a web page, not a map');
  return sceneOfText(text, name);
}

/** The parser connects an element before it has read what is inside. */
function parsed(document: Document): Promise<unknown> | undefined {
  if (document.readyState !== 'loading') return undefined;
  return new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
}

/** Null when the element names no map. */
export async function readSource(element: HTMLElement, signal: AbortSignal): Promise<SceneInput | null> {
  const [scene, src] = [element.getAttribute('scene'), element.getAttribute('src')];
  if (scene !== null) return sceneOfLink(scene);
  if (src) return download(src, signal);
  await parsed(element.ownerDocument);
  const text = element.textContent ?? '';
  return text.trim() ? sceneOfText(text, 'the map') : null;
}

export function linkTo(playground: string, scene: SceneInput): string {
  const { protocol, href } = Object.assign(document.createElement('a'), { href: playground });
  // An address with any other scheme could run code.
  if (!/^(https?|file):$/.test(protocol)) throw wrongSetting('playground', playground, 'the address of a playground');
  return new URL(`#scene=${encodeScene(scene)}`, href).href;
}
