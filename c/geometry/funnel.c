#include "geometry/funnel.h"

static bool has_chain(const Funnel *funnel, FunnelSide side) {
    return funnel->chains[side].count > funnel->first[side];
}

static Point first_of(const Funnel *funnel, FunnelSide side) {
    return funnel->chains[side].items[funnel->first[side]];
}

static void advance_apex(Funnel *funnel, FunnelSide side) {
    funnel->path.items[funnel->path.count++] = funnel->chains[side].items[funnel->first[side]++];
}

// Positive when the way from a through b to c bends toward this side.
static double bend(FunnelSide side, Point a, Point b, Point c) {
    return side == FUNNEL_LEFT ? orient(a, b, c) : orient(b, a, c);
}

// Whether the way to the point need not go round the chain's tip. A way that doubles back does go round it,
// as at the end of a thin wall, unless it merely returns along the portal.
static bool tip_is_slack(const Funnel *funnel, FunnelSide side, Point point) {
    Point before = funnel_tip(funnel, side, 1), tip = funnel_tip(funnel, side, 0);
    double outward = bend(side, before, tip, point);
    return outward < 0 || (outward == 0 && bend(side, before, tip, funnel_tip(funnel, !side, 0)) == 0);
}

static void add_end(Funnel *funnel, FunnelSide side, Point point) {
    if (same_point(point, funnel_tip(funnel, side, 0))) return;
    Points *chain = &funnel->chains[side];
    while (has_chain(funnel, side) && tip_is_slack(funnel, side, point)) chain->count--;
    while (!has_chain(funnel, side) && has_chain(funnel, !side) &&
           bend(!side, array_last(&funnel->path), first_of(funnel, !side), point) > 0)
        advance_apex(funnel, !side);
    chain->items[chain->count++] = point;
    // Chains that set out along one line have not parted yet.
    while (has_chain(funnel, side) && has_chain(funnel, !side)) {
        Point apex = array_last(&funnel->path), own = first_of(funnel, side), other = first_of(funnel, !side);
        if (orient(apex, own, other) != 0 || is_between(own, apex, other)) break;
        advance_apex(funnel, is_between(apex, own, other) ? side : !side);
    }
}

void funnel_pass(Funnel *funnel, Point right, Point left) {
    add_end(funnel, FUNNEL_LEFT, left);
    add_end(funnel, FUNNEL_RIGHT, right);
}

void funnel_end(Funnel *funnel, Point goal) {
    add_end(funnel, FUNNEL_LEFT, goal);
    while (has_chain(funnel, FUNNEL_LEFT)) advance_apex(funnel, FUNNEL_LEFT);
}

bool funnel_begin(Funnel *funnel, Memory *memory, Point start, uint32_t portal_count) {
    for (int side = 0; side < 2; side++) {
        funnel->chains[side].count = funnel->first[side] = 0;
        if (!array_reserve(memory, &funnel->chains[side], portal_count + 1)) return false;
    }
    if (!array_reserve(memory, &funnel->path, 2 * portal_count + 2)) return false;
    funnel->path.items[0] = start;
    funnel->path.count = 1;
    return true;
}

void funnel_free(Funnel *funnel, Memory *memory) {
    array_free(memory, &funnel->path);
    for (int side = 0; side < 2; side++) array_free(memory, &funnel->chains[side]);
}
