// The best-first searches: A* (Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of
// minimum cost paths", 1968), Dijkstra's algorithm, greedy search and breadth-first search.
//
// Each expands the open cell that ranks lowest, and opens its neighbours. A* ranks a cell by g + h, the cost
// so far and an estimate of the rest that is never too high, so the first path to reach the goal is the
// cheapest. Dijkstra's algorithm makes no estimate, and spreads evenly. Greedy search ranks by h alone: it
// rushes at the goal, and keeps whatever detour that leads it into. Breadth-first search takes cells in the
// order that it met them, which gives the fewest steps, however long they are.
#include "search/cells/cell_search.h"

// All that sets one best-first search apart from another.
typedef enum Ranking { BY_TOTAL, BY_COST, BY_ESTIMATE, BY_ARRIVAL } Ranking;

typedef struct BestFirst {
    CellSearch cells;
    Ranking ranking;
} BestFirst;

HOT_INLINE uint64_t rank(const BestFirst *b, uint64_t g, uint64_t h) {
    if (b->ranking == BY_ARRIVAL) return b->cells.frontier.search->path.generated;
    return b->ranking == BY_ESTIMATE ? h : g + h;
}

HOT_INLINE void expand(BestFirst *b, uint32_t id) {
    Frontier *frontier = &b->cells.frontier;
    GridNode node = frontier->nodes.items[id];
    Headings moves = allowed_moves(open_neighbours(frontier->grid, cell_of(&node)), b->cells.rule);
    for (; moves; moves &= moves - 1) {
        Heading heading = (Heading)__builtin_ctz(moves);
        int dx = heading_x(heading), dy = heading_y(heading);
        uint32_t next = frontier_neighbour(frontier, id, dx, dy);
        uint64_t g = node.g + (b->ranking == BY_ARRIVAL ? STRAIGHT_COST : step_cost(heading));
        if (next == NONE || !frontier_improves(frontier, next, g)) continue;
        Cell cell = {node.x + dx, node.y + dy};
        uint64_t h = estimate_from(&b->cells, cell);
        frontier_open(frontier, next, cell, id, g, cell_key(rank(b, g, h), h));
        if (tracing(&frontier->search->tracer)) trace_cell(&b->cells, TL_TRACE_OPEN, next);
    }
}

static void step(Search *search, void *state) {
    BestFirst *b = state;
    Frontier *frontier = &b->cells.frontier;
    for (uint32_t id = frontier_take(frontier); id != NONE; id = frontier_take(frontier)) {
        if (tracing(&search->tracer)) trace_cell(&b->cells, TL_TRACE_EXPAND, id);
        if (same_cell(cell_of(&frontier->nodes.items[id]), b->cells.goal))
            cells_found(&b->cells, id);
        else
            expand(b, id);
    }
}

static NOINLINE tl_Status begin(Search *search, BestFirst *b, Ranking ranking) {
    b->ranking = ranking;
    b->cells.is_blind = ranking == BY_COST || ranking == BY_ARRIVAL;
    cells_begin(&b->cells, search, search->query.diagonal);
    open_start(&b->cells, frontier_node(&b->cells.frontier, search->start.cell.x, search->start.cell.y));
    return TL_OK;
}

#define BEST_FIRST(id, full_name, ranking, is_optimal)                                                       \
    static tl_Status begin_##id(Search *search, void *state, tl_Error *error) {                              \
        (void)error;                                                                                         \
        return begin(search, state, ranking);                                                                \
    }                                                                                                        \
    const Algorithm id##_algorithm = {                                                                       \
        .info = {.name = #id,                                                                                \
                 .title = (full_name),                                                                       \
                 .variants = "",                                                                             \
                 .worlds = TL_WORLD_GRID,                                                                    \
                 .cells = true,                                                                              \
                 .optimal = (is_optimal)},                                                                   \
        .meshless_on = TL_WORLD_GRID,                                                                        \
        .state_size = sizeof(BestFirst),                                                                     \
        .begin = begin_##id,                                                                                 \
        .step = step,                                                                                        \
        .release = frontier_release,                                                                         \
    }

BEST_FIRST(astar, "A*", BY_TOTAL, true);
BEST_FIRST(dijkstra, "Dijkstra", BY_COST, true);
BEST_FIRST(greedy, "Greedy best-first", BY_ESTIMATE, false);
BEST_FIRST(bfs, "Breadth-first search", BY_ARRIVAL, false);
