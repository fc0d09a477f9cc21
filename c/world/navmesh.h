// Putting a navmesh together piece by piece, for the constructors and the readers of files.
#ifndef WORLD_NAVMESH_H
#define WORLD_NAVMESH_H

#include "world/world.h"

// An empty world, to be given a boundary and obstacles and then to navmesh_finish.
tl_Status navmesh_start(const tl_MeshOptions *options, World **world, tl_Error *error);

tl_Status check_bounds(Box bounds, tl_Error *error);
tl_Status check_link(const tl_LinkDef *def, tl_Error *error);

// Appends the shape's edges.
tl_Status list_edges(Memory *memory, const tl_Shape *shape, Segments *edges, tl_Error *error);

// Builds the mesh if `status` is TL_OK. On any failure, destroys the world and sets it to NULL.
// `source` is the grid that the boundary came from, or NULL.
tl_Status navmesh_finish(World **world, const Grid *source, tl_Status status, tl_Error *error);

#endif
