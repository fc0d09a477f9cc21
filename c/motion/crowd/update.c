// An update, cut into steps short enough for the units to react in.
#include "motion/crowd/crowd.h"

// So that no call can hang, time beyond this many steps is dropped.
enum { MAX_STEPS = 1024 };

static tl_Status form_wish(Crowd *crowd, Unit *unit, tl_Error *error) {
    double speed = unit->def.max_speed;
    unit->beat = greater(speed > 0 ? unit->def.radius / speed : 0, 2 * crowd->step_time);
    unit->longest_claim = speed * (crowd->step_time + speed / (2 * unit->def.max_acceleration));
    unit->wish = (Point){0, 0};
    unit->left = INFINITY;
    unit->turn = TURN_TO_COME;
    if (unit->march) keep_formation(crowd, unit);
    if (unit->state != TL_CROWD_IDLE) follow_route(crowd, unit);
    crowd->has_repairs |= is_under_way(unit) && (unit->needs_plan || unit->route_revision != crowd->revision);
    return look_at_walls(crowd, unit, error);
}

static void take_standing(Unit *unit) {
    Standing was = unit->standing;
    unit->course = resized(unit->wish, 1);
    unit->standing = unit->left < 4 * unit->def.radius ? PARKING : TRAVELLING;
    if (is_zero(unit->wish)) unit->standing = unit->def.pushable && unit->def.max_speed > 0 ? RESTING : FIXED;
    // What it last decided was for another wish.
    if (unit->standing < was) unit->until_thought = 0;
}

static tl_Status step(Crowd *crowd, tl_Error *error) {
    Unit *first = crowd->units.items, *end = first + crowd->units.count;
    bool any_steer = false;
    crowd->step++;
    crowd->has_repairs = false;
    for (Unit *unit = first; unit < end; unit++) {
        fetch_batch(crowd, (uint32_t)(unit - first));
        TRY(form_wish(crowd, unit, error));
        any_steer |= unit->behaviors.count > 0;
        if (unit->behaviors.count == 0) take_standing(unit);
    }
    if (crowd->neighbors_life < crowd->step_time && !list_neighbors(crowd)) return out_of_memory(error);
    for (Unit *unit = first; any_steer && unit < end; unit++) {
        if (unit->behaviors.count == 0) continue;
        add_steering(crowd, unit);
        take_standing(unit);
    }
    crowd->contacts.count = 0;
    for (Unit *unit = first; unit < end; unit++) {
        fetch_batch(crowd, (uint32_t)(unit - first));
        uint64_t most = 2ull * unit->walls.count + unit->neighbor_count + 2;
        if (!array_reserve(crowd->memory, &crowd->planes, most) ||
            !array_reserve(crowd->memory, &crowd->contacts, crowd->contacts.count + most))
            return out_of_memory(error);
        choose_intent(crowd, unit);
    }
    jostle(crowd);
    if (!move_units(crowd)) return out_of_memory(error);
    crowd->neighbors_life -= crowd->step_time;
    return TL_OK;
}

// Returns how many steps to take. In one, the quickest unit goes at most about half its radius, or all of it
// when that makes the update a single step. Safety does not depend on that, so a tiny, fast unit is let go
// farther.
static uint32_t time_steps(Crowd *crowd, double seconds) {
    if (crowd->shortest_beat == 0) {
        double quickest = 0;
        for (const Unit *unit = crowd->units.items; unit < crowd->units.items + crowd->units.count; unit++)
            quickest = greater(quickest, unit->def.max_speed / unit->def.radius);
        crowd->shortest_beat = clamp(1 / quickest, 1.0 / 29, 0.25);
    }
    double longest = seconds < lesser(crowd->shortest_beat, 0.125) ? seconds : crowd->shortest_beat / 2;
    double steps = lesser(ceil(seconds / longest), MAX_STEPS);
    crowd->step_time = lesser(seconds / steps, longest);
    return (uint32_t)steps;
}

// A manual unit has walked with the rest. It goes back, and the way that it went is the recommendation.
// The events of an update that fails are kept for the next.
static void publish(Crowd *crowd, double seconds, bool has_failed) {
    for (uint32_t i = 0; i < crowd->units.count; i++) {
        Unit *unit = &crowd->units.items[i];
        Point *shown = &crowd->positions.items[unit->index];
        if (unit->def.manual) {
            unit->def.velocity = times(minus(unit->def.position, *shown), 1 / seconds);
            unit->def.position = *shown;
            unit->wall_distance = crowd->neighbors_life = 0;
        }
        *shown = unit->def.position;
        if (has_failed || !unit->events) continue;
        crowd->events.items[crowd->events.count++] = (tl_CrowdEvent){unit->id, unit->index, unit->events};
        unit->events = 0;
    }
}

tl_Status tl_crowd_update(tl_Crowd *crowd, double seconds, uint32_t plan_budget, tl_Error *error) {
    if (!(seconds >= 0 && seconds < INFINITY))
        return fail(error, TL_INVALID_ARGUMENT, "the time must be finite, and 0 or more");
    crowd->events.count = 0;
    if (seconds < 1e-9 || crowd->units.count == 0) return TL_OK;
    Space *base;
    TRY(world_space(crowd->world, 0, &base, error));
    if (crowd->units.count >= LARGE_CROWD && (crowd->until_sorted -= seconds) < 0) {
        sort_units(crowd);
        crowd->until_sorted = 4;
    }
    uint32_t steps = time_steps(crowd, seconds);
    crowd->has_repairs |= crowd->revision != crowd->world->revision;
    crowd->revision = crowd->world->revision;
    crowd->planned = 0;
    tl_Status status = TL_OK;
    for (uint32_t i = 0; i < steps && status == TL_OK; i++) {
        if (crowd->has_repairs) status = mend_routes(crowd, plan_budget, error);
        if (status == TL_OK) status = step(crowd, error);
    }
    if (wall_finder_status(&crowd->finder, error) != TL_OK) status = TL_OUT_OF_MEMORY;
    publish(crowd, seconds, status != TL_OK);
    return status;
}
