// Telling an overlay of what its triangulation held before it. A grid's walls are many, and most never meet
// an obstacle, so they are adopted only as strokes come near them.
#include "world/mesh/overlay.h"

// Each wall is filed with the first of its two ends.
static bool adopt_vertex(Overlay *overlay, uint32_t vertex) {
    const Triangulation *t = overlay->triangulation;
    uint32_t *ends = overlay->ends.items, spoke = t->outgoing.items[vertex];
    if (spoke == NONE || ends[vertex] != NONE) return true;
    // A wall's end counts one that is never removed.
    ends[vertex] = overlay->patience > 0;
    do {
        Stroke wall = {BOUNDARY_KEY, vertex, target_of(t, spoke), NONE, .laid = true};
        if (is_constrained(t, spoke) && ends[wall.to] == NONE &&
            !(array_push(overlay->memory, &overlay->strokes, wall) &&
              bundles_add(&overlay->lines, overlay->strokes.count - 1, wall.from, wall.to)))
            return false;
        spoke = turn_left(t, spoke);
    } while (spoke != t->outgoing.items[vertex]);
    return bundles_add(&overlay->dots, vertex, vertex, vertex);
}

bool adopt_all(Overlay *overlay) {
    bool ok = true;
    for (uint32_t vertex = FRAME_CORNERS; ok && vertex < overlay->ends.count; vertex++)
        ok = adopt_vertex(overlay, vertex);
    overlay->patience = 0;
    return ok;
}

bool adopt_near(Overlay *overlay, const Segment *segment) {
    const Triangulation *t = overlay->triangulation;
    Ripple *ripple = &overlay->ripple;
    Point middle = lerp(segment->from, segment->to, 0.5);
    ripple_begin(ripple, t, middle, distance(middle, segment->to) + 16 * overlay->reach);
    for (uint32_t edge = ripple_next(ripple); edge != NONE; edge = ripple_next(ripple)) {
        if (overlay->patience == 1) return adopt_all(overlay);
        overlay->patience--;
        if (is_constrained(t, edge) && !adopt_vertex(overlay, origin_of(t, edge))) return false;
    }
    return !ripple->out_of_memory;
}
