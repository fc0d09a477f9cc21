// Taking a link, which puts a unit at its far end at once, if there is room.
#include "motion/crowd/crowd.h"

enum { TRIES = 32 };

// In radii: how far from the exit a try is.
static double reach_of(int try) { return 2 + try / 4.0; }

static bool overlaps(const Unit *unit, Point spot, double radius) {
    return distance(unit->def.position, spot) < radius + unit->def.radius;
}

// Of the units listed in `stack`.
static bool is_taken(const Crowd *crowd, uint32_t count, Point spot, double radius) {
    while (count > 0)
        if (overlaps(&crowd->units.items[crowd->stack.items[--count]], spot, radius)) return true;
    return false;
}

// Whoever stands on the exit may never leave it, so spots round it are tried, farther out each time.
void take_link(Crowd *crowd, Unit *unit, Point exit) {
    double radius = unit->def.radius;
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->units.count; i++)
        if (&crowd->units.items[i] != unit &&
            overlaps(&crowd->units.items[i], exit, radius * (reach_of(TRIES) + 1)))
            crowd->stack.items[count++] = i;
    Point spot = exit;
    for (int try = 0;
         is_taken(crowd, count, spot, radius) ||
         (try > 0 && !(is_line_clear(crowd, exit, spot, 0) && is_line_clear(crowd, spot, spot, radius)));) {
        if (++try > TRIES) return;
        spot = plus(exit, random_offset(crowd, radius * reach_of(try)));
    }
    unit->needs_plan |= !same_point(spot, exit);
    unit->def.position = crowd->positions.items[unit->index] = spot;
    unit->def.velocity = (Point){0, 0};
    unit->wall_distance = crowd->neighbors_life = 0;
    unit->events |= TL_CROWD_EVENT_LINK;
    unit->next++;
}
