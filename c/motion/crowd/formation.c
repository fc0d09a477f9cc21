// Formations. The formation's middle moves along one path, and each member makes for its place: so far ahead
// along that path, and so far to one side. Where walls leave no room at the side, the place is drawn in and
// back, so a rank folds into a file before a bottleneck and opens after it.
#include "motion/crowd/crowd.h"

// In a member's beats: how often its place is worked out, and for how far ahead.
#define REVIEW 1
#define LEAD 3

void leave_formation(Crowd *crowd, Unit *unit) {
    March *march = unit->march;
    unit->march = NULL;
    if (!march || --march->members > 0) return;
    array_free(crowd->memory, &march->way);
    memory_give(crowd->memory, march, 1, sizeof *march);
}

static Point point_on_way(const March *march, double along) {
    return tl_curve_pose(curve_view(&march->way), along).position;
}

// Facing along a chord makes the formation wheel round a corner, where the path itself turns at once.
Point facing_at(const March *march, double along) {
    along = clamp(along, 0, tl_curve_length(curve_view(&march->way)));
    double wheel = march->half_width + march->spacing;
    return resized(minus(point_on_way(march, along + wheel), point_on_way(march, along - wheel)), 1);
}

static bool can_walk(Crowd *crowd, double radius, Point from, Point to) {
    return is_line_clear(crowd, from, to, 0.9 * radius);
}

// A shortest path hugs each corner, which would leave no room for the inner flank.
static Point swung_wide(Crowd *crowd, const March *march, Point before, const Point *corner) {
    Point outward = plus(resized(minus(*corner, before), 1), resized(minus(*corner, corner[1]), 1));
    for (int eighths = 8; eighths > 0; eighths--) {
        double by = march->half_width * eighths * eighths / 64;
        Point wide = plus(*corner, resized(outward, by));
        if (can_walk(crowd, march->radius + by / 2, wide, wide) &&
            can_walk(crowd, march->radius, before, wide) && can_walk(crowd, march->radius, wide, corner[1]))
            return wide;
    }
    return *corner;
}

tl_Status plan_way(Crowd *crowd, March *march, Point from, tl_Error *error) {
    tl_Path path;
    march->way.count = 0;
    march->along = 0;
    march->revision = crowd->world->revision;
    TRY(find_way(crowd, from, march->goal, march->radius, march->costs, &path, error));
    if (path.status != TL_PATH_FOUND) return TL_OK;
    march->goal = path.points[path.point_count - 1];
    from = path.points[0];
    for (uint32_t i = 1; i < path.point_count && path.leg_count == 0; i++) {
        Point to = i + 1 < path.point_count ? swung_wide(crowd, march, from, &path.points[i]) : march->goal;
        TRY(wall_finder_status(&crowd->finder, error));
        if (!curve_add_line(crowd->memory, &march->way, from, to)) return out_of_memory(error);
        from = to;
    }
    return TL_OK;
}

// The member's place when the middle has come this far. It is the widest from which it could march on.
static Point place_at(Crowd *crowd, const Unit *unit, double middle, double ahead) {
    enum { FOLDS = 6 };
    const March *march = unit->march;
    double length = tl_curve_length(curve_view(&march->way));
    for (int fold = 0;; fold++) {
        double side = unit->place.y * (FOLDS - fold) / FOLDS;
        double along = middle + unit->place.x - fabs(unit->place.y - side);
        Point on_way = point_on_way(march, along), facing = facing_at(march, along);
        if (fold == FOLDS) return on_way;
        Point place = plus(on_way, rotated((Point){along - clamp(along, 0, length), side}, facing));
        double farther = clamp(along + ahead + fabs(unit->place.y - side), along, greater(along, length));
        Point next = plus(point_on_way(march, farther), times(left_of(facing_at(march, farther)), side));
        if (can_walk(crowd, unit->def.radius, on_way, place) &&
            (farther == along || can_walk(crowd, unit->def.radius, place, next)))
            return place;
    }
}

void walk_straight_to(Crowd *crowd, Unit *unit, Point point) {
    unit->route.items[0] = unit->target = (Waypoint){point, 0, 0};
    unit->route.count = 1;
    unit->end = point;
    unit->next = 0;
    unit->route_revision = crowd->world->revision;
    unit->reaches_goal = true;
}

static void head_for(Crowd *crowd, Unit *unit, Point place) {
    unit->goal = place;
    unit->needs_plan = !can_walk(crowd, unit->def.radius, unit->def.position, place);
    if (!unit->needs_plan) walk_straight_to(crowd, unit, place);
}

// The formation slows for its stragglers, but never stops for them.
static void advance(Crowd *crowd, March *march) {
    march->step = crowd->step;
    march->pace = march->speed * clamp(1.5 - march->lag / (2 * march->spacing), 0.25, 1);
    march->along += march->pace * crowd->step_time;
    march->lag = 0;
    if (march->revision == crowd->world->revision) return;
    march->revision = crowd->world->revision;
    for (uint32_t i = 0; i < march->way.count; i++) {
        const CurvePiece *leg = &march->way.items[i];
        if (leg->start + leg->travel > march->along && !can_walk(crowd, march->radius, leg->from, leg->to)) {
            crowd->finder.out_of_memory |=
                plan_way(crowd, march, point_on_way(march, march->along), NULL) != TL_OK;
            return;
        }
    }
}

void keep_formation(Crowd *crowd, Unit *unit) {
    March *march = unit->march;
    if (march->step != crowd->step) advance(crowd, march);
    const Waypoint *next = &unit->target;
    double left = distance(unit->def.position, next->point) + next->rest;
    march->lag = greater(march->lag, left - march->pace * unit->until_place);
    unit->until_place -= crowd->step_time;
    if (unit->until_place > (LEAD - REVIEW) * unit->beat) return;
    unit->until_place = LEAD * unit->beat;
    double middle = march->along + march->pace * unit->until_place,
           length = tl_curve_length(curve_view(&march->way));
    if (middle < length) {
        head_for(crowd, unit, place_at(crowd, unit, middle, march->spacing));
        return;
    }
    Point place = plus(march->goal, rotated(unit->place, march->facing));
    if (length > 0 && !can_walk(crowd, unit->def.radius, march->goal, place))
        place = place_at(crowd, unit, length, 0);
    head_for(crowd, unit, place);
    uint64_t formation = unit->formation;
    begin_order(crowd, unit, TL_CROWD_MOVING);
    unit->formation = formation;
    unit->least_left = INFINITY;
}
