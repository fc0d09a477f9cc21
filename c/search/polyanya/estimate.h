// Polyanya's heuristic: the length of the shortest line from a node's root, through its interval, to the
// goal.
#ifndef SEARCH_POLYANYA_ESTIMATE_H
#define SEARCH_POLYANYA_ESTIMATE_H

#include "search/polyanya/polyanya.h"

enum { MAX_AIMS_TRIED = 16 };

HOT_INLINE double through_interval(const Polyanya *p, Node node, Point goal) {
    Point root = p->roots.items[node.root].point;
    if (sees_all(&node)) return distance(root, goal);
    const Portal *portal = &p->mesh->portals.items[node.portal];
    Point along = minus(portal->left, portal->right);
    // Seen nearly edge on, the interval's ends cannot be computed well enough to promise a lower bound.
    if (cross(along, minus(root, portal->right)) < 0x1p20 * p->doubt) return distance(root, goal);

    // A goal on the root's side is as far, by way of the interval, as its mirror image.
    double height = greater(cross(along, minus(goal, portal->right)), 0);
    Point beyond = plus(goal, times((Point){along.y, -along.x}, 2 * height / dot(along, along)));
    View view = view_of(p, node);
    bool is_right = cross(view.right.direction, minus(beyond, root)) < 0;
    if (!is_right && cross(view.left.direction, minus(beyond, root)) <= 0) return distance(root, beyond);
    Point end = interval_end(portal, root, is_right ? view.right.direction : view.left.direction);
    return distance(root, end) + distance(end, goal);
}

double estimate_many(const Polyanya *p, Node node);

HOT_INLINE double estimate(const Polyanya *p, Node node) {
    return p->one_target ? through_interval(p, node, p->aims.items[0].point) : estimate_many(p, node);
}

#endif
