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

static void check_world(World *world, double radius, Random *random) {
    Search *search = tl_search_create(world);
    tl_Query query = tl_default_query();
    query.radius = radius;
    for (int i = 0; i < 12; i++) {
        query.start = awkward_point(world, radius, random);
        query.goal = awkward_point(world, radius, random);
        check_query(search, &query);
    }
    CHECK_OK(tl_world_validate(world, &error));
    tl_search_destroy(search);
    tl_world_destroy(world);
}

TEST(polyanya_agrees_with_brute_force_on_grids) {
    for (Random seed = {0}; seed.state < rounds(300); seed.state++) {
        Random random = seed;
        check_world(random_grid(&random, 14), 0, &random);
    }
}

TEST(polyanya_agrees_with_brute_force_on_heaps_of_polygons) {
    for (Random seed = {0}; seed.state < rounds(300); seed.state++) {
        Random random = seed;
        check_world(random_heap(&random), 0, &random);
    }
}

TEST(polyanya_agrees_with_brute_force_for_round_units) {
    for (Random seed = {0}; seed.state < rounds(60); seed.state++) {
        Random random = seed;
        World *world = seed.state % 2 ? random_heap(&random) : random_grid(&random, 9);
        double cell =
            world->kind == TL_WORLD_GRID ? world->grid.cell_size.x : box_extent(world->bounds) / HEAP_SIDE;
        check_world(world, cell * (1 + random_below(&random, 4)) / 4, &random);
    }
}
