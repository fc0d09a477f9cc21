// Building a world's spaces, and carrying its edits into them.
#include "world/world.h"

#include "geometry/offset.h"
#include "world/grid_walls.h"

enum { MAX_RADII = 16 };

static uint64_t key_of_shape(uint64_t serial) { return random_bits(&(Random){serial}); }

void space_detach(Space *space, AttachmentSlot slot) {
    Attachment *attachment = &space->attachments[slot];
    if (attachment->data) attachment->destroy(attachment->data, space->triangulation.memory);
    *attachment = (Attachment){0};
}

static void empty_space(Space *space, Memory *memory) {
    for (int slot = 0; slot < ATTACHMENT_SLOTS; slot++) space_detach(space, (AttachmentSlot)slot);
    outline_free(&space->base_walls, memory);
    mesh_free(&space->mesh);
    overlay_free(&space->overlay);
    triangulation_free(&space->triangulation);
    *space = (Space){.radius = space->radius};
}

static void drop_space(World *world, Space **link) {
    Space *space = *link;
    *link = space->next;
    empty_space(space, &world->memory);
    memory_give(&world->memory, space, 1, sizeof *space);
}

void world_drop_spaces(World *world) {
    while (world->spaces) drop_space(world, &world->spaces);
}

static void add_segments(Space *space, uint32_t *group, const Segments *segments, uint64_t key, bool solid) {
    for (uint32_t i = 0; i < segments->count; i++)
        overlay_add(&space->overlay, group, segments->items[i], key, solid);
}

void space_add_obstacle(Space *base, Obstacle *obstacle) {
    obstacle->strokes = NONE;
    add_segments(base, &obstacle->strokes, &obstacle->edges, obstacle->open ? 0 : key_of_shape(obstacle->id),
                 true);
}

static NOINLINE void lay_polygons(World *world, Space *space, uint32_t coarseness) {
    uint32_t fixed = NONE;
    overlay_init(&space->overlay, &space->triangulation, coarseness, false);
    add_segments(space, &fixed, &world->boundary, BOUNDARY_KEY, world->boundary_is_solid);
    add_segments(space, &fixed, &world->seams, 0, false);
    for (uint32_t i = 0; i < world->obstacles.count; i++)
        space_add_obstacle(space, &world->obstacles.items[i]);
    overlay_commit(&space->overlay);
}

// The base space's walls are this one's boundary, and the offset of each is an obstacle.
static void follow_base_walls(Space *space, const Space *base) {
    Outline *outline = &space->base_walls;
    if (!outline_update(outline, &base->triangulation)) space->triangulation.status = TL_OUT_OF_MEMORY;
    if (space->triangulation.status != TL_OK) return;
    double radius = space->radius - lesser(space->hair, space->radius / 2);
    for (uint32_t i = 0; i < outline->gone.count; i++)
        overlay_remove(&space->overlay, &outline->walls.items[outline->gone.items[i]].user);
    for (uint32_t i = 0; i < outline->came.count; i++) {
        Wall *wall = &outline->walls.items[outline->came.items[i]];
        Point ring[MAX_OFFSET_POINTS];
        uint32_t count = offset_wall(wall->from, wall->to, wall->after, radius, ring);
        uint64_t key = key_of_shape(++space->shapes_made);
        for (uint32_t j = 0; j < count; j++)
            overlay_add(&space->overlay, &wall->user, (Segment){ring[j], ring[(j + 1) % count]},
                        j == 0 ? key ^ BOUNDARY_KEY : key, true);
    }
    overlay_commit(&space->overlay);
}

static tl_Status try_to_build(World *world, Space *space, uint32_t coarseness, HeadStart head_start) {
    Triangulation *t = &space->triangulation;
    triangulation_init(t, &world->memory, world->bounds);
    mesh_init(&space->mesh, t, space->radius > 0 ? TL_PARTITION_MERGED : world->partition);
    space->coarseness = coarseness;
    if (head_start.snapshot) triangulation_restore(t, head_start.snapshot);
    if (t->status != TL_OK) return t->status;
    if (space->radius > 0) {
        overlay_init(&space->overlay, t, coarseness, false);
        // Details that are nearly the size of the overlay's reach are the ones that tangle it. So the hair is
        // much wider, and each retry changes the proportion.
        space->hair = space->overlay.reach * (32 + 3 * coarseness);
        follow_base_walls(space, world->spaces);
    } else if (world->kind == TL_WORLD_GRID) {
        grid_triangulate(&world->grid, t);
    } else if (head_start.grid) {
        grid_triangulate(head_start.grid, t);
        overlay_init(&space->overlay, t, coarseness, true);
    } else {
        lay_polygons(world, space, coarseness);
    }
    if (t->status != TL_OK) return t->status;
    if (head_start.snapshot && snapshot_matches(head_start.snapshot, t))
        space->mesh.saved_merges = head_start.snapshot->dissolved;
    if (!mesh_repair(&space->mesh)) return TL_OUT_OF_MEMORY;
    space->mesh.saved_merges = NULL;
    mesh_trim(&space->mesh);
    triangulation_accept(t);
    return TL_OK;
}

tl_Status explain_mesh_failure(tl_Status status, tl_Error *error) {
    if (status == TL_OUT_OF_MEMORY) return out_of_memory(error);
    fail(error, status, "the outlines are too tangled to resolve at the precision of a double");
    return status;
}

tl_Status world_add_space(World *world, double radius, const HeadStart *head_start, tl_Error *error) {
    uint32_t coarseness = head_start && head_start->snapshot ? head_start->snapshot->coarseness : 0;
    if (coarseness > MAX_COARSENESS) return TL_BAD_FORMAT;
    Space *space = memory_take(&world->memory, 1, sizeof *space);
    if (!space) return out_of_memory(error);
    space->radius = radius;
    tl_Status status = head_start ? try_to_build(world, space, coarseness, *head_start) : TL_INCONSISTENT;
    for (coarseness = 0; status == TL_INCONSISTENT && coarseness <= MAX_COARSENESS; coarseness++) {
        empty_space(space, &world->memory);
        status = try_to_build(world, space, coarseness, (HeadStart){NULL, NULL});
    }
    if (status == TL_OK) {
        space->serial = ++world->spaces_made;
        Space **link = &world->spaces;
        while (*link) link = &(*link)->next;
        *link = space;
        return TL_OK;
    }
    empty_space(space, &world->memory);
    memory_give(&world->memory, space, 1, sizeof *space);
    return explain_mesh_failure(status, error);
}

// A radius that the lattice cannot show is none, and all that fill the world are alike.
static double working_radius(const World *world, double radius) {
    if (radius == 0 || radius < 256 * lattice_spacing(world->bounds, 0)) return 0;
    return lesser(radius, box_extent(world->bounds));
}

Space *world_existing_space(const World *world, double radius) {
    Space *space = world->spaces;
    for (radius = working_radius(world, radius); space && space->radius != radius;) space = space->next;
    return space;
}

bool world_may_add_space(const World *world, double radius) {
    if (!world->spaces) return radius == 0;
    return radius > 0 && radius == working_radius(world, radius) && !world_existing_space(world, radius);
}

// Drops the least recently used radius when there are too many. A prepared one is kept, and does not count.
static void make_room_for_a_radius(World *world) {
    Space **oldest = NULL;
    int count = 0;
    for (Space **link = &world->spaces->next; *link; link = &(*link)->next) {
        if ((*link)->attachments[HUB_INDEX].data) continue;
        oldest = link;
        count++;
    }
    if (oldest && count >= MAX_RADII) drop_space(world, oldest);
}

tl_Status check_point_count(uint64_t count, tl_Error *error) {
    if (count <= TL_MAX_SHAPE_POINTS) return TL_OK;
    fail(error, TL_TOO_LARGE, "a mesh may have at most %u corners, or a quarter of that with a radius",
         TL_MAX_SHAPE_POINTS);
    return TL_TOO_LARGE;
}

// An edit takes away at most four corners, so it is long before they need counting again.
bool is_too_intricate(World *world) {
    if (world->spaces || world->kind != TL_WORLD_GRID ||
        (world->grid.width + 1) * (world->grid.height + 1) <= (int32_t)TL_MAX_SHAPE_POINTS)
        return false;
    if (world->revision < world->too_intricate_until) return true;
    uint32_t corners = grid_count_corners(&world->grid);
    if (corners <= TL_MAX_SHAPE_POINTS) return false;
    world->too_intricate_until = world->revision + (corners - TL_MAX_SHAPE_POINTS + 3) / 4;
    return true;
}

tl_Status world_space(World *world, double radius, Space **space, tl_Error *error) {
    if (!(radius >= 0)) {
        fail(error, TL_INVALID_ARGUMENT, "the radius must be 0 or more");
        return TL_INVALID_ARGUMENT;
    }
    if (!has_meshes(world)) {
        fail(error, TL_UNSUPPORTED, "this needs a Grid or a flat NavMesh");
        return TL_UNSUPPORTED;
    }
    world->edits_unused = 0;
    if (!world->spaces) {
        TRY(check_point_count(is_too_intricate(world) ? UINT64_MAX : 0, error));
        TRY(world_add_space(world, 0, NULL, error));
    }
    *space = world->spaces;
    radius = working_radius(world, radius);
    if (radius == 0) return TL_OK;
    if (!world_existing_space(world, radius)) {
        TRY(check_point_count(4 * live_vertices(&world->spaces->triangulation), error));
        make_room_for_a_radius(world);
        TRY(world_add_space(world, radius, NULL, error));
    }
    Space **first = &world->spaces->next, **link = first;
    while ((*link)->radius != radius) link = &(*link)->next;
    *space = *link;
    *link = (*space)->next;
    (*space)->next = *first;
    *first = *space;
    return TL_OK;
}

static bool repair_space(Space *space) {
    if (space->triangulation.status != TL_OK || !mesh_repair(&space->mesh)) return false;
    for (int slot = 0; slot < ATTACHMENT_SLOTS; slot++) {
        const Attachment *attachment = &space->attachments[slot];
        if (!attachment->repair || !attachment->repair(attachment->data, space))
            space_detach(space, (AttachmentSlot)slot);
    }
    return true;
}

void world_repair(World *world) {
    world->revision++;
    Space *base = world->spaces;
    if (!base || !repair_space(base)) {
        world_drop_spaces(world);
        return;
    }
    for (Space **link = &base->next; *link;) {
        follow_base_walls(*link, base);
        if (repair_space(*link)) {
            triangulation_accept(&(*link)->triangulation);
            link = &(*link)->next;
        } else {
            drop_space(world, link);
        }
    }
    triangulation_accept(&base->triangulation);
}
