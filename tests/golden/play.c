// Plays the script through the C API, as play.js does through the package. It reads each call as a verb, a
// name, a count and that many numbers, and writes a line of numbers for each.
#include <tautline/crowd.h>
#include <tautline/drive.h>
#include <tautline/movement.h>
#include <tautline/prepare.h>
#include <tautline/regions.h>
#include <tautline/surface.h>
#include <tautline/team.h>
#include <tautline/voxel.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 1 << 14, MOST_UNITS = 256 };

static char name[32];
static uint32_t count;
static union {
    double n[MOST_NUMBERS];
    tl_Point points[MOST_NUMBERS / 2];
    tl_Point3 points3[MOST_NUMBERS / 3];
} given;
static const double *const n = given.n;

static tl_World *world;
static tl_Search *search;
static tl_Crowd *crowd;
static tl_Id units[MOST_UNITS];
static tl_Error error;

static void must(tl_Status status) {
    if (status == TL_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static void put(double number) { printf("%.17g ", number); }

static void put_pair(double a, double b) {
    put(a);
    put(b);
}

static void put_curve(tl_Curve curve) {
    for (uint32_t i = 0; i < curve.piece_count; i++) {
        put_pair(curve.pieces[i].to.x, curve.pieces[i].to.y);
        put_pair(curve.pieces[i].heading, curve.pieces[i].curvature);
    }
}

static void use(tl_World *made) {
    tl_crowd_destroy(crowd);
    tl_search_destroy(search);
    tl_world_destroy(world);
    crowd = NULL;
    world = made;
    search = made ? tl_search_create(made) : NULL;
}

static void play_grid(void) {
    static uint8_t blocked[MOST_NUMBERS];
    for (uint32_t i = 1; i < count; i++) blocked[i - 1] = n[i] != 0;
    tl_GridDef def = tl_default_grid_def();
    def.width = def.height = (uint32_t)n[0];
    def.blocked = blocked;
    tl_World *made;
    must(tl_grid_create(&def, &made, &error));
    use(made);
}

static const uint32_t QUAD = 4;

static void play_navmesh(void) {
    static tl_Shape shapes[MOST_NUMBERS / 8];
    for (uint32_t i = 0; i < count / 8; i++) shapes[i] = (tl_Shape){given.points + 4 * i, &QUAD, 1, false};
    tl_World *made;
    must(tl_navmesh_create(shapes, shapes + 1, count / 8 - 1, NULL, &made, &error));
    use(made);
}

static void play_surface(void) {
    tl_SurfaceDef def = tl_default_surface_def();
    def.positions = given.points3;
    def.position_count = count / 3;
    tl_World *made;
    must(tl_surface_create(&def, &made, &error));
    use(made);
}

static void play_voxels(void) {
    int32_t side = (int32_t)n[0];
    tl_VoxelDef def = tl_default_voxel_def();
    def.size[0] = def.size[1] = def.size[2] = (uint32_t)side;
    tl_World *made;
    must(tl_voxels_create(&def, &made, &error));
    use(made);
    for (int32_t i = 0; i < side * side * side; i++) {
        const int32_t cell[] = {i % side, i / side % side, i / side / side};
        if (n[i + 1] != 0) must(tl_voxels_set_blocked(world, cell, true, &error));
    }
}

static void play_block(void) { must(tl_grid_set_blocked(world, (int32_t)n[0], (int32_t)n[1], true, &error)); }

static void play_cost(void) {
    uint32_t cell = (uint32_t)(n[1] * tl_grid_def(world).width + n[0]);
    must(tl_layer_write(world, TL_LAYER_COST, cell, 1, &n[2], &error));
}

static void play_region(void) {
    const tl_Point ring[] = {{n[1], n[2]}, {n[3], n[4]}, {n[5], n[6]}, {n[7], n[8]}};
    tl_Id id;
    must(tl_navmesh_add_region(world, &(tl_Shape){ring, &QUAD, 1, false}, n[0], &id, &error));
}

static void play_prepare(void) {
    tl_PrepareDef def = tl_default_prepare_def();
    def.radius = n[0];
    tl_PrepareProgress progress;
    must(tl_prepare(world, &def, &progress, &error));
    put(tl_is_prepared(world, n[0]));
}

static void find(bool cells, bool in_3d, double radius) {
    tl_Query query = tl_default_query();
    query.algorithm = tl_algorithm_named(name);
    query.cells = cells;
    query.radius = radius;
    query.start = in_3d ? (tl_Point){n[0], n[2]} : given.points[0];
    query.goal = in_3d ? (tl_Point){n[3], n[5]} : given.points[1];
    const double heights[] = {n[1], n[4]};
    if (in_3d) query.heights = heights;
    must(tl_search_run(search, &query, &error));
    const tl_Path *path = tl_search_path(search);
    put_pair(path->status == TL_PATH_FOUND, path->distance);
    put_pair(path->cost, path->expanded);
    for (uint32_t i = 0; i < path->point_count; i++) {
        put(path->points[i].x);
        if (in_3d) put(path->heights[i]);
        put(path->points[i].y);
    }
}

static void play_path(void) { find(false, false, n[4]); }
static void play_cells(void) { find(true, false, 0); }
static void play_path3(void) { find(false, true, 0); }
static void play_cells3(void) { find(true, true, 0); }

static void play_round(void) {
    const tl_Path *path = tl_search_path(search);
    tl_Curve curve;
    must(
        tl_round_corners(world, &(tl_Polyline){path->points, path->point_count, n[0]}, n[1], &curve, &error));
    put_curve(curve);
    tl_curve_free(world, curve);
}

static void play_drive(void) {
    tl_DriveQuery query = tl_default_drive_query();
    query.start = (tl_Pose){{n[0], n[1]}, n[2]};
    query.goal = (tl_Pose){{n[3], n[4]}, n[5]};
    query.turning_radius = n[6];
    query.radius = n[7];
    query.reverse = n[8] != 0;
    tl_Drive *drive = tl_drive_create(world);
    must(tl_drive_begin(drive, &query, &error));
    must(tl_drive_step(drive, TL_UNLIMITED, &error));
    const tl_DrivePath *path = tl_drive_path(drive);
    put_pair(path->status == TL_PATH_FOUND, path->distance);
    put_pair(path->cost, path->expanded);
    put_curve(path->curve);
    tl_drive_destroy(drive);
}

static void play_team(void) {
    static const char *const algorithms[] = {"lacam", "pibt", "cooperative-astar", "whca", "cpra"};
    tl_TeamDef def = tl_default_team_def();
    def.algorithm = TL_TEAM_LACAM;
    while (strcmp(name, algorithms[def.algorithm]) != 0) def.algorithm++;
    memcpy(&def.seed, &n[0], sizeof def.seed); // as the package passes a seed
    tl_Team *team;
    tl_TeamUnitId ids[MOST_UNITS];
    must(tl_team_create(world, &def, &team, &error));
    for (uint32_t i = 0; i < count / 4; i++) {
        const double *ends = n + 1 + 4 * i;
        must(tl_team_add(team, TL_TEAM_CELL(ends[0], ends[1]), TL_TEAM_CELL(ends[2], ends[3]), &ids[i],
                         &error));
    }
    for (bool done = false; !done;)
        must(tl_team_plan(team, TL_TEAM_BRIEF, UINT64_MAX, TL_UNLIMITED, &done, &error));
    tl_PathStatus status;
    must(tl_team_end_plan(team, &status, &error));
    put(status == TL_PATH_FOUND);
    for (uint32_t i = 0; i < count / 4; i++) {
        tl_TeamUnit unit;
        must(tl_team_unit(team, ids[i], &unit, &error));
        for (uint32_t tick = 0; tick < unit.plan_count; tick++)
            put_pair(TL_TEAM_X(unit.plan[tick]), TL_TEAM_Y(unit.plan[tick]));
    }
    tl_team_destroy(team);
}

static void play_crowd(void) { crowd = tl_crowd_create(world); }

static void play_unit(void) {
    tl_CrowdUnitDef def = tl_default_crowd_unit_def();
    def.position = given.points[0];
    def.radius = n[4];
    def.max_speed = n[5];
    def.max_acceleration = n[6];
    def.max_turn_rate = n[7];
    tl_Id *id = &units[tl_crowd_view(crowd).unit_count];
    must(tl_crowd_add(crowd, &def, id, &error));
    must(tl_crowd_move_to(crowd, *id, given.points[1], &error));
}

static void play_march(void) {
    tl_FormationDef def = {.goal = given.points[1], .heading = NAN, .shape = TL_FORMATION_BOX};
    must(tl_crowd_move_formation(crowd, &units[(int)n[0]], (uint32_t)n[1], &def, &error));
}

static void play_wander(void) {
    must(tl_crowd_steer(crowd, units[(int)n[0]], &(tl_Behavior){.weight = 1, .kind = TL_BEHAVIOR_WANDER}, 1,
                        &error));
}

static void play_update(void) {
    for (int step = 0; step < n[0]; step++) {
        must(tl_crowd_update(crowd, n[1], 10000, &error));
        tl_CrowdView view = tl_crowd_view(crowd);
        for (uint32_t i = 0; i < view.unit_count; i++) put_pair(view.positions[i].x, view.positions[i].y);
    }
}

static void play_arrivals(void) {
    for (uint32_t i = 0; i < tl_crowd_view(crowd).unit_count; i++) {
        tl_CrowdUnitDef def;
        tl_CrowdUnitState state;
        must(tl_crowd_get(crowd, units[i], &def, &state, &error));
        put(state == TL_CROWD_ARRIVED);
        put_pair(def.position.x, def.position.y);
    }
}

#define VERB(verb)                                                                                           \
    { #verb, play_##verb }

static const struct {
    const char *name;
    void (*play)(void);
} verbs[] = {VERB(grid),   VERB(navmesh), VERB(surface), VERB(voxels), VERB(block), VERB(cost),
             VERB(region), VERB(prepare), VERB(path),    VERB(cells),  VERB(path3), VERB(cells3),
             VERB(round),  VERB(drive),   VERB(team),    VERB(crowd),  VERB(unit),  VERB(march),
             VERB(wander), VERB(update),  VERB(arrivals)};

int main(void) {
    for (char verb[32]; scanf("%31s %31s %u", verb, name, &count) == 3; putchar('\n')) {
        for (uint32_t i = 0; i < count; i++)
            if (i == MOST_NUMBERS || scanf("%lf", &given.n[i]) != 1) return 1;
        for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++)
            if (strcmp(verb, verbs[i].name) == 0) verbs[i].play();
    }
    use(NULL);
}
