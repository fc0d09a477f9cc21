// Meshes at sizes where work that grew too fast would show, and past their limits. Work is counted, never
// timed.
#include "tautline/prepare.h"
#include "worlds.h"

#include <stdlib.h>

#define TURN 6.283185307179586

typedef struct Meter {
    size_t largest, calls;
} Meter;

static void *resize_metered(void *context, void *block, size_t old_size, size_t new_size) {
    Meter *meter = context;
    (void)old_size;
    meter->calls++;
    if (new_size > meter->largest) meter->largest = new_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static const Ring ROOM = {{{-10, -10}, {10, -10}, {10, 10}, {-10, 10}}, 4, false};

// With `teeth` above 0, every other point is drawn in by that share.
static void add_wheel(World *world, Point centre, double radius, uint32_t count, double teeth) {
    Point *points = calloc(count, sizeof *points);
    CHECK(points);
    for (uint32_t i = 0; i < count; i++)
        points[i] = plus(centre, times((Point){cos(TURN * i / count), sin(TURN * i / count)},
                                       radius * (1 - teeth * (i % 2))));
    CHECK_OK(tl_navmesh_add_obstacle(world, &(tl_Shape){points, &count, 1, false}, &(tl_Id){0}, &error));
    free(points);
}

static const tl_Path *find(Search *search, const char *algorithm, Point from, Point to) {
    tl_Query query = tl_default_query();
    query.algorithm = tl_algorithm_named(algorithm);
    query.start = from;
    query.goal = to;
    CHECK_OK(tl_search_run(search, &query, &error));
    return tl_search_path(search);
}

TEST(work_round_a_finely_divided_circle_grows_as_its_points) {
    for (uint32_t count = 1000; count <= 10000; count *= 10) {
        World *world = heap_world(&ROOM, NULL, 0, TL_PARTITION_MERGED);
        add_wheel(world, (Point){0, 0}, 4, count, 0);
        Search *search = tl_search_create(world);
        // Two tangents, and a sixth of the circle.
        double way_round = 2 * sqrt(8 * 8 - 4 * 4) + 4 * TURN / 6;
        const tl_Path *path = find(search, "polyanya", (Point){-8, 0}, (Point){8, 0});
        CHECK_NEAR(path->distance, way_round, 1e-4);
        CHECK_THAT(path->expanded < 10 * count, "%u expansions for %u points", path->expanded, count);
        tl_PrepareDef def = tl_default_prepare_def();
        tl_PrepareProgress progress;
        CHECK_OK(tl_prepare_step(world, &def, 200 * count, &progress, &error));
        CHECK(progress.state == TL_PREPARED);
        CHECK_NEAR(find(search, "hubs", (Point){-8, 0}, (Point){8, 0})->distance, way_round, 1e-4);
        tl_search_destroy(search);
        tl_world_destroy(world);
    }
}

// RayScan shares no code with the cones that leap.
TEST(cones_that_leap_along_curves_miss_no_corner_and_no_goal) {
    Random random = {5};
    for (unsigned round = 0; round < rounds(6); round++) {
        World *world = heap_world(&ROOM, NULL, 0, (tl_Partition)(round % 3));
        for (uint32_t i = 0; i <= round % 4; i++) {
            double x = 10 * random_fraction(&random) - 5, y = 10 * random_fraction(&random) - 5;
            add_wheel(world, (Point){x, y}, i ? 2.0 / i / i : 5, i ? 200 : 800, round % 5 / 3 * 0.01);
        }
        Search *search = tl_search_create(world);
        for (int query = 0; query < 30; query++) {
            Point from = awkward_point(world, 0, &random), to = awkward_point(world, 0, &random);
            double shortest = find(search, "rayscan", from, to)->distance;
            CHECK_NEAR(find(search, "polyanya", from, to)->distance, shortest, 1e-9);
            CHECK_NEAR(find(search, "visibility", from, to)->distance, shortest, 1e-9);
        }
        tl_search_destroy(search);
        tl_world_destroy(world);
    }
}

typedef enum Crowding { ROW, COMB, FAN, NEST, COPIES, CROWDINGS } Crowding;

// The ith of `count` quadrilaterals in a square of side 1, none crossing another.
static void crowded_quad(Crowding kind, uint32_t i, uint32_t count, Point quad[4]) {
    double near = (double)i / count, far = (i + 0.5) / count;
    const Point quads[CROWDINGS][4] = {
        [ROW] = {{near, 0}, {far, 0}, {far, far - near}, {near, far - near}},
        [COMB] = {{near / 2, 0}, {far / 2, 0}, {far / 2 + 0.5, 1}, {near / 2 + 0.5, 1}},
        [FAN] = {{0, 0}, {1, near}, {1 - near / 2, far}, {0, 0}},
        [NEST] = {{far / 2, far / 2},
                  {1 - far / 2, far / 2},
                  {1 - far / 2, 1 - far / 2},
                  {far / 2, 1 - far / 2}},
        [COPIES] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
    };
    memcpy(quad, quads[kind], sizeof quads[kind]);
    if (kind == FAN) quad[2] = times((Point){1, far}, 1 - 0.5 * (i % 2) / count);
}

static uint64_t work_to_lay(Crowding kind, uint32_t count, Point turn) {
    Point *points = calloc(4 * count, sizeof *points);
    tl_Shape *shapes = calloc(count, sizeof *shapes), room = shape_of_ring(&ROOM);
    CHECK(points && shapes);
    for (uint32_t i = 0; i < count; i++) {
        Point *quad = points + 4 * i;
        crowded_quad(kind, i, count, quad);
        for (int j = 0; j < 4; j++) quad[j] = (Point){cross(quad[j], turn), dot(quad[j], turn)};
        shapes[i] = (tl_Shape){quad, &ROOM.size, 1, false};
    }
    World *world;
    CHECK_OK(tl_navmesh_create(&room, shapes, count, NULL, &world, &error));
    CHECK_OK(tl_world_validate(world, &error));
    uint64_t work = world->spaces->overlay.lines.work + world->spaces->overlay.dots.work;
    tl_world_destroy(world);
    free(points);
    free(shapes);
    return work;
}

// Eight times the edges would be 64 times the pairs.
TEST(edges_side_by_side_are_not_compared_in_pairs) {
    for (Crowding kind = 0; kind < CROWDINGS; kind++)
        for (int slanted = 0; slanted < 2; slanted++) {
            Point turn = {slanted ? 3 : 0, 4};
            double growth = (double)work_to_lay(kind, 2000, turn) / (double)work_to_lay(kind, 250, turn);
            CHECK_THAT(growth < 16, "kind %d, slanted %d: %g times the work", kind, slanted, growth);
        }
}

// Its edges would all be copies of one dot, and removing each would go through the rest.
TEST(an_obstacle_parked_far_outside_is_not_filed) {
    World *world = heap_world(&ROOM, NULL, 0, TL_PARTITION_MERGED);
    add_wheel(world, (Point){-1000, -1000}, 5, 1000, 0);
    const Bundles *lines = &world->spaces->overlay.lines;
    CHECK(lines->tree.count == 1 && lines->tree.items[0].halves[1] == ROOM.size);
    CHECK_OK(tl_navmesh_remove_obstacle(world, 1, &error));
    CHECK(live_vertices(&world->spaces->triangulation) == ROOM.size);
    tl_world_destroy(world);
}

// The wall crosses nearly every edge inside the ring, and leaves a round cavity on each side.
TEST(a_wall_across_a_finely_divided_ring_leaves_a_sound_mesh) {
    World *world = heap_world(&ROOM, NULL, 0, TL_PARTITION_MERGED);
    add_wheel(world, (Point){0, 0}, 4, 3000, 0);
    for (int i = 0; i < 8; i++) {
        Ring wall = {{{-9, i - 3.3}, {9, 2.1 - i}}, 2, true};
        tl_Shape shape = shape_of_ring(&wall);
        tl_Id id;
        CHECK_OK(tl_navmesh_add_obstacle(world, &shape, &id, &error));
        CHECK_OK(tl_world_validate(world, &error));
        if (i % 2) CHECK_OK(tl_navmesh_remove_obstacle(world, id, &error));
    }
    CHECK(world->spaces->serial == 1);
    tl_world_destroy(world);
}

// Posts stand on every `gap`th cell each way.
static World *field_of_posts(uint32_t side, uint32_t gap, const tl_Allocator *allocator) {
    uint8_t *blocked = calloc(side, side);
    CHECK(blocked);
    for (uint32_t y = 1; y < side; y += gap)
        for (uint32_t x = 1; x < side; x += gap) blocked[y * side + x] = 1;
    tl_GridDef def = {side, side, {1, 1}, .blocked = blocked, .allocator = allocator};
    World *grid;
    CHECK_OK(tl_grid_create(&def, &grid, &error));
    free(blocked);
    return grid;
}

TEST(a_grids_walls_are_adopted_only_near_obstacles_until_that_is_no_saving) {
    World *grid = field_of_posts(64, 4, NULL), *mesh;
    CHECK_OK(tl_navmesh_from_grid(grid, NULL, &mesh, &error));
    const Overlay *overlay = &mesh->spaces->overlay;
    CHECK(overlay->strokes.count == 0);
    Random random = {2};
    for (tl_Id id = 1; id <= 120; id++) {
        Ring ring = {{{random_below(&random, 128) / 2.0, random_below(&random, 128) / 2.0}}, 3, false};
        for (int i = 1; i < 3; i++)
            ring.points[i] = plus(ring.points[0], (Point){i * 2.5 - 4, random_below(&random, 9) - 4.0});
        tl_Shape shape = shape_of_ring(&ring);
        CHECK_OK(tl_navmesh_add_obstacle(mesh, &shape, &(tl_Id){0}, &error));
        if (id % 3 == 0) CHECK_OK(tl_navmesh_remove_obstacle(mesh, id - 1, &error));
        CHECK_OK(tl_world_validate(mesh, &error));
        CHECK(id > 1 || overlay->strokes.count < 100);
    }
    // A wall that was missed would have been crossed, and the mesh dropped.
    CHECK(mesh->spaces->serial == 1 && overlay->patience == 0);
    tl_world_destroy(mesh);
    tl_world_destroy(grid);
}

// The goal is behind a long wall, so the search looks round every post. Four times the posts would be eight
// times the work, if each one's cone ran on to the far side.
TEST(a_search_round_scattered_posts_grows_about_as_they_do) {
    uint32_t expanded[2];
    for (int32_t side = 256, i = 0; i < 2; i++, side *= 2) {
        World *grid;
        Random random = {1};
        CHECK_OK(tl_grid_create(&(tl_GridDef){side, side, .cell_size = {1, 1}}, &grid, &error));
        for (int32_t cell = 0; cell < side * (side - 2); cell++) {
            int32_t x = cell % side, y = cell / side;
            bool blocks = y == side - 3 ? x > 1 : x > 1 && random_below(&random, 49) == 0;
            CHECK_OK(tl_grid_set_blocked(grid, x, y, blocks, &error));
        }
        Search *search = tl_search_create(grid);
        const tl_Path *path = find(search, "polyanya", (Point){0, 0}, (Point){side, side - 2});
        CHECK_NEAR(path->distance, hypot(2, side - 2) + side - 2, 1e-9);
        expanded[i] = path->expanded;
        tl_search_destroy(search);
        tl_world_destroy(grid);
    }
    CHECK_THAT(expanded[1] < 5.5 * expanded[0], "%u expansions, and then %u", expanded[0], expanded[1]);
}

TEST(a_search_between_corridors_with_many_doors_grows_as_the_doors) {
    enum { DOORS = 2000, LENGTH = 100 };
    uint8_t *blocked = calloc(2 * DOORS + 1, LENGTH + 2);
    CHECK(blocked);
    for (uint32_t y = 1; y <= LENGTH; y++)
        for (uint32_t x = 1; x < 2 * DOORS; x += 2) blocked[y * (2 * DOORS + 1) + x] = 1;
    World *grid;
    CHECK_OK(
        tl_grid_create(&(tl_GridDef){2 * DOORS + 1, LENGTH + 2, {1, 1}, .blocked = blocked}, &grid, &error));
    Search *search = tl_search_create(grid);
    const tl_Path *path = find(search, "polyanya", (Point){0, 1}, (Point){2 * DOORS + 1, LENGTH + 1});
    CHECK_NEAR(path->distance, 2 * DOORS + hypot(1, LENGTH), 1e-9);
    CHECK_THAT(path->generated < 40 * DOORS, "%u nodes", path->generated);
    tl_search_destroy(search);
    tl_world_destroy(grid);
    free(blocked);
}

TEST(a_grid_with_too_many_corners_for_a_mesh_is_searched_without_one) {
    Meter meter = {0};
    World *grid = field_of_posts(1500, 2, &(tl_Allocator){resize_metered, &meter}), *navmesh;
    meter.largest = 0;
    bool reachable;
    CHECK(tl_is_reachable(grid, 0, (Point){0, 0}, (Point){1, 0}, &reachable, NULL) == TL_TOO_LARGE);
    CHECK(tl_navmesh_from_grid(grid, NULL, &navmesh, NULL) == TL_TOO_LARGE && !navmesh);
    tl_PrepareProgress progress;
    CHECK_OK(tl_prepare(grid, &(tl_PrepareDef){0, SIZE_MAX}, &progress, &error));
    CHECK(progress.state == TL_DECLINED && meter.largest == 0);
    Search *search = tl_search_create(grid);
    const tl_Path *path = find(search, "auto", (Point){0.5, 1.5}, (Point){2.5, 1.5});
    CHECK(path->optimal && !grid->spaces);
    CHECK_NEAR(path->distance, 1 + sqrt(2), 1e-12);
    tl_Query round = tl_default_query();
    round.radius = 0.25;
    CHECK(tl_search_run(search, &round, NULL) == TL_TOO_LARGE);
    tl_search_destroy(search);
    tl_world_destroy(grid);
}

// No point is read, so none need be there.
TEST(too_many_points_are_refused_before_anything_is_allocated) {
    Meter meter = {0};
    tl_MeshOptions options = {.allocator = &(tl_Allocator){resize_metered, &meter}};
    tl_Shape room = shape_of_ring(&ROOM), half = {NULL, &(uint32_t){TL_MAX_SHAPE_POINTS / 2}, 1, false},
             huge = {NULL, (uint32_t[]){UINT32_MAX, 2}, 2, false};
    World *world;
    tl_Id id;
    CHECK(tl_navmesh_create(&room, (tl_Shape[]){half, half}, 2, &options, &world, NULL) == TL_TOO_LARGE);
    CHECK(!world && meter.calls == 0);
    CHECK_OK(tl_navmesh_create(&room, &room, 1, &options, &world, &error));
    meter.calls = 0;
    CHECK(tl_navmesh_add_obstacle(world, &huge, &id, NULL) == TL_TOO_LARGE);
    CHECK(tl_navmesh_move_obstacle(world, 1, &huge, NULL) == TL_TOO_LARGE);
    CHECK(tl_navmesh_add_region(world, &huge, 2, &id, NULL) == TL_TOO_LARGE);
    CHECK(meter.calls == 0);
    tl_world_destroy(world);
}

TEST(an_index_far_too_large_is_refused_early_and_only_once) {
    Meter meter = {0};
    World *grid = field_of_posts(1024, 16, &(tl_Allocator){resize_metered, &meter});
    Search *search = tl_search_create(grid);
    tl_Query query = tl_default_query();
    query.goal = (Point){799, 799};
    CHECK_OK(tl_search_run(search, &query, &error));
    for (int i = 0; i < 2; i++) {
        query.algorithm = tl_algorithm_named(i ? "hubs" : "visibility");
        CHECK(tl_search_run(search, &query, NULL) == TL_TOO_LARGE);
        CHECK(meter.largest < 4 << 20);
        meter.calls = 0;
        CHECK(tl_search_run(search, &query, NULL) == TL_TOO_LARGE);
        CHECK(meter.calls == 0);
    }
    CHECK_OK(tl_grid_set_blocked(grid, 5, 5, true, &error));
    CHECK(grid->spaces->attachments[HUB_INDEX].refused_below == 0);
    tl_search_destroy(search);
    tl_world_destroy(grid);
}
