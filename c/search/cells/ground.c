#include "search/cells/ground.h"

#include "world/clearance.h"

// The square root of 2, cut short so that sums of steps are exact and equally good cells truly tie.
#define DIAGONAL_LENGTH 0x1.6a09e667f4p0

tl_CellRules tl_default_cell_rules(void) {
    return (tl_CellRules){.weight = 1, .max_climb = INFINITY, .max_descent = INFINITY, .max_cost = INFINITY};
}

static uint32_t added_layers(const tl_CellRules *rules) {
    uint32_t layers = 0;
    for (int i = 0; i < TL_ADDED_LAYERS; i++) layers |= (uint32_t)(rules->layer_weights[i] > 0) << i;
    return layers;
}

static bool minds_slope(const tl_CellRules *rules) {
    return rules->climb_cost + rules->descent_cost > 0 ||
           lesser(rules->max_climb, rules->max_descent) < INFINITY;
}

uint32_t needs_of_rules(const tl_CellRules *rules) {
    bool walls = rules->size > 1 || rules->avoid_count > 0 || rules->known || rules->from_blocked;
    bool costs = rules->terrain_costs || added_layers(rules) || minds_slope(rules) || rules->turn_cost > 0 ||
                 rules->integer_costs;
    return walls * TL_SUPPORTS_WALL_RULES | costs * TL_SUPPORTS_COST_RULES |
           (rules->heuristic != TL_HEURISTIC_BEST || rules->weight != 1) * TL_SUPPORTS_HEURISTIC |
           (rules->stretch > 0) * TL_SUPPORTS_STRETCH;
}

static bool are_amounts(const double *numbers, size_t count, double most) {
    for (size_t i = 0; i < count; i++)
        if (!(numbers[i] >= 0 && numbers[i] <= most)) return false;
    return true;
}

static NOINLINE tl_Status check_rules(const World *world, const tl_CellRules *r, tl_Error *error) {
    if (!are_amounts((double[]){r->weight, r->turn_cost, r->climb_cost, r->descent_cost}, 4, 1e15) ||
        !are_amounts((double[]){r->max_climb, r->max_descent, r->max_cost}, 3, INFINITY) ||
        !are_amounts(r->layer_weights, TL_ADDED_LAYERS, 1e15) ||
        !are_amounts(r->terrain_costs, r->terrain_costs ? TL_TERRAIN_TYPES : 0, INFINITY))
        return fail(error, TL_INVALID_ARGUMENT, "a query's weights and costs must be from 0 to 1e15");
    if (r->size > TL_MAX_UNIT_SIZE)
        return fail(error, TL_TOO_LARGE, "size is %u, but the limit is %u", r->size, TL_MAX_UNIT_SIZE);
    bool is_known = (uint32_t)r->task <= TL_TASK_CHECK &&
                    (uint32_t)r->heuristic < (uint32_t)TL_HEURISTIC_CALLED + (r->estimate != NULL);
    bool suits_world =
        (world->kind == TL_WORLD_GRID || (r->size <= 1 && !r->integer_costs)) &&
        (world->kind != TL_WORLD_GRAPH || !minds_slope(r)) &&
        (r->turn_cost == 0 || (world->kind & (TL_WORLD_GRID | TL_WORLD_HEX) && r->task != TL_TASK_FIELD));
    return is_known && suits_world
               ? TL_OK
               : fail(error, TL_UNSUPPORTED, "these rules do not suit this world or task");
}

#define KEEP(array, pointer, total)                                                                          \
    (!(pointer) || (array_reserve(memory, array, (uint64_t)(total) + 1) &&                                   \
                    ((pointer) = memcpy((array)->items, pointer, (total)*ITEM_SIZE(array)))))

tl_Status ground_keep(Ground *ground, World *world, const tl_CellRules *rules, tl_Error *error) {
    Memory *memory = &world->memory;
    tl_CellRules *kept = &ground->rules;
    ground->world = world;
    *kept = rules ? *rules : tl_default_cell_rules();
    ground->added_layers = rules ? added_layers(rules) : 0;
    if (!rules) return TL_OK;
    TRY(check_rules(world, rules, error));
    if (world->kind == TL_WORLD_GRAPH) kept->known = NULL;
    if (kept->task == TL_TASK_CHECK) kept->turn_cost = 0;
    bool fits = KEEP(&ground->prices, kept->terrain_costs, (size_t)TL_TERRAIN_TYPES) &&
                KEEP(&ground->known, kept->known, tl_cell_count(world)) &&
                KEEP(&ground->avoid, kept->avoid, kept->avoid_count);
    return fits ? TL_OK : out_of_memory(error);
}

void ground_free(Ground *ground, Memory *memory) {
    numbering_free(memory, &ground->noted);
    array_free(memory, &ground->notes);
    array_free(memory, &ground->hops);
    array_free(memory, &ground->prices);
    array_free(memory, &ground->known);
    array_free(memory, &ground->avoid);
}

uint32_t ground_note(const Ground *ground, uint32_t cell, uint32_t kind) {
    const Numbering *noted = &ground->noted;
    if (noted->count == 0) return NONE;
    uint32_t serial = numbering_slot(noted, cell * NOTE_KINDS + kind)->serial;
    return serial > noted->base ? ground->notes.items[serial - noted->base - 1] : NONE;
}

bool ground_put_note(Ground *ground, uint32_t cell, uint32_t kind, uint32_t note) {
    Memory *memory = &ground->world->memory;
    if (!array_extend(memory, &ground->notes, ground->noted.count + 1, 0)) return false;
    uint32_t number = number_of(memory, &ground->noted, cell * NOTE_KINDS + kind);
    if (number != NONE) ground->notes.items[number] = note;
    return number != NONE;
}

static bool is_known(const Ground *ground, uint32_t cell) {
    return !ground->rules.known || ground->rules.known[cell];
}

static NOINLINE bool list_hops(Ground *ground) {
    for (uint32_t i = 0; i < 2 * ground->world->links.count; i++) {
        const Link *link = &ground->world->links.items[i / 2];
        CellHop hop = {link, .cells = {link->cells[i % 2], link->cells[1 - i % 2]}};
        if (!link->def.enabled || (link->def.one_way && i % 2) || !is_known(ground, hop.cells[0]) ||
            !is_known(ground, hop.cells[1]))
            continue;
        for (uint32_t side = LEAVING; side <= ENTERING; side++) {
            hop.next[side] = ground_note(ground, hop.cells[side], side);
            if (!ground_put_note(ground, hop.cells[side], side, ground->hops.count)) return false;
        }
        if (!array_push(&ground->world->memory, &ground->hops, hop)) return false;
    }
    return true;
}

// A game lists the cells of all its units, so those under the one that asks are let off.
static NOINLINE bool note_avoided(Ground *ground, Cell start) {
    const tl_CellRules *rules = &ground->rules;
    uint32_t size = rules->task == TL_TASK_FIELD ? 0 : (uint32_t)unit_span(ground) + 1;
    for (uint32_t i = 0; i < rules->avoid_count; i++) {
        if (rules->avoid[i] >= tl_cell_count(ground->world)) continue;
        Cell cell = cell_at_index(&ground->extent, rules->avoid[i]);
        if ((uint32_t)(cell.x - start.x) < size && (uint32_t)(cell.y - start.y) < size) continue;
        if (!ground_put_note(ground, rules->avoid[i], AVOIDED, 0)) return false;
    }
    return true;
}

bool ground_begin(Ground *ground, const tl_Query *query) {
    World *world = ground->world;
    const tl_CellRules *rules = &ground->rules;
    bool is_square = world->kind == TL_WORLD_GRID;
    ground->extent = world->grid;
    if (is_graph(ground))
        ground->extent =
            (Grid){.width = GRAPH_ROW, .height = (int32_t)(tl_cell_count(world) / GRAPH_ROW + 1)};
    ground->diagonal = is_square ? query->diagonal : TL_DIAGONAL_ALWAYS;
    ground->lengths[0] = rules->integer_costs ? 10 : 1;
    ground->lengths[1] = rules->integer_costs ? 14 : is_square ? DIAGONAL_LENGTH : 1;
    ground->uses_costs = has_terrain(world) && !query->ignore_costs;
    ground->has_plain_cells = !is_graph(ground) && !rules->terrain_costs && !rules->known &&
                              rules->avoid_count == 0 && !ground->added_layers;
    ground->has_plain_steps =
        !is_graph(ground) && !has_one_ways(world) && !minds_slope(rules) && rules->turn_cost == 0;
    ground->has_noted_goals = false;
    numbering_reset(&ground->noted);
    ground->hops.count = 0;
    return (world->links.count == 0 || list_hops(ground)) &&
           (rules->avoid_count == 0 || note_avoided(ground, ground_cell_at(ground, query->start))) &&
           (rules->size <= 1 || clearance_ensure(&world->clearance, &world->grid, &world->memory));
}

// For a unit that covers this one cell.
static double cost_of_cell(const Ground *ground, Cell cell) {
    const World *world = ground->world;
    const tl_CellRules *rules = &ground->rules;
    if (!grid_holds(&ground->extent, cell.x, cell.y)) return INFINITY;
    uint32_t index = index_of_cell(&ground->extent, cell);
    if (rules->avoid_count > 0 && ground_note(ground, index, AVOIDED) != NONE) return INFINITY;
    if (!is_known(ground, index)) return rules->unknown_is_blocked ? INFINITY : 1;
    if (is_graph(ground) ? index >= world->graph.nodes.count || world->graph.nodes.items[index].is.blocked
                         : !grid_open(&world->grid, cell.x, cell.y))
        return INFINITY;
    double cost = rules->terrain_costs
                      ? rules->terrain_costs[layer_byte(&world->layers.of[TL_LAYER_TERRAIN], index)]
                      : 0;
    if (cost == 0) cost = ground->uses_costs ? cell_cost(world, index) : 1;
    for (uint32_t rest = ground->added_layers; rest; rest &= rest - 1) {
        int layer = __builtin_ctz(rest);
        cost +=
            rules->layer_weights[layer] * layer_number(&world->layers.of[TL_LAYER_ADDED + layer], index, 0);
    }
    return cost;
}

// A large unit pays for the dearest cell under it. Each row's costs are found once, and spread over the
// places from which the unit would cover them.
static NOINLINE void dearest_under_unit(const Ground *ground, Cell first, int32_t side, double *costs) {
    int32_t size = (int32_t)ground->rules.size;
    double row[GRAPH_ROW + TL_MAX_UNIT_SIZE] = {0};
    memset(costs, 0, (size_t)(side * side) * sizeof *costs);
    for (int32_t y = 0; y < side + size - 1; y++) {
        for (int32_t x = 0; x < side + size - 1; x++)
            row[x] = cost_of_cell(ground, (Cell){first.x + x, first.y + y});
        for (int32_t x = 0; x < side; x++) {
            for (int32_t under = 1; under < size; under++) row[x] = greater(row[x], row[x + under]);
            for (int32_t top = y < side ? y : side - 1; top >= 0 && top > y - size; top--)
                costs[top * side + x] = greater(costs[top * side + x], row[x]);
        }
    }
}

void ground_costs(const Ground *ground, Cell first, int32_t side, double *costs) {
    const World *world = ground->world;
    uint32_t size = ground->rules.size;
    bool needs_only_room = size > 1 && ground->has_plain_cells && !ground->uses_costs;
    if (size > 1 && !needs_only_room) {
        dearest_under_unit(ground, first, side, costs);
        return;
    }
    for (int32_t y = first.y; y < first.y + side; y++) {
        for (int32_t x = first.x; x < first.x + side; x++)
            *costs++ = !needs_only_room ? cost_of_cell(ground, (Cell){x, y})
                       : clearance_at(&world->clearance, &world->grid, x, y) >= size ? 1
                                                                                     : INFINITY;
    }
}

bool ground_is_open(const Ground *ground, Cell cell) {
    double cost = INFINITY;
    ground_costs(ground, cell, 1, &cost);
    return cost < INFINITY;
}

double ground_toll(const Ground *ground, Cell from, Cell to, Heading direction) {
    const Layer *layers = ground->world->layers.of;
    const tl_CellRules *rules = &ground->rules;
    uint32_t a = index_of_cell(&ground->extent, from), b = index_of_cell(&ground->extent, to), barred = 0;
    if (is_known(ground, a))
        barred |= layer_byte(&layers[TL_LAYER_BARRED_EXITS], a) | layer_byte(&layers[TL_LAYER_ONE_WAY], a);
    if (is_known(ground, b)) barred |= layer_byte(&layers[TL_LAYER_ONE_WAY], b);
    double rise = layer_number(&layers[TL_LAYER_HEIGHT], b, 0) - layer_number(&layers[TL_LAYER_HEIGHT], a, 0);
    if (!is_known(ground, a) || !is_known(ground, b)) rise = 0;
    if (barred >> direction & 1 || rise > rules->max_climb || -rise > rules->max_descent) return INFINITY;
    return rise > 0 ? rise * rules->climb_cost : -rise * rules->descent_cost;
}

double ground_least_cost(const Ground *ground) {
    const double *prices = ground->rules.terrain_costs;
    double least = ground->uses_costs ? least_cost(ground->world) : 1;
    for (int type = 0; prices && type < TL_TERRAIN_TYPES; type++)
        if (prices[type] > 0) least = lesser(least, prices[type]);
    return ground->rules.known ? lesser(least, 1) : least;
}

Cell ground_cell_at(const Ground *ground, Point point) {
    Cell cell = {(int32_t)clamp(point.x, -0x1p29, 0x1p29), (int32_t)clamp(point.y, -0x1p29, 0x1p29)};
    return is_graph(ground) ? (Cell){cell.x % GRAPH_ROW, cell.x / GRAPH_ROW} : cell;
}

Point ground_point_of(const Ground *ground, Cell cell) {
    return is_graph(ground) ? (Point){index_of_cell(&ground->extent, cell), 0} : (Point){cell.x, cell.y};
}

Coordinates ground_coordinates(const Ground *ground, Cell cell) {
    if (!is_graph(ground)) return tiling_coordinates(ground->extent.tiling, cell);
    const tl_GraphNode *node = tl_graph_node(ground->world, index_of_cell(&ground->extent, cell));
    return node ? (Coordinates){node->position[0], node->position[1], node->position[2]}
                : (Coordinates){NAN, NAN, NAN};
}

double ground_apart(const Ground *ground, Cell a, Cell b) {
    if (!is_graph(ground)) return tiling_apart(ground->extent.tiling, a, b);
    Coordinates from = ground_coordinates(ground, a), to = ground_coordinates(ground, b);
    double x = to.x - from.x, y = to.y - from.y, z = to.z - from.z;
    return sqrt(x * x + y * y + z * z);
}

uint64_t ground_layer_edits(const Ground *ground) {
    const tl_CellRules *rules = &ground->rules;
    uint32_t used = ground->added_layers << TL_LAYER_ADDED | (uint32_t)minds_slope(rules) << TL_LAYER_HEIGHT |
                    (uint32_t)(rules->terrain_costs != NULL) << TL_LAYER_TERRAIN;
    uint64_t edits = 0;
    for (; used; used &= used - 1) edits += ground->world->layers.of[__builtin_ctz(used)].edits;
    return edits;
}
