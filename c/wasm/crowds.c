// Exports for crowds. Ids cross as doubles, which hold any that a crowd could give out.
#include "wasm/bridge.h"

#include "tautline/crowd.h"

// Where JavaScript reads and writes a unit, and reads the crowd.
static struct Desk {
    tl_CrowdUnitDef def;
    tl_CrowdView view;
    tl_CrowdUnitState state;
} desk;

ASSERT_LAYOUT(offsetof(tl_CrowdUnitDef, replans) == 88 && offsetof(struct Desk, state) == 112,
              "see roster.ts");
ASSERT_LAYOUT(sizeof(tl_Behavior) == 48 && offsetof(tl_Behavior, kind) == 40, "see unit.ts");
ASSERT_LAYOUT(offsetof(struct Desk, view) == 96 && sizeof(tl_CrowdEvent) == 16, "see crowd.ts");

tl_Crowd *EXPORT(crowd_create)(tl_World *world) { return tl_crowd_create(world); }
void EXPORT(crowd_destroy)(tl_Crowd *crowd) { tl_crowd_destroy(crowd); }

// Lays out the crowd's view and the default unit.
struct Desk *EXPORT(crowd_desk)(const tl_Crowd *crowd) {
    desk.def = tl_default_crowd_unit_def();
    desk.view = tl_crowd_view(crowd);
    return &desk;
}

// Leaves the id.
tl_Status EXPORT(crowd_add)(tl_Crowd *crowd) {
    tl_Id id = 0;
    tl_Status status = tl_crowd_add(crowd, &desk.def, &id, &bridge.error);
    bridge.numbers[0] = (double)id;
    return status;
}

tl_Status EXPORT(crowd_remove)(tl_Crowd *crowd, double id) {
    return tl_crowd_remove(crowd, (tl_Id)id, &bridge.error);
}

tl_Status EXPORT(crowd_get)(tl_Crowd *crowd, double id) {
    return tl_crowd_get(crowd, (tl_Id)id, &desk.def, &desk.state, &bridge.error);
}

tl_Status EXPORT(crowd_set)(tl_Crowd *crowd, double id) {
    return tl_crowd_set(crowd, (tl_Id)id, &desk.def, &bridge.error);
}

tl_Status EXPORT(crowd_move_to)(tl_Crowd *crowd, double id, double x, double y) {
    return tl_crowd_move_to(crowd, (tl_Id)id, (Point){x, y}, &bridge.error);
}

tl_Status EXPORT(crowd_stop)(tl_Crowd *crowd, double id) {
    return tl_crowd_stop(crowd, (tl_Id)id, &bridge.error);
}

// Leaves the point, which is NaN past the last.
tl_Status EXPORT(crowd_waypoint)(tl_Crowd *crowd, double id, uint32_t index) {
    return tl_crowd_waypoint(crowd, (tl_Id)id, index, (Point *)bridge.numbers, &bridge.error);
}

tl_Status EXPORT(crowd_steer)(tl_Crowd *crowd, double id, const tl_Behavior *behaviors, uint32_t count) {
    return tl_crowd_steer(crowd, (tl_Id)id, behaviors, count, &bridge.error);
}

tl_Status EXPORT(crowd_move_formation)(tl_Crowd *crowd, const tl_Id *units, uint32_t count, double x,
                                       double y, double heading, double spacing, const Point *offsets,
                                       tl_FormationShape shape) {
    return tl_crowd_move_formation(
        crowd, units, count, &(tl_FormationDef){{x, y}, heading, spacing, offsets, shape}, &bridge.error);
}

tl_Status EXPORT(crowd_update)(tl_Crowd *crowd, double seconds, uint32_t plan_budget) {
    return tl_crowd_update(crowd, seconds, plan_budget, &bridge.error);
}
