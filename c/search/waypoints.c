#include "search/waypoints.h"

static double estimate(const Waypoints *w, Point point) {
    return distance(point, waypoint(w, GOAL_NODE)->point);
}

static COLD void trace_node(Waypoints *w, tl_TraceKind kind, tl_TraceDetail detail, uint32_t id,
                            const Waypoint *node) {
    Event event = {kind, detail, id, node->parent, node->g, estimate(w, node->point), 1, {node->point}};
    if (node->parent != NONE) event.points[event.point_count++] = waypoint(w, node->parent)->point;
    trace(&w->search->tracer, &event);
}

static double cost_to(const Waypoints *w, Point point) {
    return waypoint(w, w->current)->g + distance(waypoint(w, w->current)->point, point);
}

void waypoints_trace_pruned(Waypoints *w, Point point, tl_TraceDetail why) {
    trace_node(w, TL_TRACE_PRUNE, why, NONE, &(Waypoint){point, cost_to(w, point), .parent = w->current});
}

static void open_node(Waypoints *w, uint32_t id) {
    Search *search = w->search;
    const Waypoint *node = waypoint(w, id);
    search->path.generated++;
    search_fits(search,
                heap_push(search->memory, &w->open, heap_key(node->g + estimate(w, node->point)), id));
    if (tracing(&search->tracer)) trace_node(w, TL_TRACE_OPEN, TL_DETAIL_NONE, id, node);
}

static void relax(Waypoints *w, uint32_t id, uint32_t how) {
    Waypoint *node = &w->nodes.items[id];
    double g = cost_to(w, node->point);
    if (node->closed || g + g * w->slack >= node->g) {
        if (tracing(&w->search->tracer)) waypoints_trace_pruned(w, node->point, TL_DETAIL_DOMINATED);
        return;
    }
    node->g = g;
    node->parent = w->current;
    node->how = how;
    open_node(w, id);
}

static bool add_node(Waypoints *w, uint32_t site, Point point) {
    return array_push(w->search->memory, &w->nodes, (Waypoint){point, INFINITY, NONE, site, NONE, false});
}

void waypoints_offer(Waypoints *w, uint32_t site, Point point, uint32_t how) {
    if (!search_fits(w->search, array_extend(w->search->memory, &w->node_at, site + 1, 0))) return;
    uint32_t *id = &w->node_at.items[site];
    if (*id >= w->nodes.count || waypoint(w, *id)->site != site) {
        *id = w->nodes.count;
        if (!search_fits(w->search, add_node(w, site, point))) return;
    }
    relax(w, *id, how);
}

void waypoints_offer_goal(Waypoints *w, uint32_t how) { relax(w, GOAL_NODE, how); }

bool waypoints_next(Waypoints *w) {
    Search *search = w->search;
    while (w->open.count > 0 && waypoint(w, w->open.items[0].item)->closed) heap_pop(&w->open);
    if (w->open.count == 0) search_exhausted(search);
    if (w->open.count == 0 || search->out_of_memory) return false;
    w->current = w->open.items[0].item;
    if (w->current == GOAL_NODE || !search_goes_on(search)) return false;
    heap_pop(&w->open);
    Waypoint *node = &w->nodes.items[w->current];
    node->closed = true;
    search->path.expanded++;
    if (tracing(&search->tracer)) trace_node(w, TL_TRACE_EXPAND, TL_DETAIL_NONE, w->current, node);
    return true;
}

void waypoints_finish(Waypoints *w) {
    if (w->current != GOAL_NODE) return;
    for (uint32_t at = GOAL_NODE; at != NONE; at = waypoint(w, at)->parent)
        search_add_point(w->search, waypoint(w, at)->point);
    search_found(w->search, search_goal(w->search));
}

tl_Status waypoints_begin(Waypoints *w, Search *search, Point start, Point goal, tl_Error *error) {
    w->search = search;
    w->open.count = w->nodes.count = 0;
    w->current = START_NODE;
    if (!add_node(w, NONE, start) || !add_node(w, NONE, goal)) return out_of_memory(error);
    w->nodes.items[START_NODE].g = 0;
    open_node(w, START_NODE);
    return TL_OK;
}

void waypoints_free(Waypoints *w, Memory *memory) {
    array_free(memory, &w->open);
    array_free(memory, &w->nodes);
    array_free(memory, &w->node_at);
}
