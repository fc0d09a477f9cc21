// Making a triangulation, and adding and removing its vertices.
#include "world/mesh/surgery.h"

#include "base/sort.h"

bool reserve_triangles(Triangulation *t, uint32_t more) {
    uint64_t total = (uint64_t)triangle_count(t) + more;
    return stays_sound(
        t, array_reserve(t->memory, &t->edges, 3 * total) && array_reserve(t->memory, &t->covers, total) &&
               array_reserve(t->memory, &t->states, total) && array_reserve(t->memory, &t->dirty, total));
}

void triangulation_init(Triangulation *t, Memory *memory, Box bounds) {
    Box frame = box_grown(bounds, 2 * box_extent(bounds));
    *t = (Triangulation){.memory = memory, .bounds = bounds, .frame = frame, .changed = EMPTY_BOX};
    const Point corners[4] = {frame.min, {frame.max.x, frame.min.y}, frame.max, {frame.min.x, frame.max.y}};
    for (int i = 0; i < 4; i++) triangulation_new_vertex(t, corners[i], 0);
    t->pending.count = 0;
    if (!stays_sound(t, array_push(memory, &t->borders, (Border){BOUNDARY_KEY, 1, 0})) ||
        !reserve_triangles(t, 2))
        return;
    new_triangle(t);
    new_triangle(t);
    const uint32_t origins[6] = {0, 1, 2, 2, 3, 0};
    for (uint32_t edge = 0; edge < 6; edge++)
        put_edge(t, edge, unconstrained(origins[edge], edge == 5 ? 2 : NONE));
}

void triangulation_free(Triangulation *t) {
    Indices *lists[] = {&t->outgoing, &t->spare_vertices, &t->spare_triangles, &t->spare_borders,
                        &t->dirty,    &t->removed,        &t->pending,         &t->suspects,
                        &t->scratch,  &t->hints.triangles};
    for (size_t i = 0; i < sizeof lists / sizeof(Indices *); i++) array_free(t->memory, lists[i]);
    array_free(t->memory, &t->points);
    array_free(t->memory, &t->edges);
    array_free(t->memory, &t->covers);
    array_free(t->memory, &t->borders);
    array_free(t->memory, &t->states);
}

void triangulation_accept(Triangulation *t) {
    for (uint32_t i = 0; i < t->dirty.count; i++) t->states.items[t->dirty.items[i]] = TRIANGLE_CLEAN;
    t->dirty.count = t->removed.count = 0;
    t->changed = EMPTY_BOX;
}

void drop_triangle(Triangulation *t, uint32_t triangle) {
    if (is_spare(t, triangle)) return;
    touch(t, triangle);
    for (uint32_t i = 0; i < 3; i++) t->edges.items[3 * triangle + i] = unconstrained(NONE, NONE);
    t->covers.items[triangle] = 0;
    stays_sound(t, array_push(t->memory, &t->spare_triangles, triangle));
}

static void suspect_rim(Triangulation *t, uint32_t diagonal) {
    if (!stays_sound(t, array_reserve(t->memory, &t->suspects, t->suspects.count + 4))) return;
    uint32_t twin = twin_of(t, diagonal);
    const uint32_t rim[4] = {next_edge(diagonal), previous_edge(diagonal), next_edge(twin),
                             previous_edge(twin)};
    for (int i = 0; i < 4; i++) t->suspects.items[t->suspects.count++] = rim[i];
}

static void flip_and_suspect(Triangulation *t, uint32_t edge) {
    flip(t, edge);
    suspect(t, edge);
    suspect_rim(t, edge);
}

void restore_delaunay(Triangulation *t) {
    while (t->suspects.count > 0) {
        uint32_t edge = array_pop(&t->suspects);
        if (!should_flip(t, edge)) continue;
        flip(t, edge);
        suspect_rim(t, edge);
    }
}

// Joins the vertex to a ring of three or four edges, in the given triangles.
static void fill_ring(Triangulation *t, uint32_t vertex, const HalfEdge *ring, const uint32_t *slots,
                      int size) {
    for (int i = 0, before = size - 1; i < size; before = i++) {
        int after = i + 1 < size ? i + 1 : 0;
        put_edge(t, slots[i], ring[i]);
        put_edge(t, slots[i] + 1, unconstrained(ring[after].origin, slots[after] + 2));
        put_edge(t, slots[i] + 2, unconstrained(vertex, slots[before] + 1));
        touch(t, slots[i] / 3);
        suspect(t, slots[i]);
        if (size == 4) suspect(t, slots[i] + 1);
    }
    restore_delaunay(t);
}

static void insert_vertex(Triangulation *t, uint32_t vertex, uint32_t triangle) {
    const HalfEdge *edges = t->edges.items;
    uint32_t first = 3 * triangle, under = NONE, lines = 0;
    for (uint32_t edge = first; edge < first + 3; edge++) {
        if (orient(tail_of(t, edge), head_of(t, edge), t->points.items[vertex]) != 0) continue;
        under = edge;
        lines++;
    }
    if (lines == 0) {
        const HalfEdge ring[3] = {edges[first], edges[first + 1], edges[first + 2]};
        uint32_t second = new_triangle(t), third = new_triangle(t);
        fill_ring(t, vertex, ring, (uint32_t[]){first, second, third}, 3);
    } else if (lines == 1 && !is_constrained(t, under)) {
        uint32_t twin = twin_of(t, under);
        const HalfEdge ring[4] = {edges[next_edge(under)], edges[previous_edge(under)],
                                  edges[next_edge(twin)], edges[previous_edge(twin)]};
        uint32_t third = new_triangle(t), fourth = new_triangle(t);
        fill_ring(t, vertex, ring, (uint32_t[]){first, twin - twin % 3, third, fourth}, 4);
    } else {
        t->status = TL_INCONSISTENT;
    }
}

uint32_t triangulation_new_vertex(Triangulation *t, Point point, uint32_t above) {
    Indices *spare = &t->spare_vertices;
    uint32_t place = spare->count;
    while (place > 0 && spare->items[place - 1] <= above) place--;
    uint32_t vertex = place > 0 ? spare->items[place - 1] : t->points.count;
    if (place > 0) spare->items[place - 1] = array_pop(spare);
    if (!stays_sound(t, array_extend(t->memory, &t->points, vertex + 1, 0) &&
                            array_extend(t->memory, &t->outgoing, vertex + 1, 0xff) &&
                            array_push(t->memory, &t->pending, vertex)))
        return NONE;
    t->points.items[vertex] = point;
    return vertex;
}

// Random rounds of growing size bound the number of flips on any input, and a Z-shaped curve within each
// round keeps the walks short (Amenta, Choi and Rote, "Incremental constructions con BRIO", 2003).
static bool order_pending(const Triangulation *t, Keyed *order) {
    if (!array_reserve(t->memory, order, t->pending.count)) return false;
    Random random = {0};
    for (uint32_t i = 0; i < t->pending.count; i++) {
        uint32_t vertex = t->pending.items[i];
        uint64_t round = 31 - (uint64_t)__builtin_ctzll(random_bits(&random) | 1ull << 63) / 3;
        order->items[order->count++] =
            (HeapEntry){round << 32 | z_order(t->frame, t->points.items[vertex]), vertex};
    }
    return sort_by_key(t->memory, order);
}

void triangulation_insert_pending(Triangulation *t) {
    Keyed order = {0};
    if (reserve_triangles(t, 2 * t->pending.count)) stays_sound(t, order_pending(t, &order));
    for (uint32_t i = 0; i < order.count && t->status == TL_OK; i++) {
        uint32_t vertex = order.items[i].item, steps;
        Point point = t->points.items[vertex];
        insert_vertex(t, vertex,
                      i == 0 ? triangulation_locate(t, point)
                             : walk_to(t, t->outgoing.items[order.items[i - 1].item] / 3, point, &steps));
    }
    t->pending.count = 0;
    array_free(t->memory, &order);
}

// Flipping the spoke cuts an ear off the polygon round its origin. It may leave a flat triangle at the
// origin, which is about to go.
static bool cuts_ear(const Triangulation *t, uint32_t spoke) {
    Point before = apex_of(t, twin_of(t, spoke)), after = apex_of(t, spoke);
    return orient(before, head_of(t, spoke), after) > 0 && orient(tail_of(t, spoke), before, after) >= 0;
}

// Flips spokes away until three are left.
static bool isolate(Triangulation *t, uint32_t vertex) {
    uint32_t spoke = t->outgoing.items[vertex], degree = 0;
    do {
        if (is_constrained(t, spoke)) return false;
        degree++;
        spoke = turn_left(t, spoke);
    } while (spoke != t->outgoing.items[vertex]);
    for (uint32_t misses = 0; degree > 3; misses++) {
        if (misses > degree) return false;
        if (cuts_ear(t, spoke)) {
            flip_and_suspect(t, spoke);
            spoke = t->outgoing.items[vertex];
            degree--;
            misses = 0;
        }
        spoke = turn_left(t, spoke);
    }
    return true;
}

void triangulation_remove_vertex(Triangulation *t, uint32_t vertex) {
    if (t->status == TL_OK && !isolate(t, vertex)) t->status = TL_INCONSISTENT;
    if (!stays_sound(t, array_push(t->memory, &t->spare_vertices, vertex) &&
                            array_push(t->memory, &t->removed, vertex)))
        return;
    uint32_t spokes[3] = {t->outgoing.items[vertex]};
    HalfEdge ring[3];
    for (int i = 0; i < 3; i++) {
        if (i > 0) spokes[i] = turn_left(t, spokes[i - 1]);
        ring[i] = t->edges.items[next_edge(spokes[i])];
        touch(t, spokes[i] / 3);
    }
    for (uint32_t i = 0; i < 3; i++) {
        put_edge(t, spokes[0] / 3 * 3 + i, ring[i]);
        suspect(t, spokes[0] / 3 * 3 + i);
    }
    for (int i = 1; i < 3; i++) drop_triangle(t, spokes[i] / 3);
    t->outgoing.items[vertex] = NONE;
    restore_delaunay(t);
}
