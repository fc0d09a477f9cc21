#include "search/classic/chart.h"

#include "world/scan.h"

static const Node wall = {-1, INFINITY, NONE, 0};

bool chart_begin(Chart *chart, Search *search, tl_Heuristic heuristic, bool is_backward) {
    const Ground *ground = &search->ground;
    while (chart->pages.count > 1) chart->index.items[array_pop(&chart->pages).slot] = OUTSIDE;
    chart->search = search;
    chart->ground = ground;
    chart->is_backward = is_backward;
    chart->pages_across = ((uint32_t)ground->extent.width + CHART_SIDE - 1) / CHART_SIDE;
    chart->pages_a_facing =
        chart->pages_across * (((uint32_t)ground->extent.height + CHART_SIDE - 1) / CHART_SIDE);
    uint32_t slots = chart->pages_a_facing * (ground->rules.turn_cost > 0 ? FACINGS : 1);
    // The first page is only there to hold OUTSIDE.
    if (!search_fits(search, array_extend(search->memory, &chart->index, slots, OUTSIDE) &&
                                 array_extend(search->memory, &chart->pages, 1, 0) &&
                                 array_extend(search->memory, &chart->nodes, CHART_AREA, 0)))
        return false;
    chart->nodes.count = CHART_AREA;
    *node_at(chart, OUTSIDE) = wall;
    aim_begin(&chart->aim, search, heuristic, is_backward);
    search->path.optimal &= chart->aim.is_consistent;
    const Graph *graph = &search->world->graph;
    double step = graph->edges.count > 0 ? array_last(&graph->edges).is.cost : ground->lengths[0];
    bucket_queue_reset(&chart->open, step * ground_least_cost(ground));
    return true;
}

void chart_free(Chart *chart, Memory *memory) {
    array_free(memory, &chart->nodes);
    array_free(memory, &chart->pages);
    array_free(memory, &chart->index);
    array_free(memory, &chart->steps);
    array_free(memory, &chart->trail);
    bucket_queue_free(&chart->open, memory);
}

void chart_destroy(Chart *chart, Memory *memory) {
    if (chart) chart_free(chart, memory);
    memory_give(memory, chart, 1, sizeof *chart);
}

static void open_end(Chart *chart, Cell cell, uint32_t facing) {
    uint32_t id = chart_find(chart, cell, facing);
    if (id != OUTSIDE && node_at(chart, id)->g != 0)
        chart_open(chart, id, NONE, 0, chart_estimate(chart, id));
}

void chart_open_goals(Chart *chart) {
    const Search *search = chart->search;
    for (uint32_t i = 0; i < search->goals.count; i++)
        for (uint32_t facing = 0; facing < (chart->ground->rules.turn_cost > 0 ? FACINGS : 1); facing++)
            open_end(chart, search->goals.items[i].cell, facing);
}

Chart *chart_from_start(Search *search, tl_Heuristic heuristic) {
    if (!search->chart) search->chart = memory_take(search->memory, 1, sizeof(Chart));
    Chart *chart = search->chart;
    bool is_field = search->ground.rules.task == TL_TASK_FIELD;
    if (!search_fits(search, chart) || !chart_begin(chart, search, heuristic, is_field)) return NULL;
    if (is_field)
        chart_open_goals(chart);
    else
        open_end(chart, search->start.cell, UNTURNED);
    return search->out_of_memory ? NULL : chart;
}

// The usual page, straight from the grid's bits.
static void fill_plainly(const Ground *ground, Cell first, Node *nodes) {
    const Grid *grid = &ground->extent;
    const double *costs = ground->uses_costs ? ground->world->layers.of[TL_LAYER_COST].items : NULL;
    for (int32_t i = 0; i < CHART_AREA; i++) nodes[i] = wall;
    for (int32_t y = first.y; y < first.y + CHART_SIDE && y < grid->height; y++, nodes += CHART_SIDE) {
        uint32_t row = index_of_cell(grid, (Cell){first.x, y});
        for (uint32_t open = (uint16_t)window_at(&grid->rows, y, first.x, 1); open; open &= open - 1) {
            uint32_t x = (uint32_t)__builtin_ctz(open);
            nodes[x].g = INFINITY;
            nodes[x].cost = costs ? costs[row + x] : 1;
        }
    }
}

NOINLINE uint32_t chart_add_page(Chart *chart, Cell cell, uint32_t facing, uint32_t slot) {
    Search *search = chart->search;
    const Ground *ground = chart->ground;
    Page page = {{cell.x - cell.x % CHART_SIDE, cell.y - cell.y % CHART_SIDE}, facing, slot};
    uint32_t first = chart->nodes.count;
    if (!search_fits(search, array_reserve(search->memory, &chart->nodes, first + CHART_AREA) &&
                                 array_push(search->memory, &chart->pages, page)))
        return OUTSIDE;
    chart->nodes.count += CHART_AREA;
    chart->index.items[slot] = first;
    Node *nodes = node_at(chart, first);
    if (ground->has_plain_cells && ground->rules.size <= 1) {
        fill_plainly(ground, page.first, nodes);
    } else {
        double costs[CHART_AREA];
        ground_costs(ground, page.first, CHART_SIDE, costs);
        for (int i = 0; i < CHART_AREA; i++)
            nodes[i] = costs[i] < INFINITY ? (Node){INFINITY, costs[i], NONE, 0} : wall;
    }
    return first + (uint32_t)(cell.y % CHART_SIDE * CHART_SIDE + cell.x % CHART_SIDE);
}

NOINLINE uint32_t chart_find(Chart *chart, Cell cell, uint32_t facing) {
    return chart_node(chart, cell, facing);
}

void chart_reach(Chart *chart, uint32_t id, uint32_t parent, double g) {
    *node_at(chart, id) = (Node){g, node_at(chart, id)->cost, parent, 0};
    chart->search->path.generated++;
    if (tracing(&chart->search->tracer)) chart_trace(chart, TL_TRACE_OPEN, TL_DETAIL_NONE, id);
}

NOINLINE void chart_open(Chart *chart, uint32_t id, uint32_t parent, double g, double key) {
    chart_reach(chart, id, parent, g);
    search_fits(chart->search, bucket_queue_add(&chart->open, chart->search->memory, key, id));
}

void chart_close(Chart *chart, uint32_t id) {
    node_at(chart, id)->closed = 1;
    chart->search->path.expanded++;
    if (tracing(&chart->search->tracer)) chart_trace(chart, TL_TRACE_EXPAND, TL_DETAIL_NONE, id);
}

NOINLINE double chart_estimate(const Chart *chart, uint32_t id) {
    return estimate(&chart->aim, chart_cell(chart, id));
}

bool chart_is_goal(const Chart *chart, uint32_t id) {
    return goal_reached_at(chart->search, chart_cell(chart, id)) != NONE;
}

// A graph's node with no position is drawn at its number.
static Point drawn_at(const Chart *chart, uint32_t id) {
    Cell cell = chart_cell(chart, id);
    if (!is_graph(chart->ground)) return tiling_centre(&chart->ground->extent, cell);
    Coordinates position = ground_coordinates(chart->ground, cell);
    return isnan(position.x) ? ground_point_of(chart->ground, cell) : (Point){position.x, position.y};
}

void chart_trace(const Chart *chart, tl_TraceKind kind, tl_TraceDetail detail, uint32_t id) {
    // The two halves of a search have their own nodes.
    uint32_t half = chart->is_backward ? 1u << 30 : 0, parent = node_at(chart, id)->parent;
    Event event = {kind,
                   chart->is_backward ? TL_DETAIL_BACKWARD : detail,
                   id | half,
                   parent | half,
                   node_at(chart, id)->g,
                   chart_estimate(chart, id),
                   1,
                   {drawn_at(chart, id)}};
    if (parent != NONE) event.points[event.point_count++] = drawn_at(chart, parent);
    trace(&chart->search->tracer, &event);
}
