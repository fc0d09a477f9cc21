// What all worlds have in common. Make one with grid.h, navmesh.h or graph.h.
// A world and its searches belong to one thread at a time; separate worlds share nothing.
#ifndef TAUTLINE_WORLD_H
#define TAUTLINE_WORLD_H

#include "tautline/base.h"

typedef struct tl_World tl_World;

typedef enum tl_WorldKind {
    TL_WORLD_GRID = 1,
    TL_WORLD_NAVMESH = 2,
    TL_WORLD_HEX = 4,
    TL_WORLD_TRIANGLE = 8,
    TL_WORLD_GRAPH = 16,
    TL_WORLD_VOXEL = 32,
    TL_WORLD_SURFACE = 64,
} tl_WorldKind;

// Names an obstacle or a link. Never 0, and never given out twice by one world.
typedef uint64_t tl_Id;

// Destroy the world's searches first.
void tl_world_destroy(tl_World *world);

tl_WorldKind tl_world_kind(const tl_World *world);
tl_Box tl_world_bounds(const tl_World *world);

// The bytes that the world and its searches hold.
size_t tl_world_memory(const tl_World *world);

tl_Status tl_world_set_link_enabled(tl_World *world, tl_Id id, bool enabled, tl_Error *error);
// False for a link that has been removed.
bool tl_world_is_link_enabled(const tl_World *world, tl_Id id);
tl_Status tl_world_remove_link(tl_World *world, tl_Id id, tl_Error *error);

// Receives a run of points that is valid during the call.
typedef void tl_PointsVisitor(void *context, const tl_Point *points, uint32_t count);

// Visit the convex polygons, or the walls, of the space open to a unit of this radius.
// Free space lies to the left of every edge.
tl_Status tl_world_polygons(tl_World *world, double radius, tl_PointsVisitor *visit, void *context,
                            tl_Error *error);
tl_Status tl_world_walls(tl_World *world, double radius, tl_PointsVisitor *visit, void *context,
                         tl_Error *error);

// Checks every invariant of the world's meshes, building the first if need be. For tests and bug reports.
tl_Status tl_world_validate(tl_World *world, tl_Error *error);

#endif
