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
    if (ripple->edges.count == 0 || ripple->out_of_memory) return NONE;
    uint32_t edge = heap_pop(&ripple->edges).item, twin = twin_of(ripple->t, edge);
    if (twin != NONE) enter_triangle(ripple, twin / 3);
    return edge;
}

void ripple_free(Ripple *ripple, Memory *memory) {
    array_free(memory, &ripple->edges);
    marks_free(memory, &ripple->triangles);
}

uint32_t nearest_wall(Ripple *ripple, const Mesh *mesh, Point point, double limit, const Marks *components) {
    const Triangulation *t = mesh->triangulation;
    ripple_begin(ripple, t, point, limit);
    for (uint32_t edge = ripple_next(ripple); edge != NONE; edge = ripple_next(ripple))
        if (is_open(t, edge / 3) && is_wall(t, edge) &&
            (!components || is_marked(components, component_at(mesh, edge))))
            return edge;
    return NONE;
}
