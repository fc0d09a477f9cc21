#include "worlds.h"

static double open_area(World *world, double radius) {
    Space *space;
    CHECK_OK(world_space(world, radius, &space, &error));
    const Triangulation *t = &space->triangulation;
    double area = 0;
    for (uint32_t edge = 0; edge < t->edges.count; edge += 3)
        if (is_open(t, edge / 3)) area += orient(tail_of(t, edge), head_of(t, edge), apex_of(t, edge)) / 2;
    return area;
}

static uint32_t vertex_count(const World *world) {
    return world->spaces->triangulation.points.count - world->spaces->triangulation.spare_vertices.count;
}

static void check_edited(World *world, Search *search, double radius, Random *random) {
    CHECK_OK(tl_world_validate(world, &error));
    tl_Query query = tl_default_query();
    query.radius = radius;
    query.start = awkward_point(world, radius, random);
    query.goal = awkward_point(world, radius, random);
    check_query(search, &query);
}

static void check_same_space(World *edited, World *fresh, double radius) {
    double extent = box_extent(edited->bounds);
    CHECK_NEAR(open_area(edited, radius), open_area(fresh, radius), 1e-7 * extent * extent);
    tl_world_destroy(fresh);
}

TEST(a_grid_repairs_its_mesh_to_match_a_fresh_one) {
    for (Random seed = {0}; seed.state < rounds(60); seed.state++) {
        Random random = seed;
        World *grid = random_grid(&random, 10), *fresh;
        Search *search = tl_search_create(grid);
        double radius = seed.state % 4 == 0 ? grid->grid.cell_size.x / 2 : 0;
        for (int edit = 0; edit < 30; edit++) {
            check_edited(grid, search, radius, &random);
            int32_t x = (int32_t)random_below(&random, (uint32_t)grid->grid.width);
            int32_t y = (int32_t)random_below(&random, (uint32_t)grid->grid.height);
            CHECK_OK(tl_grid_set_blocked(grid, x, y, random_below(&random, 3) == 0, &error));
            CHECK_THAT(grid->spaces, "the mesh was dropped, not repaired");
            CHECK_OK(tl_navmesh_from_grid(grid, NULL, &fresh, &error));
            CHECK(vertex_count(grid) == vertex_count(fresh));
            check_same_space(grid, fresh, radius);
        }
        tl_search_destroy(search);
        tl_world_destroy(grid);
    }
}

TEST(islands_agree_with_the_mesh_through_edits) {
    for (Random seed = {0}; seed.state < rounds(100); seed.state++) {
        Random random = seed;
        World *world = random_grid(&random, 7);
        const Grid *grid = &world->grid;
        for (int edit = 0; edit < 200; edit++) {
            Cell cells[3];
            for (int i = 0; i < 3; i++) {
                cells[i].x = (int32_t)random_below(&random, (uint32_t)grid->width);
                cells[i].y = (int32_t)random_below(&random, (uint32_t)grid->height);
            }
            CHECK_OK(
                tl_grid_set_blocked(world, cells[2].x, cells[2].y, random_below(&random, 5) < 2, &error));
            if (!grid_open(grid, cells[0].x, cells[0].y) || !grid_open(grid, cells[1].x, cells[1].y))
                continue;
            bool by_mesh, kept[2], fresh;
            CHECK_OK(tl_is_reachable(world, 0, grid_to_world(grid, cells[0].x + 0.5, cells[0].y + 0.5),
                                     grid_to_world(grid, cells[1].x + 0.5, cells[1].y + 0.5), &by_mesh,
                                     &error));
            for (int i = 0; i < 2; i++)
                CHECK(islands_connect(&world->islands[i], grid, &world->memory, i, cells[0], cells[1],
                                      &kept[i]));
            Islands islands = {0};
            CHECK(islands_connect(&islands, grid, &world->memory, true, cells[0], cells[1], &fresh));
            islands_free(&islands, &world->memory);
            CHECK(kept[0] == by_mesh && kept[1] == fresh);
        }
        tl_world_destroy(world);
    }
}

typedef struct Heaped {
    Ring rings[12];
    tl_Id ids[12];
    uint32_t count;
} Heaped;

static void edit_at_random(World *world, const Scatter *scatter, Heaped *heap) {
    uint32_t which = random_below(scatter->random, 12);
    Ring ring = scattered_ring(scatter);
    tl_Shape shape = shape_of_ring(&ring);
    if (which >= heap->count) {
        heap->rings[heap->count] = ring;
        CHECK_OK(tl_navmesh_add_obstacle(world, &shape, &heap->ids[heap->count++], &error));
    } else if (random_below(scatter->random, 2)) {
        ring.open = heap->rings[which].open;
        heap->rings[which] = ring;
        CHECK_OK(tl_navmesh_move_obstacle(world, heap->ids[which], &shape, &error));
    } else {
        CHECK_OK(tl_navmesh_remove_obstacle(world, heap->ids[which], &error));
        heap->rings[which] = heap->rings[--heap->count];
        heap->ids[which] = heap->ids[heap->count];
    }
}

TEST(a_navmesh_repairs_itself_and_ends_as_it_began) {
    uint32_t edits = 0, rebuilds = 0;
    for (Random seed = {0}; seed.state < rounds(60); seed.state++) {
        Random random = seed;
        Scatter scatter = random_scatter(&random);
        Ring boundary = scattered_boundary(&scatter);
        World *world = heap_world(&boundary, NULL, 0, TL_PARTITION_MERGED);
        Search *search = tl_search_create(world);
        uint32_t vertices = vertex_count(world);
        double radius = seed.state % 6 == 0 ? fabs(scatter.turn.x) / 2 : 0;
        Heaped heap = {.count = 0};
        for (int edit = 0; edit < 30; edit++, edits++) {
            check_edited(world, search, radius, &random);
            edit_at_random(world, &scatter, &heap);
            rebuilds += !world->spaces || (radius > 0 && !world->spaces->next);
            check_same_space(world, heap_world(&boundary, heap.rings, heap.count, TL_PARTITION_MERGED),
                             radius);
        }
        while (heap.count > 0) CHECK_OK(tl_navmesh_remove_obstacle(world, heap.ids[--heap.count], &error));
        CHECK_OK(tl_world_validate(world, &error));
        CHECK(vertex_count(world) == vertices);
        tl_search_destroy(search);
        tl_world_destroy(world);
    }
    CHECK_THAT(rebuilds <= edits / 1000, "%u of %u edits fell back to a rebuild", rebuilds, edits);
}

TEST(many_points_on_a_small_circle_make_a_sound_mesh) {
    enum { COUNT = 1500 };
    static Point circle[COUNT];
    for (int i = 0; i < COUNT; i++)
        circle[i] =
            (Point){0.01 * cos(i * 6.283185307179586 / COUNT), 0.01 * sin(i * 6.283185307179586 / COUNT)};
    const Ring square = {{{-900, -900}, {900, -900}, {900, 900}, {-900, 900}}, 4, false};
    tl_Shape boundary = shape_of_ring(&square), obstacle = {circle, (uint32_t[]){COUNT}, 1, false};
    World *world;
    CHECK_OK(tl_navmesh_create(&boundary, &obstacle, 1, NULL, &world, &error));
    CHECK_OK(tl_world_validate(world, &error));
    CHECK_NEAR(open_area(world, 0), 1800.0 * 1800 - 3.14159e-4, 1e-6);
    CHECK_OK(tl_navmesh_remove_obstacle(world, 1, &error));
    CHECK(vertex_count(world) == FRAME_CORNERS + 4);
    tl_world_destroy(world);
}

TEST(a_mesh_stays_sound_when_edits_have_its_portals_laid_out_afresh) {
    Random random = {1};
    tl_GridDef def = tl_default_grid_def();
    def.width = def.height = 64;
    World *grid;
    CHECK_OK(tl_grid_create(&def, &grid, &error));
    CHECK_OK(tl_world_validate(grid, &error));
    uint32_t layouts = 0;
    for (int edit = 0; edit < 1500; edit++) {
        int32_t x = (int32_t)random_below(&random, 64), y = (int32_t)random_below(&random, 64);
        if (tl_grid_is_blocked(grid, x, y)) continue;
        CHECK_OK(tl_grid_set_blocked(grid, x, y, true, &error));
        if (grid->spaces->mesh.portals_removed > 0) continue;
        layouts++;
        CHECK_OK(tl_world_validate(grid, &error));
    }
    CHECK(layouts > 10);
    tl_world_destroy(grid);
}
