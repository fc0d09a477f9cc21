// Rays, and the faces of obstacles that they hit.
//
// A ray is never asked what lies exactly on it. It is two rays, one a hair to each side, and each of those
// passes every vertex on one side or the other and ends on exactly one face. So grazing a corner, running
// along a wall and meeting two walls that touch all need no case of their own.
#ifndef INDEX_RAY_H
#define INDEX_RAY_H

#include "geometry/predicates.h"

// A way round the eye. It also names the side of a ray, and the end of a face in sight, that lies that way.
typedef enum Way { CW, CCW } Way;

// Which sides of a ray to follow.
enum { CW_SIDE = 1 << CW, CCW_SIDE = 1 << CCW, BOTH_SIDES = CW_SIDE | CCW_SIDE };

// A straight piece of an outline, with free space to the left of the way from ends[CW] to ends[CCW]. A wall
// with no thickness has two.
typedef struct Face {
    Point ends[2];
    uint32_t next[2]; // the face that goes on from each end, round the same piece of free space
} Face;

typedef ARRAY(Face) Faces;

// Where rays start.
typedef struct Eye {
    Point point;
    Point in_cells; // on a grid
    double doubt;   // rounding cannot make an orientation in this world wrong by more
} Eye;

// The direction is rounded. What is exact is a point on the ray's line, ahead of the eye or behind it.
typedef struct Ray {
    Point direction, through;
} Ray;

HOT_INLINE Ray ray_toward(const Eye *eye, Point point) { return (Ray){minus(point, eye->point), point}; }
HOT_INLINE Ray ray_away_from(const Eye *eye, Point point) { return (Ray){minus(eye->point, point), point}; }

NOINLINE double side_exactly(const Eye *eye, const Ray *ray, const Point *point);

// Positive when the point lies counter-clockwise of the ray's line, with an exact sign.
HOT_INLINE double side_of_ray(const Eye *eye, const Ray *ray, const Point *point) {
    double side = cross(ray->direction, minus(*point, eye->point));
    return UNLIKELY(fabs(side) <= eye->doubt) ? side_exactly(eye, ray, point) : side;
}

// Positive when the point is on the face's free side.
static inline double side_of_face(const Face *face, const Point *point) {
    return orient(face->ends[CW], face->ends[CCW], *point);
}

#endif
