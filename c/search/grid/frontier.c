#include "search/grid/frontier.h"

void frontier_begin(Frontier *frontier, Search *search) {
    frontier->search = search;
    frontier->grid = &search->world->grid;
    frontier->nodes.count = 0;
    numbering_reset(&frontier->pages);
    open_list_reset(&frontier->open);
}

void frontier_release(void *state, Memory *memory) {
    Frontier *frontier = state;
    numbering_free(memory, &frontier->pages);
    array_free(memory, &frontier->nodes);
    open_list_free(memory, &frontier->open);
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
