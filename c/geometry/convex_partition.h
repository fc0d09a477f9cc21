// Cutting a simple polygon into the fewest convex pieces, along diagonals.
#ifndef GEOMETRY_CONVEX_PARTITION_H
#define GEOMETRY_CONVEX_PARTITION_H

#include "geometry/segment.h"

// The work grows with the cube of the vertices, and the memory with their square.
enum { MAX_PARTITIONED_VERTICES = 500 };

// Whether the ring has three or more vertices, and neither crosses nor touches itself. Takes quadratic time.
bool is_simple_ring(const Points *ring);

// Appends the cuts for a simple ring of either winding. False when memory runs out.
bool partition_optimally(Memory *memory, const Points *ring, Segments *cuts);

#endif
