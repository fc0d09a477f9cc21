// The best-first searches as rows of the table, and what they do when the goal is not to be had.
#include "search/classic/best_first.h"

// The distance to the nearest goal, which is the one numbered `goal`.
static double apart_from_goals(const Chart *chart, Cell cell, uint32_t *goal) {
    const Points *wanted = &chart->search->wanted;
    double least = INFINITY;
    for (uint32_t i = 0; i < wanted->count; i++) {
        double apart = ground_apart(chart->ground, cell, ground_cell_at(chart->ground, wanted->items[i]));
        if (apart < least) *goal = i;
        least = lesser(least, apart);
    }
    return least;
}

typedef struct Closest {
    uint32_t node, goal;
    double apart;
} Closest;

// Tries every `stride`th node. One that lies beside a far one is far too, and is not measured.
static void seek_closest(const Chart *chart, uint32_t stride, Closest *best) {
    Cell measured = chart->search->start.cell;
    double apart = 0;
    for (uint32_t id = CHART_AREA, goal = 0; id < chart->nodes.count; id += stride) {
        Cell cell = chart_cell(chart, id);
        if (!node_at(chart, id)->closed ||
            apart * (1 - 1e-9) - ground_apart(chart->ground, measured, cell) > best->apart)
            continue;
        apart = apart_from_goals(chart, measured = cell, &goal);
        bool ties = apart == best->apart && best->node != NONE;
        if (ties ? node_at(chart, id)->g < node_at(chart, best->node)->g : apart < best->apart)
            *best = (Closest){id, goal, apart};
    }
}

// Every node that can be reached has been expanded, so the nearest to a goal is among them.
static void settle_for_closest(Chart *chart) {
    Search *search = chart->search;
    Closest best = {NONE, 0, INFINITY};
    // A first pass over a few finds what is far.
    seek_closest(chart, 127, &best);
    seek_closest(chart, 1, &best);
    search->is_partial = true;
    if (best.node == NONE) {
        search_end(search, TL_PATH_GOAL_BLOCKED);
        return;
    }
    chart_found(chart, best.node);
    search->path.goal_index = best.goal;
}

static void step(Search *search, void *state) {
    uint32_t goal = best_first_advance(search->chart, *(Ranking *)state);
    if (goal == OUTSIDE && search->query.closest)
        settle_for_closest(search->chart);
    else if (goal == OUTSIDE)
        search_exhausted(search);
    else if (goal != NONE)
        chart_found(search->chart, goal);
}

static NOINLINE tl_Status begin(Search *search, Ranking *state, Ranking ranking, bool is_blind) {
    *state = ranking;
    chart_from_start(search, is_blind ? TL_HEURISTIC_ZERO : search->ground.rules.heuristic);
    return TL_OK;
}

#define BEST_FIRST(id, full_name, ranking, flags, is_optimal, worlds)                                        \
    static tl_Status begin_##id(Search *search, void *state, tl_Error *error) {                              \
        (void)error;                                                                                         \
        return begin(search, state, ranking, !((flags)&TL_SUPPORTS_HEURISTIC));                              \
    }                                                                                                        \
    const Algorithm id##_algorithm = {                                                                       \
        .info = {#id, full_name, "", worlds, CHART_SUPPORTS | (flags), true, is_optimal},                    \
        .state_size = sizeof(Ranking),                                                                       \
        .begin = begin_##id,                                                                                 \
        .step = step,                                                                                        \
    }

BEST_FIRST(astar, "A*", BY_TOTAL, WEIGHS_COSTS | TL_SUPPORTS_HEURISTIC, true, CELL_WORLDS | TL_WORLD_VOXEL);
BEST_FIRST(dijkstra, "Dijkstra", BY_TOTAL, WEIGHS_COSTS, true, CELL_WORLDS);
BEST_FIRST(greedy, "Greedy best-first", BY_ESTIMATE, WEIGHS_COSTS | TL_SUPPORTS_HEURISTIC, false,
           CELL_WORLDS);
BEST_FIRST(bfs, "Breadth-first search", OLDEST_FIRST, 0, false, CELL_WORLDS);
BEST_FIRST(dfs, "Depth-first search", NEWEST_FIRST, 0, false, CELL_WORLDS);
