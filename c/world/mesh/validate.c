#include "world/mesh/validate.h"

#include "base/error.h"
#include "base/union_find.h"

// Each check returns what is wrong, or NULL.

static const char *check_half_edge(const Triangulation *t, uint32_t edge) {
    uint32_t twin = twin_of(t, edge), border = t->edges.items[edge].border;
    if (orient(tail_of(t, edge), head_of(t, edge), apex_of(t, edge)) <= 0)
        return "a flat or inverted triangle";
    if (origin_of(t, t->outgoing.items[origin_of(t, edge)]) != origin_of(t, edge)) return "a lost vertex";
    if (twin == NONE)
        return origin_of(t, edge) < FRAME_CORNERS && !t->covers.items[edge / 3] ? NULL : "a torn frame";
    if (twin_of(t, twin) != edge || origin_of(t, twin) != target_of(t, edge) ||
        t->edges.items[twin].border != border)
        return "twins that disagree";
    uint64_t key = border == NONE ? 0 : t->borders.items[border].key;
    if ((t->covers.items[edge / 3] ^ t->covers.items[twin / 3]) != key) return "a wrong cover";
    // A close case may be sure from one side and doubtful from the other.
    if (border == NONE &&
        surely_in_circle(tail_of(t, edge), head_of(t, edge), apex_of(t, edge), apex_of(t, twin)) &&
        surely_in_circle(tail_of(t, twin), head_of(t, twin), apex_of(t, twin), apex_of(t, edge)))
        return "an edge that is not Delaunay";
    return NULL;
}

static const char *check_portal(const Mesh *mesh, uint32_t edge, uint32_t index) {
    const Triangulation *t = mesh->triangulation;
    const Portal *portal = &mesh->portals.items[index];
    uint32_t back = twin_of(t, edge);
    if (portal->right_vertex != origin_of(t, edge) || portal->left_vertex != target_of(t, edge) ||
        !same_point(portal->right, tail_of(t, edge)) || !same_point(portal->left, head_of(t, edge)))
        return "a portal out of place";
    if (portal->twin != mesh->portal_of.items[back] || portal->beyond != polygon_at(mesh, back))
        return "a portal that leads astray";
    uint32_t flags = (is_corner(t, edge) ? RIGHT_IS_CORNER : 0) | (is_corner(t, back) ? LEFT_IS_CORNER : 0) |
                     (mesh->polygons.items[portal->beyond].exit == portal->twin ? INTO_POCKET : 0) |
                     (mesh->polygons.items[polygon_at(mesh, edge)].exit == index ? OUT_OF_POCKET : 0);
    return portal->flags == flags ? NULL : "a portal with wrong flags";
}

static const char *check_open_edge(const Mesh *mesh, uint32_t edge) {
    const Triangulation *t = mesh->triangulation;
    uint32_t portal = mesh->portal_of.items[edge];
    if (mesh->polygons.items[polygon_at(mesh, edge)].edge == NONE) return "a triangle in a spare polygon";
    if ((portal == NONE) != is_wall(t, edge)) return "a wall taken for a portal, or the reverse";
    if (portal == DISSOLVED)
        return polygon_at(mesh, edge) == polygon_at(mesh, twin_of(t, edge)) ? NULL : "a polygon in pieces";
    Point after = head_of(t, next_on_outline(mesh, edge));
    if (orient(tail_of(t, edge), head_of(t, edge), after) <= 0 &&
        !is_straight(tail_of(t, edge), head_of(t, edge), after))
        return "a polygon that is not convex";
    return portal == NONE ? NULL : check_portal(mesh, edge, portal);
}

static const char *check_polygon(const Mesh *mesh, const Polygon *polygon) {
    uint32_t ways = 0, edge = polygon->edge, expected = polygon->portal;
    do {
        uint32_t portal = mesh->portal_of.items[edge];
        if (portal != NONE) {
            if (portal != expected) return "portals out of order";
            expected = next_portal(mesh, polygon, portal);
            ways += !(mesh->portals.items[portal].flags & INTO_POCKET);
        }
        edge = next_on_outline(mesh, edge);
    } while (edge != polygon->edge);
    if (expected != NONE || ways != polygon->ways) return "portals miscounted";
    return (ways == 1) == (polygon->exit != NONE) ? NULL : "a pocket wrongly peeled";
}

// Two polygons must share a label exactly when they are connected.
static const char *check_components(const Mesh *mesh, uint32_t *sets, uint32_t *sizes) {
    const Polygon *polygons = mesh->polygons.items;
    for (uint32_t i = 0; i < mesh->polygons.count; i++) sets[i] = i;
    for (uint32_t i = 0; i < mesh->polygons.count; i++) {
        for (uint32_t portal = polygons[i].portal; portal != NONE;
             portal = next_portal(mesh, &polygons[i], portal)) {
            uint32_t beyond = mesh->portals.items[portal].beyond;
            if (polygons[beyond].component != polygons[i].component)
                return "neighbours in different components";
            sets[find_root(sets, beyond)] = find_root(sets, i);
        }
    }
    for (uint32_t i = 0; i < mesh->polygons.count; i++) sizes[find_root(sets, i)]++;
    for (uint32_t i = 0; i < mesh->polygons.count; i++)
        if (polygons[i].edge != NONE &&
            sizes[find_root(sets, i)] != mesh->component_sizes.items[polygons[i].component])
            return "a component in pieces";
    return NULL;
}

static const char *check_mesh(const Mesh *mesh, uint32_t *scratch) {
    const Triangulation *t = mesh->triangulation;
    const char *fault = NULL;
    for (uint32_t edge = 0; !fault && edge < t->edges.count; edge++) {
        if (is_open(t, edge / 3) != (polygon_at(mesh, edge) != NONE))
            return "a triangle wrongly in or out of the mesh";
        if (!is_spare(t, edge / 3)) fault = check_half_edge(t, edge);
        if (!fault && is_open(t, edge / 3)) fault = check_open_edge(mesh, edge);
    }
    for (uint32_t i = 0; !fault && i < mesh->polygons.count; i++)
        if (mesh->polygons.items[i].edge != NONE) fault = check_polygon(mesh, &mesh->polygons.items[i]);
    return fault ? fault : check_components(mesh, scratch, scratch + mesh->polygons.count);
}

tl_Status mesh_validate(const Mesh *mesh, tl_Error *error) {
    uint32_t *scratch = memory_take(mesh->memory, mesh->polygons.count, 2 * sizeof *scratch);
    if (!scratch) return out_of_memory(error);
    const char *fault = check_mesh(mesh, scratch);
    memory_give(mesh->memory, scratch, mesh->polygons.count, 2 * sizeof *scratch);
    return fault ? fail(error, TL_INCONSISTENT, "the mesh has %s", fault) : TL_OK;
}
