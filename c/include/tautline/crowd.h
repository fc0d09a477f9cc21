// Round units that walk a grid or a navmesh together, in continuous space.
// Lengths are in world units, times in seconds, and angles in radians from +x toward +y.
#ifndef TAUTLINE_CROWD_H
#define TAUTLINE_CROWD_H

#include "tautline/world.h"

#define TL_MAX_CROWD_UNITS (1u << 20)

typedef struct tl_Crowd tl_Crowd;

// NULL when memory runs out. Destroy a crowd before its world. The world may be edited between any two calls.
tl_Crowd *tl_crowd_create(tl_World *world);
void tl_crowd_destroy(tl_Crowd *crowd);

typedef struct tl_CrowdUnitDef {
    tl_Point position; // one inside a wall is moved to the nearest place with room
    tl_Point velocity;
    double heading;
    double radius;           // above 0
    double max_speed;        // 0 or more
    double max_acceleration; // above 0, or INFINITY
    double max_turn_rate;    // above 0, or INFINITY; with a limit, the unit moves only the way that it faces
    double priority;         // a unit gives way to those with more
    double wait;             // how long it stays blocked before it plans again; above 0, or INFINITY
    uint32_t replans;        // how many times it does so before it is stuck
    bool pushable;           // whether it steps aside while it has nowhere to go
    bool costs;              // whether its paths weigh terrain
    bool manual;             // the game moves it, and the crowd only recommends a velocity
} tl_CrowdUnitDef;

// A pushable unit of radius 0.5 and speed 2, with no other limits, that waits 2 seconds and replans 3 times.
tl_CrowdUnitDef tl_default_crowd_unit_def(void);

typedef enum tl_CrowdUnitState {
    TL_CROWD_IDLE,
    TL_CROWD_MOVING,
    TL_CROWD_ARRIVED,
    TL_CROWD_STUCK
} tl_CrowdUnitState;

// An id is never 0, and is never given out twice by one crowd.
tl_Status tl_crowd_add(tl_Crowd *crowd, const tl_CrowdUnitDef *def, tl_Id *id, tl_Error *error);
// The last unit takes the index of the one removed.
tl_Status tl_crowd_remove(tl_Crowd *crowd, tl_Id id, tl_Error *error);

// A unit as it is now. To change or move one, get it, change the def, and set it.
tl_Status tl_crowd_get(tl_Crowd *crowd, tl_Id id, tl_CrowdUnitDef *def, tl_CrowdUnitState *state,
                       tl_Error *error);
tl_Status tl_crowd_set(tl_Crowd *crowd, tl_Id id, const tl_CrowdUnitDef *def, tl_Error *error);

// Plans a path at once. A unit that cannot reach its goal goes as near as it can, and is then stuck.
tl_Status tl_crowd_move_to(tl_Crowd *crowd, tl_Id id, tl_Point goal, tl_Error *error);
tl_Status tl_crowd_stop(tl_Crowd *crowd, tl_Id id, tl_Error *error);

// One of the points that the unit has still to pass, counted from 0. NaN past the last.
tl_Status tl_crowd_waypoint(tl_Crowd *crowd, tl_Id id, uint32_t index, tl_Point *point, tl_Error *error);

typedef enum tl_BehaviorKind {
    TL_BEHAVIOR_SEEK,       // toward the target, while within range
    TL_BEHAVIOR_FLEE,       // away from it, while within range
    TL_BEHAVIOR_ARRIVE,     // toward it, slowing within range
    TL_BEHAVIOR_PURSUE,     // as TL_BEHAVIOR_SEEK, toward where it will be
    TL_BEHAVIOR_EVADE,      // as TL_BEHAVIOR_FLEE, from where it will be
    TL_BEHAVIOR_POTENTIAL,  // away from the target, or else the walls, fading to nothing at the range
    TL_BEHAVIOR_VORTEX,     // the same, turned a quarter
    TL_BEHAVIOR_WANDER,     // on a course that drifts by about a radian in each range travelled
    TL_BEHAVIOR_SEPARATION, // away from the units within range
    TL_BEHAVIOR_COHESION,   // toward their middle
    TL_BEHAVIOR_ALIGNMENT,  // the way that they go
    TL_BEHAVIOR_AVOID,      // aside from the walls and standing units that lie within range ahead
} tl_BehaviorKind;

typedef struct tl_Behavior {
    tl_Point target; // NaN for none
    double weight;   // 1 asks for up to the unit's full speed; a negative one reverses the behaviour
    double range;    // 0 for the default
    tl_Id unit;      // when not 0, this unit is the target
    tl_BehaviorKind kind;
} tl_Behavior;

// Replaces the unit's behaviours. Their sum is added to the velocity with which it follows its path, if any.
tl_Status tl_crowd_steer(tl_Crowd *crowd, tl_Id id, const tl_Behavior *behaviors, uint32_t count,
                         tl_Error *error);

typedef enum tl_FormationShape {
    TL_FORMATION_LINE,
    TL_FORMATION_COLUMN,
    TL_FORMATION_WEDGE,
    TL_FORMATION_BOX
} tl_FormationShape;

typedef struct tl_FormationDef {
    tl_Point goal;           // of the formation's middle
    double heading;          // that it ends with; NaN for the way that it came
    double spacing;          // between places; 0 for three times the largest radius
    const tl_Point *offsets; // when not NULL, each unit's place, with +x ahead, instead of a shape
    tl_FormationShape shape;
} tl_FormationDef;

// Marches the units to a goal. A unit leaves the formation when it is given another order.
tl_Status tl_crowd_move_formation(tl_Crowd *crowd, const tl_Id *ids, uint32_t count,
                                  const tl_FormationDef *def, tl_Error *error);

// Moves every unit. Planning again, after edits and for blocked units, stops for this update once it has cost
// `plan_budget` expansions. When memory runs out, less time has passed, and the crowd can go on.
tl_Status tl_crowd_update(tl_Crowd *crowd, double seconds, uint32_t plan_budget, tl_Error *error);

enum {
    TL_CROWD_EVENT_LINK = 1,
    TL_CROWD_EVENT_BLOCKED = 2,
    TL_CROWD_EVENT_STUCK = 4,
    TL_CROWD_EVENT_ARRIVED = 8
};

typedef struct tl_CrowdEvent {
    tl_Id unit;
    uint32_t index; // of the unit
    uint32_t kinds; // TL_EVENT flags
} tl_CrowdEvent;

// Valid until the crowd is next changed.
typedef struct tl_CrowdView {
    const tl_Point *positions;   // by index, which is the order of adding until a unit is removed
    const tl_CrowdEvent *events; // of the last update
    uint32_t unit_count, event_count;
} tl_CrowdView;

tl_CrowdView tl_crowd_view(const tl_Crowd *crowd);

#endif
