// Anya (Harabor, Grastien, Öz and Aksakalli, "Optimal any-angle pathfinding in practice", 2016).
//
// A* whose nodes are not points but intervals: stretches of a grid line that are seen from a root, the last
// corner that the path turned at. Expanding a node projects its interval onto the next line. What the root
// still sees there is observable and keeps that root; what is hidden is reached by turning at an end of the
// interval. It reads the cells as they are, with nothing computed ahead.
#include "search/anya/anya.h"

// Stands in the open list for the best path that has reached the goal.
#define THE_GOAL (NONE - 1)

// An only successor is followed at once, but waits its turn on every line that is a multiple of this.
// Otherwise a cone that heads away from the goal would cross all the open ground that there is.
enum { LINES_BETWEEN_PAUSES = 32 };

// Root pruning: only the cheapest way to a corner may turn there. Returns the new root, or NONE if it is
// pruned.
uint32_t turn_at(Anya *a, uint32_t root, int32_t x, int32_t y) {
    Memory *memory = a->search->memory;
    Point corner = corner_at(a, x, y);
    double g = a->roots.items[root].g + distance(a->roots.items[root].point, corner);
    uint32_t number = number_of(memory, &a->corners, corner_key(x, y));
    if (number < a->history.count) {
        Root *known = &a->roots.items[a->history.items[number]];
        if (known->g <= g) return NONE;
        known->is_dominated = true;
    } else if (!search_fits(a->search, number == a->history.count && array_push(memory, &a->history, 0))) {
        return NONE;
    }
    if (!search_fits(a->search, array_push(memory, &a->roots, (Root){corner, g, root, false}))) return NONE;
    return a->history.items[number] = a->roots.count - 1;
}

// Costs that differ only by rounding mostly get one key, which spares them the heap.
HOT_INLINE uint64_t key_of(double f) { return heap_key(f) >> 8; }

void reach_goal(Anya *a, uint32_t root) {
    double cost = a->roots.items[root].g + distance(a->roots.items[root].point, a->goal.point);
    if (cost >= a->best_cost) return;
    a->best_cost = cost;
    a->best_root = root;
    search_fits(a->search, open_list_add(a->search->memory, &a->open, key_of(cost), THE_GOAL));
}

HOT_INLINE void open_node(Anya *a, const Node *node) {
    double f = a->roots.items[node->root].g + estimate(a, node);
    if (f >= a->best_cost) return;
    uint32_t slot = a->spare_node;
    if (slot != NONE)
        a->spare_node = a->nodes.items[slot].root;
    else if (search_fits(a->search, array_reserve(a->search->memory, &a->nodes, a->nodes.count + 1)))
        slot = a->nodes.count++;
    else
        return;
    a->nodes.items[slot] = *node;
    search_fits(a->search, open_list_add(a->search->memory, &a->open, key_of(f), slot));
}

// False when no node is left that could lead to a better path.
HOT_INLINE bool take_next(Anya *a, Node *node) {
    // Intermediate pruning: an only successor needs no estimate and no place in the open list.
    if (a->successors.count == 1 && a->successors.items[0].line % LINES_BETWEEN_PAUSES != 0) {
        *node = array_pop(&a->successors);
        return true;
    }
    for (uint32_t i = 0; i < a->successors.count; i++) open_node(a, &a->successors.items[i]);
    a->successors.count = 0;
    for (;;) {
        uint32_t slot = open_list_take(&a->open);
        if (slot == NONE || slot == THE_GOAL) return false;
        *node = a->nodes.items[slot];
        a->nodes.items[slot].root = a->spare_node;
        a->spare_node = slot;
        if (!a->roots.items[node->root].is_dominated) return true;
        if (tracing(&a->search->tracer)) trace_interval(a, TL_TRACE_PRUNE, TL_DETAIL_DOMINATED, node);
    }
}

static void finish(const Anya *a) {
    if (a->best_root == NONE) {
        search_exhausted(a->search);
        return;
    }
    search_add_point(a->search, a->goal.point);
    for (uint32_t root = a->best_root; root != NONE; root = a->roots.items[root].parent)
        search_add_point(a->search, a->roots.items[root].point);
    search_found(a->search, &a->goal);
}

static void step(Search *search, void *state) {
    Anya *a = state;
    while (search_goes_on(search)) {
        Node node;
        if (!take_next(a, &node)) {
            finish(a);
            return;
        }
        search->path.expanded++;
        if (tracing(&search->tracer)) trace_interval(a, TL_TRACE_EXPAND, TL_DETAIL_NONE, &node);
        expand_node(a, &node);
    }
}

static tl_Status begin(Search *search, void *state, tl_Error *error) {
    Anya *a = state;
    const Grid *grid = &search->world->grid;
    a->search = search;
    a->rows = grid->rows;
    a->x = ruler_for(grid->origin.x, grid->cell_size.x, grid->width);
    a->y = ruler_for(grid->origin.y, grid->cell_size.y, grid->height);
    a->goal = *search_goal(search);
    a->roots.count = a->history.count = a->nodes.count = a->successors.count = 0;
    a->spare_node = a->best_root = a->expanding = NONE;
    a->best_cost = INFINITY;
    numbering_reset(&a->corners);
    open_list_reset(&a->open);
    if (!array_push(search->memory, &a->roots, (Root){search->start.point, 0, NONE, false}))
        return out_of_memory(error);
    expand_start(a);
    return TL_OK;
}

static void release(void *state, Memory *memory) {
    Anya *a = state;
    array_free(memory, &a->roots);
    numbering_free(memory, &a->corners);
    array_free(memory, &a->history);
    array_free(memory, &a->nodes);
    array_free(memory, &a->successors);
    open_list_free(memory, &a->open);
    array_free(memory, &a->lineage);
}

const Algorithm anya_algorithm = {
    .info = {.name = "anya", .title = "Anya", .variants = "", .worlds = TL_WORLD_GRID, .optimal = true},
    .meshless_on = TL_WORLD_GRID,
    .state_size = sizeof(Anya),
    .begin = begin,
    .step = step,
    .release = release,
};
