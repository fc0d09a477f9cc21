#include "world/world.h"

tl_World *tl_graph_create(const tl_Allocator *allocator) { return world_create(TL_WORLD_GRAPH, allocator); }

const tl_GraphNode *tl_graph_node(const tl_World *graph, uint32_t node) {
    return node < graph->graph.nodes.count ? &graph->graph.nodes.items[node].is : NULL;
}

static bool has_node(const World *world, uint32_t node) {
    const tl_GraphNode *found = tl_graph_node(world, node);
    return found && !found->removed;
}

static tl_Status unknown_node(uint32_t node, tl_Error *error) {
    return fail(error, TL_UNKNOWN_ID, "this world has no node %u", node);
}

static bool lacks_place(const tl_GraphNode *node) { return !node->removed && isnan(node->position[0]); }

// The distance between two nodes, or 1 when either has no position.
static double graph_length(const Graph *graph, uint32_t a, uint32_t b) {
    const double *from = graph->nodes.items[a].is.position, *to = graph->nodes.items[b].is.position;
    double x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];
    return isnan(x) ? 1 : sqrt(x * x + y * y + z * z);
}

static double rate_of(const Graph *graph, const GraphEdge *edge) {
    double length = graph_length(graph, edge->is.from, edge->is.to);
    return length > 0 ? edge->is.cost / length : INFINITY;
}

double graph_least_rate(Graph *graph) {
    if (graph->unplaced > 0) return 0;
    if (!least_is_known(&graph->rate)) {
        least_restart(&graph->rate);
        for (uint32_t i = 0; i < graph->edges.count; i++)
            if (graph->edges.items[i].is.from != NONE)
                least_add(&graph->rate, rate_of(graph, &graph->edges.items[i]));
    }
    return graph->rate.value < INFINITY ? graph->rate.value : 0;
}

static uint32_t *list_of(Graph *graph, const GraphEdge *edge, int side) {
    return &graph->nodes.items[side == LEAVING ? edge->is.from : edge->is.to].first[side];
}

static void append_edge(Graph *graph, GraphEdge edge) {
    for (int side = LEAVING; side <= ENTERING; side++) {
        edge.previous[side] = NONE;
        edge.next[side] = *list_of(graph, &edge, side);
        if (edge.next[side] != NONE) graph->edges.items[edge.next[side]].previous[side] = graph->edges.count;
        *list_of(graph, &edge, side) = graph->edges.count;
    }
    graph->edges.items[graph->edges.count++] = edge;
}

static void close_gaps(Graph *graph) {
    uint32_t count = graph->edges.count;
    for (uint32_t i = 0; i < graph->nodes.count; i++) memset(graph->nodes.items[i].first, 0xff, 8);
    graph->edges.count = graph->removed_edges = 0;
    for (uint32_t i = 0; i < count; i++)
        if (graph->edges.items[i].is.from != NONE) append_edge(graph, graph->edges.items[i]);
}

static void remove_edge(World *world, uint32_t id) {
    Graph *graph = &world->graph;
    GraphEdge *edge = &graph->edges.items[id];
    least_remove(&graph->rate, rate_of(graph, edge));
    for (int side = LEAVING; side <= ENTERING; side++) {
        uint32_t previous = edge->previous[side], next = edge->next[side];
        *(previous == NONE ? list_of(graph, edge, side) : &graph->edges.items[previous].next[side]) = next;
        if (next != NONE) graph->edges.items[next].previous[side] = previous;
    }
    edge->is.from = NONE;
    world->revision++;
    if (++graph->removed_edges > graph->edges.count / 2 + graph->nodes.count) close_gaps(graph);
}

// The edge is on both lists, so walking them in step ends with the shorter. A hub stays cheap to add to.
static uint32_t find_edge(const World *world, uint32_t from, uint32_t to) {
    if (!has_node(world, from) || !has_node(world, to)) return NONE;
    const GraphEdge *edges = world->graph.edges.items;
    uint32_t out = world->graph.nodes.items[from].first[LEAVING],
             in = world->graph.nodes.items[to].first[ENTERING];
    for (; out != NONE && in != NONE; out = edges[out].next[LEAVING], in = edges[in].next[ENTERING]) {
        if (edges[out].is.to == to) return out;
        if (edges[in].is.from == from) return in;
    }
    return NONE;
}

static void price(Graph *graph, GraphEdge *edge) {
    if (edge->by_length) edge->is.cost = graph_length(graph, edge->is.from, edge->is.to);
    least_add(&graph->rate, rate_of(graph, edge));
}

// Takes a node's edges out of the least rate, or puts them back at their new lengths.
static void reckon_edges(Graph *graph, uint32_t node, bool counted) {
    for (int side = LEAVING; side <= ENTERING; side++) {
        for (uint32_t id = graph->nodes.items[node].first[side]; id != NONE;) {
            GraphEdge *edge = &graph->edges.items[id];
            if (counted)
                price(graph, edge);
            else
                least_remove(&graph->rate, rate_of(graph, edge));
            id = edge->next[side];
        }
    }
}

static void replace_node(World *world, uint32_t node, tl_GraphNode replacement) {
    Graph *graph = &world->graph;
    tl_GraphNode *kept = &graph->nodes.items[node].is;
    reckon_edges(graph, node, false);
    graph->unplaced += (uint32_t)(lacks_place(&replacement) - lacks_place(kept));
    *kept = replacement;
    reckon_edges(graph, node, true);
    world->revision++;
}

static const tl_GraphNode removed_node = {{NAN, NAN, NAN}, .blocked = true, .removed = true};

tl_Status tl_graph_put_node(tl_World *graph, uint32_t node, const double *position, tl_Error *error) {
    uint32_t count = graph->graph.nodes.count;
    if (graph->kind != TL_WORLD_GRAPH || node > count) return unknown_node(node, error);
    if (node >= TL_MAX_GRAPH_NODES)
        return fail(error, TL_TOO_LARGE, "a graph may have at most %u nodes", TL_MAX_GRAPH_NODES);
    tl_GraphNode put = {{NAN, NAN, NAN},
                        .blocked = has_node(graph, node) && tl_graph_node(graph, node)->blocked};
    for (int axis = 0; position && axis < 3; axis++) {
        put.position[axis] = position[axis];
        if (!(fabs(position[axis]) <= TL_MAX_COORDINATE))
            return fail(error, TL_INVALID_ARGUMENT, "a position must be within 1e15 of zero");
    }
    if (node == count) {
        if (!array_push(&graph->memory, &graph->graph.nodes, (GraphNode){removed_node, {NONE, NONE}}))
            return out_of_memory(error);
        layers_note_wall(graph, node, true);
    }
    replace_node(graph, node, put);
    return TL_OK;
}

tl_Status tl_graph_remove_node(tl_World *graph, uint32_t node, tl_Error *error) {
    if (!has_node(graph, node)) return unknown_node(node, error);
    for (int layer = 0; layer < TL_LAYER_COUNT; layer++) tl_layer_write(graph, layer, node, 1, NULL, NULL);
    const uint32_t *first = graph->graph.nodes.items[node].first;
    for (int side = LEAVING; side <= ENTERING; side++)
        while (first[side] != NONE) remove_edge(graph, first[side]);
    replace_node(graph, node, removed_node);
    return TL_OK;
}

tl_Status tl_graph_set_blocked(tl_World *graph, uint32_t node, bool blocked, tl_Error *error) {
    if (!has_node(graph, node)) return unknown_node(node, error);
    tl_GraphNode *kept = &graph->graph.nodes.items[node].is;
    graph->revision += kept->blocked != blocked;
    kept->blocked = blocked;
    return TL_OK;
}

tl_Status tl_graph_put_edge(tl_World *graph, uint32_t from, uint32_t to, double cost, bool both_ways,
                            tl_Error *error) {
    Graph *g = &graph->graph;
    if (!has_node(graph, from) || !has_node(graph, to))
        return unknown_node(has_node(graph, from) ? to : from, error);
    if (!(cost <= 1e15)) return fail(error, TL_INVALID_ARGUMENT, "an edge's cost must be at most 1e15");
    if (!array_reserve(&graph->memory, &g->edges, g->edges.count + 2)) return out_of_memory(error);
    for (int back = 0; back <= both_ways; back++) {
        GraphEdge edge = {{cost, back ? to : from, back ? from : to}, .by_length = cost < 0};
        price(g, &edge);
        tl_graph_remove_edge(graph, edge.is.from, edge.is.to);
        append_edge(g, edge);
    }
    graph->revision++;
    return TL_OK;
}

bool tl_graph_remove_edge(tl_World *graph, uint32_t from, uint32_t to) {
    uint32_t id = find_edge(graph, from, to);
    if (id != NONE) remove_edge(graph, id);
    return id != NONE;
}

double tl_graph_edge_cost(const tl_World *graph, uint32_t from, uint32_t to) {
    uint32_t id = find_edge(graph, from, to);
    return id == NONE ? INFINITY : graph->graph.edges.items[id].is.cost;
}

const tl_GraphEdge *tl_graph_next_edge(const tl_World *graph, uint32_t node, uint32_t *cursor) {
    const Graph *g = &graph->graph;
    if (node >= g->nodes.count || *cursor > g->edges.count) return NULL;
    uint32_t id = *cursor ? g->edges.items[*cursor - 1].next[LEAVING] : g->nodes.items[node].first[LEAVING];
    if (id == NONE) return NULL;
    *cursor = id + 1;
    return &g->edges.items[id].is;
}
