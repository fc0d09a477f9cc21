// The local operations that the triangulation's own files share. Nothing else includes this.
#ifndef WORLD_MESH_SURGERY_H
#define WORLD_MESH_SURGERY_H

#include "base/random.h"
#include "world/mesh/triangulation.h"

// Room in `dirty` is reserved as triangles are made, so this cannot fail.
static inline void touch(Triangulation *t, uint32_t triangle) {
    if (t->states.items[triangle] != TRIANGLE_CLEAN) return;
    t->states.items[triangle] = TRIANGLE_DIRTY;
    t->dirty.items[t->dirty.count++] = triangle;
}

HOT_INLINE void put_edge(Triangulation *t, uint32_t slot, HalfEdge edge) {
    t->edges.items[slot] = edge;
    t->outgoing.items[edge.origin] = slot;
    if (edge.twin != NONE) t->edges.items[edge.twin].twin = slot;
}

HOT_INLINE HalfEdge unconstrained(uint32_t origin, uint32_t twin) { return (HalfEdge){origin, twin, NONE}; }

bool reserve_triangles(Triangulation *t, uint32_t more);

// Returns the triangle's first half-edge. Room has been reserved.
static inline uint32_t new_triangle(Triangulation *t) {
    uint32_t triangle = t->spare_triangles.count ? array_pop(&t->spare_triangles) : t->covers.count++;
    if (triangle == t->states.count) t->states.items[t->states.count++] = TRIANGLE_CLEAN;
    t->edges.count = 3 * triangle_count(t);
    t->covers.items[triangle] = 0;
    touch(t, triangle);
    return 3 * triangle;
}

// Swaps the edge for the other diagonal of its two triangles, in the same two slots.
static inline void flip(Triangulation *t, uint32_t edge) {
    uint32_t twin = twin_of(t, edge);
    HalfEdge bc = t->edges.items[next_edge(edge)], ca = t->edges.items[previous_edge(edge)];
    HalfEdge ad = t->edges.items[next_edge(twin)], db = t->edges.items[previous_edge(twin)];
    t->edges.items[edge].origin = db.origin;
    t->edges.items[twin].origin = ca.origin;
    put_edge(t, next_edge(edge), ca);
    put_edge(t, previous_edge(edge), ad);
    put_edge(t, next_edge(twin), db);
    put_edge(t, previous_edge(twin), bc);
    touch(t, edge / 3);
    touch(t, twin / 3);
}

HOT_INLINE bool should_flip(const Triangulation *t, uint32_t edge) {
    HalfEdge half = t->edges.items[edge];
    return half.origin != NONE && half.twin != NONE && half.border == NONE &&
           surely_in_circle(tail_of(t, edge), head_of(t, edge), apex_of(t, edge), apex_of(t, half.twin));
}

HOT_INLINE void suspect(Triangulation *t, uint32_t edge) {
    stays_sound(t, array_push(t->memory, &t->suspects, edge));
}

// Makes a triangle spare.
void drop_triangle(Triangulation *t, uint32_t triangle);

static inline void set_border(Triangulation *t, uint32_t edge, uint32_t border) {
    t->edges.items[edge].border = t->edges.items[twin_of(t, edge)].border = border;
}

// Makes the segment between two vertices an edge, to be constrained before the suspects are seen to. Fails
// with TL_INCONSISTENT if it crosses a constraint or runs through a vertex.
void clear_way(Triangulation *t, uint32_t from, uint32_t to);

// Flips suspect edges until all are Delaunay (Lawson, 1977).
void restore_delaunay(Triangulation *t);

// The edge by which a walk toward the point leaves the triangle, or NONE when it has arrived.
uint32_t step_toward(const Triangulation *t, uint32_t triangle, uint32_t entry, Point point, Random *random);

uint32_t walk_to(const Triangulation *t, uint32_t triangle, Point point, uint32_t *steps);

// Points the hints at the dirty triangles, or lays them out afresh when the triangulation has outgrown them.
void refresh_hints(Triangulation *t);

#endif
