// Any run of calls on a crowd, among edits and failed allocations, keeps what the manual says always holds.
// libFuzzer: -runs=300 -max_len=400 -len_control=0
#include "support/yard.h"

#include "tautline/cells.h"
#include "tautline/crowd.h"
#include "tautline/navmesh.h"

#include <math.h>
#include <string.h>

enum { MOST_UNITS = 12 };

typedef struct Game {
    Yard yard;
    Tape *tape;
    tl_Crowd *crowd;
    tl_Id ids[MOST_UNITS]; // by index
    uint32_t count;
    bool has_inertia; // so the game may have put a unit within another's braking distance
    bool has_heap;    // or on top of two others, which then pass through each other
    double time_left;
} Game;

static tl_CrowdUnitDef unit_at(const Game *game, uint32_t index) {
    tl_CrowdUnitDef def;
    tl_CrowdUnitState state;
    REQUIRE(tl_crowd_get(game->crowd, game->ids[index], &def, &state, NULL) == TL_OK);
    REQUIRE(isfinite(def.position.x + def.position.y + def.velocity.x + def.velocity.y + def.heading));
    return def;
}

static void change_setting(Game *game, tl_CrowdUnitDef *def) {
    Tape *tape = game->tape;
    double cell = game->yard.cell;
    switch (pick(tape, 12)) {
    case 0: def->radius = cell * pick_amount(tape, 0.1, 0.9); break;
    case 1: def->max_speed = cell * pick_amount(tape, 0, 12); break;
    case 2: def->max_acceleration = cell * pick_amount(tape, 1, 30); break;
    case 3: def->max_turn_rate = pick_amount(tape, 0.5, 10); break;
    case 4: def->priority = pick_amount(tape, -1, 1); break;
    case 5: def->wait = pick_amount(tape, 0.01, 1); break;
    case 6: def->heading = pick_amount(tape, -7, 7); break;
    case 7: def->velocity.x = cell * pick_amount(tape, -4, 4); break;
    case 8: def->position = pick_point(&game->yard); break;
    case 9: def->pushable = !def->pushable; break;
    case 10: def->manual = !def->manual; break;
    default: def->replans = pick(tape, 3);
    }
    game->has_inertia |= def->max_acceleration < INFINITY;
}

static void add_unit(Game *game) {
    tl_CrowdUnitDef def = tl_default_crowd_unit_def();
    def.position = pick_point(&game->yard);
    def.radius = 0.4 * game->yard.cell;
    def.max_speed = 4 * game->yard.cell;
    def.wait = 0.25;
    for (uint32_t i = pick(game->tape, 4); i > 0; i--) change_setting(game, &def);
    if (game->count < MOST_UNITS)
        game->count +=
            worked(game->tape, tl_crowd_add(game->crowd, &def, &game->ids[game->count], NULL), true);
}

static void add_link(Game *game) {
    Yard *yard = &game->yard;
    tl_Id id;
    tl_CellLinkDef cells = {pick(game->tape, YARD_CELLS), 0, 0, false, true};
    cells.to = pick(game->tape, YARD_CELLS);
    tl_LinkDef points = {.from = pick_point(yard), .enabled = true};
    points.to = pick_point(yard);
    worked(game->tape,
           yard->is_grid ? tl_grid_add_link(yard->world, &cells, &id, NULL)
                         : tl_navmesh_add_link(yard->world, &points, &id, NULL),
           true);
}

static tl_Status steer(Game *game, tl_Id id) {
    tl_Behavior behaviors[2];
    uint32_t count = pick(game->tape, 3);
    for (tl_Behavior *behavior = behaviors; behavior < behaviors + count; behavior++) {
        uint32_t aim = pick(game->tape, 2 * MOST_UNITS);
        behavior->kind = (tl_BehaviorKind)pick(game->tape, TL_BEHAVIOR_AVOID + 1);
        behavior->unit = aim < game->count ? game->ids[aim] : 0;
        behavior->target = aim % 2 ? pick_point(&game->yard) : (tl_Point){NAN, NAN};
        behavior->weight = pick_amount(game->tape, -1, 3);
        behavior->range = game->yard.cell * pick_amount(game->tape, 0, 6);
    }
    return tl_crowd_steer(game->crowd, id, behaviors, count, NULL);
}

static tl_Status march(Game *game, uint32_t first) {
    tl_Point offsets[MOST_UNITS];
    tl_FormationDef def = {.goal = pick_point(&game->yard), .heading = NAN};
    uint32_t form = pick(game->tape, 32), count = game->count - first;
    def.shape = (tl_FormationShape)(form % 4);
    if (form & 4) def.heading = pick_amount(game->tape, -4, 4);
    if (form & 8) def.spacing = game->yard.cell * pick_amount(game->tape, 0, 3);
    if (form > 28) def.offsets = offsets;
    for (uint32_t i = 0; def.offsets && i < count; i++)
        offsets[i] = (tl_Point){game->yard.cell * pick_amount(game->tape, -2, 2), game->yard.cell * i};
    return tl_crowd_move_formation(game->crowd, game->ids + first, count, &def, NULL);
}

// A call that fails leaves the unit where it was, with the order that it had.
static void order_unit(Game *game, uint32_t order) {
    uint32_t index = pick(game->tape, game->count);
    tl_Id id = game->ids[index];
    tl_CrowdUnitDef was = unit_at(game, index), def = was;
    tl_CrowdUnitState state, old_state;
    tl_crowd_get(game->crowd, id, &was, &old_state, NULL);
    if (order == 0) change_setting(game, &def);
    tl_Status status = order == 0   ? tl_crowd_set(game->crowd, id, &def, NULL)
                       : order == 1 ? steer(game, id)
                       : order == 2 ? march(game, index)
                       : order == 3 ? tl_crowd_stop(game->crowd, id, NULL)
                                    : tl_crowd_move_to(game->crowd, id, pick_point(&game->yard), NULL);
    if (worked(game->tape, status, true)) return;
    tl_crowd_get(game->crowd, id, &def, &state, NULL);
    REQUIRE(state == old_state && memcmp(&def, &was, offsetof(tl_CrowdUnitDef, replans)) == 0);
}

static void remove_unit(Game *game) {
    tl_Id *id = &game->ids[pick(game->tape, game->count)];
    REQUIRE(tl_crowd_remove(game->crowd, *id, NULL) == TL_OK);
    REQUIRE(tl_crowd_stop(game->crowd, *id, NULL) == TL_UNKNOWN_ID);
    *id = game->ids[--game->count];
}

static void note_heaps(Game *game, const tl_CrowdUnitDef *units) {
    for (uint32_t i = 0; i < game->count; i++) {
        uint32_t within = 0;
        for (uint32_t j = 0; j < game->count; j++)
            within += apart(units[i].position, units[j].position) <= 1.1 * units[i].radius;
        game->has_heap |= within > 2;
    }
}

static void check_gaps(const Game *game, const tl_CrowdUnitDef *was, const tl_CrowdUnitDef *now) {
    for (uint32_t i = 0; i < game->count; i++)
        for (uint32_t j = 0; j < i && !now[i].manual; j++) {
            double allowed = now[i].radius + now[j].radius - 0.07 * fmin(now[i].radius, now[j].radius);
            double least = fmin(apart(was[i].position, was[j].position), allowed) * (1 - 1e-9);
            REQUIRE(now[j].manual || apart(now[i].position, now[j].position) >= least - game->yard.slack);
        }
}

// The game may put a unit into a wall or another unit, so the rule is that none goes any deeper.
static void update(Game *game, double seconds) {
    const Yard *yard = &game->yard;
    tl_CrowdUnitDef was[MOST_UNITS], now[MOST_UNITS];
    bool jumped[MOST_UNITS];
    for (uint32_t i = 0; i < game->count; i++) {
        was[i] = unit_at(game, i);
        jumped[i] = room_at(yard, was[i].position) < yard->slack;
    }
    note_heaps(game, was);
    worked(game->tape, tl_crowd_update(game->crowd, seconds, 200, NULL),
           !(seconds >= 0 && seconds < INFINITY));
    tl_CrowdView view = tl_crowd_view(game->crowd);
    REQUIRE(view.unit_count == game->count);
    for (uint32_t i = 0; i < view.event_count && seconds >= 0 && seconds < INFINITY; i++) {
        REQUIRE(view.events[i].index < game->count && game->ids[view.events[i].index] == view.events[i].unit);
        jumped[view.events[i].index] |= view.events[i].kinds & TL_CROWD_EVENT_LINK;
    }
    for (uint32_t i = 0; i < game->count; i++) {
        now[i] = unit_at(game, i);
        REQUIRE(apart(now[i].position, view.positions[i]) == 0);
        double moved = apart(was[i].position, now[i].position);
        if (jumped[i] || moved == 0) continue;
        REQUIRE(!now[i].manual && moved <= now[i].max_speed * seconds * (1 + 1e-9) + yard->slack);
        REQUIRE(room_at(yard, now[i].position) >=
                fmin(room_at(yard, was[i].position), now[i].radius) - yard->slack);
    }
    for (uint32_t i = 0; i < game->count; i++)
        if (jumped[i] || game->has_inertia || game->has_heap) return;
    check_gaps(game, was, now);
}

static void play(Game *game) {
    uint32_t choice = pick(game->tape, 32);
    if (choice < 6 || game->count == 0) {
        add_unit(game);
    } else if (choice < 18) {
        order_unit(game, (choice - 6) / 2);
    } else if (choice < 27) {
        double seconds = pick_amount(game->tape, 0, 1);
        update(game, seconds);
        game->time_left -= fmax(seconds, 0);
    } else if (choice < 29) {
        edit_yard(&game->yard);
    } else if (choice == 29) {
        remove_unit(game);
    } else if (choice == 30) {
        add_link(game);
    } else {
        game->tape->memory.until_failure = pick(game->tape, 128);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Tape tape = {.at = bytes, .end = bytes + size};
    Game game = {.tape = &tape, .time_left = 8};
    make_yard(&game.yard, &tape);
    game.crowd = tl_crowd_create(game.yard.world);
    while (tape.at < tape.end && game.time_left > 0) play(&game);
    tl_crowd_destroy(game.crowd);
    destroy_yard(&game.yard);
    return 0;
}
