// A* on a visibility graph (Lozano-Pérez and Wesley, "An algorithm for planning collision-free paths among
// polyhedral obstacles", 1979).
//
// A shortest path turns only at the obstacles' convex corners, so it runs along the lines that join corners
// in sight of each other. Those are worked out once. A query joins its two ends to the corners that they see,
// and searches the graph. Taut A* also skips every edge that would not wrap tightly round the corner it
// leaves.
#include "index/visibility_graph.h"
#include "search/waypoints.h"
#include "world/mesh/sight.h"

// The bits of a variant's index.
enum { ALLOW_SLACK = 1, USE_FULL_GRAPH = 2 };

// A node's site is its corner.
typedef struct Visibility {
    Waypoints waypoints;
    const VisibilityGraph *graph;
    Viewer viewer;
    Indices end_corners; // those that an end is joined to
    Marks joined_to_goal;
} Visibility;

static const Corner *corner_at(const Visibility *v, uint32_t corner) {
    return &v->graph->base.corners.items[corner];
}

// Whether the corner's obstacle lies inside the bend, so that no shortcut is possible.
static bool is_taut(Point from, const Corner *corner, Point to) {
    double bend = orient(from, corner->point, to);
    Point wall = corner->walls[bend > 0];
    return !opposite_signs(bend, orient(corner->point, to, wall)) &&
           !opposite_signs(bend, orient(from, corner->point, wall));
}

// An end is joined by the graph's own rule: in a sparse one, only along tangents.
static bool list_end_corners(Search *search, Visibility *v, const End *end) {
    if (!view_corners(&v->viewer, &search->space->mesh, &end->place, NULL)) return false;
    v->end_corners.count = 0;
    for (uint32_t i = 0; i < v->viewer.corners.count; i++) {
        uint32_t corner = v->graph->base.corner_of.items[v->viewer.corners.items[i]];
        bool joined = search->query.variant & USE_FULL_GRAPH ||
                      pass_from(&v->graph->base, corner, end->place.point) != NONE;
        if (joined && !array_push(search->memory, &v->end_corners, corner)) return false;
    }
    return true;
}

// Follows the edge from the current node to a corner, or for NONE to the goal.
static void follow_edge(Search *search, Visibility *v, uint32_t corner) {
    Waypoints *w = &v->waypoints;
    const Waypoint *node = waypoint(w, w->current);
    Point to = corner == NONE ? waypoint(w, GOAL_NODE)->point : corner_at(v, corner)->point;
    if (tracing(&search->tracer))
        trace_line(&search->tracer, TL_TRACE_EDGE, TL_DETAIL_NONE, w->current, node->point, to);
    if (!(search->query.variant & ALLOW_SLACK) && node->parent != NONE &&
        !is_taut(waypoint(w, node->parent)->point, corner_at(v, node->site), to)) {
        if (tracing(&search->tracer)) waypoints_trace_pruned(w, to, TL_DETAIL_NOT_TAUT);
    } else if (corner == NONE) {
        waypoints_offer_goal(w, NONE);
    } else {
        waypoints_offer(w, corner, to, NONE);
    }
}

static void expand_corner(Search *search, Visibility *v, uint32_t corner) {
    if (is_marked(&v->joined_to_goal, corner)) follow_edge(search, v, NONE);
    for (uint32_t i = v->graph->first.items[corner]; i < v->graph->first.items[corner + 1]; i++)
        follow_edge(search, v, v->graph->neighbours.items[i]);
}

// Unless the ends see each other, this is when both are joined to the graph. False when memory runs out.
static bool expand_start(Search *search, Visibility *v) {
    if (look(&search->space->triangulation, &search->start.place, &search_goal(search)->place).clear) {
        follow_edge(search, v, NONE);
        return true;
    }
    if (!marks_reset(search->memory, &v->joined_to_goal, v->graph->base.corners.count) ||
        !list_end_corners(search, v, search_goal(search)))
        return false;
    for (uint32_t i = 0; i < v->end_corners.count; i++) mark(&v->joined_to_goal, v->end_corners.items[i]);
    if (!list_end_corners(search, v, &search->start)) return false;
    for (uint32_t i = 0; i < v->end_corners.count; i++) follow_edge(search, v, v->end_corners.items[i]);
    return true;
}

static void step(Search *search, void *state) {
    Visibility *v = state;
    Waypoints *w = &v->waypoints;
    while (waypoints_next(w)) {
        if (w->current == START_NODE)
            search_fits(search, expand_start(search, v));
        else
            expand_corner(search, v, waypoint(w, w->current)->site);
    }
    waypoints_finish(w);
}

static tl_Status begin(Search *search, void *state, tl_Error *error) {
    Visibility *v = state;
    AttachmentSlot slot = search->query.variant & USE_FULL_GRAPH ? FULL_GRAPH : SPARSE_GRAPH;
    TRY(visibility_graph_of(search->space, slot, &v->viewer, &v->graph, error));
    return waypoints_begin(&v->waypoints, search, search->start.place.point, search_goal(search)->place.point,
                           error);
}

static void release(void *state, Memory *memory) {
    Visibility *v = state;
    waypoints_free(&v->waypoints, memory);
    viewer_free(&v->viewer, memory);
    array_free(memory, &v->end_corners);
    marks_free(memory, &v->joined_to_goal);
}

const Algorithm visibility_algorithm = {
    .info = {.name = "visibility",
             .title = "Visibility graph",
             .variants = "sparse-taut sparse full-taut full",
             .worlds = TL_WORLD_GRID | TL_WORLD_NAVMESH,
             .supports = TL_SUPPORTS_RADIUS,
             .optimal = true},
    .state_size = sizeof(Visibility),
    .begin = begin,
    .step = step,
    .release = release,
};
