// Finding the triangle that holds a point: jump to a hint nearby, then walk.
#include "world/mesh/surgery.h"

// A walk that always tries edges in one order can circle for ever between constraints, so the order is random
// (Devillers, Pion and Teillaud, "Walking in a triangulation", 2002).
uint32_t step_toward(const Triangulation *t, uint32_t triangle, uint32_t entry, Point point, Random *random) {
    uint32_t first = 3 * triangle, second = first + 1;
    if (entry == NONE) {
        if (orient(tail_of(t, first + 2), tail_of(t, first), point) < 0) return first + 2;
    } else {
        first = next_edge(entry);
        second = previous_edge(entry);
    }
    bool by_first = orient(tail_of(t, first), tail_of(t, second), point) < 0;
    bool by_second = orient(tail_of(t, second), head_of(t, second), point) < 0;
    if (by_first && by_second) return random_bits(random) & 1 ? first : second;
    if (by_first) return first;
    return by_second ? second : NONE;
}

uint32_t walk_to(const Triangulation *t, uint32_t triangle, Point point) {
    Random random = {0};
    for (uint32_t entry = NONE;; triangle = entry / 3) {
        uint32_t exit = step_toward(t, triangle, entry, point, &random);
        if (exit == NONE) return triangle;
        entry = twin_of(t, exit);
    }
}

static uint32_t hint_at(const Hints *hints, Point point) {
    double column = clamp((point.x - hints->box.min.x) * hints->scale.x, 0, hints->columns - 1);
    double row = clamp((point.y - hints->box.min.y) * hints->scale.y, 0, hints->rows - 1);
    return (uint32_t)row * hints->columns + (uint32_t)column;
}

uint32_t triangulation_locate(const Triangulation *t, Point point) {
    uint32_t start = t->hints.triangles.count ? t->hints.triangles.items[hint_at(&t->hints, point)] : NONE;
    if (start == NONE || is_spare(t, start)) start = t->outgoing.items[0] / 3;
    return walk_to(t, start, point);
}

uint32_t triangulation_vertex_at(const Triangulation *t, Point point) {
    uint32_t first = 3 * triangulation_locate(t, point);
    for (uint32_t edge = first; edge < first + 3; edge++)
        if (same_point(tail_of(t, edge), point)) return origin_of(t, edge);
    return NONE;
}

// Points every hint within the box at the triangle under its centre.
static void aim_hints(Triangulation *t, Box box, uint32_t triangle) {
    Hints *hints = &t->hints;
    uint32_t low = hint_at(hints, box.min), high = hint_at(hints, box.max);
    for (uint32_t row = low / hints->columns; row <= high / hints->columns; row++) {
        uint32_t row_start = row * hints->columns;
        for (uint32_t column = low % hints->columns; column <= high % hints->columns; column++) {
            Point offset = {(column + 0.5) / hints->scale.x, (row + 0.5) / hints->scale.y};
            triangle = hints->triangles.items[row_start + column] =
                walk_to(t, triangle, plus(hints->box.min, offset));
        }
        triangle = hints->triangles.items[row_start + low % hints->columns];
    }
}

static void lay_out_hints(Triangulation *t, uint32_t wanted) {
    Point size = minus(t->bounds.max, t->bounds.min);
    Hints *hints = &t->hints;
    hints->box = t->bounds;
    hints->columns = (uint32_t)clamp(sqrt(wanted * size.x / size.y), 1, wanted);
    hints->rows = (wanted + hints->columns - 1) / hints->columns;
    hints->scale = (Point){hints->columns / size.x, hints->rows / size.y};
    if (fits(t, array_extend(t->memory, &hints->triangles, hints->columns * hints->rows, 0)))
        aim_hints(t, t->bounds, t->outgoing.items[0] / 3);
}

void refresh_hints(Triangulation *t) {
    enum { TRIANGLES_A_HINT = 4, MOST_REAIMED = 1024 };
    uint32_t wanted = triangle_count(t) / TRIANGLES_A_HINT + 1;
    if (wanted > 3 * t->hints.triangles.count) {
        lay_out_hints(t, wanted);
        return;
    }
    // A stale hint only makes a walk longer, so a wide change need not pay to aim them all.
    Box box = EMPTY_BOX;
    uint32_t start = NONE;
    for (uint32_t i = 0; i < t->dirty.count; i++) {
        if (is_spare(t, t->dirty.items[i])) continue;
        start = t->dirty.items[i];
        Point sum = plus(plus(tail_of(t, 3 * start), head_of(t, 3 * start)), apex_of(t, 3 * start));
        t->hints.triangles.items[hint_at(&t->hints, times(sum, 1.0 / 3))] = start;
        box = box_with(box, times(sum, 1.0 / 3));
    }
    double area = (box.max.x - box.min.x) * t->hints.scale.x * (box.max.y - box.min.y) * t->hints.scale.y;
    if (start != NONE && area < lesser(MOST_REAIMED, 4.0 * t->dirty.count)) aim_hints(t, box, start);
}
