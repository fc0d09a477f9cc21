#include "worlds.h"

static bool has_loops(const Mesh *mesh) {
    for (uint32_t i = 0; i < mesh->polygons.count; i++)
        if (mesh->polygons.items[i].edge != NONE && mesh->polygons.items[i].ways > 1) return true;
    return false;
}

// Every stretch of the path is legal, and it is the shortest when there is only one corridor to choose.
static void check_funnel(World *world, double radius, Random *random) {
    Search *search = tl_search_create(world);
    tl_Query query = tl_default_query();
    query.algorithm = tl_algorithm_named("funnel");
    query.radius = radius;
    for (int i = 0; i < 12; i++) {
        query.variant = i % 3;
        query.start = awkward_point(world, radius, random);
        query.goal = awkward_point(world, radius, random);
        CHECK_OK(tl_search_run(search, &query, &error));
        const tl_Path *path = tl_search_path(search);
        if (path->status != TL_PATH_FOUND || !has_loops(&search->space->mesh)) {
            check_query(search, &query);
            continue;
        }
        bool clear;
        CHECK_OK(tl_is_path_clear(world, radius, path->points, path->point_count, &clear, &error));
        CHECK(clear && same_point(path->points[0], query.start) &&
              same_point(path->points[path->point_count - 1], query.goal));
    }
    tl_search_destroy(search);
    tl_world_destroy(world);
}

TEST(the_funnel_is_legal_and_is_shortest_in_its_corridor) {
    for (Random seed = {0}; seed.state < rounds(600); seed.state++) {
        Random random = seed;
        World *grid = random_grid(&random, 10), *world;
        tl_MeshOptions options = {.partition = seed.state % 2 ? TL_PARTITION_CELLS : TL_PARTITION_RECTANGLES};
        CHECK_OK(tl_navmesh_from_grid(grid, &options, &world, &error));
        check_funnel(world, 0, &random);
        check_funnel(grid, seed.state % 10 ? 0 : grid->grid.cell_size.x / 2, &random);
        check_funnel(random_heap(&random), 0, &random);
    }
}

// Thin walls that branch from the boundary make no loops, but many portals in line and many hairpin turns.
TEST(the_funnel_is_shortest_in_a_maze_of_thin_walls) {
    enum { SIDE = 6 };
    for (Random seed = {0}; seed.state < rounds(600); seed.state++) {
        Random random = seed;
        bool walled[SIDE + 1][SIDE + 1] = {0};
        Ring boundary = {{{0, 0}, {SIDE, 0}, {SIDE, SIDE}, {0, SIDE}}, 4, false}, walls[32];
        uint32_t count = 0;
        for (uint32_t tries = random_below(&random, 200); tries > 0; tries--) {
            uint32_t x = 1 + random_below(&random, SIDE - 1), y = 1 + random_below(&random, SIDE - 1);
            uint32_t way = random_below(&random, 4), u = x + (way == 0) - (way == 1),
                     v = y + (way == 2) - (way == 3);
            if (walled[x][y] || !(walled[u][v] || u % SIDE == 0 || v % SIDE == 0)) continue;
            walled[x][y] = true;
            walls[count++] = (Ring){{{x, y}, {u, v}}, 2, true};
        }
        World *world = heap_world(&boundary, walls, count, (tl_Partition)(seed.state % 3));
        CHECK(!has_loops(&world->spaces->mesh));
        check_funnel(world, 0, &random);
    }
}
