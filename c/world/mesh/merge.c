// Merging triangles into convex polygons, by dissolving each edge whose loss leaves both its ends convex.
// In any order that is Hertel and Mehlhorn's method (1983), within four times the fewest polygons. Taking the
// longest edges first makes the polygons large and leaves short portals, which is what a search wants.
#include "world/mesh/mesh.h"

// The dissolved half-edges that leave a vertex lie in runs. While merging goes on, each end of a run keeps
// the other end in `portal_of`, so that a run of any length is crossed in one step.
typedef struct Spokes {
    uint32_t left, right;
} Spokes;

// The ends of the run that the edge would be in.
HOT_INLINE Spokes run_through(const Mesh *mesh, uint32_t edge, uint32_t twin) {
    const uint32_t *other_end = mesh->portal_of.items;
    uint32_t before = previous_edge(edge), right = other_end[next_edge(twin)];
    return (Spokes){other_end[before] == NONE ? edge : other_end[twin_of(mesh->triangulation, before)],
                    right == NONE ? edge : right};
}

HOT_INLINE bool stays_convex(const Triangulation *t, Spokes run) {
    Point before = apex_of(t, run.left), at = tail_of(t, run.left), after = apex_of(t, twin_of(t, run.right));
    double turn = orient_inline(before, at, after);
    return turn > 0 || (turn == 0 && is_between(before, at, after));
}

HOT_INLINE void join_run(Mesh *mesh, uint32_t edge, Spokes run) {
    uint32_t *other_end = mesh->portal_of.items;
    other_end[edge] = DISSOLVED;
    other_end[run.left] = run.right;
    other_end[run.right] = run.left;
}

// The exponent and a few bits are order enough, and sort in fewer passes.
static uint64_t longest_first(const Triangulation *t, uint32_t edge) {
    return ~heap_key(distance_squared(tail_of(t, edge), head_of(t, edge))) >> 48;
}

// While merging goes on, `polygon_of` leads from a loose triangle to the first of its polygon, which has
// minus the count of them there. So NONE is a triangle alone.
HOT_INLINE int32_t *size_of_polygon(Mesh *mesh, uint32_t edge) {
    int32_t *links = (int32_t *)mesh->polygon_of.items, *link = &links[edge / 3];
    while (*link >= 0) link = &links[*link];
    return link;
}

// Returns false, and joins nothing, if the polygon would grow too large. A search tries every portal of a
// polygon that it enters, so a corridor with a thousand doors must not be one.
HOT_INLINE bool join_sizes(Mesh *mesh, uint32_t edge, uint32_t twin) {
    enum { MOST_TRIANGLES = 32 };
    int32_t *one = size_of_polygon(mesh, edge), *other = size_of_polygon(mesh, twin);
    if (*one + *other < -MOST_TRIANGLES) return false;
    *one += *other;
    *other = (int32_t)(one - (int32_t *)mesh->polygon_of.items);
    return true;
}

static void dissolve_if_convex(Mesh *mesh, uint32_t edge) {
    uint32_t twin = twin_of(mesh->triangulation, edge);
    Spokes near = run_through(mesh, edge, twin);
    if (!stays_convex(mesh->triangulation, near)) return;
    Spokes far = run_through(mesh, twin, edge);
    if (!stays_convex(mesh->triangulation, far)) return;
    if (mesh->partition == TL_PARTITION_MERGED && !mesh->saved_merges && !join_sizes(mesh, edge, twin))
        return;
    join_run(mesh, edge, near);
    join_run(mesh, twin, far);
}

// Lists each edge between two loose triangles once. There is no branch, since which edges those are is as
// good as random.
static bool list_inner_edges(Mesh *mesh) {
    const Triangulation *t = mesh->triangulation;
    // There are at most three for two triangles, and sorting takes as much room again.
    if (!array_reserve(mesh->memory, &mesh->order, 3 * (uint64_t)mesh->loose.count + 1)) return false;
    uint32_t count = 0;
    bool is_first = mesh->polygons.count == 0;
    for (uint32_t i = 0; i < mesh->loose.count; i++) {
        for (uint32_t edge = 3 * mesh->loose.items[i], end = edge + 3; edge < end; edge++) {
            uint32_t twin = twin_of(t, edge);
            mesh->order.items[count].item = edge;
            count += (uint32_t)(edge < twin) & !is_constrained(t, edge) &
                     (is_first || polygon_at(mesh, twin) == NONE);
        }
    }
    mesh->order.count = count;
    return true;
}

bool merge_loose_triangles(Mesh *mesh) {
    if (mesh->partition == TL_PARTITION_TRIANGLES) return true;
    if (!list_inner_edges(mesh)) return false;
    if (!mesh->saved_merges && mesh->partition != TL_PARTITION_HERTEL_MEHLHORN) {
        for (uint32_t i = 0; i < mesh->order.count; i++)
            mesh->order.items[i].key = longest_first(mesh->triangulation, mesh->order.items[i].item);
        if (!sort_by_key(mesh->memory, &mesh->order)) return false;
    }
    for (uint32_t i = 0; i < mesh->order.count; i++) {
        uint32_t edge = mesh->order.items[i].item;
        if (!mesh->saved_merges || mesh->saved_merges[edge / 3] >> edge % 3 & 1)
            dissolve_if_convex(mesh, edge);
    }
    for (uint32_t i = 0; i < mesh->loose.count; i++) {
        uint32_t triangle = mesh->loose.items[i], *slots = &mesh->portal_of.items[3 * triangle];
        mesh->polygon_of.items[triangle] = NONE;
        for (int side = 0; side < 3; side++) slots[side] = slots[side] == NONE ? NONE : DISSOLVED;
    }
    return true;
}
