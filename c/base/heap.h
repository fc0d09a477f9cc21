// A binary min-heap of indices. Keys are integers, which compare faster than doubles and leave a caller
// free to pack a tie-break into the low bits. There is no decrease-key: push again and skip the stale entry.
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "base/memory.h"

#include <string.h>

typedef struct HeapEntry {
    uint64_t key;
    uint32_t item;
} HeapEntry;

typedef ARRAY(HeapEntry) Heap;

// Doubles that are not negative order as their bits do.
HOT_INLINE uint64_t heap_key(double cost) {
    uint64_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

HOT_INLINE double heap_cost(uint64_t key) {
    double cost;
    memcpy(&cost, &key, sizeof cost);
    return cost;
}

HOT_INLINE void heap_sift_up(HeapEntry *entries, uint32_t hole, HeapEntry entry) {
    while (hole > 0 && entry.key < entries[(hole - 1) / 2].key) {
        entries[hole] = entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    entries[hole] = entry;
}

HOT_INLINE bool heap_push(Memory *memory, Heap *heap, uint64_t key, uint32_t item) {
    if (UNLIKELY(!array_reserve(memory, heap, heap->count + 1))) return false;
    heap_sift_up(heap->items, heap->count++, (HeapEntry){key, item});
    return true;
}

// The hole sinks to a leaf without a comparison against the last entry, which nearly always belongs down
// there too. That leaves one comparison a level, and no branch to mispredict.
static inline HeapEntry heap_pop(Heap *heap) {
    HeapEntry *entries = heap->items, top = entries[0];
    uint32_t count = --heap->count, hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += entries[child + 1].key < entries[child].key;
        entries[hole] = entries[child];
        hole = child;
    }
    heap_sift_up(entries, hole, entries[count]);
    return top;
}

#endif
