// A value for each cell, of each kind that tl_Layer lists. A layer takes no memory until it is written.
#ifndef WORLD_LAYERS_H
#define WORLD_LAYERS_H

#include "base/least.h"
#include "tautline/cells.h"

typedef struct Layer {
    void *items; // bytes below TL_LAYER_COST, doubles from it on
    uint32_t count, capacity;
    uint32_t unusual; // how many differ from the value that they had at first
    uint64_t edits;
} Layer;

typedef struct Layers {
    Layer of[TL_LAYER_COUNT];
    Least cost; // among the open cells
} Layers;

HOT_INLINE size_t layer_item_size(tl_Layer kind) { return kind < TL_LAYER_COST ? 1 : sizeof(double); }

HOT_INLINE uint8_t layer_byte(const Layer *layer, uint32_t cell) {
    return cell < layer->count ? ((const uint8_t *)layer->items)[cell] : 0;
}

HOT_INLINE double layer_number(const Layer *layer, uint32_t cell, double usual) {
    return cell < layer->count ? ((const double *)layer->items)[cell] : usual;
}

// The least cost of any open cell.
double least_cost(tl_World *world);

// Call after a cell has been opened or blocked.
void layers_note_wall(tl_World *world, uint32_t cell, bool open);

void layers_free(Layers *layers, Memory *memory);

#endif
