#include "world/navmesh.h"

static void note_change(World *world) {
    world->revision++;
    for (Space *space = world->spaces; space; space = space->next) space_detach(space, TERRAIN);
}

tl_Status keep_region(World *world, tl_Id id, double cost, Segments *edges, tl_Error *error) {
    tl_Status status = TL_OK;
    if (world->kind != TL_WORLD_NAVMESH || !(cost >= 1e-15 && cost <= 1e15))
        status =
            fail(error, TL_INVALID_ARGUMENT, "a region needs a flat navmesh, and a cost from 1e-15 to 1e15");
    else if (!array_push(&world->memory, &world->regions.list,
                         (CostRegion){id, cost, *edges, box_round(edges)}))
        status = out_of_memory(error);
    if (status != TL_OK) array_free(&world->memory, edges);
    world->regions.unusual += status == TL_OK && cost != 1;
    return status;
}

tl_Status tl_navmesh_add_region(tl_World *navmesh, const tl_Shape *shape, double cost, tl_Id *id,
                                tl_Error *error) {
    tl_Shape closed = *shape;
    closed.open = false;
    Segments edges = {0};
    TRY(read_shape(navmesh, &closed, &edges, error));
    TRY(keep_region(navmesh, navmesh->last_id + 1, cost, &edges, error));
    *id = ++navmesh->last_id;
    note_change(navmesh);
    return TL_OK;
}

tl_Status tl_navmesh_remove_region(tl_World *navmesh, tl_Id id, tl_Error *error) {
    CostRegion *region = FIND(&navmesh->regions.list, id);
    if (!region) return unknown_id("region", id, error);
    navmesh->regions.unusual -= region->cost != 1;
    array_free(&navmesh->memory, &region->edges);
    ERASE(&navmesh->regions.list, region);
    note_change(navmesh);
    return TL_OK;
}

// By the parity of the edges that a ray toward +x crosses.
bool region_holds(const CostRegion *region, Point point) {
    bool inside = false;
    for (uint32_t i = 0; i < region->edges.count; i++) {
        Segment edge = region->edges.items[i];
        bool rises = edge.to.y > point.y;
        if ((edge.from.y > point.y) != rises) inside ^= (orient(edge.from, edge.to, point) > 0) == rises;
    }
    return inside;
}

void regions_free(Regions *regions, Memory *memory) {
    for (uint32_t i = 0; i < regions->list.count; i++) array_free(memory, &regions->list.items[i].edges);
    array_free(memory, &regions->list);
}
