// Draws a level: its floors, tinted by height, and what stands on them.

import {
  BoxGeometry,
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  WireframeGeometry,
} from 'three';
import type { Point3 } from '../../../lib/index.js';
import { mix, type Theme } from '../../lab/api.js';
import type { Diorama } from '../../lab/solid/diorama.js';
import { vector } from '../../lab/solid/marks.js';
import type { Area, Level } from './levels.js';

const THICKNESS = 0.4;

function addSolid(diorama: Diorama, geometry: BufferGeometry, color: (theme: Theme) => string): Mesh {
  const material = diorama.themed(new MeshLambertMaterial({ side: DoubleSide, flatShading: true }), color);
  const mesh = Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
  diorama.scene.add(mesh);
  return mesh;
}

function box([x0, z0, x1, z1]: Area, bottom: number, top: number): BufferGeometry {
  return new BoxGeometry(x1 - x0, top - bottom, z1 - z0).translate((x0 + x1) / 2, (bottom + top) / 2, (z0 + z1) / 2);
}

function addFloors(diorama: Diorama, geometry: BufferGeometry): Mesh {
  const heights = Array.from(geometry.getAttribute('position').array).filter((_, i) => i % 3 === 1);
  const top = heights.reduce((a, b) => Math.max(a, b));
  const colors = new Float32BufferAttribute(3 * heights.length, 3);
  geometry.setAttribute('color', colors).computeVertexNormals();
  diorama.onTheme((theme) => {
    const [low, high] = [mix(theme.floor, theme.mesh, 0.3), mix(theme.floor, theme.near, 0.55)].map(
      (hex) => new Color(hex),
    ) as [Color, Color];
    for (const [i, y] of heights.entries())
      colors.set(
        low
          .clone()
          .lerp(high, y / top)
          .toArray(),
        3 * i,
      );
    colors.needsUpdate = true;
  });
  const floors = addSolid(diorama, geometry, () => '#ffffff');
  // Pushed back a little, so that lines on the floor win against it.
  Object.assign(floors.material, {
    vertexColors: true,
    polygonOffset: true,
    polygonOffsetFactor: 1.5,
    polygonOffsetUnits: 1,
  });
  return floors;
}

/** Returns the floors, and the edges of their triangles. */
export function addScenery(
  diorama: Diorama,
  level: Level,
  geometry: BufferGeometry,
  walls: [Point3, Point3][],
): [Mesh, Object3D] {
  const floors = addFloors(diorama, geometry);
  const below = (p: Point3) => vector(p).setY(p.y - THICKNESS);
  const skirts = new BufferGeometry().setFromPoints(
    walls.flatMap(([a, b]) => [vector(a), vector(b), below(b), vector(a), below(b), below(a)]),
  );
  skirts.computeVertexNormals();
  addSolid(diorama, skirts, (theme) => mix(theme.mesh, theme.wall, 0.45));
  for (const block of level.blocks) addSolid(diorama, box(...block), (theme) => mix(theme.wall, theme.mesh, 0.35));
  if (level.water) {
    const [area, y] = level.water;
    addSolid(diorama, box(area, y - 0.3, y), (theme) => mix(theme.floor, theme.probe, 0.45));
  }
  const lines = (shape: BufferGeometry, color: (theme: Theme) => string): LineSegments =>
    new LineSegments(shape, diorama.themed(new LineBasicMaterial(), color));
  const edges = lines(new WireframeGeometry(geometry), (theme) => mix(theme.mesh, theme.outline, 0.2));
  diorama.scene.add(
    edges,
    lines(new BufferGeometry().setFromPoints(walls.flat().map(vector)), (theme) => theme.outline),
  );
  return [floors, edges];
}
