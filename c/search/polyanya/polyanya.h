// What the files of Polyanya share. The algorithm itself is in polyanya.c.
#ifndef SEARCH_POLYANYA_POLYANYA_H
#define SEARCH_POLYANYA_POLYANYA_H

#include "index/leaps.h"
#include "search/search.h"

// A point where a path turns, with the cheapest known way to it.
typedef struct Root {
    Point point;
    double g;
    uint32_t parent; // NONE at the start
    uint32_t site; // a vertex, or the count of vertices plus a hop for the exit of a link; NONE at the start
} Root;

// Each end of an interval is kept as the vertex that its ray passes through, so that every decision is an
// exact test on input points. Two rays need no vertex:
#define STRAIGHT_ON (NONE - 1) // goes on in the direction by which the root was reached
#define UNBOUNDED NONE         // the root is an end of the portal, and sees the whole polygon beyond

// All the paths that come straight from a root and cross a portal between two rays.
typedef struct Node {
    uint32_t root;
    uint32_t portal; // NONE for the exit of a link, which looks all round
    uint32_t right, left;
    uint32_t id; // in order of generation
} Node;

typedef struct Ray {
    Point from, through;
    Point direction;
} Ray;

// A node made ready for expansion.
typedef struct View {
    Node node;
    Point root;
    Ray right, left;
} View;

// A point that a path may end at, or where it may take a link, listed with a polygon that holds it.
typedef struct Target {
    Point point;
    uint32_t goal, hop; // one of the two is NONE
    bool is_disc;       // stands for the point on the rim of the goal's disc that faces the root
    uint32_t next;      // in the same polygon
} Target;

// From here, reaching a goal costs at least `extra`.
typedef struct Aim {
    Point point;
    double extra;
} Aim;

typedef struct Finish {
    double cost;
    Point point;
    uint32_t root, goal;
} Finish;

// The shortest way yet seen to a corner, whether or not it turns there. It counts only in its own query.
typedef struct Sighting {
    double g;
    uint64_t serial;
} Sighting;

typedef struct Lineage {
    uint32_t parent;
    bool hidden;
} Lineage;

typedef struct Polyanya {
    Search *search;
    const Mesh *mesh;
    const Point *vertices;
    double doubt; // rounding cannot make an orientation in this mesh wrong by more

    Heap open;
    ARRAY(Node) nodes;
    Indices spare_nodes;
    ARRAY(Node) successors; // of the node last expanded
    uint32_t unestimated;   // how many only successors have been expanded in a row
    Leaps leaps;            // empty until the search has grown long
    Node next;              // taken, when the last step's budget ran out
    bool has_next;
    ARRAY(Root) roots;
    Indices root_at; // by site: the best root there, if that root agrees. So nothing needs clearing.
    ARRAY(Sighting) sightings; // by vertex
    uint64_t serial;           // of this query

    bool one_target;      // one goal, no disc and no links: the usual case, which has shortcuts
    Marks wanted;         // polygons that hold a target, or lie in a pocket on the way to one
    Indices first_target; // by wanted polygon
    ARRAY(Target) targets;
    ARRAY(Aim) aims;
    Box aim_box; // round the aims, for when there are too many to try each
    double least_extra;
    Finish best;

    ARRAY(Lineage) lineage; // by node id, while tracing
    uint32_t expanding;
} Polyanya;

// Positive when the point is left of the ray, with an exact sign.
HOT_INLINE double side_of(const Polyanya *p, const View *view, const Ray *ray, Point point) {
    double side = cross(ray->direction, minus(point, view->root));
    if (fabs(side) > p->doubt || same_point(point, ray->through)) return side;
    return orient(ray->from, ray->through, point);
}

HOT_INLINE Ray ray_of(const Polyanya *p, const Root *root, uint32_t vertex) {
    Point from = vertex == STRAIGHT_ON ? p->roots.items[root->parent].point : root->point;
    Point through = vertex == STRAIGHT_ON ? root->point : p->vertices[vertex];
    return (Ray){from, through, minus(through, from)};
}

HOT_INLINE bool sees_all(const Node *node) { return node->right == UNBOUNDED; }

// For a node that does not see all.
HOT_INLINE View view_of(const Polyanya *p, Node node) {
    const Root *root = &p->roots.items[node.root];
    return (View){node, root->point, ray_of(p, root, node.right), ray_of(p, root, node.left)};
}

// Where a ray crosses a portal. This is rounded, so it serves only the heuristic and the picture.
HOT_INLINE Point interval_end(const Portal *portal, Point root, Point direction) {
    Point along = minus(portal->left, portal->right);
    double share = cross(direction, minus(root, portal->right)) / cross(direction, along);
    return plus(portal->right, times(along, share > 0 ? lesser(share, 1) : 0));
}

// polyanya.c
uint32_t root_at_site(Polyanya *p, uint32_t parent, Point point, uint32_t site, double g);
uint32_t turn_right_of(Polyanya *p, const View *view);
uint32_t turn_left_of(Polyanya *p, const View *view);
void open_node(Polyanya *p, Node node, double h);

// targets.c
bool list_targets(Polyanya *p);
// `view` is NULL when the root sees the whole polygon.
void reach_targets(Polyanya *p, uint32_t root, const View *view, uint32_t polygon);
// Carries a node on through the portals that it crosses whole, short of any polygon with a target.
void leap_ahead(Polyanya *p, Node *node);

// picture.c
COLD void trace_opened(Polyanya *p, Node node, bool hidden);
COLD void trace_node(Polyanya *p, tl_TraceKind kind, tl_TraceDetail detail, Node node);
COLD void trace_dead_end(Polyanya *p, const View *view, uint32_t portal);

#endif
