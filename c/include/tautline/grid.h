// A world of square or rectangular cells, each open or blocked.
#ifndef TAUTLINE_GRID_H
#define TAUTLINE_GRID_H

#include "tautline/world.h"

#define TL_MAX_GRID_SIDE 65534
#define TL_MAX_GRID_CELLS (1u << 28)

typedef struct tl_GridDef {
    uint32_t width, height; // in cells, at least 1
    tl_Point cell_size;     // in world units, above 0
    tl_Point origin;        // the corner of cell (0, 0)
    const uint8_t *blocked; // a byte a cell, row by row, non-zero for a wall; NULL for none
    const tl_Allocator *allocator;
} tl_GridDef;

// Cells of size 1 at the origin, all open. Set the width and height.
tl_GridDef tl_default_grid_def(void);

tl_Status tl_grid_create(const tl_GridDef *def, tl_World **grid, tl_Error *error);

// Reads a Moving AI .map. The text gives the size and the walls, and `def` the rest.
tl_Status tl_grid_parse(const char *text, size_t length, const tl_GridDef *def, tl_World **grid,
                        tl_Error *error);

// The grid's size and placement. `blocked` and `allocator` are NULL.
tl_GridDef tl_grid_def(const tl_World *grid);

// Cells outside the grid are blocked.
bool tl_grid_is_blocked(const tl_World *grid, int32_t x, int32_t y);

// Repairs the grid's meshes around the cell. Searches in progress start again.
tl_Status tl_grid_set_blocked(tl_World *grid, int32_t x, int32_t y, bool blocked, tl_Error *error);

#endif
