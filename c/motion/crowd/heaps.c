// Units that the game has put on top of each other. Each would have all the rest as neighbours, and be held
// fast by them. So most of a heap is hidden from view, and it scatters before its units try to keep apart.
#include "motion/crowd/crowd.h"

#define GOLDEN_ANGLE 2.399963229728653

// `stack` holds the first unit to be filed on each patch of ground, which is about a radius wide.
bool is_buried(Crowd *crowd, uint32_t index) {
    const tl_CrowdUnitDef *def = &crowd->units.items[index].def;
    double width = rounded_radius(def->radius, 0, false);
    Point patch = {floor(def->position.x / width), floor(def->position.y / width)};
    uint32_t known = crowd->heaps.count;
    uint32_t number = number_of(crowd->memory, &crowd->heaps, (uint32_t)hash_point(heap_key(width), patch));
    crowd->finder.out_of_memory |= number == NONE;
    if (number == known) crowd->stack.items[number] = index;
    if (number >= known) return false;
    // Two patches may have the same hash.
    return distance(def->position, crowd->units.items[crowd->stack.items[number]].def.position) < 1.5 * width;
}

// The ways are spread over a disc as the seeds of a sunflower are, so that a heap thins evenly as it grows. A
// unit that is held up turns slowly, and one that meets a wall sharply.
void leave_heap(const Crowd *crowd, Unit *unit, const HalfPlane *end) {
    double speed = unit->def.max_speed * sqrt((unit->index % 47 + 1) / 47.0);
    Point way = direction_of(unit->index * GOLDEN_ANGLE + unit->wander);
    unit->intent = times(way, speed);
    const HalfPlane *wall = crowd->planes.items;
    while (wall < end && dot(way, wall->normal) >= 0) wall++;
    if (wall < end)
        unit->wander += GOLDEN_ANGLE;
    else if (size_of(unit->def.velocity) < 0.1 * speed)
        unit->wander += crowd->step_time / unit->beat;
}
