// A world that a fuzzer edits, beside a plain record of what it should hold.
#ifndef FUZZ_STAGE_H
#define FUZZ_STAGE_H

#include "../../c/failing.h"
#include "leeway.h"
#include "tautline/search.h"

enum { STAGE_SIDE = 8, STAGE_SLOTS = 6, STAGE_LINKS = MAX_JUMPS / 2, STAGE_RING = 6 };

// An id of 0 leaves the slot empty.
typedef struct Figure {
    tl_Id id;
    tl_Point points[STAGE_RING];
    uint32_t size;
    bool open;
    double cost; // of a region
} Figure;

typedef struct Stage {
    tl_World *world;
    tl_Search *search;
    tl_Allocator allocator;
    Failing memory;

    tl_Point origin, unit;
    bool is_grid;
    bool is_exact; // no two walls come within rounding of each other without touching
    bool is_vast;  // rounding may close any gap
    double slack;  // more than rounding can move anything

    uint32_t width, height;
    uint8_t blocked[STAGE_SIDE * STAGE_SIDE];
    double costs[STAGE_SIDE * STAGE_SIDE];
    Figure boundary, obstacles[STAGE_SLOTS], regions[STAGE_SLOTS];
    tl_LinkDef links[STAGE_LINKS];
    tl_Id link_ids[STAGE_LINKS];
    Barriers barriers;
} Stage;

// Prints the stage and aborts.
__attribute__((noreturn, format(printf, 2, 3))) void stage_fail(const Stage *stage, const char *format, ...);

#define EXPECT(stage, condition)                                                                             \
    ((condition) ? (void)0 : stage_fail(stage, "%s:%d: %s", __FILE__, __LINE__, #condition))

// Whether a call reported the allocation that was made to fail, and so must be made again.
bool stage_retries(Stage *stage, tl_Status status, const char *call);

#define INSIST(stage, call)                                                                                  \
    while (stage_retries(stage, call, #call)) (void)0

// Brings `barriers` up to date with the record.
void stage_list_barriers(Stage *stage);

// The least and the most that a walk along the segment may cost, taking either side of a border.
void stage_price(const Stage *stage, tl_Point a, tl_Point b, double *least, double *most);
bool stage_has_terrain(const Stage *stage);

// These ask the world, and check its answers.
void judge_paths(Stage *stage, tl_Query query, uint32_t budget);
void judge_queries(Stage *stage, double radius, tl_Point from, tl_Point to);

#endif
