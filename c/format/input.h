// Taking values from saved bytes. Reading past the end gives zeros and marks the input as damaged, so a
// reader need check only before it acts on what it read.
#ifndef FORMAT_INPUT_H
#define FORMAT_INPUT_H

#include "format/saved.h"

typedef struct Input {
    const uint8_t *at;
    size_t left;
    bool damaged;
} Input;

// Steps over `count` items, and returns where they start.
static inline const uint8_t *take_items(Input *in, uint64_t count, size_t item_size) {
    const uint8_t *start = in->at;
    in->damaged |= count > in->left / item_size;
    if (in->damaged) return start;
    in->at += count * item_size;
    in->left -= (size_t)count * item_size;
    return start;
}

static inline void take(Input *in, void *value, size_t size) {
    const uint8_t *start = take_items(in, 1, size);
    if (in->damaged)
        memset(value, 0, size);
    else
        memcpy(value, start, size);
}

#define TAKE(in, value) take(in, &(value), sizeof(value))

static inline uint32_t take_word(Input *in) {
    uint32_t word;
    TAKE(in, word);
    return word;
}

// A size in bytes, and that many as an input of their own.
static inline Input take_sized(Input *in) {
    uint64_t size;
    TAKE(in, size);
    const uint8_t *start = take_items(in, size, 1);
    return (Input){start, in->damaged ? 0 : (size_t)size, in->damaged};
}

// A count and that many items, into an empty array. False when memory runs out.
#define TAKE_ARRAY(in, memory, array) take_array(in, memory, ANY(array), ITEM_SIZE(array))

static inline bool take_array(Input *in, Memory *memory, AnyArray *array, size_t item_size) {
    uint32_t total = take_word(in);
    const uint8_t *start = take_items(in, total, item_size);
    if (in->damaged || total == 0) return true;
    if (!any_array_grow(memory, array, total, item_size)) return false;
    memcpy(array->items, start, total * item_size);
    array->count = total;
    return true;
}

static inline tl_Status damaged(const char *part, tl_Error *error) {
    fail(error, TL_BAD_FORMAT, "the saved world is damaged: its %s is not valid", part);
    return TL_BAD_FORMAT;
}

// Each marks the input as damaged if what it reads is not valid. The first is false when memory runs out.
bool take_edges(Input *in, World *world, Segments *edges, bool closed, Box within);
tl_Id take_id(Input *in, const World *world, tl_Id previous);

// Reads the meshes and indexes that follow a world's description.
tl_Status load_spaces(Input *in, World *world, tl_Error *error);

#endif
