#include "index/ray.h"

// These are kept out of line: they are needed in many places, and seldom.

__attribute__((noinline)) double side_exactly(const Eye *eye, const Ray *ray, const Point *point) {
    if (same_point(*point, ray->through)) return 0;
    double side = orient(eye->point, ray->through, *point);
    return dot(ray->direction, minus(ray->through, eye->point)) > 0 ? side : -side;
}

__attribute__((noinline)) double side_of_face(const Face *face, const Point *point) {
    return orient(face->ends[CW], face->ends[CCW], *point);
}
