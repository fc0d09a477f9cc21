// The car's start and its goal, which can be moved and turned.

import type { Point, Pose } from '../../../lib/index.js';
import { angleOf } from '../../../view/geometry.js';
import type { Lab, Pen } from '../../lab/api.js';
import { beside, drawOutline } from './picture.js';

/** How far ahead of a pose its handle is. */
const HANDLE = 2.8;

/** A pose with a pin to move it by, and another to turn it by. */
export function pinPose(
  lab: Lab<unknown>,
  name: string,
  usual: Pose,
  place: (p: Point) => Point | null,
  moved: () => void,
) {
  const kept = Number(lab.kept(`${name}-heading`) ?? Number.NaN);
  let heading = Number.isFinite(kept) ? ((kept % 360) * Math.PI) / 180 : usual.heading;
  const pose = (): Pose => ({ ...at, heading });
  const follow = (): void => {
    Object.assign(handle, beside(pose(), HANDLE));
    moved();
  };
  const at: Point = lab.pin(name, { x: usual.x, y: usual.y }, { place, moved: follow });
  const turn = (): void => {
    const degrees = 5 * Math.round((angleOf(at, handle) * 36) / Math.PI);
    heading = (degrees * Math.PI) / 180;
    // The heading is all that the link needs.
    lab.keep(`${name}-handle`, null);
    lab.keep(`${name}-heading`, String(degrees));
    follow();
  };
  const handle: Point = lab.pin(`${name}-handle`, usual, { moved: turn });
  Object.assign(handle, beside(pose(), HANDLE));
  return pose;
}

export function drawPose(pen: Pen, pose: Pose, color: string): void {
  const tip = beside(pose, HANDLE);
  drawOutline(pen, pose, color);
  pen.line([beside(pose, 1.2), tip]).paint({ stroke: color, width: 2 });
  pen.dot(tip, 9).paint({ fill: color, stroke: pen.theme.floor, width: 2 });
  pen.arrowhead(pose, beside(pose, HANDLE + 4 / pen.camera.scale), 7).paint({ stroke: pen.theme.floor, width: 2 });
}
