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

// One point, on up to two sides: a line that runs along a wall with no thickness may be on either side of it.
typedef struct Sides {
    Place places[2];
    uint32_t count;
} Sides;

// The sides of the point on which a straight line can arrive. A path may turn on any of them.
Sides sides_reached(const Triangulation *t, const Sides *from, Point to);

bool sides_hold(const Triangulation *t, const Sides *sides, const Place *place);

#endif
