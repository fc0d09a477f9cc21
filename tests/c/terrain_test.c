#include "stingy.h"

#include "search/refraction/refraction.h"
#include "tautline/cells.h"
#include "tautline/drive.h"
#include "tautline/regions.h"

static double random_cost(Random *random) {
    return (const double[]){0.01, 0.5, 2, 30}[random_bits(random) % 4];
}

static World *random_terrain(Random *random) {
    World *world = random_bits(random) % 2 ? random_grid(random, 10) : random_heap(random);
    for (uint32_t cell = 0; cell < tl_cell_count(world); cell += 1 + random_bits(random) % 3)
        CHECK_OK(tl_layer_write(world, TL_LAYER_COST, cell, 1, &(double){random_cost(random)}, &error));
    for (int i = 0; i < 3 && world->kind == TL_WORLD_NAVMESH; i++) {
        Ring ring = {.size = 4};
        for (uint32_t j = 0; j < ring.size; j++) ring.points[j] = awkward_point(world, 0, random);
        tl_Shape shape = shape_of_ring(&ring);
        tl_Id id;
        CHECK_OK(tl_navmesh_add_region(world, &shape, random_cost(random), &id, &error));
    }
    return world;
}

// The regions' corners and the ends lie on walls, on vertices and on each other.
TEST(a_path_over_awkward_terrain_is_clear_and_is_found_whenever_there_is_one) {
    for (uint64_t seed = 0; seed < rounds(500); seed++) {
        Random random = {seed};
        World *world = random_terrain(&random);
        Search *search = tl_search_create(world);
        tl_Query query = tl_default_query();
        query.radius = seed % 3 ? 0 : box_extent(world->bounds) / 40;
        for (int i = 0; i < 8; i++) {
            query.start = awkward_point(world, query.radius, &random);
            query.goal = awkward_point(world, query.radius, &random);
            query.ignore_costs = true;
            CHECK_OK(tl_search_run(search, &query, &error));
            tl_Path plain = search->path, *path = &search->path;
            query.ignore_costs = false;
            CHECK_OK(tl_search_run(search, &query, &error));
            CHECK_THAT(path->status == plain.status, "seed %d, query %d has another status", (int)seed, i);
            if (path->status != TL_PATH_FOUND) continue;
            // On a grid with no radius nothing is bent, so there is never a need to fall back.
            const Refractor *refractor = search->states[tl_algorithm_named("refraction")];
            CHECK(world->kind != TL_WORLD_GRID || query.radius > 0 || !refractor ||
                  refractor->phase != FALLING_BACK);
            bool clear;
            CHECK_OK(tl_is_path_clear(world, query.radius, path->points, path->point_count, &clear, &error));
            CHECK_THAT(clear, "seed %d, query %d is not clear", (int)seed, i);
            CHECK(path->cost >= 0.0099 * plain.distance &&
                  path->cost <= 31 * plain.distance + box_extent(world->bounds) * 1e-4);
        }
        tl_search_destroy(search);
        tl_world_destroy(world);
    }
}

static double cost_when_falling_back(Search *search, Point from, Point to) {
    tl_Query query = tl_default_query();
    query.start = from;
    query.goal = to;
    CHECK_OK(tl_search_begin(search, &query, &error));
    CHECK(search->engine == tl_algorithm_named("refraction") &&
          fallback_begin(search->states[search->engine]));
    CHECK_OK(tl_search_step(search, TL_UNLIMITED, &error));
    CHECK(search->path.status == TL_PATH_FOUND && !search->path.optimal);
    return search->path.cost;
}

TEST(the_shortest_path_that_refraction_falls_back_on_has_its_true_cost) {
    const Ring room = {{{0, 0}, {20, 0}, {20, 20}, {0, 20}}, 4, false}, wall = {{{0, 12}, {16, 12}}, 2, true},
               mud = {{{4, 2}, {8, 2}, {8, 30}, {4, 30}}, 4, false};
    World *world = heap_world(&room, &wall, 1, TL_PARTITION_MERGED);
    tl_Shape shape = shape_of_ring(&mud);
    CHECK_OK(tl_navmesh_add_region(world, &shape, 3, &(tl_Id){0}, &error));
    Search *search = tl_search_create(world);
    CHECK_NEAR(cost_when_falling_back(search, (Point){0, 3}, (Point){12, 8}), 13 + 2 * 13.0 / 3, 1e-12);
    // Along a border, and then along a wall.
    CHECK_NEAR(cost_when_falling_back(search, (Point){1, 2}, (Point){11, 2}), 10, 1e-12);
    CHECK_NEAR(cost_when_falling_back(search, (Point){1, 12}, (Point){19, 8}), 15 + 2 * 4 + 5, 1e-12);
    CHECK_OK(tl_navmesh_add_link(world, &(tl_LinkDef){{5, 10}, {5, 14}, 0.5, .enabled = true}, &(tl_Id){0},
                                 &error));
    CHECK_NEAR(cost_when_falling_back(search, (Point){2, 10}, (Point){5, 16}), 2 + 3 + 0.5 + 6, 1e-12);
    tl_search_destroy(search);
    tl_world_destroy(world);

    // Along each side of a block, and of the grid, where only the open side's cost counts.
    world = drawn_grid("....\n.##.\n.##.\n....\n");
    for (uint32_t cell = 0; cell < 16; cell++)
        if (!tl_grid_is_blocked(world, cell % 4, cell / 4))
            CHECK_OK(tl_layer_write(world, TL_LAYER_COST, cell, 1, &(double){5}, &error));
    search = tl_search_create(world);
    for (int i = 0; i < 16; i++) {
        double line = (double[]){0, 1, 3, 4}[i % 4], from = i & 4 ? 1.25 : 2.75, to = 4 - from;
        Point a = i & 8 ? (Point){line, from} : (Point){from, line},
              b = i & 8 ? (Point){line, to} : (Point){to, line};
        CHECK_NEAR(cost_when_falling_back(search, a, b), 7.5, 1e-12);
    }
    tl_search_destroy(search);
    tl_world_destroy(world);
}

// The world is 4 by 3, and costs 2 from x = 1 to x = 3.
static void cross_the_mud(World *world, const tl_Allocator *allocator) {
    Search *search = open_search(world);
    tl_Query query = tl_default_query();
    query.start = (Point){0.5, 1.5};
    query.goal = (Point){3.5, 1.5};
    PERSIST(tl_search_run(search, &query, NULL));
    CHECK_NEAR(search->path.cost, 5, 1e-9);
    query.radius = 0.25;
    query.within = 1;
    PERSIST(tl_search_run(search, &query, NULL));
    CHECK_NEAR(search->path.cost, 3.5, 1e-9);
    tl_search_destroy(search);
    save_and_load(world, allocator);
    tl_world_destroy(world);
}

static World *open_grid(uint32_t width, uint32_t height, const tl_Allocator *allocator) {
    World *grid;
    PERSIST(tl_grid_create(&(tl_GridDef){width, height, {1, 1}, .allocator = allocator}, &grid, NULL));
    return grid;
}

static void use_terrain(const tl_Allocator *allocator) {
    World *grid = open_grid(4, 3, allocator), *navmesh;
    PERSIST(tl_navmesh_from_grid(grid, &(tl_MeshOptions){.allocator = allocator}, &navmesh, NULL));
    PERSIST(tl_layer_write(grid, TL_LAYER_COST, 0, 12, (double[]){1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 2, 1}, NULL));
    cross_the_mud(grid, allocator);
    const Ring mud = {{{1, -1}, {3, -1}, {3, 4}, {1, 4}}, 4, false};
    tl_Shape shape = shape_of_ring(&mud);
    tl_Id id;
    PERSIST(tl_navmesh_add_region(navmesh, &shape, 2, &id, NULL));
    PERSIST(tl_navmesh_add_link(
        navmesh, &(tl_LinkDef){.from = {0.5, 1}, .to = {3.5, 1}, .cost = 4.25, .enabled = true}, &id, NULL));
    cross_the_mud(navmesh, allocator);
}

TEST(terrain_survives_the_failure_of_any_allocation) { fail_each_allocation(use_terrain); }

static tl_Status run_drive(tl_Drive *drive, const tl_DriveQuery *query) {
    TRY(tl_drive_begin(drive, query, NULL));
    return tl_drive_step(drive, TL_UNLIMITED, NULL);
}

static void drive_round_a_block(const tl_Allocator *allocator) {
    World *grid = open_grid(7, 5, allocator);
    PERSIST(tl_grid_set_blocked(grid, 3, 2, true, NULL));
    tl_Drive *drive = tl_drive_create(grid);
    if (!drive) drive = tl_drive_create(grid);
    tl_DriveQuery query = tl_default_drive_query();
    query.start = (tl_Pose){{0.5, 2.5}, 0};
    query.goal = (tl_Pose){{6.5, 2.5}, 0};
    query.turning_radius = 1;
    PERSIST(run_drive(drive, &query));
    // A string round the block is 1 + 2 * sqrt(6.5) long.
    CHECK_NEAR(tl_drive_path(drive)->distance, 1.1 + 2 * sqrt(6.5), 0.1);
    tl_drive_destroy(drive);
    tl_world_destroy(grid);
}

TEST(a_drive_survives_the_failure_of_any_allocation) { fail_each_allocation(drive_round_a_block); }
