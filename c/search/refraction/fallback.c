// The terrain has a triangulation of its own, in which borders have bent the walls by a hair. That can close
// a gap that is no wider, or open one. When the search finds no way, or one that is not clear, the answer is
// the shortest path instead, at its true cost.
#include "search/refraction/refraction.h"

static uint32_t shortest_row(void) { return tl_algorithm_named("polyanya"); }

bool fallback_begin(Refractor *r) {
    Search *search = r->search;
    search->points.count = search->legs.count = 0;
    r->phase = FALLING_BACK;
    return search_fits(search, begin_row(search, shortest_row(), NULL) == TL_OK);
}

// Adds up the triangles that the line crosses, heedless of walls.
static double cost_of_line(Refractor *r, Point from, Point to) {
    const Triangulation *t = r->t;
    uint32_t first = 3 * triangulation_locate(t, from);
    double cost = 0, done = 0;
    for (uint32_t steps = triangle_count(t); done < 1; steps--) {
        uint32_t exit = NONE;
        double leaves = 1;
        for (uint32_t edge = first; edge < first + 3 && steps > 0; edge++) {
            double near = orient(tail_of(t, edge), head_of(t, edge), from),
                   far = orient(tail_of(t, edge), head_of(t, edge), to);
            double share = near > 0 ? near / (near - far) : 0;
            if (far >= 0 || share >= leaves) continue;
            exit = edge;
            leaves = share;
        }
        cost += cost_along(r, first, from, to) * greater(leaves - done, 0);
        done = greater(done, leaves);
        if (exit != NONE) first = twin_of(t, exit) / 3 * 3;
    }
    return cost * distance(from, to);
}

void fallback_step(Refractor *r) {
    tl_Path *path = &r->search->path;
    uint32_t row = shortest_row();
    algorithm_at(row)->step(r->search, r->search->states[row]);
    if (path->point_count == 0) return;
    double links = path->cost, ground = 0;
    for (uint32_t i = 0, leg = 0; i + 1 < path->point_count; i++) {
        if (leg < path->leg_count && path->legs[leg].index == i) {
            leg++;
            continue;
        }
        links -= distance(path->points[i], path->points[i + 1]);
        ground += cost_of_line(r, path->points[i], path->points[i + 1]);
    }
    path->cost = ground + (path->leg_count > 0 ? greater(links, 0) : 0);
}
