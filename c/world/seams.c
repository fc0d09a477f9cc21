#include "world/seams.h"

tl_Status plan_seams(World *world, const Grid *source, tl_Error *error) {
    (void)source;
    if (world->partition < TL_PARTITION_OPTIMAL) return TL_OK;
    return fail(error, TL_UNSUPPORTED, "this partition is not supported");
}
