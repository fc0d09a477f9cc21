// Making, reading and editing cells, graphs and voxels, with each allocation failing in turn.
#include "stingy.h"

#include "tautline/abstraction.h"
#include "tautline/save.h"
#include "tautline/voxel.h"

static void check_loads_the_same(World *world, const tl_Allocator *allocator) {
    static uint8_t bytes[1 << 16];
    size_t size;
    World *loaded;
    PERSIST(tl_world_save(world, (tl_Notes){NULL, 0}, bytes, sizeof bytes, &size, NULL));
    PERSIST(tl_world_load(bytes, size, allocator, &loaded, NULL, NULL));
    CHECK(saved_checksum(loaded) == saved_checksum(world));
    tl_world_destroy(loaded);
    tl_world_destroy(world);
}

static void write_each_layer(World *world) {
    for (tl_Layer layer = 0; layer <= TL_LAYER_ADDED; layer++) {
        PERSIST_ON(world, tl_layer_write(world, layer, 1, 3, (double[]){1, 2, 3}, NULL));
        CHECK(tl_layer_read(world, layer, 3) == 3);
    }
}

static void edit_tiles(const tl_Allocator *allocator) {
    for (tl_Tiling tiling = TL_SQUARES; tiling <= TL_TRIANGLES; tiling++) {
        World *grid;
        tl_Id id;
        uint32_t size;
        PERSIST(tl_grid_create(&(tl_GridDef){4, 3, {1, 1}, .allocator = allocator, .tiling = tiling}, &grid,
                               NULL));
        PERSIST_ON(grid, tl_grid_clearance(grid, 0, 0, &size, NULL));
        CHECK(size == 3);
        PERSIST_ON(grid, tl_grid_set_blocked(grid, 1, 1, true, NULL));
        uint32_t sizes[TL_MAX_LEVELS] = {11};
        if (tiling == TL_SQUARES) PERSIST_ON(grid, tl_abstraction_sizes(grid, 0, sizes, NULL));
        CHECK(sizes[0] == 11);
        write_each_layer(grid);
        for (uint32_t to = 1; to < 11; to++)
            PERSIST_ON(grid, tl_grid_add_link(grid, &(tl_CellLinkDef){0, to, 2, false, true}, &id, NULL));
        CHECK(id == 10);
        PERSIST_ON(grid, tl_world_set_link_enabled(grid, 1, false, NULL));
        PERSIST_ON(grid, tl_world_remove_link(grid, id, NULL));
        check_loads_the_same(grid, allocator);
    }
}

static void edit_a_graph(const tl_Allocator *allocator) {
    World *graph = tl_graph_create(allocator);
    if (!graph) graph = tl_graph_create(allocator);
    for (uint32_t node = 0; node < 24; node++) {
        PERSIST_ON(graph, tl_graph_put_node(graph, node, (double[]){node, 0, 0}, NULL));
        PERSIST_ON(graph, tl_graph_put_edge(graph, 0, node, -1, true, NULL));
        if (node == 4) write_each_layer(graph);
    }
    PERSIST_ON(graph, tl_layer_write(graph, TL_LAYER_COST, 0, 24, NULL, NULL));
    PERSIST_ON(graph, tl_layer_write(graph, TL_LAYER_HEIGHT, 3, 3, (double[]){7, 8, 9}, NULL));
    PERSIST_ON(graph, tl_graph_set_blocked(graph, 5, true, NULL));
    PERSIST_ON(graph, tl_graph_remove_node(graph, 3, NULL));
    CHECK(tl_graph_edge_cost(graph, 23, 0) == 23 && tl_graph_edge_cost(graph, 0, 3) == INFINITY);
    // A loaded layer has a value for every node, and a saved one only for those before its last write.
    for (tl_Layer layer = 0; layer <= TL_LAYER_ADDED; layer++)
        PERSIST_ON(graph, tl_layer_write(graph, layer, 23, 1, (double[]){4}, NULL));
    check_loads_the_same(graph, allocator);
}

static void edit_voxels(const tl_Allocator *allocator) {
    World *sky;
    PERSIST(
        tl_voxels_create(&(tl_VoxelDef){{1, 1, 1}, .size = {30, 2, 2}, .allocator = allocator}, &sky, NULL));
    for (int32_t x = 0; x < 30; x += 8) {
        PERSIST_ON(sky, tl_voxels_set_blocked(sky, (int32_t[]){x, 0, 0}, true, NULL));
        PERSIST_ON(sky, tl_voxels_set_cost(sky, (int32_t[]){x, 1, 0}, 2, NULL));
    }
    CHECK(tl_voxels_is_blocked(sky, (int32_t[]){24, 0, 0}) &&
          tl_voxels_cost(sky, (int32_t[]){24, 1, 0}) == 2);
    check_loads_the_same(sky, allocator);
}

static void count_walls(void *count, const Point *points, uint32_t size) {
    (void)points;
    *(uint32_t *)count += size == 2;
}

static void read_each_polygon_format(const tl_Allocator *allocator) {
    static const struct {
        const char *text;
        uint32_t walls;
    } files[] = {
        {"mesh 2 3 1  0 0 2 0 -1  4 0 2 0 -1  0 3 2 0 -1  3 0 1 2 -1 -1 -1", 3},
        {"mesh 3 4 2  0 0 4 0 4 3 0 3  1 3 1 2 3 2 0 0  1 3 1 3 4 0 1 0", 4},
        {"poly 1 2  4 0 0 9 0 9 9 0 9  3 2 2 7 3 4.5 8", 7},
        {"polygon 1 2 1  4 0 0 9 0 9 9 0 9  3 4 4 5 4 5 5  4 2 2 7 2 7 7 2 7", 11},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        World *navmesh;
        uint32_t walls = 0;
        tl_MeshOptions options = {.allocator = allocator};
        PERSIST(tl_navmesh_parse(files[i].text, strlen(files[i].text), &options, &navmesh, NULL));
        PERSIST_ON(navmesh, tl_world_polygons(navmesh, 0, count_walls, &walls, NULL));
        PERSIST_ON(navmesh, tl_world_walls(navmesh, 0, count_walls, &walls, NULL));
        CHECK(walls == files[i].walls);
        check_loads_the_same(navmesh, allocator);
    }
}

TEST(a_failed_allocation_leaves_tiles_as_they_were) { fail_each_allocation(edit_tiles); }
TEST(a_failed_allocation_leaves_a_graph_as_it_was) { fail_each_allocation(edit_a_graph); }
TEST(a_failed_allocation_leaves_voxels_as_they_were) { fail_each_allocation(edit_voxels); }
TEST(each_polygon_format_survives_the_failure_of_any_allocation) {
    fail_each_allocation(read_each_polygon_format);
}
