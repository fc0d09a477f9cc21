// Checks, from first principles, everything that the searches assume of a mesh and its triangulation.
#ifndef WORLD_MESH_VALIDATE_H
#define WORLD_MESH_VALIDATE_H

#include "world/mesh/mesh.h"

tl_Status mesh_validate(const Mesh *mesh, tl_Error *error);

#endif
