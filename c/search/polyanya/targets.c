// What Polyanya looks for. Goals, the rims of their discs and the entries of links are all targets, listed by
// polygon, so the search itself needs to know only that a polygon holds some.
#include "search/polyanya/estimate.h"

static void want(Polyanya *p, uint32_t polygon) {
    for (; mark(&p->wanted, polygon); polygon = toward_core(p->mesh, polygon))
        p->first_target.items[polygon] = NONE;
}

static bool add_target(Polyanya *p, uint32_t polygon, Target target) {
    want(p, polygon);
    target.next = p->first_target.items[polygon];
    if (target.next < p->targets.count) {
        const Target *last = &p->targets.items[target.next];
        if (last->goal == target.goal && last->hop == target.hop && last->is_disc == target.is_disc &&
            same_point(last->point, target.point))
            return true;
    }
    p->first_target.items[polygon] = p->targets.count;
    return array_push(p->search->memory, &p->targets, target);
}

static bool add_place(Polyanya *p, const Place *place, uint32_t goal, uint32_t hop) {
    for (uint32_t edge = place->edge; edge != NONE; edge = place_next(p->mesh->triangulation, place, edge))
        if (!add_target(p, polygon_at(p->mesh, edge), (Target){place->point, goal, hop, false, NONE}))
            return false;
    return true;
}

// A hair inside the disc, so that rounding cannot leave the path's end outside it.
static double rim_radius(const Polyanya *p) {
    return greater(p->search->within - 2 * p->search->space->overlay.reach -
                       box_reach(p->search->world->bounds) * 0x1p-50,
                   0);
}

// The first and last points of a wall that are in the disc.
static bool add_rim_crossings(Polyanya *p, uint32_t goal, uint32_t wall) {
    const Triangulation *t = p->mesh->triangulation;
    Point centre = p->search->goals.items[goal].point, from = tail_of(t, wall), to = head_of(t, wall);
    double length = distance(from, to), radius = rim_radius(p);
    double middle = dot(minus(centre, from), minus(to, from)) / length,
           aside = cross(minus(centre, from), minus(to, from)) / length;
    double half = sqrt(greater(radius * radius - aside * aside, 0));
    for (int sign = -1; sign <= 1; sign += 2) {
        Place place = place_within(t, wall / 3, lerp(from, to, clamp((middle + sign * half) / length, 0, 1)));
        // In a sliver, the first valid point may be nowhere near.
        if (distance(place.point, centre) > 2 * p->search->within + box_reach(t->bounds) * 0x1p-42) continue;
        if (!add_place(p, &place, goal, NONE)) return false;
    }
    return true;
}

// The nearest point of a disc is straight toward its centre, or else where its rim meets a wall.
static NOINLINE bool add_disc(Polyanya *p, uint32_t goal) {
    const Triangulation *t = p->mesh->triangulation;
    const End *end = &p->search->goals.items[goal];
    Target disc = {end->point, goal, NONE, true, NONE};
    if (end->place.kind != PLACE_BLOCKED && !add_target(p, polygon_at(p->mesh, end->place.edge), disc))
        return false;
    Ripple *ripple = &p->search->world->ripple;
    ripple_begin(ripple, t, end->point, p->search->within);
    for (uint32_t edge = ripple_next(ripple); edge != NONE; edge = ripple_next(ripple)) {
        if (!is_open(t, edge / 3)) continue;
        if (!add_target(p, polygon_at(p->mesh, edge), disc)) return false;
        if (is_wall(t, edge) && !add_rim_crossings(p, goal, edge)) return false;
    }
    return !ripple->out_of_memory;
}

static bool add_aim(Polyanya *p, Point point, double extra) {
    p->aim_box = box_with(p->aim_box, point);
    p->least_extra = lesser(p->least_extra, extra);
    return array_push(p->search->memory, &p->aims, (Aim){point, extra});
}

static double straight_to_goal(const Search *search, Point from) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < search->goals.count; i++)
        nearest = lesser(nearest, distance(from, search->goals.items[i].point));
    return greater(nearest - search->within, 0);
}

static bool is_shortcut(const Hop *hop) { return hop->cost < distance(hop->from.point, hop->to.point); }

// A link that is cheaper than walking would make the straight line an overestimate. A path that takes such
// shortcuts has a first and a last, so it costs at least the way to the first, that one, and the cheapest
// last.
static NOINLINE bool add_hops(Polyanya *p) {
    const Search *search = p->search;
    double cheapest_last = INFINITY;
    for (uint32_t i = 0; i < search->reach.hops.count; i++) {
        const Hop *hop = &search->reach.hops.items[i];
        if (is_shortcut(hop))
            cheapest_last = lesser(cheapest_last, hop->cost + straight_to_goal(search, hop->to.point));
    }
    for (uint32_t i = 0; i < search->reach.hops.count; i++) {
        const Hop *hop = &search->reach.hops.items[i];
        if (!reaches(&search->reach, &hop->from)) continue;
        if (!add_place(p, &hop->from, NONE, i)) return false;
        if (is_shortcut(hop) &&
            !add_aim(p, hop->from.point,
                     hop->cost + lesser(straight_to_goal(search, hop->to.point), cheapest_last)))
            return false;
    }
    return true;
}

bool list_targets(Polyanya *p) {
    Search *search = p->search;
    p->targets.count = p->aims.count = 0;
    p->aim_box = EMPTY_BOX;
    p->least_extra = INFINITY;
    p->one_target = search->goals.count == 1 && search->within == 0 && search->reach.hops.count == 0;
    if (!marks_reset(search->memory, &p->wanted, p->mesh->polygons.count) ||
        !array_reserve(search->memory, &p->first_target, p->mesh->polygons.count))
        return false;
    for (uint32_t i = 0; i < search->goals.count; i++) {
        const End *goal = &search->goals.items[i];
        if (!add_aim(p, search->within > 0 ? goal->point : goal->place.point, -search->within)) return false;
        if (goal->place.kind != PLACE_BLOCKED && !add_place(p, &goal->place, i, NONE)) return false;
        if (search->within > 0 && !add_disc(p, i)) return false;
    }
    return search->reach.hops.count == 0 || add_hops(p);
}

double estimate_many(const Polyanya *p, Node node) {
    Point root = p->roots.items[node.root].point;
    if (p->aims.count > MAX_AIMS_TRIED)
        return greater(distance(root, box_clamp(p->aim_box, root)) + p->least_extra, 0);
    double least = INFINITY;
    for (uint32_t i = 0; i < p->aims.count; i++)
        least = lesser(least, through_interval(p, node, p->aims.items[i].point) + p->aims.items[i].extra);
    return greater(least, 0);
}

static void arrive(Polyanya *p, uint32_t root, const Target *target, Point point) {
    double g = p->roots.items[root].g + distance(p->roots.items[root].point, point);
    if (g >= p->best.cost) return;
    if (target->hop == NONE) {
        p->best = (Finish){g, point, root, target->goal};
        return;
    }
    const Hop *hop = &p->search->reach.hops.items[target->hop];
    uint32_t fresh = p->roots.count, site = p->mesh->triangulation->points.count + target->hop;
    if (root_at_site(p, root, hop->to.point, site, g + hop->cost) != fresh) return;
    Node node = {fresh, NONE, UNBOUNDED, UNBOUNDED, p->search->path.generated++};
    if (tracing(&p->search->tracer)) trace_opened(p, node, true);
    open_node(p, node, estimate_many(p, node));
}

// Which way a point in the polygon lies from the view: -1 hidden on the right, 1 on the left, 0 observable.
static int hidden_side(const Polyanya *p, const View *view, Point point) {
    if (!view) return 0;
    return side_of(p, view, &view->right, point) < 0 ? -1 : side_of(p, view, &view->left, point) > 0;
}

static uint32_t root_for_side(Polyanya *p, uint32_t root, const View *view, int side) {
    if (side == 0) return root;
    return side < 0 ? turn_right_of(p, view) : turn_left_of(p, view);
}

static bool polygon_holds(const Polyanya *p, uint32_t polygon, Point point) {
    Place place = place_of(p->mesh->triangulation, point);
    return place.kind != PLACE_BLOCKED && polygon_touches(p->mesh, polygon, &place);
}

// The root, and each corner that it can turn at, faces its own point of the rim.
static NOINLINE void reach_disc(Polyanya *p, uint32_t root, const View *view, uint32_t polygon,
                                const Target *disc) {
    for (int side = view ? -1 : 0; side <= (view ? 1 : 0); side++) {
        Point from = p->roots.items[root].point;
        if (side != 0) {
            const Portal *portal = &p->mesh->portals.items[view->node.portal];
            from = side < 0 ? portal->right : portal->left;
        }
        double away = distance(from, disc->point);
        Point rim = away <= p->search->within ? from : lerp(disc->point, from, rim_radius(p) / away);
        // A rim point that rounding has moved off a bounding ray is still reached, through the corner on that
        // ray.
        if ((side == 0 && hidden_side(p, view, rim) != 0) || !polygon_holds(p, polygon, rim)) continue;
        uint32_t last = root_for_side(p, root, view, side);
        if (last != NONE) arrive(p, last, disc, rim);
    }
}

void reach_targets(Polyanya *p, uint32_t root, const View *view, uint32_t polygon) {
    for (uint32_t i = p->first_target.items[polygon]; i != NONE; i = p->targets.items[i].next) {
        const Target *target = &p->targets.items[i];
        if (target->is_disc) {
            reach_disc(p, root, view, polygon, target);
            continue;
        }
        uint32_t last = root_for_side(p, root, view, hidden_side(p, view, target->point));
        if (last != NONE) arrive(p, last, target, target->point);
    }
}

COLD void leap_ahead(Polyanya *p, Node *node) {
    if (sees_all(node)) return;
    const Mesh *mesh = p->mesh;
    if (p->leaps.count == 0) {
        if (!search_fits(p->search, leaps_begin(&p->leaps, p->search->memory, mesh))) return;
        for (uint32_t i = 0; i < mesh->portals.count; i++) {
            uint32_t beyond = mesh->portals.items[i].beyond;
            if (p->leaps.items[i].next != NONE && is_marked(&p->wanted, beyond) &&
                p->first_target.items[beyond] != NONE)
                p->leaps.items[i].next = NONE;
        }
        leaps_finish(&p->leaps, mesh);
    }
    View view = view_of(p, *node);
    node->portal = leap_from(&p->leaps, mesh, node->portal, &view.root,
                             (Point[]){view.right.direction, view.left.direction});
}
