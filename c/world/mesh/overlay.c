#include "world/mesh/overlay.h"

#include "base/random.h"

static double power_of_two_above(double value) {
    return heap_cost(((heap_key(value) - 1) >> 52 << 52) + (1ull << 52));
}

double lattice_spacing(Box bounds, uint32_t coarseness) {
    // Far from the origin, the spacing of doubles is the limit.
    double finest = power_of_two_above(greater(box_extent(bounds) * 0x1p-48, box_reach(bounds) * 0x1p-51));
    return finest * (double)(1ull << 2 * coarseness);
}

static bool is_sound(Overlay *overlay, bool allocated) {
    return stays_sound(overlay->triangulation, allocated);
}
static Point point_of(const Overlay *overlay, uint32_t vertex) {
    return overlay->triangulation->points.items[vertex];
}

static Segment segment_of(const Overlay *overlay, uint32_t stroke) {
    const Stroke *record = &overlay->strokes.items[stroke];
    return (Segment){point_of(overlay, record->from), point_of(overlay, record->to)};
}

static bool file_stroke(Overlay *overlay, uint32_t index) {
    const Stroke *stroke = &overlay->strokes.items[index];
    overlay->ends.items[stroke->from]++;
    overlay->ends.items[stroke->to]++;
    return stroke->from == stroke->to || bundles_add(&overlay->lines, index, stroke->from, stroke->to);
}

void overlay_init(Overlay *overlay, Triangulation *triangulation, uint32_t coarseness, bool has_walls) {
    double lattice = lattice_spacing(triangulation->bounds, coarseness);
    *overlay = (Overlay){.memory = triangulation->memory,
                         .triangulation = triangulation,
                         .lattice = lattice,
                         .reach = 4 * lattice};
    overlay->lines = overlay->dots = (Bundles){overlay->memory, &triangulation->points, triangulation->bounds,
                                               .margin = 3 * overlay->reach};
    overlay->lines.closeness = SEGMENTS_MEET_BETWEEN_ENDS;
    overlay->patience = has_walls ? triangulation->edges.count : 0;
    if (is_sound(overlay, array_extend(overlay->memory, &overlay->ends, triangulation->points.count, 0xff)) &&
        !has_walls)
        is_sound(overlay, adopt_all(overlay));
}

void overlay_free(Overlay *overlay) {
    for (uint32_t i = 0; i < overlay->strokes.count; i++)
        array_free(overlay->memory, &overlay->strokes.items[i].via);
    Indices *lists[] = {&overlay->ends,     &overlay->spare_strokes, &overlay->queue,
                        &overlay->doubtful, &overlay->near,          &overlay->nearby_points};
    for (size_t i = 0; i < sizeof lists / sizeof(Indices *); i++) array_free(overlay->memory, lists[i]);
    array_free(overlay->memory, &overlay->strokes);
    array_free(overlay->memory, &overlay->order);
    ripple_free(&overlay->ripple, overlay->memory);
    bundles_free(&overlay->lines);
    bundles_free(&overlay->dots);
}

static bool within_reach(const Overlay *overlay, Point a, Point b) {
    return distance_squared(a, b) <= overlay->reach * overlay->reach;
}

// Whether the point is within reach of the segment, level with its inside.
static bool passes(const Overlay *overlay, Segment segment, Point point) {
    Point along = minus(segment.to, segment.from), offset = minus(point, segment.from);
    double aside = cross(along, offset);
    return aside * aside <= overlay->reach * overlay->reach * dot(along, along) && dot(along, offset) > 0 &&
           dot(along, minus(point, segment.to)) < 0;
}

// The hot point within reach, made if there is none. NONE on failure. Of several it has the lowest number,
// and a new one is numbered above those near it. So the two edges at a corner get the same one whatever was
// made between them, and so does a loaded world.
static uint32_t hot_point(Overlay *overlay, Point point) {
    if (!is_sound(overlay, bundles_near(&overlay->dots, &(Segment){point, point}, &overlay->nearby_points)))
        return NONE;
    uint32_t vertex = NONE, highest = 0;
    for (uint32_t i = 0; i < overlay->nearby_points.count; i++) {
        uint32_t near = overlay->nearby_points.items[i];
        if (near < vertex && within_reach(overlay, point_of(overlay, near), point)) vertex = near;
        if (near > highest) highest = near;
    }
    if (vertex != NONE) return vertex;
    vertex = triangulation_new_vertex(overlay->triangulation, point, highest);
    if (vertex == NONE ||
        !is_sound(overlay, array_extend(overlay->memory, &overlay->ends, vertex + 1, 0xff) &&
                               bundles_add(&overlay->dots, vertex, vertex, vertex)))
        return NONE;
    overlay->ends.items[vertex] = 0;
    return vertex;
}

// An axis-aligned segment fixes one coordinate exactly. Keeping it keeps that segment straight.
static double round_crossing(const Overlay *overlay, double value, double a, double b, double c, double d) {
    if (a == b) return a;
    if (c == d) return c;
    return rint(value / overlay->lattice) * overlay->lattice;
}

// Whether the span from a to b at most touches that from c to d.
HOT_INLINE bool are_apart(double a, double b, double c, double d) {
    return greater(a, b) <= lesser(c, d) || greater(c, d) <= lesser(a, b);
}

// False when the strokes do not cross, or already meet at an end of one.
static bool find_crossing(const Overlay *overlay, uint32_t one, uint32_t other, Point *crossing) {
    // Rounding depends on which is taken first. That goes by their vertices, whose numbers are saved.
    const Stroke *a = &overlay->strokes.items[one], *b = &overlay->strokes.items[other];
    bool is_first = a->from < b->from;
    Segment s = segment_of(overlay, is_first ? one : other), u = segment_of(overlay, is_first ? other : one);
    if (are_apart(s.from.x, s.to.x, u.from.x, u.to.x) || are_apart(s.from.y, s.to.y, u.from.y, u.to.y))
        return false;
    if (a->from == b->from || a->from == b->to || a->to == b->from || a->to == b->to ||
        !segments_cross(s.from, s.to, u.from, u.to))
        return false;
    if (passes(overlay, s, u.from) || passes(overlay, s, u.to) || passes(overlay, u, s.from) ||
        passes(overlay, u, s.to))
        return false;
    double before = orient(u.from, u.to, s.from), after = orient(u.from, u.to, s.to);
    Point at = lerp(s.from, s.to, before / (before - after));
    *crossing = (Point){round_crossing(overlay, at.x, s.from.x, s.to.x, u.from.x, u.to.x),
                        round_crossing(overlay, at.y, s.from.y, s.to.y, u.from.y, u.to.y)};
    return true;
}

static void change_constraints(Overlay *overlay, Stroke *stroke, bool lay) {
    uint32_t from = stroke->from;
    for (uint32_t i = 0; i <= stroke->via.count && from != stroke->to; i++) {
        uint32_t to = i < stroke->via.count ? stroke->via.items[i] : stroke->to;
        (lay ? triangulation_constrain : triangulation_release)(overlay->triangulation, from, to, stroke->key,
                                                                stroke->solid);
        from = to;
    }
    stroke->laid = lay;
}

// Lifts the stroke out of the triangulation until the commit lays it again.
static void enqueue(Overlay *overlay, uint32_t index) {
    Stroke *stroke = &overlay->strokes.items[index];
    if (stroke->laid) change_constraints(overlay, stroke, false);
    if (!stroke->queued)
        stroke->queued = is_sound(overlay, array_push(overlay->memory, &overlay->queue, index));
}

static void add_stroke(Overlay *overlay, uint32_t *group, Segment segment, uint64_t key, bool solid) {
    if (overlay->patience > 0 && !is_sound(overlay, adopt_near(overlay, &segment))) return;
    bool goes_on = overlay->pen_vertex != 0 && same_point(overlay->pen, segment.from);
    uint32_t from = goes_on ? overlay->pen_vertex : hot_point(overlay, segment.from);
    uint32_t to = overlay->pen_vertex = hot_point(overlay, overlay->pen = segment.to);
    if (from == NONE || to == NONE) return;
    uint32_t index =
        overlay->spare_strokes.count ? array_pop(&overlay->spare_strokes) : overlay->strokes.count;
    if (!is_sound(overlay, array_extend(overlay->memory, &overlay->strokes, index + 1, 0))) return;
    overlay->strokes.items[index] =
        (Stroke){.key = key, .from = from, .to = to, .next = *group, .solid = solid};
    *group = index;
    segment = segment_of(overlay, index);
    if (!is_sound(overlay,
                  bundles_near(&overlay->lines, &segment, &overlay->near) && file_stroke(overlay, index)))
        return;
    Point crossing;
    for (uint32_t i = 0; i < overlay->near.count; i++)
        if (find_crossing(overlay, index, overlay->near.items[i], &crossing)) hot_point(overlay, crossing);
    enqueue(overlay, index);
}

// Where a segment meets the line on which the chosen coordinate has this value, measured from the nearer end.
static Point point_at(Segment segment, bool by_x, double value) {
    double from = by_x ? segment.from.x : segment.from.y, to = by_x ? segment.to.x : segment.to.y;
    Point at = fabs(value - from) < fabs(value - to)
                   ? lerp(segment.from, segment.to, (value - from) / (to - from))
                   : lerp(segment.to, segment.from, (value - to) / (from - to));
    return by_x ? (Point){value, at.y} : (Point){at.x, value};
}

// What strays far outside the world is cut at the sides of a box and pressed onto them. That changes nothing
// inside the box, and outlines stay closed.
// NOLINTNEXTLINE(misc-no-recursion): one level for each of the four sides
static void add_clamped(Overlay *overlay, uint32_t *group, Segment segment, uint64_t key, bool solid,
                        int side) {
    Box box = box_grown(overlay->triangulation->bounds, box_extent(overlay->triangulation->bounds));
    if (side == 4 || (box_holds(box, segment.from) && box_holds(box, segment.to))) {
        add_stroke(overlay, group, (Segment){box_clamp(box, segment.from), box_clamp(box, segment.to)}, key,
                   solid);
        return;
    }
    bool by_x = side < 2;
    double value = (double[]){box.min.x, box.max.x, box.min.y, box.max.y}[side];
    if (opposite_signs((by_x ? segment.from.x : segment.from.y) - value,
                       (by_x ? segment.to.x : segment.to.y) - value)) {
        Point cut = point_at(segment, by_x, value);
        add_clamped(overlay, group, (Segment){segment.from, cut}, key, solid, side + 1);
        segment.from = cut;
    }
    add_clamped(overlay, group, segment, key, solid, side + 1);
}

void overlay_add(Overlay *overlay, uint32_t *group, Segment segment, uint64_t key, bool solid) {
    if (overlay->triangulation->status == TL_OK) add_clamped(overlay, group, segment, key, solid, 0);
}

void overlay_remove(Overlay *overlay, uint32_t *group) {
    while (*group != NONE && overlay->triangulation->status == TL_OK) {
        uint32_t index = *group;
        Stroke *stroke = &overlay->strokes.items[index];
        if (!is_sound(overlay, array_reserve(overlay->memory, &overlay->doubtful,
                                             overlay->doubtful.count + stroke->via.count + 2) &&
                                   array_push(overlay->memory, &overlay->spare_strokes, index)))
            return;
        if (stroke->laid) change_constraints(overlay, stroke, false);
        if (stroke->from != stroke->to) bundles_remove(&overlay->lines, index);
        overlay->ends.items[stroke->from]--;
        overlay->ends.items[stroke->to]--;
        overlay->doubtful.items[overlay->doubtful.count++] = stroke->from;
        overlay->doubtful.items[overlay->doubtful.count++] = stroke->to;
        while (stroke->via.count > 0)
            overlay->doubtful.items[overlay->doubtful.count++] = array_pop(&stroke->via);
        array_free(overlay->memory, &stroke->via);
        *group = stroke->next;
        *stroke = (Stroke){.from = NONE, .to = NONE};
    }
}

// Leaves in `near` the strokes that must bend through the point. False when memory runs out.
static bool list_strokes_through(Overlay *overlay, Point point) {
    Indices *near = &overlay->near;
    if (!bundles_near(&overlay->lines, &(Segment){point, point}, near)) return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < near->count; i++)
        if (passes(overlay, segment_of(overlay, near->items[i]), point)) near->items[kept++] = near->items[i];
    near->count = kept;
    return true;
}

static bool some_cross_at(const Overlay *overlay, const Indices *strokes, Point point) {
    Point crossing;
    for (uint32_t i = 0; i < strokes->count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (find_crossing(overlay, strokes->items[i], strokes->items[j], &crossing) &&
                within_reach(overlay, crossing, point))
                return true;
    return false;
}

// Drops the hot points at which nothing ends or crosses any more.
static void drop_idle_points(Overlay *overlay) {
    Triangulation *t = overlay->triangulation;
    for (uint32_t i = 0; i < overlay->doubtful.count && t->status == TL_OK; i++) {
        uint32_t vertex = overlay->doubtful.items[i];
        if (overlay->ends.items[vertex] != 0) continue;
        Point point = point_of(overlay, vertex);
        if (!is_sound(overlay, list_strokes_through(overlay, point)) ||
            some_cross_at(overlay, &overlay->near, point))
            continue;
        for (uint32_t j = 0; j < overlay->near.count; j++) enqueue(overlay, overlay->near.items[j]);
        bundles_remove(&overlay->dots, vertex);
        overlay->ends.items[vertex] = NONE;
        triangulation_remove_vertex(t, vertex);
    }
    overlay->doubtful.count = 0;
}

static bool route(Overlay *overlay, uint32_t index) {
    Segment segment = segment_of(overlay, index);
    if (!bundles_near(&overlay->dots, &segment, &overlay->nearby_points)) return false;
    overlay->order.count = 0;
    for (uint32_t i = 0; i < overlay->nearby_points.count; i++) {
        uint32_t vertex = overlay->nearby_points.items[i];
        Point point = point_of(overlay, vertex);
        if (!passes(overlay, segment, point)) continue;
        // Two points may be level with each other, one on each side.
        Point along = minus(segment.to, segment.from), offset = minus(point, segment.from);
        uint64_t key = heap_key(dot(along, offset)) << 1 | (cross(along, offset) > 0);
        if (!array_push(overlay->memory, &overlay->order, (HeapEntry){key, vertex})) return false;
    }
    Indices *via = &overlay->strokes.items[index].via;
    if (!sort_by_key(overlay->memory, &overlay->order) ||
        !array_reserve(overlay->memory, via, overlay->order.count))
        return false;
    for (via->count = 0; via->count < overlay->order.count; via->count++)
        via->items[via->count] = overlay->order.items[via->count].item;
    return true;
}

// Lays those queued strokes whose random number has none of these bits.
static void lay_share(Overlay *overlay, uint32_t bits) {
    Random random = {0};
    for (uint32_t i = 0; i < overlay->queue.count && overlay->triangulation->status == TL_OK; i++) {
        Stroke *stroke = &overlay->strokes.items[overlay->queue.items[i]];
        if (random_bits(&random) & bits || !stroke->queued) continue;
        stroke->queued = false;
        if (is_sound(overlay, route(overlay, overlay->queue.items[i])))
            change_constraints(overlay, stroke, true);
    }
}

void overlay_commit(Overlay *overlay) {
    Triangulation *t = overlay->triangulation;
    bool some_are_laid = overlay->queue.count + overlay->spare_strokes.count != overlay->strokes.count;
    for (uint32_t i = 0; some_are_laid && i < t->pending.count && t->status == TL_OK; i++) {
        is_sound(overlay, list_strokes_through(overlay, point_of(overlay, t->pending.items[i])));
        for (uint32_t j = 0; j < overlay->near.count; j++) enqueue(overlay, overlay->near.items[j]);
    }
    triangulation_insert_pending(t);
    drop_idle_points(overlay);
    // Laid in their order, long strokes side by side would each cross the edges of all that are still to
    // come. So a random few go first, and then eight times as many.
    for (int bits = 18; bits >= 0; bits -= 3) lay_share(overlay, (1u << bits) - 1);
    overlay->queue.count = overlay->pen_vertex = 0;
    triangulation_settle(t);
}

bool overlay_find_bend(Overlay *overlay, Point point, bool *is_bent) {
    *is_bent = false;
    if (!list_strokes_through(overlay, point)) return false;
    for (uint32_t i = 0; i < overlay->near.count; i++) {
        Segment segment = segment_of(overlay, overlay->near.items[i]);
        const Indices *via = &overlay->strokes.items[overlay->near.items[i]].via;
        for (uint32_t j = 0; j < via->count; j++)
            *is_bent |= orient(segment.from, segment.to, point_of(overlay, via->items[j])) != 0;
    }
    return true;
}
