// The public functions of a grid.
#include "world/grid_walls.h"
#include "world/world.h"

// After this many edits with no query between them, a level is being loaded rather than played, and one build
// is cheaper than repairing on.
enum { MAX_EDITS_UNUSED = 1 << 15 };

tl_GridDef tl_default_grid_def(void) { return (tl_GridDef){.cell_size = {1, 1}}; }

tl_Status tl_grid_create(const tl_GridDef *def, tl_World **grid, tl_Error *error) {
    *grid = NULL;
    World *world = world_create(TL_WORLD_GRID, def->allocator);
    if (!world) return out_of_memory(error);
    tl_Status status = grid_init(&world->grid, &world->memory, def, error);
    world->bounds = grid_bounds(&world->grid);
    if (status == TL_OK)
        *grid = world;
    else
        tl_world_destroy(world);
    return status;
}

tl_GridDef tl_grid_def(const tl_World *grid) {
    return (tl_GridDef){.width = (uint32_t)grid->grid.width,
                        .height = (uint32_t)grid->grid.height,
                        .cell_size = grid->grid.cell_size,
                        .origin = grid->grid.origin};
}

bool tl_grid_is_blocked(const tl_World *grid, int32_t x, int32_t y) {
    return !grid_holds(&grid->grid, x, y) || !grid_open(&grid->grid, x, y);
}

tl_Status tl_grid_set_blocked(tl_World *grid, int32_t x, int32_t y, bool blocked, tl_Error *error) {
    Grid *cells = &grid->grid;
    if (!grid_holds(cells, x, y))
        return fail(error, TL_INVALID_ARGUMENT, "cell (%d, %d) is outside this grid of %d by %d", x, y,
                    cells->width, cells->height);
    if (grid_open(cells, x, y) != blocked) return TL_OK;
    if (++grid->edits_unused > MAX_EDITS_UNUSED) world_drop_spaces(grid);
    if (grid->spaces)
        grid_set_and_retriangulate(cells, &grid->spaces->triangulation, (Cell){x, y}, !blocked);
    else
        grid_set(cells, x, y, !blocked);
    for (int by_corners = 0; by_corners < 2; by_corners++)
        islands_note_edit(&grid->islands[by_corners], cells, by_corners, (Cell){x, y});
    world_repair(grid);
    return TL_OK;
}
