#include "geometry/box_tree.h"

bool box_tree_add(BoxTree *tree, uint32_t item, const Box *box) {
    Points *corners = &tree->corners;
    tree->bundles.points = corners;
    if (!array_extend(tree->bundles.memory, corners, corners->count + 2, 0)) return false;
    corners->items[corners->count - 2] = box->min;
    corners->items[corners->count - 1] = box->max;
    return bundles_add(&tree->bundles, item, corners->count - 2, corners->count - 1);
}

bool box_tree_find(BoxTree *tree, const Box *box) {
    return bundles_near(&tree->bundles, &(Segment){box->min, box->max}, &tree->found);
}

void box_tree_free(BoxTree *tree) {
    bundles_free(&tree->bundles);
    array_free(tree->bundles.memory, &tree->corners);
    array_free(tree->bundles.memory, &tree->found);
}
