// A set of indices that empties in constant time: a member is an index stamped with the current generation.
#ifndef BASE_MARKS_H
#define BASE_MARKS_H

#include "base/memory.h"

#include <string.h>

typedef struct Marks {
    Indices stamps;
    uint32_t generation;
} Marks;

// Empties the set, and makes room for indices below `size`. False when memory runs out.
static inline bool marks_reset(Memory *memory, Marks *marks, uint32_t size) {
    if (UNLIKELY(++marks->generation == 0)) {
        marks->stamps.count = 0;
        marks->generation = 1;
    }
    return array_extend(memory, &marks->stamps, size, 0);
}

HOT_INLINE bool is_marked(const Marks *marks, uint32_t index) {
    return marks->stamps.items[index] == marks->generation;
}

// Returns whether the index is new to the set.
HOT_INLINE bool mark(Marks *marks, uint32_t index) {
    bool fresh = !is_marked(marks, index);
    marks->stamps.items[index] = marks->generation;
    return fresh;
}

static inline void marks_free(Memory *memory, Marks *marks) { array_free(memory, &marks->stamps); }

#endif
