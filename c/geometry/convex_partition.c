// Keil's dynamic programme ("Decomposing a polygon into simpler components", 1985).
//
// A chord from vertex i to a later vertex j cuts off the part i, i + 1, ..., j. In a partition of that part,
// the piece that rests on the chord is its base. The base ends in some triangle i, k, j, so the part costs
// what the parts behind i-k and k-j cost, and one piece more unless the triangle can join the base of i-k.
// Only the cheapest partitions of a part matter, since a dearer one could save no more than that one piece;
// and of those, only the ones with the narrowest bases, which are the easiest to join.
//
// Chords need no test for leaving the polygon: triangles that all turn as the ring does, and add up to it,
// must tile it. A chord may graze vertices. Its triangle is then flat, and costs nothing.
#include "geometry/convex_partition.h"

#include "geometry/predicates.h"

// A base, by its vertices next to the chord's two ends.
typedef struct Base {
    uint32_t after_i;  // NONE when the chord grazes the part, which so has no base
    uint32_t before_j; // the triangle's k
    uint32_t joined;   // the base of i-k that the triangle joined, or NONE
} Base;

// Its bases grow narrower at i and wider at j.
typedef struct Part {
    uint32_t pieces; // NONE when it has no partition
    uint32_t first_base, end_base;
} Part;

typedef struct Table {
    Memory *memory;
    const Point *ring;
    uint32_t size;
    double winding; // 1 or -1
    bool is_reflex[MAX_PARTITIONED_VERTICES];
    Part *parts;
    ARRAY(Base) bases;
} Table;

static bool lies_on(Point from, Point to, Point point) {
    return same_point(point, from) || is_straight(from, point, to);
}

bool is_simple_ring(const Points *ring) {
    const Point *at = ring->items;
    for (uint32_t i = 0, size = ring->count; i < size; i++) {
        Point from = at[i], to = at[(i + 1) % size];
        for (uint32_t j = 0; j < size; j++)
            if (j != i && (lies_on(from, to, at[j]) || segments_cross(from, to, at[j], at[(j + 1) % size])))
                return false;
    }
    return ring->count >= 3;
}

// Positive where the way through three vertices turns as the ring does at a convex one.
static double turn(const Table *table, uint32_t a, uint32_t b, uint32_t c) {
    return table->winding * orient(table->ring[a], table->ring[b], table->ring[c]);
}

static Part *part_of(const Table *table, uint32_t i, uint32_t j) {
    return &table->parts[i * table->size + j];
}

// The narrowest base of i-k that stays convex with the triangle, or NONE.
static uint32_t base_to_join(const Table *table, uint32_t i, uint32_t k, uint32_t j) {
    const Part *part = part_of(table, i, k);
    for (uint32_t index = part->end_base; index-- > part->first_base;) {
        Base base = table->bases.items[index];
        if (base.after_i != NONE && turn(table, base.before_j, k, j) >= 0)
            return turn(table, j, i, base.after_i) >= 0 ? index : NONE;
    }
    return NONE;
}

static bool solve_part(Table *table, uint32_t i, uint32_t j) {
    Part *part = part_of(table, i, j);
    *part = (Part){j == i + 1 ? 0 : NONE, table->bases.count, table->bases.count};
    for (uint32_t k = i + 1; k < j; k++) {
        // The side k-j will stay, and a cut is needed only at a reflex vertex.
        if (k + 1 < j && !table->is_reflex[k] && !table->is_reflex[j]) continue;
        uint32_t behind_ik = part_of(table, i, k)->pieces, behind_kj = part_of(table, k, j)->pieces;
        if (behind_ik == NONE || behind_kj == NONE || behind_ik + behind_kj > part->pieces) continue;
        uint32_t pieces = behind_ik + behind_kj;
        double area = turn(table, i, k, j);
        if (area < 0) continue;
        Base base = {NONE, k, NONE};
        if (area > 0 || !is_between(table->ring[i], table->ring[k], table->ring[j])) {
            base.joined = base_to_join(table, i, k, j);
            if (base.joined == NONE && area == 0) continue;
            base.after_i = base.joined == NONE ? k : table->bases.items[base.joined].after_i;
            pieces += base.joined == NONE;
        }
        if (pieces < part->pieces)
            table->bases.count = part->first_base;
        else if (pieces > part->pieces || base.after_i <= array_last(&table->bases).after_i)
            continue;
        if (!array_push(table->memory, &table->bases, base)) return false;
        part->pieces = pieces;
        part->end_base = table->bases.count;
    }
    return true;
}

static bool cut_off(const Table *table, uint32_t i, uint32_t j, Indices *waiting, Segments *cuts) {
    return j == i + 1 || (array_push(table->memory, waiting, i * table->size + j) &&
                          array_push(table->memory, cuts, (Segment){table->ring[i], table->ring[j]}));
}

// Takes each base apart, triangle by triangle, and cuts off the parts behind its sides.
static bool list_cuts(const Table *table, Segments *cuts) {
    Indices waiting = {0};
    bool ok = array_push(table->memory, &waiting, table->size - 1);
    while (ok && waiting.count > 0) {
        uint32_t part = array_pop(&waiting), i = part / table->size, j = part % table->size;
        for (uint32_t index = table->parts[part].first_base; ok && index != NONE;) {
            Base base = table->bases.items[index];
            ok = cut_off(table, base.before_j, j, &waiting, cuts);
            j = base.before_j;
            index = base.joined;
        }
        ok = ok && cut_off(table, i, j, &waiting, cuts);
    }
    array_free(table->memory, &waiting);
    return ok;
}

// A ring is convex at its lowest leftmost vertex.
static double winding_of(const Points *ring) {
    const Point *at = ring->items;
    uint32_t first = 0, size = ring->count;
    for (uint32_t i = 1; i < size; i++)
        if (at[i].x < at[first].x || (at[i].x == at[first].x && at[i].y < at[first].y)) first = i;
    return orient(at[(first + size - 1) % size], at[first], at[(first + 1) % size]) > 0 ? 1 : -1;
}

bool partition_optimally(Memory *memory, const Points *ring, Segments *cuts) {
    uint32_t size = ring->count;
    Table table = {memory, ring->items, size, winding_of(ring),
                   .parts = memory_take(memory, size * size, sizeof(Part))};
    for (uint32_t i = 0; i < size; i++)
        table.is_reflex[i] = turn(&table, (i + size - 1) % size, i, (i + 1) % size) < 0;
    bool ok = table.parts && array_reserve(memory, &table.bases, (uint64_t)size + 1);
    for (uint32_t span = 1; span < size; span++)
        for (uint32_t i = 0; ok && i + span < size; i++) ok = solve_part(&table, i, i + span);
    ok = ok && list_cuts(&table, cuts);
    memory_give(memory, table.parts, size * size, sizeof(Part));
    array_free(memory, &table.bases);
    return ok;
}
