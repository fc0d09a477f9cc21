// Adding and releasing a triangulation's constraints, and working out the covers that follow from them.
#include "world/mesh/surgery.h"

// Turns round both vertices in step, so that one with very many edges costs no more than the other.
static uint32_t edge_between(const Triangulation *t, uint32_t from, uint32_t to) {
    if (from < FRAME_CORNERS || to < FRAME_CORNERS) {
        // Only an edge that is known to exist is sought from the frame.
        uint32_t inner = from < FRAME_CORNERS ? to : from, edge = t->outgoing.items[inner];
        while (target_of(t, edge) != from + to - inner) edge = turn_left(t, edge);
        return inner == from ? edge : twin_of(t, edge);
    }
    uint32_t out = t->outgoing.items[from], back = t->outgoing.items[to];
    do {
        if (target_of(t, out) == to) return out;
        if (target_of(t, back) == from) return twin_of(t, back);
        out = turn_left(t, out);
        back = turn_left(t, back);
    } while (out != t->outgoing.items[from] && back != t->outgoing.items[to]);
    return NONE;
}

// Whether a vertex is a corner depends on all its edges, so its whole fan counts as changed.
static void touch_fan(Triangulation *t, uint32_t first) {
    t->changed = box_with(t->changed, tail_of(t, first));
    uint32_t spoke = first;
    do {
        touch(t, spoke / 3);
        spoke = turn_left(t, spoke);
    } while (spoke != first);
}

// Adds a constraint to the edge's border, or takes one away.
static void change_border(Triangulation *t, uint32_t edge, uint64_t key, bool solid, int32_t by) {
    uint32_t slot = t->edges.items[edge].border;
    Border border = slot == NONE ? (Border){0} : t->borders.items[slot];
    border = (Border){border.key ^ key, border.count + by, border.solid + (solid ? by : 0)};
    if (slot != NONE && slot != PLAIN_BORDER &&
        !stays_sound(t, array_push(t->memory, &t->spare_borders, slot)))
        return;
    if (border.count == 0) {
        slot = NONE;
        suspect(t, edge);
    } else if (border.key == BOUNDARY_KEY && border.count == 1 && border.solid == 0) {
        slot = PLAIN_BORDER;
    } else {
        slot = t->spare_borders.count ? array_pop(&t->spare_borders) : t->borders.count;
        if (!stays_sound(t, array_extend(t->memory, &t->borders, slot + 1, 0))) return;
        t->borders.items[slot] = border;
    }
    set_border(t, edge, slot);
    // While every triangle is dirty, no cover is taken on trust and nothing more can be touched.
    if (t->dirty.count < triangle_count(t)) {
        touch_fan(t, edge);
        touch_fan(t, twin_of(t, edge));
    }
    restore_delaunay(t);
}

void triangulation_constrain(Triangulation *t, uint32_t from, uint32_t to, uint64_t key, bool solid) {
    if (t->status != TL_OK) return;
    uint32_t edge = edge_between(t, from, to);
    if (edge == NONE) clear_way(t, from, to);
    if (t->status == TL_OK) change_border(t, edge == NONE ? edge_between(t, from, to) : edge, key, solid, 1);
}

void triangulation_release(Triangulation *t, uint32_t from, uint32_t to, uint64_t key, bool solid) {
    if (t->status == TL_OK) change_border(t, edge_between(t, from, to), key, solid, -1);
}

// One pass through memory lists the edges with no branch, which is much quicker than circling each vertex.
void triangulation_constrain_existing(Triangulation *t, uint32_t *ends) {
    if (!stays_sound(t, array_reserve(t->memory, &t->scratch, 2 * (uint64_t)t->points.count + 1))) return;
    uint32_t *found = t->scratch.items, count = 0;
    for (uint32_t first = 0; first < t->edges.count; first += 3) {
        if (UNLIKELY(origin_of(t, first) == NONE)) continue;
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t from = origin_of(t, first + i), to = origin_of(t, first + (i + 1) % 3);
            found[count] = first + i;
            count += (uint32_t)(ends[2 * from] == to) | (ends[2 * from + 1] == to);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *pair = &ends[2 * origin_of(t, found[i])];
        pair[pair[0] != target_of(t, found[i])] = NONE;
        set_border(t, found[i], PLAIN_BORDER);
    }
}

static uint64_t key_across(const Triangulation *t, uint32_t edge) {
    // Whether there is a border is as good as random, so this reads one in any case rather than branch.
    uint64_t mask = -(uint64_t)is_constrained(t, edge);
    return t->borders.items[t->edges.items[edge].border & (uint32_t)mask].key & mask;
}

// The changes make closed outlines, so an untouched triangle that reaches outside them all has kept its
// cover.
static bool cover_is_known(const Triangulation *t, uint32_t triangle) {
    if (t->states.items[triangle] != TRIANGLE_CLEAN) return t->states.items[triangle] == TRIANGLE_SETTLED;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (!box_holds(t->changed, tail_of(t, edge))) return true;
    return false;
}

// Walks toward a corner of the frame, where the cover is 0, until it meets a cover that is known.
static NOINLINE uint64_t find_cover(const Triangulation *t, uint32_t triangle) {
    Random random = {0};
    uint64_t crossed = 0;
    for (uint32_t entry = NONE; !cover_is_known(t, triangle); triangle = entry / 3) {
        uint32_t exit = step_toward(t, triangle, entry, t->frame.min, &random);
        if (exit == NONE) return crossed;
        crossed ^= key_across(t, exit);
        entry = twin_of(t, exit);
    }
    return crossed ^ t->covers.items[triangle];
}

// Carries a cover that is right into every triangle that it can reach whose own is dirty or wrong. Each is
// queued without a branch, since whether it must be is as good as random.
static NOINLINE void spread_cover(Triangulation *t, uint32_t seed) {
    uint32_t *queue = t->scratch.items, queued = 1;
    uint64_t *covers = t->covers.items;
    uint16_t *states = t->states.items;
    queue[0] = seed;
    states[seed] = TRIANGLE_SETTLED;
    for (uint32_t done = 0; done < queued; done++) {
        for (uint32_t edge = 3 * queue[done], end = edge + 3; edge < end; edge++) {
            if (UNLIKELY(twin_of(t, edge) == NONE)) continue;
            uint32_t beyond = twin_of(t, edge) / 3;
            uint64_t cover = covers[queue[done]] ^ key_across(t, edge);
            if (states[beyond] == TRIANGLE_CLEAN) {
                if (covers[beyond] == cover) continue;
                touch(t, beyond);
            }
            queue[queued] = beyond;
            queued += states[beyond] == TRIANGLE_DIRTY;
            states[beyond] = TRIANGLE_SETTLED;
            covers[beyond] = cover;
        }
    }
}

void triangulation_settle(Triangulation *t) {
    if (!stays_sound(t, array_reserve(t->memory, &t->scratch, (uint64_t)triangle_count(t) + 1))) return;
    for (uint32_t i = 0; i < t->dirty.count; i++) {
        uint32_t seed = t->dirty.items[i];
        if (t->states.items[seed] == TRIANGLE_SETTLED || is_spare(t, seed)) continue;
        t->covers.items[seed] = find_cover(t, seed);
        spread_cover(t, seed);
    }
    refresh_hints(t);
}
