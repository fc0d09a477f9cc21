// Jump Point Search (Harabor and Grastien, "Online graph pruning for pathfinding on grid maps", 2011, and
// "Improving Jump Point Search", 2014).
//
// Open ground has many equally cheap paths, which differ only in the order of their steps. This is A* over
// just one of each kind: the path that takes its diagonal steps first. Such a path has no reason to turn
// until a wall beside it ends and forces a neighbour on it, so the search jumps straight to those cells, the
// jump points, and opens nothing in between. With no diagonals, steps down and up play their part.
#include "search/cells/jps.h"

// A sweep that leads away from the goal pauses this often, so that a short path never scans a whole map.
enum { STEPS_BETWEEN_PAUSES = 32 };

// Headings as they are seen when facing east.
enum {
    AHEAD = 1 << EAST,
    HALF_TURNS = 1 << SOUTH_EAST | 1 << NORTH_EAST,
    SIDES = 1 << SOUTH | 1 << NORTH,
    BACK_TURNS = 1 << SOUTH_WEST | 1 << NORTH_WEST,
};

// Swings headings on either side an eighth of a turn toward the front.
HOT_INLINE Headings one_ahead(Headings headings) { return (headings & 0x0f) >> 1 | (headings & 0xf0) << 1; }

HOT_INLINE bool cuts_corners(tl_Diagonal rule) { return rule >= TL_DIAGONAL_ONE_CORNER; }

HOT_INLINE bool is_sweep(Heading heading, tl_Diagonal rule) {
    return rule == TL_DIAGONAL_NEVER ? heading == SOUTH || heading == NORTH : heading % 2;
}

// The moves that no path could make as cheaply without coming through this cell, because of a wall.
HOT_INLINE Headings forced_moves(Headings open, Heading heading, tl_Diagonal rule) {
    Headings walls = ~turned(open, 8 - heading);
    // A wall at the side forces the half turn past it, and a wall just behind that forces the turn to the
    // side.
    Headings past_walls = one_ahead(walls & SIDES), to_sides = one_ahead(walls & BACK_TURNS);
    if (cuts_corners(rule)) return turned(is_sweep(heading, rule) ? to_sides : past_walls, heading);
    return is_sweep(heading, rule) ? 0 : turned(to_sides | one_ahead(to_sides), heading);
}

// The moves that carry on a path with its diagonal steps first, where there are no walls.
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

// Ends a jump that has gone `steps` from (x, y) to a jump point or a wall, unless the goal came first.
// Returns false on learning that there is a cheaper way to (x, y) itself: to the jump point, and back.
static NOINLINE bool land(CellSearch *cells, uint32_t parent, int32_t x, int32_t y, Heading heading,
                          int32_t steps, bool found) {
    Frontier *frontier = &cells->frontier;
    int dx = heading_x(heading), dy = heading_y(heading);
    int32_t to_goal = dx ? dx * (cells->goal.x - x) : dy * (cells->goal.y - y);
    if (UNLIKELY(same_cell((Cell){x + dx * to_goal, y + dy * to_goal}, cells->goal)) && to_goal > 0 &&
        to_goal <= steps) {
        steps = to_goal;
        found = true;
    }
    Cell cell = {x + dx * steps, y + dy * steps};
    if (tracing(&frontier->search->tracer)) trace_jump(cells, parent, (Cell){x, y}, cell, found);
    uint32_t id = found ? frontier_lone_node(frontier, cell) : NONE;
    if (id == NONE) return true;
    const GridNode *from = &frontier->nodes.items[parent];
    uint64_t g = from->g + open_cost(cell_of(from), cell, cells->rule), h = cost_to_goal(cells, cell);
    if (!frontier_improves(frontier, id, g))
        return g <= frontier->nodes.items[id].g + 2 * (uint64_t)steps * step_cost(heading);
    frontier_open(frontier, id, cell, parent, g, cell_key(g + h, h));
    frontier->nodes.items[id].heading = (uint8_t)heading;
    if (tracing(&frontier->search->tracer)) trace_cell(cells, TL_TRACE_OPEN, id);
    return true;
}

// What the inner loops read. As a local copy it stays in registers.
typedef struct Jumper {
    CellSearch *cells;
    BitLines rows, columns;
    uint32_t parent;
    Cell goal;
    tl_Diagonal rule;
    bool is_traced;
} Jumper;

// What a jump shows of the cell that it starts from. A sweep adds two of these up, to count the open cells
// beside its next step; a dominated cell is on no cheapest path, so it ends the sweep whatever the other
// says.
enum { WALLED_IN = 0, WAY_OPEN = 1, DOMINATED = -2 };

// Looks along a row or column, a window at a time, for the first jump point before a wall, and opens it.
HOT_INLINE int jump(Jumper j, Cell from, bool along_row, int sign) {
    BitLines lines = along_row ? j.rows : j.columns;
    int32_t line = along_row ? from.y : from.x, start = along_row ? from.x : from.y, at = start;
    Window open, stops;
    for (;; at += sign * (WINDOW_STEPS - 1)) {
        open = window_at(&lines, line, at, sign);
        Window ends = wall_ends(window_at(&lines, line - 1, at, sign), sign) |
                      wall_ends(window_at(&lines, line + 1, at, sign), sign);
        // A path that may cut the corner turns one cell before the wall ends.
        stops = (~open | sooner(ends, cuts_corners(j.rule), sign)) & steps_between(1, WINDOW_STEPS - 1, sign);
        if (stops) break;
    }
    bool found = has_step(open, first_step(stops, sign), sign);
    int32_t steps = sign * (at - start) + first_step(stops, sign) - !found;
    Heading heading = along_row ? (sign > 0 ? EAST : WEST) : (sign > 0 ? SOUTH : NORTH);
    bool matters = found || line == (along_row ? j.goal.y : j.goal.x) || j.is_traced;
    if (matters && !land(j.cells, j.parent, from.x, from.y, heading, steps, found)) return DOMINATED;
    return steps > 0 ? WAY_OPEN : WALLED_IN;
}

HOT_INLINE bool has_forced_moves(Jumper j, Cell cell, Heading heading) {
    if (!cuts_corners(j.rule)) return false;
    Headings open = open_neighbours(j.cells->frontier.grid, cell);
    return forced_moves(open, heading, j.rule) & open;
}

// Walks a diagonal, and jumps along both of its sides from every cell. The cells where those jumps succeed
// are intermediate jump points: they need no nodes, since what they find can be opened at once.
HOT_INLINE void sweep(Jumper j, Cell from, Heading heading) {
    int dx = heading_x(heading), dy = heading_y(heading);
    int sides_needed = j.rule == TL_DIAGONAL_NO_CORNER_CUTTING ? 2 : j.rule == TL_DIAGONAL_ONE_CORNER;
    int32_t steps = 1;
    bool found;
    for (Cell at = {from.x + dx, from.y + dy};; at.x += dx, at.y += dy, steps++) {
        found =
            has_forced_moves(j, at, heading) ||
            (steps % STEPS_BETWEEN_PAUSES == 0 && (dx * (j.goal.x - at.x) < 0 || dy * (j.goal.y - at.y) < 0));
        if (found) break;
        int open_sides = jump(j, at, true, dx ? dx : 1);
        open_sides += jump(j, at, dx == 0, dx ? dy : -1);
        if (open_sides < sides_needed || !bit_at(&j.rows, at.y + dy, at.x + dx)) break;
    }
    land(j.cells, j.parent, from.x, from.y, heading, steps, found);
}

// Most of the time goes here, so each diagonal of the usual rule is compiled apart, with all its choices
// made.
HOT_INLINE void sweep_quickly(Jumper j, Cell from, Heading heading) {
    j.rule = TL_DIAGONAL_NO_CORNER_CUTTING;
    j.is_traced = false;
    switch (heading) {
    case SOUTH_EAST: sweep(j, from, SOUTH_EAST); break;
    case SOUTH_WEST: sweep(j, from, SOUTH_WEST); break;
    case NORTH_WEST: sweep(j, from, NORTH_WEST); break;
    default: sweep(j, from, NORTH_EAST);
    }
}

HOT_INLINE void expand(CellSearch *cells, uint32_t id) {
    const Grid *grid = cells->frontier.grid;
    Jumper j = {cells,
                grid->rows,
                grid->columns,
                id,
                cells->goal,
                cells->rule,
                tracing(&cells->frontier.search->tracer)};
    GridNode node = cells->frontier.nodes.items[id];
    Headings open = open_neighbours(grid, cell_of(&node)), moves = allowed_moves(open, j.rule);
    if (node.parent != NONE)
        moves &= natural_moves(node.heading, j.rule) | forced_moves(open, node.heading, j.rule);
    for (; moves; moves &= moves - 1) {
        Heading heading = (Heading)__builtin_ctz(moves);
        if (!is_sweep(heading, j.rule))
            jump(j, cell_of(&node), heading == EAST || heading == WEST, heading < WEST ? 1 : -1);
        else if (j.rule == TL_DIAGONAL_NO_CORNER_CUTTING && !j.is_traced)
            sweep_quickly(j, cell_of(&node), heading);
        else
            sweep(j, cell_of(&node), heading);
    }
}

void jps_begin(CellSearch *cells, Search *search, tl_Diagonal rule) {
    cells_begin(cells, search, rule);
    open_start(cells, frontier_lone_node(&cells->frontier, search->start.cell));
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
    jps_begin(state, search, search->query.diagonal);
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
