#include "world/world.h"

uint32_t tl_cell_count(const tl_World *world) {
    return world->graph.nodes.count + (uint32_t)(world->grid.width * world->grid.height);
}

static double usual_value(tl_Layer kind) { return kind == TL_LAYER_COST; }

double tl_layer_read(const tl_World *world, tl_Layer layer, uint32_t cell) {
    if ((uint32_t)layer >= TL_LAYER_COUNT || cell >= tl_cell_count(world)) return NAN;
    const Layer *values = &world->layers.of[layer];
    return layer < TL_LAYER_COST ? layer_byte(values, cell) : layer_number(values, cell, usual_value(layer));
}

static bool is_allowed(tl_Layer kind, double value) {
    if (kind < TL_LAYER_COST) return value >= 0 && value <= UINT8_MAX && floor(value) == value;
    double least = kind == TL_LAYER_COST ? 1e-15 : kind == TL_LAYER_HEIGHT ? -1e15 : 0;
    return value >= least && value <= 1e15;
}

static void store(Layer *layer, tl_Layer kind, uint32_t cell, double value) {
    if (kind < TL_LAYER_COST)
        ((uint8_t *)layer->items)[cell] = (uint8_t)value;
    else
        ((double *)layer->items)[cell] = value;
}

static bool cover_all_cells(World *world, tl_Layer kind) {
    Layer *layer = &world->layers.of[kind];
    uint32_t total = tl_cell_count(world);
    if (!any_array_reserve(&world->memory, ANY(layer), total, layer_item_size(kind))) return false;
    while (layer->count < total) store(layer, kind, layer->count++, usual_value(kind));
    return true;
}

// A graph's blocked nodes count as open: that only makes the least cost lower than it could be.
static bool counts_as_open(const World *world, uint32_t cell) {
    if (world->kind == TL_WORLD_GRAPH) return true;
    Cell at = cell_at_index(&world->grid, cell);
    return grid_open(&world->grid, at.x, at.y);
}

static void change(World *world, tl_Layer kind, uint32_t cell, double old, double value) {
    Layer *layer = &world->layers.of[kind];
    store(layer, kind, cell, value);
    layer->unusual += (uint32_t)((value != usual_value(kind)) - (old != usual_value(kind)));
    // Types, heights and added layers count only in a query that asks for them, and need not disturb any
    // other.
    layer->edits++;
    world->revision += kind > TL_LAYER_TERRAIN && kind <= TL_LAYER_COST;
    if (kind != TL_LAYER_COST) return;
    if (counts_as_open(world, cell)) {
        least_add(&world->layers.cost, value);
        least_remove(&world->layers.cost, old);
    }
    if (world->kind == TL_WORLD_GRID) world_note_edit(world, cell_at_index(&world->grid, cell));
}

tl_Status tl_layer_write(tl_World *world, tl_Layer layer, uint32_t first, uint32_t count,
                         const double *values, tl_Error *error) {
    if ((uint32_t)layer >= TL_LAYER_COUNT || (uint64_t)first + count > tl_cell_count(world))
        return fail(error, TL_INVALID_ARGUMENT, "this world has no such layer or cell");
    for (uint32_t i = 0; values && i < count; i++)
        if (!is_allowed(layer, values[i]))
            return fail(error, TL_INVALID_ARGUMENT, "the value for cell %u is out of range", first + i);
    for (uint32_t i = 0; i < count; i++) {
        double old = tl_layer_read(world, layer, first + i), value = values ? values[i] : usual_value(layer);
        if (value == old) continue;
        // Putting values back takes no room, and any other write takes it before its first change.
        if (values && first + count > world->layers.of[layer].count && !cover_all_cells(world, layer))
            return out_of_memory(error);
        change(world, layer, first + i, old, value);
    }
    return TL_OK;
}

double least_cost(World *world) {
    Least *least = &world->layers.cost;
    if (!has_terrain(world)) return 1;
    if (!least_is_known(least)) {
        least_restart(least);
        for (uint32_t cell = 0, total = tl_cell_count(world); cell < total; cell++)
            if (cell_cost(world, cell) <= least->value && counts_as_open(world, cell))
                least_add(least, cell_cost(world, cell));
    }
    return least->value < INFINITY ? least->value : 1;
}

void layers_note_wall(World *world, uint32_t cell, bool open) {
    (open ? least_add : least_remove)(&world->layers.cost, cell_cost(world, cell));
}

void layers_free(Layers *layers, Memory *memory) {
    for (int kind = 0; kind < TL_LAYER_COUNT; kind++)
        memory_give(memory, layers->of[kind].items, layers->of[kind].capacity, layer_item_size(kind));
}
