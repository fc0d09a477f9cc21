// The funnel algorithm (Lee and Preparata, "Euclidean shortest paths in the presence of rectilinear
// barriers", 1984): the shortest path through a corridor of convex polygons, in one pass over its portals.
//
// The shortest paths to the two ends of the latest portal run together as far as the apex, and then part as
// two chains that each bend outward. Each new end tightens its own chain. Once that is straight, an end that
// lies across the other chain drags the apex along it, and what the apex has passed is final.
#ifndef GEOMETRY_FUNNEL_H
#define GEOMETRY_FUNNEL_H

#include "geometry/predicates.h"

typedef enum FunnelSide { FUNNEL_RIGHT, FUNNEL_LEFT } FunnelSide;

// Zeroed, it is ready to begin.
typedef struct Funnel {
    Points path;      // from the start to the apex
    Points chains[2]; // by side; what comes before `first` has been passed by the apex
    uint32_t first[2];
} Funnel;

// Makes room for this many portals. False when memory runs out.
bool funnel_begin(Funnel *funnel, Memory *memory, Point start, uint32_t portal_count);

// Right and left are as seen by someone passing through. Neither the start nor the goal may lie on a portal.
void funnel_pass(Funnel *funnel, Point right, Point left);

// Leaves the whole way in `path`.
void funnel_end(Funnel *funnel, Point goal);
void funnel_free(Funnel *funnel, Memory *memory);

// The point of a chain that is `back` places before its tip, or else the apex.
static inline Point funnel_tip(const Funnel *funnel, FunnelSide side, uint32_t back) {
    const Points *chain = &funnel->chains[side];
    return chain->count > funnel->first[side] + back ? chain->items[chain->count - 1 - back]
                                                     : array_last(&funnel->path);
}

#endif
