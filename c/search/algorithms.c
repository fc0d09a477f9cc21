// The table of algorithms, and the choice that 'auto' makes from it.
#include "search/search.h"

extern const Algorithm hubs_algorithm, polyanya_algorithm, anya_algorithm, rayscan_algorithm,
    visibility_algorithm, theta_algorithm, lazy_theta_algorithm, string_pull_algorithm, funnel_algorithm,
    jps_algorithm, astar_algorithm, dijkstra_algorithm, bfs_algorithm, greedy_algorithm;

// 'auto' takes the first row that can answer a query, so the fastest exact ones come first.
static const Algorithm *const table[] = {
    &hubs_algorithm,       &polyanya_algorithm, &anya_algorithm,       &rayscan_algorithm,
    &visibility_algorithm, &theta_algorithm,    &lazy_theta_algorithm, &string_pull_algorithm,
    &funnel_algorithm,     &jps_algorithm,      &astar_algorithm,      &dijkstra_algorithm,
    &bfs_algorithm,        &greedy_algorithm,
};

enum { ROW_COUNT = sizeof table / sizeof(const Algorithm *) };
_Static_assert((int)ROW_COUNT <= (int)MAX_ALGORITHMS, "a search has a slot for each row");

const Algorithm *algorithm_at(uint32_t row) { return row < ROW_COUNT ? table[row] : NULL; }

const tl_AlgorithmInfo *tl_algorithm(uint32_t index) {
    return algorithm_at(index) ? &algorithm_at(index)->info : NULL;
}

uint32_t tl_algorithm_named(const char *name) {
    for (uint32_t row = 0; tl_algorithm(row); row++)
        if (strcmp(tl_algorithm(row)->name, name) == 0) return row;
    return TL_AUTO;
}

static uint32_t needs_of(const World *world, const tl_Query *query) {
    uint32_t needs = (query->radius > 0 ? TL_SUPPORTS_RADIUS : 0) |
                     (query->within > 0 ? TL_SUPPORTS_WITHIN : 0) |
                     (query->goals && query->goal_count != 1 ? TL_SUPPORTS_GOALS : 0);
    for (uint32_t i = 0; i < world->links.count; i++)
        if (world->links.items[i].def.enabled) return needs | TL_SUPPORTS_LINKS;
    return needs;
}

// What the query asks that the algorithm cannot give, or NULL.
static const char *shortfall(const tl_AlgorithmInfo *info, const World *world, const tl_Query *query,
                             uint32_t needs) {
    static const char *const features[] = {"honour a radius", "follow links", "stop within a distance",
                                           "seek many goals"};
    if (info->cells != query->cells) return query->cells ? "find a cell path" : "find an any-angle path";
    if (!(info->worlds & world->kind))
        return world->kind == TL_WORLD_GRID ? "search a grid" : "search a navmesh";
    uint32_t missing = needs & ~info->supports;
    return missing ? features[__builtin_ctz(missing)] : NULL;
}

static uint32_t variant_count(const tl_AlgorithmInfo *info) {
    uint32_t count = 1;
    for (const char *at = info->variants; *at; at++) count += *at == ' ';
    return count;
}

tl_Status choose_algorithm(const World *world, const tl_Query *query, uint32_t *row, tl_Error *error) {
    uint32_t needs = needs_of(world, query);
    if (query->algorithm == TL_AUTO) {
        for (*row = 0; algorithm_at(*row); ++*row) {
            const Algorithm *algorithm = algorithm_at(*row);
            if (!shortfall(&algorithm->info, world, query, needs) &&
                (!algorithm->is_ready || algorithm->is_ready(world, query)))
                return TL_OK;
        }
        return fail(error, TL_UNSUPPORTED, "no algorithm can answer this query on this kind of world");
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
