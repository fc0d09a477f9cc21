// The local operations that the triangulation's own files share. Nothing else includes this.
#ifndef WORLD_MESH_SURGERY_H
#define WORLD_MESH_SURGERY_H

#include "base/random.h"
#include "world/mesh/triangulation.h"

// Records a failed allocation, and returns whether the triangulation is still sound.
static inline bool fits(Triangulation *t, bool allocated) {
    if (UNLIKELY(!allocated)) t->status = TL_OUT_OF_MEMORY;
    return t->status == TL_OK;
}

// Room in `dirty` is reserved as triangles are made, so this cannot fail.
static inline void touch(Triangulation *t, uint32_t triangle) {
    if (t->states.items[triangle] != TRIANGLE_CLEAN) return;
    t->states.items[triangle] = TRIANGLE_DIRTY;
    t->dirty.items[t->dirty.count++] = triangle;
}

// Swaps the edge for the other diagonal of its two triangles, in the same two slots.
void flip(Triangulation *t, uint32_t edge);

// Flips, and lists the five edges that may no longer be Delaunay as suspects.
void flip_and_suspect(Triangulation *t, uint32_t edge);

// Flips suspect edges until all are Delaunay (Lawson, 1977).
void restore_delaunay(Triangulation *t);

// The edge by which a walk toward the point leaves the triangle, or NONE when it has arrived.
uint32_t step_toward(const Triangulation *t, uint32_t triangle, uint32_t entry, Point point, Random *random);

uint32_t walk_to(const Triangulation *t, uint32_t triangle, Point point);

// Points the hints at the dirty triangles, or lays them out afresh when the triangulation has outgrown them.
void refresh_hints(Triangulation *t);

#endif
