// Pruning whole intervals. A root's cone runs on far past where it is the best way. But a path may also go to
// a corner at one end of the portal, and then along it. If that is shorter to the interval's far end, it is
// shorter to all of it (Xin and Wang, "Improving Chen and Han's algorithm on the discrete geodesic problem",
// 2009).
#ifndef SEARCH_POLYANYA_OUTDONE_H
#define SEARCH_POLYANYA_OUTDONE_H

#include "search/polyanya/polyanya.h"

// `near` and `far` are the node's rays, as seen from the corner.
HOT_INLINE bool is_outdone_by(Polyanya *p, const Root *root, const Portal *portal, uint32_t corner, Point at,
                              uint32_t near, uint32_t far) {
    Sighting *known = &p->sightings.items[corner];
    double range = distance(root->point, at), g = root->g + range;
    if (known->serial != p->serial || g <= known->g) {
        if (near == corner) *known = (Sighting){g, p->serial};
        return false;
    }
    Point end = interval_end(portal, root->point, ray_of(p, root, far).direction);
    double gain = root->g + distance(root->point, end) - known->g - distance(at, end);
    // That end is rounded, and the more so the more nearly the portal is seen edge on.
    Point along = minus(portal->left, portal->right);
    double width = fabs(along.x) + fabs(along.y), area = fabs(cross(along, minus(root->point, at)));
    double doubt = 0x1p-42 * (g + width + fabs(at.x) + fabs(at.y));
    return (gain - doubt) * area > 0x1p-48 * (range + width) * (range + width) * width;
}

// Also notes the ways to the corners that the node sees.
HOT_INLINE bool is_outdone(Polyanya *p, Node node) {
    if (sees_all(&node)) return false;
    const Portal *portal = &p->mesh->portals.items[node.portal];
    const Root *root = &p->roots.items[node.root];
    return (portal->flags & RIGHT_IS_CORNER &&
            is_outdone_by(p, root, portal, portal->right_vertex, portal->right, node.right, node.left)) ||
           (portal->flags & LEFT_IS_CORNER &&
            is_outdone_by(p, root, portal, portal->left_vertex, portal->left, node.left, node.right));
}

#endif
