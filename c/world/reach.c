#include "world/reach.h"

#include "world/placing.h"
#include "world/surface/surface.h"

static bool place_link_end(World *world, Space *space, const tl_LinkDef *link, int end, Place *place) {
    if (world->kind != TL_WORLD_SURFACE)
        return space_place(world, space, end ? link->to : link->from, place, NULL) == TL_OK;
    *place = place_in_plan(world, link_spot(world, link, end));
    return true;
}

static NOINLINE bool add_hops(Reach *reach, World *world, Space *space) {
    if (!array_reserve(&world->memory, &reach->hops, 2 * (uint64_t)world->links.count)) return false;
    for (uint32_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        if (!link->def.enabled) continue;
        Place ends[2];
        if (!place_link_end(world, space, &link->def, 0, &ends[0]) ||
            !place_link_end(world, space, &link->def, 1, &ends[1]) ||
            !array_extend(&world->memory, &reach->first_hops, space->mesh.component_sizes.count, 0xff))
            return false;
        if (ends[0].kind == PLACE_BLOCKED || ends[1].kind == PLACE_BLOCKED) continue;
        for (int from = 0; from < (link->def.one_way ? 1 : 2); from++) {
            uint32_t *first = &reach->first_hops.items[component_at(&space->mesh, ends[from].edge)];
            reach->hops.items[reach->hops.count] =
                (Hop){link->id, ends[from], ends[!from], link->def.cost, *first};
            *first = reach->hops.count++;
        }
    }
    return true;
}

static bool list_hops(Reach *reach, World *world, Space *space) {
    reach->space_serial = 0;
    reach->hops.count = reach->first_hops.count = 0;
    if (world->links.count > 0 && !add_hops(reach, world, space)) return false;
    reach->mesh = &space->mesh;
    reach->space_serial = space->serial;
    reach->revision = world->revision;
    return true;
}

// Marks the components that links lead to.
static NOINLINE bool follow_hops(Reach *reach, Memory *memory, uint32_t component) {
    for (reach->waiting.count = 0;; component = array_pop(&reach->waiting)) {
        for (uint32_t i = reach->first_hops.items[component]; i != NONE; i = reach->hops.items[i].next) {
            uint32_t beyond = component_at(reach->mesh, reach->hops.items[i].to.edge);
            if (mark(&reach->components, beyond) && !array_push(memory, &reach->waiting, beyond))
                return false;
        }
        if (reach->waiting.count == 0) return true;
    }
}

bool reach_from(Reach *reach, World *world, Space *space, const Place *start) {
    if ((reach->space_serial != space->serial || reach->revision != world->revision) &&
        !list_hops(reach, world, space))
        return false;
    if (!marks_reset(&world->memory, &reach->components, space->mesh.component_sizes.count)) return false;
    uint32_t component = component_at(&space->mesh, start->edge);
    mark(&reach->components, component);
    return reach->hops.count == 0 || follow_hops(reach, &world->memory, component);
}

void reach_free(Reach *reach, Memory *memory) {
    array_free(memory, &reach->hops);
    array_free(memory, &reach->first_hops);
    array_free(memory, &reach->waiting);
    marks_free(memory, &reach->components);
}
