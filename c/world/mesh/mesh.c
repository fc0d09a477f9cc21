// Repairing a mesh: take out the polygons that an edit touched, and make new ones from their triangles.
#include "world/mesh/mesh.h"

void mesh_init(Mesh *mesh, const Triangulation *triangulation, tl_Partition partition) {
    *mesh = (Mesh){.memory = triangulation->memory, .triangulation = triangulation, .partition = partition};
}

void mesh_trim(Mesh *mesh) {
    Indices *lists[] = {&mesh->loose, &mesh->affected, &mesh->unpeeled,
                        &mesh->queue, &mesh->waiting,  &mesh->corners};
    for (size_t i = 0; i < sizeof lists / sizeof(Indices *); i++) array_free(mesh->memory, lists[i]);
    array_free(mesh->memory, &mesh->order);
    array_trim(mesh->memory, &mesh->polygons);
    array_trim(mesh->memory, &mesh->portals);
}

void mesh_free(Mesh *mesh) {
    mesh_trim(mesh);
    Indices *lists[] = {&mesh->polygon_of,     &mesh->portal_of,     &mesh->component_sizes,
                        &mesh->spare_polygons, &mesh->spare_portals, &mesh->spare_components,
                        &mesh->groups,         &mesh->seen.stamps};
    for (size_t i = 0; i < sizeof lists / sizeof(Indices *); i++) array_free(mesh->memory, lists[i]);
    array_free(mesh->memory, &mesh->polygons);
    array_free(mesh->memory, &mesh->portals);
}

bool polygon_touches(const Mesh *mesh, uint32_t polygon, const Place *place) {
    for (uint32_t edge = place->edge; edge != NONE; edge = place_next(mesh->triangulation, place, edge))
        if (polygon_at(mesh, edge) == polygon) return true;
    return false;
}

uint32_t corner_into(const Portal *portal, Point eye) {
    if (is_between(eye, portal->right, portal->left) && (portal->flags & RIGHT_IS_CORNER))
        return portal->right_vertex;
    return is_between(eye, portal->left, portal->right) && (portal->flags & LEFT_IS_CORNER)
               ? portal->left_vertex
               : NONE;
}

static bool is_doomed(const Mesh *mesh, uint32_t polygon) {
    return polygon != NONE && is_marked(&mesh->seen, polygon);
}

static bool doom(Mesh *mesh, uint32_t polygon) {
    return polygon == NONE || !mark(&mesh->seen, polygon) || array_push(mesh->memory, &mesh->queue, polygon);
}

static bool each_neighbour(Mesh *mesh, uint32_t index, bool (*act)(Mesh *, uint32_t)) {
    const Polygon *polygon = &mesh->polygons.items[index];
    for (uint32_t portal = polygon->portal; portal != NONE; portal = next_portal(mesh, polygon, portal))
        if (!act(mesh, mesh->portals.items[portal].beyond)) return false;
    return true;
}

// Marks the polygons that hold dirty triangles and lists them in `queue`. Their neighbours go too, or else
// the rim of every repair would stay as a seam, and the polygons would grow smaller edit by edit.
static bool doom_polygons(Mesh *mesh) {
    const Indices *dirty = &mesh->triangulation->dirty;
    bool ok = marks_reset(mesh->memory, &mesh->seen, mesh->polygons.count);
    for (uint32_t i = 0; ok && i < dirty->count; i++)
        ok = doom(mesh, mesh->polygon_of.items[dirty->items[i]]);
    for (uint32_t i = 0, touched = mesh->queue.count; ok && i < touched; i++)
        ok = each_neighbour(mesh, mesh->queue.items[i], doom);
    // Pockets are undone now, while the portals that lead out of them still stand.
    for (uint32_t i = 0; ok && i < mesh->queue.count; i++)
        ok = unpeel(mesh, mesh->queue.items[i]) && each_neighbour(mesh, mesh->queue.items[i], unpeel);
    return ok;
}

// A polygon's portals are read together, so the slots just freed are handed out again in order.
static bool order_spare_portals(Mesh *mesh, uint32_t first) {
    Indices *spare = &mesh->spare_portals;
    if (!array_reserve(mesh->memory, &mesh->order, spare->count - first)) return false;
    mesh->order.count = 0;
    for (uint32_t i = first; i < spare->count; i++)
        mesh->order.items[mesh->order.count++] = (HeapEntry){~spare->items[i], spare->items[i]};
    if (!sort_by_key(mesh->memory, &mesh->order)) return false;
    for (uint32_t i = first; i < spare->count; i++) spare->items[i] = mesh->order.items[i - first].item;
    return true;
}

static bool remove_polygon(Mesh *mesh, uint32_t doomed) {
    Polygon *polygon = &mesh->polygons.items[doomed];
    for (uint32_t portal = polygon->portal; portal != NONE; portal = next_portal(mesh, polygon, portal)) {
        uint32_t beyond = mesh->portals.items[portal].beyond;
        if (!array_push(mesh->memory, &mesh->spare_portals, portal)) return false;
        if (!is_doomed(mesh, beyond) && !array_push(mesh->memory, &mesh->affected, beyond)) return false;
    }
    if (!leave_component(mesh, doomed)) return false;
    *polygon = (Polygon){.edge = NONE, .portal = NONE, .exit = NONE, .component = NONE};
    return array_push(mesh->memory, &mesh->spare_polygons, doomed);
}

static NOINLINE bool remove_touched_polygons(Mesh *mesh) {
    if (!doom_polygons(mesh)) return false;
    uint32_t old_spares = mesh->spare_portals.count;
    for (uint32_t i = 0; i < mesh->queue.count; i++)
        if (!remove_polygon(mesh, mesh->queue.items[i])) return false;
    mesh->portals_removed += mesh->spare_portals.count - old_spares;
    return order_spare_portals(mesh, old_spares);
}

// Room in `loose` is reserved, and one more.
HOT_INLINE void loosen(Mesh *mesh, uint32_t triangle) {
    mesh->polygon_of.items[triangle] = NONE;
    for (uint32_t i = 0; i < 3; i++) mesh->portal_of.items[3 * triangle + i] = NONE;
    mesh->loose.items[mesh->loose.count] = triangle;
    mesh->loose.count += is_open(mesh->triangulation, triangle);
}

// The clean triangles of a doomed polygon are found by spreading from the dirty ones.
static bool loosen_triangles(Mesh *mesh) {
    const Triangulation *t = mesh->triangulation;
    if (!array_reserve(mesh->memory, &mesh->loose, (uint64_t)triangle_count(t) + 1)) return false;
    for (uint32_t i = 0; i < t->dirty.count; i++) loosen(mesh, t->dirty.items[i]);
    for (uint32_t i = 0; t->dirty.count < triangle_count(t) && i < mesh->loose.count; i++) {
        uint32_t first = 3 * mesh->loose.items[i];
        for (uint32_t edge = first; edge < first + 3; edge++)
            if (is_doomed(mesh, polygon_at(mesh, twin_of(t, edge)))) loosen(mesh, twin_of(t, edge) / 3);
    }
    return true;
}

// Goes round the outline, which passes every triangle of the polygon, and lists in `queue` the edges that are
// not walls. Returns the place in that list of the first after `polygon->edge`. Neither depends on the order
// of past edits.
static uint32_t walk_outline(Mesh *mesh, uint32_t made, uint32_t seed) {
    const Triangulation *t = mesh->triangulation;
    uint32_t start = next_on_outline(mesh, 3 * seed), edge = start, least = NONE, first = 0, count = 0;
    do {
        mesh->polygon_of.items[edge / 3] = made;
        bool is_inside = mesh->portal_of.items[edge] == DISSOLVED, is_least = !is_inside & (edge < least);
        first = is_least ? count : first;
        least = is_least ? edge : least;
        mesh->queue.items[count] = edge;
        count += !is_inside & !is_wall(t, edge);
        edge = next_edge(is_inside ? twin_of(t, edge) : edge);
    } while (edge != start);
    mesh->polygons.items[made] =
        (Polygon){.edge = least, .portal = NONE, .exit = NONE, .ways = count, .component = NONE};
    return first;
}

// In `corners`, a vertex that has walls on more than one side, and may be a corner on some of them only.
#define UNDECIDED (NONE - 1)

// When the whole mesh is made, a pass over its walls finds nearly all corners much sooner than turning round
// each vertex does. A vertex's first entry is the vertex before it along its wall, and its second the one
// after it, until that is replaced by the answer.
static bool list_corners(Mesh *mesh) {
    const Triangulation *t = mesh->triangulation;
    mesh->corners.count = 0;
    if (t->dirty.count < triangle_count(t)) return true;
    if (!array_extend(mesh->memory, &mesh->corners, 2 * (uint64_t)t->points.count, 0xff)) return false;
    uint32_t *corners = mesh->corners.items;
    for (uint32_t i = 0; i < mesh->loose.count; i++) {
        for (uint32_t first = 3 * mesh->loose.items[i], side = 0; side < 3; side++) {
            // To save a branch, the other edges are put down to vertex 0, which leaves it undecided.
            uint32_t mask = -(uint32_t)is_wall(t, first + side);
            uint32_t from = origin_of(t, first + side) & mask,
                     to = origin_of(t, first + (side == 2 ? 0 : side + 1)) & mask;
            corners[2 * to] = from;
            corners[2 * from + 1] = corners[2 * from + 1] == NONE ? to : UNDECIDED;
        }
    }
    const Point *points = t->points.items;
    for (uint32_t vertex = 0; vertex < t->points.count; vertex++) {
        uint32_t before = corners[2 * vertex], after = corners[2 * vertex + 1];
        if (after < UNDECIDED && before != NONE)
            corners[2 * vertex + 1] =
                (before == after) | (orient_inline(points[before], points[vertex], points[after]) < 0);
    }
    return true;
}

// As is_corner, but any portal at the vertex already knows. That keeps a vertex with very many from costing
// their square.
static NOINLINE bool turn_to_find_corner(const Mesh *mesh, uint32_t edge) {
    const Triangulation *t = mesh->triangulation;
    const uint32_t *portal_of = mesh->portal_of.items;
    for (uint32_t out = edge, in = previous_edge(edge);;) {
        if (portal_of[out] < DISSOLVED) return mesh->portals.items[portal_of[out]].flags & RIGHT_IS_CORNER;
        if (portal_of[in] < DISSOLVED) return mesh->portals.items[portal_of[in]].flags & LEFT_IS_CORNER;
        bool out_is_wall = is_wall(t, out), in_is_wall = is_wall(t, in);
        if (out_is_wall && in_is_wall) return is_corner_between(t, in, out);
        if (!out_is_wall) out = turn_right(t, out);
        if (!in_is_wall) in = previous_edge(twin_of(t, in));
        if (!out_is_wall && out == edge) return false;
    }
}

HOT_INLINE bool origin_is_corner(const Mesh *mesh, uint32_t edge) {
    uint32_t known =
        mesh->corners.count ? mesh->corners.items[2 * origin_of(mesh->triangulation, edge) + 1] : NONE;
    return known < UNDECIDED ? known : turn_to_find_corner(mesh, edge);
}

// Whichever of two twins is made second joins them.
static uint32_t make_portal(Mesh *mesh, uint32_t edge) {
    const Triangulation *t = mesh->triangulation;
    uint32_t portal = mesh->spare_portals.count ? array_pop(&mesh->spare_portals) : mesh->portals.count;
    mesh->portals.count += portal == mesh->portals.count;
    uint32_t back = twin_of(t, edge), twin = mesh->portal_of.items[back];
    bool right = origin_is_corner(mesh, edge), left = origin_is_corner(mesh, back);
    mesh->portals.items[portal] =
        (Portal){.right = tail_of(t, edge),
                 .left = head_of(t, edge),
                 .right_vertex = origin_of(t, edge),
                 .left_vertex = target_of(t, edge),
                 .twin = twin,
                 .beyond = polygon_at(mesh, back),
                 .flags = (right ? RIGHT_IS_CORNER : 0) | (left ? LEFT_IS_CORNER : 0)};
    mesh->portal_of.items[edge] = portal;
    if (twin != NONE) {
        mesh->portals.items[twin].twin = portal;
        mesh->portals.items[twin].beyond = polygon_at(mesh, edge);
    }
    return portal;
}

static void make_polygon(Mesh *mesh, uint32_t seed) {
    uint32_t made = mesh->spare_polygons.count ? array_pop(&mesh->spare_polygons) : mesh->polygons.count;
    mesh->polygons.count += made == mesh->polygons.count;
    uint32_t at = walk_outline(mesh, made, seed), *link = &mesh->polygons.items[made].portal;
    for (uint32_t count = mesh->polygons.items[made].ways, i = 0; i < count; i++, at++) {
        *link = make_portal(mesh, mesh->queue.items[at < count ? at : at - count]);
        link = &mesh->portals.items[*link].next;
    }
    *link = mesh->polygons.items[made].portal;
    mesh->affected.items[mesh->affected.count++] = made;
}

static bool make_polygons(Mesh *mesh) {
    // A triangle has three edges, so the loose ones make at most this many polygons and portals.
    uint64_t most = mesh->loose.count;
    if (!array_reserve(mesh->memory, &mesh->polygons, mesh->polygons.count + most) ||
        !array_reserve(mesh->memory, &mesh->portals, mesh->portals.count + 3 * most) ||
        !array_reserve(mesh->memory, &mesh->affected, mesh->affected.count + most) ||
        !array_reserve(mesh->memory, &mesh->queue, most + 3) || !list_corners(mesh))
        return false;
    for (uint32_t i = 0; i < mesh->loose.count; i++)
        if (mesh->polygon_of.items[mesh->loose.items[i]] == NONE) make_polygon(mesh, mesh->loose.items[i]);
    return true;
}

bool mesh_repair(Mesh *mesh) {
    const Triangulation *t = mesh->triangulation;
    mesh->loose.count = mesh->affected.count = mesh->unpeeled.count = mesh->queue.count = 0;
    if (!array_extend(mesh->memory, &mesh->polygon_of, triangle_count(t), 0xff) ||
        !array_extend(mesh->memory, &mesh->portal_of, t->edges.count, 0xff))
        return false;
    if (mesh->polygons.count > 0 && !remove_touched_polygons(mesh)) return false;
    if (!loosen_triangles(mesh) || !merge_loose_triangles(mesh) || !make_polygons(mesh)) return false;
    for (uint32_t i = 0; i < mesh->affected.count; i++) peel(mesh, mesh->affected.items[i]);
    for (uint32_t i = 0; i < mesh->unpeeled.count; i++) peel(mesh, mesh->unpeeled.items[i]);
    tidy_portals(mesh);
    return label_components(mesh);
}
