// The tests that decide topology. Each tries plain arithmetic first, and turns to exact arithmetic only when
// the result is too small to trust (Shewchuk, "Adaptive precision floating-point arithmetic and fast robust
// geometric predicates", 1997).
#ifndef GEOMETRY_PREDICATES_H
#define GEOMETRY_PREDICATES_H

#include "geometry/point.h"

// Rounding moves a 2x2 determinant of differences by less than this share of its two terms.
#define ORIENT_ERROR 0x1p-51

// Rounding cannot make a cross product of differences between points in this box wrong by more.
HOT_INLINE double orient_doubt(Box box) {
    return 2 * ORIENT_ERROR * (box.max.x - box.min.x) * (box.max.y - box.min.y);
}

// Use `orient`. These take plain numbers, which WebAssembly passes without going through memory.
NOINLINE double orient_exactly(double ax, double ay, double bx, double by, double cx, double cy);
NOINLINE double orient_by_call(double ax, double ay, double bx, double by, double cx, double cy);

// For the few loops that spend their time in `orient`.
HOT_INLINE double orient_inline(Point a, Point b, Point c) {
    double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
    double area = left - right;
    if (fabs(area) >= ORIENT_ERROR * (fabs(left) + fabs(right))) return area;
    return orient_exactly(a.x, a.y, b.x, b.y, c.x, c.y);
}

// Positive when c lies left of the line from a through b, negative when right, and zero when on it.
// The sign is exact. The size is about twice the triangle's area.
HOT_INLINE double orient(Point a, Point b, Point c) { return orient_by_call(a.x, a.y, b.x, b.y, c.x, c.y); }

// For three points on one line: whether b lies strictly between a and c.
static inline bool is_between(Point a, Point b, Point c) {
    if (a.x != c.x) return (a.x < b.x && b.x < c.x) || (c.x < b.x && b.x < a.x);
    return (a.y < b.y && b.y < c.y) || (c.y < b.y && b.y < a.y);
}

// Whether a path from a through b to c goes straight on.
static inline bool is_straight(Point a, Point b, Point c) {
    return orient(a, b, c) == 0 && is_between(a, b, c);
}

static inline bool opposite_signs(double a, double b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

// Whether the segments meet in one point that is inside both.
bool segments_cross(Point a, Point b, Point c, Point d);

// Whether d is inside the circle through the counter-clockwise triangle abc, beyond doubt. A doubtful case
// answers false: either diagonal of four points on a circle makes a good triangulation.
HOT_INLINE bool surely_in_circle(Point a, Point b, Point c, Point d) {
    Point u = minus(a, d), v = minus(b, d), w = minus(c, d);
    double volume = dot(u, u) * cross(v, w) + dot(v, v) * cross(w, u) + dot(w, w) * cross(u, v);
    if (volume <= 0) return false;
    double size = dot(u, u) * (fabs(v.x * w.y) + fabs(v.y * w.x)) +
                  dot(v, v) * (fabs(w.x * u.y) + fabs(w.y * u.x)) +
                  dot(w, w) * (fabs(u.x * v.y) + fabs(u.y * v.x));
    return volume > 0x1p-49 * size;
}

#endif
