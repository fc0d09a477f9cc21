#include "stingy.h"
#include "worlds.h"

#include "geometry/angles.h"
#include "tautline/crowd.h"
#include "tautline/grid.h"
#include "tautline/movement.h"

static Point anywhere(const World *world, Random *random) {
    return (Point){lerp(world->bounds.min, world->bounds.max, random_fraction(random)).x,
                   lerp(world->bounds.min, world->bounds.max, random_fraction(random)).y};
}

static tl_Id add_any_unit(tl_Crowd *crowd, const World *world, Random *random) {
    double size = box_extent(world->bounds) / 40;
    tl_CrowdUnitDef def = tl_default_crowd_unit_def();
    def.position = anywhere(world, random);
    def.radius = size * (1 + random_below(random, 2)) / 2;
    def.max_speed = size * random_below(random, 12);
    if (random_below(random, 3) == 0) def.max_acceleration = 10 * size;
    if (random_below(random, 3) == 0) def.max_turn_rate = 5;
    def.pushable = random_below(random, 4) > 0;
    def.wait = 0.5;
    tl_Id id;
    CHECK_OK(tl_crowd_add(crowd, &def, &id, &error));
    return id;
}

enum { UNITS = 10 };

static void give_any_order(tl_Crowd *crowd, const World *world, tl_Id *ids, Random *random) {
    tl_Id *id = &ids[random_below(random, UNITS)];
    Point point = anywhere(world, random);
    tl_Behavior behavior = {point, 1, 0, random_below(random, 2) ? ids[0] : 0,
                            (tl_BehaviorKind)random_below(random, TL_BEHAVIOR_AVOID + 1)};
    tl_FormationDef formation = {point, NAN, 0, NULL,
                                 (tl_FormationShape)random_below(random, TL_FORMATION_BOX + 1)};
    switch (random_below(random, 6)) {
    case 0: CHECK_OK(tl_crowd_steer(crowd, *id, &behavior, 1, &error)); break;
    case 1:
        CHECK_OK(tl_crowd_move_formation(crowd, id, (uint32_t)(ids + UNITS - id), &formation, &error));
        break;
    case 2:
        CHECK_OK(tl_crowd_remove(crowd, *id, &error));
        tl_Id stale = *id;
        *id = add_any_unit(crowd, world, random);
        CHECK(tl_crowd_stop(crowd, stale, NULL) == TL_UNKNOWN_ID);
        break;
    default: CHECK_OK(tl_crowd_move_to(crowd, *id, point, &error));
    }
}

typedef struct Nearest {
    Point point;
    double distance;
} Nearest;

static void measure_wall(void *context, const Point *ends, uint32_t count) {
    Nearest *nearest = context;
    Point on_wall = nearest_on_segment(ends[0], ends[count - 1], nearest->point);
    nearest->distance = lesser(nearest->distance, distance(nearest->point, on_wall));
}

static double room_at(World *world, Point point) {
    Nearest nearest = {point, INFINITY};
    CHECK_OK(tl_world_walls(world, 0, measure_wall, &nearest, &error));
    return nearest.distance;
}

// A unit may be added overlapping a wall, so the rule is that it never goes deeper.
static void check_update(tl_Crowd *crowd, World *world, const tl_Id *ids, double seconds) {
    tl_CrowdUnitDef before[UNITS], after;
    tl_CrowdUnitState state;
    for (int i = 0; i < UNITS; i++) CHECK_OK(tl_crowd_get(crowd, ids[i], &before[i], &state, &error));
    CHECK_OK(tl_crowd_update(crowd, seconds, 1000, &error));
    for (int i = 0; i < UNITS; i++) {
        CHECK_OK(tl_crowd_get(crowd, ids[i], &after, &state, &error));
        double slack = 1e-9 * after.radius + 1e-13 * box_reach(world->bounds);
        CHECK(distance(before[i].position, after.position) <= after.max_speed * seconds + slack);
        CHECK(room_at(world, after.position) >=
              lesser(room_at(world, before[i].position), after.radius) - slack);
    }
}

TEST(a_crowd_keeps_its_speed_and_stays_out_of_walls_in_any_world) {
    Random random = {7};
    for (unsigned round = 0; round < rounds(40); round++) {
        World *world = round % 2 ? random_heap(&random) : random_grid(&random, 10);
        tl_Crowd *crowd = tl_crowd_create(world);
        tl_Id ids[UNITS];
        for (int i = 0; i < UNITS; i++) ids[i] = add_any_unit(crowd, world, &random);
        for (int order = 0; order < 30; order++) {
            give_any_order(crowd, world, ids, &random);
            check_update(crowd, world, ids, order % 8 ? 0.04 : 1.5);
        }
        tl_crowd_destroy(crowd);
        tl_world_destroy(world);
    }
}

static const char DOORS[] =
    "type octile\nheight 5\nwidth 9\nmap\n....@....\n.........\n....@....\n.........\n....@....\n";

static World *two_doors(const tl_Allocator *allocator) {
    tl_GridDef def = tl_default_grid_def();
    def.allocator = allocator;
    World *grid;
    PERSIST(tl_grid_parse(DOORS, sizeof DOORS - 1, &def, &grid, NULL));
    return grid;
}

static double rank(Point point) { return point.x + PI * point.y; }

// All that the API tells of these units, in one number.
static double fingerprint(tl_Crowd *crowd, const tl_Id *ids) {
    tl_CrowdView view = tl_crowd_view(crowd);
    double sum = view.unit_count;
    for (uint32_t i = 0; i < view.unit_count; i++) {
        tl_CrowdUnitDef def;
        tl_CrowdUnitState state;
        Point next;
        CHECK_OK(tl_crowd_get(crowd, ids[i], &def, &state, &error));
        sum = 1.1 * sum + state + def.radius + def.heading + rank(def.position) + rank(view.positions[i]);
        for (uint32_t k = 0; tl_crowd_waypoint(crowd, ids[i], k, &next, NULL) == TL_OK && !isnan(next.x); k++)
            sum = 1.1 * sum + rank(next);
    }
    return sum;
}

// As PERSIST, for a call that must change nothing when it fails.
#define ALL_OR_NOTHING(call)                                                                                 \
    do {                                                                                                     \
        double before = fingerprint(crowd, ids);                                                             \
        tl_Status first = (call);                                                                            \
        if (first == TL_OK) break;                                                                           \
        CHECK(first == TL_OUT_OF_MEMORY && fingerprint(crowd, ids) == before);                               \
        CHECK_OK(call);                                                                                      \
    } while (0)

static tl_Crowd *crowd_in(World *world) {
    tl_Crowd *crowd = tl_crowd_create(world);
    return crowd ? crowd : tl_crowd_create(world);
}

// Returns how many have arrived.
static uint32_t let_pass(tl_Crowd *crowd, double seconds) {
    PERSIST(tl_crowd_update(crowd, seconds, TL_UNLIMITED, NULL));
    tl_CrowdView view = tl_crowd_view(crowd);
    uint32_t arrivals = 0;
    for (uint32_t i = 0; i < view.event_count; i++)
        arrivals += (view.events[i].kinds & TL_CROWD_EVENT_ARRIVED) != 0;
    return arrivals;
}

static void use_a_crowd(const tl_Allocator *allocator) {
    World *grid = two_doors(allocator);
    tl_Crowd *crowd = crowd_in(grid);
    tl_Id ids[4];
    tl_CrowdUnitDef def = tl_default_crowd_unit_def();
    for (int i = 0; i < 4; i++) {
        def.position = (Point){1, 0.5 + 1.1 * i};
        ALL_OR_NOTHING(tl_crowd_add(crowd, &def, &ids[i], NULL));
    }
    ALL_OR_NOTHING(tl_crowd_move_to(crowd, ids[2], (Point){8.5, 4.5}, NULL));
    def.position = (Point){4.2, 4.5}; // in a wall
    def.radius = 0.25;
    ALL_OR_NOTHING(tl_crowd_set(crowd, ids[3], &def, NULL));
    ALL_OR_NOTHING(tl_crowd_stop(crowd, ids[3], NULL));
    ALL_OR_NOTHING(tl_crowd_remove(crowd, ids[3], NULL));
    ALL_OR_NOTHING(
        tl_crowd_steer(crowd, ids[2], &(tl_Behavior){.weight = 1, .kind = TL_BEHAVIOR_AVOID}, 1, NULL));
    const tl_FormationDef line = {.goal = {7.5, 1.5}, .shape = TL_FORMATION_LINE};
    ALL_OR_NOTHING(tl_crowd_move_formation(crowd, ids, 2, &line, NULL));
    uint32_t arrivals = let_pass(crowd, 0.5);
    ALL_OR_NOTHING(tl_crowd_steer(crowd, ids[2], NULL, 0, NULL));
    PERSIST(tl_grid_set_blocked(grid, 4, 1, true, NULL));
    CHECK(arrivals + let_pass(crowd, 15) == 3);
    for (int i = 0; i < 3; i++) {
        tl_CrowdUnitState state;
        CHECK_OK(tl_crowd_get(crowd, ids[i], &def, &state, &error));
        CHECK(state == TL_CROWD_ARRIVED && def.position.x > 6);
    }
    tl_crowd_destroy(crowd);
    tl_world_destroy(grid);
}

// One unit must find its way round another that stands in a door, while a heap lies in the corner.
static void use_a_crowd_in_trouble(const tl_Allocator *allocator) {
    World *grid = two_doors(allocator);
    tl_Crowd *crowd = crowd_in(grid);
    tl_Id ids[36];
    tl_CrowdUnitDef def = tl_default_crowd_unit_def();
    def.radius = 0.4;
    def.wait = 0.25;
    def.replans = 20;
    def.position = (Point){3.5, 1.5};
    ALL_OR_NOTHING(tl_crowd_add(crowd, &def, &ids[0], NULL));
    ALL_OR_NOTHING(tl_crowd_move_to(crowd, ids[0], (Point){6, 1.5}, NULL));
    def.max_speed = 0;
    for (int i = 1; i < 36; i++) {
        def.position = i == 1 ? (Point){4.5, 1.5} : (Point){8.5, 4.5};
        PERSIST(tl_crowd_add(crowd, &def, &ids[i], NULL));
    }
    uint32_t arrivals = let_pass(crowd, 0.01);
    for (int i = 2; i < 36; i++) CHECK_OK(tl_crowd_remove(crowd, ids[i], &error));
    CHECK(arrivals + let_pass(crowd, 15) == 1);
    tl_crowd_destroy(crowd);
    tl_world_destroy(grid);
}

static void reshape_a_path(const tl_Allocator *allocator) {
    World *grid = two_doors(allocator);
    const tl_Polyline path = {(Point[]){{1, 4}, {2, 1.5}, {5, 1.5}, {7, 1.5}, {8, 4}}, 5, 0.25};
    tl_Curve curves[3];
    PERSIST(tl_smooth_path(grid, &path, &curves[0], NULL));
    PERSIST(tl_round_corners(grid, &path, 0.5, &curves[1], NULL));
    PERSIST(tl_restrict_headings(grid, &path, 8, &curves[2], NULL));
    for (int i = 0; i < 3; i++) {
        CHECK(same_point(tl_curve_pose(curves[i], INFINITY).position, (Point){8, 4}));
        tl_curve_free(grid, curves[i]);
    }
    tl_world_destroy(grid);
}

TEST(a_crowd_survives_the_failure_of_any_allocation) { fail_each_allocation(use_a_crowd); }
TEST(a_detour_and_a_heap_survive_the_failure_of_any_allocation) {
    fail_each_allocation(use_a_crowd_in_trouble);
}
TEST(reshaping_a_path_survives_the_failure_of_any_allocation) { fail_each_allocation(reshape_a_path); }
