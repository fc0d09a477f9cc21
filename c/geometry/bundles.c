#include "geometry/bundles.h"

#include "base/heap.h"

enum { LEAF_SIZE = 12, NO_CUT = 4 * 64 };

static const Bundle EMPTY_LEAF = {{{INFINITY, INFINITY}, {-INFINITY, -INFINITY}},
                                  {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}},
                                  {NONE, 0},
                                  NONE,
                                  NONE};

// Near the bounds, the shift keeps every coordinate above zero, where doubles order as their bits do. It is
// no round number, so that short segments do not differ in a high bit just for pointing different ways.
static void find_key(const Bundles *bundles, uint32_t item, uint64_t key[4]) {
    const Strand *strand = &bundles->strands.items[item];
    const Point *points = bundles->points->items;
    Point start = minus(points[strand->from], bundles->bounds.min),
          way = minus(points[strand->to], points[strand->from]);
    double shift = 4.236 * box_extent(bundles->bounds);
    for (int i = 0; i < 4; i++) key[i] = heap_key((double[]){start.x, start.y, way.x, way.y}[i] + shift);
}

HOT_INLINE uint32_t half_for(const uint64_t key[4], uint32_t cut) { return key[cut % 4] << cut / 4 >> 63; }

// The first cut that parts the item from the key, if it comes before `cut`. Otherwise that.
static uint32_t cut_between(const Bundles *bundles, uint32_t item, const uint64_t key[4], uint32_t cut) {
    uint64_t other[4];
    find_key(bundles, item, other);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t first = key[i] == other[i] ? NO_CUT : 4 * (uint32_t)__builtin_clzll(key[i] ^ other[i]) + i;
        if (first < cut) cut = first;
    }
    return cut;
}

// Returns whether the bundle had to grow.
static bool widen(Bundle *bundle, const Point *start, const Point *stop) {
    if (box_holds(bundle->starts, *start) && box_holds(bundle->stops, *stop)) return false;
    bundle->starts = box_with(bundle->starts, *start);
    bundle->stops = box_with(bundle->stops, *stop);
    return true;
}

// Copies a bundle into a slot, and tells what it holds.
static void put_bundle(Bundles *bundles, uint32_t slot, const Bundle *bundle, uint32_t parent) {
    Bundle *tree = bundles->tree.items;
    tree[slot] = *bundle;
    tree[slot].parent = parent;
    if (bundle->cut != NONE)
        tree[bundle->halves[0]].parent = tree[bundle->halves[1]].parent = slot;
    else
        for (uint32_t item = bundle->halves[0]; item != NONE; item = bundles->strands.items[item].next)
            bundles->strands.items[item].leaf = slot;
}

// Room has been reserved.
static uint32_t new_bundle(Bundles *bundles, const Bundle *bundle, uint32_t parent) {
    uint32_t slot = bundles->spare.count ? array_pop(&bundles->spare) : bundles->tree.count++;
    put_bundle(bundles, slot, bundle, parent);
    return slot;
}

static void put_in_leaf(Bundles *bundles, uint32_t slot, uint32_t item) {
    Bundle *tree = bundles->tree.items;
    Strand *strand = &bundles->strands.items[item];
    strand->leaf = slot;
    strand->next = tree[slot].halves[0];
    tree[slot].halves[0] = item;
    tree[slot].halves[1]++;
    const Point *points = bundles->points->items;
    while (slot != NONE && widen(&tree[slot], &points[strand->from], &points[strand->to]))
        slot = tree[slot].parent;
}

// `key` is that of one of its items. If they are all the same, the leaf stays.
static void split_leaf(Bundles *bundles, uint32_t slot, uint64_t key[4]) {
    Bundle *bundle = &bundles->tree.items[slot];
    const Strand *strands = bundles->strands.items;
    uint32_t first = bundle->halves[0], cut = NO_CUT;
    for (uint32_t item = first; item != NONE; item = strands[item].next)
        cut = cut_between(bundles, item, key, cut);
    if (cut == NO_CUT) return;
    bundle->cut = cut;
    for (int i = 0; i < 2; i++) bundle->halves[i] = new_bundle(bundles, &EMPTY_LEAF, slot);
    for (uint32_t item = first, next; item != NONE; item = next) {
        next = strands[item].next;
        find_key(bundles, item, key);
        put_in_leaf(bundles, bundle->halves[half_for(key, cut)], item);
    }
}

bool bundles_add(Bundles *bundles, uint32_t item, uint32_t from, uint32_t to) {
    if (!array_extend(bundles->memory, &bundles->strands, item + 1, 0) ||
        !array_reserve(bundles->memory, &bundles->tree, bundles->tree.count + 2) ||
        !array_reserve(bundles->memory, &bundles->spare, bundles->tree.capacity))
        return false;
    if (bundles->tree.count == 0) new_bundle(bundles, &EMPTY_LEAF, NONE);
    bundles->strands.items[item] = (Strand){.from = from, .to = to};
    uint64_t key[4];
    find_key(bundles, item, key);
    Bundle *tree = bundles->tree.items;
    uint32_t leaf = 0;
    while (tree[leaf].cut != NONE) leaf = tree[leaf].halves[half_for(key, tree[leaf].cut)];
    uint32_t cut = tree[leaf].halves[1] ? cut_between(bundles, tree[leaf].halves[0], key, NO_CUT) : NO_CUT;
    // It goes beside any bundle that it differs from sooner than the segments there do from each other.
    uint32_t top = leaf;
    while (top != 0 && tree[tree[top].parent].cut > cut) top = tree[top].parent;
    if (top != leaf) {
        uint32_t half = half_for(key, cut), rest = new_bundle(bundles, &tree[top], top);
        tree[top].cut = cut;
        tree[top].halves[!half] = rest;
        tree[top].halves[half] = leaf = new_bundle(bundles, &EMPTY_LEAF, top);
    }
    put_in_leaf(bundles, leaf, item);
    // A leaf that is already over its size holds copies of one segment.
    if (tree[leaf].halves[1] > LEAF_SIZE && (cut != NO_CUT || tree[leaf].halves[1] == LEAF_SIZE + 1))
        split_leaf(bundles, leaf, key);
    return true;
}

// Takes the item's leaf apart, and puts the others back. An empty leaf gives way to its other half.
void bundles_remove(Bundles *bundles, uint32_t item) {
    Bundle *tree = bundles->tree.items;
    uint32_t slot = bundles->strands.items[item].leaf, parent = tree[slot].parent;
    uint32_t other = tree[slot].halves[0];
    put_bundle(bundles, slot, &EMPTY_LEAF, parent);
    for (uint32_t next; other != NONE; other = next) {
        next = bundles->strands.items[other].next;
        if (other != item) put_in_leaf(bundles, slot, other);
    }
    if (tree[slot].halves[1] == 0 && parent != NONE) {
        uint32_t sibling = tree[parent].halves[tree[parent].halves[0] == slot];
        bundles->spare.items[bundles->spare.count++] = slot;
        bundles->spare.items[bundles->spare.count++] = sibling;
        put_bundle(bundles, parent, &tree[sibling], tree[parent].parent);
        parent = tree[parent].parent;
    }
    for (; parent != NONE; parent = tree[parent].parent) {
        const Bundle *first = &tree[tree[parent].halves[0]], *second = &tree[tree[parent].halves[1]];
        tree[parent].starts = first->starts;
        tree[parent].stops = first->stops;
        widen(&tree[parent], &second->starts.min, &second->stops.min);
        widen(&tree[parent], &second->starts.max, &second->stops.max);
    }
}

// Which way a path turns that goes from the point to anywhere in one box, and on to anywhere in the other.
// 0 unless all such paths turn the same way, by more than the margin.
static NOINLINE int sure_turn(const Point *point, const Box *one, const Box *other, double margin) {
    double least_left = INFINITY, least_right = INFINITY, most_left = -INFINITY, most_right = -INFINITY,
           size = 0;
    for (int i = 0; i < 4; i++) {
        Point a = minus(i & 1 ? one->max : one->min, *point),
              b = minus(i & 2 ? other->max : other->min, *point);
        least_left = lesser(least_left, a.x * b.y);
        most_left = greater(most_left, a.x * b.y);
        least_right = lesser(least_right, a.y * b.x);
        most_right = greater(most_right, a.y * b.x);
        size = greater(size, fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y));
    }
    double doubt = (3 * margin + 0x1p-49 * size) * size;
    return (least_left - most_right > doubt) - (least_right - most_left > doubt);
}

static NOINLINE bool is_just_an_end(const Box *box, const Segment *segment) {
    return same_point(box->min, box->max) &&
           (same_point(box->min, segment->from) || same_point(box->min, segment->to));
}

// Whether the bundle's two ends lie to one side of the segment, or the segment's to one side of the bundle.
static NOINLINE bool is_aside(const Bundles *bundles, const Bundle *bundle, const Segment *segment) {
    const Box *starts = &bundle->starts, *stops = &bundle->stops, tip = {segment->to, segment->to};
    if (bundles->closeness == BOXES_MEET) return false;
    if (bundles->closeness == SEGMENTS_MEET_BETWEEN_ENDS &&
        (is_just_an_end(starts, segment) || is_just_an_end(stops, segment)))
        return true;
    int turn = sure_turn(&segment->from, &tip, starts, bundles->margin);
    if (turn != 0 && turn == sure_turn(&segment->from, &tip, stops, bundles->margin)) return true;
    turn = sure_turn(&segment->from, starts, stops, bundles->margin);
    return turn != 0 && turn == sure_turn(&segment->to, starts, stops, bundles->margin);
}

// Whether the box misses the one that holds the two others.
HOT_INLINE bool misses(Box box, Box one, Box other) {
    return lesser(one.min.x, other.min.x) > box.max.x || greater(one.max.x, other.max.x) < box.min.x ||
           lesser(one.min.y, other.min.y) > box.max.y || greater(one.max.y, other.max.y) < box.min.y;
}

bool bundles_near(Bundles *bundles, const Segment *segment, Indices *items) {
    // Boxes alone settle most searches, and are much cheaper.
    enum { BOXES_ALONE = 96 };
    Box box = box_grown(box_with((Box){segment->from, segment->from}, segment->to), bundles->margin);
    const Bundle *tree = bundles->tree.items;
    const Strand *strands = bundles->strands.items;
    uint32_t waiting[NO_CUT + 2], count = bundles->tree.count > 0, tried = 0;
    waiting[0] = items->count = 0;
    while (count > 0) {
        const Bundle *bundle = &tree[waiting[--count]];
        if (misses(box, bundle->starts, bundle->stops)) continue;
        uint32_t cost = bundle->cut == NONE ? bundle->halves[1] : 1;
        if (tried + cost > BOXES_ALONE && is_aside(bundles, bundle, segment)) continue;
        tried += cost;
        if (bundle->cut != NONE) {
            waiting[count++] = bundle->halves[0];
            waiting[count++] = bundle->halves[1];
            continue;
        }
        if (!array_reserve(bundles->memory, items, items->count + cost)) return false;
        for (uint32_t item = bundle->halves[0]; item != NONE; item = strands[item].next) {
            Point from = bundles->points->items[strands[item].from],
                  to = bundles->points->items[strands[item].to];
            items->items[items->count] = item;
            items->count += !misses(box, (Box){from, from}, (Box){to, to});
        }
    }
    bundles->work += tried;
    return true;
}

void bundles_free(Bundles *bundles) {
    array_free(bundles->memory, &bundles->tree);
    array_free(bundles->memory, &bundles->strands);
    array_free(bundles->memory, &bundles->spare);
}
