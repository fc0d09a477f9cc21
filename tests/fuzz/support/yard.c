#include "yard.h"

#include "tautline/cells.h"
#include "tautline/grid.h"
#include "tautline/regions.h"

#include <math.h>

static const uint32_t QUAD = 4;

double apart(tl_Point a, tl_Point b) { return hypot(a.x - b.x, a.y - b.y); }

static tl_Point in_cells(const Yard *yard, double x, double y) {
    return (tl_Point){yard->origin.x + x * yard->cell, yard->origin.y + y * yard->cell};
}

// A square, with each corner slid this share of the way along its side.
static void draw_square(const Yard *yard, uint32_t cell, double side, double slid, tl_Point *corners) {
    uint32_t x = cell % YARD_SIDE, y = cell / YARD_SIDE;
    corners[0] = in_cells(yard, x + side * slid, y);
    corners[1] = in_cells(yard, x + side, y + side * slid);
    corners[2] = in_cells(yard, x + side * (1 - slid), y + side);
    corners[3] = in_cells(yard, x, y + side * (1 - slid));
}

static void toggle_wall(Yard *yard, uint32_t cell) {
    tl_Id *wall = &yard->walls[cell], made = !*wall;
    tl_Point *corners = yard->corners[cell];
    uint32_t form = yard->is_grid ? 0 : pick(yard->tape, 16);
    if (made) draw_square(yard, cell, form < 12 ? 1 : 1.75, form % 4 / 4.0, corners);
    tl_Status status =
        yard->is_grid ? tl_grid_set_blocked(yard->world, cell % YARD_SIDE, cell / YARD_SIDE, made, NULL)
        : made ? tl_navmesh_add_obstacle(yard->world, &(tl_Shape){corners, &QUAD, 1, false}, &made, NULL)
               : tl_navmesh_remove_obstacle(yard->world, *wall, NULL);
    if (worked(yard->tape, status, false)) *wall = made;
}

void make_yard(Yard *yard, Tape *tape) {
    static const double sizes[] = {1, 32, 0.1, 1e-3};
    uint32_t form = pick(tape, 16);
    *yard = (Yard){.tape = tape, .is_grid = form & 4, .cell = sizes[form % 4]};
    yard->slack = 1e-6 * yard->cell;
    if (form & 8) yard->origin = (tl_Point){-3.3 * yard->cell, 1000.7 * yard->cell};
    tl_Allocator allocator = allocator_of(tape);
    tl_Point boundary[4];
    draw_square(yard, 0, YARD_SIDE, 0, boundary);
    tl_GridDef def = {YARD_SIDE,  YARD_SIDE, {yard->cell, yard->cell}, yard->origin, NULL,
                      &allocator, TL_SQUARES};
    REQUIRE((yard->is_grid ? tl_grid_create(&def, &yard->world, NULL)
                           : tl_navmesh_create(&(tl_Shape){boundary, &QUAD, 1, false}, NULL, 0,
                                               &(tl_MeshOptions){.allocator = &allocator}, &yard->world,
                                               NULL)) == TL_OK);
    for (uint32_t i = pick(tape, 20); i > 0; i--) toggle_wall(yard, pick(tape, YARD_CELLS));
}

void destroy_yard(Yard *yard) {
    tl_world_destroy(yard->world);
    REQUIRE(yard->tape->memory.held == 0);
}

void edit_yard(Yard *yard) {
    uint32_t choice = pick(yard->tape, 256), cell = choice % YARD_CELLS;
    if (choice < 240) {
        toggle_wall(yard, cell);
        return;
    }
    double cost = 0.5 + pick(yard->tape, 4);
    tl_Point ring[4];
    tl_Id id;
    draw_square(yard, cell = pick(yard->tape, YARD_CELLS), 2, 0.25, ring);
    worked(yard->tape,
           yard->is_grid
               ? tl_layer_write(yard->world, TL_LAYER_COST, cell, 1, &cost, NULL)
               : tl_navmesh_add_region(yard->world, &(tl_Shape){ring, &QUAD, 1, false}, cost, &id, NULL),
           false);
}

tl_Point pick_point(const Yard *yard) {
    double x = pick_amount(yard->tape, 0, YARD_SIDE);
    return in_cells(yard, x, pick_amount(yard->tape, 0, YARD_SIDE));
}

// Negative inside.
static double distance_to_quad(const tl_Point *corners, tl_Point point) {
    double least = INFINITY;
    bool is_inside = true;
    for (int i = 0; i < 4; i++) {
        tl_Point a = corners[i], b = corners[(i + 1) % 4];
        double dx = b.x - a.x, dy = b.y - a.y;
        double t = fmin(fmax(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
        least = fmin(least, apart(point, (tl_Point){a.x + t * dx, a.y + t * dy}));
        is_inside &= dx * (point.y - a.y) > dy * (point.x - a.x);
    }
    return is_inside ? -least : least;
}

double room_at(const Yard *yard, tl_Point point) {
    tl_Point boundary[4];
    draw_square(yard, 0, YARD_SIDE, 0, boundary);
    double room = -distance_to_quad(boundary, point);
    for (int cell = 0; cell < YARD_CELLS; cell++)
        if (yard->walls[cell]) room = fmin(room, distance_to_quad(yard->corners[cell], point));
    return room;
}
