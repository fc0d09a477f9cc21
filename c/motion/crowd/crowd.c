// The public functions that keep a crowd's units.
#include "motion/crowd/crowd.h"

#include "tautline/query.h"

tl_Crowd *tl_crowd_create(tl_World *world) {
    Crowd *crowd = memory_take(&world->memory, 1, sizeof *crowd);
    if (!crowd) return NULL;
    crowd->world = crowd->finder.world = world;
    crowd->memory = &world->memory;
    crowd->search = tl_search_create(world);
    if (crowd->search) return crowd;
    tl_crowd_destroy(crowd);
    return NULL;
}

static void free_unit(Crowd *crowd, Unit *unit) {
    leave_formation(crowd, unit);
    array_free(crowd->memory, &unit->walls);
    array_free(crowd->memory, &unit->route);
    array_free(crowd->memory, &unit->behaviors);
}

void tl_crowd_destroy(tl_Crowd *crowd) {
    if (!crowd) return;
    Memory *memory = crowd->memory;
    for (uint32_t i = 0; i < crowd->units.count; i++) free_unit(crowd, &crowd->units.items[i]);
    tl_search_destroy(crowd->search);
    array_free(memory, &crowd->units);
    array_free(memory, &crowd->slots);
    array_free(memory, &crowd->home_of);
    array_free(memory, &crowd->positions);
    array_free(memory, &crowd->events);
    array_free(memory, &crowd->neighbors);
    array_free(memory, &crowd->buckets);
    array_free(memory, &crowd->filed);
    array_free(memory, &crowd->planes);
    array_free(memory, &crowd->stack);
    array_free(memory, &crowd->contacts);
    array_free(memory, &crowd->draft);
    numbering_free(memory, &crowd->heaps);
    wall_finder_free(&crowd->finder);
    memory_give(memory, crowd, 1, sizeof *crowd);
}

tl_CrowdUnitDef tl_default_crowd_unit_def(void) {
    return (tl_CrowdUnitDef){.radius = 0.5,
                             .max_speed = 2,
                             .max_acceleration = INFINITY,
                             .max_turn_rate = INFINITY,
                             .wait = 2,
                             .replans = 3,
                             .pushable = true,
                             .costs = true};
}

// An id is a slot of `home_of`, and above that a count of the units that have had the slot.
static uint32_t slot_of(tl_Id id) { return id % TL_MAX_CROWD_UNITS; }

Unit *unit_with_id(const Crowd *crowd, tl_Id id) {
    uint32_t index = slot_of(id) < crowd->home_of.count ? crowd->home_of.items[slot_of(id)] : NONE;
    return index < crowd->units.count && crowd->units.items[index].id == id ? &crowd->units.items[index]
                                                                            : NULL;
}

tl_Status find_unit(const Crowd *crowd, tl_Id id, Unit **unit, tl_Error *error) {
    *unit = unit_with_id(crowd, id);
    if (*unit) return TL_OK;
    fail(error, TL_UNKNOWN_ID, "this unit is not in the crowd");
    return TL_UNKNOWN_ID;
}

NOINLINE uint64_t hash_point(uint64_t seed, Point point) {
    return random_bits(&(Random){random_bits(&(Random){seed ^ heap_key(point.x)}) ^ heap_key(point.y)});
}

Point random_offset(Crowd *crowd, double length) {
    return times(direction_of(2 * PI * random_fraction(&crowd->random)), length);
}

// Sizes are divided by one another, and must not overflow.
#define TINY (1 / TL_MAX_COORDINATE)

static bool is_valid(const tl_CrowdUnitDef *def) {
    return in_range(def->position) && in_range(def->velocity) &&
           in_range((Point){def->radius, def->max_speed}) && isfinite(def->heading + def->priority) &&
           def->radius >= TINY && def->max_speed >= 0 && def->max_acceleration >= TINY &&
           def->max_turn_rate > 0 && def->wait > 0;
}

static tl_Status define(Crowd *crowd, Unit *unit, const tl_CrowdUnitDef *def, tl_Error *error) {
    if (!is_valid(def))
        return fail(error, TL_INVALID_ARGUMENT,
                    "a unit's settings must be in range, and within 1e15 of zero");
    Unit was = *unit;
    unit->def = *def;
    if (def->max_speed < TINY) unit->def.max_speed = 0;
    unit->def.velocity = capped(def->velocity, unit->def.max_speed);
    unit->facing = direction_of(def->heading);
    if (def->radius != was.def.radius) unit->plan_radius = plan_radius_for(crowd, def->radius);
    unit->wall_distance = 0;
    tl_Status status = look_at_walls(crowd, unit, error);
    if (status != TL_OK) {
        was.walls = unit->walls;
        was.walls_range = 0;
        *unit = was;
        return status;
    }
    unit->needs_plan |=
        def->radius != was.def.radius || distance(def->position, was.def.position) > 4 * def->radius;
    crowd->positions.items[unit->index] = unit->def.position;
    crowd->neighbors_life = crowd->shortest_beat = 0;
    return TL_OK;
}

// The ids of removed units wait past the end of the array, for their slots to be used again.
tl_Status tl_crowd_add(tl_Crowd *crowd, const tl_CrowdUnitDef *def, tl_Id *id, tl_Error *error) {
    uint32_t index = crowd->units.count;
    if (index == TL_MAX_CROWD_UNITS)
        return fail(error, TL_TOO_LARGE, "a crowd holds at most %u units", index);
    if (!array_reserve(crowd->memory, &crowd->units, index + 1) ||
        !array_reserve(crowd->memory, &crowd->positions, index + 1) ||
        !array_reserve(crowd->memory, &crowd->events, index + 1) ||
        !array_reserve(crowd->memory, &crowd->slots, index + 1) ||
        !array_reserve(crowd->memory, &crowd->stack, index + 1) ||
        !array_reserve(crowd->memory, &crowd->home_of, index + 1))
        return out_of_memory(error);
    Unit *unit = &crowd->units.items[index];
    tl_Id last = index < crowd->home_of.count ? unit->id : crowd->home_of.count++;
    *unit = (Unit){.id = last + TL_MAX_CROWD_UNITS,
                   .index = index,
                   .wander = def->heading,
                   .until_thought = index % 16 / 20.0,
                   .sight = 2};
    crowd->home_of.items[slot_of(last)] = index;
    crowd->slots.items[index] = slot_of(last);
    tl_Status status = define(crowd, unit, def, error);
    if (status != TL_OK) free_unit(crowd, unit);
    crowd->units.count += status == TL_OK;
    *id = unit->id;
    return status;
}

tl_Status tl_crowd_remove(tl_Crowd *crowd, tl_Id id, tl_Error *error) {
    Unit *unit;
    TRY(find_unit(crowd, id, &unit, error));
    free_unit(crowd, unit);
    uint32_t index = unit->index, last = --crowd->units.count, last_slot = crowd->slots.items[last];
    crowd->units.items[crowd->home_of.items[last_slot]].index = index;
    crowd->slots.items[index] = last_slot;
    crowd->positions.items[index] = crowd->positions.items[last];
    *unit = crowd->units.items[last];
    crowd->units.items[last].id = id;
    crowd->home_of.items[slot_of(unit->id)] = (uint32_t)(unit - crowd->units.items);
    crowd->neighbors_life = crowd->shortest_beat = 0;
    return TL_OK;
}

// In a large crowd, most of the time would go on fetching neighbours from all over memory. So those that are
// near each other are stored together. Nothing depends on that, so it is skipped when memory runs out.
void sort_units(Crowd *crowd) {
    Unit *units = crowd->units.items;
    Keyed order = {0};
    bool fits = true;
    for (uint32_t i = 0; fits && i < crowd->units.count; i++)
        fits = array_push(crowd->memory, &order,
                          (HeapEntry){z_order(crowd->world->bounds, units[i].def.position), i});
    fits = fits && sort_by_key(crowd->memory, &order);
    // Each in turn is swapped into its place, from wherever earlier swaps have left it.
    for (uint32_t i = 0; fits && i < order.count; i++)
        order.items[i].item = slot_of(units[order.items[i].item].id);
    for (uint32_t i = 0; fits && i < order.count; i++) {
        uint32_t slot = order.items[i].item, from = crowd->home_of.items[slot];
        Unit displaced = units[i];
        units[i] = units[from];
        units[from] = displaced;
        crowd->home_of.items[slot_of(displaced.id)] = from;
        crowd->home_of.items[slot] = i;
    }
    array_free(crowd->memory, &order);
    crowd->neighbors_life = 0;
}

tl_Status tl_crowd_get(tl_Crowd *crowd, tl_Id id, tl_CrowdUnitDef *def, tl_CrowdUnitState *state,
                       tl_Error *error) {
    Unit *unit;
    TRY(find_unit(crowd, id, &unit, error));
    *def = unit->def;
    def->heading = angle_of(unit->facing);
    *state = unit->state;
    return TL_OK;
}

tl_Status tl_crowd_set(tl_Crowd *crowd, tl_Id id, const tl_CrowdUnitDef *def, tl_Error *error) {
    Unit *unit;
    TRY(find_unit(crowd, id, &unit, error));
    return define(crowd, unit, def, error);
}

tl_Status tl_crowd_move_to(tl_Crowd *crowd, tl_Id id, tl_Point goal, tl_Error *error) {
    Unit *unit;
    TRY(find_unit(crowd, id, &unit, error));
    // A game that repeats its order every frame must not keep the unit from ever arriving, or being stuck.
    // But the order is new to one that has since steered away, or that stopped short of a goal now open.
    if (unit->state != TL_CROWD_IDLE && !unit->march && same_point(goal, unit->goal)) {
        bool is_new = has_strayed(unit);
        if (!is_new && unit->state == TL_CROWD_ARRIVED && !same_point(goal, unit->end))
            TRY(tl_is_path_clear(crowd->world, unit->plan_radius, &goal, 1, &is_new, error));
        if (!is_new) return TL_OK;
    }
    TRY(plan_route(crowd, unit, goal, error));
    begin_order(crowd, unit, TL_CROWD_MOVING);
    return TL_OK;
}

tl_Status tl_crowd_stop(tl_Crowd *crowd, tl_Id id, tl_Error *error) {
    Unit *unit;
    TRY(find_unit(crowd, id, &unit, error));
    begin_order(crowd, unit, TL_CROWD_IDLE);
    return TL_OK;
}

tl_Status tl_crowd_waypoint(tl_Crowd *crowd, tl_Id id, uint32_t index, tl_Point *point, tl_Error *error) {
    Unit *unit;
    TRY(find_unit(crowd, id, &unit, error));
    bool is_ahead = is_under_way(unit) && index < unit->route.count - unit->next;
    *point = is_ahead ? unit->route.items[unit->next + index].point : (Point){NAN, NAN};
    return TL_OK;
}

tl_CrowdView tl_crowd_view(const tl_Crowd *crowd) {
    return (tl_CrowdView){crowd->positions.items, crowd->events.items, crowd->units.count,
                          crowd->events.count};
}
