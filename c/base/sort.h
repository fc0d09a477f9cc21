// A stable sort by integer key. Unlike qsort, it orders equal keys the same way on every platform.
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/heap.h"

typedef Heap Keyed;

// False when memory runs out.
bool sort_by_key(Memory *memory, Keyed *entries);

// A key that orders doubles of either sign.
static inline uint64_t signed_key(double value) {
    uint64_t bits = heap_key(value + 0.0);
    return bits >> 63 ? ~bits : bits | 1ull << 63;
}

#endif
