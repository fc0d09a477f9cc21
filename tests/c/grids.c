#include "grids.h"

World *roomy_grid(Random *random, uint32_t side) {
    tl_GridDef def = tl_default_grid_def();
    def.width = 1 + random_below(random, side);
    def.height = 1 + random_below(random, side);
    if (random_below(random, 3) == 0) def.cell_size = (Point){0.7, 0.1};
    World *grid;
    CHECK_OK(tl_grid_create(&def, &grid, &error));
    for (uint32_t blocks = random_below(random, 40); blocks > 0; blocks--) {
        uint32_t left = random_below(random, def.width), top = random_below(random, def.height);
        uint32_t right = left + random_below(random, 1 + (def.width >> random_below(random, 8)));
        uint32_t bottom = top + random_below(random, 1 + (def.height >> (2 + random_below(random, 6))));
        for (uint32_t y = top; y <= bottom && y < def.height; y++)
            for (uint32_t x = left; x <= right && x < def.width; x++)
                CHECK_OK(tl_grid_set_blocked(grid, (int32_t)x, (int32_t)y, true, &error));
    }
    return grid;
}

static double coordinate(Random *random, int32_t cells, uint32_t kind) {
    if (kind == 0) return random_fraction(random) * cells;
    return kind == 1 ? random_below(random, 2 * (uint32_t)cells + 1) / 2.0
                     : random_below(random, (uint32_t)cells + 1);
}

static double nudged(Random *random, double value) {
    if (value == 0 || random_below(random, 8) > 0) return value;
    return nextafter(value, random_below(random, 2) ? INFINITY : -INFINITY);
}

Point point_on_grid(const World *grid, Random *random) {
    for (;;) {
        double x = coordinate(random, grid->grid.width, random_below(random, 4));
        Point point =
            grid_to_world(&grid->grid, x, coordinate(random, grid->grid.height, random_below(random, 4)));
        Point moved = {nudged(random, point.x), 0};
        moved.y = nudged(random, point.y);
        Cell cell;
        // The mesh lets in an end that is a hair inside a wall, so it is no judge of those.
        if (box_holds(grid->bounds, moved) &&
            grid_cell_of_end(&grid->grid, grid_from_world(&grid->grid, moved), &cell))
            return moved;
        if (same_point(point, moved)) return point;
    }
}

Point cell_on_grid(const World *grid, Random *random) {
    double x = random_below(random, (uint32_t)grid->grid.width);
    return (Point){x, random_below(random, (uint32_t)grid->grid.height)};
}

tl_Query query_by(const char *algorithm, Point start, Point goal) {
    tl_Query query = tl_default_query();
    query.algorithm = tl_algorithm_named(algorithm);
    CHECK_THAT(query.algorithm != TL_AUTO, "there is no algorithm \"%s\"", algorithm);
    query.cells = tl_algorithm(query.algorithm)->cells;
    query.start = start;
    query.goal = goal;
    return query;
}

const tl_Path *path_for(Search *search, tl_Query query) {
    CHECK_OK(tl_search_run(search, &query, &error));
    return tl_search_path(search);
}

void discard(Search *search) {
    World *world = search->world;
    tl_search_destroy(search);
    tl_world_destroy(world);
}
