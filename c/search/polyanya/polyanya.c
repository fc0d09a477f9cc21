// Polyanya (Cui, Harabor and Grastien, "Compromise-free pathfinding on a navigation mesh", 2017).
//
// A* whose nodes are not points but intervals: stretches of a portal that are seen from a root, the last
// corner that the path turned at. Expanding a node pushes its interval across the polygon beyond. What the
// root still sees there is observable and keeps that root; what is hidden is reached by turning at the corner
// that hides it.
#include "search/polyanya/estimate.h"
#include "search/polyanya/outdone.h"

#define NOT_TRIED (NONE - 1)

enum { LONGEST_RUN = 8 };

// Root pruning: only the cheapest way to a corner may turn there. Returns the root, or NONE if it is pruned.
// One way can pass the corner in several polygons, and gets the same root each time.
uint32_t root_at_site(Polyanya *p, uint32_t parent, Point point, uint32_t site, double g) {
    uint32_t known = p->root_at.items[site];
    if (known < p->roots.count && p->roots.items[known].site == site && p->roots.items[known].g <= g)
        return p->roots.items[known].parent == parent ? known : NONE;
    if (!search_fits(p->search, array_push(p->search->memory, &p->roots, (Root){point, g, parent, site})))
        return NONE;
    return p->root_at.items[site] = p->roots.count - 1;
}

static uint32_t turn_at(Polyanya *p, uint32_t root, Point corner, uint32_t vertex) {
    const Root *from = &p->roots.items[root];
    return root_at_site(p, root, corner, vertex, from->g + distance(from->point, corner));
}

// A path can turn at an end of the interval only if that is an end of the portal too, and a corner.
uint32_t turn_right_of(Polyanya *p, const View *view) {
    const Portal *portal = &p->mesh->portals.items[view->node.portal];
    if (!(portal->flags & RIGHT_IS_CORNER) || side_of(p, view, &view->right, portal->right) != 0) return NONE;
    return turn_at(p, view->node.root, portal->right, portal->right_vertex);
}

uint32_t turn_left_of(Polyanya *p, const View *view) {
    const Portal *portal = &p->mesh->portals.items[view->node.portal];
    if (!(portal->flags & LEFT_IS_CORNER) || side_of(p, view, &view->left, portal->left) != 0) return NONE;
    return turn_at(p, view->node.root, portal->left, portal->left_vertex);
}

HOT_INLINE void generate(Polyanya *p, uint32_t root, uint32_t portal, uint32_t right, uint32_t left,
                         bool hidden) {
    Node node = {root, portal, right, left, p->search->path.generated++};
    search_fits(p->search, array_push(p->search->memory, &p->successors, node));
    if (tracing(&p->search->tracer)) trace_opened(p, node, hidden);
}

HOT_INLINE bool leads_nowhere(const Polyanya *p, const Portal *portal, bool from_wanted) {
    return is_dead_end(portal, &p->wanted, from_wanted && p->one_target);
}

// Crosses a portal that the root sees edge on.
static void turn_into(Polyanya *p, uint32_t root, uint32_t index) {
    uint32_t vertex = corner_into(&p->mesh->portals.items[index], p->roots.items[root].point);
    uint32_t corner = vertex == NONE ? NONE : turn_at(p, root, p->vertices[vertex], vertex);
    if (corner != NONE) generate(p, corner, index, UNBOUNDED, UNBOUNDED, true);
}

// Generates a whole portal for a root that lies in or on its polygon.
HOT_INLINE void see_whole(Polyanya *p, uint32_t root, uint32_t index, bool hidden) {
    const Portal *portal = &p->mesh->portals.items[index];
    uint32_t site = p->roots.items[root].site;
    if (site == portal->right_vertex || site == portal->left_vertex)
        generate(p, root, index, UNBOUNDED, UNBOUNDED, hidden);
    else if (orient(p->roots.items[root].point, portal->right, portal->left) > 0)
        generate(p, root, index, portal->right_vertex, portal->left_vertex, hidden);
    else
        turn_into(p, root, index);
}

// With no corner at the entry, a wholly hidden portal can still be reached if the ray runs along it.
HOT_INLINE void see_hidden(Polyanya *p, const View *view, const Ray *ray, uint32_t corner, uint32_t index) {
    const Portal *portal = &p->mesh->portals.items[index];
    if (corner != NONE)
        see_whole(p, corner, index, true);
    else if (side_of(p, view, ray, portal->right) == 0 && side_of(p, view, ray, portal->left) == 0)
        turn_into(p, view->node.root, index);
}

// Each of the polygon's other portals has up to three parts: hidden on the right, observable, hidden on the
// left.
HOT_INLINE void project(Polyanya *p, const View *view, uint32_t entry, bool is_wanted) {
    const Portal *portals = p->mesh->portals.items;
    uint32_t right_root = NOT_TRIED, left_root = NOT_TRIED;
    for (uint32_t index = portals[entry].next; index != entry; index = portals[index].next) {
        const Portal *portal = &portals[index];
        if (leads_nowhere(p, portal, is_wanted)) {
            if (tracing(&p->search->tracer)) trace_dead_end(p, view, index);
            continue;
        }
        bool all_right = side_of(p, view, &view->right, portal->left) <= 0;
        bool all_left = !all_right && side_of(p, view, &view->left, portal->right) >= 0;
        bool some_right = all_right || (!all_left && side_of(p, view, &view->right, portal->right) < 0);
        bool some_left = all_left || (!all_right && side_of(p, view, &view->left, portal->left) > 0);
        if (some_right && right_root == NOT_TRIED) right_root = turn_right_of(p, view);
        if (some_left && left_root == NOT_TRIED) left_root = turn_left_of(p, view);

        if (all_right || all_left) {
            see_hidden(p, view, all_right ? &view->right : &view->left, all_right ? right_root : left_root,
                       index);
            continue;
        }
        if (some_right && right_root != NONE)
            generate(p, right_root, index, portal->right_vertex, STRAIGHT_ON, true);
        generate(p, view->node.root, index, some_right ? view->node.right : portal->right_vertex,
                 some_left ? view->node.left : portal->left_vertex, false);
        if (some_left && left_root != NONE)
            generate(p, left_root, index, STRAIGHT_ON, portal->left_vertex, true);
    }
}

// Returns whether there is any point in looking farther.
HOT_INLINE bool visit(Polyanya *p, uint32_t root, const View *view, uint32_t polygon) {
    if (p->first_target.items[polygon] == NONE) return true;
    reach_targets(p, root, view, polygon);
    return !p->one_target;
}

// The start, and the exit of a link, see the whole of every polygon that they touch.
static void look_around(Polyanya *p, uint32_t root, const Place *place) {
    const Mesh *mesh = p->mesh;
    for (uint32_t edge = place->edge; edge != NONE; edge = next_polygon_of_place(mesh, place, edge)) {
        uint32_t at = polygon_at(mesh, edge);
        bool is_wanted = is_marked(&p->wanted, at);
        if (is_wanted && !visit(p, root, NULL, at)) continue;
        const Polygon *polygon = &mesh->polygons.items[at];
        for (uint32_t index = polygon->portal; index != NONE; index = next_portal(mesh, polygon, index))
            if (!leads_nowhere(p, &mesh->portals.items[index], is_wanted)) see_whole(p, root, index, false);
    }
}

HOT_INLINE void expand(Polyanya *p, Node node) {
    p->search->path.expanded++;
    if (tracing(&p->search->tracer)) trace_node(p, TL_TRACE_EXPAND, TL_DETAIL_NONE, node);
    if (UNLIKELY(node.portal == NONE)) {
        uint32_t hop = p->roots.items[node.root].site - p->mesh->triangulation->points.count;
        look_around(p, node.root, &p->search->reach.hops.items[hop].to);
        return;
    }
    const Portal *portals = p->mesh->portals.items;
    uint32_t polygon = portals[node.portal].beyond, entry = portals[node.portal].twin;
    bool is_wanted = is_marked(&p->wanted, polygon);
    if (sees_all(&node)) {
        if (is_wanted && !visit(p, node.root, NULL, polygon)) return;
        for (uint32_t index = portals[entry].next; index != entry; index = portals[index].next)
            if (!leads_nowhere(p, &portals[index], is_wanted)) see_whole(p, node.root, index, false);
    } else {
        View view = view_of(p, node);
        if (!is_wanted || visit(p, node.root, &view, polygon)) project(p, &view, entry, is_wanted);
    }
}

void open_node(Polyanya *p, Node node, double h) {
    double f = p->roots.items[node.root].g + h;
    if (f >= p->best.cost) return;
    Memory *memory = p->search->memory;
    uint32_t slot = p->spare_nodes.count ? array_pop(&p->spare_nodes) : p->nodes.count;
    if (slot < p->nodes.count)
        p->nodes.items[slot] = node;
    else if (!search_fits(p->search, array_push(memory, &p->nodes, node) &&
                                         array_reserve(memory, &p->spare_nodes, p->nodes.capacity)))
        return;
    search_fits(p->search, heap_push(memory, &p->open, heap_key(f), slot));
}

// False when no node is left that could lead to a better path.
HOT_INLINE bool take_next(Polyanya *p, Node *node) {
    // Intermediate pruning: an only successor needs no estimate and no place in the heap. Now and then it
    // gets one all the same, so that a hopeless node cannot run the length of a long corridor.
    if (p->successors.count == 1) {
        if (++p->unestimated < LONGEST_RUN) {
            *node = array_pop(&p->successors);
            return true;
        }
        // A search that has crossed the mesh several times over is following slivers round a curve.
        if (UNLIKELY(p->search->path.expanded / 2 > triangle_count(p->mesh->triangulation)))
            leap_ahead(p, p->successors.items);
    }
    for (uint32_t i = 0; i < p->successors.count; i++)
        open_node(p, p->successors.items[i], estimate(p, p->successors.items[i]));
    p->successors.count = p->unestimated = 0;
    while (p->open.count > 0 && heap_cost(p->open.items[0].key) < p->best.cost && !p->search->out_of_memory) {
        uint32_t slot = heap_pop(&p->open).item;
        p->spare_nodes.items[p->spare_nodes.count++] = slot;
        *node = p->nodes.items[slot];
        uint32_t site = p->roots.items[node->root].site;
        if ((site == NONE || p->root_at.items[site] == node->root) && !is_outdone(p, *node)) return true;
        if (tracing(&p->search->tracer)) trace_node(p, TL_TRACE_PRUNE, TL_DETAIL_DOMINATED, *node);
    }
    return false;
}

static void finish(Polyanya *p) {
    Search *search = p->search;
    if (p->best.root == NONE) {
        search_exhausted(search);
        return;
    }
    uint32_t first_hop = p->mesh->triangulation->points.count;
    search_add_point(search, p->best.point);
    for (uint32_t at = p->best.root; at != NONE && !search->out_of_memory; at = p->roots.items[at].parent) {
        const Root *root = &p->roots.items[at];
        search_add_point(search, root->point);
        if (root->site == NONE || root->site < first_hop) continue;
        const Hop *hop = &search->reach.hops.items[root->site - first_hop];
        search_add_hop(search, hop);
        search_add_point(search, hop->from.point);
    }
    search_found(search, &search->goals.items[p->best.goal]);
}

static void step(Search *search, void *state) {
    Polyanya *p = state;
    Node node = p->next;
    for (; p->has_next || take_next(p, &node); p->has_next = false) {
        if (!search_goes_on(search)) {
            p->next = node;
            p->has_next = true;
            return;
        }
        expand(p, node);
    }
    finish(p);
}

static tl_Status begin(Search *search, void *state, tl_Error *error) {
    Polyanya *p = state;
    const Triangulation *t = &search->space->triangulation;
    p->search = search;
    p->mesh = &search->space->mesh;
    p->vertices = t->points.items;
    p->doubt = orient_doubt(t->bounds);
    p->open.count = p->nodes.count = p->spare_nodes.count = p->successors.count = p->roots.count = 0;
    p->best = (Finish){.cost = INFINITY, .root = NONE};
    p->expanding = NONE;
    p->unestimated = p->leaps.count = 0;
    p->has_next = false;
    p->serial++;
    if (!array_extend(search->memory, &p->sightings, t->points.count, 0) ||
        !array_extend(search->memory, &p->root_at, t->points.count + search->reach.hops.count, 0xff) ||
        !list_targets(p) ||
        !array_push(search->memory, &p->roots, (Root){search->start.place.point, 0, NONE, NONE}))
        return out_of_memory(error);
    look_around(p, 0, &search->start.place);
    return TL_OK;
}

static void release(void *state, Memory *memory) {
    Polyanya *p = state;
    array_free(memory, &p->open);
    array_free(memory, &p->nodes);
    array_free(memory, &p->spare_nodes);
    array_free(memory, &p->successors);
    array_free(memory, &p->leaps);
    array_free(memory, &p->roots);
    array_free(memory, &p->root_at);
    array_free(memory, &p->sightings);
    array_free(memory, &p->first_target);
    array_free(memory, &p->targets);
    array_free(memory, &p->aims);
    array_free(memory, &p->lineage);
    marks_free(memory, &p->wanted);
}

const Algorithm polyanya_algorithm = {
    .info = {.name = "polyanya",
             .title = "Polyanya",
             .variants = "",
             .worlds = TL_WORLD_GRID | TL_WORLD_NAVMESH | TL_WORLD_SURFACE,
             .supports = TL_SUPPORTS_RADIUS | TL_SUPPORTS_LINKS | TL_SUPPORTS_WITHIN | TL_SUPPORTS_GOALS,
             .optimal = true},
    .state_size = sizeof(Polyanya),
    .begin = begin,
    .step = step,
    .release = release,
};
