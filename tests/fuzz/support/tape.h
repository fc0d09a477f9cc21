// A fuzzer's input, read as a run of choices. Past its end, every choice is the first.
#ifndef FUZZ_SUPPORT_TAPE_H
#define FUZZ_SUPPORT_TAPE_H

#include "../../c/failing.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                                   \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

typedef struct Tape {
    const uint8_t *at, *end;
    Failing memory;
} Tape;

static inline uint32_t pick(Tape *tape, uint32_t limit) {
    return tape->at < tape->end ? *tape->at++ % limit : 0;
}

// Mostly from `least` to `most`. Now and then it is extreme, or no number at all.
double pick_amount(Tape *tape, double least, double most);

// Fails when the tape's count runs out, and keeps its tally of bytes.
tl_Allocator allocator_of(Tape *tape);

// Whether a call worked. It may say that memory has run out only if it has, and be refused only if
// `may_refuse`.
bool worked(const Tape *tape, tl_Status status, bool may_refuse);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
