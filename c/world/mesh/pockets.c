// Finding pockets by peeling: a polygon with one way out is a dead end, and once it is set aside its
// neighbour may be one too. What cannot be peeled is the core, where the mesh's loops are.
#include "world/mesh/mesh.h"

// A component without loops peels down to one polygon, and which one depends on the order. A loaded mesh
// keeps the one that it had, so that its searches take the same course.
static bool is_saved_root(const Mesh *mesh, const Polygon *polygon) {
    return mesh->saved_merges && (mesh->saved_merges[polygon->edge / 3] & SAVED_ROOT);
}

void peel(Mesh *mesh, uint32_t from) {
    Polygon *polygon = &mesh->polygons.items[from];
    Portal *portals = mesh->portals.items;
    while (polygon->exit == NONE && polygon->ways == 1 && !is_saved_root(mesh, polygon)) {
        uint32_t exit = polygon->portal;
        while (portals[exit].flags & INTO_POCKET) exit = portals[exit].next;
        polygon->exit = exit;
        portals[exit].flags |= OUT_OF_POCKET;
        portals[portals[exit].twin].flags |= INTO_POCKET;
        polygon = &mesh->polygons.items[portals[exit].beyond];
        polygon->ways--;
    }
}

// Returns the polygon, and all between it and the core, to the core: an edit there may close a loop.
bool unpeel(Mesh *mesh, uint32_t from) {
    for (uint32_t at = from; array_push(mesh->memory, &mesh->unpeeled, at);) {
        if (mesh->polygons.items[at].exit == NONE) return true;
        Portal *exit = &mesh->portals.items[mesh->polygons.items[at].exit];
        mesh->polygons.items[at].exit = NONE;
        exit->flags &= ~(uint32_t)OUT_OF_POCKET;
        mesh->portals.items[exit->twin].flags &= ~(uint32_t)INTO_POCKET;
        at = exit->beyond;
        mesh->polygons.items[at].ways++;
    }
    return false;
}
