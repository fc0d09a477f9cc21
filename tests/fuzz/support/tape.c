#include "tape.h"

#include <math.h>

double pick_amount(Tape *tape, double least, double most) {
    static const double extremes[] = {0,   5e-324, 1e-300, 1e-100, 1e-15, 1e-9,   1e-4,     1e4,
                                      1e9, 1e15,   1e100,  1e300,  -1,    -1e300, INFINITY, NAN};
    uint32_t choice = pick(tape, 256);
    return choice > 240 ? extremes[pick(tape, 16)] : least + (most - least) * choice / 240;
}

tl_Allocator allocator_of(Tape *tape) { return (tl_Allocator){resize_or_fail, &tape->memory}; }

bool worked(const Tape *tape, tl_Status status, bool may_refuse) {
    REQUIRE(status == TL_OK || (status == TL_OUT_OF_MEMORY && tape->memory.has_failed) ||
            (status == TL_INVALID_ARGUMENT && may_refuse));
    return status == TL_OK;
}
