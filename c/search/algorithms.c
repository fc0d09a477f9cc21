// The table of algorithms, and the choice that 'auto' makes from it.
#include "search/cells/flood.h"
#include "search/solid.h"

extern const Algorithm hubs_algorithm, polyanya_algorithm, anya_algorithm, rayscan_algorithm,
    visibility_algorithm, theta_algorithm, lazy_theta_algorithm, string_pull_algorithm, funnel_algorithm,
    jps_algorithm, astar_algorithm, dijkstra_algorithm, bfs_algorithm, dfs_algorithm, greedy_algorithm,
    beam_algorithm, bidirectional_algorithm, idastar_algorithm, pra_algorithm, refraction_algorithm;

// 'auto' takes the first row that can answer a query, so the fastest exact ones come first.
static const Algorithm *const table[] = {
    // clang-format off
    &hubs_algorithm,
    &polyanya_algorithm,
    &anya_algorithm,
    &rayscan_algorithm,
    &visibility_algorithm,
    &theta_algorithm,
    &lazy_theta_algorithm,
    &string_pull_algorithm,
    &funnel_algorithm,
    &refraction_algorithm,
    &jps_algorithm,
    &astar_algorithm,
    &dijkstra_algorithm,
    &bidirectional_algorithm,
    &idastar_algorithm,
    &bfs_algorithm,
    &dfs_algorithm,
    &greedy_algorithm,
    &beam_algorithm,
    &pra_algorithm,
    // These stand in for those above.
    &flight_algorithm,
    &flood_algorithm,
    &canonical_field_algorithm,
    // clang-format on
};

enum { ROW_COUNT = sizeof table / sizeof(const Algorithm *) };
enum { FLIGHT_ROW = ROW_COUNT - 3, FLOOD_ROW, CANONICAL_FIELD_ROW, NAMED_ROWS = FLIGHT_ROW };
_Static_assert((int)ROW_COUNT <= (int)MAX_ALGORITHMS, "a search has a slot for each row");

const Algorithm *algorithm_at(uint32_t row) { return row < ROW_COUNT ? table[row] : NULL; }

uint32_t engine_for(const Search *search) {
    if (search->world->kind == TL_WORLD_VOXEL) return FLIGHT_ROW;
    if (!search->query.rules || search->query.rules->task == TL_TASK_PATH) return search->algorithm;
    return suits_canonical_field(search) ? CANONICAL_FIELD_ROW : FLOOD_ROW;
}

const tl_AlgorithmInfo *tl_algorithm(uint32_t index) {
    return index < NAMED_ROWS ? &table[index]->info : NULL;
}

uint32_t tl_algorithm_named(const char *name) {
    for (uint32_t row = 0; tl_algorithm(row); row++)
        if (strcmp(tl_algorithm(row)->name, name) == 0) return row;
    return TL_AUTO;
}

static uint32_t needs_of(const World *world, const tl_Query *query) {
    uint32_t needs = (query->radius > 0 ? TL_SUPPORTS_RADIUS : 0) |
                     (query->within > 0 ? TL_SUPPORTS_WITHIN : 0) |
                     (query->goals && query->goal_count != 1 ? TL_SUPPORTS_GOALS : 0) |
                     (has_terrain(world) && !query->ignore_costs ? TL_SUPPORTS_COSTS : 0) |
                     (has_one_ways(world) ? TL_SUPPORTS_ONE_WAYS : 0);
    if (query->rules) needs |= needs_of_rules(query->rules);
    for (uint32_t i = 0; i < world->links.count; i++)
        if (world->links.items[i].def.enabled) return needs | TL_SUPPORTS_LINKS;
    return needs;
}

// What the query asks that the algorithm cannot give, or NULL.
static const char *shortfall(const tl_AlgorithmInfo *info, const World *world, const tl_Query *query,
                             uint32_t needs) {
    static const char *const features[] = {"honour a radius",
                                           "follow links",
                                           "stop within a distance",
                                           "seek many goals",
                                           "honour terrain costs",
                                           "honour one-way cells",
                                           "honour size, avoid, known or fromBlocked",
                                           "honour a query's own costs",
                                           "use a heuristic or a weight",
                                           "refine a stretch"};
    if (info->cells != query->cells) return query->cells ? "find a cell path" : "find an any-angle path";
    if (!(info->worlds & world->kind))
        return world->kind == TL_WORLD_GRID      ? "search a grid"
               : world->kind == TL_WORLD_NAVMESH ? "search a navmesh"
                                                 : "search this kind of world";
    uint32_t missing = needs & ~info->supports;
    return missing ? features[__builtin_ctz(missing)] : NULL;
}

static uint32_t variant_count(const tl_AlgorithmInfo *info) {
    uint32_t count = 1;
    for (const char *at = info->variants; *at; at++) count += *at == ' ';
    return count;
}

// A grid with too many corners for a mesh goes to one that needs none.
static bool is_at_hand(const Algorithm *algorithm, World *world, const tl_Query *query) {
    if (algorithm->is_ready) return algorithm->is_ready(world, query);
    return query->cells || algorithm->meshless_on & world->kind || !is_too_intricate(world);
}

tl_Status choose_algorithm(World *world, const tl_Query *query, uint32_t *row, tl_Error *error) {
    uint32_t needs = needs_of(world, query);
    if (query->rules && query->rules->task != TL_TASK_PATH && world->kind & CELL_WORLDS) {
        *row = tl_algorithm_named("dijkstra");
        return TL_OK;
    }
    if (query->algorithm == TL_AUTO) {
        for (*row = 0; *row < NAMED_ROWS; ++*row) {
            const Algorithm *algorithm = algorithm_at(*row);
            if (!shortfall(&algorithm->info, world, query, needs) && is_at_hand(algorithm, world, query))
                return TL_OK;
        }
        if (!query->cells && !(needs & TL_SUPPORTS_ONE_WAYS) && is_too_intricate(world))
            return check_point_count(UINT64_MAX, error);
        return fail(error, TL_UNSUPPORTED,
                    needs & TL_SUPPORTS_ONE_WAYS && !query->cells
                        ? "no any-angle algorithm can honour one-way cells; find a cell path instead"
                        : "no algorithm can honour all of this query on this world");
    }
    const tl_AlgorithmInfo *info = tl_algorithm(query->algorithm);
    if (!info) return fail(error, TL_INVALID_ARGUMENT, "unknown algorithm %u", query->algorithm);
    if (query->variant >= variant_count(info))
        return fail(error, TL_INVALID_ARGUMENT, "algorithm \"%s\" has no variant %u", info->name,
                    query->variant);
    const char *lack = shortfall(info, world, query, needs);
    if (lack)
        return fail(error, TL_UNSUPPORTED, "algorithm \"%s\" cannot %s; \"auto\" picks one that can",
                    info->name, lack);
    *row = query->algorithm;
    return TL_OK;
}
