// Drives and reshaped paths, among edits and failed allocations, join their ends and keep clear of walls.
// libFuzzer: -runs=1200 -max_len=96 -len_control=0
#include "support/yard.h"

#include "tautline/drive.h"
#include "tautline/movement.h"
#include "tautline/query.h"

#include <math.h>

#define HALF_TURN 3.141592653589793

enum { SAMPLES = 16, MOST_POINTS = 64 };

// By the C library's trigonometry, which the core does not use.
static tl_Point point_along(const tl_CurvePiece *piece, double share) {
    double travel = piece->travel * share, half = piece->curvature * travel / 2;
    double chord = half == 0 ? travel : travel * sin(half) / half;
    return (tl_Point){piece->from.x + chord * cos(piece->heading + half),
                      piece->from.y + chord * sin(piece->heading + half)};
}

static void check_joins(tl_Curve curve, tl_Point from, tl_Point to, double slack) {
    REQUIRE(curve.piece_count > 0);
    double length = 0;
    for (const tl_CurvePiece *piece = curve.pieces; piece < curve.pieces + curve.piece_count; piece++) {
        REQUIRE(apart(piece->from, from) <= slack);
        REQUIRE(apart(point_along(piece, 1), piece->to) <= slack + 1e-9 * fabs(piece->travel));
        REQUIRE(piece->start == length);
        length += fabs(piece->travel);
        from = piece->to;
    }
    REQUIRE(apart(from, to) <= slack);
}

static void check_room(const Yard *yard, tl_Curve curve, double radius) {
    for (uint32_t i = 0; i < curve.piece_count && i < MOST_POINTS; i++)
        for (int k = 0; k <= SAMPLES; k++)
            REQUIRE(room_at(yard, point_along(&curve.pieces[i], (double)k / SAMPLES)) >=
                    radius - yard->slack);
}

static void check_drive(const Yard *yard, const tl_DriveQuery *query, const tl_DrivePath *path) {
    REQUIRE((path->status == TL_PATH_FOUND) == (path->curve.piece_count > 0));
    if (path->status != TL_PATH_FOUND) return;
    // An end may be moved to the rim of the tangents that stand for a corner's arc.
    check_joins(path->curve, query->start.position, query->goal.position, yard->slack + 0.03 * query->radius);
    check_room(yard, path->curve, query->radius);
    double heading = query->start.heading;
    for (uint32_t i = 0; i < path->curve.piece_count; i++) {
        const tl_CurvePiece *piece = &path->curve.pieces[i];
        REQUIRE(piece->curvature == 0 || fabs(fabs(piece->curvature) * query->turning_radius - 1) < 1e-12);
        REQUIRE(piece->travel >= 0 || query->reverse);
        REQUIRE(fabs(heading) > 1e6 || cos(piece->heading - heading) > 1 - 1e-9);
        heading = piece->heading + piece->curvature * piece->travel;
    }
    REQUIRE(!(fabs(query->goal.heading) < 1e6) || cos(query->goal.heading - heading) > 1 - 1e-9);
}

static void drive(Yard *yard, tl_Drive *drive) {
    Tape *tape = yard->tape;
    tl_DriveQuery query = tl_default_drive_query();
    uint32_t form = pick(tape, 128);
    query.start.position = pick_point(yard);
    query.start.heading = pick_amount(tape, -HALF_TURN, HALF_TURN);
    query.goal.position = pick_point(yard);
    query.goal.heading = form & 1 ? NAN : pick_amount(tape, -HALF_TURN, HALF_TURN);
    query.turning_radius = yard->cell * pick_amount(tape, 0.05, 2);
    query.reverse = form & 2;
    if (form & 4) query.radius = yard->cell * pick_amount(tape, 0, 0.6);
    if (form & 8) query.reverse_cost = pick_amount(tape, 1, 4);
    if (form & 8) query.switch_cost = yard->cell * pick_amount(tape, 0, 4);
    if (form & 16) query.precision = pick_amount(tape, 0.1, 4);
    query.trace_limit = form & 32;
    query.max_expansions = 400;
    if (!worked(tape, tl_drive_begin(drive, &query, NULL), true)) return;
    if (!worked(tape, tl_drive_step(drive, 5, NULL), false)) return;
    if ((form & 64) && tl_drive_path(drive)->status == TL_PATH_SEARCHING) edit_yard(yard);
    if (worked(tape, tl_drive_step(drive, TL_UNLIMITED, NULL), false))
        check_drive(yard, &query, tl_drive_path(drive));
}

// Either a shortest path, which is clear, or any points at all.
static bool pick_path(Yard *yard, tl_Search *search, tl_Point *points, tl_Polyline *path) {
    uint32_t form = pick(yard->tape, 16);
    *path = (tl_Polyline){points, form < 8 ? 2 : form - 7,
                          form % 2 ? yard->cell * pick_amount(yard->tape, 0, 0.6) : 0};
    for (uint32_t i = 0; i < path->count; i++) points[i] = pick_point(yard);
    tl_Query query = tl_default_query();
    query.start = points[0];
    query.goal = points[path->count - 1];
    query.radius = path->radius;
    query.ignore_costs = true;
    if (form < 8 && tl_search_run(search, &query, NULL) == TL_OK && tl_search_path(search)->point_count > 0)
        *path =
            (tl_Polyline){tl_search_path(search)->points, tl_search_path(search)->point_count, path->radius};
    bool is_clear = false;
    tl_is_path_clear(yard->world, path->radius, path->points, path->count, &is_clear, NULL);
    return is_clear;
}

static void reshape(Yard *yard, tl_Search *search, uint32_t how) {
    tl_Point points[8];
    tl_Polyline path;
    tl_Curve curve;
    bool is_clear = pick_path(yard, search, points, &path);
    uint32_t directions = 4u << pick(yard->tape, 4);
    tl_Status status =
        how == 0 ? tl_smooth_path(yard->world, &path, &curve, NULL)
        : how == 1
            ? tl_restrict_headings(yard->world, &path, directions, &curve, NULL)
            : tl_round_corners(yard->world, &path, yard->cell * pick_amount(yard->tape, 0, 3), &curve, NULL);
    if (worked(yard->tape, status, true) && (how != 1 || curve.piece_count > 0)) {
        check_joins(curve, path.points[0], path.points[path.count - 1], yard->slack);
        if (is_clear) check_room(yard, curve, path.radius);
        for (uint32_t i = 0; how == 1 && i < curve.piece_count; i++)
            REQUIRE(curve.pieces[i].travel * fabs(sin(curve.pieces[i].heading * directions / 2)) <
                    1e3 * yard->slack);
    }
    tl_curve_free(yard->world, curve);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Tape tape = {.at = bytes, .end = bytes + size};
    Yard yard;
    make_yard(&yard, &tape);
    tl_Drive *vehicle = tl_drive_create(yard.world);
    tl_Search *search = tl_search_create(yard.world);
    while (tape.at < tape.end) {
        uint32_t choice = pick(&tape, 8);
        if (choice < 4) reshape(&yard, search, choice);
        if (choice == 4 || choice == 5) drive(&yard, vehicle);
        if (choice == 6) edit_yard(&yard);
        if (choice == 7) tape.memory.until_failure = pick(&tape, 128);
    }
    tl_search_destroy(search);
    tl_drive_destroy(vehicle);
    destroy_yard(&yard);
    return 0;
}
