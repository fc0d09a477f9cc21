// Any-angle paths over weighted terrain: the weighted region problem (Mitchell and Papadimitriou, 1991).
//
// A cheapest path bends at a border as light does. It may also cross to a cheap side, run along it and come
// back, so a search that enters each polygon once, as Polyanya does, is wrong here. No exact method is known,
// and the usual answer is A* over points placed along the edges (Lanthier, Maheshwari and Sack, 1997).
//
// Here those points, the samples, only judge. A wave crosses edge after edge in a straight line from its
// root. It turns into a shadow at the end of what the root sees, and at a border wherever Snell's law says.
// It goes on from an edge if it is the cheapest way yet to one of the edge's samples. So few samples are
// needed, and no zigzag is added between them. The edges that the best wave crossed are a corridor, in which
// corridor.c finds the path itself.
#include "search/refraction/refraction.h"

#include "geometry/snell.h"

enum { FINENESS = 40 };

// A new way to a sample must be cheaper by this share.
#define NEGLIGIBLE 0x1p-14

// The wave being expanded, and the triangle that it enters.
typedef struct Front {
    Wave wave;
    uint32_t id;
    double f;
    Refraction way;    // across its edge, to a point that is yet to be named
    double per_cost;   // 1 over the lesser of those two costs
    double tolerance;  // of a crossing
    Point right, left; // the ends of its stretch
} Front;

HOT_INLINE Point on_way(const Refraction *way, double share) {
    return share == 1 ? way->head : lerp(way->tail, way->head, share);
}

// The last bend on the way to a point in the triangle: the root, or a point of the wave's stretch.
HOT_INLINE Bend bend_toward(const Front *front, Point point) {
    const Wave *wave = &front->wave;
    Refraction way = front->way;
    way.b = point;
    double share;
    if (way.cost_a != way.cost_b) {
        share = refract(way, wave->low, wave->high, front->tolerance);
    } else if (side_of(way.a, front->right, point) < 0) {
        return bend_at(wave->root, front->right, way.cost_a);
    } else {
        return side_of(way.a, front->left, point) > 0 ? bend_at(wave->root, front->left, way.cost_a)
                                                      : wave->root;
    }
    return bend_at(wave->root, on_way(&way, share), way.cost_a);
}

static double to_goal(const Refractor *r, Point point) { return distance(point, box_clamp(r->aim, point)); }

static COLD void trace_wave(Refractor *r, tl_TraceKind kind, uint32_t id, double f) {
    const Wave *wave = &r->waves.items[id];
    Event event = {kind,         TL_DETAIL_NONE,   id, wave->parent,
                   wave->root.g, f - wave->root.g, 1,  {wave->root.point}};
    for (int i = 0; i < 2 && wave->sample != NONE; i++) {
        Gate end = {.edge = r->samples.items[wave->sample].edge};
        put_at(r->t, &end, i == (end.edge == wave->edge) ? wave->high : wave->low);
        event.points[event.point_count++] = end.at;
    }
    trace(&r->search->tracer, &event);
}

static NOINLINE void open_last_wave(Refractor *r, double f) {
    Search *search = r->search;
    uint32_t id = r->waves.count - 1;
    search->path.generated++;
    search_fits(search, heap_push(search->memory, &r->open, heap_key(f), id));
    if (tracing(&search->tracer)) trace_wave(r, TL_TRACE_OPEN, id, f);
}

static NOINLINE void open_source(Refractor *r, const Place *place, double g, uint32_t parent,
                                 uint32_t entry) {
    uint32_t triangle = terrain_locate(r->terrain, r->search->space, place);
    Wave source = {{place->point, g}, 0, 0, 3 * triangle, parent, NONE, entry};
    if (triangle != NONE && search_fits(r->search, array_push(r->search->memory, &r->waves, source)))
        open_last_wave(r, g);
}

// The gap between samples costs a fixed share of any path that could pass through it. So a short query is
// judged as finely as a long one, and an edge that runs far away has few samples there. They crowd toward a
// goal, where the best wave may be the best for very little else.
static NOINLINE uint32_t place_samples(Refractor *r, uint32_t edge, double f) {
    Point tail = tail_of(r->t, edge), head = head_of(r->t, edge), start = r->search->start.point;
    double scale = 1 / (distance(tail, head) * r->fineness);
    double least_length = f / greater(cost_at(r->terrain, edge), cost_at(r->terrain, twin_of(r->t, edge)));
    uint32_t target = first_target_in(r, edge / 3);
    if (target == NONE) target = first_target_in(r, twin_of(r->t, edge) / 3);
    uint32_t first = r->first_sample.items[edge] = r->samples.count;
    for (double share = 0;;) {
        if (!search_fits(r->search,
                         array_push(r->search->memory, &r->samples, (Sample){share, INFINITY, NONE, edge})))
            return NONE;
        if (share == 1) return first;
        double gap = greater(least_length, r->least_way) * scale;
        if (share + gap < 1 || target != NONE) {
            Point at = lerp(tail, head, share);
            double way = distance(start, at) + greater(to_goal(r, at) - r->search->within, 0);
            gap = greater(gap, way * scale);
            if (target != NONE)
                gap = lesser(gap, gap / 32 +
                                      distance(at, r->targets.items[target].point) * scale * r->fineness / 2);
            gap = greater(gap, 0x1p-30);
        }
        share = share + gap >= 1 ? 1 : share + lesser(gap, (1 - share) / 2);
    }
}

// Narrows a wave's stretch to where a value that runs from `at_tail` to `at_head` is not negative.
HOT_INLINE void clip(Wave *wave, double at_tail, double at_head, double keeping) {
    if (at_tail < 0) wave->low = clamp(at_tail / (at_tail - at_head), wave->low, keeping);
    if (at_head < 0) wave->high = clamp(at_tail / (at_tail - at_head), keeping, wave->high);
}

// No way that is this near to the sample costs less: the cost is convex along the edge, so it stays above its
// tangent.
HOT_INLINE double least_near(const Refractor *r, Bend bend, double cost, Point at, Point near) {
    Point from = minus(at, bend.point), to = minus(at, box_clamp(r->aim, at));
    double come = sqrt(dot(from, from)), left = sqrt(dot(to, to));
    double slope = cost * dot(from, near) / (come + 1e-300) + r->least_cost * dot(to, near) / (left + 1e-300);
    return greater(bend.g + cost * come + r->least_cost * (left - r->search->within) - fabs(slope), bend.g);
}

// Offers the front's wave to each sample on an edge of its triangle. Those that it wins from one root share a
// successor.
static void spread(Refractor *r, const Front *front, uint32_t edge) {
    const Triangulation *t = r->t;
    uint32_t twin = twin_of(t, edge), shared = twin < edge ? twin : edge,
             index = r->first_sample.items[shared];
    double cost = front->way.cost_b, f = INFINITY;
    if (index >= r->samples.count || r->samples.items[index].edge != shared)
        index = place_samples(r, shared, front->f);
    Refraction line = {.tail = tail_of(t, shared), .head = head_of(t, shared)};
    for (bool is_last = index == NONE; !is_last; index++) {
        Sample *sample = &r->samples.items[index];
        is_last = sample->share == 1;
        Point at = on_way(&line, sample->share);
        // Most samples are out of reach even in a straight line at the lesser cost.
        double range = (sample->g * (1 - NEGLIGIBLE) - front->wave.root.g) * front->per_cost;
        if (range * fabs(range) <= distance_squared(front->way.a, at)) continue;
        Bend bend = bend_toward(front, at);
        double g = bend_at(bend, at, cost).g;
        if (g >= sample->g * (1 - NEGLIGIBLE)) continue;
        if (f == INFINITY || !same_point(bend.point, array_last(&r->waves).root.point)) {
            if (f < INFINITY) open_last_wave(r, f);
            Wave next = {bend, 0, 1, edge, front->id, index, NONE};
            if (same_point(bend.point, front->way.a)) {
                clip(&next, side_of(bend.point, front->right, line.tail),
                     side_of(bend.point, front->right, line.head), sample->share);
                clip(&next, side_of(bend.point, line.tail, front->left),
                     side_of(bend.point, line.head, front->left), sample->share);
            }
            if (!search_fits(r->search, array_push(r->search->memory, &r->waves, next))) return;
            f = INFINITY;
        }
        sample->g = g;
        sample->winner = r->waves.count - 1;
        double gap = sample->share - sample[is_last ? -1 : 1].share;
        f = lesser(f, least_near(r, bend, cost, at, times(minus(line.head, line.tail), gap / 2)));
    }
    if (f < INFINITY) open_last_wave(r, f);
}

static NOINLINE void arrive(Refractor *r, const Front *front, uint32_t index) {
    const Target *target = &r->targets.items[index];
    Point end = target->point;
    double reach = target_reach(r, target);
    Bend bend;
    for (int pass = reach == 0; pass < 2; pass++) {
        bend = bend_toward(front, end);
        if (pass == 0)
            aim_at_disc(r->t, target->triangle, r->search->goals.items[target->goal].point, reach, bend.point,
                        &end);
    }
    Arrival arrival = {bend_at(bend, end, front->way.cost_b).g, front->id, index, end, bend.point};
    if (arrival.cost >= r->best.cost) return;
    if (target->hop == NONE) {
        r->best = arrival;
    } else if (arrival.cost < r->entry_costs.items[target->hop] &&
               search_fits(r->search, array_push(r->search->memory, &r->entries, arrival))) {
        const Hop *hop = &r->search->reach.hops.items[target->hop];
        r->entry_costs.items[target->hop] = arrival.cost;
        open_source(r, &hop->to, arrival.cost + hop->cost, front->id, r->entries.count - 1);
    }
}

static void expand(Refractor *r, uint32_t id, double f) {
    const Triangulation *t = r->t;
    Front front;
    const Wave *wave = &front.wave;
    front.wave = r->waves.items[id];
    front.id = id;
    front.f = f;
    bool is_source = wave->sample == NONE;
    uint32_t entry = is_source ? wave->edge : twin_of(t, wave->edge),
             shared = entry < wave->edge ? entry : wave->edge;
    front.way = (Refraction){tail_of(t, shared),
                             head_of(t, shared),
                             wave->root.point,
                             wave->root.point,
                             cost_at(r->terrain, wave->edge),
                             cost_at(r->terrain, entry)};
    front.per_cost = 1 / lesser(front.way.cost_a, front.way.cost_b);
    front.right = front.left = wave->root.point;
    if (!is_source) {
        const Sample *sample = &r->samples.items[wave->sample];
        front.tolerance = fabs(sample->share - sample[sample->share == 1 ? -1 : 1].share) / 16;
        front.right = on_way(&front.way, shared == entry ? wave->high : wave->low);
        front.left = on_way(&front.way, shared == entry ? wave->low : wave->high);
    }
    for (uint32_t i = first_target_in(r, entry / 3); i != NONE; i = r->targets.items[i].next)
        arrive(r, &front, i);
    // A wave that has come to the cheaper side of a border may run along it and go back.
    for (int i = is_source || front.way.cost_b < front.way.cost_a ? 0 : 1; i < 3; i++) {
        entry = next_edge(entry);
        if (!is_wall(t, entry)) spread(r, &front, entry);
    }
}

// Whether the wave is still the cheapest way to some sample.
static bool is_winning(const Refractor *r, uint32_t id) {
    if (r->waves.items[id].sample == NONE) return true;
    const Sample *sample = &r->samples.items[r->waves.items[id].sample];
    while (sample->winner != id && sample->share < 1) sample++;
    return sample->winner == id;
}

static const End *best_goal(const Refractor *r) {
    return &r->search->goals.items[r->targets.items[r->best.target].goal];
}

static void step(Search *search, void *state) {
    Refractor *r = state;
    while (r->phase == SPREADING && r->open.count > 0 && heap_cost(r->open.items[0].key) < r->best.cost) {
        if (!search_goes_on(search)) return;
        HeapEntry entry = heap_pop(&r->open);
        if (!is_winning(r, entry.item)) continue;
        search->path.expanded++;
        if (tracing(&search->tracer)) trace_wave(r, TL_TRACE_EXPAND, entry.item, heap_cost(entry.key));
        expand(r, entry.item, heap_cost(entry.key));
    }
    if (search->out_of_memory) return;
    if (r->phase == SPREADING && r->best.cost < INFINITY && trace_back(r)) {
        rival_begin(&r->rival, search, best_goal(r), r->cost);
        r->phase = RACING;
    }
    if (r->phase != RACING) {
        if (r->phase == FALLING_BACK || fallback_begin(r)) fallback_step(r);
        return;
    }
    if (!rival_step(&r->rival, &r->cost)) return;
    search_found(search, best_goal(r));
    search->path.cost = r->cost;
}

static tl_Status begin(Search *search, void *state, tl_Error *error) {
    Refractor *r = state;
    TRY(terrain_of(search->world, search->space, search->query.ignore_costs, &r->terrain, error));
    r->search = search;
    r->t = &r->terrain->triangulation;
    r->fineness = FINENESS * (search->query.precision > 0 ? clamp(search->query.precision, 0.1, 100) : 1);
    r->open.count = r->waves.count = r->samples.count = 0;
    r->best.cost = INFINITY;
    r->phase = SPREADING;
    if (!array_extend(search->memory, &r->first_sample, r->t->edges.count, 0) || !list_terrain_targets(r))
        return out_of_memory(error);
    open_source(r, &search->start.place, 0, NONE, NONE);
    return TL_OK;
}

static void release(void *state, Memory *memory) {
    Refractor *r = state;
    array_free(memory, &r->open);
    array_free(memory, &r->waves);
    array_free(memory, &r->samples);
    array_free(memory, &r->targets);
    array_free(memory, &r->first_sample);
    array_free(memory, &r->first_target);
    array_free(memory, &r->entries);
    array_free(memory, &r->entry_costs);
    corridor_free(&r->corridor, memory);
    chart_free(&r->rival.chart, memory);
}

const Algorithm refraction_algorithm = {
    .info = {.name = "refraction",
             .title = "Refraction",
             .variants = "",
             .worlds = TL_WORLD_GRID | TL_WORLD_NAVMESH,
             .supports = TL_SUPPORTS_RADIUS | TL_SUPPORTS_LINKS | TL_SUPPORTS_WITHIN | TL_SUPPORTS_GOALS |
                         TL_SUPPORTS_COSTS},
    .state_size = sizeof(Refractor),
    .begin = begin,
    .step = step,
    .release = release,
};
