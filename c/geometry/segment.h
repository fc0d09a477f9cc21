// Straight lines between two points. A dot is a segment of no length.
#ifndef GEOMETRY_SEGMENT_H
#define GEOMETRY_SEGMENT_H

#include "geometry/point.h"

typedef struct Segment {
    Point from, to;
} Segment;

typedef ARRAY(Segment) Segments;

static inline Box box_round(const Segments *segments) {
    Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < segments->count; i++)
        box = box_with(box_with(box, segments->items[i].from), segments->items[i].to);
    return box;
}

#endif
