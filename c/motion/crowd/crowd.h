// A crowd moves in short steps. In each, every unit
//   1. forms a wish: the velocity that it would take if it were alone (follow.c, steering.c, formation.c);
//   2. bends that into an intent, which avoids the others in good time (avoid.c, manners.c);
//   3. pushes, and is pushed by, those that it still touches (jostle.c);
//   4. moves as nearly by its intent as is certain to be safe (move.c).
// The middle stages are about looking right and getting through, and may fail. The last never does.
//
// Habits are measured in a unit's radius, and in its beat: the time that it takes to go that far. So a crowd
// behaves alike in pixels and in metres.
#ifndef MOTION_CROWD_CROWD_H
#define MOTION_CROWD_CROWD_H

#include "base/numbering.h"
#include "geometry/curve.h"
#include "motion/walls.h"
#include "tautline/crowd.h"
#include "tautline/search.h"

// A unit does not bother to move at less than this share of its speed.
#define CREEP 1e-3

// Units may press into each other by this share of the smaller radius, so that an exact fit does not jam.
#define SQUEEZE 0.07

typedef struct Waypoint {
    Point point;
    double rest; // the length of the route after it
    tl_Id link;  // that is taken from here to the next, or 0
} Waypoint;

typedef ARRAY(Waypoint) Route;

// What the members of a formation share. The last to leave frees it.
typedef struct March {
    Curve way;          // of its middle; empty when the members must find their own
    Point goal, facing; // at the end
    double radius;      // to plan with
    double spacing, half_width;
    double speed, pace; // when nobody lags, and now
    double along;       // how far it has come
    double lag;         // how far the last straggler is from its place
    uint64_t revision;  // of the world, when its way was last known to be clear
    uint32_t step, members;
    bool costs; // whether any member weighs terrain
} March;

// Each gives way to those after it, except that nobody can move one that is FIXED. One that is PARKING has
// nearly arrived.
typedef enum Standing { FIXED, RESTING, PARKING, TRAVELLING } Standing;

// What a unit noticed when it last looked about it.
enum {
    MEETS_RIVAL = 1,   // one that is going where it is going, or that stands there for good
    MEETS_SETTLED = 2, // a rival that has stopped
    MEETS_BLOCKER = 4, // one that is FIXED
    MEETS_CLOSELY = 8, // anyone, all but touching
    MEETS_ONCOMING = 16,
    MEETS_BETTER = 32, // one that it must let by
};

typedef enum Turn { TURN_TO_COME, TURN_WAITING, TURN_TAKEN } Turn;

// What its neighbours read comes first.
typedef struct Unit {
    tl_CrowdUnitDef def;  // with its position and velocity as they are now; `facing` stands for the heading
    double longest_claim; // how far it would go from full speed, in this step and then in braking
    Standing standing;
    Turn turn;                  // to move, in this step
    Point wish, course, intent; // the course is the direction of the wish
    double strain;              // from 0 to 1: how much of its wish it has lately been denied
    double deference;           // from 0 to 1: how far it is making way for an oncoming stream
    double beat;
    Point facing;

    Point swerve;         // from its wish, as it last decided
    double until_thought; // it decides less often than it moves
    double sight;         // how far beyond its extent it heeds others, in radii
    uint32_t first_neighbor, neighbor_count;
    uint32_t near_count; // the neighbours that it could touch, which are listed first
    uint32_t meets, events;
    bool is_hemmed; // it could touch one in this step
    bool is_heaped; // the game has put it on top of several others

    // What it knows of the walls.
    Segments walls;
    Point walls_center;
    double walls_range, wall_distance; // it is at least that far from the nearest
    uint64_t walls_revision;

    // Its order.
    tl_CrowdUnitState state;
    Route route;
    uint32_t next;   // the waypoint that it heads for
    Waypoint target; // a copy of it, which spares most steps a look at the route
    uint32_t replans;
    bool reaches_goal, needs_plan, has_arrived, is_settled;
    Point goal, end;         // as ordered; as near as its route comes
    double left, least_left; // of the route: now, and at best
    double stalled;          // for how long it has got no further
    double blocked;          // how much of that counts toward its `wait`
    double pause;            // for how long it will stand back
    double until_look;
    uint64_t route_revision;
    double plan_radius;
    Point spot;    // where it settled,
    double leeway; // and how far it may be pushed from there before it goes back

    March *march;
    uint64_t formation; // a hash of the order that put it in one, which lasts after the march; else 0
    Point place;        // in the formation
    double until_place; // when it should be at the end of its route

    ARRAY(tl_Behavior) behaviors;
    double steering_range; // the farthest that they look for units or walls
    double wander;         // an angle
    tl_Id id;
    uint32_t index; // as the game knows it
} Unit;

// The velocities, or moves, v for which dot(normal, v) >= bound.
typedef struct HalfPlane {
    Point normal;
    double bound;
    double firmness; // up to 1, for one that is never broken
    double push;     // how far it has moved the answer so far
} HalfPlane;

// Two intents that must part at this speed or more. The second is NULL for a wall.
typedef struct Contact {
    Point *own, *theirs;
    Point away;
    double speed;
    double share; // of the parting, that falls to the first
    double push;  // so far
} Contact;

// A unit as the search for neighbours files it.
typedef struct Filed {
    Point position;
    double extent; // holds all that it can touch while the lists last
    uint32_t cell, index;
} Filed;

enum { EXACT_RADII = 4, GATHERINGS = 256 };

struct tl_Crowd {
    World *world;
    Memory *memory;
    tl_Search *search;
    Random random;

    ARRAY(Unit) units; // in an order of the crowd's own
    Indices slots;     // by index: the low bits of the unit's id
    Indices home_of;   // by slot: where the unit is in `units`
    Points positions;  // by index, as of the last update
    ARRAY(tl_CrowdEvent) events;

    double until_sorted;
    uint64_t revision;     // of the world, at the last update
    char fetched;          // see fetch_batch
    bool has_repairs;      // some route may need mending
    double step_time;      // of the step in hand
    double shortest_beat;  // of any unit; 0 when it must be found again
    double neighbors_life; // how much longer the lists of neighbours hold
    uint32_t step, next_to_plan;
    uint64_t planned; // the work done on routes in this update
    double exact_radii[EXACT_RADII];
    double gathered[GATHERINGS]; // by a hash of a point: the sum of the squared radii of those settled there

    Indices neighbors, buckets;
    Indices stack; // scratch, with room for every unit
    Numbering heaps;
    ARRAY(Filed) filed;
    ARRAY(HalfPlane) planes; // has room for each neighbour of the unit in hand, each wall twice, and two more
    ARRAY(Contact) contacts;
    Route draft;
    WallFinder finder;
};

typedef tl_Crowd Crowd;

HOT_INLINE double size_of(Point vector) { return sqrt(dot(vector, vector)); }
HOT_INLINE bool is_zero(Point vector) { return vector.x == 0 && vector.y == 0; }

// The vector, made this long. Zero stays zero.
HOT_INLINE Point resized(Point vector, double size) {
    double was = size_of(vector);
    return times(vector, was > 0 ? size / was : 0);
}

HOT_INLINE Point capped(Point vector, double size) {
    double squared = dot(vector, vector);
    return times(vector, squared > size * size ? size / sqrt(squared) : 1);
}

// Fewer units than this stay in the cache.
enum { LARGE_CROWD = 1500 };

// WebAssembly cannot prefetch. So a pass over a large crowd reads each batch of units straight through before
// it works on them, and waits for memory once instead of at every field.
HOT_INLINE void fetch_batch(Crowd *crowd, uint32_t index) {
    enum { BATCH = 64, CACHE_LINE = 64 };
    if (index % BATCH != 0 || crowd->units.count < LARGE_CROWD || index + BATCH > crowd->units.count) return;
    const volatile char *bytes = (const volatile char *)&crowd->units.items[index];
    char seen = 0;
    for (size_t at = 0; at < BATCH * sizeof(Unit); at += CACHE_LINE) seen ^= bytes[at];
    crowd->fetched = seen;
}

HOT_INLINE Unit *neighbor_of(const Crowd *crowd, const Unit *unit, uint32_t i) {
    return &crowd->units.items[crowd->neighbors.items[unit->first_neighbor + i]];
}

HOT_INLINE bool is_under_way(const Unit *unit) {
    return unit->state == TL_CROWD_MOVING || unit->state == TL_CROWD_STUCK;
}

// Units in a heap would hold each other fast, so they pass through each other until it has thinned.
HOT_INLINE bool are_heaped(const Unit *a, const Unit *b) { return a->is_heaped && b->is_heaped; }

HOT_INLINE bool has_strayed(const Unit *unit) {
    return unit->is_settled && distance(unit->def.position, unit->spot) > unit->leeway;
}

// crowd.c. The first gives NULL for a stale id.
Unit *unit_with_id(const Crowd *crowd, tl_Id id);
tl_Status find_unit(const Crowd *crowd, tl_Id id, Unit **unit, tl_Error *error);
void sort_units(Crowd *crowd);
uint64_t hash_point(uint64_t seed, Point point);
Point random_offset(Crowd *crowd, double length);

// neighbors.c. False when memory runs out.
bool list_neighbors(Crowd *crowd);

// heaps.c. A buried unit lies on top of one that has been filed, and the others do without seeing it.
bool is_buried(Crowd *crowd, uint32_t index);
// Sets the unit's intent. The half-planes of its walls are in `planes`, before `end`.
void leave_heap(const Crowd *crowd, Unit *unit, const HalfPlane *end);

// links.c
void take_link(Crowd *crowd, Unit *unit, Point exit);

// fences.c
bool is_line_clear(Crowd *crowd, Point from, Point to, double clearance);
tl_Status look_at_walls(Crowd *crowd, Unit *unit, tl_Error *error);
bool can_walk_to(Crowd *crowd, const Unit *unit, Point point, double clearance);
// The moves from `from` that end at least `reach` beyond the segment, along the normal.
HalfPlane beyond(Point from, const Segment *segment, Point normal, double reach);
// Writes the half-planes of the moves that keep `own` off the walls within range. Returns their end.
HalfPlane *fence_walls(const Unit *unit, const Segment *own, Point way, double range, HalfPlane *first);

// route.c
double rounded_radius(double radius, int bits, bool up);
double plan_radius_for(Crowd *crowd, double radius);
// The points are the search's. A path that would start across a wall from `from` has none.
tl_Status find_way(Crowd *crowd, Point from, Point to, double radius, bool costs, tl_Path *path,
                   tl_Error *error);
tl_Status plan_route(Crowd *crowd, Unit *unit, Point goal, tl_Error *error);
tl_Status mend_routes(Crowd *crowd, uint32_t budget, tl_Error *error);
void begin_order(Crowd *crowd, Unit *unit, tl_CrowdUnitState state);

// follow.c
void follow_route(Crowd *crowd, Unit *unit);
double *gathered_at(Crowd *crowd, Point point);

// formation.c
tl_Status plan_way(Crowd *crowd, March *march, Point from, tl_Error *error);
Point facing_at(const March *march, double along);
void walk_straight_to(Crowd *crowd, Unit *unit, Point point);
void keep_formation(Crowd *crowd, Unit *unit);
void leave_formation(Crowd *crowd, Unit *unit);

// steering.c
void add_steering(Crowd *crowd, Unit *unit);

// avoid.c
void choose_intent(Crowd *crowd, Unit *unit);

// jostle.c. There must be room for a contact with each neighbour, and two with each wall.
void feel_neighbors(Crowd *crowd, Unit *unit);
// Writes the half-planes of the velocities that the walls allow. Returns their end.
HalfPlane *feel_walls(Crowd *crowd, Unit *unit, HalfPlane *first);
void jostle(Crowd *crowd);

// move.c. False when memory runs out.
bool move_units(Crowd *crowd);
// The greatest speed from which the unit can stop within this distance.
double speed_to_stop_in(const Crowd *crowd, const Unit *unit, double distance);

#endif
