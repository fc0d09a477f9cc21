#include "search/grid/frontier.h"

void frontier_begin(Frontier *frontier, Search *search) {
    frontier->search = search;
    frontier->grid = &search->world->grid;
    frontier->nodes.count = 0;
    numbering_reset(&frontier->places);
    open_list_reset(&frontier->open);
}

void frontier_release(void *state, Memory *memory) {
    Frontier *frontier = state;
    numbering_free(memory, &frontier->places);
    array_free(memory, &frontier->nodes);
    open_list_free(memory, &frontier->open);
}

NOINLINE uint32_t frontier_node(Frontier *frontier, int32_t x, int32_t y) {
    Search *search = frontier->search;
    uint32_t column = (uint32_t)x, row = (uint32_t)y;
    uint32_t page = number_of(search->memory, &frontier->places, row / PAGE_SIDE << 16 | column / PAGE_SIDE);
    if (!search_fits(search, page != NONE &&
                                 array_extend(search->memory, &frontier->nodes, (page + 1) * PAGE_AREA, 0)))
        return NONE;
    return page * PAGE_AREA + row % PAGE_SIDE * PAGE_SIDE + column % PAGE_SIDE;
}

uint32_t frontier_take(Frontier *frontier) {
    while (search_goes_on(frontier->search)) {
        uint32_t id = open_list_take(&frontier->open);
        if (id == NONE) {
            search_exhausted(frontier->search);
        } else if (frontier->nodes.items[id].state == NODE_OPEN) {
            frontier->nodes.items[id].state = NODE_CLOSED;
            frontier->search->path.expanded++;
            return id;
        }
    }
    return NONE;
}
