// Jump Point Search (Harabor and Grastien, "Online graph pruning for pathfinding on grid maps", 2011, and
// "Improving Jump Point Search", 2014).
//
// Open ground has many equally cheap paths, which differ only in the order of their steps. This is A* over
// just one of each kind: the path that takes its diagonal steps first. Such a path has no reason to turn
// until a wall beside it ends and forces a neighbour on it, so the search jumps straight to those cells, the
// jump points, and opens nothing in between. With no diagonals, steps down and up play their part.
#include "search/cells/jps.h"

// A sweep that leads away from the goal pauses this often, so that a short path never scans a whole map.
enum { STEPS_BETWEEN_PAUSES = 16 };

// Headings as they are seen when facing east.
enum {
    AHEAD = 1 << EAST,
    HALF_TURNS = 1 << SOUTH_EAST | 1 << NORTH_EAST,
    SIDES = 1 << SOUTH | 1 << NORTH,
};

HOT_INLINE bool cuts_corners(tl_Diagonal rule) { return rule >= TL_DIAGONAL_ONE_CORNER; }

HOT_INLINE Headings sweep_headings(tl_Diagonal rule) {
    return rule == TL_DIAGONAL_NEVER ? 1 << SOUTH | 1 << NORTH : DIAGONAL_HEADINGS;
}

HOT_INLINE bool is_sweep(Heading heading, tl_Diagonal rule) { return sweep_headings(rule) >> heading & 1; }

// The moves that no path could make as cheaply without coming through this cell, because of a wall.
HOT_INLINE Headings forced_moves(Headings open, Heading heading, tl_Diagonal rule) {
    Headings walls = ~turned(open, 8 - heading);
    Headings beside = (walls >> 1 & 1 << SOUTH_EAST) | (walls << 1 & 1 << NORTH_EAST);
    Headings behind = (walls >> 1 & 1 << SOUTH) | (walls << 1 & 1 << NORTH);
    if (is_sweep(heading, rule)) return cuts_corners(rule) ? turned(behind, heading) : 0;
    if (cuts_corners(rule)) return turned(beside, heading);
    return turned(behind | ((behind >> 1 | behind << 1) & HALF_TURNS), heading);
}

HOT_INLINE Headings natural_moves(Heading heading, tl_Diagonal rule) {
    Headings branches = rule == TL_DIAGONAL_NEVER ? SIDES : HALF_TURNS;
    return turned(AHEAD | (is_sweep(heading, rule) ? branches : 0), heading);
}

static COLD void trace_jump(const CellSearch *cells, uint32_t id, Cell from, Cell to, bool found) {
    const Grid *grid = cells->frontier.grid;
    if (same_cell(from, to)) return;
    trace_line(&cells->frontier.search->tracer, TL_TRACE_JUMP, found ? TL_DETAIL_CLEAR : TL_DETAIL_BLOCKED,
               id, centre_of(grid, from), centre_of(grid, to));
}

static __attribute__((noinline)) void open_jump_point(CellSearch *cells, uint32_t parent, int32_t x,
                                                      int32_t y, Heading heading) {
    Frontier *frontier = &cells->frontier;
    Cell cell = {x, y};
    const GridNode *from = &frontier->nodes.items[parent];
    uint64_t g = from->g + open_cost(cell_of(from), cell, cells->rule);
    uint32_t id = frontier_node(frontier, cell, PAGED_SINGLY);
    if (id == NONE || !frontier_improves(frontier, id, g)) return;
    uint64_t h = cost_to_goal(cells, cell);
    frontier_open(frontier, id, cell, parent, g, cell_key(g + h, h));
    frontier->nodes.items[id].heading = (uint8_t)heading;
    if (tracing(&frontier->search->tracer)) trace_cell(cells, TL_TRACE_OPEN, id);
}

// Looks along a row or column, a window at a time, for the first jump point before a wall, and opens it.
// Returns whether it got anywhere.
HOT_INLINE bool jump(CellSearch *cells, uint32_t parent, Cell from, Heading heading) {
    int dx = heading_x(heading), dy = heading_y(heading), sign = dx + dy;
    const BitLines *lines = dx ? &cells->frontier.grid->rows : &cells->frontier.grid->columns;
    int32_t line = dx ? from.y : from.x, start = dx ? from.x : from.y, steps = 0;
    Window open, stops;
    for (;; steps += WINDOW_STEPS - 1) {
        int32_t at = start + sign * steps;
        open = window_at(lines, line, at, sign);
        Window ends = wall_ends(window_at(lines, line - 1, at, sign), sign) |
                      wall_ends(window_at(lines, line + 1, at, sign), sign);
        // A path that may cut the corner turns one cell before the wall ends.
        stops = (~open | sooner(ends, cuts_corners(cells->rule), sign)) &
                steps_between(1, WINDOW_STEPS - 1, sign);
        if (stops) break;
    }
    bool found = has_step(open, first_step(stops, sign), sign);
    steps += first_step(stops, sign) - !found;
    int32_t to_goal = sign * ((dx ? cells->goal.x : cells->goal.y) - start);
    if (UNLIKELY(line == (dx ? cells->goal.y : cells->goal.x)) && to_goal > 0 && to_goal <= steps) {
        steps = to_goal;
        found = true;
    }
    Cell to = {from.x + dx * steps, from.y + dy * steps};
    if (tracing(&cells->frontier.search->tracer)) trace_jump(cells, parent, from, to, found);
    if (found) open_jump_point(cells, parent, to.x, to.y, heading);
    return steps > 0;
}

// Jumps in each of some straight headings, and returns how many got anywhere. Written out, each heading gets
// code of its own.
static int jump_all(CellSearch *cells, uint32_t parent, int32_t x, int32_t y, Headings headings) {
    Cell from = {x, y};
    int count = 0;
    if (headings >> EAST & 1) count += jump(cells, parent, from, EAST);
    if (headings >> SOUTH & 1) count += jump(cells, parent, from, SOUTH);
    if (headings >> WEST & 1) count += jump(cells, parent, from, WEST);
    if (headings >> NORTH & 1) count += jump(cells, parent, from, NORTH);
    return count;
}

// Walks a diagonal, and jumps along both of its sides from every cell. The cells where those jumps succeed
// are intermediate jump points: they need no nodes, since what they find can be opened at once.
HOT_INLINE void sweep(CellSearch *cells, uint32_t parent, Cell from, Heading heading) {
    const Grid *grid = cells->frontier.grid;
    tl_Diagonal rule = cells->rule;
    int dx = heading_x(heading), dy = heading_y(heading);
    int sides_needed = rule == TL_DIAGONAL_NO_CORNER_CUTTING ? 2 : rule == TL_DIAGONAL_ONE_CORNER;
    Headings sides = natural_moves(heading, rule) & ~(1u << heading);
    Cell at = from;
    bool found;
    for (uint32_t steps = 1;; steps++) {
        at = (Cell){at.x + dx, at.y + dy};
        found = same_cell(at, cells->goal) ||
                (steps % STEPS_BETWEEN_PAUSES == 0 &&
                 cost_to_goal(cells, at) + steps * step_cost(heading) > cost_to_goal(cells, from));
        if (cuts_corners(rule)) {
            Headings open = open_neighbours(grid, at);
            found = found || (forced_moves(open, heading, rule) & open);
        }
        if (found || jump_all(cells, parent, at.x, at.y, sides) < sides_needed ||
            !grid_open(grid, at.x + dx, at.y + dy))
            break;
    }
    if (tracing(&cells->frontier.search->tracer)) trace_jump(cells, parent, from, at, found);
    if (found) open_jump_point(cells, parent, at.x, at.y, heading);
}

HOT_INLINE void expand(CellSearch *cells, uint32_t id) {
    GridNode node = cells->frontier.nodes.items[id];
    tl_Diagonal rule = cells->rule;
    Headings open = open_neighbours(cells->frontier.grid, cell_of(&node)), moves = allowed_moves(open, rule);
    if (node.parent != NONE)
        moves &= natural_moves(node.heading, rule) | forced_moves(open, node.heading, rule);
    jump_all(cells, id, node.x, node.y, moves & ~sweep_headings(rule));
    for (moves &= sweep_headings(rule); moves; moves &= moves - 1)
        sweep(cells, id, cell_of(&node), (Heading)__builtin_ctz(moves));
}

uint32_t jps_advance(CellSearch *cells) {
    Frontier *frontier = &cells->frontier;
    for (uint32_t id = frontier_take(frontier); id != NONE; id = frontier_take(frontier)) {
        if (tracing(&frontier->search->tracer)) trace_cell(cells, TL_TRACE_EXPAND, id);
        if (same_cell(cell_of(&frontier->nodes.items[id]), cells->goal)) return id;
        expand(cells, id);
    }
    return NONE;
}

static void step(Search *search, void *state) {
    (void)search;
    uint32_t goal = jps_advance(state);
    if (goal != NONE) cells_found(state, goal);
}

static tl_Status begin(Search *search, void *state, tl_Error *error) {
    (void)error;
    cells_begin(state, search, search->query.diagonal, PAGED_SINGLY);
    return TL_OK;
}

const Algorithm jps_algorithm = {
    .info = {.name = "jps",
             .title = "Jump Point Search",
             .variants = "",
             .worlds = TL_WORLD_GRID,
             .cells = true,
             .optimal = true},
    .meshless_on = TL_WORLD_GRID,
    .state_size = sizeof(CellSearch),
    .begin = begin,
    .step = step,
    .release = frontier_release,
};
