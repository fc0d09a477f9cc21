// Any run of calls on a team, among edits and failed allocations, gives legal steps with no clash.
// libFuzzer: -runs=5000 -max_len=300 -len_control=0
#include "support/tape.h"

#include "tautline/team.h"

enum { MOST_SIDE = 12, MOST_UNITS = 24 };

typedef struct Cell {
    int x, y;
} Cell;

typedef struct Piece {
    tl_TeamUnitId id;
    tl_TeamCell at, goal;
    bool is_held;
} Piece;

// The game's own record, which the team is judged by.
typedef struct Game {
    Tape *tape;
    tl_World *grid;
    tl_Team *team;
    tl_Diagonal diagonal;
    int width, height;
    bool walls[MOST_SIDE][MOST_SIDE];
    uint8_t barred[MOST_SIDE][MOST_SIDE];
    Piece pieces[MOST_UNITS];
    uint32_t count;
    int plans_left;
} Game;

static Cell cell_of(tl_TeamCell word) { return (Cell){TL_TEAM_X(word), TL_TEAM_Y(word)}; }

static bool is_open(const Game *game, int x, int y) {
    return x < game->width && y < game->height && !game->walls[y][x];
}

static tl_TeamCell pick_cell(Game *game) {
    uint32_t choice = pick(game->tape, 256), width = (uint32_t)game->width;
    return choice == 255   ? TL_TEAM_NOWHERE
           : choice == 254 ? TL_TEAM_CELL(width, 0)
                           : TL_TEAM_CELL(choice % width, choice / width % (uint32_t)game->height);
}

static bool is_inside(const Game *game, tl_TeamCell cell) {
    return TL_TEAM_X(cell) < game->width && TL_TEAM_Y(cell) < game->height;
}

static tl_TeamUnitId holder_of(const Game *game, tl_TeamCell cell) {
    for (uint32_t i = 0; i < game->count; i++)
        if (game->pieces[i].at == cell) return game->pieces[i].id;
    return 0;
}

static bool is_legal(const Game *game, Cell from, Cell to) {
    static const int eighths[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    int dx = to.x - from.x, dy = to.y - from.y;
    if (dx == 0 && dy == 0) return true;
    if (abs(dx) > 1 || abs(dy) > 1 || !is_open(game, to.x, to.y)) return false;
    if (game->barred[from.y][from.x] >> eighths[dy + 1][dx + 1] & 1) return false;
    static const int open_sides_needed[] = {[TL_DIAGONAL_NO_CORNER_CUTTING] = 2,
                                            [TL_DIAGONAL_NEVER] = 3,
                                            [TL_DIAGONAL_ONE_CORNER] = 1,
                                            [TL_DIAGONAL_ALWAYS] = 0};
    return dx == 0 || dy == 0 ||
           is_open(game, from.x, to.y) + is_open(game, to.x, from.y) >= open_sides_needed[game->diagonal];
}

// Two steps with the same middle are a swap, or cross.
static void check_tick(const Game *game, const Cell *from, const Cell *to) {
    for (uint32_t i = 0; i < game->count; i++) {
        REQUIRE(is_legal(game, from[i], to[i]));
        REQUIRE(!game->pieces[i].is_held || TL_TEAM_CELL(to[i].x, to[i].y) == game->pieces[i].at);
        for (uint32_t j = 0; j < i; j++) {
            REQUIRE(to[i].x != to[j].x || to[i].y != to[j].y);
            REQUIRE(from[i].x + to[i].x != from[j].x + to[j].x || from[i].y + to[i].y != from[j].y + to[j].y);
        }
    }
}

static tl_TeamUnit read_unit(const Game *game, uint32_t index) {
    tl_TeamUnit unit;
    REQUIRE(tl_team_unit(game->team, game->pieces[index].id, &unit, NULL) == TL_OK);
    REQUIRE(unit.goal == game->pieces[index].goal &&
            (unit.state == TL_TEAM_ARRIVED) == (unit.cell == unit.goal));
    return unit;
}

static void step(Game *game) {
    Cell from[MOST_UNITS], to[MOST_UNITS];
    if (!worked(game->tape, tl_team_step(game->team, NULL), false)) return;
    for (uint32_t i = 0; i < game->count; i++) {
        from[i] = cell_of(game->pieces[i].at);
        to[i] = cell_of(read_unit(game, i).cell);
    }
    check_tick(game, from, to);
    for (uint32_t i = 0; i < game->count; i++) game->pieces[i].at = TL_TEAM_CELL(to[i].x, to[i].y);
}

static void check_plans(const Game *game, tl_PathStatus status) {
    Cell from[MOST_UNITS], to[MOST_UNITS];
    for (uint32_t i = 0; i < game->count; i++) to[i] = cell_of(game->pieces[i].at);
    for (uint32_t tick = 0, longest = 1; tick < longest; tick++) {
        for (uint32_t i = 0; i < game->count; i++) {
            tl_TeamUnit unit = read_unit(game, i);
            from[i] = to[i];
            if (tick < unit.plan_count) to[i] = cell_of(unit.plan[tick]);
            if (unit.plan_count > longest) longest = unit.plan_count;
        }
        check_tick(game, from, to);
    }
    bool all_arrive = true;
    for (uint32_t i = 0; i < game->count; i++)
        all_arrive &=
            game->pieces[i].goal == TL_TEAM_NOWHERE || game->pieces[i].goal == TL_TEAM_CELL(to[i].x, to[i].y);
    REQUIRE(all_arrive == (status == TL_PATH_FOUND));
}

// Planning that is cut short may leave plans that were made before an edit, so only a finished one is
// checked.
static void plan(Game *game) {
    uint32_t form = pick(game->tape, 256);
    bool done = false;
    tl_PathStatus status;
    if (game->plans_left-- <= 0) return;
    tl_Status planned = tl_team_plan(game->team, (tl_TeamEffort)(form % 3), UINT64_MAX,
                                     form < 128 ? form : 4000, &done, NULL);
    done &= worked(game->tape, planned, false);
    if (worked(game->tape, tl_team_end_plan(game->team, &status, NULL), false) && done)
        check_plans(game, status);
}

static bool is_as_expected(const Game *game, tl_Status status, bool is_valid) {
    REQUIRE(status != TL_OK || is_valid);
    return worked(game->tape, status, !is_valid);
}

static bool is_free_for(const Game *game, tl_TeamCell cell, tl_TeamUnitId id) {
    tl_TeamUnitId holder = holder_of(game, cell);
    return is_open(game, TL_TEAM_X(cell), TL_TEAM_Y(cell)) && (holder == 0 || holder == id);
}

static void add_unit(Game *game) {
    Piece piece = {.at = pick_cell(game)};
    piece.goal = pick_cell(game);
    bool is_valid =
        is_free_for(game, piece.at, 0) && (piece.goal == TL_TEAM_NOWHERE || is_inside(game, piece.goal));
    if (game->count < MOST_UNITS &&
        is_as_expected(game, tl_team_add(game->team, piece.at, piece.goal, &piece.id, NULL), is_valid))
        game->pieces[game->count++] = piece;
}

static void order_unit(Game *game, uint32_t order) {
    Piece *piece = &game->pieces[pick(game->tape, game->count)];
    tl_TeamCell cell = pick_cell(game);
    if (order == 0) {
        if (!worked(game->tape, tl_team_remove(game->team, piece->id, NULL), false)) return;
        REQUIRE(tl_team_unit(game->team, piece->id, &(tl_TeamUnit){0}, NULL) == TL_UNKNOWN_ID);
        *piece = game->pieces[--game->count];
    } else if (order == 1) {
        if (is_as_expected(game, tl_team_place(game->team, piece->id, cell, NULL),
                           is_free_for(game, cell, piece->id)))
            *piece = (Piece){piece->id, cell, TL_TEAM_NOWHERE, true};
    } else if (is_as_expected(game, tl_team_set_goal(game->team, piece->id, cell, NULL),
                              cell == TL_TEAM_NOWHERE || is_inside(game, cell))) {
        *piece = (Piece){piece->id, piece->at, cell, false};
    }
}

static void edit(Game *game, bool bars) {
    Cell cell = cell_of(pick_cell(game));
    if (cell.x >= game->width) return;
    bool *wall = &game->walls[cell.y][cell.x];
    double exits = bars ? pick(game->tape, 256) : 0;
    uint32_t index = (uint32_t)(cell.y * game->width + cell.x);
    if (!bars)
        *wall ^= worked(game->tape, tl_grid_set_blocked(game->grid, cell.x, cell.y, !*wall, NULL), false);
    else if (worked(game->tape, tl_layer_write(game->grid, TL_LAYER_BARRED_EXITS, index, 1, &exits, NULL),
                    false))
        game->barred[cell.y][cell.x] = (uint8_t)exits;
}

static void play(Game *game) {
    uint32_t choice = pick(game->tape, 32);
    tl_TeamUnitId id;
    if (choice < 8 || game->count == 0) {
        add_unit(game);
    } else if (choice < 13) {
        order_unit(game, choice - 8);
    } else if (choice < 22) {
        for (uint32_t ticks = choice == 21 ? 30 : 1; ticks > 0; ticks--) step(game);
    } else if (choice < 24) {
        plan(game);
    } else if (choice < 29) {
        edit(game, choice == 28);
    } else if (choice == 29) {
        tl_TeamCell cell = pick_cell(game);
        if (worked(game->tape, tl_team_unit_at(game->team, cell, &id, NULL), false))
            REQUIRE(id == holder_of(game, cell));
    } else {
        game->tape->memory.until_failure = pick(game->tape, 128);
    }
    for (uint32_t i = 0; i < game->count; i++) REQUIRE(read_unit(game, i).cell == game->pieces[i].at);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const uint32_t windows[] = {8, 0, 2, 3, 40};
    Tape tape = {.at = bytes, .end = bytes + size};
    Game game = {.tape = &tape, .plans_left = 4};
    tl_Allocator allocator = allocator_of(&tape);
    tl_GridDef grid = {.cell_size = {1, 1}, .allocator = &allocator};
    game.width = (int)(grid.width = 1 + pick(&tape, MOST_SIDE));
    game.height = (int)(grid.height = 1 + pick(&tape, MOST_SIDE));
    REQUIRE(tl_grid_create(&grid, &game.grid, NULL) == TL_OK);
    tl_TeamDef def = {.algorithm = (tl_TeamAlgorithm)pick(&tape, TL_TEAM_CPRA + 1)};
    game.diagonal = def.diagonal = (tl_Diagonal)pick(&tape, 4);
    def.window = windows[pick(&tape, 5)];
    def.level = pick(&tape, TL_MAX_TEAM_LEVEL + 1);
    def.stretch = 1 + pick(&tape, 4);
    for (uint32_t i = pick(&tape, 40); i > 0; i--) edit(&game, false);
    REQUIRE(tl_team_create(game.grid, &def, &game.team, NULL) == TL_OK);
    while (tape.at < tape.end) play(&game);
    tl_team_destroy(game.team);
    tl_world_destroy(game.grid);
    REQUIRE(tape.memory.held == 0);
    return 0;
}
