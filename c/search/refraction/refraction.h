// What the parts of the search over weighted terrain share. refraction.c tells the idea.
#ifndef SEARCH_REFRACTION_REFRACTION_H
#define SEARCH_REFRACTION_REFRACTION_H

#include "geometry/bend.h"
#include "index/terrain.h"
#include "search/refraction/cell_rival.h"
#include "search/refraction/corridor.h"

// A straight way from a root to a stretch of an edge, through the edges of its parents. A source is the
// start, or the exit of a link, and has no edge to cross. Places on an edge are shares of the way along the
// lesser of its two half-edges.
typedef struct Wave {
    Bend root;
    double low, high; // the stretch that the root sees
    uint32_t edge;    // the half-edge that it leaves a triangle by; for a source, one of its own triangle
    uint32_t parent;
    uint32_t sample; // the first that it was the cheapest way to; NONE for a source
    uint32_t entry;  // for a source: the arrival at its link, or NONE
} Wave;

// A point that waves compete to reach. An edge's samples follow one another, from share 0 to share 1.
typedef struct Sample {
    double share, g;
    uint32_t winner, edge;
} Sample;

// A point that a wave may end at: a goal, a point on the rim of its disc, or the entry of a link.
typedef struct Target {
    Point point;
    uint32_t triangle, goal, hop; // one of the last two is NONE
    uint32_t next;                // in the same triangle
} Target;

typedef struct Arrival {
    double cost;
    uint32_t wave, target;
    Point end;  // the target's point, or one that is nearer on the rim of its disc
    Point bend; // the last before that
} Arrival;

// While RACING, the path is ready and the rival has yet to answer.
typedef enum Phase { SPREADING, RACING, FALLING_BACK } Phase;

typedef struct Refractor {
    Search *search;
    Terrain *terrain;
    const Triangulation *t;
    double fineness;   // about how many gaps between samples would cost as much as the whole path
    double least_cost; // of a unit of distance, by any ground or link
    double least_way;  // the straight line to the nearest goal
    Box aim;           // round the goals

    Heap open;
    ARRAY(Wave) waves;
    ARRAY(Sample) samples;
    ARRAY(Target) targets;
    // By half-edge and by triangle. An entry counts only if what it names agrees, so nothing needs clearing.
    Indices first_sample, first_target;
    ARRAY(Arrival) entries;    // at links
    ARRAY(double) entry_costs; // by hop: the least of those
    Arrival best;

    Corridor corridor;
    double cost; // of the path, once there is one
    CellRival rival;
    Phase phase;
} Refractor;

// False when memory runs out.
bool list_terrain_targets(Refractor *r);

static inline uint32_t first_target_in(const Refractor *r, uint32_t triangle) {
    uint32_t first = r->first_target.items[triangle];
    return first < r->targets.count && r->targets.items[first].triangle == triangle ? first : NONE;
}

// How near to the target's goal a path may end. It is 0 for a link.
double target_reach(const Refractor *r, const Target *target);

// Relaxes the best arrival's corridors, and gives their points to the search. Returns whether they make a
// clear path.
bool trace_back(Refractor *r);

// The cost of a unit of distance on a line through the half-edge's triangle.
double cost_along(Refractor *r, uint32_t edge, Point from, Point to);

// fallback.c. The first is false when memory runs out.
bool fallback_begin(Refractor *r);
void fallback_step(Refractor *r);

#endif
