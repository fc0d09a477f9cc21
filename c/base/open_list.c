#include "base/open_list.h"

void open_list_free(Memory *memory, OpenList *open) {
    array_free(memory, &open->heap);
    array_free(memory, &open->urgent);
}

NOINLINE bool open_list_add(Memory *memory, OpenList *open, uint64_t key, uint32_t item) {
    if (key > open->taken) return heap_push(memory, &open->heap, key, item);
    if (UNLIKELY(!array_reserve(memory, &open->urgent, open->urgent.count + 1))) return false;
    HeapEntry *entries = open->urgent.items;
    uint32_t hole = open->urgent.count++;
    for (; hole > 0 && entries[hole - 1].key < key; hole--) entries[hole] = entries[hole - 1];
    entries[hole] = (HeapEntry){key, item};
    return true;
}

NOINLINE uint32_t open_list_take(OpenList *open) {
    bool is_urgent = open->urgent.count > 0 &&
                     (open->heap.count == 0 || array_last(&open->urgent).key <= open->heap.items[0].key);
    if (!is_urgent && open->heap.count == 0) return NONE;
    HeapEntry entry = is_urgent ? array_pop(&open->urgent) : heap_pop(&open->heap);
    open->taken = entry.key;
    return entry.item;
}
