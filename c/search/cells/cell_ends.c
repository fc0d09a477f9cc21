#include "search/cells/cell_ends.h"

typedef struct Resolver {
    Search *search;
    Ground *ground;
    Islands *islands; // NULL where the walls alone do not show that a cell is out of reach
    bool by_corners;
    bool any_open; // whether any goal had a cell to stand for it, within reach or not
} Resolver;

static bool can_stand(const Resolver *r, Cell cell) {
    return ground_is_open(r->ground, cell) ||
           (r->ground->rules.from_blocked && same_cell(cell, r->search->start.cell) &&
            grid_holds(&r->ground->extent, cell.x, cell.y));
}

static void add_end(const Resolver *r, Cell cell, uint32_t index) {
    End end = {.point = ground_point_of(r->ground, cell), .index = index, .cell = cell};
    end.in_cells = end.point;
    search_fits(r->search, array_push(r->search->memory, &r->search->goals, end));
}

static bool may_reach(const Resolver *r, Cell cell) {
    bool connected = true;
    Search *search = r->search;
    if (r->islands)
        search_fits(search, islands_connect(r->islands, &search->world->grid, search->memory, r->by_corners,
                                            search->start.cell, cell, &connected));
    return connected;
}

static void offer(Resolver *r, Cell cell, uint32_t index) {
    if (!can_stand(r, cell)) return;
    r->any_open = true;
    if (may_reach(r, cell)) add_end(r, cell, index);
}

// From the nearest cell that a unit covers, when it reaches `span` cells past its position.
static double apart_from_unit(const Ground *ground, Cell unit, int32_t span, Cell goal) {
    Cell nearest = {(int32_t)clamp(goal.x, unit.x, unit.x + span),
                    (int32_t)clamp(goal.y, unit.y, unit.y + span)};
    return ground_apart(ground, nearest, goal);
}

// The open cells nearest to a wanted one are gathered at the end of the search's goals.
typedef struct Nearest {
    Cell wanted;
    uint32_t index;
    uint32_t first; // where they start among the goals
    double apart;   // how far they are, or until there is one, how far they may be
    int32_t span;
} Nearest;

// Looks along a row from `x` up to `end`, away from the wanted cell. On triangles the distance may dip by one
// on the way, and never by more.
static void look_along(const Resolver *r, Nearest *n, int32_t x, int32_t end, int32_t y, int32_t sign) {
    for (Cell cell = {x, y}; sign * (end - cell.x) > 0; cell.x += sign) {
        double apart = apart_from_unit(r->ground, cell, n->span, n->wanted);
        if (apart > n->apart + 1) return;
        if (!(apart <= n->apart) || !can_stand(r, cell)) continue;
        if (apart < n->apart) r->search->goals.count = n->first;
        n->apart = apart;
        add_end(r, cell, n->index);
    }
}

static void look_in_run(const Resolver *r, Nearest *n, Run run, int32_t y) {
    int32_t x = (int32_t)clamp(n->wanted.x, run.start, run.end - 1);
    look_along(r, n, x, run.end, y, 1);
    look_along(r, n, x - 1, run.start - 1, y, -1);
}

// With `islands`, only those that the start may reach.
static void gather_nearest(const Resolver *r, Nearest *n, Islands *islands) {
    Search *search = r->search;
    const Grid *grid = &search->world->grid;
    uint32_t island =
        islands ? islands_label(islands, grid, search->memory, r->by_corners, search->start.cell) : 0;
    for (uint32_t node = 0; node < search->world->graph.nodes.count; node++)
        look_along(r, n, node % GRAPH_ROW, node % GRAPH_ROW + 1, (int32_t)(node / GRAPH_ROW), 1);
    if (is_graph(r->ground) || !search_fits(search, island != NONE)) return;
    int32_t middle = (int32_t)clamp(n->wanted.y, 0, grid->height - 1);
    for (int32_t turn = 0; turn < 2 * grid->height && turn <= 2 * (n->apart + n->span); turn++) {
        int32_t y = turn % 2 ? middle + (turn + 1) / 2 : middle - turn / 2;
        if (!grid_holds(grid, 0, y)) continue;
        if (!islands) look_in_run(r, n, (Run){0, (uint16_t)grid->width}, y);
        for (uint32_t i = islands ? islands->row_starts.items[y] : 0;
             islands && i < islands->row_starts.items[y + 1]; i++)
            if (island_of_run(islands, i) == island) look_in_run(r, n, islands->runs.items[i], y);
    }
}

static bool any_near(const Resolver *r, Cell wanted, double limit, Islands *islands) {
    Nearest n = {wanted, 0, r->search->goals.count, limit, unit_span(r->ground)};
    gather_nearest(r, &n, islands);
    bool found = r->search->goals.count > n.first;
    r->search->goals.count = n.first;
    return found;
}

static NOINLINE void offer_snapped(Resolver *r, Cell goal, uint32_t index) {
    Search *search = r->search;
    Nearest n = {goal, index, search->goals.count, search->query.snap, 0};
    gather_nearest(r, &n, NULL);
    uint32_t end = search->goals.count;
    search->goals.count = n.first;
    for (uint32_t i = n.first; i < end; i++) offer(r, search->goals.items[i].cell, index);
}

// Of equally near cells, a start takes the one toward the goal.
static NOINLINE bool snap_start(const Resolver *r) {
    Search *search = r->search;
    Cell toward =
        ground_cell_at(r->ground, search->wanted.count > 0 ? search->wanted.items[0] : search->query.start);
    gather_nearest(r, &(Nearest){search->start.cell, 0, 0, search->query.snap, 0}, NULL);
    bool found = search->goals.count > 0;
    for (double least = INFINITY; search->goals.count > 0;) {
        End end = array_pop(&search->goals);
        double apart = ground_apart(r->ground, end.cell, toward);
        if (apart <= least) search->start = end;
        least = lesser(least, apart);
    }
    return found;
}

// The places from which the unit would step onto the goal, were it open.
static NOINLINE void offer_beside(Resolver *r, Cell goal, uint32_t index) {
    const Ground *ground = r->ground;
    const Graph *graph = &ground->world->graph;
    uint32_t node = is_graph(ground) ? index_of_cell(&ground->extent, goal) : NONE;
    for (uint32_t id = node < graph->nodes.count ? graph->nodes.items[node].first[ENTERING] : NONE;
         id != NONE; id = graph->edges.items[id].next[ENTERING])
        offer(r, cell_at_index(&ground->extent, graph->edges.items[id].is.from), index);
    int32_t size = unit_span(ground) + 1;
    for (Heading heading = EAST; !is_graph(ground) && heading <= NORTH_EAST; heading++) {
        int32_t dx = heading_x(heading), dy = heading_y(heading);
        Cell cell = {goal.x + (dx < 0 ? -size : dx), goal.y + (dy < 0 ? -size : dy)};
        Headings sides = ground_is_open(ground, (Cell){cell.x - dx, cell.y}) * turned(1u << heading, 1) |
                         ground_is_open(ground, (Cell){cell.x, cell.y - dy}) * turned(1u << heading, 7);
        if (!((allowed_moves(sides | 1u << heading, ground->diagonal) &
               tiling_steps(ground->extent.tiling, goal)) >>
                  heading &
              1))
            continue;
        for (int32_t along = 0; along < (heading % 2 ? 1 : size); along++)
            offer(r, (Cell){cell.x - along * !dx, cell.y - along * !dy}, index);
    }
}

static void offer_goal(Resolver *r, Cell goal, uint32_t index) {
    Search *search = r->search;
    if (search->within > 0) {
        bool may_near = (!r->islands && can_stand(r, goal)) || any_near(r, goal, search->within, r->islands);
        if (may_near) add_end(r, goal, index);
        r->any_open = r->any_open || may_near || any_near(r, goal, search->within, NULL);
        return;
    }
    bool others_open = r->any_open;
    r->any_open = false;
    offer(r, goal, index);
    if (!r->any_open && r->ground->rules.approach) offer_beside(r, goal, index);
    if (!r->any_open && search->query.snap > 0) offer_snapped(r, goal, index);
    r->any_open |= others_open;
}

// These are the nearest cells that the walls alone would let the unit reach. Should its rules keep it from
// them all, the search runs dry and settles for the nearest that it has seen.
static NOINLINE void aim_for_closest(const Resolver *r) {
    Search *search = r->search;
    for (Nearest n = {.apart = INFINITY}; n.index < search->wanted.count; n.index++) {
        n.wanted = ground_cell_at(r->ground, search->wanted.items[n.index]);
        gather_nearest(r, &n, r->islands);
    }
    search->within = 0;
    search->is_partial = true;
}

static bool resolve_start(Resolver *r) {
    Search *search = r->search;
    World *world = search->world;
    const tl_CellRules *rules = &r->ground->rules;
    if (rules->task == TL_TASK_FIELD) return true;
    if (!can_stand(r, search->start.cell) && !(search->query.snap > 0 && snap_start(r))) return false;
    r->by_corners = r->ground->diagonal == TL_DIAGONAL_ALWAYS;
    if (world->kind == TL_WORLD_GRID && r->ground->hops.count == 0 &&
        (!rules->known || rules->unknown_is_blocked) &&
        grid_open(&world->grid, search->start.cell.x, search->start.cell.y))
        r->islands = &world->islands[r->by_corners];
    return true;
}

static bool ends_at(const Search *search, Cell cell, Cell goal) {
    const Ground *ground = &search->ground;
    return same_cell(cell, goal) ||
           (search->within > 0 && apart_from_unit(ground, cell, unit_span(ground), goal) <= search->within);
}

uint32_t goal_reached_at(const Search *search, Cell cell) {
    const Ground *ground = &search->ground;
    if (ground->has_noted_goals) return ground_note(ground, index_of_cell(&ground->extent, cell), GOAL);
    for (uint32_t i = 0; i < search->goals.count; i++)
        if (ends_at(search, cell, search->goals.items[i].cell)) return search->goals.items[i].index;
    return NONE;
}

// Notes every cell that ends the search, so that no expansion need try each goal. The first goal is noted
// last, and wins. With few goals for their range, trying each is the cheaper.
static NOINLINE void note_goals(Search *search) {
    Ground *ground = &search->ground;
    double side = search->within > 0 ? 2 * (floor(search->within) + unit_span(ground)) + 1 : 1;
    ground->has_noted_goals = search->goals.count > side &&
                              (side == 1 || search->goals.count * side * side < 0x1p24) &&
                              !(is_graph(ground) && search->within > 0);
    if (!ground->has_noted_goals) return;
    int32_t range = (int32_t)side / 2;
    for (uint32_t i = search->goals.count; i-- > 0;) {
        const End *goal = &search->goals.items[i];
        for (Cell at = {.y = goal->cell.y - range}; at.y <= goal->cell.y + range; at.y++)
            for (at.x = goal->cell.x - range; at.x <= goal->cell.x + range; at.x++)
                if (grid_holds(&ground->extent, at.x, at.y) && ends_at(search, at, goal->cell))
                    search_fits(search, ground_put_note(ground, index_of_cell(&ground->extent, at), GOAL,
                                                        goal->index));
    }
}

static void resolve_goals(Resolver *r) {
    Search *search = r->search;
    Ground *ground = r->ground;
    r->any_open = search->wanted.count == 0;
    for (uint32_t i = 0; i < search->wanted.count; i++)
        offer_goal(r, ground_cell_at(ground, search->wanted.items[i]), i);
    if (ground->rules.task == TL_TASK_FIELD) return;
    if (search->goals.count == 0 && search->query.closest && search->wanted.count > 0) aim_for_closest(r);
    if (search->goals.count > 1) note_goals(search);
    uint32_t reached = goal_reached_at(search, search->start.cell);
    if (search->goals.count == 0 && !search->is_partial)
        search_end(search, r->any_open ? TL_PATH_UNREACHABLE : TL_PATH_GOAL_BLOCKED);
    else if (reached != NONE &&
             search_fits(search, array_push(search->memory, &search->points, search->start.point)))
        search_publish(search, 0, 0, reached);
}

tl_Status resolve_cell_ends(Search *search, tl_Error *error) {
    Ground *ground = &search->ground;
    Resolver resolver = {.search = search, .ground = ground};
    if (!ground_begin(ground, &search->query)) return out_of_memory(error);
    if (search->world->graph.unplaced > 0 &&
        (search->query.closest || search->within + search->query.snap > 0))
        return fail(error, TL_UNSUPPORTED, "closest, snap and within need every node to have a position");
    if (!is_graph(ground) && search->within < 1) search->within = 0;
    Cell start = ground_cell_at(ground, search->query.start);
    search->space = NULL;
    search->start =
        (End){.point = ground_point_of(ground, start), .in_cells = {start.x, start.y}, .cell = start};
    if (!resolve_start(&resolver))
        search_end(search, TL_PATH_START_BLOCKED);
    else if (ground->rules.task == TL_TASK_PATH || ground->rules.task == TL_TASK_FIELD)
        resolve_goals(&resolver);
    return search->out_of_memory ? out_of_memory(error) : TL_OK;
}
