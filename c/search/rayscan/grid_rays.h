// Shooting rays at a grid's bit lines, and following the outlines that they hit. Nothing is built ahead: a
// face is traced when it is first met, and remembered until the grid changes.
#ifndef SEARCH_RAYSCAN_GRID_RAYS_H
#define SEARCH_RAYSCAN_GRID_RAYS_H

#include "base/numbering.h"
#include "index/ray.h"
#include "world/grid.h"

// A face in cells: a longest run of open cells in one line that all have a blocked cell on the same side.
typedef struct CellRun {
    int32_t line, blocked_line;
    int32_t first, last;
    bool upright; // its lines are columns
} CellRun;

// Zeroed, it is ready to begin.
typedef struct GridRays {
    Memory *memory;
    const Grid *grid;
    uint64_t revision;
    Faces faces; // `next` is NONE until grid_rays_follow has been asked
    ARRAY(CellRun) runs;
    Numbering numbers; // of the faces, by their first cell and its side
} GridRays;

// Forgets the faces unless the revision is the same as last time.
void grid_rays_begin(GridRays *rays, Memory *memory, const Grid *grid, uint64_t revision);
void grid_rays_free(GridRays *rays, Memory *memory);

// Finds the face that each of the given sides of the ray ends on, and writes no other hit. Those sides must
// set out into free space. False when memory runs out.
bool grid_rays_shoot(GridRays *rays, const Eye *eye, const Ray *ray, unsigned sides, uint32_t hits[2]);

// Fills in and returns a face's `next`. NONE when memory runs out.
uint32_t grid_rays_follow(GridRays *rays, uint32_t face, Way way);

// The face that an end lies on, short of its CCW end, or NONE. False when memory runs out.
bool grid_rays_face_under(GridRays *rays, Point in_cells, Cell cell, uint32_t *face);

#endif
