// A constrained Delaunay triangulation of a frame round the whole world, obstacles included, that can be
// edited in place. Its constraints must not cross: overlay.h sees to that for arbitrary polygons.
//
// It also knows which triangles are open. Every shape has a random 64-bit key. A constraint carries the XOR
// of the keys of the shapes whose outlines run along it, so a triangle's `cover`, the XOR of all that is
// crossed on the way in from the frame, names the set of shapes that it lies in. That needs no winding and
// no special case for overlaps. A triangle is open when its cover is the boundary's key alone.
#ifndef WORLD_MESH_TRIANGULATION_H
#define WORLD_MESH_TRIANGULATION_H

#include "geometry/predicates.h"

#define BOUNDARY_KEY 1u

// The first vertices are the corners of the frame. They alone cannot be circled.
#define FRAME_CORNERS 4u

// Triangle t has half-edges 3t, 3t + 1 and 3t + 2, counter-clockwise.
typedef struct HalfEdge {
    uint32_t origin; // NONE in a spare triangle
    uint32_t twin;   // NONE on the frame
    uint32_t border; // NONE when unconstrained
} HalfEdge;

// The constraints that lie on one edge.
typedef struct Border {
    uint64_t key;
    int32_t count;
    int32_t solid; // how many of them block even where both sides are open
} Border;

// Most constrained edges hold one piece of the boundary and nothing else. They all share the first border.
enum { PLAIN_BORDER = 0 };

// A coarse grid of triangles from which to start a walk.
typedef struct Hints {
    Indices triangles;
    Point scale;
    uint32_t columns, rows;
} Hints;

// Which walls leave a grid's corner: toward -x, to the corner before it, and along its column toward -y and
// +y.
enum { WALL_BEFORE = 1, WALL_ABOVE = 2, WALL_BELOW = 4 };

typedef struct GridCorner {
    uint16_t column, walls;
} GridCorner;

typedef enum TriangleState { TRIANGLE_CLEAN, TRIANGLE_DIRTY, TRIANGLE_SETTLED } TriangleState;

typedef struct Triangulation {
    Memory *memory;
    tl_Status status; // after a failure, every edit does nothing and the triangulation can only be freed
    Box bounds, frame;

    Points points;
    Indices outgoing; // a half-edge from each vertex; NONE for one that is not inserted
    ARRAY(HalfEdge) edges;
    ARRAY(uint64_t) covers;
    ARRAY(Border) borders;
    Indices spare_vertices, spare_triangles, spare_borders;
    Hints hints;

    // What has changed since triangulation_accept.
    ARRAY(uint16_t) states; // not bytes, which the compiler must assume to overlap everything
    Indices dirty;          // triangles, spare ones included
    Indices removed;        // vertices
    Box changed;            // round the constraints that came or went

    Indices pending, suspects, scratch;
} Triangulation;

HOT_INLINE uint32_t next_edge(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
HOT_INLINE uint32_t previous_edge(uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
HOT_INLINE uint32_t twin_of(const Triangulation *t, uint32_t edge) { return t->edges.items[edge].twin; }
HOT_INLINE uint32_t origin_of(const Triangulation *t, uint32_t edge) { return t->edges.items[edge].origin; }
HOT_INLINE uint32_t target_of(const Triangulation *t, uint32_t edge) { return origin_of(t, next_edge(edge)); }
HOT_INLINE Point tail_of(const Triangulation *t, uint32_t edge) {
    return t->points.items[origin_of(t, edge)];
}
HOT_INLINE Point head_of(const Triangulation *t, uint32_t edge) { return tail_of(t, next_edge(edge)); }
HOT_INLINE Point apex_of(const Triangulation *t, uint32_t edge) { return tail_of(t, previous_edge(edge)); }

// The next half-edge from the same origin.
HOT_INLINE uint32_t turn_left(const Triangulation *t, uint32_t edge) {
    return twin_of(t, previous_edge(edge));
}
HOT_INLINE uint32_t turn_right(const Triangulation *t, uint32_t edge) { return next_edge(twin_of(t, edge)); }

HOT_INLINE uint64_t live_vertices(const Triangulation *t) {
    return t->points.count - t->spare_vertices.count - FRAME_CORNERS;
}
HOT_INLINE uint32_t triangle_count(const Triangulation *t) { return t->covers.count; }
HOT_INLINE bool is_spare(const Triangulation *t, uint32_t triangle) {
    return origin_of(t, 3 * triangle) == NONE;
}
HOT_INLINE bool is_open(const Triangulation *t, uint32_t triangle) {
    return t->covers.items[triangle] == BOUNDARY_KEY;
}
HOT_INLINE bool is_constrained(const Triangulation *t, uint32_t edge) {
    return t->edges.items[edge].border != NONE;
}

// For an edge of an open triangle: whether a path cannot cross it.
HOT_INLINE bool is_wall(const Triangulation *t, uint32_t edge) {
    uint32_t slot = t->edges.items[edge].border;
    // On a grid there are only these two, and a branch between them could not be predicted.
    if (slot == NONE || slot == PLAIN_BORDER) return slot == PLAIN_BORDER;
    return t->borders.items[slot].key != 0 || t->borders.items[slot].solid > 0;
}

// Records a failed allocation, and returns whether the triangulation is still sound.
static inline bool stays_sound(Triangulation *t, bool allocated) {
    if (UNLIKELY(!allocated)) t->status = TL_OUT_OF_MEMORY;
    return t->status == TL_OK;
}

// Vertices must lie within the bounds grown by their extent.
void triangulation_init(Triangulation *t, Memory *memory, Box bounds);
void triangulation_free(Triangulation *t);

// An edit goes in this order: release constraints, insert and remove vertices, constrain, settle.
// The constraints that came and went must add up to closed outlines.
void triangulation_release(Triangulation *t, uint32_t from, uint32_t to, uint64_t key, bool solid);
void triangulation_remove_vertex(Triangulation *t, uint32_t vertex);
// Names a vertex for the next triangulation_insert_pending, with a number above `above`. NONE on failure.
uint32_t triangulation_new_vertex(Triangulation *t, Point point, uint32_t above);
void triangulation_insert_pending(Triangulation *t);
// A quicker way to give a new triangulation a grid's corners, in order of y and then x, and its walls as
// plain boundary. The vertices keep that order. `last_in_column` is zeroed scratch.
void triangulation_sweep(Triangulation *t, const Points *points, const GridCorner *corners,
                         uint32_t *last_in_column);
// Fails with TL_INCONSISTENT if the segment crosses a constraint or runs through a vertex.
void triangulation_constrain(Triangulation *t, uint32_t from, uint32_t to, uint64_t key, bool solid);
// Constrains, as plain boundary, those edges of a new triangulation that are already there: from each vertex
// v to `ends[2 * v]` and to `ends[2 * v + 1]`, which may be NONE. Sets those that it found to NONE.
void triangulation_constrain_existing(Triangulation *t, uint32_t *ends);
// Brings the covers up to date, adding the triangles whose cover changes to the dirty ones.
void triangulation_settle(Triangulation *t);

// Forgets what changed, once everything derived from the triangulation has been repaired.
void triangulation_accept(Triangulation *t);

// A triangle that holds the point, which is within the frame.
uint32_t triangulation_locate(const Triangulation *t, Point point);

// The vertex at exactly this point, or NONE.
uint32_t triangulation_vertex_at(const Triangulation *t, Point point);

#endif
