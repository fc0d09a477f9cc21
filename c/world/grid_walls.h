// A grid's outlines: the longest straight runs of wall, from corner to corner.
#ifndef WORLD_GRID_WALLS_H
#define WORLD_GRID_WALLS_H

#include "geometry/segment.h"
#include "world/grid.h"
#include "world/mesh/triangulation.h"

uint32_t grid_count_corners(const Grid *grid);

// Appends the runs, in world units. False when memory runs out.
bool grid_list_walls(const Grid *grid, Memory *memory, Segments *walls);

// Lays the runs into a new or restored triangulation. They never cross, so they need no overlay.
void grid_triangulate(const Grid *grid, Triangulation *t);

// Opens or blocks a cell, and replaces the runs that this changes.
NOINLINE void grid_set_and_retriangulate(Grid *grid, Triangulation *t, Cell cell, bool open);

#endif
