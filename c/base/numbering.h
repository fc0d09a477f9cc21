// Numbers keys 0, 1, 2, ... in the order that they are first met, so that a search can keep its nodes in an
// array as small as the part of the world that it visits. It is a hash table that empties in constant time.
#ifndef BASE_NUMBERING_H
#define BASE_NUMBERING_H

#include "base/memory.h"

// Serials only ever rise, so one that is not above the table's `base` marks an empty slot.
typedef struct NumberSlot {
    uint32_t key, serial;
} NumberSlot;

// Zeroed, it is empty.
typedef struct Numbering {
    NumberSlot *slots;
    uint32_t size; // a power of two
    uint32_t count, base;
} Numbering;

void numbering_reset(Numbering *numbering);
void numbering_free(Memory *memory, Numbering *numbering);
COLD bool numbering_grow(Memory *memory, Numbering *numbering);

HOT_INLINE NumberSlot *numbering_slot(const Numbering *numbering, uint32_t key) {
    uint32_t at = (uint32_t)(key * 0x9e3779b97f4a7c15u >> 32), last = numbering->size - 1;
    while (numbering->slots[at & last].serial > numbering->base && numbering->slots[at & last].key != key)
        at++;
    return &numbering->slots[at & last];
}

// The key's number, which for a new key is the count of those before it. NONE when memory runs out.
HOT_INLINE uint32_t number_of(Memory *memory, Numbering *numbering, uint32_t key) {
    if (UNLIKELY(numbering->count >= numbering->size / 4) && !numbering_grow(memory, numbering)) return NONE;
    NumberSlot *slot = numbering_slot(numbering, key);
    if (slot->serial <= numbering->base) *slot = (NumberSlot){key, numbering->base + ++numbering->count};
    return slot->serial - numbering->base - 1;
}

#endif
