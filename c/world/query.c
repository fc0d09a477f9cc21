#include "tautline/query.h"

#include "world/mesh/sight.h"
#include "world/placing.h"

static const Point NOWHERE = {NAN, NAN};

tl_Status tl_raycast(tl_World *world, double radius, tl_Point from, tl_Point to, tl_RayHit *hit,
                     tl_Error *error) {
    Space *space;
    TRY(check_point(from, error));
    TRY(check_point(to, error));
    TRY(world_space(world, radius, &space, error));
    const Triangulation *t = &space->triangulation;
    Place start, end;
    TRY(space_place(world, space, from, &start, error));
    TRY(space_place(world, space, to, &end, error));
    *hit = (tl_RayHit){.point = from, .stopped = true};
    if (start.kind == PLACE_BLOCKED) return TL_OK;
    Sight sight = look(t, &start, &end);
    hit->stopped = !sight.clear;
    if (sight.clear) return TL_OK;
    hit->point = place_within(t, sight.wall / 3, sight.stop).point;
    hit->normal = left_normal(tail_of(t, sight.wall), head_of(t, sight.wall));
    hit->distance = distance(from, hit->point);
    return TL_OK;
}

tl_Status tl_is_path_clear(tl_World *world, double radius, const tl_Point *points, uint32_t count,
                           bool *clear, tl_Error *error) {
    Space *space;
    TRY(world_space(world, radius, &space, error));
    *clear = false;
    Sides sides = {.count = 1};
    for (uint32_t i = 0; i < count && sides.count > 0; i++) {
        Place at;
        TRY(space_place(world, space, points[i], &at, error));
        if (at.kind == PLACE_BLOCKED) break;
        if (i == 0)
            sides.places[0] = at;
        else
            sides = sides_reached(&space->triangulation, &sides, at.point);
        if (i + 1 == count) *clear = sides_hold(&space->triangulation, &sides, &at);
    }
    return TL_OK;
}

// Sets `reach` to NULL when the point is blocked.
static tl_Status reach_from_point(World *world, Space *space, Point from, Reach **reach, tl_Error *error) {
    Place start;
    *reach = NULL;
    TRY(space_place(world, space, from, &start, error));
    if (start.kind == PLACE_BLOCKED) return TL_OK;
    *reach = &world->reach;
    return reach_from(*reach, world, space, &start) ? TL_OK : out_of_memory(error);
}

tl_Status tl_is_reachable(tl_World *world, double radius, tl_Point from, tl_Point to, bool *reachable,
                          tl_Error *error) {
    Space *space;
    Reach *reach;
    TRY(world_space(world, radius, &space, error));
    TRY(reach_from_point(world, space, from, &reach, error));
    Place goal;
    TRY(space_place(world, space, to, &goal, error));
    *reachable = reach && reaches(reach, &goal);
    return TL_OK;
}

tl_Status tl_nearest_point(tl_World *world, double radius, tl_Point point, tl_Point *nearest,
                           tl_Error *error) {
    Space *space;
    TRY(check_point(point, error));
    TRY(world_space(world, radius, &space, error));
    *nearest = point;
    Place place;
    TRY(space_place(world, space, point, &place, error));
    if (place.kind != PLACE_BLOCKED) return TL_OK;
    TRY(space_nearest(world, space, &(Nearness){point, INFINITY, NULL, point}, &place, error));
    *nearest = place.kind == PLACE_BLOCKED ? NOWHERE : place.point;
    return TL_OK;
}

static bool may_pick(const Space *space, const Reach *reach, uint32_t edge) {
    return is_open(&space->triangulation, edge / 3) &&
           (!reach || is_marked(&reach->components, component_at(&space->mesh, edge)));
}

// One pass: each triangle replaces the choice with the chance of its share of the area so far.
static Point pick_by_area(const Space *space, const Reach *reach, Random *random) {
    const Triangulation *t = &space->triangulation;
    uint32_t chosen = NONE;
    double total = 0;
    for (uint32_t edge = 0; edge < t->edges.count; edge += 3) {
        if (!may_pick(space, reach, edge)) continue;
        double area = orient(tail_of(t, edge), head_of(t, edge), apex_of(t, edge));
        total += area;
        if (random_fraction(random) * total <= area) chosen = edge;
    }
    if (chosen == NONE) return NOWHERE;
    Point on_edge = lerp(tail_of(t, chosen), head_of(t, chosen), random_fraction(random));
    return place_within(t, chosen / 3, lerp(apex_of(t, chosen), on_edge, sqrt(random_fraction(random))))
        .point;
}

tl_Status tl_random_point(tl_World *world, double radius, const tl_Point *from, const uint64_t *seed,
                          tl_Point *point, tl_Error *error) {
    enum { DARTS = 256 };
    Space *space;
    Reach *reach = NULL;
    TRY(world_space(world, radius, &space, error));
    if (from) TRY(reach_from_point(world, space, *from, &reach, error));
    *point = NOWHERE;
    if (from && !reach) return TL_OK;
    Random seeded = {seed ? *seed : 0}, *random = seed ? &seeded : &world->random;
    // Darts nearly always hit soon, and where they land does not depend on how the mesh was cut.
    for (int dart = 0; dart < DARTS; dart++) {
        point->x = lerp(world->bounds.min, world->bounds.max, random_fraction(random)).x;
        point->y = lerp(world->bounds.min, world->bounds.max, random_fraction(random)).y;
        Place place = place_of(&space->triangulation, *point);
        if (place.kind != PLACE_BLOCKED && may_pick(space, reach, place.edge)) return TL_OK;
    }
    *point = pick_by_area(space, reach, random);
    // A sliver may hold no point but its vertices, and those may belong to the far side of a wall.
    Place place = place_of(&space->triangulation, *point);
    if (from && !reaches(reach, &place)) *point = *from;
    return TL_OK;
}
