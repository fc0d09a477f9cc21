#include "worlds.h"

#include "geometry/convex_partition.h"

enum { MOST_VERTICES = 11 };

typedef struct Outlined {
    Point at[MOST_VERTICES];
    uint32_t size;
} Outlined;

static uint32_t polygon_count(const World *world) {
    return world->spaces->mesh.polygons.count - world->spaces->mesh.spare_polygons.count;
}

static tl_Status make_optimal(const Point *points, uint32_t size, World **world) {
    return tl_navmesh_create(&(tl_Shape){points, &size, 1, false}, NULL, 0,
                             &(tl_MeshOptions){.partition = TL_PARTITION_OPTIMAL}, world, NULL);
}

static Point vertex(const Outlined *ring, uint32_t i) { return ring->at[i % ring->size]; }

static double twice_area(const Outlined *ring) {
    double area = 0;
    for (uint32_t i = 0; i < ring->size; i++) area += cross(vertex(ring, i), vertex(ring, i + 1));
    return area;
}

static Outlined part_of_ring(const Outlined *ring, uint32_t first, uint32_t last) {
    Outlined part = {.size = 0};
    for (uint32_t i = first; i <= last; i++) part.at[part.size++] = vertex(ring, i);
    return part;
}

static bool is_simple_and_turns_left(Outlined ring) {
    return twice_area(&ring) > 0 && is_simple_ring(&(Points){ring.at, ring.size, ring.size});
}

// Some diagonal must end at any given reflex vertex, so this tries them all.
static uint32_t fewest_pieces(const Outlined *ring) {
    uint32_t from = 1, fewest = MOST_VERTICES;
    while (orient(vertex(ring, from - 1), vertex(ring, from), vertex(ring, from + 1)) >= 0)
        if (++from > ring->size) return 1;
    for (uint32_t to = from + 2; to + 2 <= from + ring->size; to++) {
        Outlined one = part_of_ring(ring, from, to), other = part_of_ring(ring, to, from + ring->size);
        if (!is_simple_and_turns_left(one) || !is_simple_and_turns_left(other)) continue;
        uint32_t pieces = fewest_pieces(&one) + fewest_pieces(&other);
        if (pieces < fewest) fewest = pieces;
    }
    return fewest;
}

// Grown a vertex at a time on a small lattice, where many points fall in line.
static Outlined random_simple_ring(Random *random) {
    uint32_t side = 4 + random_below(random, 6), size = 4 + random_below(random, MOST_VERTICES - 3);
    Outlined ring = {{{1, 1}, {2, 1}, {1, 2}}, 3};
    for (int tries = 0; tries < 400 && ring.size < size; tries++) {
        uint32_t first = random_below(random, ring.size), x = random_below(random, side);
        Outlined grown = part_of_ring(&ring, first, first + ring.size - 1);
        grown.at[grown.size++] = (Point){x, random_below(random, side)};
        if (is_simple_and_turns_left(grown)) ring = grown;
    }
    return ring;
}

TEST(the_optimal_partition_has_as_few_pieces_as_brute_force_finds) {
    for (Random seed = {0}; seed.state < rounds(1500); seed.state++) {
        Random random = seed;
        Outlined ring = random_simple_ring(&random);
        uint32_t fewest = fewest_pieces(&ring);
        for (uint32_t i = 0; seed.state % 2 && i < ring.size; i++) ring.at[i].x *= -1;
        World *world;
        CHECK(make_optimal(ring.at, ring.size, &world) == TL_OK);
        CHECK_OK(tl_world_validate(world, &error));
        CHECK_THAT(polygon_count(world) == fewest, "seed %u gives %u pieces, not %u", (unsigned)seed.state,
                   polygon_count(world), fewest);
        tl_world_destroy(world);
    }
}

TEST(the_optimal_partition_refuses_all_but_one_small_simple_ring) {
    World *world;
    CHECK(make_optimal((Point[]){{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 4, &world) == TL_UNSUPPORTED);
    CHECK(make_optimal((Point[]){{0, 0}, {4, 0}, {4, 3}, {2, 0}, {0, 3}}, 5, &world) == TL_UNSUPPORTED);
    CHECK(make_optimal((Point[]){{0, 0}, {1, 1}}, 2, &world) == TL_UNSUPPORTED);
    const Point holed[] = {{0, 0}, {9, 0}, {0, 9}, {1, 1}, {2, 1}, {1, 2}};
    CHECK(tl_navmesh_create(&(tl_Shape){holed, (uint32_t[]){3, 3}, 2, false}, NULL, 0,
                            &(tl_MeshOptions){.partition = TL_PARTITION_OPTIMAL}, &world,
                            NULL) == TL_UNSUPPORTED);
    static Point parabola[501];
    for (int i = 0; i < 501; i++) parabola[i] = (Point){i, i * i};
    CHECK(make_optimal(parabola, 501, &world) == TL_TOO_LARGE);
}

static World *mesh_of_grid(const World *grid, tl_Partition partition) {
    World *world;
    CHECK_OK(tl_navmesh_from_grid(grid, &(tl_MeshOptions){.partition = partition}, &world, &error));
    CHECK_OK(tl_world_validate(world, &error));
    return world;
}

static void check_upright(void *context, const Point *ring, uint32_t size) {
    (void)context;
    for (uint32_t i = 0; i < size; i++)
        CHECK(ring[i].x == ring[(i + 1) % size].x || ring[i].y == ring[(i + 1) % size].y);
}

TEST(merging_makes_one_polygon_of_each_cell_or_rectangle) {
    for (Random seed = {0}; seed.state < rounds(200); seed.state++) {
        Random random = seed;
        World *grid = random_grid(&random, 16);
        uint32_t open = 0;
        for (int32_t i = 0; i < grid->grid.width * grid->grid.height; i++)
            open += grid_open(&grid->grid, i % grid->grid.width, i / grid->grid.width);
        World *cells = mesh_of_grid(grid, TL_PARTITION_CELLS);
        World *rectangles = mesh_of_grid(grid, TL_PARTITION_RECTANGLES);
        CHECK(polygon_count(cells) == open);
        CHECK(polygon_count(rectangles) == rectangles->seams.count / 2);
        CHECK_OK(tl_world_polygons(rectangles, 0, check_upright, NULL, &error));
        tl_world_destroy(rectangles);
        tl_world_destroy(cells);
        tl_world_destroy(grid);
    }
}

TEST(rectangles_keep_a_room_whole) {
    World *grid = drawn_grid("##.###\n"
                             "#....#\n"
                             ".....#\n"
                             "#.....\n");
    World *world = mesh_of_grid(grid, TL_PARTITION_RECTANGLES);
    CHECK(polygon_count(world) == 4);
    tl_world_destroy(world);
    tl_world_destroy(grid);
}

// Whether the polygons on the two sides of an edge make more than half a turn together at its origin.
static bool is_needed_at_origin(const Mesh *mesh, uint32_t edge) {
    const Triangulation *t = mesh->triangulation;
    uint32_t arriving = edge;
    while (next_on_outline(mesh, arriving) != edge) arriving = next_on_outline(mesh, arriving);
    Point before = tail_of(t, arriving), after = head_of(t, next_on_outline(mesh, twin_of(t, edge)));
    return orient(before, tail_of(t, edge), after) <= 0 && !is_straight(before, tail_of(t, edge), after);
}

TEST(hertel_mehlhorn_leaves_no_inessential_diagonal) {
    for (Random seed = {0}; seed.state < rounds(300); seed.state++) {
        Random random = seed;
        Scatter scatter = random_scatter(&random);
        Ring boundary = scattered_boundary(&scatter), obstacles[8];
        for (int i = 0; i < 8; i++) obstacles[i] = scattered_ring(&scatter);
        World *world = heap_world(&boundary, obstacles, seed.state % 9, TL_PARTITION_HERTEL_MEHLHORN);
        const Mesh *mesh = &world->spaces->mesh;
        const Triangulation *t = mesh->triangulation;
        for (uint32_t edge = 0; edge < t->edges.count; edge++)
            if (is_open(t, edge / 3) && !is_wall(t, edge) && mesh->portal_of.items[edge] != DISSOLVED)
                CHECK_THAT(is_needed_at_origin(mesh, edge) || is_needed_at_origin(mesh, twin_of(t, edge)),
                           "seed %u keeps a needless diagonal", (unsigned)seed.state);
        tl_world_destroy(world);
    }
}
