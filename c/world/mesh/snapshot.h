// A mesh as it is saved: the shape of its triangles, and which edges were dissolved. Constraints, covers,
// portals and labels are all worked out again from the world's description, so they cannot disagree with it.
#ifndef WORLD_MESH_SNAPSHOT_H
#define WORLD_MESH_SNAPSHOT_H

#include "world/mesh/triangulation.h"

// The arrays point into the saved bytes, and need not be aligned.
typedef struct Snapshot {
    uint32_t coarseness, vertex_count, triangle_count;
    const uint8_t *points;    // x and y, as doubles
    const uint8_t *edges;     // by half-edge: the origin and the twin, as 32-bit numbers
    const uint8_t *dissolved; // a byte for each triangle: see SAVED_ROOT
} Snapshot;

// Replaces a new triangulation's triangles. Fails with TL_BAD_FORMAT unless they tile its frame exactly.
NOINLINE void triangulation_restore(Triangulation *t, const Snapshot *snapshot);

// Whether it still has just the saved triangles, so that the saved merges fit it.
NOINLINE bool snapshot_matches(const Snapshot *snapshot, const Triangulation *t);

#endif
