// The partitions that merging triangles would not find by itself. Each is a list of seams: edges that the
// triangulation must have and merging must keep, though they block nothing.
#ifndef WORLD_SEAMS_H
#define WORLD_SEAMS_H

#include "world/world.h"

// Fills in the seams that the world's partition calls for, if any. Its boundary, obstacles and bounds are
// set. `source` is the grid that it came from, or NULL.
tl_Status plan_seams(World *world, const Grid *source, tl_Error *error);

#endif
