// The parts of a navmesh that cost other than 1. They are no part of its meshes: see index/terrain.h.
#ifndef WORLD_REGIONS_H
#define WORLD_REGIONS_H

#include "geometry/segment.h"
#include "tautline/regions.h"

typedef struct CostRegion {
    tl_Id id;
    double cost;
    Segments edges;
    Box box;
} CostRegion;

typedef struct Regions {
    ARRAY(CostRegion) list; // in order of id
    uint32_t unusual;       // how many cost other than 1
} Regions;

// Takes over the edges, even when it fails. The id must be above those of the other regions.
tl_Status keep_region(tl_World *world, tl_Id id, double cost, Segments *edges, tl_Error *error);

// For a point that is not on its outline.
bool region_holds(const CostRegion *region, Point point);
void regions_free(Regions *regions, Memory *memory);

#endif
