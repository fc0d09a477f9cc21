// Arithmetic on points and boxes. It rounds, so it may measure but never decide: see predicates.h.
// "Left" and "counter-clockwise" always mean the turn from +x toward +y.
#ifndef GEOMETRY_POINT_H
#define GEOMETRY_POINT_H

#include "base/memory.h"

#include <math.h>

typedef tl_Point Point;
typedef tl_Box Box;

HOT_INLINE double lesser(double a, double b) { return b < a ? b : a; }
HOT_INLINE double greater(double a, double b) { return a < b ? b : a; }
HOT_INLINE double clamp(double value, double low, double high) { return lesser(greater(value, low), high); }

HOT_INLINE bool same_point(Point a, Point b) { return a.x == b.x && a.y == b.y; }
HOT_INLINE Point plus(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y}; }
HOT_INLINE Point minus(Point a, Point b) { return (Point){a.x - b.x, a.y - b.y}; }
HOT_INLINE Point times(Point a, double factor) { return (Point){a.x * factor, a.y * factor}; }
HOT_INLINE double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
HOT_INLINE double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
HOT_INLINE double distance_squared(Point a, Point b) { return dot(minus(a, b), minus(a, b)); }
HOT_INLINE double distance(Point a, Point b) { return sqrt(distance_squared(a, b)); }
HOT_INLINE Point lerp(Point a, Point b, double t) { return plus(a, times(minus(b, a), t)); }

// The unit vector that points to the left of the way from a to b.
static inline Point left_normal(Point a, Point b) {
    double length = distance(a, b);
    return (Point){(a.y - b.y) / length, (b.x - a.x) / length};
}

// An end is returned exactly, and so is the constant coordinate of an axis-aligned segment.
static inline Point nearest_on_segment(Point a, Point b, Point point) {
    Point along = minus(b, a);
    double ahead = dot(minus(point, a), along), length = dot(along, along);
    if (ahead <= 0) return a;
    if (ahead >= length) return b;
    if (along.x == 0) return (Point){a.x, point.y};
    if (along.y == 0) return (Point){point.x, a.y};
    return lerp(a, b, ahead / length);
}

// False for NaN too.
static inline bool in_range(Point point) {
    return fabs(point.x) <= TL_MAX_COORDINATE && fabs(point.y) <= TL_MAX_COORDINATE;
}

// Products of still smaller numbers would underflow in the exact predicates.
static inline Point without_dust(Point point) {
    return (Point){fabs(point.x) < 1e-60 ? 0 : point.x, fabs(point.y) < 1e-60 ? 0 : point.y};
}

// The same for an end, which must stay on its own side of a wall at zero.
static inline Point clear_of_zero(Point point) {
    return (Point){point.x != 0 && fabs(point.x) < 1e-100 ? copysign(1e-100, point.x) : point.x,
                   point.y != 0 && fabs(point.y) < 1e-100 ? copysign(1e-100, point.y) : point.y};
}

#define EMPTY_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline Box box_with(Box box, Point point) {
    return (Box){{lesser(box.min.x, point.x), lesser(box.min.y, point.y)},
                 {greater(box.max.x, point.x), greater(box.max.y, point.y)}};
}

static inline Box box_grown(Box box, double margin) {
    return (Box){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

HOT_INLINE bool box_holds(Box box, Point point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y;
}

static inline Point box_clamp(Box box, Point point) {
    return (Point){clamp(point.x, box.min.x, box.max.x), clamp(point.y, box.min.y, box.max.y)};
}

// The longer side.
static inline double box_extent(Box box) { return greater(box.max.x - box.min.x, box.max.y - box.min.y); }

// The largest size of any coordinate in the box.
static inline double box_reach(Box box) {
    return greater(greater(-box.min.x, box.max.x), greater(-box.min.y, box.max.y));
}

// Puts a zero between each two of 16 bits.
static inline uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

// The position along a Z-shaped curve through the box. Points that are near on it are near in the plane.
static inline uint32_t z_order(Box box, Point point) {
    Point at = times(minus(box_clamp(box, point), box.min), 65535 / box_extent(box));
    return spread_bits((uint32_t)at.y) << 1 | spread_bits((uint32_t)at.x);
}

#endif
