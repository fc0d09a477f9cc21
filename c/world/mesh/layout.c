// Edits scatter the portals through memory, and a search then waits on the cache. So now and then they are
// laid out afresh: the core first, since searches seldom enter pockets, and neighbours together. No answer
// changes.
#include "world/mesh/mesh.h"

static bool order_polygons(const Mesh *mesh, Keyed *order) {
    if (!array_reserve(mesh->memory, order, mesh->polygons.count)) return false;
    for (uint32_t i = 0; i < mesh->polygons.count; i++) {
        const Polygon *polygon = &mesh->polygons.items[i];
        if (polygon->portal == NONE) continue;
        uint32_t position = z_order(mesh->triangulation->bounds, mesh->portals.items[polygon->portal].right);
        order->items[order->count++] = (HeapEntry){(polygon->exit != NONE) << 23 | position >> 9, i};
    }
    return sort_by_key(mesh->memory, order);
}

// Returns how many there are.
static uint32_t copy_portals(Mesh *mesh, const Keyed *order, Portal *copies, uint32_t *moved_to) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < order->count; i++) {
        Polygon *polygon = &mesh->polygons.items[order->items[i].item];
        for (uint32_t portal = polygon->portal; portal != NONE; portal = next_portal(mesh, polygon, portal)) {
            copies[count] = mesh->portals.items[portal];
            moved_to[portal] = count++;
        }
        polygon->portal = moved_to[polygon->portal];
        if (polygon->exit != NONE) polygon->exit = moved_to[polygon->exit];
    }
    return count;
}

static NOINLINE void lay_out_portals(Mesh *mesh) {
    uint32_t slots = mesh->portals.count;
    Keyed order = {0};
    ARRAY(Portal) copies = {0};
    Indices moved_to = {0};
    // Without the memory for it, the mesh is only a little slower.
    if (order_polygons(mesh, &order) && array_reserve(mesh->memory, &copies, slots) &&
        array_reserve(mesh->memory, &moved_to, slots) && copies.items && moved_to.items) {
        mesh->portals.count = copy_portals(mesh, &order, copies.items, moved_to.items);
        for (uint32_t i = 0; i < mesh->portals.count; i++) {
            Portal *portal = &mesh->portals.items[i];
            *portal = copies.items[i];
            portal->next = moved_to.items[portal->next];
            portal->twin = moved_to.items[portal->twin];
        }
        uint32_t *portal_of = mesh->portal_of.items;
        for (uint32_t edge = 0; edge < mesh->portal_of.count; edge++)
            if (portal_of[edge] < DISSOLVED) portal_of[edge] = moved_to.items[portal_of[edge]];
        mesh->spare_portals.count = mesh->portals_removed = 0;
    }
    array_free(mesh->memory, &order);
    array_free(mesh->memory, &copies);
    array_free(mesh->memory, &moved_to);
}

void tidy_portals(Mesh *mesh) {
    enum { FITS_THE_CACHE = 1024 };
    uint32_t slots = mesh->portals.count;
    if (slots >= FITS_THE_CACHE && mesh->portals_removed >= slots / 2) lay_out_portals(mesh);
}
