#include "stingy.h"
#include "tautline/prepare.h"
#include "tautline/surface.h"

static const Point WEST_END = {0.5, 1.5}, EAST_END = {3.5, 1.5};

static tl_Query across(void) {
    tl_Query query = tl_default_query();
    query.start = WEST_END;
    query.goal = EAST_END;
    return query;
}

// The world has a block from (1, 1) to (3, 2), with room round it.
static void check_way_round(World *world) {
    Search *search = open_search(world);
    tl_Query query = across();
    PERSIST(tl_search_run(search, &query, NULL));
    CHECK_NEAR(search->path.distance, 2 + sqrt(2), 1e-12);
    tl_search_destroy(search);
    PERSIST(tl_world_validate(world, NULL));
}

static void try_each_algorithm(World *world) {
    Search *search = open_search(world);
    tl_Query query = across();
    query.trace_limit = 20;
    for (query.algorithm = 0; tl_algorithm(query.algorithm); query.algorithm++) {
        const tl_AlgorithmInfo *info = tl_algorithm(query.algorithm);
        if (info->cells || !(info->worlds & world->kind)) continue;
        query.variant = *info->variants && world->kind == TL_WORLD_GRID ? 2 : 0;
        PERSIST(tl_search_run(search, &query, NULL));
        // The longest goes by way of the cells' centres.
        CHECK(search->path.distance > 2 + sqrt(2) - 1e-12);
        CHECK(search->path.distance < (info->optimal ? 2 + sqrt(2) : 5) + 1e-12);
    }
    tl_search_destroy(search);
}

static void try_each_option(World *world) {
    Search *search = open_search(world);
    tl_Query query = across();
    tl_Batch batch;
    PERSIST(tl_search_batch(search, &query, (Point[]){WEST_END, {0.5, 0.5}, WEST_END, EAST_END}, 2, &batch,
                            NULL));
    CHECK(batch.distances[0] == 1 && batch.offsets[2] == 2 + 4);
    query.within = 0.5;
    PERSIST(tl_search_run(search, &query, NULL));
    CHECK_NEAR(search->path.distance, 1.5 + sqrt(2), 1e-12);
    query = across();
    query.goal.x = 1.25;
    for (int closest = 0; closest < 2; closest++) {
        query.closest = closest;
        query.snap = !closest;
        PERSIST(tl_search_run(search, &query, NULL));
        CHECK(search->path.distance == 0.5);
    }
    tl_search_destroy(search);
}

static void count_points(void *total, const Point *points, uint32_t count) {
    (void)points;
    *(uint32_t *)total += count;
}

static void ask_without_a_search(World *world) {
    Point point;
    tl_RayHit hit;
    bool is_so;
    PERSIST_ON(world, tl_nearest_point(world, 0, (Point){1.25, 1.5}, &point, NULL));
    CHECK(same_point(point, (Point){1, 1.5}));
    PERSIST_ON(world, tl_raycast(world, 0, WEST_END, EAST_END, &hit, NULL));
    CHECK(hit.stopped && hit.distance == 0.5);
    PERSIST_ON(world, tl_random_point(world, 0, &WEST_END, NULL, &point, NULL));
    PERSIST_ON(world, tl_is_reachable(world, 0, EAST_END, point, &is_so, NULL));
    CHECK(is_so);
    uint32_t total;
    PERSIST_ON(world, tl_world_polygons(world, 0, count_points, (total = 0, &total), NULL));
    CHECK(total >= 4 * 4);
}

static World *grid_with_a_block(const tl_Allocator *allocator) {
    const char map[] = "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n";
    tl_GridDef def = tl_default_grid_def();
    def.allocator = allocator;
    World *grid;
    PERSIST(tl_grid_parse(map, sizeof map - 1, &def, &grid, NULL));
    return grid;
}

static World *navmesh_with_a_block(const tl_Allocator *allocator) {
    const Ring room = {{{0, 0}, {4, 0}, {4, 3}, {0, 3}}, 4, false},
               block = {{{1, 1}, {3, 1}, {3, 2}, {1, 2}}, 4, false};
    tl_Shape boundary = shape_of_ring(&room), obstacle = shape_of_ring(&block);
    World *navmesh;
    PERSIST(tl_navmesh_create(&boundary, &obstacle, 1, &(tl_MeshOptions){.allocator = allocator}, &navmesh,
                              NULL));
    return navmesh;
}

static void use_a_grid(const tl_Allocator *allocator) {
    World *grid = grid_with_a_block(allocator);
    try_each_algorithm(grid);
    ask_without_a_search(grid);
    PERSIST_ON(grid, tl_grid_set_blocked(grid, 2, 0, true, NULL));
    check_way_round(grid);
    save_and_load(grid, allocator);
    tl_world_destroy(grid);
}

static void use_a_navmesh(const tl_Allocator *allocator) {
    World *navmesh = navmesh_with_a_block(allocator);
    try_each_algorithm(navmesh);
    try_each_option(navmesh);
    tl_world_destroy(navmesh);
}

static void edit_a_navmesh(const tl_Allocator *allocator) {
    const Ring spike = {{{2, 1.5}, {1.5, -1}, {2.7, -1}}, 3, false};
    tl_Shape shape = shape_of_ring(&spike);
    World *navmesh = navmesh_with_a_block(allocator);
    tl_Id obstacle, region, link;
    PERSIST_ON(navmesh, tl_navmesh_add_obstacle(navmesh, &shape, &obstacle, NULL));
    PERSIST_ON(navmesh, tl_navmesh_move_obstacle(navmesh, obstacle, &shape, NULL));
    PERSIST_ON(navmesh, tl_navmesh_add_region(navmesh, &shape, 1, &region, NULL));
    PERSIST_ON(navmesh, tl_navmesh_add_link(navmesh, &(tl_LinkDef){WEST_END, EAST_END, 9, .enabled = true},
                                            &link, NULL));
    CHECK(obstacle == 2 && region == 3 && link == 4);
    check_way_round(navmesh);
    save_and_load(navmesh, allocator);
    PERSIST_ON(navmesh, tl_navmesh_remove_obstacle(navmesh, obstacle, NULL));
    check_way_round(navmesh);
    tl_world_destroy(navmesh);
}

// The unit just touches the corner at (1, 1), so it must be let in through the outline that stands for the
// arc.
static void use_a_radius(const tl_Allocator *allocator) {
    const Point line[2] = {{1 - 0.25 * 0.6, 1 - 0.25 * 0.8}, {0.5, 0.5}};
    World *grid = grid_with_a_block(allocator);
    tl_PrepareProgress progress;
    bool clear;
    PERSIST(tl_is_path_clear(grid, 0.25, line, 2, &clear, NULL));
    CHECK(clear);
    PERSIST_ON(grid, tl_prepare(grid, &(tl_PrepareDef){0.25, 1 << 20}, &progress, NULL));
    CHECK(progress.state == TL_PREPARED);
    PERSIST_ON(grid, tl_grid_set_blocked(grid, 3, 2, true, NULL));
    Search *search = open_search(grid);
    tl_Query query = across();
    query.radius = 0.25;
    query.goal = line[0];
    PERSIST(tl_search_run(search, &query, NULL));
    CHECK(search->path.status == TL_PATH_FOUND);
    tl_search_destroy(search);
    tl_world_destroy(grid);
}

static void use_each_partition(const tl_Allocator *allocator) {
    World *grid = drawn_grid("....\n"
                             ".##.\n"
                             ".##.\n");
    for (int partition = TL_PARTITION_OPTIMAL; partition <= TL_PARTITION_RECTANGLES; partition++) {
        World *navmesh;
        PERSIST(tl_navmesh_from_grid(grid, &(tl_MeshOptions){(tl_Partition)partition, allocator}, &navmesh,
                                     NULL));
        check_way_round(navmesh);
        tl_world_destroy(navmesh);
    }
    tl_world_destroy(grid);
}

static void ask_a_surface(const tl_Allocator *allocator) {
    const tl_Point3 positions[] = {{0, 0, 0}, {4, 0, 0}, {4, 3, 4}, {0, 0, 0}, {4, 3, 4}, {0, 3, 4}};
    tl_SurfaceDef def = {.positions = positions, .position_count = 6, .allocator = allocator};
    World *ramp;
    tl_SurfaceHit hit;
    bool reachable;
    PERSIST(tl_surface_create(&def, &ramp, NULL));
    PERSIST_ON(ramp, tl_surface_raycast(ramp, (tl_Point3){2, 0, 0}, (tl_Point3){2, 0, 9}, &hit, NULL));
    CHECK(hit.stopped && hit.point.y == 3 && hit.point.z == 4);
    PERSIST_ON(ramp, tl_surface_is_reachable(ramp, positions[1], positions[5], &reachable, NULL));
    CHECK(reachable);
    tl_world_destroy(ramp);
}

TEST(a_grid_survives_the_failure_of_any_allocation) { fail_each_allocation(use_a_grid); }
TEST(a_navmesh_survives_the_failure_of_any_allocation) { fail_each_allocation(use_a_navmesh); }
TEST(edits_of_a_navmesh_survive_the_failure_of_any_allocation) { fail_each_allocation(edit_a_navmesh); }
TEST(a_round_unit_survives_the_failure_of_any_allocation) { fail_each_allocation(use_a_radius); }
TEST(partitions_survive_the_failure_of_any_allocation) { fail_each_allocation(use_each_partition); }
TEST(questions_about_a_surface_survive_the_failure_of_any_allocation) { fail_each_allocation(ask_a_surface); }

TEST(an_id_that_is_stale_or_of_another_kind_is_an_error) {
    const Ring post = {{{0, 0}, {0.25, 0}, {0, 0.25}}, 3, false};
    tl_Shape shape = shape_of_ring(&post);
    World *navmesh = navmesh_with_a_block(NULL);
    tl_Id ids[6];
    for (int i = 0; i < 6; i += 3) {
        CHECK_OK(tl_navmesh_add_obstacle(navmesh, &shape, &ids[i], &error));
        CHECK_OK(tl_navmesh_add_region(navmesh, &shape, 1, &ids[i + 1], &error));
        CHECK_OK(tl_navmesh_add_link(navmesh, &(tl_LinkDef){.cost = 1}, &ids[i + 2], &error));
        if (i > 0) continue;
        CHECK_OK(tl_navmesh_remove_obstacle(navmesh, ids[0], &error));
        CHECK_OK(tl_navmesh_remove_region(navmesh, ids[1], &error));
        CHECK_OK(tl_world_remove_link(navmesh, ids[2], &error));
    }
    for (int i = 0; i < 6; i++) {
        CHECK(i == 3 || tl_navmesh_move_obstacle(navmesh, ids[i], &shape, NULL) == TL_UNKNOWN_ID);
        CHECK(i == 3 || tl_navmesh_remove_obstacle(navmesh, ids[i], NULL) == TL_UNKNOWN_ID);
        CHECK(i == 4 || tl_navmesh_remove_region(navmesh, ids[i], NULL) == TL_UNKNOWN_ID);
        CHECK(i == 5 || tl_world_set_link_enabled(navmesh, ids[i], true, NULL) == TL_UNKNOWN_ID);
        CHECK(i == 5 || tl_world_remove_link(navmesh, ids[i], NULL) == TL_UNKNOWN_ID);
    }
    check_way_round(navmesh);
    tl_world_destroy(navmesh);
}
