import { loadCore } from './core.js';
import { adoptGrid, type Grid } from './grid.js';
import { adoptNavMesh, type NavMesh } from './navmesh.js';
import { bytesOf, readNote } from './saved.js';
import { handleOf } from './world.js';

/** The world that `save` made these bytes from, with its meshes and indexes. */
export function load(saved: Uint8Array | ArrayBuffer): Grid | NavMesh {
  const bytes = bytesOf(saved);
  const core = loadCore();
  return core.lend(bytes.length, (block) => {
    core.bytes.set(bytes, block);
    core.check(core.wasm.world_load(block, bytes.length));
    const note = bytes.subarray(core.number(9), core.number(9) + core.number(10));
    const world = core.number(5) > 0 ? adoptGrid() : adoptNavMesh(core);
    try {
      readNote(note, handleOf(world).tags);
    } catch (error) {
      world.dispose();
      throw error;
    }
    return world;
  });
}
