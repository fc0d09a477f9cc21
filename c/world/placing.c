#include "world/placing.h"

#include "geometry/offset.h"

tl_Status check_point(Point point, tl_Error *error) {
    return in_range(point) ? TL_OK : fail(error, TL_INVALID_ARGUMENT, "a point must be within 1e15 of zero");
}

static Place nearest_place(World *world, const Space *space, const Nearness *wanted) {
    const Triangulation *t = &space->triangulation;
    uint32_t wall = nearest_wall(&world->ripple, &space->mesh, wanted);
    if (wall != NONE && !world->ripple.out_of_memory) {
        Place place = place_within(t, wall / 3, nearest_on_edge(t, wall, wanted->point));
        // In a sliver, the first valid point may be nowhere near.
        if (distance(place.point, wanted->point) <=
            wanted->limit + 64 * lattice_spacing(t->bounds, space->coarseness))
            return place;
    }
    return (Place){wanted->point, PLACE_BLOCKED, NONE};
}

// Whether a very short move from open ground keeps this far from every wall.
static bool keeps_clear(World *world, Point from, Point to, double clearance) {
    const Triangulation *t = &world->spaces->triangulation;
    Ripple *ripple = &world->ripple;
    ripple_begin(ripple, t, from, clearance + distance(from, to));
    for (uint32_t edge = ripple_next(ripple); edge != NONE; edge = ripple_next(ripple)) {
        if (!is_open(t, edge / 3) || !is_wall(t, edge)) continue;
        Point corner = tail_of(t, edge);
        if (distance(from, nearest_on_edge(t, edge, from)) < clearance ||
            distance(corner, nearest_on_segment(from, to, corner)) < clearance)
            return false;
    }
    return true;
}

// A unit that just touches a corner has room, though its centre is inside the tangents that stand for the
// arc. So has one that rounding has moved off a path along a slanted wall.
static COLD Place let_unit_in(World *world, const Space *space, Place blocked) {
    Point point = blocked.point;
    if (place_of(&world->spaces->triangulation, point).kind == PLACE_BLOCKED) return blocked;
    Place place = nearest_place(
        world, space, &(Nearness){point, 2 * OFFSET_EXCESS * space->radius + 2 * space->hair, NULL, point});
    return place.kind != PLACE_BLOCKED &&
                   keeps_clear(world, point, place.point, space->radius - 2 * space->hair)
               ? place
               : blocked;
}

tl_Status space_place(World *world, Space *space, Point point, Place *place, tl_Error *error) {
    *place = place_of(&space->triangulation, clear_of_zero(point));
    if (place->kind != PLACE_BLOCKED || !box_holds(world->bounds, point)) return TL_OK;
    bool is_bent = false;
    world->ripple.out_of_memory = false;
    if (space->radius > 0)
        *place = let_unit_in(world, space, *place);
    else if (world->kind == TL_WORLD_NAVMESH && !overlay_find_bend(&space->overlay, point, &is_bent))
        return out_of_memory(error);
    if (is_bent)
        *place = nearest_place(world, space, &(Nearness){point, 2 * space->overlay.reach, NULL, point});
    return world->ripple.out_of_memory ? out_of_memory(error) : TL_OK;
}

tl_Status space_nearest(World *world, const Space *space, const Nearness *wanted, Place *place,
                        tl_Error *error) {
    *place = place_of(&space->triangulation, wanted->point);
    if (place->kind != PLACE_BLOCKED &&
        (!wanted->components || is_marked(wanted->components, component_at(&space->mesh, place->edge))))
        return TL_OK;
    *place = nearest_place(world, space, wanted);
    return world->ripple.out_of_memory ? out_of_memory(error) : TL_OK;
}
