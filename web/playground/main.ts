import { DEFAULT_PRESET } from '../view/presets/index.js';
import { animate } from '../view/viewport.js';
import { listenForShortcuts } from './edit/shortcuts.js';
import { Editor } from './editor.js';
import { keepInAddress, sceneInAddress } from './io/address.js';
import { App } from './ui/app.js';
import { restoreScheme } from './ui/scheme.js';

function openEditor(): Editor {
  try {
    return new Editor(sceneInAddress() ?? DEFAULT_PRESET.scene());
  } catch (error) {
    const editor = new Editor(DEFAULT_PRESET.scene());
    editor.notify(`This link cannot be opened: ${(error as Error).message}. Here is the default scene instead.`, true);
    return editor;
  }
}

restoreScheme();
const editor = openEditor();
keepInAddress(editor);
listenForShortcuts(editor);
animate(editor.stage);
document.body.replaceChildren(Object.assign(new App(), { editor }));
