// What the files of RayScan share. The algorithm itself is in rayscan.c.
#ifndef SEARCH_RAYSCAN_RAYSCAN_H
#define SEARCH_RAYSCAN_RAYSCAN_H

#include "index/ray_index.h"
#include "search/rayscan/grid_rays.h"
#include "search/waypoints.h"

// An angled sector, of at most half a turn, that is still to be scanned one way.
typedef struct Scan {
    Ray from, to;
    Way way;
    uint32_t face;     // where `from` ends, inside the sector
    uint32_t far_face; // where `to` ends, or NONE if what lies there is known to reach across the sector
} Scan;

// An end of the path, with the faces that go on each way from it. They are NONE in open space, and the same
// in the middle of a face.
typedef struct Footing {
    Point point;
    uint32_t faces[2];
} Footing;

// A node's site is the face that leaves its corner counter-clockwise. Its `how` is the way along the outline
// that the path turns toward.
typedef struct RayScan {
    Waypoints waypoints;
    Search *search;
    const RayIndex *index; // NULL on a grid's cells
    GridRays grid_rays;
    const Faces *faces;
    Footing start, goal;

    Eye eye; // the node being expanded
    ARRAY(Scan) scans;
} RayScan;

HOT_INLINE const Face *face_at(const RayScan *r, uint32_t face) { return &r->faces->items[face]; }

// The next face along the outline. NONE when memory runs out.
HOT_INLINE uint32_t follow(RayScan *r, uint32_t face, Way way) {
    uint32_t next = face_at(r, face)->next[way];
    if (UNLIKELY(next == NONE)) {
        next = grid_rays_follow(&r->grid_rays, face, way);
        search_fits(r->search, next != NONE);
    }
    return next;
}

// outlines.c: the one place that knows whether the outlines are a grid's or a space's. These return false
// when memory runs out.
bool find_outlines(RayScan *r);
void move_eye(RayScan *r, Point point);
bool find_hits(RayScan *r, const Ray *ray, unsigned sides, uint32_t hits[2]);

// picture.c
COLD void trace_ray(RayScan *r, const Ray *ray, unsigned sides, const uint32_t hits[2]);
COLD void trace_sector(RayScan *r, tl_TraceKind kind, const Ray *from, const Ray *to, Way way);
COLD void trace_scan(RayScan *r, const Scan *scan, uint32_t last_face);

#endif
