// Draws a voxel grid as the faces between its blocked and open cells, over a floor.

import { BufferGeometry, Color, Float32BufferAttribute, Mesh, MeshLambertMaterial } from 'three';
import type { VoxelGrid } from '../../../lib/index.js';
import { mix, type Theme } from '../../lab/api.js';
import type { Diorama } from '../../lab/solid/diorama.js';
import { SIZE } from './skies.js';

type Triple = [number, number, number];

/** The corners of a face's two triangles, along the two axes that follow its own. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 0],
  [1, 1],
  [0, 1],
] as const;

function faceOf(cell: Triple, axis: number, side: number): number[] {
  const corners = CORNERS.map(([u, v]) => {
    const offsets = [side > 0 ? 1 : 0, u, v];
    return cell.map((value, i) => value + (offsets[(i + 3 - axis) % 3] as number));
  });
  return (side > 0 ? corners : corners.reverse()).flat();
}

export class Blocks extends Mesh {
  readonly #diorama: Diorama;
  readonly #grid: VoxelGrid;
  #theme?: Theme;

  constructor(diorama: Diorama, grid: VoxelGrid) {
    super(undefined, new MeshLambertMaterial({ vertexColors: true }));
    this.#diorama = diorama;
    this.#grid = grid;
    this.castShadow = this.receiveShadow = true;
    diorama.scene.add(this);
    diorama.onTheme((theme) => {
      this.#theme = theme;
      this.rebuild();
    });
  }

  rebuild(): void {
    const theme = this.#theme;
    if (!theme) return;
    const [ground, low, high] = [
      mix(theme.floor, theme.mesh, 0.25),
      mix(theme.mesh, theme.floor, 0.1),
      mix(theme.floor, theme.near, 0.45),
    ];
    const [positions, colors]: [number[], number[]] = [[], []];
    const isOpen = (cell: Triple): boolean => cell[1] >= 0 && !this.#isSolid(cell);
    for (let i = 0; i < SIZE.x * SIZE.z * (SIZE.y + 1); i++) {
      const cell: Triple = [i % SIZE.x, Math.floor(i / SIZE.x / SIZE.z) - 1, Math.floor(i / SIZE.x) % SIZE.z];
      if (isOpen(cell)) continue;
      const [x, y, z] = cell;
      // A faint check lets the eye count cells.
      const color = new Color(y < 0 ? ground : mix(low, high, y / SIZE.y))
        .multiplyScalar((x + y + z) & 1 ? 0.94 : 1)
        .toArray();
      for (let face = 0; face < 6; face++) {
        const [axis, side] = [face >> 1, face & 1 ? 1 : -1];
        if (!isOpen(cell.map((value, k) => (k === axis ? value + side : value)) as Triple)) continue;
        positions.push(...faceOf(cell, axis, side));
        for (const _ of CORNERS) colors.push(...color);
      }
    }
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(positions, 3))
      .setAttribute('color', new Float32BufferAttribute(colors, 3));
    this.geometry.computeVertexNormals();
    this.#diorama.shapesChanged();
  }

  #isSolid([x, y, z]: Triple): boolean {
    return x >= 0 && z >= 0 && x < SIZE.x && y < SIZE.y && z < SIZE.z && this.#grid.isBlocked(x, y, z);
  }
}
