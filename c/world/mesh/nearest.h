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

// The nearest wall within the limit, or NONE. With `components`, only the walls of those count.
uint32_t nearest_wall(Ripple *ripple, const Mesh *mesh, Point point, double limit, const Marks *components);

static inline Point nearest_on_edge(const Triangulation *t, uint32_t edge, Point point) {
    return nearest_on_segment(tail_of(t, edge), head_of(t, edge), point);
}

#endif
