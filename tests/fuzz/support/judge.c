// Checking a world's answers against its stage's barriers.
#include "stage.h"
#include "tautline/query.h"

#include <stdio.h>
#include <string.h>

typedef tl_Point Point;

// A round unit's outline is up to 2% too wide.
#define ROOMY 1.021

typedef struct Trial {
    Stage *stage;
    tl_Query query;
    const tl_Path *path;
    bool is_sure;    // the barriers say exactly where the ends and the links lie
    bool is_plain;   // the query has no option that moves its ends
    double shortest; // for a point, to the nearest goal, by brute force
} Trial;

static void fail_trial(const Trial *trial, const char *condition, int line) {
    const tl_Query *query = &trial->query;
    fprintf(stderr, "from (%.17g, %.17g) to", query->start.x, query->start.y);
    for (uint32_t i = 0; i < query->goal_count; i++)
        fprintf(stderr, " (%.17g, %.17g)", query->goals[i].x, query->goals[i].y);
    fprintf(stderr, ", radius %g, within %g, snap %g, closest %d; shortest %.17g\nstatus %d, cost %.17g:",
            query->radius, query->within, query->snap, query->closest, trial->shortest, trial->path->status,
            trial->path->cost);
    for (uint32_t i = 0; i < trial->path->point_count; i++)
        fprintf(stderr, " (%.17g, %.17g)", trial->path->points[i].x, trial->path->points[i].y);
    fputc('\n', stderr);
    stage_fail(trial->stage, "%s, line %d: %s", tl_algorithm(query->algorithm)->name, line, condition);
}

#define DEMAND(condition) ((condition) ? (void)0 : fail_trial(trial, #condition, __LINE__))

static bool is_sure_of(const Stage *stage, Point point) {
    return stage->is_exact && !is_near_a_bend(&stage->barriers, point, stage->slack);
}

static bool is_sure_of_links(const Stage *stage) {
    for (int i = 0; i < stage->barriers.jump_count; i++)
        if (!is_sure_of(stage, stage->barriers.jumps[i].from) ||
            !is_sure_of(stage, stage->barriers.jumps[i].to))
            return false;
    return true;
}

static bool agree(const Stage *stage, double a, double b) {
    return a == b || fabs(a - b) <= 64 * stage->slack;
}

// A stretch of the path that takes no link.
static void judge_walk(const Trial *trial, const Point *points, uint32_t count) {
    Stage *stage = trial->stage;
    double radius = trial->query.radius;
    bool is_sure = radius == 0 && trial->is_plain && !stage_has_terrain(stage);
    for (uint32_t i = 0; i < count; i++) {
        Point before = points[i > 0 ? i - 1 : 0];
        is_sure = is_sure && is_sure_of(stage, points[i]);
        DEMAND(!crosses_deeply(&stage->barriers, before, points[i], stage->slack));
        DEMAND(is_valid_end(&stage->barriers, points[i]) ||
               leeway(&stage->barriers, points[i], points[i]) < stage->slack);
        DEMAND(radius == 0 || leeway(&stage->barriers, before, points[i]) > radius - stage->slack);
    }
    DEMAND(!is_sure || is_legal_walk(&stage->barriers, points, count));
}

static void judge_legs(const Trial *trial) {
    const Stage *stage = trial->stage;
    const tl_Path *path = trial->path;
    double length = 0, least = 0, most = 0;
    uint32_t first = 0, leg = 0;
    for (uint32_t i = 0; i + 1 < path->point_count; i++) {
        Point from = path->points[i], to = path->points[i + 1];
        double cost = apart(from, to);
        length += cost;
        if (leg < path->leg_count && path->legs[leg].index == i) {
            int slot = 0;
            while (slot < STAGE_LINKS && stage->link_ids[slot] != path->legs[leg].link) slot++;
            DEMAND(slot < STAGE_LINKS && stage->links[slot].enabled);
            cost = stage->links[slot].cost;
            judge_walk(trial, path->points + first, i + 1 - first);
            first = i + 1;
            leg++;
        } else if (!trial->query.ignore_costs) {
            stage_price(stage, from, to, &least, &most);
            continue;
        }
        least += cost;
        most += cost;
    }
    judge_walk(trial, path->points + first, path->point_count - first);
    DEMAND(leg == path->leg_count && agree(stage, length, path->distance));
    // An end that is let in pays for its short way as for the ground that it is let into.
    double slack = 1e4 * stage->slack + trial->query.radius * !trial->query.ignore_costs;
    DEMAND(path->cost > least - slack && path->cost < most + slack);
}

static void judge_ends(const Trial *trial) {
    const tl_Query *query = &trial->query;
    const tl_Path *path = trial->path;
    double slack = trial->is_plain ? 0 : trial->stage->slack;
    DEMAND(path->point_count > 0 && path->goal_index < query->goal_count);
    DEMAND(apart(path->points[0], query->start) <= query->snap + slack);
    DEMAND(path->status == TL_PATH_PARTIAL
               ? query->closest
               : apart(path->points[path->point_count - 1], query->goals[path->goal_index]) <=
                     query->snap + query->within + slack);
}

// For a point whose ends are sure.
static void judge_against_shortest(const Trial *trial, bool is_exact) {
    const Stage *stage = trial->stage;
    const tl_Query *query = &trial->query;
    const tl_Path *path = trial->path;
    bool is_weighted = !query->ignore_costs && stage_has_terrain(stage), any_goal = false;
    for (uint32_t i = 0; i < query->goal_count; i++)
        any_goal |= is_valid_end(&stage->barriers, query->goals[i]);
    if (trial->shortest < INFINITY) {
        DEMAND(path->status == TL_PATH_FOUND);
        DEMAND(!is_exact || path->cost < trial->shortest + 64 * stage->slack);
        DEMAND(is_weighted || !trial->is_plain || path->cost > trial->shortest - 64 * stage->slack);
    } else if (!is_valid_end(&stage->barriers, query->start)) {
        DEMAND(query->snap > 0 || path->status == TL_PATH_START_BLOCKED);
    } else if (trial->is_plain) {
        DEMAND(path->status == (any_goal ? TL_PATH_UNREACHABLE : TL_PATH_GOAL_BLOCKED));
    } else {
        DEMAND(!query->closest || path->point_count > 0);
    }
}

// False when the algorithm does not take such a query.
static bool run(Trial *trial, uint32_t budget) {
    Stage *stage = trial->stage;
    tl_Status status;
    do {
        status = tl_search_begin(stage->search, &trial->query, NULL);
        if (status == TL_UNSUPPORTED) return false;
        while (status == TL_OK && trial->path->status == TL_PATH_SEARCHING)
            status = tl_search_step(stage->search, budget, NULL);
    } while (stage_retries(stage, status, tl_algorithm(trial->query.algorithm)->name));
    return true;
}

static uint32_t variant_count(const tl_AlgorithmInfo *info) {
    uint32_t count = 1;
    for (const char *at = strchr(info->variants, ' '); at; at = strchr(at + 1, ' ')) count++;
    return count;
}

static Trial trial_of(Stage *stage, tl_Query query) {
    Trial trial = {stage,
                   query,
                   tl_search_path(stage->search),
                   is_sure_of(stage, query.start) && is_sure_of_links(stage),
                   query.within == 0 && query.snap == 0 && !query.closest,
                   INFINITY};
    for (uint32_t i = 0; i < query.goal_count; i++) {
        trial.is_sure = trial.is_sure && is_sure_of(stage, query.goals[i]);
        trial.shortest = fmin(trial.shortest, cheapest_cost(&stage->barriers, query.start, query.goals[i]));
    }
    return trial;
}

void judge_paths(Stage *stage, tl_Query query, uint32_t budget) {
    Trial one = trial_of(stage, query), *trial = &one;
    tl_Path exact = {.status = TL_PATH_SEARCHING};
    for (uint32_t row = 0; tl_algorithm(row); row++) {
        const tl_AlgorithmInfo *info = tl_algorithm(row);
        trial->query.algorithm = row;
        trial->query.variant = query.variant % variant_count(info);
        if (info->cells || !run(trial, budget)) continue;
        const tl_Path *path = trial->path;
        if (path->status == TL_PATH_FOUND || path->status == TL_PATH_PARTIAL) {
            judge_ends(trial);
            judge_legs(trial);
        }
        if (trial->is_sure && query.radius == 0) judge_against_shortest(trial, info->optimal);
        if (info->optimal && exact.status == TL_PATH_SEARCHING) {
            exact = *path;
            DEMAND(query.radius == 0 || stage->is_vast ||
                   roomy_walk(&stage->barriers, query.start, query.goals[0], ROOMY * query.radius,
                              path->cost - 64 * stage->slack) == INFINITY);
        }
        if (exact.status == TL_PATH_SEARCHING) continue;
        DEMAND(path->status == exact.status);
        DEMAND(!info->optimal || agree(stage, path->cost, exact.cost));
    }
}

static void judge_nearest(Stage *stage, double radius, Point from, Point other) {
    const Barriers *barriers = &stage->barriers;
    Point nearest, again;
    INSIST(stage, tl_nearest_point(stage->world, radius, from, &nearest, NULL));
    if (is_valid_end(barriers, other) && leeway(barriers, other, other) > ROOMY * radius + stage->slack)
        EXPECT(stage, apart(from, nearest) < apart(from, other) + stage->slack);
    if (isnan(nearest.x)) return;
    INSIST(stage, tl_nearest_point(stage->world, radius, nearest, &again, NULL));
    EXPECT(stage, coincide(again, nearest));
    EXPECT(stage, leeway(barriers, nearest, nearest) > radius - stage->slack);
    EXPECT(stage, !is_sure_of(stage, nearest) || is_valid_end(barriers, nearest));
}

void judge_queries(Stage *stage, double radius, Point from, Point to) {
    const Barriers *barriers = &stage->barriers;
    const Point line[2] = {from, to};
    tl_RayHit hit;
    bool clear, reachable;
    Point picked;
    judge_nearest(stage, radius, from, to);
    INSIST(stage, tl_raycast(stage->world, radius, from, to, &hit, NULL));
    INSIST(stage, tl_is_path_clear(stage->world, radius, line, 2, &clear, NULL));
    INSIST(stage, tl_is_reachable(stage->world, radius, from, to, &reachable, NULL));
    EXPECT(stage, clear == !hit.stopped && (reachable || !clear));
    EXPECT(stage, !clear || leeway(barriers, from, to) > radius - stage->slack);
    EXPECT(stage, !crosses_deeply(barriers, from, clear ? to : hit.point, stage->slack));
    if (is_valid_end(barriers, from) && leeway(barriers, from, to) > ROOMY * radius + stage->slack)
        EXPECT(stage, clear);
    if (radius == 0 && is_sure_of(stage, from) && is_sure_of(stage, to)) {
        EXPECT(stage, !clear || is_legal_walk(barriers, line, 2));
        EXPECT(stage, clear || !is_legal_walk(barriers, line, 2) || !is_sure_of(stage, hit.point));
        EXPECT(stage,
               !is_sure_of_links(stage) || reachable == (cheapest_cost(barriers, from, to) < INFINITY));
    }
    INSIST(stage, tl_random_point(stage->world, radius, &from, &(uint64_t){barriers->count}, &picked, NULL));
    EXPECT(stage, !reachable || !isnan(picked.x));
    if (isnan(picked.x)) return;
    INSIST(stage, tl_is_reachable(stage->world, radius, from, picked, &reachable, NULL));
    EXPECT(stage, reachable);
}
