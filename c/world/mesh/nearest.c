#include "world/mesh/nearest.h"

static void enter_triangle(Ripple *ripple, uint32_t triangle) {
    if (!mark(&ripple->triangles, triangle)) return;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        double away = distance(ripple->centre, nearest_on_edge(ripple->t, edge, ripple->centre));
        if (away <= ripple->limit && !heap_push(ripple->t->memory, &ripple->edges, heap_key(away), edge))
            ripple->out_of_memory = true;
    }
}

void ripple_begin(Ripple *ripple, const Triangulation *t, Point centre, double limit) {
    ripple->t = t;
    ripple->centre = centre;
    ripple->limit = limit;
    ripple->edges.count = 0;
    ripple->out_of_memory = !marks_reset(t->memory, &ripple->triangles, triangle_count(t));
    if (!ripple->out_of_memory) enter_triangle(ripple, triangulation_locate(t, box_clamp(t->bounds, centre)));
}

uint32_t ripple_next(Ripple *ripple) {
    if (ripple->edges.count == 0 || ripple->out_of_memory ||
        heap_cost(ripple->edges.items[0].key) > ripple->limit)
        return NONE;
    uint32_t edge = heap_pop(&ripple->edges).item, twin = twin_of(ripple->t, edge);
    if (twin != NONE) enter_triangle(ripple, twin / 3);
    return edge;
}

void ripple_free(Ripple *ripple, Memory *memory) {
    array_free(memory, &ripple->edges);
    marks_free(memory, &ripple->triangles);
}

// The last resort is by y and then x, which does not depend on how the mesh was cut.
static bool is_preferred(Point point, Point over, Point toward) {
    double difference = distance_squared(point, toward) - distance_squared(over, toward);
    if (difference != 0) return difference < 0;
    return point.y != over.y ? point.y < over.y : point.x < over.x;
}

uint32_t nearest_wall(Ripple *ripple, const Mesh *mesh, const Nearness *wanted) {
    const Triangulation *t = mesh->triangulation;
    uint32_t best = NONE;
    Point nearest = wanted->point;
    ripple_begin(ripple, t, wanted->point, wanted->limit);
    for (uint32_t edge = ripple_next(ripple); edge != NONE; edge = ripple_next(ripple)) {
        if (!is_open(t, edge / 3) || !is_wall(t, edge)) continue;
        if (wanted->components && !is_marked(wanted->components, component_at(mesh, edge))) continue;
        Point on_edge = nearest_on_edge(t, edge, wanted->point);
        ripple->limit = lesser(ripple->limit, or_as_near(distance(wanted->point, on_edge), wanted->point));
        if (best != NONE &&
            !(same_point(on_edge, nearest) ? edge < best : is_preferred(on_edge, nearest, wanted->toward)))
            continue;
        best = edge;
        nearest = on_edge;
    }
    return best;
}
