// Anya's nodes as trace events.
#include "search/anya/anya.h"

void trace_interval(Anya *a, tl_TraceKind kind, tl_TraceDetail detail, const Node *node) {
    const Root *root = &a->roots.items[node->root];
    double y = ruler_mark(&a->y, node->line), depth = fabs(y - root->point.y);
    Event event = {kind,
                   detail,
                   NONE,
                   a->expanding,
                   root->g,
                   estimate(a, node),
                   3,
                   {root->point,
                    {interval_end(a, root->point, &node->left, depth), y},
                    {interval_end(a, root->point, &node->right, depth), y}}};
    if (kind == TL_TRACE_OPEN) {
        if (!search_fits(a->search, array_extend(a->search->memory, &a->lineage, node->id + 1, 0))) return;
        a->lineage.items[node->id] = (Lineage){a->expanding, detail == TL_DETAIL_HIDDEN};
    }
    // No node is made for a dead end.
    if (detail != TL_DETAIL_DEAD_END && node->id < a->lineage.count) {
        Lineage lineage = a->lineage.items[node->id];
        event.id = node->id;
        event.parent = lineage.parent;
        if (kind == TL_TRACE_EXPAND) event.detail = lineage.hidden ? TL_DETAIL_HIDDEN : TL_DETAIL_OBSERVABLE;
    }
    if (kind == TL_TRACE_EXPAND) a->expanding = node->id;
    trace(&a->search->tracer, &event);
}
