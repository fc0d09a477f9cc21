// Planning a unit's route, and planning it again.
#include "motion/crowd/crowd.h"

#include "tautline/query.h"

#include <string.h>

// Each radius that is searched with costs a mesh. So past the first few, radii are rounded to `bits` binary
// digits after the leading one, which lets any number of sizes share a handful of meshes.
double rounded_radius(double radius, int bits, bool up) {
    uint64_t dropped = (1ull << (52 - bits)) - 1;
    return heap_cost((heap_key(radius) + (up ? dropped : 0)) & ~dropped);
}

double plan_radius_for(Crowd *crowd, double radius) {
    for (double *exact = crowd->exact_radii; exact < crowd->exact_radii + EXACT_RADII; exact++)
        if (*exact == 0 || *exact == radius) return *exact = radius;
    return rounded_radius(radius, 1, true);
}

tl_Status find_way(Crowd *crowd, Point from, Point to, double radius, bool costs, tl_Path *path,
                   tl_Error *error) {
    tl_Query query = tl_default_query();
    query.start = from;
    query.goal = to;
    query.radius = radius;
    query.snap = 2 * radius;
    query.closest = true;
    query.ignore_costs = !costs;
    TRY(tl_search_run(crowd->search, &query, error));
    *path = *tl_search_path(crowd->search);
    crowd->planned += path->expanded + 16;
    bool joined = true;
    if (path->point_count > 0 && !same_point(from, path->points[0]))
        TRY(tl_is_path_clear(crowd->world, 0, (Point[]){from, path->points[0]}, 2, &joined, error));
    if (!joined) *path = (tl_Path){.status = TL_PATH_START_BLOCKED};
    return TL_OK;
}

// A rounded radius may not fit where the unit does. While it fails and one rounded down succeeds, the truth
// lies between them, and is found by halving.
static tl_Status search_for_unit(Crowd *crowd, Unit *unit, Point goal, tl_Path *path, tl_Error *error) {
    enum { MOST_BITS = 6 };
    Point from = unit->def.position;
    double radius = unit->def.radius;
    for (int bits = 1;; bits++) {
        TRY(find_way(crowd, from, goal, unit->plan_radius, unit->def.costs, path, error));
        if (path->status == TL_PATH_FOUND || unit->plan_radius == radius) return TL_OK;
        TRY(find_way(crowd, from, goal, rounded_radius(radius, bits, false), false, path, error));
        if (path->status != TL_PATH_FOUND)
            return find_way(crowd, from, goal, unit->plan_radius, unit->def.costs, path, error);
        unit->plan_radius = bits < MOST_BITS ? rounded_radius(radius, bits + 1, true) : radius;
    }
}

static tl_Status draft_path(Crowd *crowd, const tl_Path *path, tl_Error *error) {
    Route *draft = &crowd->draft;
    if (!array_reserve(crowd->memory, draft, draft->count + path->point_count + 1))
        return out_of_memory(error);
    for (uint32_t i = 0; i < path->point_count; i++)
        draft->items[draft->count + i] = (Waypoint){path->points[i], 0, 0};
    for (uint32_t i = 0; i < path->leg_count; i++)
        draft->items[draft->count + path->legs[i].index].link = path->legs[i].link;
    draft->count += path->point_count;
    return TL_OK;
}

static tl_Status adopt_draft(Crowd *crowd, Unit *unit, tl_Error *error) {
    Route *draft = &crowd->draft;
    if (draft->count == 0) draft->items[draft->count++] = (Waypoint){unit->def.position, 0, 0};
    for (Waypoint *at = &array_last(draft); at > draft->items; at--)
        at[-1].rest = at->rest + (at[-1].link ? 0 : distance(at[-1].point, at->point));
    if (!array_reserve(crowd->memory, &unit->route, draft->count)) return out_of_memory(error);
    memcpy(unit->route.items, draft->items, draft->count * sizeof *draft->items);
    unit->route.count = draft->count;
    unit->next = draft->count > 1 && !draft->items[0].link;
    unit->target = draft->items[unit->next];
    unit->route_revision = crowd->world->revision;
    unit->needs_plan = unit->is_settled = false;
    unit->meets &= ~(uint32_t)(MEETS_RIVAL | MEETS_SETTLED);
    unit->end = array_last(draft).point;
    unit->least_left = draft->items[0].rest;
    return TL_OK;
}

tl_Status plan_route(Crowd *crowd, Unit *unit, Point goal, tl_Error *error) {
    if (!in_range(goal)) return fail(error, TL_INVALID_ARGUMENT, "a point must be within 1e15 of zero");
    tl_Path path;
    crowd->draft.count = 0;
    TRY(search_for_unit(crowd, unit, goal, &path, error));
    TRY(draft_path(crowd, &path, error));
    if (path.status == TL_PATH_FOUND) {
        // The goal may be too near a wall for the rounded radius, and yet not for the unit.
        Point end = array_last(&crowd->draft).point;
        if (!same_point(end, goal) && is_line_clear(crowd, end, goal, 0.999 * unit->def.radius))
            crowd->draft.items[crowd->draft.count++] = (Waypoint){goal, 0, 0};
    }
    TRY(wall_finder_status(&crowd->finder, error));
    TRY(adopt_draft(crowd, unit, error));
    unit->goal = goal;
    unit->reaches_goal = path.status == TL_PATH_FOUND;
    return TL_OK;
}

void begin_order(Crowd *crowd, Unit *unit, tl_CrowdUnitState state) {
    leave_formation(crowd, unit);
    unit->state = state;
    unit->formation = 0;
    unit->stalled = unit->blocked = unit->replans = 0;
    unit->has_arrived = unit->is_settled = false;
    unit->pause = unit->meets = 0;
    unit->swerve = (Point){0, 0};
}

static bool passes_blockers(Crowd *crowd, const Unit *unit) {
    crowd->planned += crowd->units.count / 16;
    for (const Unit *other = crowd->units.items; other < crowd->units.items + crowd->units.count; other++) {
        if (other->standing != FIXED || other == unit) continue;
        for (const Waypoint *at = crowd->draft.items; at < &array_last(&crowd->draft); at++) {
            Point gap = gap_between(&(Segment){other->def.position, other->def.position},
                                    &(Segment){at->point, at[!at->link].point});
            if (size_of(gap) < 0.8 * (unit->def.radius + other->def.radius)) return false;
        }
    }
    return true;
}

// A search knows nothing of units, and would send this one back into those that stand fast in its way. So
// routes by way of random points are tried, farther afield each time, and the shortest that misses them
// taken.
static tl_Status plan_detour(Crowd *crowd, Unit *unit, tl_Error *error) {
    enum { TRIES = 24 };
    Point from = unit->def.position, end = unit->end;
    double shortest = INFINITY, range = 4 * unit->def.radius;
    for (int try = 0; try < TRIES; try++) {
        range = lesser(range * (1.1 + 0.05 * unit->replans), box_extent(crowd->world->bounds) / 2);
        Point via = plus(from, random_offset(crowd, range));
        double length = 0;
        crowd->draft.count = 0;
        tl_Path path = {.point_count = 1};
        for (int leg = 0; leg < 2 && path.point_count > 0; leg++) {
            TRY(find_way(crowd, leg ? array_last(&crowd->draft).point : from, leg ? end : via,
                         unit->plan_radius, false, &path, error));
            TRY(draft_path(crowd, &path, error));
            length += path.cost;
        }
        if (path.status != TL_PATH_FOUND || length >= shortest || !passes_blockers(crowd, unit)) continue;
        shortest = length;
        TRY(adopt_draft(crowd, unit, error));
    }
    return TL_OK;
}

static void check_route(Crowd *crowd, Unit *unit) {
    bool clear = unit->reaches_goal;
    for (uint32_t i = unit->next - (unit->next > 0); clear && i + 1 < unit->route.count; i++) {
        const Waypoint *at = &unit->route.items[i];
        clear = at->link ? tl_world_is_link_enabled(crowd->world, at->link)
                         : is_line_clear(crowd, at->point, at[1].point, 0.999 * unit->def.radius);
        crowd->planned += 4;
    }
    unit->needs_plan = !clear;
    unit->route_revision = crowd->world->revision;
}

// Takes the units in turn, going on next time from where the budget ran out.
tl_Status mend_routes(Crowd *crowd, uint32_t budget, tl_Error *error) {
    for (uint32_t i = 0; i < crowd->units.count && crowd->planned < budget; i++) {
        if (++crowd->next_to_plan >= crowd->units.count) crowd->next_to_plan = 0;
        Unit *unit = &crowd->units.items[crowd->next_to_plan];
        if (!is_under_way(unit)) continue;
        if (!unit->needs_plan && unit->route_revision != crowd->world->revision) check_route(crowd, unit);
        if (!unit->needs_plan) continue;
        TRY(plan_route(crowd, unit, unit->goal, error));
        if ((unit->meets & MEETS_BLOCKER) && !passes_blockers(crowd, unit))
            TRY(plan_detour(crowd, unit, error));
    }
    return TL_OK;
}
