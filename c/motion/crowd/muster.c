// Drawing up a formation: its places, and who takes which.
#include "motion/crowd/crowd.h"

// In spacings, with +x ahead.
static Point place_in_shape(tl_FormationShape shape, uint32_t i, uint32_t count) {
    uint32_t files = shape == TL_FORMATION_LINE  ? count
                     : shape == TL_FORMATION_BOX ? (uint32_t)ceil(sqrt(count))
                                                 : 1;
    uint32_t rank = shape == TL_FORMATION_WEDGE ? (i + 1) / 2 : i / files;
    if (shape == TL_FORMATION_WEDGE) return times((Point){-1, i % 2 ? 1 : -1}, rank * sqrt(0.5));
    return (Point){-(double)rank, i % files - (lesser(files, count - rank * files) - 1) / 2};
}

// Two units swap places whenever that lessens the sum of their squared journeys, which leaves no ways that
// cross. In a huge formation each tries only some of the others.
static void trade_places(Crowd *crowd, const tl_Id *ids, uint32_t count, Point facing) {
    enum { ROUNDS = 1000 };
    for (uint32_t round = 0; round < ROUNDS && (uint64_t)round * count < 1 << 21; round++)
        for (uint32_t i = 0; i < count; i++) {
            Unit *a = unit_with_id(crowd, ids[i]),
                 *b = unit_with_id(crowd, ids[random_below(&crowd->random, count)]);
            Point place = a->place;
            if (dot(minus(a->def.position, b->def.position), rotated(minus(place, b->place), facing)) >= 0)
                continue;
            a->place = b->place;
            b->place = place;
        }
}

// Finds the formation's size, speed and starting point. Nothing is changed yet.
static tl_Status survey(Crowd *crowd, const tl_Id *ids, uint32_t count, const tl_FormationDef *def,
                        March *march, Point *start, tl_Error *error) {
    Unit *unit = NULL;
    bool valid = in_range(def->goal) && def->spacing >= 0 && def->spacing <= TL_MAX_COORDINATE &&
                 !isinf(def->heading) && (uint32_t)def->shape <= TL_FORMATION_BOX;
    Point middle = {0, 0};
    double radius = 0;
    for (uint32_t i = 0; i < count; i++) {
        TRY(find_unit(crowd, ids[i], &unit, error));
        if (!array_reserve(crowd->memory, &unit->route, 1)) return out_of_memory(error);
        valid = valid && (!def->offsets || in_range(def->offsets[i]));
        middle = plus(middle, times(unit->def.position, 1.0 / count));
        radius = greater(radius, unit->def.radius);
        march->radius = greater(march->radius, unit->plan_radius);
        march->costs |= unit->def.costs;
        // The rest of their speed is for catching up.
        if (unit->def.max_speed > 0) march->speed = lesser(march->speed, 0.8 * unit->def.max_speed);
    }
    if (!valid) return fail(error, TL_INVALID_ARGUMENT, "a setting of the formation is out of range");
    march->spacing = def->spacing > 0 ? def->spacing : 3 * radius;
    *start = (Point){INFINITY, 0};
    for (uint32_t i = 0; i < count; i++) {
        Point at = unit_with_id(crowd, ids[i])->def.position;
        if (distance(at, middle) < distance(*start, middle)) *start = at;
        Point place =
            def->offsets ? def->offsets[i] : times(place_in_shape(def->shape, i, count), march->spacing);
        march->half_width = greater(march->half_width, fabs(place.y));
    }
    Space *base;
    TRY(world_space(crowd->world, 0, &base, error));
    if (is_line_clear(crowd, *start, middle, radius / 2)) *start = middle;
    return wall_finder_status(&crowd->finder, error);
}

// It does not depend on the order of the units, unless each has its own place.
static uint64_t hash_of_order(const tl_Id *ids, uint32_t count, const tl_FormationDef *def) {
    uint64_t hash = hash_point(hash_point(def->shape, def->goal), (Point){def->heading, def->spacing});
    for (uint32_t i = 0; i < count; i++)
        hash += hash_point(ids[i], def->offsets ? def->offsets[i] : def->goal);
    return hash | 1;
}

// A game that repeats its order every frame must not keep the units from ever arriving.
static bool is_in_hand(const Crowd *crowd, const tl_Id *ids, uint32_t count, uint64_t order) {
    for (uint32_t i = 0; i < count; i++) {
        const Unit *unit = unit_with_id(crowd, ids[i]);
        if (!unit || unit->formation != order || has_strayed(unit)) return false;
    }
    return true;
}

static void enlist(Crowd *crowd, const tl_Id *ids, uint32_t count, const tl_FormationDef *def, March *march,
                   uint64_t order) {
    double depth = place_in_shape(def->shape, count - 1, count).x;
    for (uint32_t i = 0; i < count; i++) {
        Unit *unit = unit_with_id(crowd, ids[i]);
        if (unit->march == march) continue;
        begin_order(crowd, unit, TL_CROWD_MOVING);
        walk_straight_to(crowd, unit, unit->def.position);
        unit->march = march;
        unit->formation = order;
        march->members++;
        unit->until_place = 0;
        unit->place = def->offsets ? def->offsets[i]
                                   : times(minus(place_in_shape(def->shape, i, count), (Point){depth / 2, 0}),
                                           march->spacing);
    }
}

tl_Status tl_crowd_move_formation(tl_Crowd *crowd, const tl_Id *ids, uint32_t count,
                                  const tl_FormationDef *def, tl_Error *error) {
    uint64_t order = hash_of_order(ids, count, def);
    if (is_in_hand(crowd, ids, count, order)) return TL_OK;
    March plan = {.goal = def->goal, .speed = TL_MAX_COORDINATE};
    Point start = def->goal;
    TRY(survey(crowd, ids, count, def, &plan, &start, error));
    tl_Status status = plan_way(crowd, &plan, start, error);
    March *march = status == TL_OK ? memory_take(crowd->memory, 1, sizeof *march) : NULL;
    if (!march) {
        array_free(crowd->memory, &plan.way);
        return status == TL_OK ? out_of_memory(error) : status;
    }
    *march = plan;
    march->facing = direction_of(isnan(def->heading) ? angle_of(minus(def->goal, start)) : def->heading);
    if (isnan(def->heading) && march->way.count > 0)
        march->facing = direction_of(array_last(&march->way).heading);
    enlist(crowd, ids, count, def, march, order);
    if (!def->offsets)
        trade_places(crowd, ids, count, march->way.count > 0 ? facing_at(march, 0) : march->facing);
    return TL_OK;
}
