import { animate } from '../view/animate.js';
import { generateScene } from '../view/maps/generate.js';
import { DEFAULT_PRESET } from '../view/presets/index.js';
import type { SceneInput } from '../view/scene.js';
import { whyHeavy } from '../view/weight.js';
import { editorKeys, listenForShortcuts } from './edit/shortcuts.js';
import { Editor } from './editor.js';
import { keepInAddress, sceneInAddress } from './io/address.js';
import { App } from './ui/app.js';
import { restoreScheme } from './ui/scheme.js';

/** A phone gets a squarer cave, whose cells are still large enough to see. */
function defaultScene(): SceneInput {
  const scene = DEFAULT_PRESET.scene();
  return innerWidth < 600 ? { ...scene, ...generateScene('caves', 46, 40, 173) } : scene;
}

function openEditor(): Editor {
  try {
    const scene = sceneInAddress();
    if (scene && !whyHeavy(scene)) return new Editor(scene);
    const editor = new Editor(defaultScene());
    if (scene) editor.offer(scene);
    return editor;
  } catch (error) {
    const editor = new Editor(defaultScene());
    editor.notify(`This link cannot be opened: ${(error as Error).message}. Here is the default scene instead.`);
    return editor;
  }
}

restoreScheme();
const editor = openEditor();
keepInAddress(editor);
listenForShortcuts(() => editorKeys(editor));
animate(editor.stage);
document.body.replaceChildren(Object.assign(new App(), { editor }));
