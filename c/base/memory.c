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

bool any_array_grow(Memory *memory, AnyArray *array, uint64_t total, size_t item_size) {
    uint64_t wanted = (uint64_t)array->capacity + array->capacity / 2 + 8;
    if (wanted < total) wanted = total;
    if (wanted > INT32_MAX || wanted * item_size > SIZE_MAX / 2) return false;
    void *items =
        memory_resize(memory, array->items, array->capacity * item_size, (size_t)wanted * item_size);
    if (!items) return false;
    array->items = items;
    array->capacity = (uint32_t)wanted;
    return true;
}

bool any_array_grow_by_one(Memory *memory, AnyArray *array, size_t item_size) {
    return any_array_grow(memory, array, (uint64_t)array->count + 1, item_size);
}

bool any_array_extend(Memory *memory, AnyArray *array, uint64_t total, size_t item_size, int byte) {
    if (total <= array->count) return true;
    if (!any_array_reserve(memory, array, total, item_size)) return false;
    memset((char *)array->items + array->count * item_size, byte, ((size_t)total - array->count) * item_size);
    array->count = (uint32_t)total;
    return true;
}

void any_array_free(Memory *memory, AnyArray *array, size_t item_size) {
    memory_give(memory, array->items, array->capacity, item_size);
    *array = (AnyArray){0};
}

void any_array_trim(Memory *memory, AnyArray *array, size_t item_size) {
    if (array->count == 0 || array->count == array->capacity) return;
    void *items = memory_resize(memory, array->items, array->capacity * item_size, array->count * item_size);
    if (items) *array = (AnyArray){items, array->count, array->count};
}
