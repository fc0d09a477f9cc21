// Polyanya's nodes as trace events.
#include "search/polyanya/estimate.h"

static Event describe(const Polyanya *p, tl_TraceKind kind, Node node) {
    const Root *root = &p->roots.items[node.root];
    Event event = {
        kind, .id = node.id, .g = root->g, .h = estimate(p, node), .point_count = 1, .points = {root->point}};
    if (node.portal == NONE) return event;
    const Portal *portal = &p->mesh->portals.items[node.portal];
    event.point_count = 3;
    event.points[1] = portal->right;
    event.points[2] = portal->left;
    if (sees_all(&node)) return event;
    View view = view_of(p, node);
    event.points[1] = interval_end(portal, view.root, view.right.direction);
    event.points[2] = interval_end(portal, view.root, view.left.direction);
    return event;
}

void trace_opened(Polyanya *p, Node node, bool hidden) {
    if (!search_fits(p->search, array_extend(p->search->memory, &p->lineage, node.id + 1, 0))) return;
    p->lineage.items[node.id] = (Lineage){p->expanding, hidden};
    trace_node(p, TL_TRACE_OPEN, TL_DETAIL_NONE, node);
}

void trace_node(Polyanya *p, tl_TraceKind kind, tl_TraceDetail detail, Node node) {
    Event event = describe(p, kind, node);
    Lineage lineage = p->lineage.items[node.id];
    event.parent = lineage.parent;
    event.detail = lineage.hidden ? TL_DETAIL_HIDDEN : TL_DETAIL_OBSERVABLE;
    if (detail != TL_DETAIL_NONE) event.detail = detail;
    if (kind == TL_TRACE_EXPAND) p->expanding = node.id;
    trace(&p->search->tracer, &event);
}

// No node is made for a dead end, so this shows the part of the portal that would have been observable.
void trace_dead_end(Polyanya *p, const View *view, uint32_t portal) {
    const Portal *skipped = &p->mesh->portals.items[portal];
    if (side_of(p, view, &view->right, skipped->left) <= 0 ||
        side_of(p, view, &view->left, skipped->right) >= 0)
        return;
    Node node = {view->node.root, portal, view->node.right, view->node.left, NONE};
    if (side_of(p, view, &view->right, skipped->right) >= 0) node.right = skipped->right_vertex;
    if (side_of(p, view, &view->left, skipped->left) <= 0) node.left = skipped->left_vertex;
    Event event = describe(p, TL_TRACE_PRUNE, node);
    event.parent = p->expanding;
    event.detail = TL_DETAIL_DEAD_END;
    trace(&p->search->tracer, &event);
}
