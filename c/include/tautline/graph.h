// A world of nodes and directed, weighted edges. Its nodes are numbered from 0, and are its cells: a query
// sets `cells`, and gives a node's number as x.
#ifndef TAUTLINE_GRAPH_H
#define TAUTLINE_GRAPH_H

#include "tautline/world.h"

#define TL_MAX_GRAPH_NODES (1u << 23)

// NULL when memory runs out.
tl_World *tl_graph_create(const tl_Allocator *allocator);

// A node at each point, and an edge each way between every two that are no farther apart than `max_distance`
// and that a unit of this radius can walk straight between.
tl_Status tl_graph_from_waypoints(tl_World *world, double radius, const tl_Point *points, uint32_t count,
                                  double max_distance, tl_World **graph, tl_Error *error);

// Moves a node or brings back a removed one. The number after the last adds one. `position` is x, y and z, or
// NULL for none. Estimates, `closest`, `snap` and `within` need every node to have one.
tl_Status tl_graph_put_node(tl_World *graph, uint32_t node, const double *position, tl_Error *error);
// Removes its edges and its values too. The other nodes keep their numbers.
tl_Status tl_graph_remove_node(tl_World *graph, uint32_t node, tl_Error *error);
tl_Status tl_graph_set_blocked(tl_World *graph, uint32_t node, bool blocked, tl_Error *error);

typedef struct tl_GraphNode {
    double position[3]; // NaN for none
    bool blocked, removed;
} tl_GraphNode;

// NULL past the last.
const tl_GraphNode *tl_graph_node(const tl_World *graph, uint32_t node);

// Adds an edge, or gives it a new cost, from 0 to 1e15. A negative cost stands for the distance between the
// nodes, wherever they move, or for 1 while either has no position.
tl_Status tl_graph_put_edge(tl_World *graph, uint32_t from, uint32_t to, double cost, bool both_ways,
                            tl_Error *error);
// Returns whether there was one.
bool tl_graph_remove_edge(tl_World *graph, uint32_t from, uint32_t to);
// INFINITY when there is no such edge.
double tl_graph_edge_cost(const tl_World *graph, uint32_t from, uint32_t to);

typedef struct tl_GraphEdge {
    double cost;
    uint32_t from, to;
} tl_GraphEdge;

// Goes through the edges that leave a node, newest first. Start with a `cursor` of 0, and make no edit
// meanwhile. NULL after the last.
const tl_GraphEdge *tl_graph_next_edge(const tl_World *graph, uint32_t node, uint32_t *cursor);

#endif
