#include "index/buckets.h"

// In buckets. It covers the rounding of all that is computed here.
#define MARGIN 0x1p-9

// Steps through the buckets of a segment, row by row.
typedef struct Sweep {
    const Buckets *buckets;
    Point low, high; // the ends, in buckets, ordered by y
    uint32_t row, last_row, column, end_column;
} Sweep;

static uint32_t index_within(double at, uint32_t count) { return (uint32_t)clamp(at, 0, count - 1); }

static void start_row(Sweep *sweep) {
    double rise = sweep->high.y - sweep->low.y, enters = 0, leaves = 1;
    if (rise > 0) {
        if (sweep->row > 0) enters = clamp((sweep->row - MARGIN - sweep->low.y) / rise, 0, 1);
        if (sweep->row < sweep->last_row)
            leaves = clamp((sweep->row + 1 + MARGIN - sweep->low.y) / rise, 0, 1);
    }
    double a = lerp(sweep->low, sweep->high, enters).x, b = lerp(sweep->low, sweep->high, leaves).x;
    sweep->column = index_within(lesser(a, b) - MARGIN, sweep->buckets->columns);
    sweep->end_column = index_within(greater(a, b) + MARGIN, sweep->buckets->columns) + 1;
}

static Sweep sweep_of(const Buckets *buckets, Segment segment) {
    Point a = times(minus(segment.from, buckets->origin), buckets->scale);
    Point b = times(minus(segment.to, buckets->origin), buckets->scale);
    Sweep sweep = {.buckets = buckets, .low = a.y < b.y ? a : b, .high = a.y < b.y ? b : a};
    sweep.row = index_within(sweep.low.y - MARGIN, buckets->rows);
    sweep.last_row = index_within(sweep.high.y + MARGIN, buckets->rows);
    start_row(&sweep);
    return sweep;
}

// The head of the next bucket's list, or NULL after the last.
static uint32_t *next_bucket(Sweep *sweep) {
    if (sweep->column == sweep->end_column) {
        if (sweep->row == sweep->last_row) return NULL;
        sweep->row++;
        start_row(sweep);
    }
    return &sweep->buckets->heads.items[sweep->row * sweep->buckets->columns + sweep->column++];
}

bool buckets_reset(Buckets *buckets, Memory *memory, Box box, uint32_t count) {
    Point size = minus(box.max, box.min);
    buckets->memory = memory;
    buckets->origin = box.min;
    buckets->scale = lesser(sqrt(count / (size.x * size.y)), lesser(4.0 * count, 0x1p22) / box_extent(box));
    buckets->columns = (uint32_t)(size.x * buckets->scale) + 1;
    buckets->rows = (uint32_t)(size.y * buckets->scale) + 1;
    buckets->heads.count = buckets->entries.count = 0;
    buckets->spare = NONE;
    return array_extend(memory, &buckets->heads, (uint64_t)buckets->columns * buckets->rows, 0xff);
}

bool buckets_add(Buckets *buckets, Segment segment, uint32_t item) {
    Sweep sweep = sweep_of(buckets, segment);
    for (uint32_t *head = next_bucket(&sweep); head; head = next_bucket(&sweep)) {
        uint32_t entry = buckets->spare;
        if (entry == NONE) {
            entry = buckets->entries.count;
            if (!array_push(buckets->memory, &buckets->entries, (BucketEntry){item, NONE})) return false;
        }
        buckets->spare = buckets->entries.items[entry].next;
        buckets->entries.items[entry] = (BucketEntry){item, *head};
        *head = entry;
    }
    return true;
}

void buckets_remove(Buckets *buckets, Segment segment, uint32_t item) {
    BucketEntry *entries = buckets->entries.items;
    Sweep sweep = sweep_of(buckets, segment);
    for (uint32_t *link = next_bucket(&sweep); link; link = next_bucket(&sweep)) {
        while (entries[*link].item != item) link = &entries[*link].next;
        uint32_t entry = *link;
        *link = entries[entry].next;
        entries[entry].next = buckets->spare;
        buckets->spare = entry;
    }
}

void buckets_free(Buckets *buckets) {
    array_free(buckets->memory, &buckets->heads);
    array_free(buckets->memory, &buckets->entries);
}
