// Clearing the way for a constraint. The triangles that it crosses leave a cavity on each side, every corner
// of which sees the constraint. In such a polygon each convex corner is an ear, so one scan cuts it into
// triangles (Toussaint and Avis, "On a convex hull algorithm for polygons and its application to
// triangulation problems", 1982). Flipping the crossed edges away instead can take the square of their
// number.
#include "world/mesh/surgery.h"

#include <string.h>

// The border of an edge that must not flip for now.
#define HELD (NONE - 1)

// The far edge of the triangle through which the segment leaves one of its ends, which becomes `ends[0]`.
// NONE if it leaves along an edge. This turns round both in step, since one may have very many edges.
static uint32_t first_crossed(const Triangulation *t, uint32_t ends[2]) {
    uint32_t spokes[2] = {t->outgoing.items[ends[0]], t->outgoing.items[ends[1]]};
    for (uint32_t i = 0;; i = !i) {
        uint32_t from = ends[i], to = ends[!i];
        Point start = t->points.items[from], end = t->points.items[to];
        if (orient(start, end, head_of(t, spokes[i])) < 0 && orient(start, end, apex_of(t, spokes[i])) > 0) {
            ends[0] = from;
            ends[1] = to;
            return next_edge(spokes[i]);
        }
        spokes[i] = turn_left(t, spokes[i]);
        if (spokes[i] == t->outgoing.items[from]) return NONE;
    }
}

static void add_to_rim(Triangulation *t, uint32_t edge) {
    stays_sound(t, array_push(t->memory, &t->scratch, edge));
}

// Follows the segment from the first edge that it crosses, and appends the rim on its right to `scratch`.
// Returns the first edge that the way back crosses.
static uint32_t list_right_rim(Triangulation *t, uint32_t edge, uint32_t from, uint32_t to) {
    if (edge != NONE) add_to_rim(t, previous_edge(edge));
    while (edge != NONE && !is_constrained(t, edge)) {
        uint32_t twin = twin_of(t, edge);
        double side = orient(t->points.items[from], t->points.items[to], apex_of(t, twin));
        if (side <= 0) add_to_rim(t, next_edge(twin));
        if (origin_of(t, previous_edge(twin)) == to) return twin;
        if (side == 0) break;
        edge = side > 0 ? next_edge(twin) : previous_edge(twin);
    }
    t->status = TL_INCONSISTENT;
    return NONE;
}

// Returns the ear's diagonal. An edge of the rim may have the cavity on both its sides, so each is moved out
// of its old slot only now, and the first one's slot then stands for the diagonal. The ear is listed, and all
// its edges held.
static uint32_t cut_ear(Triangulation *t, uint32_t first, uint32_t second, uint32_t tip) {
    uint32_t ear = new_triangle(t);
    t->covers.items[ear / 3] = t->covers.items[first / 3];
    put_edge(t, ear, t->edges.items[first]);
    put_edge(t, ear + 1, t->edges.items[second]);
    put_edge(t, ear + 2, unconstrained(tip, first));
    for (uint32_t edge = ear; edge < ear + 3; edge++)
        if (!is_constrained(t, edge)) t->edges.items[edge].border = HELD;
    t->edges.items[first].border = NONE;
    t->scratch.items[t->scratch.count++] = ear;
    return first;
}

// Fills one side with new triangles, and returns the one along the segment. One scan would do, but it
// would cut a round side into a fan. So the first scans cut only every other ear.
static uint32_t fill_side(Triangulation *t, uint32_t *rim, uint32_t count, uint32_t last_vertex) {
    for (uint32_t patience = count / 16; count > 1; patience /= 2) {
        uint32_t height = 0, spared = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t edge = rim[i], tip = i + 1 < count ? origin_of(t, rim[i + 1]) : last_vertex;
            while (height > spared &&
                   orient(tail_of(t, rim[height - 1]), tail_of(t, edge), t->points.items[tip]) > 0) {
                edge = cut_ear(t, rim[--height], edge, tip);
                if (patience > 0) spared = height + 1;
            }
            rim[height++] = edge;
        }
        count = height;
    }
    return array_last(&t->scratch);
}

// Letting go of the last ear first is like inserting the corners one by one, coarsest first, which takes few
// flips (Chew, "Building Voronoi diagrams for convex polygons in linear expected time", 1990).
static void restore_ears(Triangulation *t, const uint32_t *ears, uint32_t count, uint32_t right,
                         uint32_t left) {
    for (uint32_t i = count; i-- > 0;) {
        if (ears[i] == right || ears[i] == left) continue;
        set_border(t, ears[i] + 2, NONE);
        suspect(t, ears[i] + 2);
        restore_delaunay(t);
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t edge = ears[i / 3] + i % 3;
        if (t->edges.items[edge].border != HELD) continue;
        t->edges.items[edge].border = NONE;
        suspect(t, edge);
    }
}

void clear_way(Triangulation *t, uint32_t from, uint32_t to) {
    // It holds the rim, then a copy to cut up, and then the ears.
    Indices *list = &t->scratch;
    list->count = 0;
    uint32_t ends[2] = {from, to}, first = first_crossed(t, ends);
    uint32_t last = list_right_rim(t, first, ends[0], ends[1]), on_right = list->count;
    list_right_rim(t, last, ends[1], ends[0]);
    uint32_t count = list->count;
    if (!reserve_triangles(t, count) || !stays_sound(t, array_reserve(t->memory, list, 3 * count))) return;
    uint32_t *rim = memcpy(list->items + count, list->items, count * sizeof *rim);
    list->count += count;
    uint32_t right = fill_side(t, rim, on_right, ends[1]),
             left = fill_side(t, rim + on_right, count - on_right, ends[0]);
    put_edge(t, right + 2, (HalfEdge){ends[1], left + 2, HELD});
    for (uint32_t i = 0; i < count; i++) drop_triangle(t, list->items[i] / 3);
    restore_ears(t, rim + count, count - 2, right, left);
}
