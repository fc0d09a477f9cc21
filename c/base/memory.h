// Counted allocation, and arrays that grow.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "tautline/base.h"

// The index that refers to nothing.
#define NONE UINT32_MAX

#define HOT_INLINE static inline __attribute__((always_inline))
// This also keeps what a first path does not need out of the first stage of the packed module.
#define NOINLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef struct Memory {
    tl_Allocator allocator;
    size_t bytes; // held now
} Memory;

Memory memory_make(const tl_Allocator *allocator);

// As tl_Allocator's `resize`.
NOINLINE void *memory_resize(Memory *memory, void *block, size_t old_size, size_t new_size);

// Zeroed room for `count` items; NULL when memory runs out.
NOINLINE void *memory_take(Memory *memory, size_t count, size_t item_size);
NOINLINE void memory_give(Memory *memory, void *block, size_t count, size_t item_size);

// Zeroed, an array is empty. Growing one moves its items, so hold indices across a push, not pointers.
// The operations that can grow return false when memory runs out, and leave the array as it was.
#define ARRAY(Item)                                                                                          \
    struct {                                                                                                 \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                                        \
        uint32_t count, capacity;                                                                            \
    }

#define ITEM_SIZE(array) sizeof(__typeof__(*(array)->items))

#define array_reserve(memory, array, total) any_array_reserve(memory, ANY(array), total, ITEM_SIZE(array))

#define array_push(memory, array, ...)                                                                       \
    (any_array_spare_one(memory, ANY(array), ITEM_SIZE(array)) &&                                            \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

// Lengthens the array to at least `total` items, setting every byte of the new ones to `byte`.
#define array_extend(memory, array, total, byte)                                                             \
    any_array_extend(memory, ANY(array), total, ITEM_SIZE(array), byte)

#define array_free(memory, array) any_array_free(memory, ANY(array), ITEM_SIZE(array))

// Gives back the spare room, if it can.
#define array_trim(memory, array) any_array_trim(memory, ANY(array), ITEM_SIZE(array))

#define array_last(array) ((array)->items[(array)->count - 1])
#define array_pop(array) ((array)->items[--(array)->count])

typedef ARRAY(uint32_t) Indices;
typedef ARRAY(uint8_t) Bytes;
typedef ARRAY(tl_Point) Points;

// What the macros above come down to: an array of any item, and that item's size.
typedef struct __attribute__((may_alias)) AnyArray {
    void *items;
    uint32_t count, capacity;
} AnyArray;

#define ANY(array) ((AnyArray *)&(array)->items)

NOINLINE bool any_array_grow(Memory *memory, AnyArray *array, uint64_t total, size_t item_size);
NOINLINE bool any_array_grow_by_one(Memory *memory, AnyArray *array, size_t item_size);
NOINLINE bool any_array_extend(Memory *memory, AnyArray *array, uint64_t total, size_t item_size, int byte);
NOINLINE void any_array_free(Memory *memory, AnyArray *array, size_t item_size);
NOINLINE void any_array_trim(Memory *memory, AnyArray *array, size_t item_size);

static inline bool any_array_reserve(Memory *memory, AnyArray *array, uint64_t total, size_t item_size) {
    return total <= array->capacity || any_array_grow(memory, array, total, item_size);
}

static inline bool any_array_spare_one(Memory *memory, AnyArray *array, size_t item_size) {
    return array->count < array->capacity || any_array_grow_by_one(memory, array, item_size);
}

#endif
