// The dialog that opens a level of Tiled or LDtk: which level, what its walls are, and a picture of the result.

import { html, nothing, render, type TemplateResult } from 'lit';
import { idsIn } from '../../levels/editors.js';
import { sceneOfLevel } from '../../levels/scene.js';
import { asSentence } from '../../view/format.js';
import { type SceneInput, sceneError } from '../../view/scene.js';
import { Stage } from '../../view/stage.js';
import type { Editor } from '../editor.js';
import { button, dialog, inputOf, openDialog, select, toggle } from '../ui/controls.js';
import { pageTheme } from '../ui/scheme.js';
import { paintStage } from './exports.js';
import { type Choice, LevelSource, type Offer } from './level-source.js';

const PREVIEW = { width: 520, height: 260 };
const MOST_CHOICES = 60;

const keyOf = ({ group, label }: Choice): string => `${group}: ${label}`;

const titled = (names: string[]): [string, string][] => names.map((name) => [name, name]);

class LevelDialog {
  readonly #host = document.createElement('div');
  #level: string | undefined;
  #offer: Offer;
  #price = '';
  #chosen: Set<string>;
  #tiles = '';
  #scene: SceneInput | null = null;
  #problem = '';

  constructor(
    readonly editor: Editor,
    readonly source: LevelSource,
  ) {
    this.#level = source.firstLevel();
    this.#offer = source.survey(this.#level);
    this.#chosen = new Set(this.#offer.choices.filter(({ usual }) => usual).map(keyOf));
  }

  show(): void {
    document.querySelector<HTMLDialogElement>('#level')?.parentElement?.remove();
    document.body.append(this.#host);
    this.#change(() => {});
    this.#host.querySelector('dialog')?.addEventListener('close', () => this.#host.remove());
    openDialog('level');
  }

  #build(): SceneInput {
    const walls = this.#offer.choices.filter((choice) => this.#chosen.has(keyOf(choice))).map(({ rule }) => rule);
    const tile = idsIn(this.#tiles);
    if (!tile) throw sceneError('write tile ids as numbers and ranges, such as 1-3 9');
    if (tile.length > 0) walls.push({ tile });
    // A scene keeps costs only in cells.
    const priced = this.#price && { costs: { property: this.#price }, kind: this.#offer.cells };
    const scene = sceneOfLevel(this.source.load(this.#level, { walls, ...priced }));
    const title = this.#level && this.#level !== '*' ? `${this.source.name}: ${this.#level}` : this.source.name;
    return { ...scene, title: title.slice(0, 200) };
  }

  /** A choice that the level cannot meet is explained in the dialog, which stays open. */
  #change(apply: () => void): void {
    let stage: Stage | undefined;
    try {
      apply();
      this.#scene = this.#build();
      stage = new Stage({ ...this.#scene, title: undefined, show: { search: false, mesh: false, shortest: false } });
      this.#problem = '';
    } catch (error) {
      const { message } = error as Error;
      [this.#scene, this.#problem] = [null, message.startsWith(this.source.name) ? message : asSentence(message)];
    }
    render(this.#view(), this.#host);
    if (!stage) return;
    const options = { ...PREVIEW, theme: pageTheme() };
    stage.seek(stage.steps);
    paintStage(this.#host.querySelector('canvas') as HTMLCanvasElement, stage, options, Math.ceil(devicePixelRatio));
    stage.dispose();
  }

  #pickLevel(level: string): void {
    this.#level = level;
    this.#offer = this.source.survey(level);
    if (!this.#offer.prices.includes(this.#price)) this.#price = '';
  }

  #open(): void {
    this.#host.querySelector('dialog')?.close();
    this.editor.attempt(() => this.editor.openWorld(this.#scene as SceneInput));
  }

  #group(group: string): TemplateResult {
    const choices = this.#offer.choices.filter((choice) => choice.group === group).slice(0, MOST_CHOICES);
    const set = (key: string) => (on: boolean) => this.#change(() => this.#chosen[on ? 'add' : 'delete'](key));
    return html`<div class="field"><span>${group}</span>
      <div class="row" role="group" aria-label=${group}>
        ${choices.map((choice) => toggle(choice.label, this.#chosen.has(keyOf(choice)), set(keyOf(choice))))}
      </div>
    </div>`;
  }

  #levelField(): TemplateResult | typeof nothing {
    const { levels } = this.#offer;
    if (levels.length < 2) return nothing;
    const pick = (level: string): void => this.#change(() => this.#pickLevel(level));
    return select('Level', [...titled(levels), ['*', 'All, joined']], this.#level ?? levels[0], pick);
  }

  #tilesField(): TemplateResult | typeof nothing {
    if (this.source.editor !== 'tiled') return nothing;
    const type = (event: Event): void =>
      this.#change(() => {
        this.#tiles = inputOf(event).value;
      });
    return html`<label class="field"><span>Tile ids</span><input type="text" placeholder="such as 1-3 9" @input=${type} /></label>`;
  }

  #priceField(): TemplateResult | typeof nothing {
    const { prices } = this.#offer;
    if (prices.length === 0) return nothing;
    const pick = (price: string): void =>
      this.#change(() => {
        this.#price = price;
      });
    return html`<h3>What is slow?</h3>
      ${select('Nearest terrain to the property', [['', 'None'], ...titled(prices)], this.#price, pick)}`;
  }

  #view(): TemplateResult {
    const groups = [...new Set(this.#offer.choices.map(({ group }) => group))];
    const content = html`
      <canvas role="img" aria-label="The level with these walls"
        style="width: 100%; border-radius: 10px; opacity: ${this.#scene ? 1 : 0.3}"></canvas>
      ${this.#levelField()}
      <h3>Which are the walls?</h3>
      ${groups.map((group) => this.#group(group))} ${this.#tilesField()} ${this.#priceField()}
      <p class="summary" role="status">${this.#problem}</p>
      <div class="row">${button('Open level', null, () => this.#open(), { kind: 'primary', disabled: !this.#scene })}</div>`;
    return dialog('level', this.source.name, content);
  }
}

export async function openLevel(editor: Editor, files: File[]): Promise<void> {
  new LevelDialog(editor, await LevelSource.of(files)).show();
}
