// Following a straight line through the open triangles, by the same rules as a path.
#ifndef WORLD_MESH_SIGHT_H
#define WORLD_MESH_SIGHT_H

#include "world/mesh/place.h"

typedef struct Sight {
    bool clear;
    uint32_t wall; // when not clear: the half-edge that stops the line,
    Point stop;    // and where, to within rounding
} Sight;

// `from` is not blocked. `to` may be anywhere.
Sight look(const Triangulation *t, const Place *from, const Place *to);

#endif
