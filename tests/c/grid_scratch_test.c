// How the searches that work straight on the cells use memory, time slices and traces.
#include "grids.h"

#include <stdlib.h>

static void for_each_meshless(void (*check)(const char *algorithm)) {
    for (uint32_t row = 0; algorithm_at(row); row++)
        if (algorithm_at(row)->meshless_on & TL_WORLD_GRID) check(tl_algorithm(row)->name);
}

typedef struct Rationed {
    uint32_t granted, limit;
} Rationed;

static void *resize_rationed(void *context, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    Rationed *ration = context;
    if (new_size > 0) return ration->granted++ == ration->limit ? NULL : realloc(block, new_size);
    free(block);
    return NULL;
}

// Open ground with a scatter of single walls, none on the first row or the last.
static World *pillared_grid(uint32_t side, Rationed *ration) {
    tl_GridDef def = tl_default_grid_def();
    def.width = def.height = side;
    def.allocator = &(tl_Allocator){resize_rationed, ration};
    World *grid;
    CHECK_OK(tl_grid_create(&def, &grid, &error));
    for (int32_t y = 2; y < 38; y += 2)
        for (int32_t x = y * 7 % 5; x < 40; x += 2 + (x + y) % 3)
            CHECK_OK(tl_grid_set_blocked(grid, x, y, true, &error));
    return grid;
}

static tl_Query across_pillars(const char *algorithm) {
    return query_by(algorithm, (Point){3, 0}, (Point){30, 39});
}

static void check_failures(const char *algorithm) {
    Rationed ration = {0, NONE};
    World *grid = pillared_grid(40, &ration);
    Search *search = tl_search_create(grid);
    tl_Query query = across_pillars(algorithm);
    double expected = path_for(search, query)->distance;
    uint32_t allowed = 0;
    for (bool was_refused = true; was_refused; allowed++) {
        tl_search_destroy(search);
        search = tl_search_create(grid);
        query.trace_limit = allowed % 2 * 50;
        ration = (Rationed){0, allowed / 2};
        tl_Status status = tl_search_run(search, &query, NULL);
        was_refused = ration.granted > ration.limit || query.trace_limit == 0;
        CHECK(status == TL_OK ? search->path.distance == expected : status == TL_OUT_OF_MEMORY);
        ration.limit = NONE;
        CHECK(path_for(search, query)->distance == expected);
    }
    CHECK(allowed > 10);
    discard(search);
}

TEST(grid_searches_survive_any_allocation_failing) { for_each_meshless(check_failures); }

static void check_scratch(const char *algorithm) {
    Rationed ration = {0, NONE};
    Search *search = tl_search_create(pillared_grid(1024, &ration));
    path_for(search, query_by(algorithm, (Point){0, 0}, (Point){1, 0}));
    World *grid = search->world;
    tl_search_destroy(search);
    size_t before = tl_world_memory(grid);
    search = tl_search_create(grid);
    CHECK(path_for(search, across_pillars(algorithm))->status == TL_PATH_FOUND);
    CHECK_THAT(tl_world_memory(grid) - before < 1024 * 1024 / 4, "%s holds two bits a cell", algorithm);
    uint32_t granted = ration.granted;
    path_for(search, across_pillars(algorithm));
    CHECK_THAT(ration.granted == granted, "%s allocates when warm", algorithm);
    discard(search);
}

TEST(grid_searches_hold_memory_only_for_what_they_visit) { for_each_meshless(check_scratch); }

static void check_slices(const char *algorithm) {
    Rationed ration = {0, NONE};
    Search *whole = tl_search_create(pillared_grid(40, &ration)), *sliced = tl_search_create(whole->world);
    tl_Query query = across_pillars(algorithm);
    const tl_Path *expected = path_for(whole, query), *path = tl_search_path(sliced);
    query.trace_limit = TL_UNLIMITED;
    CHECK_OK(tl_search_begin(sliced, &query, &error));
    for (uint32_t steps = 1; path->status == TL_PATH_SEARCHING; steps++) {
        CHECK_OK(tl_search_step(sliced, 1, &error));
        CHECK(path->expanded <= steps);
    }
    CHECK(path->expanded == expected->expanded && path->generated == expected->generated);
    CHECK(path->point_count == expected->point_count);
    for (uint32_t i = 0; i < path->point_count; i++) CHECK(same_point(path->points[i], expected->points[i]));
    tl_Trace trace = tl_search_trace(sliced);
    uint32_t counts[TL_TRACE_FUNNEL + 1] = {0};
    for (uint32_t i = 0; i < trace.count; i++) counts[trace.events[i].kind]++;
    CHECK(counts[TL_TRACE_EXPAND] == path->expanded && counts[TL_TRACE_OPEN] == path->generated);
    tl_search_destroy(sliced);
    discard(whole);
}

TEST(grid_searches_give_the_same_path_traced_and_in_slices) { for_each_meshless(check_slices); }

// Corners are filed under 16 bits each way, and the longest grid uses nearly all of them.
static void check_longest(const char *algorithm) {
    for (int is_tall = 0; is_tall < 2; is_tall++) {
        tl_GridDef def = tl_default_grid_def();
        def.width = is_tall ? 2 : TL_MAX_GRID_SIDE;
        def.height = is_tall ? TL_MAX_GRID_SIDE : 2;
        World *grid;
        CHECK_OK(tl_grid_create(&def, &grid, &error));
        Point along = {!is_tall, is_tall}, wall = times(along, TL_MAX_GRID_SIDE - 2);
        CHECK_OK(tl_grid_set_blocked(grid, (int32_t)wall.x, (int32_t)wall.y, true, &error));
        Search *search = tl_search_create(grid);
        const tl_Path *path =
            path_for(search, query_by(algorithm, minus(wall, times(along, 100)), plus(wall, along)));
        CHECK_THAT(path->distance > 102 && path->distance < 104, "%s gives %g", algorithm, path->distance);
        discard(search);
    }
}

TEST(grid_searches_reach_the_far_end_of_the_longest_grid) { for_each_meshless(check_longest); }
