// The tools that move, add and remove patches.

import { Eraser, Move, Paintbrush } from 'lucide-static';
import type { Point } from '../../../lib/index.js';
import { clamp, clampTo, contains, cornersOf, distance, subtract } from '../../../view/geometry.js';
import type { LabTool } from '../../lab/api.js';
import { BLOB, BOUNDS, type Kind, MOST_PATCHES, outlineOf, type Patch, patch } from './land.js';

export function patchTools(patches: Patch[], brush: () => Kind, changed: () => void): LabTool[] {
  const indexAt = (point: Point): number => patches.findLastIndex((one) => contains(outlineOf(one), point));
  const move: LabTool['press'] = ({ point }) => {
    const held = patches[indexAt(point)];
    if (!held) return null;
    const grip = subtract(point, held);
    const carry = (to: Point): void => {
      Object.assign(held, subtract(clampTo(BOUNDS, to), grip));
      changed();
    };
    return { carries: true, move: (touch) => carry(touch.point) };
  };
  const add: LabTool['press'] = ({ point }) => {
    if (patches.length >= MOST_PATCHES || !contains(cornersOf(BOUNDS), point)) return null;
    const made = patch(brush(), BLOB, point.x, point.y, 3);
    patches.push(made);
    changed();
    const resize = (to: Point): void => {
      made.size = clamp(distance(point, to), 1.5, 20);
      changed();
    };
    return { move: (touch) => resize(touch.point) };
  };
  const erase: LabTool['press'] = ({ point }) => {
    if (indexAt(point) < 0) return null;
    patches.splice(indexAt(point), 1);
    return changed();
  };
  return [
    { title: 'Move', icon: Move, key: 'm', hint: 'Drag either end, or any patch of ground.', press: move },
    { title: 'Add a patch', icon: Paintbrush, key: 'a', hint: 'Click to add a patch, or drag to size it.', press: add },
    { title: 'Remove a patch', icon: Eraser, key: 'e', hint: 'Click a patch to remove it.', press: erase },
  ];
}
