// A graph's nodes and edges. Each edge is on two lists: of those that leave one node, and that enter the
// other.
#ifndef WORLD_GRAPH_H
#define WORLD_GRAPH_H

#include "base/least.h"
#include "tautline/graph.h"

enum { LEAVING, ENTERING };

typedef struct GraphNode {
    tl_GraphNode is;
    uint32_t first[2]; // by LEAVING and ENTERING
} GraphNode;

typedef struct GraphEdge {
    tl_GraphEdge is; // `from` is NONE once it has been removed
    uint32_t next[2], previous[2];
    bool by_length;
} GraphEdge;

// Edges stay in the order that they were added, so a loaded graph breaks ties as the saved one did.
typedef struct Graph {
    ARRAY(GraphNode) nodes;
    ARRAY(GraphEdge) edges;
    uint32_t removed_edges;
    uint32_t unplaced; // nodes with no position
    Least rate;        // of cost to length, among the edges
} Graph;

// The least that any edge costs for its length. 0 unless every node has a position.
double graph_least_rate(Graph *graph);

#endif
