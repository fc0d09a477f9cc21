// A uniform grid of lists, each of the segments that pass through its bucket.
#ifndef INDEX_BUCKETS_H
#define INDEX_BUCKETS_H

#include "geometry/segment.h"

typedef struct BucketEntry {
    uint32_t item, next;
} BucketEntry;

typedef struct Buckets {
    Memory *memory;
    Point origin;
    double scale; // buckets a unit
    uint32_t columns, rows;
    Indices heads; // row by row
    ARRAY(BucketEntry) entries;
    uint32_t spare; // a list of unused entries
} Buckets;

// Empties the buckets, which may be zeroed or in use, and lays about `count` of them over the box. What lies
// outside it falls in the buckets on its rim. These return false when memory runs out.
bool buckets_reset(Buckets *buckets, Memory *memory, Box box, uint32_t count);
bool buckets_add(Buckets *buckets, Segment segment, uint32_t item);

// The segment must be the one that the item was added with.
void buckets_remove(Buckets *buckets, Segment segment, uint32_t item);
void buckets_free(Buckets *buckets);

#endif
