// A priority queue for best-first search. The successors of a node are often as promising as it was, and
// would climb the whole heap only to be taken off again. Those wait on a short sorted stack instead.
#ifndef BASE_OPEN_LIST_H
#define BASE_OPEN_LIST_H

#include "base/heap.h"

typedef struct OpenList {
    Heap heap;
    ARRAY(HeapEntry) urgent; // the least key last
    uint64_t taken;          // the key that was last taken
} OpenList;

static inline void open_list_reset(OpenList *open) {
    open->taken = open->heap.count = open->urgent.count = 0;
}

static inline void open_list_free(Memory *memory, OpenList *open) {
    array_free(memory, &open->heap);
    array_free(memory, &open->urgent);
}

// False when memory runs out.
HOT_INLINE bool open_list_add(Memory *memory, OpenList *open, uint64_t key, uint32_t item) {
    if (key > open->taken) return heap_push(memory, &open->heap, key, item);
    if (UNLIKELY(!array_reserve(memory, &open->urgent, open->urgent.count + 1))) return false;
    HeapEntry *entries = open->urgent.items;
    uint32_t hole = open->urgent.count++;
    for (; hole > 0 && entries[hole - 1].key < key; hole--) entries[hole] = entries[hole - 1];
    entries[hole] = (HeapEntry){key, item};
    return true;
}

// Removes the item with the least key. NONE when there is none.
HOT_INLINE uint32_t open_list_take(OpenList *open) {
    bool is_urgent = open->urgent.count > 0 &&
                     (open->heap.count == 0 || array_last(&open->urgent).key <= open->heap.items[0].key);
    if (!is_urgent && open->heap.count == 0) return NONE;
    HeapEntry entry = is_urgent ? array_pop(&open->urgent) : heap_pop(&open->heap);
    open->taken = entry.key;
    return entry.item;
}

#endif
