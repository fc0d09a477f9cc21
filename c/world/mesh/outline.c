#include "world/mesh/outline.h"

static bool same_wall(const Wall *a, const Wall *b) {
    return a->to_vertex == b->to_vertex && same_point(a->from, b->from) && same_point(a->to, b->to) &&
           same_point(a->after, b->after);
}

// Unlinks the wall from a list of siblings, if it is there.
static uint32_t take_wall(Outline *outline, uint32_t *link, const Wall *wall) {
    while (*link != NONE && !same_wall(&outline->walls.items[*link], wall))
        link = &outline->walls.items[*link].sibling;
    uint32_t found = *link;
    if (found != NONE) *link = outline->walls.items[found].sibling;
    return found;
}

static bool keep_wall(Outline *outline, const Triangulation *t, uint32_t edge, uint32_t *old_walls) {
    Point after = head_of(t, wall_leaving(t, next_edge(edge)));
    Wall wall = {
        tail_of(t, edge), head_of(t, edge), after, origin_of(t, edge), target_of(t, edge), NONE, NONE};
    uint32_t index = take_wall(outline, old_walls, &wall);
    if (index == NONE) {
        index = outline->spare.count ? array_pop(&outline->spare) : outline->walls.count;
        if (!array_extend(t->memory, &outline->walls, index + 1, 0) ||
            !array_push(t->memory, &outline->came, index))
            return false;
        outline->walls.items[index] = wall;
    }
    outline->walls.items[index].sibling = outline->first_at.items[wall.from_vertex];
    outline->first_at.items[wall.from_vertex] = index;
    return true;
}

static bool update_vertex(Outline *outline, const Triangulation *t, uint32_t vertex) {
    if (vertex == NONE || vertex < FRAME_CORNERS || !mark(&outline->seen, vertex)) return true;
    uint32_t old_walls = outline->first_at.items[vertex], first = t->outgoing.items[vertex];
    outline->first_at.items[vertex] = NONE;
    for (uint32_t spoke = first; spoke != NONE;) {
        if (is_open(t, spoke / 3) && is_wall(t, spoke) && !keep_wall(outline, t, spoke, &old_walls))
            return false;
        spoke = turn_left(t, spoke) == first ? NONE : turn_left(t, spoke);
    }
    for (; old_walls != NONE; old_walls = outline->walls.items[old_walls].sibling)
        if (!array_push(t->memory, &outline->gone, old_walls)) return false;
    return true;
}

bool outline_update(Outline *outline, const Triangulation *t) {
    bool is_first = outline->first_at.count == 0;
    while (outline->gone.count > 0) {
        uint32_t index = array_pop(&outline->gone);
        outline->walls.items[index].from_vertex = outline->walls.items[index].to_vertex = NONE;
        if (!array_push(t->memory, &outline->spare, index)) return false;
    }
    outline->came.count = 0;
    bool ok = array_extend(t->memory, &outline->first_at, t->points.count, 0xff) &&
              marks_reset(t->memory, &outline->seen, t->points.count);
    for (uint32_t i = 0; ok && is_first && i < t->points.count; i++) ok = update_vertex(outline, t, i);
    for (uint32_t i = 0; ok && i < t->removed.count; i++) ok = update_vertex(outline, t, t->removed.items[i]);
    for (uint32_t i = 0; ok && i < 3 * t->dirty.count; i++)
        ok = update_vertex(outline, t, origin_of(t, 3 * t->dirty.items[i / 3] + i % 3));
    return ok;
}

void outline_free(Outline *outline, Memory *memory) {
    array_free(memory, &outline->walls);
    array_free(memory, &outline->first_at);
    array_free(memory, &outline->gone);
    array_free(memory, &outline->came);
    array_free(memory, &outline->spare);
    marks_free(memory, &outline->seen);
}
