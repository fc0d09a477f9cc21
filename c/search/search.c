// The life of a search: begin, step, read.
#include "search/solid.h"

tl_Query tl_default_query(void) { return (tl_Query){.algorithm = TL_AUTO, .max_expansions = TL_UNLIMITED}; }

tl_Search *tl_search_create(tl_World *world) {
    Search *search = memory_take(&world->memory, 1, sizeof *search);
    if (!search) return NULL;
    search->world = world;
    search->memory = search->tracer.memory = &world->memory;
    search_end(search, TL_PATH_GAVE_UP);
    search->is_over = true;
    return search;
}

void tl_search_destroy(tl_Search *search) {
    if (!search) return;
    Memory *memory = search->memory;
    for (uint32_t row = 0; row < MAX_ALGORITHMS; row++) {
        if (!search->states[row]) continue;
        const Algorithm *algorithm = algorithm_at(row);
        if (algorithm->release) algorithm->release(search->states[row], memory);
        memory_give(memory, search->states[row], 1, algorithm->state_size);
    }
    chart_destroy(search->chart, memory);
    ground_free(&search->ground, memory);
    array_free(memory, &search->range);
    array_free(memory, &search->field.costs);
    array_free(memory, &search->field.next);
    reach_free(&search->reach, memory);
    array_free(memory, &search->tracer.events);
    array_free(memory, &search->wanted);
    array_free(memory, &search->goals);
    array_free(memory, &search->points);
    array_free(memory, &search->legs);
    array_free(memory, &search->end_heights);
    array_free(memory, &search->heights);
    array_free(memory, &search->batch.statuses);
    array_free(memory, &search->batch.distances);
    array_free(memory, &search->batch.offsets);
    array_free(memory, &search->batch.points);
    memory_give(memory, search, 1, sizeof *search);
}

void search_starve(Search *search) {
    search->out_of_memory = true;
    search->stop_at = 0;
}

static tl_Status check_end(const tl_Query *query, Point end, tl_Error *error) {
    if (!isfinite(end.x) || !isfinite(end.y))
        return fail(error, TL_INVALID_ARGUMENT, "an end must be finite");
    if (query->cells && (floor(end.x) != end.x || floor(end.y) != end.y))
        return fail(error, TL_INVALID_ARGUMENT, "a cell must be two whole numbers");
    return TL_OK;
}

static tl_Status keep_query(Search *search, const tl_Query *query, tl_Error *error) {
    if (!(query->snap >= 0 && query->within >= 0 && query->radius >= 0))
        return fail(error, TL_INVALID_ARGUMENT, "radius, snap and within must be 0 or more");
    if ((uint32_t)query->diagonal > TL_DIAGONAL_ALWAYS)
        return fail(error, TL_INVALID_ARGUMENT, "unknown diagonal rule %u", (unsigned)query->diagonal);
    if (query->cells) TRY(ground_keep(&search->ground, search->world, query->rules, error));
    TRY(check_end(query, query->start, error));
    const Point *goals = query->goals ? query->goals : &query->goal;
    uint32_t count = query->goals ? query->goal_count : 1;
    if (!array_reserve(search->memory, &search->wanted, count)) return out_of_memory(error);
    for (search->wanted.count = 0; search->wanted.count < count; search->wanted.count++) {
        TRY(check_end(query, goals[search->wanted.count], error));
        search->wanted.items[search->wanted.count] = goals[search->wanted.count];
    }
    search->query = *query;
    search->query.goals = query->goals ? search->wanted.items : NULL;
    search->query.rules = query->cells && query->rules ? &search->ground.rules : NULL;
    return search->world->kind & SOLID_WORLDS ? keep_heights(search, error) : TL_OK;
}

tl_Status begin_row(Search *search, uint32_t row, tl_Error *error) {
    const Algorithm *algorithm = algorithm_at(row);
    void **state = &search->states[row];
    if (!*state) *state = memory_take(search->memory, 1, algorithm->state_size);
    return *state ? algorithm->begin(search, *state, error) : out_of_memory(error);
}

static tl_Status begin_algorithm(Search *search, tl_Error *error) {
    search->engine = engine_for(search);
    return begin_row(search, search->engine, error);
}

// `closest`, `snap` and `approach` may leave several cells to choose among, or none until all have been
// tried. A* then takes over from an algorithm that cannot do that.
static tl_Status hand_over_to_astar(Search *search, tl_Error *error) {
    search->algorithm = tl_algorithm_named("astar");
    search->path.status = TL_PATH_SEARCHING;
    return begin_algorithm(search, error);
}

static uint64_t revision_seen(const Search *search) {
    return search->world->revision + (search->query.rules ? ground_layer_edits(&search->ground) : 0);
}

// Starts the kept query afresh, on the world as it is now.
static tl_Status start(Search *search, tl_Error *error) {
    TRY(choose_algorithm(search->world, &search->query, &search->algorithm, error));
    const tl_AlgorithmInfo *info = tl_algorithm(search->algorithm);
    search->path.status = TL_PATH_SEARCHING;
    search->path.optimal = info->optimal;
    search->points.count = search->legs.count = search->range.count = search->field.next.count = 0;
    search->path.expanded = search->path.generated = 0;
    tracer_begin(&search->tracer, search->world->bounds.min, search->query.trace_limit);
    TRY(resolve_ends(search, error));
    search->revision = revision_seen(search);
    search->space_serial = search->space ? search->space->serial : 0;
    if (search->path.status != TL_PATH_SEARCHING) return TL_OK;
    if (info->cells && search->goals.count != 1 && !(info->supports & TL_SUPPORTS_GOALS))
        return hand_over_to_astar(search, error);
    return begin_algorithm(search, error);
}

// A search that has failed is over, and has no path.
static tl_Status conclude(Search *search, tl_Status status, tl_Error *error) {
    if (status == TL_OK && search->out_of_memory) status = out_of_memory(error);
    if (status == TL_OK && search->has_bad_estimate)
        status = fail(error, TL_INVALID_ARGUMENT, "a heuristic must return a number, 0 or more");
    if (status != TL_OK) search_end(search, TL_PATH_GAVE_UP);
    search->is_over = status != TL_OK;
    search->out_of_memory = search->has_bad_estimate = false;
    return status;
}

tl_Status tl_search_begin(tl_Search *search, const tl_Query *query, tl_Error *error) {
    search_end(search, TL_PATH_GAVE_UP);
    search->restarts = 0;
    tl_Status status = keep_query(search, query, error);
    return conclude(search, status == TL_OK ? start(search, error) : status, error);
}

static bool is_stale(const Search *search) {
    if (search->revision != revision_seen(search)) return true;
    if (search->space_serial == 0) return false;
    const Space *space = world_existing_space(search->world, search->query.radius);
    return !space || space->serial != search->space_serial;
}

// In a world that is edited between every two steps, a search could start again for ever. So after a few
// restarts, each doubles the budget of the step that makes it.
uint32_t budget_after_restart(uint32_t *restarts, uint32_t budget) {
    enum { PATIENCE = 4 };
    if (*restarts < PATIENCE + 31 && budget > 0) ++*restarts;
    uint64_t doubled = *restarts > PATIENCE ? (uint64_t)budget << (*restarts - PATIENCE) : budget;
    return doubled < TL_UNLIMITED ? (uint32_t)doubled : TL_UNLIMITED;
}

static void run_algorithm(Search *search, uint32_t budget) {
    const Algorithm *algorithm = algorithm_at(search->engine);
    uint32_t limit = search->query.max_expansions, expanded = search->path.expanded;
    if (limit == TL_UNLIMITED && algorithm->usual_limit > 0) limit = algorithm->usual_limit;
    search->stop_at = expanded < limit && budget < limit - expanded ? expanded + budget : limit;
    algorithm->step(search, search->states[search->engine]);
    if (search->path.status == TL_PATH_SEARCHING && search->path.expanded >= limit)
        search_end(search, TL_PATH_GAVE_UP);
}

tl_Status tl_search_step(tl_Search *search, uint32_t budget, tl_Error *error) {
    tl_Path *path = &search->path;
    if (search->is_over) return TL_OK;
    if (is_stale(search)) {
        TRY(conclude(search, start(search, error), error));
        budget = budget_after_restart(&search->restarts, budget);
    }
    if (path->status == TL_PATH_SEARCHING) {
        run_algorithm(search, budget);
        if (path->status == TL_PATH_UNREACHABLE && search->query.cells && search->query.closest) {
            TRY(conclude(search, hand_over_to_astar(search, error), error));
            if (budget == TL_UNLIMITED) run_algorithm(search, budget);
        }
    }
    TRY(conclude(search, TL_OK, error));
    search->is_over = path->status != TL_PATH_SEARCHING;
    return TL_OK;
}

tl_Status tl_search_run(tl_Search *search, const tl_Query *query, tl_Error *error) {
    TRY(tl_search_begin(search, query, error));
    return tl_search_step(search, TL_UNLIMITED, error);
}

const tl_Path *tl_search_path(const tl_Search *search) { return &search->path; }

tl_Trace tl_search_trace(const tl_Search *search) {
    const Tracer *tracer = &search->tracer;
    return (tl_Trace){tracer->origin, tracer->events.items, tracer->events.count, tracer->truncated};
}
