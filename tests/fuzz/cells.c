// Among edits and failed allocations, every cell search on every cell world agrees with Bellman and Ford.
// libFuzzer: -runs=1500 -max_len=400 -len_control=0
#include "support/board.h"

#include "tautline/search.h"

#include <math.h>

static bool is_close(double a, double b) { return a == b || fabs(a - b) <= 1e-9 * fmin(a, b); }

static bool is_goal(const Board *board, const tl_Query *query, int cell) {
    for (uint32_t i = 0; i < query->goal_count; i++)
        if (cell_at(board, query->goals[i]) == cell) return true;
    return false;
}

// The least cost to each cell from the start, or backward from each to a goal.
static void least_costs(const Board *board, const tl_Query *query, bool is_backward, double *least) {
    static Move moves[MOST_MOVES];
    int count = list_moves(board, query, moves);
    for (int cell = 0; cell < board->count; cell++) {
        bool is_end = is_backward ? is_goal(board, query, cell) : cell == cell_at(board, query->start);
        least[cell] = is_end && cost_under_unit(board, query, cell) < INFINITY ? 0 : INFINITY;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < 2 * count; i++) {
            Move move = moves[i < count ? i : 2 * count - 1 - i];
            double cost = least[is_backward ? move.to : move.from] + move.cost;
            double *other = &least[is_backward ? move.from : move.to];
            has_changed |= cost < *other;
            *other = fmin(*other, cost);
        }
    }
}

static void judge_path(const Board *board, const tl_Query *query, const tl_Path *path, double least) {
    if (path->status == TL_PATH_GAVE_UP) {
        REQUIRE(query->algorithm == tl_algorithm_named("beam") || path->expanded >= query->max_expansions);
        return;
    }
    REQUIRE((path->status == TL_PATH_FOUND) == (least < INFINITY));
    if (least == INFINITY) return;
    double cost = 0;
    for (uint32_t i = 1; i < path->point_count; i++)
        cost +=
            price_of_move(board, query, cell_at(board, path->points[i - 1]), cell_at(board, path->points[i]));
    REQUIRE(cell_at(board, path->points[0]) == cell_at(board, query->start));
    REQUIRE(is_goal(board, query, cell_at(board, path->points[path->point_count - 1])));
    REQUIRE(cost < INFINITY && (!path->optimal || is_close(cost, least)));
    // One that does not weigh costs may take a step where a link is cheaper.
    REQUIRE(is_close(cost, path->cost) || (!path->optimal && cost < path->cost));
}

static void judge_field(const Board *board, const tl_Query *query, tl_Field field, const double *least) {
    REQUIRE(field.count == (uint32_t)board->count);
    for (int cell = 0; cell < board->count; cell++) {
        REQUIRE(is_close(field.costs[cell], least[cell]));
        uint32_t next = field.next[cell];
        if (next == UINT32_MAX)
            REQUIRE(least[cell] == INFINITY || is_goal(board, query, cell));
        else
            REQUIRE(is_close(least[cell], price_of_move(board, query, cell, (int)next) + least[next]));
    }
}

static void judge_range(const Board *board, const tl_Search *search, double budget, const double *least) {
    uint32_t count, expected = 0;
    const tl_RangeEntry *entries = tl_search_range(search, &count);
    for (int cell = 0; cell < board->count; cell++) expected += least[cell] <= budget;
    REQUIRE(count == expected);
    for (uint32_t i = 0; i < count; i++) REQUIRE(is_close(entries[i].cost, least[entries[i].cell]));
}

static void ask(Board *board, tl_Search *search) {
    Tape *tape = board->tape;
    tl_Point goals[10];
    tl_CellRules rules = tl_default_cell_rules();
    tl_Query query = {.cells = true, .goals = goals, .rules = &rules, .max_expansions = 20000};
    query.algorithm = tl_algorithm_named("jps") + pick(tape, 11);
    if (!tl_algorithm(query.algorithm)) query.algorithm = TL_AUTO;
    query.diagonal = (tl_Diagonal)pick(tape, 4);
    query.ignore_costs = pick(tape, 2);
    query.start = point_of(board, pick_cell(board));
    query.goal_count = pick(tape, 4) < 3 ? 1 : 1 + pick(tape, 10);
    for (uint32_t i = 0; i < query.goal_count; i++) goals[i] = point_of(board, pick_cell(board));
    rules.task = pick(tape, 3) < 2 ? TL_TASK_PATH : pick(tape, 2) ? TL_TASK_FIELD : TL_TASK_RANGE;
    rules.size = pick(tape, 4) < 3 ? 1 : 2 + pick(tape, 2);
    rules.integer_costs = pick(tape, 8) == 7;
    if (rules.task == TL_TASK_RANGE) rules.max_cost = pick(tape, 40) + 0.013;
    tl_Status status = tl_search_begin(search, &query, NULL);
    const tl_Path *path = tl_search_path(search);
    // A search that is begun but has not been stepped must also see an edit.
    for (uint32_t budget = 1 + pick(tape, 40); status == TL_OK; budget *= 2) {
        if (pick(tape, 8) == 7) edit_board(board);
        status = tl_search_step(search, budget, NULL);
        if (path->status != TL_PATH_SEARCHING) break;
    }
    if (status == TL_UNSUPPORTED || !worked(tape, status, false)) return;
    double least[MOST_CELLS];
    least_costs(board, &query, rules.task != TL_TASK_RANGE, least);
    if (rules.task == TL_TASK_PATH) judge_path(board, &query, path, least[cell_at(board, query.start)]);
    if (rules.task == TL_TASK_FIELD) judge_field(board, &query, tl_search_field(search), least);
    if (rules.task == TL_TASK_RANGE) judge_range(board, search, rules.max_cost, least);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Tape tape = {.at = bytes, .end = bytes + size};
    static Board board;
    make_board(&board, &tape);
    tl_Search *search = tl_search_create(board.world);
    while (tape.at < tape.end) {
        uint32_t choice = pick(&tape, 16);
        if (choice == 15) tape.memory.until_failure = pick(&tape, 20);
        if (choice < 10)
            edit_board(&board);
        else
            ask(&board, search);
    }
    tl_search_destroy(search);
    tl_world_destroy(board.world);
    REQUIRE(tape.memory.held == 0);
    return 0;
}
