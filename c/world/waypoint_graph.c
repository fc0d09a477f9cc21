// A graph of the points that see each other in a world.
#include "base/sort.h"
#include "geometry/box_tree.h"
#include "tautline/query.h"
#include "world/world.h"

typedef struct Joining {
    World *graph, *world;
    double radius, max_distance;
    const Point *points;
    BoxTree earlier;
    Keyed order;
} Joining;

// Joins a point to those before it. The edges go in by the points' numbers, which is the order that breaks a
// search's ties.
static tl_Status add_point(Joining *joining, uint32_t last, tl_Error *error) {
    Memory *memory = &joining->graph->memory;
    Point point = joining->points[last];
    Box dot = {point, point}, near = box_grown(dot, joining->max_distance * (1 + 1e-9));
    const Indices *found = &joining->earlier.found;
    Keyed *order = &joining->order;
    TRY(tl_graph_put_node(joining->graph, last, (double[]){point.x, point.y, 0}, error));
    if (!box_tree_find(&joining->earlier, &near) || !box_tree_add(&joining->earlier, last, &dot) ||
        !array_reserve(memory, order, found->count))
        return out_of_memory(error);
    for (order->count = 0; order->count < found->count; order->count++)
        order->items[order->count] = (HeapEntry){found->items[order->count], found->items[order->count]};
    if (!sort_by_key(memory, order)) return out_of_memory(error);
    for (uint32_t i = 0; i < order->count; i++) {
        Point line[2] = {joining->points[order->items[i].item], point};
        bool clear = false;
        if (distance(line[0], point) <= joining->max_distance)
            TRY(tl_is_path_clear(joining->world, joining->radius, line, 2, &clear, error));
        if (clear) TRY(tl_graph_put_edge(joining->graph, order->items[i].item, last, -1, true, error));
    }
    return TL_OK;
}

tl_Status tl_graph_from_waypoints(tl_World *world, double radius, const tl_Point *points, uint32_t count,
                                  double max_distance, tl_World **graph, tl_Error *error) {
    *graph = tl_graph_create(&world->memory.allocator);
    if (!*graph) return out_of_memory(error);
    Joining joining = {*graph,       world,  radius,
                       max_distance, points, .earlier = box_tree(&(*graph)->memory, world->bounds)};
    tl_Status status = TL_OK;
    for (uint32_t i = 0; i < count && status == TL_OK; i++) status = add_point(&joining, i, error);
    box_tree_free(&joining.earlier);
    array_free(&(*graph)->memory, &joining.order);
    return world_hand_over(graph, status);
}
