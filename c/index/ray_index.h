// Shooting rays at the outlines of a space. Its faces are filed in a uniform grid of buckets, and a ray
// visits the buckets that it crosses, nearest first. An edit refiles only the faces that it took and brought.
#ifndef INDEX_RAY_INDEX_H
#define INDEX_RAY_INDEX_H

#include "index/buckets.h"
#include "index/ray.h"
#include "world/world.h"

typedef struct RayIndex {
    Outline outline;
    Faces faces; // numbered as the outline's walls
    Buckets buckets;
    uint32_t bucket_count;
} RayIndex;

// The space's index, built if need be. NULL when memory runs out.
const RayIndex *ray_index_of(Space *space);

// Finds the face that each of the given sides of the ray ends on, and writes no other hit. Those sides must
// set out into free space.
void ray_index_shoot(const RayIndex *index, const Eye *eye, const Ray *ray, unsigned sides, uint32_t hits[2]);

// The face that a place lies on, short of its CCW end, or NONE.
uint32_t ray_index_face_under(const RayIndex *index, const Triangulation *t, const Place *place);

#endif
