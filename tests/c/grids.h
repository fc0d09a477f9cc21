// Grids and queries for the tests of the searches that work straight on the cells.
#ifndef TESTS_GRIDS_H
#define TESTS_GRIDS_H

#include "worlds.h"

// Blocks of any size on open ground, up to `side` cells each way, so that scans run long and cross words.
World *roomy_grid(Random *random, uint32_t side);

// Anywhere in the grid, but often on a grid line, on a corner, or a hair from one.
Point point_on_grid(const World *grid, Random *random);

Point cell_on_grid(const World *grid, Random *random);

tl_Query query_by(const char *algorithm, Point start, Point goal);

// The result lasts as long as the search's.
const tl_Path *path_for(Search *search, tl_Query query);

// Destroys the search and its world.
void discard(Search *search);

#endif
