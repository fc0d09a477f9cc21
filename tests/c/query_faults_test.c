// The questions that a navmesh answers, and its index, with each allocation failing in turn.
#include "stingy.h"

#include "tautline/crowd.h"
#include "tautline/navmesh.h"
#include "tautline/prepare.h"
#include "tautline/regions.h"

static const Point left = {0.5, 1.5}, right = {3.5, 1.5};

// A room of 4 by 3, with a block from (1, 1) to (3, 2).
static World *make_room(const tl_Allocator *allocator) {
    const uint32_t four = 4;
    const tl_Shape room = {(Point[]){{0, 0}, {4, 0}, {4, 3}, {0, 3}}, &four, 1, false},
                   block = {(Point[]){{1, 1}, {3, 1}, {3, 2}, {1, 2}}, &four, 1, false};
    World *world;
    tl_Id id;
    PERSIST(tl_navmesh_create(&room, &block, 1, &(tl_MeshOptions){.allocator = allocator}, &world, NULL));
    PERSIST_ON(world, tl_navmesh_add_region(world, &room, 2, &id, NULL));
    PERSIST_ON(world, tl_navmesh_remove_region(world, id, NULL));
    return world;
}

static void ask_questions(const tl_Allocator *allocator) {
    World *world = make_room(allocator);
    tl_RayHit hit;
    bool yes;
    Point point;
    PERSIST_ON(world, tl_raycast(world, 0, left, right, &hit, NULL));
    CHECK(hit.stopped && hit.distance == 0.5);
    PERSIST_ON(world, tl_is_path_clear(world, 0, (Point[]){left, {1, 1}, {3, 1}, right}, 4, &yes, NULL));
    CHECK(yes);
    PERSIST_ON(world, tl_is_reachable(world, 0, left, right, &yes, NULL));
    CHECK(yes);
    PERSIST_ON(world, tl_nearest_point(world, 0, (Point){2, 1.25}, &point, NULL));
    CHECK(same_point(point, (Point){2, 1}));
    PERSIST_ON(world, tl_random_point(world, 0, &left, NULL, &point, NULL));
    CHECK(box_holds(world->bounds, point));
    tl_world_destroy(world);
}

static void prepare_and_search(const tl_Allocator *allocator) {
    World *world = make_room(allocator);
    tl_PrepareDef def = tl_default_prepare_def();
    tl_PrepareProgress progress;
    PERSIST_ON(world, tl_prepare_step(world, &def, 1, &progress, NULL));
    PERSIST_ON(world, tl_prepare(world, &def, &progress, NULL));
    CHECK(progress.state == TL_PREPARED);
    Search *search = open_search(world);
    tl_Query query = tl_default_query();
    tl_Batch batch;
    PERSIST_ON(world, tl_search_batch(search, &query, (Point[]){left, right, left, left}, 2, &batch, NULL));
    CHECK_NEAR(batch.distances[0], 2 + sqrt(2), 1e-12);
    CHECK(batch.distances[1] == 0 && batch.offsets[2] == 5);
    tl_search_destroy(search);
    save_and_load(world, allocator);
    tl_world_destroy(world);
}

// A unit that is set down elsewhere looks at the walls there.
static void move_a_unit(const tl_Allocator *allocator) {
    World *world = make_room(allocator);
    tl_Crowd *crowd = tl_crowd_create(world);
    if (!crowd) crowd = tl_crowd_create(world);
    tl_CrowdUnitDef def = tl_default_crowd_unit_def();
    tl_Id id;
    def.position = left;
    PERSIST(tl_crowd_add(crowd, &def, &id, NULL));
    def.position = right;
    def.radius = 0.25;
    PERSIST(tl_crowd_set(crowd, id, &def, NULL));
    CHECK(same_point(tl_crowd_view(crowd).positions[0], right));
    tl_crowd_destroy(crowd);
    tl_world_destroy(world);
}

TEST(moving_a_unit_survives_the_failure_of_any_allocation) { fail_each_allocation(move_a_unit); }
TEST(questions_survive_the_failure_of_any_allocation) { fail_each_allocation(ask_questions); }
TEST(an_index_and_a_batch_survive_the_failure_of_any_allocation) { fail_each_allocation(prepare_and_search); }
