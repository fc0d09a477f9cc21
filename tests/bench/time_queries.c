// Times the native library for the benchmark. The argument is "points", "prepared" or "cells".
// Reads: width, height, queries and passes; the rows; then each query's two ends.
// Writes: microseconds and length (-1 for none) for each query of each pass; then build milliseconds and
// bytes.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tautline/grid.h"
#include "tautline/prepare.h"
#include "tautline/search.h"

static tl_Error error = {.message = "the input is not as expected"};

static void require(bool fine) {
    if (fine) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static double microseconds_since(struct timespec *last) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double elapsed = (double)(now.tv_sec - last->tv_sec) * 1e6 + (double)(now.tv_nsec - last->tv_nsec) / 1e3;
    *last = now;
    return elapsed;
}

static uint8_t *read_cells(size_t count) {
    uint8_t *blocked = malloc(count);
    for (size_t i = 0; i < count; i++) {
        char cell;
        require(blocked && scanf(" %c", &cell) == 1);
        blocked[i] = cell == '#';
    }
    return blocked;
}

static tl_Query *read_queries(uint32_t count, bool cells) {
    tl_Query *queries = malloc(count * sizeof *queries);
    require(queries);
    for (tl_Query *q = queries; q < queries + count; q++) {
        *q = tl_default_query();
        q->cells = cells;
        require(scanf("%lf %lf %lf %lf", &q->start.x, &q->start.y, &q->goal.x, &q->goal.y) == 4);
    }
    return queries;
}

static bool prepare(tl_World *grid) {
    tl_PrepareDef def = tl_default_prepare_def();
    tl_PrepareProgress progress;
    require(tl_prepare(grid, &def, &progress, &error) == TL_OK);
    return progress.state == TL_PREPARED;
}

int main(int argc, char **argv) {
    tl_GridDef def = tl_default_grid_def();
    uint32_t count, passes;
    require(argc == 2 && scanf("%u %u %u %u", &def.width, &def.height, &count, &passes) == 4);
    def.blocked = read_cells((size_t)def.width * def.height);
    tl_Query *queries = read_queries(count, strcmp(argv[1], "cells") == 0);

    struct timespec clock = {0};
    microseconds_since(&clock);
    tl_World *grid;
    require(tl_grid_create(&def, &grid, &error) == TL_OK);
    if (strcmp(argv[1], "prepared") == 0 && !prepare(grid)) return puts("declined") < 0;
    tl_Search *search = tl_search_create(grid);
    require(search && tl_search_run(search, &queries[count / 2], &error) == TL_OK);
    double build = microseconds_since(&clock);

    for (uint32_t i = 0; i < count * passes; i++) {
        microseconds_since(&clock);
        require(tl_search_run(search, &queries[i % count], &error) == TL_OK);
        double elapsed = microseconds_since(&clock);
        const tl_Path *path = tl_search_path(search);
        printf("%.3f %.9f\n", elapsed, path->status == TL_PATH_FOUND ? path->distance : -1);
    }
    printf("%.3f %zu\n", build / 1000, tl_world_memory(grid));
}
