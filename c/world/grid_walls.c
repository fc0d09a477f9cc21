#include "world/grid_walls.h"

typedef struct Traced {
    Points corners;
    Indices runs; // pairs of corners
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

// Whether a wall runs one step from the grid point, toward +x or +y.
static bool wall_from(const Grid *grid, Cell at, Cell step) {
    return grid_open(grid, at.x, at.y) != grid_open(grid, at.x - step.y, at.y - step.x);
}

static bool add_corner(const Grid *grid, Memory *memory, Traced *traced, uint32_t *last_in_column, Cell at) {
    uint32_t corner = traced->corners.count, above = last_in_column[at.x];
    last_in_column[at.x] = corner;
    if (!array_push(memory, &traced->corners, grid_to_world(grid, at.x, at.y))) return false;
    Indices *runs = &traced->runs;
    if (wall_from(grid, (Cell){at.x - 1, at.y}, (Cell){1, 0}) &&
        !(array_push(memory, runs, corner - 1) && array_push(memory, runs, corner)))
        return false;
    return !wall_from(grid, (Cell){at.x, at.y - 1}, (Cell){0, 1}) ||
           (array_push(memory, runs, above) && array_push(memory, runs, corner));
}

static bool trace_walls(const Grid *grid, Memory *memory, Traced *traced) {
    uint32_t *last_in_column = memory_take(memory, (size_t)grid->width + 1, sizeof(uint32_t));
    bool ok = last_in_column != NULL;
    for (int32_t y = 0; ok && y <= grid->height; y++)
        for (int32_t x = 0; ok && x <= grid->width; x += 64)
            for (uint64_t bits = corners_from(grid, x, y); ok && bits; bits &= bits - 1)
                ok = add_corner(grid, memory, traced, last_in_column, (Cell){x + __builtin_ctzll(bits), y});
    memory_give(memory, last_in_column, (size_t)grid->width + 1, sizeof(uint32_t));
    return ok;
}

static void free_traced(Memory *memory, Traced *traced) {
    array_free(memory, &traced->corners);
    array_free(memory, &traced->runs);
}

bool grid_list_walls(const Grid *grid, Memory *memory, Segments *walls) {
    Traced traced = {0};
    bool ok = trace_walls(grid, memory, &traced) &&
              array_reserve(memory, walls, walls->count + traced.runs.count / 2);
    for (uint32_t i = 0; ok && i < traced.runs.count; i += 2)
        walls->items[walls->count++] = (Segment){traced.corners.items[traced.runs.items[i]],
                                                 traced.corners.items[traced.runs.items[i + 1]]};
    free_traced(memory, &traced);
    return ok;
}

// Unless a restored triangulation was edited, its vertices are the corners in order.
static uint32_t vertex_of_corner(Triangulation *t, const Traced *traced, uint32_t corner) {
    Point point = traced->corners.items[corner];
    uint32_t vertex = FRAME_CORNERS + corner;
    if (vertex >= t->points.count || t->outgoing.items[vertex] == NONE ||
        !same_point(t->points.items[vertex], point))
        vertex = triangulation_vertex_at(t, point);
    if (vertex == NONE) t->status = TL_INCONSISTENT;
    return vertex;
}

// At most two runs start at a corner, and nearly all are edges of the triangulation already.
static void constrain_runs(Triangulation *t, const Traced *traced) {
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
    if (!trace_walls(grid, t->memory, &traced)) t->status = TL_OUT_OF_MEMORY;
    if (t->status == TL_OK && t->points.count == FRAME_CORNERS) triangulation_sweep(t, &traced.corners);
    if (t->status == TL_OK) constrain_runs(t, &traced);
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
            triangulation_new_vertex(t, grid_to_world(grid, at.x, at.y));
    }
    triangulation_insert_pending(t);
    change_runs(grid, t, &after, &before, true);
    triangulation_settle(t);
}
