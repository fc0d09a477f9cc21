// Merging triangles into convex polygons, by dissolving each edge whose loss leaves both its ends convex.
// In any order that is Hertel and Mehlhorn's method (1983), within four times the fewest polygons. Taking the
// longest edges first makes the polygons large and leaves short portals, which is what a search wants.
#include "world/mesh/mesh.h"

static uint32_t previous_on_outline(const Mesh *mesh, uint32_t edge) {
    while (mesh->portal_of.items[previous_edge(edge)] == DISSOLVED)
        edge = turn_left(mesh->triangulation, edge);
    return previous_edge(edge);
}

static bool origin_stays_convex(const Mesh *mesh, uint32_t edge) {
    const Triangulation *t = mesh->triangulation;
    Point before = tail_of(t, previous_on_outline(mesh, edge)), at = tail_of(t, edge);
    Point after = head_of(t, next_on_outline(mesh, twin_of(t, edge)));
    double turn = orient(before, at, after);
    return turn > 0 || (turn == 0 && is_between(before, at, after));
}

static uint64_t merge_rank(const Mesh *mesh, uint32_t edge) {
    if (mesh->partition == TL_PARTITION_HERTEL_MEHLHORN) return 0;
    const Triangulation *t = mesh->triangulation;
    // The exponent and a few bits are order enough, and sort in fewer passes.
    return ~heap_key(distance_squared(tail_of(t, edge), head_of(t, edge))) >> 44;
}

static void dissolve_if_convex(Mesh *mesh, uint32_t edge) {
    uint32_t twin = twin_of(mesh->triangulation, edge);
    if (origin_stays_convex(mesh, edge) && origin_stays_convex(mesh, twin))
        mesh->portal_of.items[edge] = mesh->portal_of.items[twin] = DISSOLVED;
}

bool merge_loose_triangles(Mesh *mesh) {
    if (mesh->partition == TL_PARTITION_TRIANGLES) return true;
    const Triangulation *t = mesh->triangulation;
    mesh->order.count = 0;
    for (uint32_t i = 0; i < mesh->loose.count; i++) {
        uint32_t first = 3 * mesh->loose.items[i];
        for (uint32_t edge = first; edge < first + 3; edge++) {
            uint32_t twin = twin_of(t, edge);
            if (twin < edge || is_constrained(t, edge) || polygon_at(mesh, twin) != NONE) continue;
            if (mesh->saved_merges) {
                if (mesh->saved_merges[edge / 3] >> edge % 3 & 1) dissolve_if_convex(mesh, edge);
            } else if (!array_push(mesh->memory, &mesh->order, (HeapEntry){merge_rank(mesh, edge), edge})) {
                return false;
            }
        }
    }
    if (!sort_by_key(mesh->memory, &mesh->order)) return false;
    for (uint32_t i = 0; i < mesh->order.count; i++) dissolve_if_convex(mesh, mesh->order.items[i].item);
    return true;
}
