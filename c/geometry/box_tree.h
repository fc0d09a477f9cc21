// Finding the boxes that meet a box. Each is kept in bundles as its diagonal.
#ifndef GEOMETRY_BOX_TREE_H
#define GEOMETRY_BOX_TREE_H

#include "geometry/bundles.h"

typedef struct BoxTree {
    Bundles bundles;
    Points corners;
    Indices found; // by the last search
} BoxTree;

// Boxes far outside the bounds are found too, but slowly.
static inline BoxTree box_tree(Memory *memory, Box bounds) {
    return (BoxTree){.bundles = {memory, NULL, bounds, .closeness = BOXES_MEET}};
}

// These two return false when memory runs out.
bool box_tree_add(BoxTree *tree, uint32_t item, const Box *box);
bool box_tree_find(BoxTree *tree, const Box *box);

void box_tree_free(BoxTree *tree);

#endif
