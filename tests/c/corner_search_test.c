// The searches whose nodes are corners: RayScan and the visibility graphs.
#include "worlds.h"

#include <stdlib.h>

static const struct {
    const char *name;
    uint32_t variant;
} methods[] = {{"rayscan", 0}, {"visibility", 0}, {"visibility", 1}, {"visibility", 2}, {"visibility", 3}};

enum { METHOD_COUNT = sizeof methods / sizeof *methods };

static tl_Query query_by(int method, tl_Query query) {
    query.algorithm = tl_algorithm_named(methods[method].name);
    query.variant = methods[method].variant;
    CHECK(query.algorithm != TL_AUTO);
    return query;
}

static void check_like_polyanya(Search *search, tl_Query query) {
    CHECK_OK(tl_search_run(search, &query, &error));
    const tl_Path *path = tl_search_path(search), expected = *path;
    for (int method = 0; method < METHOD_COUNT; method++) {
        query = query_by(method, query);
        CHECK_OK(tl_search_run(search, &query, &error));
        bool right = path->status == expected.status;
        if (right && path->status == TL_PATH_FOUND) {
            CHECK_OK(tl_is_path_clear(search->world, query.radius, path->points, path->point_count, &right,
                                      &error));
            right =
                right && fabs(path->distance - expected.distance) < 1e-9 * box_extent(search->world->bounds);
        }
        CHECK_THAT(right,
                   "%s %u from (%.17g, %.17g) to (%.17g, %.17g) gives %.17g for %.17g, or is not clear",
                   methods[method].name, query.variant, query.start.x, query.start.y, query.goal.x,
                   query.goal.y, path->distance, expected.distance);
    }
}

static void check_queries(Search *search, double radius, int count, Random *random) {
    tl_Query query = tl_default_query();
    query.radius = radius;
    for (int i = 0; i < count; i++) {
        query.start = awkward_point(search->world, radius, random);
        query.goal = awkward_point(search->world, radius, random);
        query.trace_limit = i % 8 == 0 ? 10000 : 0;
        check_like_polyanya(search, query);
    }
}

static void check_world(World *world, double radius, Random *random) {
    Search *search = tl_search_create(world);
    check_queries(search, radius, 24, random);
    tl_search_destroy(search);
    tl_world_destroy(world);
}

TEST(corner_searches_agree_with_polyanya_on_grids) {
    for (Random seed = {0}; seed.state < rounds(200); seed.state++) {
        Random random = seed;
        check_world(random_grid(&random, seed.state % 20 ? 14 : 40), 0, &random);
    }
}

// Long thin grids have rays and faces that span several words of bits.
TEST(corner_searches_agree_with_polyanya_down_long_halls) {
    for (Random seed = {0}; seed.state < rounds(30); seed.state++) {
        Random random = seed;
        tl_GridDef def = tl_default_grid_def();
        def.width = seed.state % 2 ? 256 : 5;
        def.height = seed.state % 2 ? 5 : 200;
        World *grid;
        CHECK_OK(tl_grid_create(&def, &grid, &error));
        for (uint32_t count = random_below(&random, 25); count > 0; count--) {
            int32_t x = (int32_t)random_below(&random, def.width);
            CHECK_OK(tl_grid_set_blocked(grid, x, (int32_t)random_below(&random, def.height), true, &error));
        }
        check_world(grid, 0, &random);
    }
}

TEST(corner_searches_agree_with_polyanya_on_heaps_of_polygons) {
    for (Random seed = {0}; seed.state < rounds(200); seed.state++) {
        Random random = seed;
        check_world(random_heap(&random), 0, &random);
    }
}

// Short thin walls on a small lattice line up with each other and with the ends in every possible way.
TEST(corner_searches_agree_with_polyanya_among_thin_walls) {
    for (Random seed = {0}; seed.state < rounds(300); seed.state++) {
        Random random = seed;
        Ring boundary = {{{0, 0}, {8, 0}, {8, 5}, {0, 5}}, 4, false}, walls[24];
        uint32_t count = random_below(&random, 25);
        for (uint32_t i = 0; i < count; i++) {
            double x = random_below(&random, 9), y = random_below(&random, 6);
            uint32_t way = random_below(&random, 8);
            Point end = {x + (way > 2), y + (way < 3 || way == 7)};
            walls[i] =
                way == 6 ? (Ring){{{x, y}, end, {x, y + 1}}, 3, false} : (Ring){{{x, y}, end}, 2, true};
        }
        check_world(heap_world(&boundary, walls, count, (tl_Partition)(seed.state % 3)), 0, &random);
    }
}

TEST(corner_searches_agree_with_polyanya_for_round_units) {
    for (Random seed = {0}; seed.state < rounds(40); seed.state++) {
        Random random = seed;
        World *world = seed.state % 2 ? random_heap(&random) : random_grid(&random, 9);
        double cell =
            world->kind == TL_WORLD_GRID ? world->grid.cell_size.x : box_extent(world->bounds) / HEAP_SIDE;
        check_world(world, cell * (1 + random_below(&random, 4)) / 4, &random);
    }
}

TEST(corner_searches_take_ends_a_hair_from_a_corner) {
    World *grid = drawn_grid("...\n"
                             ".#.\n"
                             "..#\n");
    Search *search = tl_search_create(grid);
    const double values[] = {0, 5e-324, 1e-300, 1 - 0x1p-53, 1, 1 + 0x1p-52, 2, 2 + 0x1p-51, 3};
    for (int i = 0; i < 9 * 9 * 9 * 9; i++) {
        tl_Query query = tl_default_query();
        query.start = (Point){values[i % 9], values[i / 9 % 9]};
        query.goal = (Point){values[i / 81 % 9], values[i / 729]};
        check_like_polyanya(search, query);
    }
    tl_search_destroy(search);
    tl_world_destroy(grid);
}

TEST(corner_searches_follow_a_grid_through_edits) {
    for (Random seed = {0}; seed.state < rounds(20); seed.state++) {
        Random random = seed;
        World *grid = random_grid(&random, 10);
        Search *search = tl_search_create(grid);
        for (int edit = 0; edit < 30; edit++) {
            check_queries(search, seed.state % 4 ? 0 : grid->grid.cell_size.x / 2, 3, &random);
            int32_t x = (int32_t)random_below(&random, (uint32_t)grid->grid.width);
            int32_t y = (int32_t)random_below(&random, (uint32_t)grid->grid.height);
            CHECK_OK(tl_grid_set_blocked(grid, x, y, random_below(&random, 3) == 0, &error));
        }
        tl_search_destroy(search);
        tl_world_destroy(grid);
    }
}

TEST(corner_searches_follow_a_navmesh_through_edits_and_keep_the_ray_index) {
    for (Random seed = {0}; seed.state < rounds(30); seed.state++) {
        Random random = seed;
        Scatter scatter = random_scatter(&random);
        Ring boundary = scattered_boundary(&scatter);
        World *world = heap_world(&boundary, NULL, 0, TL_PARTITION_MERGED);
        Search *search = tl_search_create(world);
        tl_Id ids[10] = {0};
        for (int edit = 0; edit < 40; edit++) {
            check_queries(search, 0, 3, &random);
            const void *index = world->spaces->attachments[RAY_INDEX].data;
            Ring ring = scattered_ring(&scatter);
            tl_Shape shape = shape_of_ring(&ring);
            tl_Id *id = &ids[random_below(&random, 10)];
            if (*id) CHECK_OK(tl_navmesh_remove_obstacle(world, *id, &error));
            CHECK_OK(tl_navmesh_add_obstacle(world, &shape, id, &error));
            CHECK(!world->spaces || world->spaces->attachments[RAY_INDEX].data == index);
        }
        tl_search_destroy(search);
        tl_world_destroy(world);
    }
}

static void *resize_until_zero(void *allowed, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (new_size > 0) return --*(int *)allowed == 0 ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

// Fails each allocation of a first query in turn. The query says so, and succeeds when it is asked again.
static void check_failing_allocations(tl_Query query, bool as_navmesh) {
    enum { SIDE = 20 };
    uint8_t blocked[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) blocked[i] = i % 2 && i / SIDE % 2;
    query.goal = (Point){SIDE - 1, SIDE - 4};
    double expected = NAN;
    for (int failing = 0, allowed = 0; allowed <= 0; failing++) {
        tl_Allocator allocator = {.resize = resize_until_zero, .context = &allowed};
        tl_GridDef def = {SIDE, SIDE, .cell_size = {1, 1}, .blocked = blocked, .allocator = &allocator};
        World *grid, *mesh;
        CHECK_OK(tl_grid_create(&def, &grid, &error));
        CHECK_OK(tl_navmesh_from_grid(grid, &(tl_MeshOptions){.allocator = &allocator}, &mesh, &error));
        Search *search = tl_search_create(as_navmesh ? mesh : grid);
        allowed = failing;
        tl_Status status = tl_search_run(search, &query, NULL);
        if (status != TL_OK)
            CHECK(status == TL_OUT_OF_MEMORY && tl_search_run(search, &query, NULL) == TL_OK);
        if (failing == 0) expected = tl_search_path(search)->distance;
        CHECK(isfinite(expected) && tl_search_path(search)->distance == expected);
        tl_search_destroy(search);
        tl_world_destroy(mesh);
        tl_world_destroy(grid);
    }
}

TEST(corner_searches_and_the_funnel_survive_running_out_of_memory) {
    tl_Query query = tl_default_query();
    for (int method = 0; method < METHOD_COUNT; method++)
        check_failing_allocations(query_by(method, query), true);
    check_failing_allocations(query_by(0, query), false);
    query.algorithm = tl_algorithm_named("funnel");
    check_failing_allocations(query, true);
}

TEST(rayscan_builds_no_mesh_for_a_grid) {
    World *grid = drawn_grid("....\n"
                             ".##.\n"
                             "....\n");
    Search *search = tl_search_create(grid);
    tl_Query query = query_by(0, tl_default_query());
    query.start = (Point){0.5, 1.5};
    query.goal = (Point){3.5, 1.5};
    CHECK_OK(tl_search_run(search, &query, &error));
    CHECK_NEAR(tl_search_path(search)->distance, 2 + sqrt(2), 1e-12);
    CHECK(!grid->spaces);
    tl_search_destroy(search);
    tl_world_destroy(grid);
}

TEST(rayscan_traces_its_first_ray_at_the_goal_and_no_ray_through_a_wall) {
    World *grid = drawn_grid("......\n"
                             "..##..\n"
                             "..##..\n"
                             "......\n");
    Search *search = tl_search_create(grid);
    tl_Query query = query_by(0, tl_default_query());
    query.start = (Point){0.5, 2.5};
    query.goal = (Point){5.5, 1.25};
    query.trace_limit = 1000;
    CHECK_OK(tl_search_run(search, &query, &error));
    tl_Trace trace = tl_search_trace(search);
    uint32_t rays = 0;
    for (const tl_TraceEvent *event = trace.events; event < trace.events + trace.count; event++) {
        if (event->kind != TL_TRACE_RAY) continue;
        Point from = {event->points[0][0], event->points[0][1]},
              to = {event->points[1][0], event->points[1][1]};
        if (rays++ == 0) CHECK(event->detail == TL_DETAIL_BLOCKED && same_point(to, (Point){2, 2.125}));
        for (int i = 0; i <= 100; i++)
            CHECK(!box_holds((Box){{2.01, 1.01}, {3.99, 2.99}}, lerp(from, to, i / 100.0)));
    }
    CHECK(rays > 4);
    tl_search_destroy(search);
    tl_world_destroy(grid);
}
