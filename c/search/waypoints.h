// The bookkeeping of A* over points in the plane, with straight lines for costs and for the estimate. An
// algorithm that uses it need only say which points follow the one being expanded.
#ifndef SEARCH_WAYPOINTS_H
#define SEARCH_WAYPOINTS_H

#include "search/search.h"

enum { START_NODE, GOAL_NODE };

typedef struct Waypoint {
    Point point;
    double g;
    uint32_t parent;
    uint32_t site; // what the node stands for, such as a corner: each site has one node
    uint32_t how;  // the algorithm's own note on how the parent leads here
    bool closed;
} Waypoint;

// Zeroed, it is ready to begin.
typedef struct Waypoints {
    Search *search;
    Heap open;
    ARRAY(Waypoint) nodes;
    Indices node_at;  // by site: its node, if that node agrees. So nothing needs clearing.
    uint32_t current; // the node being expanded
    double slack;     // a new way to a node must be shorter by this share
} Waypoints;

tl_Status waypoints_begin(Waypoints *w, Search *search, Point start, Point goal, tl_Error *error);
void waypoints_free(Waypoints *w, Memory *memory);

// Makes the most promising node current, and counts its expansion. False when the step or the search is over,
// or the goal has become current.
bool waypoints_next(Waypoints *w);

// Offers a straight line from the current node.
void waypoints_offer(Waypoints *w, uint32_t site, Point point, uint32_t how);
void waypoints_offer_goal(Waypoints *w, uint32_t how);

// Ends the search with the goal's chain of parents, if the goal is current.
void waypoints_finish(Waypoints *w);

// Traces a successor of the current node that is thrown away unopened.
COLD void waypoints_trace_pruned(Waypoints *w, Point point, tl_TraceDetail why);

HOT_INLINE const Waypoint *waypoint(const Waypoints *w, uint32_t node) { return &w->nodes.items[node]; }

#endif
