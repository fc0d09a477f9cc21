#include "worlds.h"

#include "geometry/bundles.h"

enum { ITEMS = 600 };

static bool boxes_meet(Segment a, Segment b) {
    Box box = box_with((Box){a.from, a.from}, a.to), other = box_with((Box){b.from, b.from}, b.to);
    return box.min.x <= other.max.x && other.min.x <= box.max.x && box.min.y <= other.max.y &&
           other.min.y <= box.max.y;
}

static bool must_be_listed(const Bundles *bundles, Segment a, Segment b) {
    if (bundles->closeness == BOXES_MEET) return boxes_meet(a, b);
    const Point ends[4] = {a.from, a.to, b.from, b.to};
    double gap = segments_cross(a.from, a.to, b.from, b.to) ? 0 : INFINITY;
    for (int i = 0; i < 4; i++) {
        if (bundles->closeness == SEGMENTS_MEET_BETWEEN_ENDS && same_point(ends[i / 2], ends[2 + i % 2]))
            return false;
        Segment other = i < 2 ? b : a;
        gap = lesser(gap, distance(ends[i], nearest_on_segment(other.from, other.to, ends[i])));
    }
    return gap < bundles->margin;
}

// Dots, long lines side by side, spokes, copies, strays far outside the bounds, and anything.
static Segment odd_segment(Random *random) {
    double a = random_below(random, 200) / 2.0, b = 100 * random_fraction(random),
           c = 100 * random_fraction(random);
    const Segment kinds[] = {{{a, b}, {a, b}},     {{a, 0}, {a + 30, 100}},        {{50, 50}, {b, c}},
                             {{10, 20}, {70, 20}}, {{-1e6 * b, c}, {-900 * a, c}}, {{a, b}, {c, a}}};
    return kinds[random_below(random, 6)];
}

TEST(bundles_list_every_segment_that_is_near_once_and_none_that_has_gone) {
    Random random = {3};
    for (Closeness closeness = 0; closeness <= BOXES_MEET; closeness++) {
        Memory memory = memory_make(NULL);
        Point ends[2 * ITEMS];
        bool is_in[ITEMS] = {0};
        Bundles bundles = {&memory,
                           &(Points){ends, 2 * ITEMS, 2 * ITEMS},
                           {{0, 0}, {100, 100}},
                           .margin = 0.01,
                           .closeness = closeness};
        Indices near = {0};
        for (unsigned round = 0; round < rounds(3000); round++) {
            uint32_t item = random_below(&random, ITEMS), listed[ITEMS] = {0};
            Segment segment = odd_segment(&random);
            CHECK(bundles_near(&bundles, &segment, &near));
            for (uint32_t i = 0; i < near.count; i++) CHECK(is_in[near.items[i]] && !listed[near.items[i]]++);
            for (uint32_t i = 0; i < ITEMS; i++)
                CHECK(!is_in[i] || listed[i] ||
                      !must_be_listed(&bundles, segment, (Segment){ends[2 * i], ends[2 * i + 1]}));
            if (is_in[item]) bundles_remove(&bundles, item);
            ends[2 * item] = segment.from;
            ends[2 * item + 1] = segment.to;
            is_in[item] = round / 1000 % 2 == 0 || round % 4 == 0;
            if (is_in[item]) CHECK(bundles_add(&bundles, item, 2 * item, 2 * item + 1));
        }
        for (uint32_t item = 0; item < ITEMS; item++)
            if (is_in[item]) bundles_remove(&bundles, item);
        CHECK(bundles.tree.count - bundles.spare.count == 1);
        bundles_free(&bundles);
        array_free(&memory, &near);
        CHECK(memory.bytes == 0);
    }
}
