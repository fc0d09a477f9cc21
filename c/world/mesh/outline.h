// A list of a triangulation's walls that follows its edits, and tells which walls each edit took and brought.
#ifndef WORLD_MESH_OUTLINE_H
#define WORLD_MESH_OUTLINE_H

#include "base/marks.h"
#include "world/mesh/place.h"

// Open space lies to its left. A wall with no thickness is two of these, back to back.
typedef struct Wall {
    Point from, to;
    Point after;                     // where the wall that follows this one ends
    uint32_t from_vertex, to_vertex; // NONE in a spare wall
    uint32_t sibling;                // another wall that leaves the same vertex, or NONE
    uint32_t user;                   // for the outline's owner; starts as NONE
} Wall;

// Zeroed, an outline is empty.
typedef struct Outline {
    ARRAY(Wall) walls;
    Indices first_at;   // by vertex: a wall that leaves it, or NONE
    Indices gone, came; // in the last update; walls that are gone stay readable until the next
    Indices spare;
    Marks seen;
} Outline;

// Reads every wall the first time, and afterwards those near the dirty triangles. False when memory runs out.
bool outline_update(Outline *outline, const Triangulation *t);
void outline_free(Outline *outline, Memory *memory);

#endif
