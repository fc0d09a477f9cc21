#include "index/ray.h"

double side_exactly(const Eye *eye, const Ray *ray, const Point *point) {
    if (same_point(*point, ray->through)) return 0;
    double side = orient(eye->point, ray->through, *point);
    return dot(ray->direction, minus(ray->through, eye->point)) > 0 ? side : -side;
}
