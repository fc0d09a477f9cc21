// The ground that a wall denies to the centre of a round unit.
#ifndef GEOMETRY_OFFSET_H
#define GEOMETRY_OFFSET_H

#include "geometry/point.h"

enum { MAX_OFFSET_POINTS = 16 };

// How far the outline round a corner may stand out, as a share of the radius: 1 / cos(11.25 degrees) - 1.
#define OFFSET_EXCESS 0.0196

// Writes a ring that starts with the wall itself and holds all within `radius` to its left. Where the wall
// turns right toward `after`, the ring also goes round that corner. Returns the number of points.
uint32_t offset_wall(Point from, Point to, Point after, double radius, Point ring[MAX_OFFSET_POINTS]);

#endif
