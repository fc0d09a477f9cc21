// Many queries in one call, with their answers in flat arrays.
#include "search/search.h"

tl_Status tl_search_batch(tl_Search *search, const tl_Query *query, const tl_Point *ends, uint32_t count,
                          tl_Batch *batch, tl_Error *error) {
    Memory *memory = search->memory;
    Points *points = &search->batch.points;
    if (!array_reserve(memory, &search->batch.statuses, count) ||
        !array_reserve(memory, &search->batch.distances, count) ||
        !array_reserve(memory, &search->batch.offsets, (uint64_t)count + 1))
        return out_of_memory(error);
    tl_Query one = *query;
    one.goals = NULL;
    search->batch.offsets.items[0] = points->count = 0;
    for (size_t i = 0; i < count; i++) {
        one.start = ends[2 * i];
        one.goal = ends[2 * i + 1];
        TRY(tl_search_run(search, &one, error));
        const tl_Path *path = &search->path;
        if (!array_reserve(memory, points, (uint64_t)points->count + path->point_count))
            return out_of_memory(error);
        for (uint32_t j = 0; j < path->point_count; j++) points->items[points->count++] = path->points[j];
        search->batch.statuses.items[i] = (uint8_t)path->status;
        search->batch.distances.items[i] = path->distance;
        search->batch.offsets.items[i + 1] = points->count;
    }
    *batch = (tl_Batch){search->batch.statuses.items, search->batch.distances.items,
                        search->batch.offsets.items, points->items};
    return TL_OK;
}
