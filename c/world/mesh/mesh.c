// Repairing a mesh: take out the polygons that an edit touched, and make new ones from their triangles.
#include "world/mesh/mesh.h"

void mesh_init(Mesh *mesh, const Triangulation *triangulation, tl_Partition partition) {
    *mesh = (Mesh){.memory = triangulation->memory, .triangulation = triangulation, .partition = partition};
}

void mesh_trim(Mesh *mesh) {
    Indices *lists[] = {&mesh->loose, &mesh->affected, &mesh->unpeeled, &mesh->queue, &mesh->waiting};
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

// Gives the polygon every triangle that dissolved edges join to this one. Returns the first edge of its
// outline, which does not depend on the order of past edits.
static uint32_t gather_triangles(Mesh *mesh, uint32_t polygon, uint32_t seed) {
    uint32_t *queue = mesh->queue.items, *polygon_of = mesh->polygon_of.items, queued = 1, least = NONE;
    queue[0] = seed;
    polygon_of[seed] = polygon;
    for (uint32_t done = 0; done < queued; done++) {
        for (uint32_t edge = 3 * queue[done], end = edge + 3; edge < end; edge++) {
            bool is_inside = mesh->portal_of.items[edge] == DISSOLVED;
            uint32_t beyond = is_inside ? twin_of(mesh->triangulation, edge) / 3 : seed;
            least = !is_inside && edge < least ? edge : least;
            queue[queued] = beyond;
            queued += polygon_of[beyond] == NONE;
            polygon_of[beyond] = polygon;
        }
    }
    return least;
}

// As is_corner, but any portal at the vertex already knows. That keeps a vertex with very many from costing
// their square.
static bool origin_is_corner(const Mesh *mesh, uint32_t edge) {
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

// Whichever of two twins is made second joins them.
static uint32_t make_portal(Mesh *mesh, uint32_t edge) {
    const Triangulation *t = mesh->triangulation;
    uint32_t portal = mesh->spare_portals.count ? array_pop(&mesh->spare_portals) : mesh->portals.count;
    mesh->portals.count += portal == mesh->portals.count;
    uint32_t back = twin_of(t, edge), twin = mesh->portal_of.items[back];
    bool right =
        twin == NONE ? origin_is_corner(mesh, edge) : mesh->portals.items[twin].flags & LEFT_IS_CORNER;
    bool left = origin_is_corner(mesh, back);
    mesh->portals.items[portal] =
        (Portal){.right = tail_of(t, edge),
                 .left = head_of(t, edge),
                 .right_vertex = origin_of(t, edge),
                 .left_vertex = target_of(t, edge),
                 .next = portal,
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
    Polygon *polygon = &mesh->polygons.items[made];
    *polygon = (Polygon){
        .edge = gather_triangles(mesh, made, seed), .portal = NONE, .exit = NONE, .component = NONE};
    uint32_t edge = polygon->edge, last = NONE;
    do {
        if (!is_wall(mesh->triangulation, edge)) {
            uint32_t portal = make_portal(mesh, edge);
            if (last == NONE) last = polygon->portal = portal;
            mesh->portals.items[last].next = portal;
            mesh->portals.items[portal].next = polygon->portal;
            last = portal;
            polygon->ways++;
        }
        edge = next_on_outline(mesh, edge);
    } while (edge != polygon->edge);
    mesh->affected.items[mesh->affected.count++] = made;
}

static bool make_polygons(Mesh *mesh) {
    // A triangle has three edges, so the loose ones make at most this many polygons and portals.
    uint64_t most = mesh->loose.count;
    if (!array_reserve(mesh->memory, &mesh->polygons, mesh->polygons.count + most) ||
        !array_reserve(mesh->memory, &mesh->portals, mesh->portals.count + 3 * most) ||
        !array_reserve(mesh->memory, &mesh->affected, mesh->affected.count + most) ||
        !array_reserve(mesh->memory, &mesh->queue, most + 1))
        return false;
    for (uint32_t i = 0; i < mesh->loose.count; i++)
        if (mesh->polygon_of.items[mesh->loose.items[i]] == NONE) make_polygon(mesh, mesh->loose.items[i]);
    return true;
}

bool mesh_repair(Mesh *mesh) {
    const Triangulation *t = mesh->triangulation;
    mesh->loose.count = mesh->affected.count = mesh->unpeeled.count = mesh->queue.count = 0;
    if (!array_extend(mesh->memory, &mesh->polygon_of, triangle_count(t), 0xff) ||
        !array_extend(mesh->memory, &mesh->portal_of, t->edges.count, 0xff) || !doom_polygons(mesh))
        return false;
    uint32_t old_spares = mesh->spare_portals.count;
    for (uint32_t i = 0; i < mesh->queue.count; i++)
        if (!remove_polygon(mesh, mesh->queue.items[i])) return false;
    mesh->portals_removed += mesh->spare_portals.count - old_spares;
    if (!order_spare_portals(mesh, old_spares) || !loosen_triangles(mesh) || !merge_loose_triangles(mesh))
        return false;
    if (!make_polygons(mesh)) return false;
    for (uint32_t i = 0; i < mesh->affected.count; i++) peel(mesh, mesh->affected.items[i]);
    for (uint32_t i = 0; i < mesh->unpeeled.count; i++) peel(mesh, mesh->unpeeled.items[i]);
    tidy_portals(mesh);
    return label_components(mesh);
}
