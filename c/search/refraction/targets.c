// Where a search over terrain may end, and the path that leads back from there.
#include "search/refraction/refraction.h"

#include "tautline/query.h"

static bool add_target(Refractor *r, Target target) {
    target.next = first_target_in(r, target.triangle);
    r->first_target.items[target.triangle] = r->targets.count;
    return array_push(r->search->memory, &r->targets, target);
}

static bool add_place(Refractor *r, const Place *place, uint32_t goal, uint32_t hop) {
    uint32_t triangle = terrain_locate(r->terrain, r->search->space, place);
    return triangle == NONE || add_target(r, (Target){place->point, triangle, goal, hop, NONE});
}

// A hair inside the disc, so that rounding cannot leave the path's end outside it.
double target_reach(const Refractor *r, const Target *target) {
    return target->goal == NONE ? 0 : greater(r->search->within - 4 * r->terrain->hair, 0);
}

// Within a triangle, the nearest point of a disc is straight toward its centre, or else where its rim meets
// an edge. The first depends on the way there, so a target stands for both.
static bool add_disc(Refractor *r, uint32_t goal) {
    Point centre = r->search->goals.items[goal].point;
    Target target = {.goal = goal, .hop = NONE};
    double radius = target_reach(r, &target);
    Ripple *ripple = &r->search->world->ripple;
    ripple_begin(ripple, r->t, centre, r->search->within);
    for (uint32_t edge = ripple_next(ripple); edge != NONE; edge = ripple_next(ripple)) {
        if (!is_open(r->t, target.triangle = edge / 3)) continue;
        Point tail = tail_of(r->t, edge), along = minus(head_of(r->t, edge), tail);
        Point offset = times(minus(centre, tail), 1 / dot(along, along));
        double aside = cross(along, offset);
        double half = sqrt(greater(radius * radius / dot(along, along) - aside * aside, 0));
        for (int sign = -1; sign <= 1; sign += 2) {
            Gate rim = {.edge = edge};
            put_at(r->t, &rim, clamp(dot(along, offset) + sign * half, 0, 1));
            target.point = rim.at;
            if (!add_target(r, target)) return false;
        }
    }
    return !ripple->out_of_memory;
}

bool list_terrain_targets(Refractor *r) {
    const Search *search = r->search;
    r->targets.count = r->entries.count = r->entry_costs.count = 0;
    r->aim = EMPTY_BOX;
    r->least_way = INFINITY;
    r->least_cost = r->terrain->least_cost;
    bool ok = array_extend(search->memory, &r->first_target, triangle_count(r->t), 0);
    for (uint32_t i = 0; ok && i < search->goals.count; i++) {
        const End *goal = &search->goals.items[i];
        r->aim = box_with(r->aim, search->within > 0 ? goal->point : goal->place.point);
        r->least_way = lesser(r->least_way, distance(search->start.point, goal->point) - search->within);
        ok = (goal->place.kind == PLACE_BLOCKED || add_place(r, &goal->place, i, NONE)) &&
             (search->within == 0 || add_disc(r, i));
    }
    for (uint32_t i = 0; ok && i < search->reach.hops.count; i++) {
        const Hop *hop = &search->reach.hops.items[i];
        r->least_cost = lesser(r->least_cost, hop->cost / distance(hop->from.point, hop->to.point));
        ok = add_place(r, &hop->from, NONE, i) && array_push(search->memory, &r->entry_costs, INFINITY);
    }
    return ok;
}

// Fills the corridor, backward, from an arrival to the source that it came from. Returns that source.
static const Wave *list_gates(Refractor *r, Arrival arrival) {
    const Target *target = &r->targets.items[arrival.target];
    Corridor *c = &r->corridor;
    c->terrain = r->terrain;
    c->gates.count = 0;
    c->reach = target_reach(r, target);
    if (c->reach > 0) c->centre = r->search->goals.items[target->goal].point;
    Gate gate = {arrival.end, 3 * target->triangle, true, false};
    for (const Wave *wave = &r->waves.items[arrival.wave];; wave = &r->waves.items[wave->parent]) {
        if (!array_push(r->search->memory, &c->gates, gate)) return NULL;
        if (wave->sample == NONE) {
            gate = (Gate){wave->root.point, wave->edge, true, false};
            return array_push(r->search->memory, &c->gates, gate) ? wave : NULL;
        }
        gate = (Gate){arrival.bend, twin_of(r->t, wave->edge), true, is_border(r->terrain, wave->edge)};
        arrival.bend = wave->root.point;
    }
}

// A leg that runs along an edge costs as the cheaper side, and along a wall as the open side.
double cost_along(Refractor *r, uint32_t edge, Point from, Point to) {
    double cost = cost_at(r->terrain, edge);
    for (int i = 0; i < 3; i++, edge = next_edge(edge)) {
        Point tail = tail_of(r->t, edge), head = head_of(r->t, edge);
        if (orient(tail, head, from) != 0 || orient(tail, head, to) != 0) continue;
        double other = cost_at(r->terrain, twin_of(r->t, edge));
        if (!is_open(r->t, edge / 3) || (!is_wall(r->t, edge) && other < cost)) cost = other;
    }
    return cost;
}

// A point that was computed to lie on a slanted border is a little to one side of it. This makes that the
// cheaper side, for a leg that runs along it.
static Point on_cheaper_side(Refractor *r, const Gate *gate) {
    Point normal = left_normal(tail_of(r->t, gate->edge), head_of(r->t, gate->edge));
    if (normal.x == 0 || normal.y == 0) return gate->at;
    bool stays = cost_at(r->terrain, gate->edge) < cost_at(r->terrain, twin_of(r->t, gate->edge));
    return plus(gate->at, times(normal, stays ? r->terrain->hair : -r->terrain->hair));
}

static void add_points(Refractor *r) {
    const Space *space = r->search->space;
    const Gate *first = r->corridor.best.items, *last = &array_last(&r->corridor.best);
    Point from = first->at;
    search_add_point(r->search,
                     r->corridor.reach > 0 ? terrain_valid_end(r->terrain, space, first->edge, from) : from);
    for (const Gate *gate = first + 1; gate <= last; gate++) {
        if (!gate->turns || same_point(gate->at, from)) continue;
        r->cost += cost_along(r, gate->edge, from, gate->at) * distance(from, gate->at);
        Point point = from = gate->at;
        if (!same_point(point, last->at) && triangulation_vertex_at(&space->triangulation, point) == NONE)
            point = gate->slides && fabs(share_of(r->t, gate) - 0.5) < 0.5 - STANDOFF
                        ? on_cheaper_side(r, gate)
                        : terrain_valid_end(r->terrain, space, gate->edge, point);
        search_add_point(r->search, point);
    }
}

// An end that was let in from a hair away adds a leg.
static double cost_of_letting_in(Refractor *r, const End *end, const Gate *gate) {
    if (!same_point(gate->at, end->place.point)) return 0;
    return cost_at(r->terrain, gate->edge) * distance(end->point, gate->at);
}

// Of the points from this one on.
static bool is_clear_from(Search *search, uint32_t first) {
    bool clear = false;
    return !search->out_of_memory &&
           search_fits(search,
                       tl_is_path_clear(search->world, search->space->radius, search->points.items + first,
                                        search->points.count - first, &clear, NULL) == TL_OK) &&
           clear;
}

bool trace_back(Refractor *r) {
    Search *search = r->search;
    const Gates *gates = &r->corridor.best;
    r->cost = 0;
    for (Arrival arrival = r->best;;) {
        const Wave *source = list_gates(r, arrival);
        if (!search_fits(search, source && relax(&r->corridor))) return false;
        uint32_t first = search->points.count;
        add_points(r);
        if (!is_clear_from(search, first)) return false;
        uint32_t goal = r->targets.items[arrival.target].goal;
        if (goal != NONE) r->cost += cost_of_letting_in(r, &search->goals.items[goal], gates->items);
        if (source->entry == NONE) break;
        arrival = r->entries.items[source->entry];
        const Hop *hop = &search->reach.hops.items[r->targets.items[arrival.target].hop];
        search_add_hop(search, hop);
        r->cost += hop->cost;
    }
    r->cost += cost_of_letting_in(r, &search->start, &array_last(gates));
    return true;
}
