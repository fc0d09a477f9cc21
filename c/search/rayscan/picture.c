// RayScan's rays, sectors and scans as trace events.
#include "search/rayscan/rayscan.h"

// Where a ray meets a face that it hits. This is rounded, so it serves only the picture.
static Point meeting(const RayScan *r, const Ray *ray, uint32_t hit) {
    const Face *face = face_at(r, hit);
    double before = -side_of_ray(&r->eye, ray, &face->ends[CW]),
           after = side_of_ray(&r->eye, ray, &face->ends[CCW]);
    return lerp(face->ends[CW], face->ends[CCW], before / (before + after));
}

// The ray is drawn as far as either side gets. One that only leads away from a point aims at nothing, and so
// is never clear.
void trace_ray(RayScan *r, const Ray *ray, unsigned sides, const uint32_t hits[2]) {
    Point eye = r->eye.point, stop = eye;
    bool is_aimed = dot(ray->direction, minus(ray->through, eye)) > 0, clear = false;
    for (Way side = CW; side <= CCW; side++) {
        if (!(sides >> side & 1)) continue;
        Point end = meeting(r, ray, hits[side]);
        if (distance_squared(eye, end) > distance_squared(eye, stop)) stop = end;
        clear |= is_aimed && side_of_face(face_at(r, hits[side]), &ray->through) >= 0;
    }
    if (clear && same_point(ray->through, r->goal.point)) stop = r->goal.point;
    trace_line(&r->search->tracer, TL_TRACE_RAY, clear ? TL_DETAIL_CLEAR : TL_DETAIL_BLOCKED,
               r->waypoints.current, eye, stop);
}

void trace_sector(RayScan *r, tl_TraceKind kind, const Ray *from, const Ray *to, Way way) {
    Event event = {kind, TL_DETAIL_NONE,   r->waypoints.current,
                   NONE, .point_count = 3, .points = {r->eye.point}};
    event.points[1 + !way] = plus(r->eye.point, from->direction);
    event.points[1 + way] = plus(r->eye.point, to->direction);
    trace(&r->search->tracer, &event);
}

void trace_scan(RayScan *r, const Scan *scan, uint32_t last_face) {
    trace_sector(r, TL_TRACE_SECTOR, &scan->from, &scan->to, scan->way);
    Point from = meeting(r, &scan->from, scan->face);
    for (uint32_t face = scan->face;; face = face_at(r, face)->next[scan->way]) {
        Point to = face_at(r, face)->ends[scan->way];
        trace_line(&r->search->tracer, TL_TRACE_SCAN,
                   scan->way == CW ? TL_DETAIL_CLOCKWISE : TL_DETAIL_COUNTER_CLOCKWISE, r->waypoints.current,
                   from, to);
        if (face == last_face) return;
        from = to;
    }
}
