// Following a route: which waypoint to head for, when a unit has arrived, and when it is blocked.
#include "motion/crowd/crowd.h"

// In radii: how near counts as there, when nothing is in the way and when something is.
#define EXACTLY 0.01
#define NEARLY 0.4

double *gathered_at(Crowd *crowd, Point point) { return &crowd->gathered[hash_point(0, point) % GATHERINGS]; }

// A unit in a crowd seldom touches a corner. It is done with one as soon as it is round the outside of it, or
// past it, and can walk straight to the next.
static bool is_done_with(Crowd *crowd, const Unit *unit, const Waypoint *corner) {
    Point offset = minus(unit->def.position, corner->point);
    if (size_of(offset) < 0.1 * unit->def.radius) return true;
    if (corner == unit->route.items) return false;
    Point in = minus(corner->point, corner[-1].point), out = minus(corner[1].point, corner->point);
    return (cross(in, out) * cross(out, offset) <= 0 || dot(out, offset) > 0) &&
           can_walk_to(crowd, unit, corner[1].point, 0.7 * unit->def.radius);
}

static void pass_waypoints(Crowd *crowd, Unit *unit) {
    double near = 2 * unit->def.radius + unit->longest_claim;
    bool is_due = (unit->until_look -= crowd->step_time) < 0;
    if (!is_due && distance_squared(unit->def.position, unit->target.point) >= near * near) return;
    const Waypoint *at = &unit->route.items[unit->next];
    for (; at < &array_last(&unit->route) && !at->link && is_done_with(crowd, unit, at); at++) unit->next++;
    if (at->link && distance(unit->def.position, at->point) < unit->def.radius) {
        if (tl_world_is_link_enabled(crowd->world, at->link)) take_link(crowd, unit, at[1].point);
    } else if (is_due) {
        unit->until_look = unit->beat * (1 + random_fraction(&crowd->random));
        // One that is still on its line has the way clear, and need not look.
        Point on_line = nearest_on_segment(at[-(unit->next > 0)].point, at->point, unit->def.position);
        if (distance(on_line, unit->def.position) > unit->def.radius &&
            !can_walk_to(crowd, unit, at->point, 0))
            unit->needs_plan = true;
    }
    unit->target = unit->route.items[unit->next];
}

static void become_stuck(Unit *unit) {
    if (unit->state != TL_CROWD_STUCK) unit->events |= TL_CROWD_EVENT_STUCK;
    unit->state = TL_CROWD_STUCK;
}

// Wait, plan again, and in the end give up hope. A stuck unit goes on trying, in case the way clears.
static void watch_progress(Crowd *crowd, Unit *unit, double left) {
    const tl_CrowdUnitDef *def = &unit->def;
    unit->stalled += crowd->step_time;
    unit->blocked += crowd->step_time;
    if (left < unit->least_left - lesser(0.25 * def->radius, 0.1 * def->max_speed * def->wait)) {
        unit->least_left = left;
        unit->stalled = unit->blocked = unit->replans = 0;
        if (unit->reaches_goal) unit->state = TL_CROWD_MOVING;
    } else if (unit->blocked >= def->wait && unit->state != TL_CROWD_STUCK) {
        unit->blocked = 0;
        unit->needs_plan |= unit->replans < def->replans;
        if (unit->replans++ < def->replans)
            unit->events |= TL_CROWD_EVENT_BLOCKED;
        else
            become_stuck(unit);
    }
}

// Units that press in from all sides, each for a goal on the far side, can lock solid. So those that are
// getting nowhere take random turns to go limp, and the rest work past them.
static bool stands_back(Crowd *crowd, Unit *unit, bool is_on_last_leg) {
    if ((unit->meets & MEETS_BETTER) && unit->pause <= 0 &&
        unit->stalled > (is_on_last_leg ? 6 : 60) * unit->beat &&
        random_fraction(&crowd->random) * 8 * unit->beat < crowd->step_time)
        unit->pause = 12 * unit->beat;
    return (unit->pause -= crowd->step_time) > 0;
}

// Of many sent to one point, each stops once it is within the disc that those before it would fill.
static bool has_settled(Crowd *crowd, const Unit *unit, double left) {
    double radius = unit->def.radius;
    if (!(unit->meets & MEETS_RIVAL))
        return left < radius * (unit->stalled > 6 * unit->beat ? NEARLY : EXACTLY);
    return left < sqrt(*gathered_at(crowd, unit->end) / 0.7) + radius ||
           ((unit->meets & MEETS_SETTLED) && unit->stalled > 8 * unit->beat);
}

// A link has no length, so what is left of a route can be short while its end is far away.
static bool has_link_ahead(const Unit *unit) {
    for (uint32_t i = unit->next; i < unit->route.count; i++)
        if (unit->route.items[i].link) return true;
    return false;
}

static void settle(Unit *unit) {
    bool among_others = unit->meets & MEETS_RIVAL;
    unit->is_settled = true;
    unit->spot = among_others ? unit->def.position : unit->end;
    unit->leeway = unit->def.radius * (among_others ? 3 : 1.2 * NEARLY);
    if (!unit->reaches_goal) {
        become_stuck(unit);
        return;
    }
    if (!unit->has_arrived) unit->events |= TL_CROWD_EVENT_ARRIVED;
    unit->state = TL_CROWD_ARRIVED;
    unit->has_arrived = true;
}

void follow_route(Crowd *crowd, Unit *unit) {
    if (unit->is_settled) {
        // One that steers is meant to move off.
        if (!has_strayed(unit) || unit->behaviors.count > 0) return;
        unit->is_settled = false;
        unit->least_left = INFINITY;
        if (unit->reaches_goal) unit->state = TL_CROWD_MOVING;
    }
    pass_waypoints(crowd, unit);
    const Waypoint *at = &unit->target;
    Point ahead = minus(at->point, unit->def.position);
    double left = size_of(ahead) + at->rest, speed = unit->def.max_speed;
    if (unit->march) {
        speed = lesser(speed, left / greater(unit->until_place, crowd->step_time));
    } else if (!unit->needs_plan && has_settled(crowd, unit, left) && !has_link_ahead(unit)) {
        settle(unit);
        return;
    } else {
        watch_progress(crowd, unit, left);
        unit->left = left;
    }
    // A step that is long beside the unit must end at the corner, not beyond it.
    speed = lesser(speed, greater(size_of(ahead), unit->def.radius) / crowd->step_time);
    if (left < unit->longest_claim) speed = lesser(speed, speed_to_stop_in(crowd, unit, left));
    if (stands_back(crowd, unit, at->rest == 0)) {
        unit->left = 0;
        speed *= 0.01;
    }
    unit->wish = resized(ahead, speed);
}
