// Visiting a triangulation's edges in order of their distance from a point.
#ifndef WORLD_MESH_NEAREST_H
#define WORLD_MESH_NEAREST_H

#include "world/mesh/mesh.h"

// Zeroed, it is ready to begin. It keeps its memory from one use to the next.
typedef struct Ripple {
    const Triangulation *t;
    Point centre;
    double limit;
    Heap edges;
    Marks triangles;
    bool out_of_memory;
} Ripple;

void ripple_begin(Ripple *ripple, const Triangulation *t, Point centre, double limit);

// The next nearest half-edge within the limit, or NONE.
uint32_t ripple_next(Ripple *ripple);
void ripple_free(Ripple *ripple, Memory *memory);

typedef struct Nearness {
    Point point;
    double limit;
    const Marks *components; // when not NULL, only these count
    Point toward;            // of points equally near, the one nearest to this is taken
} Nearness;

// The nearest wall within the limit, or NONE.
uint32_t nearest_wall(Ripple *ripple, const Mesh *mesh, const Nearness *wanted);

// A distance, with room for the rounding that would part two equal ones.
static inline double or_as_near(double away, Point point) {
    return away + (away + fabs(point.x) + fabs(point.y)) * 0x1p-50;
}

static inline Point nearest_on_edge(const Triangulation *t, uint32_t edge, Point point) {
    return nearest_on_segment(tail_of(t, edge), head_of(t, edge), point);
}

#endif
