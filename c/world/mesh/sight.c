#include "world/mesh/sight.h"

// A line that runs along a wall with no thickness may be on either side of it, so it is in up to two places.
typedef struct Walk {
    const Triangulation *t;
    Point start;
    const Place *goal;
    Place next[2];
    uint32_t next_count;
    Sight sight;
} Walk;

static void stop_at_edge(Walk *walk, uint32_t wall) {
    Point a = tail_of(walk->t, wall), b = head_of(walk->t, wall);
    double right = orient(walk->start, walk->goal->point, a),
           left = orient(walk->start, walk->goal->point, b);
    Point stop = orient(a, b, walk->start) == 0 ? walk->start : lerp(a, b, right / (right - left));
    if (walk->start.x == walk->goal->point.x) stop.x = walk->start.x;
    if (walk->start.y == walk->goal->point.y) stop.y = walk->start.y;
    walk->sight = (Sight){.wall = wall, .stop = stop};
}

// Of the two walls at a vertex, the line is stopped by the one that it meets more squarely.
static void stop_at_vertex(Walk *walk, uint32_t edge) {
    const Triangulation *t = walk->t;
    uint32_t leaving = wall_leaving(t, edge), arriving = wall_arriving(t, edge);
    Point heading = minus(walk->goal->point, walk->start);
    bool by_leaving = dot(heading, left_normal(tail_of(t, leaving), head_of(t, leaving))) <=
                      dot(heading, left_normal(tail_of(t, arriving), head_of(t, arriving)));
    walk->sight = (Sight){.wall = by_leaving ? leaving : arriving, .stop = tail_of(t, edge)};
}

// The goal is in this triangle, but if it is on a wall it may belong to the other side.
static void arrive(Walk *walk, uint32_t triangle) {
    if (place_touches(walk->t, walk->goal, triangle)) walk->sight.clear = true;
    for (uint32_t edge = 3 * triangle; !walk->sight.clear && edge < 3 * triangle + 3; edge++) {
        if (same_point(tail_of(walk->t, edge), walk->goal->point)) {
            stop_at_vertex(walk, edge);
            return;
        }
        if (orient(tail_of(walk->t, edge), head_of(walk->t, edge), walk->goal->point) == 0)
            walk->sight = (Sight){.wall = edge, .stop = walk->goal->point};
    }
}

static void reach_vertex(Walk *walk, uint32_t edge) {
    const Triangulation *t = walk->t;
    Place place = place_at_origin(t, edge);
    if (walk->next_count == 0 || (walk->next_count == 1 && !place_touches(t, &walk->next[0], edge / 3)))
        walk->next[walk->next_count++] = place;
}

// Crosses edge after edge, each with its tail on the line's right and its head on the left.
static void cross_edges(Walk *walk, uint32_t edge) {
    const Triangulation *t = walk->t;
    while (!is_wall(t, edge)) {
        uint32_t entry = twin_of(t, edge);
        double side = orient(walk->start, walk->goal->point, apex_of(t, entry));
        edge = side > 0 ? next_edge(entry) : previous_edge(entry);
        bool arrived = orient(tail_of(t, edge), head_of(t, edge), walk->goal->point) >= 0;
        if (arrived) arrive(walk, edge / 3);
        if (!arrived && side == 0) reach_vertex(walk, edge);
        if (arrived || side == 0) return;
    }
    stop_at_edge(walk, edge);
}

// Returns whether the line goes on through this triangle, from a point on or in it.
static bool leave_triangle(Walk *walk, uint32_t triangle, Point at) {
    const Triangulation *t = walk->t;
    Point goal = walk->goal->point;
    bool holds_goal = true;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (orient(tail_of(t, edge), head_of(t, edge), goal) >= 0) continue;
        holds_goal = false;
        double tail = orient(walk->start, goal, tail_of(t, edge)),
               head = orient(walk->start, goal, head_of(t, edge));
        uint32_t on_line = tail == 0 ? edge : next_edge(edge);
        if (tail < 0 && head > 0) {
            cross_edges(walk, edge);
            return true;
        }
        if ((tail == 0 || head == 0) && is_between(at, tail_of(t, on_line), goal)) {
            reach_vertex(walk, on_line);
            return true;
        }
    }
    if (holds_goal) arrive(walk, triangle);
    return holds_goal;
}

Sight look(const Triangulation *t, const Place *from, const Place *to) {
    Walk walk = {.t = t, .start = from->point, .goal = to, .next = {*from}, .next_count = 1};
    while (walk.next_count > 0 && !walk.sight.clear) {
        const Place places[2] = {walk.next[0], walk.next[1]};
        uint32_t count = walk.next_count;
        bool goes_on = false;
        walk.next_count = 0;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t edge = places[i].edge; edge != NONE && !walk.sight.clear;
                 edge = place_next(t, &places[i], edge))
                goes_on |= leave_triangle(&walk, edge / 3, places[i].point);
        if (!goes_on) stop_at_vertex(&walk, places[0].edge);
    }
    return walk.sight;
}
