// The move itself, which keeps every limit whatever the intent.
//
// Each unit holds a claim: the stretch ahead that it would cover if it braked as hard as it may. Claims keep
// clear of walls and of each other. Units move one at a time, and each takes a new velocity only if its claim
// would still be clear. Braking always is, so no unit is ever left without a safe move, however long the
// step.
#include "motion/crowd/crowd.h"

double speed_to_stop_in(const Crowd *crowd, const Unit *unit, double distance) {
    double time = crowd->step_time;
    return 2 * distance / (time + sqrt(time * time + 2 * distance / unit->def.max_acceleration));
}

// Where the unit could stop, if it first kept this velocity for this long.
HOT_INLINE Point claim_of(const Unit *unit, Point velocity, double time) {
    return times(velocity, time + size_of(velocity) / (2 * unit->def.max_acceleration));
}

static Point velocity_of(const Crowd *crowd, const Unit *unit, Point claim) {
    return resized(claim, speed_to_stop_in(crowd, unit, size_of(claim)));
}

// A unit that is too near something already may go no nearer.
static HalfPlane *fence_claim(Crowd *crowd, const Unit *unit, Point way, HalfPlane *plane) {
    const tl_CrowdUnitDef *def = &unit->def;
    Segment own = {def->position, plus(def->position, claim_of(unit, def->velocity, 0))};
    double longest = unit->longest_claim;
    if (unit->wall_distance < def->radius + longest)
        plane = fence_walls(unit, &own, way, def->radius + longest, plane);
    for (uint32_t i = 0; unit->is_hemmed && i < unit->near_count; i++) {
        const Unit *other = neighbor_of(crowd, unit, i);
        Point at = other->def.position;
        double reach = def->radius + other->def.radius - SQUEEZE * lesser(def->radius, other->def.radius);
        double range = reach + longest + other->longest_claim - other->def.max_speed * crowd->step_time;
        if (distance_squared(at, own.from) > range * range || are_heaped(unit, other)) continue;
        Segment theirs = {at, plus(at, claim_of(other, other->def.velocity, 0))};
        *plane++ = beyond(own.from, &theirs, resized(gap_between(&own, &theirs), 1), reach);
    }
    for (HalfPlane *each = crowd->planes.items; each < plane; each++) each->bound = lesser(each->bound, 0);
    return plane;
}

// The nearest point to `wanted` in all the half-planes, each of which holds zero. When the answer so far
// breaks one, the new answer lies on that one's edge, within the span that those before it leave (Seidel,
// 1991).
static Point nearest_within(const HalfPlane *first, const HalfPlane *end, Point wanted) {
    Point best = wanted;
    for (const HalfPlane *plane = first; plane < end; plane++) {
        if (dot(plane->normal, best) >= plane->bound) continue;
        Point base = times(plane->normal, plane->bound), along = left_of(plane->normal);
        double low = -INFINITY, high = INFINITY;
        for (const HalfPlane *earlier = first; earlier < plane; earlier++) {
            double slope = dot(earlier->normal, along),
                   short_by = earlier->bound - dot(earlier->normal, base);
            if (slope > 1e-12) low = greater(low, short_by / slope);
            if (slope < -1e-12) high = lesser(high, short_by / slope);
        }
        best = low <= high ? plus(base, times(along, clamp(dot(wanted, along), low, high))) : (Point){0, 0};
    }
    return best;
}

// Safe claims are convex, so all between two of them are safe too.
static Point within_acceleration(Crowd *crowd, const Unit *unit, const HalfPlane *end, Point claim) {
    Point velocity = unit->def.velocity;
    double change = unit->def.max_acceleration * crowd->step_time * (1 + 1e-12);
    Point braked = resized(velocity, greater(size_of(velocity) - change, 0));
    Point safe = nearest_within(crowd->planes.items, end, claim_of(unit, braked, crowd->step_time));
    Point best = velocity_of(crowd, unit, safe);
    double share = 0;
    for (int halvings = 0; halvings < 8 && share < 1; halvings++) {
        double more = share + 1.0 / (1 << halvings);
        Point tried = velocity_of(crowd, unit, lerp(safe, claim, more));
        if (distance(tried, velocity) > change) continue;
        share = more;
        best = tried;
    }
    return best;
}

static Point turned_toward(Point facing, Point way, Point turn) {
    if (dot(facing, way) >= turn.x * size_of(way)) return is_zero(way) ? facing : resized(way, 1);
    return resized(rotated(facing, (Point){turn.x, cross(facing, way) < 0 ? -turn.y : turn.y}), 1);
}

// A unit with a limit on turning goes only the way that it faces, so two more half-planes fence it into a
// wedge. It turns toward a way that is open, and hangs back until it faces there.
static NOINLINE Point steer_within_turn(Crowd *crowd, Unit *unit, Point velocity, HalfPlane *wedge) {
    Point turn = direction_of(lesser(unit->def.max_turn_rate * crowd->step_time, 1.5));
    velocity = velocity_of(
        crowd, unit, nearest_within(crowd->planes.items, wedge, claim_of(unit, velocity, crowd->step_time)));
    wedge[0] = (HalfPlane){rotated(unit->facing, (Point){turn.y, turn.x}), 0, 0, 0};
    wedge[1] = (HalfPlane){rotated(unit->facing, (Point){turn.y, -turn.x}), 0, 0, 0};
    unit->facing = turned_toward(unit->facing, velocity, turn);
    double ahead = greater(dot(unit->facing, resized(velocity, 1)), 0);
    return times(unit->facing, ahead * ahead * size_of(velocity));
}

static void move_safely(Crowd *crowd, Unit *unit) {
    tl_CrowdUnitDef *def = &unit->def;
    double time = crowd->step_time, creep = CREEP * def->max_speed;
    Point velocity = capped(unit->intent, def->max_speed);
    if (is_zero(unit->wish) && dot(velocity, velocity) <= creep * creep) velocity = (Point){0, 0};
    if (is_zero(velocity) && is_zero(def->velocity) && unit->strain == 0 && is_zero(unit->wish)) return;
    HalfPlane *first = crowd->planes.items, *end = fence_claim(crowd, unit, velocity, first);
    bool has_inertia = def->max_acceleration < INFINITY, turns_slowly = def->max_turn_rate < INFINITY;
    if (turns_slowly) {
        velocity = steer_within_turn(crowd, unit, velocity, end);
        end += 2;
    }
    Point intended = velocity;
    if (has_inertia)
        velocity = plus(def->velocity, capped(minus(velocity, def->velocity), def->max_acceleration * time));
    if (end > first) {
        Point claim = nearest_within(first, end, claim_of(unit, velocity, time));
        velocity = has_inertia ? within_acceleration(crowd, unit, end, claim) : times(claim, 1 / time);
    }
    double speed = size_of(velocity);
    def->velocity = velocity;
    def->position = plus(def->position, times(velocity, time));
    unit->wall_distance -= speed * time;
    // Without a limit it still turns only as it goes, so that a nudge does not spin it round.
    if (!turns_slowly)
        unit->facing =
            turned_toward(unit->facing, velocity, resized((Point){def->radius, 6 * speed * time}, 1));
    else if (speed > 1e-3 * creep)
        unit->facing = times(velocity, 1 / speed);
    double wished = dot(unit->wish, unit->wish);
    double denied =
        wished > 0 ? clamp(1 - dot(has_inertia ? intended : velocity, unit->wish) / wished, 0, 1) : 0;
    unit->strain += (denied - unit->strain) * time / (0.5 * unit->beat);
    if (unit->strain < CREEP) unit->strain = 0;
}

// One that follows closely could not keep up if it moved before the one in front. So those in a unit's way go
// first, and those in theirs before them.
bool move_units(Crowd *crowd) {
    Indices *stack = &crowd->stack;
    if (!array_reserve(crowd->memory, stack, (uint64_t)crowd->neighbors.count + 1)) return false;
    for (uint32_t first = 0; first < crowd->units.count; first++) {
        fetch_batch(crowd, first);
        for (stack->items[stack->count++] = first; stack->count > 0;) {
            Unit *unit = &crowd->units.items[array_last(stack)];
            if (unit->turn != TURN_TO_COME) {
                if (unit->turn == TURN_WAITING) move_safely(crowd, unit);
                unit->turn = TURN_TAKEN;
                stack->count--;
                continue;
            }
            unit->turn = TURN_WAITING;
            if (!unit->is_hemmed) continue;
            Point end = plus(unit->def.position, times(unit->intent, crowd->step_time));
            for (uint32_t i = 0; i < unit->near_count; i++) {
                const Unit *other = neighbor_of(crowd, unit, i);
                double reach = unit->def.radius + other->def.radius;
                if (other->turn == TURN_TO_COME &&
                    distance_squared(end, other->def.position) < reach * reach &&
                    dot(minus(other->def.position, unit->def.position), unit->intent) > 0)
                    stack->items[stack->count++] = (uint32_t)(other - crowd->units.items);
            }
        }
    }
    return true;
}
