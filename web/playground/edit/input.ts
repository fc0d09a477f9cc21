// What the gestures on one panel do to the editor.

import type { Point } from '../../lib/index.js';
import type { Viewport } from '../../view/viewport.js';
import type { Editor } from '../editor.js';
import { type Drag, grabOf, type Hand, type Touch } from './gestures.js';
import { handleAt } from './handles.js';
import { shapeAt } from './shapes.js';
import { isSketchTool, press, removePoint, removeSelection } from './tools.js';

export class EditorHand implements Hand {
  readonly #editor: Editor;
  readonly #viewport: Viewport;
  readonly #look: (point: Point | null) => void;
  /** Whether the latest press found a shape selected. A double click that has just ended a sketch did not. */
  #pressedSelected = false;

  /** `look` is told where the inspector should point. */
  constructor(editor: Editor, viewport: Viewport, look: (point: Point | null) => void) {
    this.#editor = editor;
    this.#viewport = viewport;
    this.#look = look;
  }

  get onGrid(): boolean {
    return this.#editor.scene.world.kind === 'grid';
  }

  get cursor(): Point {
    return this.#editor.cursor?.point ?? this.#editor.scene.from;
  }

  point(point: Point | null, keyboard: boolean, busy: boolean): void {
    this.#editor.cursor = point && { point, keyboard };
    this.#editor.tell('pointer');
    const onEnd = point && !keyboard && this.#viewport.endAt(point);
    this.#look(busy || onEnd || isSketchTool(this.#editor.ui.tool) ? null : point);
  }

  press(touch: Touch): Drag | null {
    const editor = this.#editor;
    const { selection, sketch } = editor.ui;
    this.#pressedSelected = selection !== null;
    editor.set({ active: this.#viewport.panel });
    const drag = press(editor, touch, this.#endAt(touch));
    if (!drag) return null;
    // The keys still work during a drag. After an undo, a deletion or a change of tool, what it held is gone.
    const { revision, ui } = editor;
    const isLive = (): boolean => editor.revision === revision && editor.ui.tool === ui.tool;
    return {
      carries: drag.carries,
      move: (next) => isLive() && drag.move(next),
      end: () => (isLive() ? drag.end() : editor.commit()),
      abandon() {
        editor.revert();
        editor.set({ sketch: editor.ui.sketch.slice(0, sketch.length) });
      },
    };
  }

  doubleClick(touch: Touch): void {
    if (this.#pressedSelected) removePoint(this.#editor, touch);
  }

  cursorAt(touch: Touch): string {
    const { stage, ui } = this.#editor;
    const { point, reach } = touch;
    if (ui.sketch.length === 0 && this.#endAt(touch)) return 'grab';
    if (ui.tool !== 'move') return 'crosshair';
    if (ui.selection && handleAt(stage.world, ui.selection, point, reach)) return 'pointer';
    return shapeAt(stage.world, point, reach / 2) ? 'move' : 'default';
  }

  key(key: string, touch: Touch): boolean {
    const editor = this.#editor;
    const end = { s: 'from' as const, g: 'to' as const }[key];
    const deletes = (key === 'Delete' || key === 'Backspace') && editor.ui.selection !== null;
    if (end) editor.commit({ [end]: editor.stage.placeEnd(end, touch.point) });
    else if (deletes && !removePoint(editor, touch)) removeSelection(editor);
    return !!end || deletes;
  }

  #endAt(touch: Touch) {
    return this.#viewport.endAt(touch.point, grabOf(touch) * this.#viewport.camera.scale);
  }
}
