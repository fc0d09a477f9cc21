// Lays arbitrary segments, crossing and overlapping, into a triangulation as constraints that do not cross.
//
// This is snap rounding with discs for pixels. The hot points are the segments' ends, kept exactly, and their
// crossings, rounded to a lattice. Each segment is bent through every hot point within `reach` of it. The
// result depends on the segments that are present, so removing one straightens those that it cut. The
// triangulation checks the outcome with exact predicates, and fails with TL_INCONSISTENT if two constraints
// still cross; the caller then builds again on a coarser lattice.
#ifndef WORLD_MESH_OVERLAY_H
#define WORLD_MESH_OVERLAY_H

#include "base/sort.h"
#include "geometry/bundles.h"
#include "world/mesh/nearest.h"

// A segment as it lies in the triangulation. One that has shrunk to a point still keeps that point hot.
typedef struct Stroke {
    uint64_t key;
    uint32_t from, to; // vertices; NONE in a spare stroke
    uint32_t next;     // in its group
    Indices via;       // the hot points between its ends
    bool solid, laid, queued;
} Stroke;

typedef struct Overlay {
    Memory *memory;
    Triangulation *triangulation;
    double lattice, reach;
    ARRAY(Stroke) strokes;
    Indices ends;        // by vertex: how many strokes end there, or NONE when it is not a hot point
    Bundles lines, dots; // the strokes and the hot points, by where they lie
    Indices spare_strokes;

    // How many more edges to look at for walls to adopt, before adopting all would have been cheaper. 0 once
    // they all are.
    uint32_t patience;
    Ripple ripple;

    // What the next commit has to do.
    Indices queue;    // strokes to lay
    Indices doubtful; // hot points that may have lost their reason to be

    Indices near, nearby_points;
    Keyed order;
    Point pen;           // where the last stroke was to end,
    uint32_t pen_vertex; // and its hot point; 0 after a commit
} Overlay;

enum { MAX_COARSENESS = 12 };

// The lattice's spacing: a power of two, about 2^-48 of the world's size, times 4 for each step of
// coarseness.
double lattice_spacing(Box bounds, uint32_t coarseness);

// Failures are recorded in the triangulation's status. The vertices that it already has become hot points.
// With `has_walls` it has a grid's walls too, which become strokes that cannot be removed. None of these may
// come within reach of each other.
void overlay_init(Overlay *overlay, Triangulation *triangulation, uint32_t coarseness, bool has_walls);
NOINLINE void overlay_free(Overlay *overlay);

// Adds a segment to a group of strokes, which starts as NONE.
void overlay_add(Overlay *overlay, uint32_t *group, Segment segment, uint64_t key, bool solid);
void overlay_remove(Overlay *overlay, uint32_t *group);

// Carries the additions and removals into the triangulation, and settles it.
void overlay_commit(Overlay *overlay);

// Finds whether the point is within reach of a segment that rounding has bent. False when memory runs out.
NOINLINE bool overlay_find_bend(Overlay *overlay, Point point, bool *is_bent);

// adoption.c. False when memory runs out.
bool adopt_all(Overlay *overlay);
bool adopt_near(Overlay *overlay, const Segment *segment);

#endif
