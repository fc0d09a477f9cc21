// Opens what the user drops or picks: a map, a mesh, a scene, a scenario or an image.

import { Grid, NavMesh, type Point, parseScenario } from '../../lib/index.js';
import { plural } from '../../view/format.js';
import { distance } from '../../view/geometry.js';
import { sceneOfRows } from '../../view/maps/generate.js';
import { Plan } from '../../view/maps/plan.js';
import { parseScene, type SceneInput, sceneError } from '../../view/scene.js';
import type { Editor } from '../editor.js';

export const ACCEPTED = '.map,.scen,.mesh,.poly,.json,image/*';

const MOST_BYTES = 30 << 20;
const MOST_IMAGE_SIDE = 1024;

function sceneOfMap(text: string, name: string): SceneInput {
  const grid = Grid.parse(text, { name });
  const rows = grid.toRows();
  grid.dispose();
  return sceneOfRows(rows);
}

/** The farthest apart of a few points that can reach each other. */
function endsOnMesh(mesh: NavMesh): { from: Point; to: Point } {
  const points = Array.from({ length: 24 }, (_, seed) => mesh.randomPoint({ seed })).filter((p) => p !== null);
  const pairs = points.flatMap((from) => points.map((to) => ({ from, to })));
  pairs.sort((a, b) => distance(b.from, b.to) - distance(a.from, a.to));
  return pairs.find(({ from, to }) => mesh.isReachable(from, to)) ?? { from: mesh.bounds.min, to: mesh.bounds.max };
}

function sceneOfMesh(text: string, name: string): SceneInput {
  const mesh = NavMesh.parse(text, { name });
  try {
    return { world: { kind: 'mesh', text }, ...endsOnMesh(mesh) };
  } finally {
    mesh.dispose();
  }
}

/** A pixel a cell. Dark is a wall; light and transparent are open. */
async function sceneOfImage(file: File): Promise<SceneInput> {
  const image = await createImageBitmap(file).catch(() => {
    throw sceneError(`${file.name}: this browser cannot read it as an image`);
  });
  const shrink = Math.min(1, MOST_IMAGE_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * shrink)) as [number, number];
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  const lightness = (at: number): number =>
    0.3 * (data[at] ?? 0) + 0.59 * (data[at + 1] ?? 0) + 0.11 * (data[at + 2] ?? 0);
  return sceneOfRows(new Plan(width, height, (x, y) => lightness((y * width + x) * 4) < 128).toRows());
}

/** Text in UTF-8, or in the UTF-16 that some Windows tools write. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 65534: 'utf-16le', 65279: 'utf-16be' }[((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0)];
  return new TextDecoder(encoding).decode(bytes);
}

const FIRST_WORDS: Record<string, string | undefined> = {
  type: 'map',
  version: 'scen',
  mesh: 'mesh',
  poly: 'poly',
  polygon: 'poly',
};

/** A file's kind by its name, or failing that by its first word. */
function kindOf(name: string, text: string): string | undefined {
  const named = /\.(map|scen|mesh|poly|json)$/i.exec(name)?.[1]?.toLowerCase();
  return named ?? (text.trimStart().startsWith('{') ? 'json' : FIRST_WORDS[/^\s*([a-z]*)/.exec(text)?.[1] ?? '']);
}

function openScenario(editor: Editor, text: string, name: string): void {
  const queries = parseScenario(text, { name });
  if (queries.length === 0) throw sceneError(`${name}: it holds no queries`);
  editor.set({ scenario: { name, queries }, tab: 'scenario', notice: null });
}

async function openFile(editor: Editor, file: File): Promise<void> {
  const { name } = file;
  if (file.size > MOST_BYTES) throw sceneError(`${name}: it is larger than ${plural(MOST_BYTES >> 20, 'megabyte')}`);
  const title = name.slice(0, 200);
  if (file.type.startsWith('image/')) return editor.openWorld({ ...(await sceneOfImage(file)), title });
  const text = await textOf(file);
  switch (kindOf(name, text)) {
    case 'json':
      return editor.open(parseScene(text));
    case 'scen':
      return openScenario(editor, text, name);
    case 'map':
      return editor.openWorld({ ...sceneOfMap(text, name), title });
    case 'mesh':
    case 'poly':
      return editor.openWorld({ ...sceneOfMesh(text, name), title });
    default:
      throw sceneError(`${name}: this is not a .map, .scen, .mesh or .poly file, a scene or an image`);
  }
}

/** Scenarios go last, so that a map and its scenario can be dropped together. */
export function openFiles(editor: Editor, files: Iterable<File>): Promise<void> {
  const isScenario = (file: File): number => Number(/\.scen$/i.test(file.name));
  const ordered = [...files].sort((a, b) => isScenario(a) - isScenario(b));
  return editor.attempt(async () => {
    for (const file of ordered) await openFile(editor, file);
  });
}

export async function fetchText(path: string): Promise<string> {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) throw sceneError(`${path}: it could not be loaded`);
  return response.text();
}

/** Opens files of the site's own maps folder. */
export function openBundled(editor: Editor, names: string[]): Promise<void> {
  const load = async (name: string): Promise<File> => new File([await fetchText(`maps/${name}`)], name);
  return editor.attempt(async () => openFiles(editor, await Promise.all(names.map(load))));
}
