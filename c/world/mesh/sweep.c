// Triangulating points that come in order of y and then x, as a grid's corners do (Zalik, "An efficient
// sweep-line Delaunay triangulation algorithm", 2005). Each point is joined to the front of the triangles so
// far, which runs from the frame's left corner to its right. That needs no walk and few flips.
#include "world/mesh/surgery.h"

#include <string.h>

typedef struct FrontVertex {
    uint32_t left, right;
    uint32_t edge; // the half-edge from this vertex to its left neighbour
} FrontVertex;

typedef struct Sweep {
    Triangulation *t;
    const Point *points;
    FrontVertex *front;
} Sweep;

HOT_INLINE void note_if_on_front(Sweep *sweep, uint32_t edge) {
    HalfEdge half = sweep->t->edges.items[edge];
    if (half.twin == NONE) sweep->front[half.origin].edge = edge;
}

static void make_delaunay(Sweep *sweep, uint32_t first) {
    Triangulation *t = sweep->t;
    Indices *suspects = &t->suspects;
    for (uint32_t edge = first;; edge = array_pop(suspects)) {
        if (should_flip(t, edge) && fits(t, array_reserve(t->memory, suspects, suspects->count + 4))) {
            flip(t, edge);
            uint32_t twin = twin_of(t, edge);
            const uint32_t around[4] = {next_edge(edge), previous_edge(edge), next_edge(twin),
                                        previous_edge(twin)};
            for (int i = 0; i < 4; i++) {
                note_if_on_front(sweep, around[i]);
                suspects->items[suspects->count++] = around[i];
            }
        }
        if (suspects->count == 0) return;
    }
}

// The first two half-edges lie on the given twins, and the third is on the front.
static uint32_t add_triangle(Sweep *sweep, const uint32_t vertices[3], uint32_t first_twin,
                             uint32_t second_twin) {
    uint32_t first = new_triangle(sweep->t);
    put_edge(sweep->t, first, unconstrained(vertices[0], first_twin));
    put_edge(sweep->t, first + 1, unconstrained(vertices[1], second_twin));
    put_edge(sweep->t, first + 2, unconstrained(vertices[2], NONE));
    sweep->front[vertices[2]].edge = first + 2;
    return first;
}

static void stand_on(Sweep *sweep, uint32_t left, uint32_t vertex) {
    FrontVertex *front = sweep->front;
    uint32_t right = front[left].right;
    front[vertex] = (FrontVertex){left, right, NONE};
    front[left].right = front[right].left = vertex;
    uint32_t first = add_triangle(sweep, (uint32_t[]){left, right, vertex}, front[right].edge, NONE);
    front[right].edge = first + 1;
    make_delaunay(sweep, first);
}

// Covers a vertex that lies in a dip of the front. Unless `any`, only a sharp dip is filled: a triangle
// across a shallow one would soon be flipped away.
HOT_INLINE bool fill_dip(Sweep *sweep, uint32_t vertex, bool any) {
    FrontVertex *front = sweep->front;
    uint32_t left = front[vertex].left, right = front[vertex].right;
    if (vertex < FRAME_CORNERS) return false;
    Point a = sweep->points[left], b = sweep->points[vertex], c = sweep->points[right];
    if ((!any && dot(minus(a, b), minus(c, b)) < 0) || orient(a, b, c) <= 0) return false;
    front[left].right = right;
    front[right].left = left;
    uint32_t first =
        add_triangle(sweep, (uint32_t[]){left, vertex, right}, front[vertex].edge, front[right].edge);
    if (fits(sweep->t, array_push(sweep->t->memory, &sweep->t->suspects, first + 1)))
        make_delaunay(sweep, first);
    return true;
}

static void add_point(Sweep *sweep, uint32_t vertex, uint32_t left) {
    const FrontVertex *front = sweep->front;
    double x = sweep->points[vertex].x;
    if (sweep->points[left].x > x) left = 0;
    while (sweep->points[front[left].right].x <= x) left = front[left].right;
    stand_on(sweep, left, vertex);
    // The front must not turn back on itself, so a vertex straight behind the new one is always covered.
    if (sweep->points[left].x == x) fill_dip(sweep, left, true);
    while (fill_dip(sweep, front[vertex].left, false)) continue;
    while (fill_dip(sweep, front[vertex].right, false)) continue;
}

// Makes the front convex, and joins the frame's far corners to it.
static void close_frame(Sweep *sweep) {
    const FrontVertex *front = sweep->front;
    for (uint32_t vertex = front[0].right; vertex != 1; vertex = front[vertex].right)
        while (fill_dip(sweep, front[vertex].left, true)) continue;
    while (fill_dip(sweep, front[1].left, true)) continue;
    stand_on(sweep, 0, 3);
    while (fill_dip(sweep, front[3].right, true)) continue;
    stand_on(sweep, front[1].left, 2);
    while (fill_dip(sweep, front[2].left, true)) continue;
}

void triangulation_sweep(Triangulation *t, const Points *points) {
    uint64_t total = (uint64_t)FRAME_CORNERS + points->count;
    if (points->count == 0 || !reserve_triangles(t, 2 * points->count) ||
        !fits(t, array_extend(t->memory, &t->points, total, 0) &&
                     array_extend(t->memory, &t->outgoing, total, 0)))
        return;
    memcpy(t->points.items + FRAME_CORNERS, points->items, points->count * sizeof(Point));
    Sweep sweep = {t, t->points.items, memory_take(t->memory, t->points.count, sizeof(FrontVertex))};
    if (!fits(t, sweep.front != NULL)) return;
    t->covers.count = t->states.count = t->dirty.count = 0;
    sweep.front[0] = (FrontVertex){NONE, 1, NONE};
    sweep.front[1] = (FrontVertex){0, NONE, NONE};
    for (uint32_t vertex = FRAME_CORNERS; vertex < t->points.count; vertex++)
        add_point(&sweep, vertex, vertex == FRAME_CORNERS ? 0 : vertex - 1);
    close_frame(&sweep);
    t->was_swept = true;
    memory_give(t->memory, sweep.front, t->points.count, sizeof(FrontVertex));
}
