// Questions about a world that need no search. `radius` is that of a round unit, or 0.
#ifndef TAUTLINE_QUERY_H
#define TAUTLINE_QUERY_H

#include "tautline/world.h"

typedef struct tl_RayHit {
    tl_Point point;  // a valid end, unless the ray starts blocked
    tl_Point normal; // the wall's, pointing into free space; zero when the ray starts blocked
    double distance;
    bool stopped; // false when the straight line is a legal path, and then nothing else is set
} tl_RayHit;

tl_Status tl_raycast(tl_World *world, double radius, tl_Point from, tl_Point to, tl_RayHit *hit,
                     tl_Error *error);

// Whether walking from each point to the next is a legal path.
tl_Status tl_is_path_clear(tl_World *world, double radius, const tl_Point *points, uint32_t count,
                           bool *clear, tl_Error *error);

// Links count.
tl_Status tl_is_reachable(tl_World *world, double radius, tl_Point from, tl_Point to, bool *reachable,
                          tl_Error *error);

// The nearest valid end. Both coordinates are NaN when the world has no room at all.
tl_Status tl_nearest_point(tl_World *world, double radius, tl_Point point, tl_Point *nearest,
                           tl_Error *error);

// A valid end, spread evenly by area over what can be reached from `from`, or everywhere when that is NULL.
// With `seed` NULL, the world steps through a sequence of its own. NaN when there is no such point.
tl_Status tl_random_point(tl_World *world, double radius, const tl_Point *from, const uint64_t *seed,
                          tl_Point *point, tl_Error *error);

#endif
