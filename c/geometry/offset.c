// An arc is replaced by its tangents, so the outline never comes nearer than the radius. The tangents face
// the sixteen compass points, which makes it exact along both axes and at most 2% too wide between them.
#include "geometry/offset.h"

#include "geometry/predicates.h"

// Clockwise from +x.
static Point compass_point(int index) {
    static const double cosines[5] = {1, 0.9238795325112867, 0.7071067811865476, 0.3826834323650898, 0};
    Point direction = {cosines[index % 4], -cosines[4 - index % 4]};
    for (int turns = index / 4 % 4; turns > 0; turns--) direction = (Point){direction.y, -direction.x};
    return direction;
}

// Where the tangents of a unit circle that face a and b meet. Exact in the coordinate that an axis fixes.
static Point tangents_meet(Point a, Point b) {
    Point meet = times(plus(a, b), 1 / (1 + dot(a, b)));
    if (a.y == 0 || b.y == 0) meet.x = a.y == 0 ? a.x : b.x;
    if (a.x == 0 || b.x == 0) meet.y = a.x == 0 ? a.y : b.y;
    return meet;
}

uint32_t offset_wall(Point from, Point to, Point after, double radius, Point ring[MAX_OFFSET_POINTS]) {
    Point normal = left_normal(from, to), facing = normal;
    uint32_t count = 0;
    ring[count++] = to;
    ring[count++] = from;
    ring[count++] = plus(from, times(normal, radius));
    if (orient(from, to, after) < 0 || same_point(from, after)) {
        // A compass point within rounding of a wall's normal would add nothing but a sliver.
        const double apart = 0x1p-30;
        Point last = left_normal(to, after);
        int index = 0;
        while (!(cross(compass_point(index), normal) <= apart &&
                 cross(compass_point(index + 1), normal) > apart))
            index++;
        for (index++; cross(last, compass_point(index)) > apart && cross(compass_point(index), normal) > 0;
             index++) {
            ring[count++] = plus(to, times(tangents_meet(facing, compass_point(index)), radius));
            facing = compass_point(index);
        }
        ring[count++] = plus(to, times(tangents_meet(facing, last), radius));
        facing = last;
    }
    ring[count++] = plus(to, times(facing, radius));
    return count;
}
