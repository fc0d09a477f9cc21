#include "grids.h"
#include "stingy.h"

#include <stdlib.h>

static bool can_step(const World *grid, int32_t x, int32_t y, int32_t dx, int32_t dy, tl_Diagonal rule) {
    static const int open_sides_needed[] = {2, 3, 1, 0};
    if (abs(dx) > 1 || abs(dy) > 1 || (dx == 0 && dy == 0) || tl_grid_is_blocked(grid, x + dx, y + dy))
        return false;
    return dx == 0 || dy == 0 ||
           !tl_grid_is_blocked(grid, x + dx, y) + !tl_grid_is_blocked(grid, x, y + dy) >=
               open_sides_needed[rule];
}

// The cost of every cell from the start, by relaxing steps until none helps. The caller frees it.
static double *all_costs(const World *grid, Point start, tl_Diagonal rule) {
    int32_t width = grid->grid.width, count = width * grid->grid.height;
    double *costs = malloc((size_t)count * sizeof *costs);
    CHECK(costs);
    for (int32_t i = 0; i < count; i++) costs[i] = INFINITY;
    if (!tl_grid_is_blocked(grid, (int32_t)start.x, (int32_t)start.y))
        costs[(int32_t)(start.y * width + start.x)] = 0;
    for (bool changed = true, backward = false; changed; backward = !backward) {
        changed = false;
        for (int32_t i = 0; i < 9 * count; i++) {
            int32_t at = backward ? count - 1 - i / 9 : i / 9, dx = i % 3 - 1, dy = i % 9 / 3 - 1;
            if (costs[at] == INFINITY || !can_step(grid, at % width, at / width, dx, dy, rule)) continue;
            double cost = costs[at] + sqrt(dx * dx + dy * dy), *known = &costs[at + dy * width + dx];
            changed = changed || cost < *known - 1e-9;
            *known = lesser(*known, cost);
        }
    }
    return costs;
}

static void check_cell_path(Search *search, tl_Query query, double cheapest) {
    bool is_deepening = query.algorithm == tl_algorithm_named("idastar");
    if (is_deepening) query.max_expansions = 3000;
    const tl_Path *path = path_for(search, query);
    if (path->status == TL_PATH_GAVE_UP && (is_deepening || query.algorithm == tl_algorithm_named("beam")))
        return;
    CHECK((path->status == TL_PATH_FOUND) == (cheapest < INFINITY));
    if (path->status != TL_PATH_FOUND) return;
    CHECK(same_point(path->points[0], query.start) &&
          same_point(path->points[path->point_count - 1], query.goal));
    uint32_t diagonals = 0;
    for (const Point *at = path->points; at + 1 < path->points + path->point_count; at++) {
        Point step = minus(at[1], at[0]);
        CHECK(can_step(search->world, (int32_t)at->x, (int32_t)at->y, (int32_t)step.x, (int32_t)step.y,
                       query.diagonal));
        diagonals += step.x != 0 && step.y != 0;
    }
    double length = path->point_count - 1 + diagonals * (sqrt(2) - 1);
    CHECK_NEAR(path->distance, length, 1e-9);
    // With no diagonals the fewest steps are also the cheapest.
    if (path->optimal ||
        (query.algorithm == tl_algorithm_named("bfs") && query.diagonal == TL_DIAGONAL_NEVER))
        CHECK_NEAR(length, cheapest, 1e-9);
}

static void check_every_cell_search(World *grid, tl_Diagonal rule, Random *random) {
    Search *search = tl_search_create(grid);
    Point start = cell_on_grid(grid, random);
    double *costs = all_costs(grid, start, rule);
    for (int i = 0; i < 12; i++) {
        Point goal = cell_on_grid(grid, random);
        for (uint32_t row = 0; tl_algorithm(row); row++) {
            if (!tl_algorithm(row)->cells) continue;
            tl_Query query = query_by(tl_algorithm(row)->name, start, goal);
            query.diagonal = rule;
            check_cell_path(search, query, costs[(int32_t)(goal.y * grid->grid.width + goal.x)]);
        }
    }
    free(costs);
    discard(search);
}

TEST(cell_paths_are_legal_and_cheapest_on_dense_grids) {
    for (Random seed = {0}; seed.state < rounds(600); seed.state++) {
        Random random = seed;
        check_every_cell_search(random_grid(&random, 24), (tl_Diagonal)(seed.state % 4), &random);
    }
}

TEST(cell_paths_are_legal_and_cheapest_on_roomy_grids) {
    for (Random seed = {0}; seed.state < rounds(60); seed.state++) {
        Random random = seed;
        check_every_cell_search(roomy_grid(&random, 140), (tl_Diagonal)(seed.state % 4), &random);
    }
}

TEST(astar_expands_only_its_path_on_open_ground) {
    tl_GridDef def = tl_default_grid_def();
    def.width = def.height = 300;
    World *grid;
    CHECK_OK(tl_grid_create(&def, &grid, &error));
    Search *search = tl_search_create(grid);
    tl_Query query = query_by("astar", (Point){290, 7}, (Point){10, 107});
    CHECK(path_for(search, query)->expanded == 280 + 1);
    CHECK(tl_search_path(search)->distance == 180 + 100 * sqrt(2));
    query.diagonal = TL_DIAGONAL_NEVER;
    CHECK(path_for(search, query)->expanded == 280 + 100 + 1);
    discard(search);
}

TEST(jps_expands_only_where_walls_end) {
    Search *search = tl_search_create(drawn_grid("..........\n"
                                                 "########..\n"
                                                 "..........\n"));
    const tl_Path *path = path_for(search, query_by("jps", (Point){0, 0}, (Point){0, 2}));
    CHECK(path->distance == 18 && path->point_count == 19);
    CHECK(path->expanded <= 4); // the ends, and the cells (8, 0) and (8, 2)
    discard(search);
}

// On open ground, the cost to a corner is the octile distance.
static void fill_field(const tl_Allocator *allocator) {
    World *grid;
    PERSIST(tl_grid_create(&(tl_GridDef){70, 40, {1, 1}, .allocator = allocator}, &grid, NULL));
    Search *search = open_search(grid);
    tl_CellRules rules = tl_default_cell_rules();
    rules.task = TL_TASK_FIELD;
    tl_Query query = query_by("astar", (Point){0, 0}, (Point){0, 0});
    query.rules = &rules;
    PERSIST(tl_search_run(search, &query, NULL));
    tl_Field field = tl_search_field(search);
    CHECK(field.count == 70 * 40 && fabs(field.costs[field.count - 1] - (30 + 39 * sqrt(2))) < 1e-9);
    discard(search);
}

TEST(a_field_on_plain_squares_survives_the_failure_of_any_allocation) { fail_each_allocation(fill_field); }
