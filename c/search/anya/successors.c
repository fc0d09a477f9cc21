// The successors of Anya's nodes.
#include "search/anya/anya.h"
#include "search/grid/scan.h"

// The row of cells that a cone crosses next.
HOT_INLINE int32_t row_beyond(int32_t line, int heading) { return line - (heading < 0); }

HOT_INLINE void generate(Anya *a, Node node, tl_TraceDetail detail) {
    node.id = a->search->path.generated++;
    if (!search_fits(a->search, array_push(a->search->memory, &a->successors, node))) return;
    if (tracing(&a->search->tracer)) trace_interval(a, TL_TRACE_OPEN, detail, &array_last(&a->successors));
}

// Two points of a ray, in the order that it passes them.
static void ray_points(const Anya *a, uint32_t root, uint32_t through, Point points[2]) {
    const Root *from = &a->roots.items[root];
    points[0] = through == STRAIGHT_ON ? a->roots.items[from->parent].point : from->point;
    points[1] =
        through == STRAIGHT_ON ? from->point : corner_at(a, through & 0xffff, (int32_t)(through >> 16));
}

static __attribute__((noinline)) Station settle_ray(const Anya *a, uint32_t root, int heading,
                                                    uint32_t through, Station station, double y) {
    Point points[2];
    ray_points(a, root, through, points);
    return settle(&a->x, station, points[heading < 0], points[heading > 0], y);
}

// Where one of a cone's rays meets the grid line at `y`.
HOT_INLINE Station follow(const Anya *a, const Node *cone, const Ray *ray, Point root, double y) {
    Station station;
    if (measure(&a->x, root.x - a->x.origin + ray->slope * fabs(y - root.y), &station) || ray->slope == 0)
        return station;
    return settle_ray(a, cone->root, cone->heading, ray->through, station, y);
}

static bool lets_goal_in(const Anya *a, uint32_t root, int heading, uint32_t through, int side) {
    if (through == UNBOUNDED) return true;
    Point points[2];
    ray_points(a, root, through, points);
    return orient(points[0], points[1], a->goal.point) * heading * side >= 0;
}

HOT_INLINE Ray ray_through(const Anya *a, Point root, int32_t x, int32_t line) {
    Point along = minus(corner_at(a, x, line), root);
    return (Ray){along.x / fabs(along.y), corner_key(x, line), 2 * x};
}

// A path turns only round a corner with one wall, and only if that wall hides something from the root.
HOT_INLINE Turn turn_for(const Ray *ray, int side, bool wall_behind, bool wall_ahead) {
    if (wall_behind) return wall_ahead ? NO_TURN : ROUND_WALL_BEHIND;
    return wall_ahead && is_at_corner(ray->at) && ray->slope * side < 0 ? ROUND_WALL_AHEAD : NO_TURN;
}

static COLD void trace_dead_end(Anya *a, Node view, int32_t first, int32_t end) {
    if (view.left.at < 2 * first) view.left.at = 2 * first;
    if (view.right.at > 2 * end) view.right.at = 2 * end;
    trace_interval(a, TL_TRACE_PRUNE, TL_DETAIL_DEAD_END, &view);
}

// Pushes a cone across the next row, between the walls on either side, and splits it at the walls beyond.
// Dead-end pruning: the parts that face a wall get no node.
static void project(Anya *a, const Node *cone, tl_TraceDetail detail) {
    Point root = a->roots.items[cone->root].point;
    int32_t row = row_beyond(cone->line, cone->heading), next_row = row + cone->heading;
    Node view = *cone;
    view.line += cone->heading;
    double y = ruler_mark(&a->y, view.line);
    view.left.at = follow(a, cone, &cone->left, root, y);
    view.right.at = follow(a, cone, &cone->right, root, y);

    int32_t low = corner_below(cone->left.at), high = corner_above(cone->right.at);
    int32_t first = corner_below(view.left.at), last = corner_above(view.right.at);
    low -= run_length(&a->rows, row, low - 1, LEFT, true, low - first);
    high += run_length(&a->rows, row, high, RIGHT, true, last - high);
    if (UNLIKELY(row == a->goal.cell.y) && low <= a->goal.cell.x && a->goal.cell.x < high &&
        lets_goal_in(a, cone->root, cone->heading, cone->left.through, LEFT) &&
        lets_goal_in(a, cone->root, cone->heading, cone->right.through, RIGHT)) {
        reach_goal(a, cone->root);
        return;
    }
    if (first < low) first = low;
    if (last > high) last = high;

    for (int32_t x = first, end; x < last; x = end) {
        bool is_open = bit_at(&a->rows, next_row, x);
        end = x + run_length(&a->rows, next_row, x, RIGHT, is_open, last - x);
        int32_t stop = end < last ? end : last;
        if (!is_open) {
            if (tracing(&a->search->tracer)) trace_dead_end(a, view, x, stop);
            continue;
        }
        Node part = view;
        if (view.left.at < 2 * x) part.left = ray_through(a, root, x, view.line);
        if (view.right.at > 2 * stop) part.right = ray_through(a, root, stop, view.line);
        part.left_turn =
            turn_for(&part.left, LEFT, part.left.at == 2 * low, !bit_at(&a->rows, next_row, x - 1));
        part.right_turn = turn_for(&part.right, RIGHT, part.right.at == 2 * high, end == stop);
        generate(a, part, detail);
    }
}

// Follows the root's own line as far as the next turning point, where a wall beside it ends.
static void project_flat(Anya *a, uint32_t root, int32_t line, Station from, int heading,
                         tl_TraceDetail detail) {
    int32_t first = heading == RIGHT ? corner_below(from) : corner_above(from) - 1, steps = 0;
    Window passable, stops;
    for (;; steps += WINDOW_STEPS) {
        Window above = window_at(&a->rows, line - 1, first + heading * steps, heading);
        Window below = window_at(&a->rows, line, first + heading * steps, heading);
        passable = passable_between(above, below, heading);
        stops = (~passable | wall_ends(above, heading) | wall_ends(below, heading)) &
                steps_between(1, WINDOW_STEPS, heading);
        if (stops) break;
    }
    steps += first_step(stops, heading);
    if (a->goal.in_cells.y == line && (uint32_t)((a->goal.cell.x - first) * heading) < (uint32_t)steps) {
        reach_goal(a, root);
        return;
    }
    Station to = 2 * (first + heading * steps + (heading == LEFT));
    Node flat = {.left.at = heading == LEFT ? to : from,
                 .right.at = heading == LEFT ? from : to,
                 .root = root,
                 .line = line,
                 .heading = (int8_t)heading,
                 .is_flat = true};
    if (has_step(passable, first_step(stops, heading), heading))
        generate(a, flat, detail);
    else if (tracing(&a->search->tracer))
        trace_interval(a, TL_TRACE_PRUNE, TL_DETAIL_DEAD_END, &flat);
}

// The cone that opens at a new root, from `inner` round to `outer` on one side of it.
HOT_INLINE void project_hidden(Anya *a, uint32_t root, int32_t line, int heading, int side, Ray inner,
                               Ray outer) {
    Node cone = {side == LEFT ? outer : inner, side == LEFT ? inner : outer, root, line,
                 .heading = (int8_t)heading};
    project(a, &cone, TL_DETAIL_HIDDEN);
}

HOT_INLINE Ray ray_along_row(int32_t x, int side) { return (Ray){side * (double)INFINITY, UNBOUNDED, 2 * x}; }
HOT_INLINE Ray ray_along_column(int32_t x, int32_t next_line) {
    return (Ray){0, corner_key(x, next_line), 2 * x};
}

static void turn_from_cone(Anya *a, const Node *cone, const Ray *ray, int side, Turn turn) {
    int32_t x = corner_below(ray->at);
    uint32_t root = turn_at(a, cone->root, x, cone->line);
    if (root == NONE) return;
    project_hidden(a, root, cone->line, cone->heading, side, (Ray){ray->slope, STRAIGHT_ON, ray->at},
                   turn == ROUND_WALL_BEHIND ? ray_along_row(x, side)
                                             : ray_along_column(x, cone->line + cone->heading));
    if (turn == ROUND_WALL_BEHIND) project_flat(a, root, cone->line, ray->at, side, TL_DETAIL_HIDDEN);
}

static void expand_flat(Anya *a, const Node *flat) {
    int32_t x = corner_below(flat->heading == LEFT ? flat->left.at : flat->right.at);
    // If a cheaper way leads to the turning point, it also leads to all that lies past it.
    uint32_t root = turn_at(a, flat->root, x, flat->line);
    if (root == NONE) return;
    project_flat(a, flat->root, flat->line, 2 * x, flat->heading, TL_DETAIL_OBSERVABLE);
    int toward_wall = bit_at(&a->rows, flat->line, x - (flat->heading == RIGHT)) ? -1 : 1;
    project_hidden(a, root, flat->line, toward_wall, flat->heading,
                   ray_along_column(x, flat->line + toward_wall), ray_along_row(x, flat->heading));
}

void expand_node(Anya *a, const Node *node) {
    if (node->is_flat) {
        expand_flat(a, node);
        return;
    }
    project(a, node, TL_DETAIL_OBSERVABLE);
    if (node->left_turn != NO_TURN) turn_from_cone(a, node, &node->left, LEFT, node->left_turn);
    if (node->right_turn != NO_TURN) turn_from_cone(a, node, &node->right, RIGHT, node->right_turn);
}

// Of the cells that the start touches, it looks into all that are open, except one across a pinch.
static bool start_faces(const Anya *a, int32_t x, int32_t y) {
    Cell own = a->search->start.cell;
    return bit_at(&a->rows, y, x) && (bit_at(&a->rows, y, own.x) || bit_at(&a->rows, own.y, x));
}

void expand_start(Anya *a) {
    Station x = station_of(a->search->start.in_cells.x), y = station_of(a->search->start.in_cells.y);
    int32_t left = corner_above(x) - 1, right = corner_below(x), top = corner_above(y) - 1,
            bottom = corner_below(y);
    for (int sign = -1; sign <= 1; sign += 2) {
        int32_t row = sign < 0 ? top : bottom, column = sign < 0 ? left : right;
        if (is_at_corner(y) && (start_faces(a, column, top) || start_faces(a, column, bottom)))
            project_flat(a, 0, bottom, x, sign, TL_DETAIL_OBSERVABLE);
        if (!start_faces(a, left, row) && !start_faces(a, right, row)) continue;
        Node all = {ray_along_row(right, LEFT), ray_along_row(right, RIGHT), 0, row + (sign < 0),
                    .heading = (int8_t)sign};
        project(a, &all, TL_DETAIL_OBSERVABLE);
    }
}
