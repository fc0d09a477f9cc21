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

void open_list_free(Memory *memory, OpenList *open);

// False when memory runs out.
bool open_list_add(Memory *memory, OpenList *open, uint64_t key, uint32_t item);

// Removes the item with the least key. NONE when there is none.
uint32_t open_list_take(OpenList *open);

#endif
