// A tree for finding the segments that pass near a segment.
//
// A grid of buckets would be crowded by long segments that lie side by side. Here a segment is a point in
// four dimensions, where it starts and which way it goes, and a bundle holds those that are alike in both. So
// a bundle is as slim as its segments, however long or slanted they are. Each is cut in two by the highest
// bit in which its segments differ, as in a Patricia trie, so the depth has a bound and nothing needs
// balancing.
#ifndef GEOMETRY_BUNDLES_H
#define GEOMETRY_BUNDLES_H

#include "geometry/segment.h"

typedef struct Bundle {
    Box starts, stops;  // round its segments' two ends
    uint32_t halves[2]; // in a leaf, the first of its items and how many there are
    uint32_t parent;
    uint32_t cut; // four times a bit, counted from the top, plus a dimension; NONE in a leaf
} Bundle;

typedef struct Strand {
    uint32_t from, to; // among the points
    uint32_t next, leaf;
} Strand;

typedef enum Closeness {
    SEGMENTS_MEET,
    SEGMENTS_MEET_BETWEEN_ENDS, // those that share an end need not be listed
    BOXES_MEET,
} Closeness;

// Set the first five members, and zero the rest.
typedef struct Bundles {
    Memory *memory;
    const Points *points; // that the segments join
    Box bounds;           // segments far outside them are found too, but slowly
    double margin;        // they meet if they come this near
    Closeness closeness;
    ARRAY(Bundle) tree;    // the root is first
    ARRAY(Strand) strands; // by item
    Indices spare;
    uint64_t work; // bundles and items that searches have tried
} Bundles;

// These two return false when memory runs out.
bool bundles_add(Bundles *bundles, uint32_t item, uint32_t from, uint32_t to);
// Lists the items that meet the segment, and a few more.
bool bundles_near(Bundles *bundles, const Segment *segment, Indices *items);

void bundles_remove(Bundles *bundles, uint32_t item);
void bundles_free(Bundles *bundles);

#endif
