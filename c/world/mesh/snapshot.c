#include "world/mesh/snapshot.h"

#include "world/mesh/surgery.h"

#include <string.h>

static bool read_points(Triangulation *t, const Snapshot *snapshot) {
    if (memcmp((const uint8_t *)t->points.items, snapshot->points, FRAME_CORNERS * sizeof(Point)) != 0)
        return false;
    memcpy(t->points.items, snapshot->points, snapshot->vertex_count * sizeof(Point));
    memset(t->outgoing.items, 0xff, snapshot->vertex_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < snapshot->vertex_count; i++)
        if (!box_holds(t->frame, t->points.items[i])) return false;
    return true;
}

static bool read_triangle(Triangulation *t, const Snapshot *snapshot) {
    uint32_t first = new_triangle(t), saved[3][2];
    memcpy(saved, snapshot->edges + (size_t)first * sizeof saved[0], sizeof saved);
    bool spare = saved[0][0] == NONE;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t origin = saved[i][0], twin = saved[i][1];
        t->edges.items[first + i] = unconstrained(origin, twin);
        if (spare ? origin != NONE || twin != NONE : origin >= snapshot->vertex_count) return false;
        if (twin != NONE && twin / 3 >= snapshot->triangle_count) return false;
        if (!spare) t->outgoing.items[origin] = first + i;
    }
    return spare || orient(tail_of(t, first), head_of(t, first), apex_of(t, first)) > 0;
}

// Counter-clockwise triangles whose edges all pair up, but for the frame's four sides, cover the frame once.
static bool edges_pair_up(const Triangulation *t) {
    uint32_t sides = 0;
    for (uint32_t edge = 0; edge < t->edges.count; edge++) {
        uint32_t origin = origin_of(t, edge), twin = twin_of(t, edge);
        if (origin == NONE) continue;
        if (twin == NONE && (origin >= FRAME_CORNERS || target_of(t, edge) != (origin + 1) % FRAME_CORNERS))
            return false;
        if (twin != NONE && (twin_of(t, twin) != edge || target_of(t, twin) != origin)) return false;
        sides += twin == NONE;
    }
    return sides == FRAME_CORNERS;
}

void triangulation_restore(Triangulation *t, const Snapshot *snapshot) {
    if (!reserve_triangles(t, snapshot->triangle_count) ||
        !stays_sound(t, array_extend(t->memory, &t->points, snapshot->vertex_count, 0) &&
                            array_extend(t->memory, &t->outgoing, snapshot->vertex_count, 0)))
        return;
    t->covers.count = t->states.count = t->dirty.count = t->edges.count = 0;
    bool sound = snapshot->vertex_count >= FRAME_CORNERS && read_points(t, snapshot);
    for (uint32_t i = 0; sound && i < snapshot->triangle_count; i++) sound = read_triangle(t, snapshot);
    if (!sound || !edges_pair_up(t)) {
        t->status = TL_BAD_FORMAT;
        return;
    }
    for (uint32_t i = 0; i < snapshot->triangle_count; i++)
        if (is_spare(t, i)) stays_sound(t, array_push(t->memory, &t->spare_triangles, i));
    for (uint32_t i = 0; i < snapshot->vertex_count; i++)
        if (t->outgoing.items[i] == NONE) stays_sound(t, array_push(t->memory, &t->spare_vertices, i));
    if (t->status == TL_OK) refresh_hints(t);
}

bool snapshot_matches(const Snapshot *snapshot, const Triangulation *t) {
    bool matches = triangle_count(t) == snapshot->triangle_count;
    for (size_t edge = 0; matches && edge < t->edges.count; edge++)
        matches = memcmp(&t->edges.items[edge], snapshot->edges + 8 * edge, sizeof(uint32_t)) == 0;
    return matches;
}
