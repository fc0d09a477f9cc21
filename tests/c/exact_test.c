// The two searches that 'auto' picks between, against brute force.
#include "worlds.h"

static void check_world(World *world, double radius, Random *random) {
    Search *search = tl_search_create(world);
    tl_Query query = tl_default_query();
    query.radius = radius;
    for (int i = 0; i < 12; i++) {
        query.start = awkward_point(world, radius, random);
        query.goal = awkward_point(world, radius, random);
        query.algorithm = tl_algorithm_named("polyanya");
        check_query(search, &query);
        query.algorithm = tl_algorithm_named("hubs");
        check_query(search, &query);
    }
    CHECK_OK(tl_world_validate(world, &error));
    tl_search_destroy(search);
    tl_world_destroy(world);
}

TEST(polyanya_and_hubs_agree_with_brute_force_on_grids) {
    for (Random seed = {0}; seed.state < rounds(300); seed.state++) {
        Random random = seed;
        check_world(random_grid(&random, 14), 0, &random);
    }
}

TEST(polyanya_and_hubs_agree_with_brute_force_on_heaps_of_polygons) {
    for (Random seed = {0}; seed.state < rounds(300); seed.state++) {
        Random random = seed;
        check_world(random_heap(&random), 0, &random);
    }
}

TEST(polyanya_and_hubs_agree_with_brute_force_for_round_units) {
    for (Random seed = {0}; seed.state < rounds(60); seed.state++) {
        Random random = seed;
        World *world = seed.state % 2 ? random_heap(&random) : random_grid(&random, 9);
        double cell =
            world->kind == TL_WORLD_GRID ? world->grid.cell_size.x : box_extent(world->bounds) / HEAP_SIDE;
        check_world(world, cell * (1 + random_below(&random, 4)) / 4, &random);
    }
}
