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

// Of walls equally near, the one whose nearest point comes first by y and then x, however the mesh was cut.
uint32_t nearest_wall(Ripple *ripple, const Mesh *mesh, Point point, double limit, const Marks *components) {
    const Triangulation *t = mesh->triangulation;
    uint32_t best = NONE;
    Point nearest = point;
    ripple_begin(ripple, t, point, limit);
    for (uint32_t edge = ripple_next(ripple); edge != NONE; edge = ripple_next(ripple)) {
        if (!is_open(t, edge / 3) || !is_wall(t, edge) ||
            (components && !is_marked(components, component_at(mesh, edge))))
            continue;
        Point on_edge = nearest_on_edge(t, edge, point);
        bool comes_first = on_edge.y != nearest.y   ? on_edge.y < nearest.y
                           : on_edge.x != nearest.x ? on_edge.x < nearest.x
                                                    : edge < best;
        if (best != NONE && distance(point, on_edge) == ripple->limit && !comes_first) continue;
        best = edge;
        nearest = on_edge;
        ripple->limit = distance(point, nearest);
    }
    return best;
}
