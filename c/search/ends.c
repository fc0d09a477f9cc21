// Settling where a search starts and what it aims for, before any algorithm runs.
#include "search/cells/cell_ends.h"
#include "search/solid.h"
#include "world/placing.h"

static bool is_valid(const End *end) { return end->place.kind != PLACE_BLOCKED; }

static tl_Status move_to_nearest(Search *search, End *end, double limit, const Marks *components,
                                 tl_Error *error) {
    if (!in_range(end->point)) return TL_OK;
    // A click on the middle of a wall is equally near both its sides. The side toward the other end is meant.
    Point other =
        end == &search->start && search->wanted.count > 0 ? search->wanted.items[0] : search->start.point;
    TRY(space_nearest(search->world, search->space, &(Nearness){end->point, limit, components, other},
                      &end->place, error));
    if (is_valid(end)) end->point = end->place.point;
    return TL_OK;
}

static tl_Status place_end(Search *search, Point point, End *end, tl_Error *error) {
    end->point = point;
    TRY(space_place(search->world, search->space, point, &end->place, error));
    if (is_valid(end) || search->query.snap == 0) return TL_OK;
    return move_to_nearest(search, end, search->query.snap, NULL, error);
}

// A goal that was snapped out of reach moves instead to a point that is as near and within reach, if there is
// one.
static tl_Status place_goal(Search *search, Point point, End *goal, tl_Error *error) {
    TRY(place_end(search, point, goal, error));
    if (same_point(goal->point, point) || reaches(&search->reach, &goal->place)) return TL_OK;
    End other = {.point = point, .index = goal->index};
    double as_near = or_as_near(distance(point, goal->point), point);
    TRY(move_to_nearest(search, &other, lesser(as_near, search->query.snap), &search->reach.components,
                        error));
    if (is_valid(&other)) *goal = other;
    return TL_OK;
}

// With `within`, a goal counts if the disc round it holds a point of the components, or of any for NULL.
static tl_Status disc_touches(Search *search, End goal, const Marks *components, bool *touches,
                              tl_Error *error) {
    goal.place.kind = PLACE_BLOCKED;
    if (search->within > 0) TRY(move_to_nearest(search, &goal, search->within, components, error));
    *touches = is_valid(&goal);
    return TL_OK;
}

static NOINLINE tl_Status aim_for_closest(Search *search, tl_Error *error) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < search->wanted.count; i++) {
        End goal = {.point = search->wanted.items[i], .index = i};
        TRY(move_to_nearest(search, &goal, nearest, &search->reach.components, error));
        if (!is_valid(&goal) || distance(goal.point, search->wanted.items[i]) >= nearest) continue;
        nearest = distance(goal.point, search->wanted.items[i]);
        search->goals.items[0] = goal;
        search->goals.count = 1;
    }
    search->within = 0;
    search->is_partial = true;
    return TL_OK;
}

static tl_Status resolve_in_space(Search *search, tl_Error *error) {
    TRY(world_space(search->world, search->query.radius, &search->space, error));
    TRY(place_end(search, search->query.start, &search->start, error));
    if (!is_valid(&search->start)) {
        search_end(search, TL_PATH_START_BLOCKED);
        return TL_OK;
    }
    if (!reach_from(&search->reach, search->world, search->space, &search->start.place))
        return out_of_memory(error);
    bool any_open = search->wanted.count == 0;
    for (uint32_t i = 0; i < search->wanted.count; i++) {
        End *goal = &search->goals.items[search->goals.count];
        goal->index = i;
        TRY(place_goal(search, search->wanted.items[i], goal, error));
        bool reachable = reaches(&search->reach, &goal->place);
        if (!reachable) TRY(disc_touches(search, *goal, &search->reach.components, &reachable, error));
        search->goals.count += reachable;
        any_open = any_open || is_valid(goal);
        if (!any_open) TRY(disc_touches(search, *goal, NULL, &any_open, error));
    }
    if (search->goals.count == 0 && search->query.closest) TRY(aim_for_closest(search, error));
    if (search->goals.count == 0) search_end(search, any_open ? TL_PATH_UNREACHABLE : TL_PATH_GOAL_BLOCKED);
    return TL_OK;
}

static bool place_on_grid(const Search *search, Point point, End *end) {
    const Grid *grid = &search->world->grid;
    end->point = point;
    end->index = 0;
    if (!box_holds(search->world->bounds, point)) return false;
    end->place.point = clear_of_zero(point);
    end->in_cells = grid_from_world(grid, end->place.point);
    return grid_cell_of_end(grid, end->in_cells, &end->cell);
}

static tl_Status resolve_on_grid(Search *search, Point start, Point goal, tl_Error *error) {
    World *world = search->world;
    search->space = NULL;
    search->goals.count = 1;
    bool connected = true;
    if (!place_on_grid(search, start, &search->start))
        search_end(search, TL_PATH_START_BLOCKED);
    else if (!place_on_grid(search, goal, search->goals.items))
        search_end(search, TL_PATH_GOAL_BLOCKED);
    else if (!islands_connect(&world->islands[0], &world->grid, search->memory, false, search->start.cell,
                              search_goal(search)->cell, &connected))
        return out_of_memory(error);
    if (!connected) search_end(search, TL_PATH_UNREACHABLE);
    return TL_OK;
}

tl_Status resolve_ends(Search *search, tl_Error *error) {
    const tl_Query *query = &search->query;
    if (!array_reserve(search->memory, &search->goals, search->wanted.count)) return out_of_memory(error);
    search->goals.count = 0;
    search->within = query->within;
    search->is_partial = false;
    if (search->world->kind & SOLID_WORLDS) return resolve_in_3d(search, error);
    if (query->cells) return resolve_cell_ends(search, error);
    bool meshless =
        (algorithm_at(search->algorithm)->meshless_on & search->world->kind) && query->radius == 0;
    if (meshless && !query->closest && query->snap == 0 && search->wanted.count == 1) {
        TRY(resolve_on_grid(search, query->start, search->wanted.items[0], error));
    } else {
        // Only the mesh can move an end to the nearest valid point.
        TRY(resolve_in_space(search, error));
        if (meshless && search->path.status == TL_PATH_SEARCHING)
            TRY(resolve_on_grid(search, search->start.point, search_goal(search)->point, error));
    }
    for (uint32_t i = 0; i < search->goals.count && search->path.status == TL_PATH_SEARCHING; i++) {
        End goal = search->goals.items[i];
        if (!same_point(search->start.point, goal.point) &&
            !(search->within > 0 && distance(search->start.point, goal.point) <= search->within))
            continue;
        goal.place.point = goal.point;
        search_add_point(search, search->start.point);
        search_found(search, &goal);
    }
    return TL_OK;
}
