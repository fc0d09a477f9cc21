#include "world/mesh/sight.h"

typedef struct Walk {
    const Triangulation *t;
    Point start, goal;
    Sides next;    // the vertex that the line meets next
    Sides arrived; // the goal
    Sight stop;
} Walk;

static void stop_at_edge(Walk *walk, uint32_t wall) {
    Point a = tail_of(walk->t, wall), b = head_of(walk->t, wall);
    double right = orient(walk->start, walk->goal, a), left = orient(walk->start, walk->goal, b);
    Point stop = orient(a, b, walk->start) == 0 ? walk->start : lerp(a, b, right / (right - left));
    if (walk->start.x == walk->goal.x) stop.x = walk->start.x;
    if (walk->start.y == walk->goal.y) stop.y = walk->start.y;
    walk->stop = (Sight){.wall = wall, .stop = stop};
}

// Of the two walls at a vertex, the line is stopped by the one that it meets more squarely.
static void stop_at_vertex(Walk *walk, uint32_t edge) {
    const Triangulation *t = walk->t;
    uint32_t leaving = wall_leaving(t, edge), arriving = wall_arriving(t, edge);
    Point heading = minus(walk->goal, walk->start);
    bool by_leaving = dot(heading, left_normal(tail_of(t, leaving), head_of(t, leaving))) <=
                      dot(heading, left_normal(tail_of(t, arriving), head_of(t, arriving)));
    walk->stop = (Sight){.wall = by_leaving ? leaving : arriving, .stop = tail_of(t, edge)};
}

bool sides_hold(const Triangulation *t, const Sides *sides, const Place *place) {
    for (uint32_t i = 0; i < sides->count; i++)
        if (place_touches(t, place, sides->places[i].edge / 3)) return true;
    return false;
}

static void add_side(const Triangulation *t, Sides *sides, Place place) {
    if (sides->count < 2 && !sides_hold(t, sides, &place)) sides->places[sides->count++] = place;
}

static void arrive(Walk *walk, uint32_t triangle) {
    add_side(walk->t, &walk->arrived, place_in_triangle(walk->t, triangle, walk->goal));
}

static void reach_vertex(Walk *walk, uint32_t edge) {
    add_side(walk->t, &walk->next, place_at_origin(walk->t, edge));
}

// Crosses edge after edge, each with its tail on the line's right and its head on the left.
static void cross_edges(Walk *walk, uint32_t edge) {
    const Triangulation *t = walk->t;
    while (!is_wall(t, edge)) {
        uint32_t entry = twin_of(t, edge);
        double side = orient(walk->start, walk->goal, apex_of(t, entry));
        edge = side > 0 ? next_edge(entry) : previous_edge(entry);
        bool arrived = orient(tail_of(t, edge), head_of(t, edge), walk->goal) >= 0;
        if (arrived) arrive(walk, edge / 3);
        if (!arrived && side == 0) reach_vertex(walk, edge);
        if (arrived || side == 0) return;
    }
    stop_at_edge(walk, edge);
}

// Returns whether the line goes on through this triangle, from a point on or in it.
static bool leave_triangle(Walk *walk, uint32_t triangle, Point at) {
    const Triangulation *t = walk->t;
    Point goal = walk->goal;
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

static Walk follow_line(const Triangulation *t, const Sides *from, Point to) {
    Walk walk = {.t = t, .start = from->places[0].point, .goal = to, .next = *from};
    while (walk.next.count > 0) {
        Sides here = walk.next;
        bool goes_on = false;
        walk.next.count = 0;
        for (const Place *place = here.places; place < here.places + here.count; place++)
            for (uint32_t edge = place->edge; edge != NONE; edge = place_next(t, place, edge))
                goes_on |= leave_triangle(&walk, edge / 3, place->point);
        if (!goes_on) stop_at_vertex(&walk, here.places[0].edge);
    }
    return walk;
}

Sides sides_reached(const Triangulation *t, const Sides *from, Point to) {
    return follow_line(t, from, to).arrived;
}

Sight look(const Triangulation *t, const Place *from, const Place *to) {
    Walk walk = follow_line(t, &(Sides){{*from}, 1}, to->point);
    if (sides_hold(t, &walk.arrived, to)) return (Sight){.clear = true};
    if (walk.arrived.count == 0) return walk.stop;
    // The goal is on a wall, and belongs to its other side.
    const Place *side = &walk.arrived.places[0];
    walk.stop = (Sight){.wall = side->edge, .stop = side->point};
    if (side->kind == PLACE_ON_VERTEX) stop_at_vertex(&walk, side->edge);
    return walk.stop;
}
