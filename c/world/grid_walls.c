#include "world/grid_walls.h"

typedef struct Traced {
    Points points;
    ARRAY(GridCorner) corners;
    Indices last_in_column; // zeroed
    Indices runs;           // pairs of corners, once they are listed
} Traced;

// The four cells round a grid point make a corner unless they are alike, or split evenly along a line.
static uint64_t corner_bits(uint64_t before_above, uint64_t above, uint64_t before, uint64_t here) {
    return (before_above ^ above ^ before ^ here) | ((before_above ^ above) & (before_above ^ before));
}

static uint64_t corners_from(const Grid *grid, int32_t x, int32_t y) {
    const BitLines *rows = &grid->rows;
    return corner_bits(bits_from(rows, y - 1, x - 1), bits_from(rows, y - 1, x), bits_from(rows, y, x - 1),
                       bits_from(rows, y, x));
}

uint32_t grid_count_corners(const Grid *grid) {
    uint32_t count = 0;
    for (int32_t y = 0; y <= grid->height; y++)
        for (int32_t x = 0; x <= grid->width; x += 64)
            count += (uint32_t)__builtin_popcountll(corners_from(grid, x, y));
    return count;
}

// Whether a wall runs one step from the grid point, toward +x or +y.
static bool wall_from(const Grid *grid, Cell at, Cell step) {
    return grid_open(grid, at.x, at.y) != grid_open(grid, at.x - step.y, at.y - step.x);
}

static bool trace_corners(const Grid *grid, Memory *memory, Traced *traced) {
    const BitLines *rows = &grid->rows;
    for (int32_t y = 0; y <= grid->height; y++) {
        uint64_t most = (uint64_t)traced->points.count + (uint32_t)grid->width + 1;
        if (!array_reserve(memory, &traced->points, most) || !array_reserve(memory, &traced->corners, most))
            return false;
        for (int32_t x = 0; x <= grid->width; x += 64) {
            uint64_t before_above = bits_from(rows, y - 1, x - 1), above = bits_from(rows, y - 1, x);
            uint64_t before = bits_from(rows, y, x - 1), here = bits_from(rows, y, x);
            for (uint64_t bits = corner_bits(before_above, above, before, here); bits; bits &= bits - 1) {
                int bit = __builtin_ctzll(bits);
                uint64_t walls = ((before_above ^ before) >> bit & 1) * WALL_BEFORE |
                                 ((before_above ^ above) >> bit & 1) * WALL_ABOVE |
                                 ((before ^ here) >> bit & 1) * WALL_BELOW;
                traced->corners.items[traced->points.count] =
                    (GridCorner){(uint16_t)(x + bit), (uint16_t)walls};
                traced->points.items[traced->points.count++] = grid_to_world(grid, x + bit, y);
            }
        }
    }
    return array_extend(memory, &traced->last_in_column, grid->width + 1, 0);
}

static bool list_runs(Memory *memory, Traced *traced) {
    Indices *runs = &traced->runs;
    if (!array_reserve(memory, runs, 4 * (uint64_t)traced->points.count)) return false;
    for (uint32_t i = 0; i < traced->points.count; i++) {
        GridCorner corner = traced->corners.items[i];
        for (uint32_t wall = WALL_BEFORE; wall <= WALL_ABOVE; wall++) {
            runs->items[runs->count] =
                wall == WALL_BEFORE ? i - 1 : traced->last_in_column.items[corner.column];
            runs->items[runs->count + 1] = i;
            runs->count += corner.walls & wall ? 2 : 0;
        }
        traced->last_in_column.items[corner.column] = i;
    }
    return true;
}

static void free_traced(Memory *memory, Traced *traced) {
    array_free(memory, &traced->points);
    array_free(memory, &traced->corners);
    array_free(memory, &traced->last_in_column);
    array_free(memory, &traced->runs);
}

bool grid_list_walls(const Grid *grid, Memory *memory, Segments *walls) {
    Traced traced = {0};
    bool ok = trace_corners(grid, memory, &traced) && list_runs(memory, &traced) &&
              array_reserve(memory, walls, walls->count + traced.runs.count / 2);
    for (uint32_t i = 0; ok && i < traced.runs.count; i += 2)
        walls->items[walls->count++] = (Segment){traced.points.items[traced.runs.items[i]],
                                                 traced.points.items[traced.runs.items[i + 1]]};
    free_traced(memory, &traced);
    return ok;
}

// Unless a restored triangulation was edited, its vertices are the corners in order.
static uint32_t vertex_of_corner(Triangulation *t, const Traced *traced, uint32_t corner) {
    Point point = traced->points.items[corner];
    uint32_t vertex = FRAME_CORNERS + corner;
    if (vertex >= t->points.count || t->outgoing.items[vertex] == NONE ||
        !same_point(t->points.items[vertex], point))
        vertex = triangulation_vertex_at(t, point);
    if (vertex == NONE) t->status = TL_INCONSISTENT;
    return vertex;
}

// At most two runs start at a corner, and nearly all are edges of the triangulation already.
static NOINLINE void constrain_runs(Triangulation *t, const Traced *traced) {
    Indices ends = {0};
    if (!array_extend(t->memory, &ends, 2 * (uint64_t)t->points.count, 0xff)) t->status = TL_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < traced->runs.count && t->status == TL_OK; i += 2) {
        uint32_t from = vertex_of_corner(t, traced, traced->runs.items[i]),
                 to = vertex_of_corner(t, traced, traced->runs.items[i + 1]);
        if (2 * (uint64_t)from < ends.count) ends.items[2 * from + (ends.items[2 * from] != NONE)] = to;
    }
    if (t->status == TL_OK) triangulation_constrain_existing(t, ends.items);
    for (uint32_t i = 0; i < ends.count; i++)
        if (ends.items[i] != NONE) triangulation_constrain(t, i / 2, ends.items[i], BOUNDARY_KEY, false);
    array_free(t->memory, &ends);
}

void grid_triangulate(const Grid *grid, Triangulation *t) {
    Traced traced = {0};
    bool is_new = t->points.count == FRAME_CORNERS;
    if (!trace_corners(grid, t->memory, &traced) || !(is_new || list_runs(t->memory, &traced)))
        t->status = TL_OUT_OF_MEMORY;
    else if (is_new)
        triangulation_sweep(t, &traced.points, traced.corners.items, traced.last_in_column.items);
    else
        constrain_runs(t, &traced);
    free_traced(t->memory, &traced);
    triangulation_settle(t);
}

// The runs that touch a cell's four grid points: at most three on each of its four lines.
typedef struct NearbyRuns {
    Cell from[12], to[12];
    int count;
} NearbyRuns;

static bool is_grid_corner(const Grid *grid, Cell at) { return corners_from(grid, at.x, at.y) & 1; }
static Cell stepped(Cell at, Cell step, int32_t by) { return (Cell){at.x + by * step.x, at.y + by * step.y}; }

static bool has_run(const NearbyRuns *runs, Cell from, Cell to) {
    for (int i = 0; i < runs->count; i++)
        if (runs->from[i].x == from.x && runs->from[i].y == from.y && runs->to[i].x == to.x &&
            runs->to[i].y == to.y)
            return true;
    return false;
}

static NearbyRuns runs_near(const Grid *grid, Cell cell) {
    NearbyRuns runs = {.count = 0};
    for (int i = 0; i < 12; i++) {
        Cell step = {i < 6, i >= 6}, across = {step.y, step.x};
        Cell from = stepped(stepped(cell, across, i / 3 % 2), step, i % 3 - 1), to = stepped(from, step, 1);
        if (!wall_from(grid, from, step)) continue;
        while (!is_grid_corner(grid, from)) from = stepped(from, step, -1);
        while (!is_grid_corner(grid, to)) to = stepped(to, step, 1);
        if (has_run(&runs, from, to)) continue;
        runs.from[runs.count] = from;
        runs.to[runs.count++] = to;
    }
    return runs;
}

static uint32_t vertex_at(const Grid *grid, const Triangulation *t, Cell at) {
    return triangulation_vertex_at(t, grid_to_world(grid, at.x, at.y));
}

static void change_runs(const Grid *grid, Triangulation *t, const NearbyRuns *runs, const NearbyRuns *except,
                        bool lay) {
    for (int i = 0; i < runs->count && t->status == TL_OK; i++) {
        if (has_run(except, runs->from[i], runs->to[i])) continue;
        uint32_t from = vertex_at(grid, t, runs->from[i]), to = vertex_at(grid, t, runs->to[i]);
        (lay ? triangulation_constrain : triangulation_release)(t, from, to, BOUNDARY_KEY, false);
    }
}

void grid_set_and_retriangulate(Grid *grid, Triangulation *t, Cell cell, bool open) {
    NearbyRuns before = runs_near(grid, cell);
    grid_set(grid, cell.x, cell.y, open);
    NearbyRuns after = runs_near(grid, cell);
    change_runs(grid, t, &before, &after, false);
    for (int32_t i = 0; i < 4 && t->status == TL_OK; i++) {
        Cell at = {cell.x + i % 2, cell.y + i / 2};
        uint32_t vertex = vertex_at(grid, t, at);
        if (vertex != NONE && !is_grid_corner(grid, at)) triangulation_remove_vertex(t, vertex);
        if (vertex == NONE && is_grid_corner(grid, at))
            triangulation_new_vertex(t, grid_to_world(grid, at.x, at.y), 0);
    }
    triangulation_insert_pending(t);
    change_runs(grid, t, &after, &before, true);
    triangulation_settle(t);
}
