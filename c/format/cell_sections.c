// Saving and loading what cell worlds hold beyond their walls. Loading goes through the same functions as an
// edit, which check every value.
#include "format/sections.h"

static void put_graph(Output *out, const World *world) {
    const Graph *graph = &world->graph;
    if (graph->nodes.count == 0) return;
    put_word(out, graph->nodes.count);
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const tl_GraphNode *node = &graph->nodes.items[i].is;
        PUT(out, node->position);
        put_word(out, node->blocked + node->removed);
    }
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        tl_GraphEdge edge = graph->edges.items[i].is;
        if (graph->edges.items[i].by_length) edge.cost = -1;
        if (edge.from != NONE) PUT(out, edge);
    }
}

static tl_Status take_graph(Input *in, World *world) {
    for (uint32_t node = 0, count = take_word(in); node < count && !in->damaged; node++) {
        double position[3];
        TAKE(in, position);
        uint32_t state = take_word(in);
        TRY(tl_graph_put_node(world, node, isnan(position[0]) ? NULL : position, NULL));
        TRY(state > 1 ? tl_graph_remove_node(world, node, NULL)
                      : tl_graph_set_blocked(world, node, state, NULL));
    }
    while (in->left > 0 && !in->damaged) {
        tl_GraphEdge edge;
        TAKE(in, edge);
        TRY(tl_graph_put_edge(world, edge.from, edge.to, edge.cost, false, NULL));
    }
    return TL_OK;
}

static void put_layers(Output *out, const World *world) {
    for (uint32_t kind = 0; kind < TL_LAYER_COUNT; kind++) {
        const Layer *layer = &world->layers.of[kind];
        if (layer->unusual == 0) continue;
        put_word(out, kind);
        put_word(out, layer->count);
        put(out, layer->items, (uint64_t)layer->count * layer_item_size(kind));
    }
}

static tl_Status take_layers(Input *in, World *world) {
    while (in->left > 0 && !in->damaged) {
        tl_Layer kind = take_word(in);
        uint32_t count = take_word(in);
        // The first value makes room for every cell's.
        if (count > in->left || (count < tl_cell_count(world) && world->kind != TL_WORLD_GRAPH))
            return TL_BAD_FORMAT;
        for (uint32_t cell = 0; cell < count && !in->damaged; cell++) {
            uint8_t byte = 0;
            double value = 0;
            take(in, kind < TL_LAYER_COST ? (void *)&byte : &value, layer_item_size(kind));
            value += byte;
            TRY(tl_layer_write(world, kind, cell, 1, &value, NULL));
        }
    }
    return TL_OK;
}

static void put_cell_links(Output *out, const World *world) {
    if (world->grid.width == 0 || world->last_id == 0) return;
    for (uint32_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        PUT(out, link->id);
        PUT(out, link->cells);
        PUT(out, link->cell_cost);
        put_word(out, link->def.one_way | link->def.enabled << 1);
    }
    PUT(out, world->last_id);
}

static tl_Status take_cell_links(Input *in, World *world) {
    for (;;) {
        tl_Id id;
        TAKE(in, id);
        if (id < world->last_id + (in->left > 0) || id >> 52) return TL_BAD_FORMAT;
        world->last_id = id - (in->left > 0);
        if (in->left == 0) return TL_OK;
        tl_CellLinkDef def;
        def.from = take_word(in);
        def.to = take_word(in);
        TAKE(in, def.cost);
        uint32_t flags = take_word(in);
        def.one_way = flags & 1;
        def.enabled = flags & 2;
        TRY(tl_grid_add_link(world, &def, &id, NULL));
    }
}

const Section graph_section = {put_graph, take_graph}, layers_section = {put_layers, take_layers},
              cell_links_section = {put_cell_links, take_cell_links};
