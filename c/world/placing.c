// Finding the valid end at, or nearest to, a point.
#include "world/world.h"

#include "geometry/offset.h"

// Products of still smaller numbers would underflow in the exact predicates.
static double away_from_zero(double value) {
    return value != 0 && fabs(value) < 1e-100 ? copysign(1e-100, value) : value;
}

static Place nearest_place(World *world, const Space *space, Point point, double limit,
                           const Marks *components) {
    const Triangulation *t = &space->triangulation;
    uint32_t wall = nearest_wall(&world->ripple, &space->mesh, point, limit, components);
    if (wall == NONE) return (Place){point, PLACE_BLOCKED, NONE};
    return place_within(t, wall / 3, nearest_on_edge(t, wall, point));
}

// A unit that just touches a corner has room, though its centre is inside the tangents that stand for the
// arc.
static COLD Place let_unit_in(World *world, const Space *space, Place blocked) {
    const Space *base = world->spaces;
    Point point = blocked.point;
    if (place_of(&base->triangulation, point).kind == PLACE_BLOCKED) return blocked;
    double hair = space->hair;
    uint32_t wall =
        nearest_wall(&world->ripple, &base->mesh, point, space->radius * (1 + OFFSET_EXCESS) + hair, NULL);
    if (wall == NONE) return blocked;
    Point touched = nearest_on_edge(&base->triangulation, wall, point);
    if (distance(touched, point) < space->radius - hair) return blocked;
    Place place = nearest_place(world, space, point, 2 * OFFSET_EXCESS * space->radius + hair, NULL);
    return dot(minus(place.point, point), minus(point, touched)) > 0 ? place : blocked;
}

Place space_place_end(World *world, Space *space, Point point) {
    Place place = place_of(&space->triangulation, (Point){away_from_zero(point.x), away_from_zero(point.y)});
    if (place.kind != PLACE_BLOCKED || !box_holds(world->bounds, point)) return place;
    if (space->radius > 0) return let_unit_in(world, space, place);
    if (world->kind == TL_WORLD_NAVMESH && overlay_is_bent_near(&space->overlay, point))
        return nearest_place(world, space, point, 2 * space->overlay.reach, NULL);
    return place;
}

tl_Status space_nearest(World *world, const Space *space, Point point, double limit, const Marks *components,
                        Place *place, tl_Error *error) {
    *place = place_of(&space->triangulation, point);
    if (place->kind != PLACE_BLOCKED &&
        (!components || is_marked(components, component_at(&space->mesh, place->edge))))
        return TL_OK;
    *place = nearest_place(world, space, point, limit, components);
    return world->ripple.out_of_memory ? out_of_memory(error) : TL_OK;
}
