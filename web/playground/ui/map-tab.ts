// Where a world comes from: the generator, a blank sheet, the project's maps, or a file.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { Dices, FolderOpen, Grid3x3, Network, Pentagon } from 'lucide-static';
import { boxWorld, generateScene, type MapKind, sceneOfRows } from '../../view/maps/generate.js';
import { retile, type Shape, shapeOf } from '../../view/maps/retile.js';
import { isTiled, type SceneInput } from '../../view/scene.js';
import type { Change } from '../editor.js';
import { ACCEPTED, openBundled, openFiles } from '../io/files.js';
import { button, inputOf, numberField, select } from './controls.js';
import { Part } from './part.js';

/** The files in the site's maps folder. The build fills this in. */
declare const MAP_FILES: string[];

const KINDS: Record<MapKind, string> = {
  caves: 'Caves',
  rooms: 'Rooms',
  maze: 'Maze',
  city: 'City',
  country: 'Country',
  rocks: 'Rocks',
  network: 'Graph',
};
const CELLS: Record<Shape, string> = {
  square: 'Squares',
  hex: 'Hexagons, point up',
  'hex-flat': 'Hexagons, flat top',
  triangle: 'Triangles',
};
const SIZES = ['32 × 20', '64 × 40', '128 × 80', '256 × 160', '512 × 320', '1024 × 1024'];
const MOST_SEED = 999_999;

class MapTab extends Part {
  protected override readonly watches: Change[] = ['commit'];
  #recipe = { kind: 'caves' as MapKind, size: '64 × 40', seed: 1 };

  get #size(): [number, number] {
    return this.#recipe.size.split(' × ').map(Number) as [number, number];
  }

  #generate(changes: { kind?: MapKind; size?: string; seed?: number }): void {
    this.#recipe = { ...this.#recipe, ...changes };
    const { kind, size, seed } = this.#recipe;
    const title = `${KINDS[kind]}, ${size}, seed ${seed}`;
    this.#open(() => ({ ...generateScene(kind, ...this.#size, seed), title }));
  }

  /** A new map of cells takes the shape of cell that the present one has. */
  #open(make: () => SceneInput): void {
    const { editor } = this;
    editor.attempt(() => {
      const scene = make();
      editor.openWorld(isTiled(scene.world) ? retile(scene, shapeOf(editor.scene.world), true) : scene);
    });
  }

  #blank(kind: 'grid' | 'polygons' | 'graph'): void {
    const [width, height] = this.#size;
    const scene = sceneOfRows(Array(height).fill('.'.repeat(width)));
    const graph = { kind: 'graph' as const, size: { x: width, y: height }, nodes: [scene.from, scene.to], edges: [] };
    this.#open(() => ({ ...scene, world: { grid: scene.world, polygons: boxWorld(width, height), graph }[kind] }));
    if (kind !== 'grid') this.editor.set({ tool: kind === 'graph' ? 'node' : 'polygon' });
  }

  /** Polygons cannot lie on other cells than squares, so they become the cells that they touch. */
  #cells(): unknown {
    const { editor } = this;
    const { scene } = editor;
    const { world } = scene;
    if (!isTiled(world)) return nothing;
    const pick = (shape: string): void => {
      const plain = {
        ...scene,
        world: { ...world, rows: editor.stage.world.rows },
        obstacles: [],
        walls: [],
        radius: 0,
      };
      editor.attempt(() => editor.openWorld(retile(plain, shape as Shape, true)));
      this.requestUpdate();
    };
    return html`<section><h2>This map</h2>${select('Cells', Object.entries(CELLS), shapeOf(world), pick)}</section>`;
  }

  #generator(): TemplateResult {
    const { size, seed } = this.#recipe;
    const kinds = Object.entries(KINDS) as [MapKind, string][];
    return html`<section>
      <h2>Generate</h2>
      <div class="row">${kinds.map(([kind, title]) => button(title, null, () => this.#generate({ kind })))}</div>
      ${select(
        'Size',
        SIZES.map((name) => [name, name]),
        size,
        (value) => this.#generate({ size: value }),
      )}
      ${numberField('Seed', seed, { min: 0, max: MOST_SEED, step: 1 }, (value) => this.#generate({ seed: value }))}
      <div class="row">
        ${button('Another', Dices, () => this.#generate({ seed: Math.floor(Math.random() * MOST_SEED) }))}
      </div>
    </section>
    <section>
      <h2>Start from nothing</h2>
      <div class="row">
        ${button('Empty grid', Grid3x3, () => this.#blank('grid'))}
        ${button('Empty floor', Pentagon, () => this.#blank('polygons'))}
        ${button('Empty graph', Network, () => this.#blank('graph'))}
      </div>
    </section>`;
  }

  #files(): TemplateResult {
    const { editor } = this;
    const picked = async (event: Event): Promise<void> => {
      await openFiles(editor, inputOf(event).files ?? []);
      inputOf(event).value = '';
    };
    const bundled = (name: string): TemplateResult => {
      const names = [name, `${name}.scen`].filter((file) => MAP_FILES.includes(file));
      return button(name, null, () => openBundled(editor, names), { kind: 'small' });
    };
    return html`<section>
      <h2>Open</h2>
      <p class="summary">
        Drop a .map, .scen, .mesh, .poly or .csv file, a Tiled or LDtk level, a saved scene or a black-and-white image
        anywhere on the page. It stays on your device.
      </p>
      <div class="row">${button('Choose files', FolderOpen, () => this.querySelector<HTMLElement>('[type=file]')?.click())}</div>
      <input type="file" accept=${ACCEPTED} multiple hidden @change=${picked} />
      <div class="row">${MAP_FILES.filter((name) => !name.endsWith('.scen')).map(bundled)}</div>
    </section>`;
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const write = (field: 'title' | 'note') => (event: Event) =>
      editor.annotate({ [field]: inputOf(event).value || undefined });
    return html`${this.#cells()} ${this.#generator()} ${this.#files()}
      <section>
        <h2>Caption</h2>
        <label class="field"><span>Title</span>
          <input type="text" maxlength="200" .value=${live(editor.scene.title ?? '')} @input=${write('title')} />
        </label>
        <label class="field"><span>Note</span>
          <textarea rows="3" maxlength="2000" .value=${live(editor.scene.note ?? '')} @input=${write('note')}></textarea>
        </label>
      </section>`;
  }
}

customElements.define('tl-map-tab', MapTab);
