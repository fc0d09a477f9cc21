#include "worlds.h"

static double distance_on(World *world, Point from, Point to) {
    Search *search = tl_search_create(world);
    tl_Query query = tl_default_query();
    query.start = from;
    query.goal = to;
    CHECK_OK(tl_search_run(search, &query, &error));
    double length = tl_search_path(search)->distance;
    tl_search_destroy(search);
    tl_world_destroy(world);
    return length;
}

TEST(polyanya_goes_round_a_block) {
    World *grid = drawn_grid("....\n"
                             ".##.\n"
                             "....\n");
    CHECK_NEAR(distance_on(grid, (Point){0.5, 1.5}, (Point){3.5, 1.5}), 2 + sqrt(2), 1e-12);
}

TEST(polyanya_does_not_slip_between_walls_that_touch) {
    World *grid = drawn_grid("...\n"
                             ".#.\n"
                             "#..\n");
    CHECK_NEAR(distance_on(grid, (Point){0.5, 1.5}, (Point){1.5, 2.5}), 2 + sqrt(2), 1e-12);
}

TEST(polyanya_turns_into_an_opening_in_a_wall_that_it_runs_along) {
    // The wall's flat vertices let a polygon have the opening on the very line of a ray.
    const Point points[] = {{0, 0}, {9, 0}, {9, 9}, {-2, 9}, {-2, 8}, {0, 8},
                            {0, 7}, {0, 6}, {0, 4}, {-2, 4}, {-2, 3}, {0, 3}};
    for (int partition = 0; partition <= TL_PARTITION_HERTEL_MEHLHORN; partition++) {
        World *world;
        tl_MeshOptions options = {.partition = (tl_Partition)partition};
        CHECK_OK(tl_navmesh_create(&(tl_Shape){points, (uint32_t[]){12}, 1, false}, NULL, 0, &options, &world,
                                   &error));
        CHECK_NEAR(distance_on(world, (Point){-1, 9}, (Point){-1, 3}), 4 + 2 * sqrt(2), 1e-12);
    }
}
