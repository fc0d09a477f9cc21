// An allocator that fails once, when it is told to, and counts the bytes that it has lent. The fuzzers use it
// too.
#ifndef TESTS_FAILING_H
#define TESTS_FAILING_H

#include "tautline/base.h"

#include <stdlib.h>

typedef struct Failing {
    uint32_t until_failure; // 1 for the next allocation, and 0 for never
    bool has_failed;
    size_t held;
} Failing;

static inline void *resize_or_fail(void *context, void *block, size_t old_size, size_t new_size) {
    Failing *failing = context;
    if (new_size > 0 && failing->until_failure > 0 && --failing->until_failure == 0) {
        failing->has_failed = true;
        return NULL;
    }
    failing->held += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

#endif
