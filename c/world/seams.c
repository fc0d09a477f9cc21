#include "world/seams.h"

#include "geometry/convex_partition.h"

enum { MAX_CELL_POLYGONS = 1 << 20 };

// The cells from `min` up to, but not including, `max`, by axis.
typedef struct Rectangle {
    int32_t min[2], max[2];
} Rectangle;

// A grid that is being covered with rectangles.
typedef struct Cover {
    World *world;
    const Grid *grid;
    uint8_t *taken;   // by cell
    int32_t *heights; // by column: how many free cells end at the row being swept
} Cover;

// A rectangle's other two sides are walls, or are laid by its neighbours.
static bool add_seams(World *world, const Grid *grid, Rectangle r) {
    Point corner = grid_to_world(grid, r.min[0], r.min[1]),
          opposite = grid_to_world(grid, r.max[0], r.max[1]);
    return array_push(&world->memory, &world->seams, (Segment){corner, {opposite.x, corner.y}}) &&
           array_push(&world->memory, &world->seams, (Segment){corner, {corner.x, opposite.y}});
}

static tl_Status plan_cells(World *world, const Grid *grid, tl_Error *error) {
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            if (!grid_open(grid, x, y)) continue;
            if (world->seams.count == 2 * MAX_CELL_POLYGONS)
                return fail(error, TL_TOO_LARGE,
                            "partition \"cells\" takes at most %d open cells; \"rectangles\" has no limit",
                            MAX_CELL_POLYGONS);
            if (!add_seams(world, grid, (Rectangle){{x, y}, {x + 1, y + 1}})) return out_of_memory(error);
        }
    }
    return TL_OK;
}

static bool is_free(const Cover *cover, int32_t x, int32_t y) {
    return grid_open(cover->grid, x, y) && !cover->taken[y * cover->grid->width + x];
}

// Moves one of the four sides out by a cell, if there is room.
static bool grow(const Cover *cover, Rectangle *r, int side) {
    int axis = side % 2;
    int32_t cell[2];
    cell[axis] = side < 2 ? r->max[axis] : r->min[axis] - 1;
    for (cell[!axis] = r->min[!axis]; cell[!axis] < r->max[!axis]; cell[!axis]++)
        if (!is_free(cover, cell[0], cell[1])) return false;
    r->max[axis] += side < 2;
    r->min[axis] -= side >= 2;
    return true;
}

static bool grow_and_take(Cover *cover, Rectangle r) {
    for (int side = 0, stuck = 0; stuck != 15; side = (side + 1) % 4)
        if (!(stuck >> side & 1) && !grow(cover, &r, side)) stuck |= 1 << side;
    size_t width = (size_t)(r.max[0] - r.min[0]);
    for (int32_t y = r.min[1]; y < r.max[1]; y++)
        memset(&cover->taken[y * cover->grid->width + r.min[0]], true, width);
    memset(&cover->heights[r.min[0]], 0, width * sizeof(int32_t));
    return add_seams(cover->world, cover->grid, r);
}

// Sweeps the grid for free squares of one size, and takes the rectangle that each grows into.
static bool take_squares(Cover *cover, int32_t size) {
    memset(cover->heights, 0, (size_t)cover->grid->width * sizeof(int32_t));
    for (int32_t y = 0; y < cover->grid->height; y++) {
        for (int32_t x = 0, tall_columns = 0; x < cover->grid->width; x++) {
            cover->heights[x] = is_free(cover, x, y) ? cover->heights[x] + 1 : 0;
            tall_columns = cover->heights[x] >= size ? tall_columns + 1 : 0;
            if (tall_columns < size) continue;
            if (!grow_and_take(cover, (Rectangle){{x + 1 - size, y + 1 - size}, {x + 1, y + 1}}))
                return false;
            tall_columns = 0;
        }
    }
    return true;
}

// Greedy: the largest squares go first, so that open ground becomes a few fat rectangles.
static tl_Status plan_rectangles(World *world, const Grid *grid, tl_Error *error) {
    size_t width = (size_t)grid->width, cells = width * (size_t)grid->height;
    Memory *memory = &world->memory;
    Cover cover = {world, grid, memory_take(memory, cells, 1), memory_take(memory, width, sizeof(int32_t))};
    bool ok = cover.taken && cover.heights;
    for (int32_t size = (int32_t)lesser(grid->width, grid->height); ok && size > 0; size = size * 3 / 4)
        ok = take_squares(&cover, size);
    memory_give(memory, cover.taken, cells, 1);
    memory_give(memory, cover.heights, width, sizeof(int32_t));
    return ok ? TL_OK : out_of_memory(error);
}

// Joins edges, given in any order and direction, end to end. False unless they make exactly one ring.
static bool chain_edges(const Segments *edges, Points *ring) {
    Point at = edges->items[0].from;
    for (uint32_t last = NONE; ring->count < edges->count;) {
        uint32_t next = 0;
        while (next < edges->count && (next == last || !(same_point(edges->items[next].from, at) ||
                                                         same_point(edges->items[next].to, at))))
            next++;
        if (next == edges->count) return false;
        ring->items[ring->count++] = at;
        at = same_point(edges->items[next].from, at) ? edges->items[next].to : edges->items[next].from;
        last = next;
    }
    return same_point(at, ring->items[0]);
}

static tl_Status plan_optimal(World *world, tl_Error *error) {
    if (world->boundary.count > MAX_PARTITIONED_VERTICES)
        return fail(error, TL_TOO_LARGE, "partition \"optimal\" takes at most %d vertices, not %u",
                    MAX_PARTITIONED_VERTICES, world->boundary.count);
    Point vertices[MAX_PARTITIONED_VERTICES];
    Points ring = {vertices, 0, MAX_PARTITIONED_VERTICES};
    if (world->obstacles.count > 0 || world->boundary.count == 0 || !chain_edges(&world->boundary, &ring) ||
        !is_simple_ring(&ring))
        return fail(error, TL_UNSUPPORTED,
                    "partition \"optimal\" takes one ring that neither crosses nor touches itself, with no "
                    "holes, obstacles or walls; \"merged\" takes any");
    return partition_optimally(&world->memory, &ring, &world->seams) ? TL_OK : out_of_memory(error);
}

tl_Status plan_seams(World *world, const Grid *source, tl_Error *error) {
    if (world->partition == TL_PARTITION_OPTIMAL) return plan_optimal(world, error);
    bool by_cells = world->partition == TL_PARTITION_CELLS;
    if (!by_cells && world->partition != TL_PARTITION_RECTANGLES) return TL_OK;
    if (!source)
        return fail(error, TL_UNSUPPORTED, "partition \"%s\" is only for a navmesh made from a grid",
                    by_cells ? "cells" : "rectangles");
    return by_cells ? plan_cells(world, source, error) : plan_rectangles(world, source, error);
}
