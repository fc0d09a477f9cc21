// Reads bytes as a small world, and then as edits and any-angle queries on it. Points lie on a coarse
// lattice, so walls touch, overlap and line up all the time. The mesh is validated after each edit, and each
// answer is checked by brute force. Now and then an allocation is made to fail.
//
// libFuzzer: -runs=1000 -max_len=400 -len_control=0
#include "support/stage.h"
#include "tautline/grid.h"
#include "tautline/prepare.h"
#include "tautline/regions.h"
#include "tautline/save.h"

#include <stdlib.h>
#include <string.h>

typedef tl_Point Point;

enum { MAX_ACTS = 48 };

typedef struct Script {
    const uint8_t *bytes;
    size_t left;
    Stage stage;
} Script;

// Past the end, all are 0.
static uint32_t pick(Script *script, uint32_t choices) {
    if (script->left == 0) return 0;
    script->left--;
    return *script->bytes++ % choices;
}

#define PICK_FROM(script, table) (table)[pick(script, sizeof(table) / sizeof *(table))]

static Point placed(const Stage *stage, double x, double y) {
    return (Point){stage->origin.x + x * stage->unit.x, stage->origin.y + y * stage->unit.y};
}

// One in a few lies outside the world, and some of those far outside.
static Point pick_vertex(Script *script) {
    uint32_t at = pick(script, 256), side = STAGE_SIDE + 3;
    if (at >= 2 * side * side) return placed(&script->stage, at % 2 ? 40 : at % 8, at % 4 < 2 ? -24 : 3);
    return placed(&script->stage, at % side - 1.0, (at / side) % side - 1.0);
}

// On a lattice twice as fine, and now and then off it by the least that a double can be.
static double pick_ordinate(Script *script, double origin, double unit) {
    uint32_t at = pick(script, 256), side = 2 * STAGE_SIDE + 1;
    double value = origin + at % side * 0.5 * unit;
    if (at / side < 12) return value;
    if (at / side == 15) return value + 1e-200;
    return at / side == 12 ? value + 0.3 * unit : nextafter(value, at / side == 13 ? INFINITY : -INFINITY);
}

static Point pick_end(Script *script) {
    double x = pick_ordinate(script, script->stage.origin.x, script->stage.unit.x);
    return (Point){x, pick_ordinate(script, script->stage.origin.y, script->stage.unit.y)};
}

static double pick_length(Script *script) {
    static const double lengths[] = {0, 0, 0, 0, 0, 0, 0.25, 0.5, 0.5, 1, 0.3, 0.7071067811865476};
    return PICK_FROM(script, lengths) * script->stage.unit.x;
}

static double pick_cost(Script *script) {
    static const double costs[] = {1, 2, 0.5, 1.25, 10, 0.125};
    return PICK_FROM(script, costs);
}

static Figure box_between(Point a, Point b) {
    return (Figure){1, {a, {b.x, a.y}, b, {a.x, b.y}}, 4, false, 1};
}

static Figure pick_figure(Script *script) {
    uint32_t kind = pick(script, STAGE_RING + 2);
    Figure figure = {.id = 1, .size = kind < 2 || kind > STAGE_RING ? 2 : kind};
    for (uint32_t i = 0; i < figure.size; i++) figure.points[i] = pick_vertex(script);
    return kind < 2 ? box_between(figure.points[0], figure.points[1]) : figure;
}

static tl_Shape shape_of(const Figure *figure) {
    return (tl_Shape){figure->points, &figure->size, 1, figure->open};
}

// Where a boundary runs along itself it is no barrier, which the judge does not know.
static bool is_fit_boundary(const Figure *ring) {
    for (uint32_t i = 0; i < ring->size; i++)
        for (uint32_t j = 0; j < i; j++)
            if (turn_sign(ring->points[i], ring->points[(i + 1) % ring->size], ring->points[j]) == 0 &&
                turn_sign(ring->points[i], ring->points[(i + 1) % ring->size], ring->points[j + 1]) == 0)
                return false;
    return true;
}

static void make_polygons(Script *script) {
    Stage *stage = &script->stage;
    tl_MeshOptions options = {(tl_Partition)pick(script, 3), &stage->allocator};
    uint32_t kind = pick(script, 256);
    bool is_box = kind % 4 > 0;
    if (!is_box) stage->boundary = pick_figure(script);
    if (is_box || !stage->is_exact || !is_fit_boundary(&stage->boundary))
        stage->boundary = box_between(stage->origin, placed(stage, STAGE_SIDE, STAGE_SIDE));
    // In so vast a world, the obstacles are about as small as what the overlay rounds away.
    stage->is_vast = kind >= 208 && stage->unit.x == 1;
    if (stage->is_vast) {
        double side = ldexp(1.25, 43 + (int)kind % 4);
        stage->boundary = box_between(stage->origin, placed(stage, side, side));
        stage->is_exact = false;
        stage->slack = 64 * stage->unit.x;
    }
    tl_Shape shape = shape_of(&stage->boundary);
    INSIST(stage, tl_navmesh_create(&shape, NULL, 0, &options, &stage->world, NULL));
}

static void make_grid(Script *script, bool as_navmesh) {
    static const tl_Partition partitions[] = {TL_PARTITION_MERGED, TL_PARTITION_TRIANGLES, TL_PARTITION_CELLS,
                                              TL_PARTITION_RECTANGLES};
    Stage *stage = &script->stage;
    stage->width = STAGE_SIDE - pick(script, STAGE_SIDE);
    stage->height = STAGE_SIDE - pick(script, STAGE_SIDE);
    for (uint32_t i = 0, bits = 0; i < stage->width * stage->height; i++, bits /= 4) {
        if (i % 4 == 0) bits = pick(script, 256);
        stage->blocked[i] = bits % 4 == 1;
        stage->costs[i] = 1;
    }
    tl_GridDef def = {stage->width,   stage->height,     stage->unit, stage->origin,
                      stage->blocked, &stage->allocator, TL_SQUARES};
    INSIST(stage, tl_grid_create(&def, &stage->world, NULL));
    stage->is_grid = !as_navmesh;
    stage->is_exact |= stage->is_grid;
    if (stage->is_grid) return;
    tl_World *grid = stage->world;
    tl_MeshOptions options = {PICK_FROM(script, partitions), &stage->allocator};
    INSIST(stage, tl_navmesh_from_grid(grid, &options, &stage->world, NULL));
    tl_world_destroy(grid);
}

static void make_world(Script *script) {
    static const struct {
        Point origin, unit;
        bool is_exact;
    } placements[] = {{{0, 0}, {1, 1}, true},
                      {{-2, -3}, {1, 1}, true},
                      {{-96, 0}, {32, 16}, true},
                      {{0x1p20, -0x1p18}, {1, 1}, true},
                      {{0, 0}, {0x1p-20, 0x1p-20}, true},
                      {{-0.7, 0}, {0.1, 0.1}, false},
                      {{0.3, 1000.3}, {0.1, 0.37}, false}};
    Stage *stage = &script->stage;
    uint32_t kind = pick(script, 5), placement = pick(script, sizeof placements / sizeof *placements);
    stage->allocator = (tl_Allocator){resize_or_fail, &stage->memory};
    stage->origin = placements[placement].origin;
    stage->unit = placements[placement].unit;
    stage->is_exact = placements[placement].is_exact;
    stage->slack = 1e-9 * stage->unit.x + 1e-12 * (fabs(stage->origin.x) + fabs(stage->origin.y));
    if (kind < 2)
        make_polygons(script);
    else
        make_grid(script, kind == 4);
}

static void open_search(Stage *stage) {
    INSIST(stage, (stage->search = tl_search_create(stage->world)) ? TL_OK : TL_OUT_OF_MEMORY);
}

static void edit_walls(Script *script) {
    Stage *stage = &script->stage;
    if (stage->is_grid) {
        uint32_t cell = pick(script, stage->width * stage->height);
        stage->blocked[cell] ^= 1;
        INSIST(stage, tl_grid_set_blocked(stage->world, cell % stage->width, cell / stage->width,
                                          stage->blocked[cell], NULL));
        return;
    }
    Figure *obstacle = &stage->obstacles[pick(script, STAGE_SLOTS)];
    tl_Id id = obstacle->id;
    bool is_other_kind = pick(script, 3) == 0;
    if (id && is_other_kind) {
        INSIST(stage, tl_navmesh_remove_obstacle(stage->world, id, NULL));
        EXPECT(stage, tl_navmesh_remove_obstacle(stage->world, id, NULL) == TL_UNKNOWN_ID);
        obstacle->id = 0;
        return;
    }
    bool open = id ? obstacle->open : is_other_kind;
    *obstacle = pick_figure(script);
    obstacle->id = id;
    obstacle->open = open;
    tl_Shape shape = shape_of(obstacle);
    INSIST(stage, id ? tl_navmesh_move_obstacle(stage->world, id, &shape, NULL)
                     : tl_navmesh_add_obstacle(stage->world, &shape, &obstacle->id, NULL));
}

static void edit_terrain(Script *script) {
    Stage *stage = &script->stage;
    if (stage->is_grid) {
        uint32_t cell = pick(script, stage->width * stage->height);
        stage->costs[cell] = pick_cost(script);
        INSIST(stage, tl_layer_write(stage->world, TL_LAYER_COST, cell, 1, &stage->costs[cell], NULL));
        return;
    }
    Figure *region = &stage->regions[pick(script, STAGE_SLOTS)];
    if (region->id) {
        INSIST(stage, tl_navmesh_remove_region(stage->world, region->id, NULL));
        region->id = 0;
        return;
    }
    *region = pick_figure(script);
    region->cost = pick_cost(script);
    tl_Shape shape = shape_of(region);
    INSIST(stage, tl_navmesh_add_region(stage->world, &shape, region->cost, &region->id, NULL));
}

static Point centre_of(const Stage *stage, uint32_t cell) {
    uint32_t row = cell / stage->width;
    return placed(stage, cell % stage->width + 0.5, row + 0.5);
}

static void add_link(Script *script, tl_LinkDef *link, tl_Id *id) {
    Stage *stage = &script->stage;
    uint32_t cost = pick(script, 8);
    *link = (tl_LinkDef){.cost = cost * stage->unit.x, .one_way = pick(script, 2), .enabled = true};
    if (!stage->is_grid) {
        link->from = pick_end(script);
        link->to = pick_end(script);
        INSIST(stage, tl_navmesh_add_link(stage->world, link, id, NULL));
        return;
    }
    tl_CellLinkDef def = {.cost = cost, .one_way = link->one_way, .enabled = true};
    link->from = centre_of(stage, def.from = pick(script, stage->width * stage->height));
    link->to = centre_of(stage, def.to = pick(script, stage->width * stage->height));
    INSIST(stage, tl_grid_add_link(stage->world, &def, id, NULL));
}

static void edit_links(Script *script) {
    Stage *stage = &script->stage;
    uint32_t slot = pick(script, STAGE_LINKS);
    tl_LinkDef *link = &stage->links[slot];
    tl_Id *id = &stage->link_ids[slot];
    if (!*id) {
        add_link(script, link, id);
    } else if (pick(script, 2)) {
        link->enabled = !link->enabled;
        INSIST(stage, tl_world_set_link_enabled(stage->world, *id, link->enabled, NULL));
    } else {
        INSIST(stage, tl_world_remove_link(stage->world, *id, NULL));
        *id = 0;
    }
}

static void find_paths(Script *script) {
    tl_Query query = tl_default_query();
    Point goals[3];
    uint32_t options = pick(script, 256);
    query.goals = goals;
    query.goal_count = options % 8 == 7 ? 3 : 1;
    query.start = pick_end(script);
    for (uint32_t i = 0; i < query.goal_count; i++) goals[i] = pick_end(script);
    query.radius = pick_length(script);
    query.closest = options % 8 == 6;
    if (options % 8 == 5) query.snap = 2 * pick_length(script);
    if (options % 8 == 4) query.within = 2 * pick_length(script);
    query.ignore_costs = options & 8;
    query.variant = options / 16 % 4;
    query.trace_limit = options & 64 ? 100 : 0;
    judge_paths(&script->stage, query, options & 128 ? 1 : TL_UNLIMITED);
}

static void ask(Script *script) {
    Point from = pick_end(script), to = pick_end(script);
    judge_queries(&script->stage, pick_length(script), from, to);
}

// It may be left half done, or be declined.
static void prepare(Script *script) {
    tl_PrepareDef def = {pick_length(script), 0};
    def.max_bytes = (size_t)256 << pick(script, 12);
    uint32_t budget = 1u << pick(script, 16);
    tl_PrepareProgress progress;
    INSIST(&script->stage, tl_prepare_step(script->stage.world, &def, budget, &progress, NULL));
}

// The script goes on with the loaded world, which must answer as the saved one does.
static void save_and_load(Script *script) {
    Stage *stage = &script->stage;
    size_t size;
    INSIST(stage, tl_world_save(stage->world, (tl_Notes){NULL, 0}, NULL, 0, &size, NULL));
    uint8_t *bytes = malloc(size);
    INSIST(stage, tl_world_save(stage->world, (tl_Notes){NULL, 0}, bytes, size, &size, NULL));
    tl_World *saved = stage->world;
    tl_Search *old_search = stage->search;
    INSIST(stage, tl_world_load(bytes, size, &stage->allocator, &stage->world, NULL, NULL));
    free(bytes);
    open_search(stage);
    tl_Query query = tl_default_query();
    query.start = pick_end(script);
    query.goal = pick_end(script);
    INSIST(stage, tl_search_run(old_search, &query, NULL));
    INSIST(stage, tl_search_run(stage->search, &query, NULL));
    const tl_Path *before = tl_search_path(old_search), *after = tl_search_path(stage->search);
    EXPECT(stage, before->status == after->status && before->point_count == after->point_count);
    for (uint32_t i = 0; i < before->point_count; i++)
        EXPECT(stage, coincide(before->points[i], after->points[i]));
    tl_search_destroy(old_search);
    tl_world_destroy(saved);
}

static void validate(Stage *stage) {
    tl_Error error = {0};
    while (stage_retries(stage, tl_world_validate(stage->world, &error), error.message)) continue;
}

static void plan_failure(Script *script) { script->stage.memory.until_failure = 1 + pick(script, 256); }

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static void (*const acts[])(Script *) = {edit_walls,   edit_walls, edit_walls,    edit_walls,
                                             edit_walls,   edit_walls, find_paths,    find_paths,
                                             find_paths,   find_paths, ask,           prepare,
                                             edit_terrain, edit_links, save_and_load, plan_failure};
    Script script = {.bytes = bytes, .left = size};
    Stage *stage = &script.stage;
    make_world(&script);
    open_search(stage);
    for (int done = 0; script.left > 0 && done < MAX_ACTS; done++) {
        stage_list_barriers(stage);
        void (*act)(Script *) = PICK_FROM(&script, acts);
        act(&script);
        if (act == edit_walls || act == save_and_load) validate(stage);
    }
    tl_search_destroy(stage->search);
    tl_world_destroy(stage->world);
    EXPECT(stage, stage->memory.held == 0);
    return 0;
}
