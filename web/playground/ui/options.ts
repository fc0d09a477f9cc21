// The controls for the options of the active panel's search.

import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { characterOf, PARTITIONS } from '../../view/algorithms.js';
import { longerSide } from '../../view/geometry.js';
import { chosen, OPTION_NAMES, OPTIONS, type OptionName, type OptionValue, withOption } from '../../view/options.js';
import type { Run } from '../../view/run.js';
import { isPlane, type SceneSearch } from '../../view/scene.js';
import type { Editor } from '../editor.js';
import { select, slider, toggle } from './controls.js';

const replacing = ({ scene, ui }: Editor, search: SceneSearch): SceneSearch[] => scene.searches.with(ui.active, search);

/** After a change in what the unit is or may do, its ends go to where it fits. */
function settleEnds(editor: Editor): void {
  const { stage, scene } = editor;
  const goals = scene.goals?.map((goal) => stage.placeEnd('to', goal));
  editor.preview({ from: stage.placeEnd('from', scene.from), to: stage.placeEnd('to', scene.to), goals });
}

function control(editor: Editor, search: SceneSearch, name: OptionName): unknown {
  const { label, usual, choices, range } = OPTIONS[name];
  const value = search[name] ?? usual;
  const show = (next: OptionValue): void => {
    editor.preview(editor.refitted({ searches: replacing(editor, withOption(search, name, next)) }));
    if (name === 'size') settleEnds(editor);
  };
  const set = (next: OptionValue): void => {
    show(next);
    editor.commit();
  };
  if (choices) return select(label, Object.entries(choices), value as string, set);
  if (!range) return toggle(label, value as boolean, set);
  return slider(label, value as number, { ...range, max: Math.max(range.max, value as number) }, show, () =>
    editor.commit(),
  );
}

/** The variant and the partition. The first choice of each is its default, and is left out of the scene. */
function forms(editor: Editor, { search, algorithm }: Run): unknown[] {
  const form = (label: string, name: 'variant' | 'partition', choices: [string, string][]): unknown => {
    const usual = choices[0]?.[0] ?? '';
    const pick = (value: string): void =>
      editor.setSearches(
        replacing(editor, { ...search, [name]: value === usual ? undefined : value }),
        editor.ui.active,
      );
    return choices.length > 0 ? select(label, choices, search[name] ?? usual, pick) : nothing;
  };
  const partitions = Object.entries(characterOf(search.algorithm).onMesh ? PARTITIONS : ({} as typeof PARTITIONS))
    .filter(([, { needs }]) => editor.scene.world.kind === 'grid' || needs !== 'grid')
    .map(([name, { title }]): [string, string] => [name, title]);
  return [
    form('Variant', 'variant', algorithm?.variants.map((name) => [name, name.replaceAll('-', ', ')]) ?? []),
    form('Partition', 'partition', partitions),
  ];
}

function radiusControl(editor: Editor, { algorithm }: Run): unknown {
  const { stage, scene } = editor;
  if (!scene.radius && (!isPlane(scene.world) || (algorithm?.finds === 'cells' && !scene.waypoints?.length)))
    return nothing;
  const side = longerSide(stage.bounds);
  const step = 10 ** Math.floor(Math.log10(side / 300)) / 2;
  const max = Math.max(scene.radius, Math.ceil(side / 25 / step) * step);
  const slide = (radius: number): void => {
    editor.preview({ radius });
    settleEnds(editor);
  };
  return slider('Unit radius', scene.radius, { min: 0, max, step }, slide, () => editor.commit());
}

export function optionControls(editor: Editor, run: Run): unknown {
  const { search, algorithm } = run;
  const isSet = (name: OptionName): boolean => chosen(search, name) !== undefined;
  const offered = OPTION_NAMES.filter(
    (name) => isSet(name) || (algorithm && OPTIONS[name].applies(algorithm, editor.scene)),
  );
  const [common, rare] = [false, true].map((wanted) => offered.filter((name) => !!OPTIONS[name].rare === wanted));
  const controls = (names: OptionName[]): unknown => repeat(names, String, (name) => control(editor, search, name));
  // It opens by itself for an option that is set, and only the user closes it.
  const reveal = (element?: Element): void => {
    if (rare.some(isSet)) element?.toggleAttribute('open', true);
  };
  return html`${forms(editor, run)} ${controls(common)} ${radiusControl(editor, run)}
    <details class="more" ${guard([rare.filter(isSet).join()], () => ref(reveal))}>
      <summary>More options</summary>
      <div>${controls(rare)}</div>
    </details>`;
}
