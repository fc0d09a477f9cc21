// A space's visibility graphs, as plain lists of neighbours. The full graph joins every two corners that see
// each other. The sparse graph keeps only the lines that are tangent at both, which are all that a shortest
// path can use. An edit drops them, and they are built again when they are next asked for.
#ifndef INDEX_VISIBILITY_GRAPH_H
#define INDEX_VISIBILITY_GRAPH_H

#include "index/corner_graph.h"
#include "world/world.h"

typedef struct VisibilityGraph {
    CornerGraph base; // for its corners
    Indices first;    // by corner, and one more: where its neighbours start
    Indices neighbours;
} VisibilityGraph;

// `slot` is FULL_GRAPH or SPARSE_GRAPH. Fails with TL_TOO_LARGE when there would be too many edges.
tl_Status visibility_graph_of(Space *space, AttachmentSlot slot, Viewer *viewer,
                              const VisibilityGraph **graph, tl_Error *error);

#endif
