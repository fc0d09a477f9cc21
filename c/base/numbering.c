#include "base/numbering.h"

#include <string.h>

void numbering_reset(Numbering *numbering) {
    numbering->base += numbering->count;
    numbering->count = 0;
    if (numbering->base <= INT32_MAX) return;
    memset(numbering->slots, 0, numbering->size * sizeof(NumberSlot));
    numbering->base = 0;
}

void numbering_free(Memory *memory, Numbering *numbering) {
    memory_give(memory, numbering->slots, numbering->size, sizeof(NumberSlot));
    *numbering = (Numbering){0};
}

bool numbering_grow(Memory *memory, Numbering *numbering) {
    if (numbering->size > INT32_MAX) return false;
    Numbering grown = *numbering;
    grown.size = numbering->size ? 2 * numbering->size : 64;
    grown.slots = memory_take(memory, grown.size, sizeof(NumberSlot));
    if (!grown.slots) return false;
    for (uint32_t i = 0; i < numbering->size; i++) {
        NumberSlot slot = numbering->slots[i];
        if (slot.serial > numbering->base) *numbering_slot(&grown, slot.key) = slot;
    }
    numbering_free(memory, numbering);
    *numbering = grown;
    return true;
}
