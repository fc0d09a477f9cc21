// Adding links to a navmesh or a surface, and switching and removing those of any world.
#include "world/navmesh.h"

tl_Status check_link(const tl_LinkDef *def, tl_Error *error) {
    if (!in_range(def->from) || !in_range(def->to) || !in_range((Point){def->heights[0], def->heights[1]}))
        return fail(error, TL_INVALID_ARGUMENT, "a link's ends must be within 1e15 of zero");
    if (!(def->cost >= 0 && def->cost < INFINITY))
        return fail(error, TL_INVALID_ARGUMENT, "a link's cost must be finite, and 0 or more");
    return TL_OK;
}

tl_Status tl_navmesh_add_link(tl_World *navmesh, const tl_LinkDef *def, tl_Id *id, tl_Error *error) {
    if (navmesh->kind != TL_WORLD_SURFACE) TRY(check_is_navmesh(navmesh, error));
    TRY(check_link(def, error));
    if (!array_push(&navmesh->memory, &navmesh->links, (Link){navmesh->last_id + 1, .def = *def}))
        return out_of_memory(error);
    *id = ++navmesh->last_id;
    navmesh->revision++;
    return TL_OK;
}

tl_Status tl_world_set_link_enabled(tl_World *world, tl_Id id, bool enabled, tl_Error *error) {
    Link *link = FIND(&world->links, id);
    if (!link) return unknown_id("link", id, error);
    world->revision += link->def.enabled != enabled;
    link->def.enabled = enabled;
    return TL_OK;
}

bool tl_world_is_link_enabled(const tl_World *world, tl_Id id) {
    const Link *link = FIND(&world->links, id);
    return link && link->def.enabled;
}

tl_Status tl_world_remove_link(tl_World *world, tl_Id id, tl_Error *error) {
    Link *link = FIND(&world->links, id);
    if (!link) return unknown_id("link", id, error);
    ERASE(&world->links, link);
    world->revision++;
    return TL_OK;
}
