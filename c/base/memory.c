#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *resize_with_libc(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    (void)old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

Memory memory_make(const tl_Allocator *allocator) {
    return (Memory){.allocator = allocator ? *allocator : (tl_Allocator){.resize = resize_with_libc}};
}

void *memory_resize(Memory *memory, void *block, size_t old_size, size_t new_size) {
    void *moved = memory->allocator.resize(memory->allocator.context, block, old_size, new_size);
    if (moved || new_size == 0) memory->bytes += new_size - old_size;
    return moved;
}

// An empty block still takes a byte, so that NULL always means failure.
static size_t block_size(size_t count, size_t item_size) { return count ? count * item_size : 1; }

void *memory_take(Memory *memory, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) return NULL;
    void *block = memory_resize(memory, NULL, 0, block_size(count, item_size));
    if (block) memset(block, 0, count * item_size);
    return block;
}

void memory_give(Memory *memory, void *block, size_t count, size_t item_size) {
    if (block) memory_resize(memory, block, block_size(count, item_size), 0);
}

bool array_grow(Memory *memory, void *items_address, uint32_t *capacity, uint64_t total, size_t item_size) {
    uint64_t wanted = (uint64_t)*capacity + *capacity / 2 + 8;
    if (wanted < total) wanted = total;
    if (wanted > INT32_MAX || wanted * item_size > SIZE_MAX / 2) return false;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = memory_resize(memory, items, *capacity * item_size, (size_t)wanted * item_size);
    if (!items) return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = (uint32_t)wanted;
    return true;
}

bool array_fill(void *items, uint32_t *count, uint32_t total, size_t item_size, int byte) {
    memset((char *)items + *count * item_size, byte, (total - *count) * item_size);
    *count = total;
    return true;
}

void array_shrink(Memory *memory, void *items_address, uint32_t *capacity, uint32_t count, size_t item_size) {
    if (count == 0 || count == *capacity) return;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = memory_resize(memory, items, *capacity * item_size, count * item_size);
    if (!items) return;
    memcpy(items_address, &items, sizeof items);
    *capacity = count;
}
