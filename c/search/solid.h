// What searches in 3D add to the front. A point there is a point in plan, (x, z), with a height kept beside
// it.
#ifndef SEARCH_SOLID_H
#define SEARCH_SOLID_H

#include "search/search.h"

extern const Algorithm flight_algorithm;

// Copies the heights of the query that has just been kept, and refuses the options that need a flat world.
NOINLINE tl_Status keep_heights(Search *search, tl_Error *error);

// The start for 0, and then the goals.
tl_Point3 wanted_end(const Search *search, uint32_t end);

// These give a path forward, and drop no point.
void add_point_in_3d(Search *search, const tl_Point3 *point);
void found_in_3d(Search *search, double cost, uint32_t goal_index);

// Records that a node is expanded. A trace is flat, so it is given from above and then from the front.
COLD void trace_in_3d(Search *search, uint32_t id, uint32_t parent, double g, tl_Point3 point);

// As resolve_ends.
NOINLINE tl_Status resolve_in_3d(Search *search, tl_Error *error);

// Lays the path that has been found in plan onto the surface.
NOINLINE void drape(Search *search, const End *goal);

#endif
