// Making a surface: its floors from the welded triangles, and its plan from the floors.
#include "world/surface/surface.h"

tl_SurfaceDef tl_default_surface_def(void) { return (tl_SurfaceDef){.tolerance = 1e-4}; }

static void surface_destroy(void *data, Memory *memory) {
    Surface *surface = data;
    array_free(memory, &surface->positions);
    array_free(memory, &surface->indices);
    array_free(memory, &surface->corners);
    array_free(memory, &surface->anchors);
    array_free(memory, &surface->leaves);
    array_free(memory, &surface->boxes);
    array_free(memory, &surface->strides);
    array_free(memory, &surface->arrivals);
    marks_free(memory, &surface->entered);
    triangulation_free(&surface->floors);
    memory_give(memory, surface, 1, sizeof *surface);
}

Surface *surface_attach(World *world) {
    Surface *surface = memory_take(&world->memory, 1, sizeof *surface);
    world->parts[SURFACE_PART] = (Part){.data = surface, .destroy = surface_destroy};
    return surface;
}

// The triangles round a corner make a vertex. Fans that only touch get one each, since no path passes
// between. Sets `is_corner` for one on a wall that spans more than half a turn. On stairs it may span many.
static tl_Status make_vertex(const Surface *surface, Triangulation *t, uint32_t first, Bytes *is_corner,
                             tl_Error *error) {
    const FloorCorner *corners = surface->corners.items;
    const Point *point = &corners[first].point, *from = &corners[next_edge(first)].point;
    uint32_t vertex = triangulation_new_vertex(t, *point, 0), turns = 0, spoke = first;
    if (vertex == NONE || !array_extend(t->memory, is_corner, vertex + 1, 0)) return out_of_memory(error);
    t->outgoing.items[vertex] = first;
    bool was_behind = false;
    do {
        bool is_behind = turn_of(point, from, &corners[previous_edge(spoke)].point) < 0;
        turns += is_behind && !was_behind;
        was_behind = is_behind;
        t->edges.items[spoke].origin = vertex;
        spoke = turn_left(t, spoke);
    } while (spoke != 0 && spoke != first);
    is_corner->items[vertex] = spoke == 0 && turns > 0;
    if (spoke == 0 || turns == 1) return TL_OK;
    return fail(error, TL_INVALID_ARGUMENT, "the surface passes through itself at position %u",
                corners[first].column);
}

static tl_Status triangulate(World *world, Triangulation *t, Bytes *is_corner, tl_Error *error) {
    const Surface *surface = surface_of(world);
    uint32_t count = surface->corners.count;
    triangulation_init(t, &world->memory, world->bounds);
    if (t->status != TL_OK || !array_extend(t->memory, &t->edges, count, 0) ||
        !array_extend(t->memory, &t->covers, count / 3, 0) ||
        !array_extend(t->memory, &t->states, count / 3, 0) ||
        !array_extend(t->memory, &t->dirty, count / 3, 0))
        return out_of_memory(error);
    for (uint32_t edge = FIRST_CORNER; edge < count; edge++) {
        uint32_t twin = surface->corners.items[edge].twin;
        t->edges.items[edge] =
            twin == NONE ? (HalfEdge){NONE, 0, PLAIN_BORDER} : (HalfEdge){NONE, twin, NONE};
        t->covers.items[edge / 3] = BOUNDARY_KEY;
        t->states.items[edge / 3] = TRIANGLE_DIRTY;
        t->dirty.items[edge / 3] = edge / 3;
    }
    // A fan on a wall is gone round from the wall that leaves it. What is left after those are whole circles.
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t edge = FIRST_CORNER; edge < count; edge++)
            if (origin_of(t, edge) == NONE && (pass == 1 || is_constrained(t, edge)))
                TRY(make_vertex(surface, t, edge, is_corner, error));
    return TL_OK;
}

static bool is_on_wall(const Surface *surface, uint32_t vertex) {
    return is_constrained(&surface->floors, surface->floors.outgoing.items[vertex]);
}

// About half go in each round, so that none is left with very many edges.
static void remove_inner_vertices(const Surface *surface, Triangulation *plan) {
    Random random = {0};
    for (bool any_left = true; any_left;) {
        any_left = false;
        for (uint32_t vertex = FRAME_CORNERS; vertex < plan->points.count && plan->status == TL_OK;
             vertex++) {
            if (is_on_wall(surface, vertex) || plan->outgoing.items[vertex] == NONE) continue;
            any_left = true;
            if (random_bits(&random) & 1) triangulation_remove_vertex(plan, vertex);
        }
    }
}

// Spreads inward from the walls, which the floors and the plan have in common.
static bool anchor_vertices(World *world, Surface *surface, Triangulation *plan) {
    const Triangulation *floors = &surface->floors;
    if (!array_extend(&world->memory, &surface->anchors, floors->points.count, 0xff)) return false;
    // This lists every vertex but the frame's, so it has the room.
    uint32_t *anchors = surface->anchors.items, *queue = plan->pending.items, queued = 0;
    for (uint32_t edge = FIRST_CORNER; edge < plan->edges.count; edge++) {
        if (!is_constrained(plan, edge)) continue;
        anchors[origin_of(plan, edge)] = edge;
        queue[queued++] = origin_of(plan, edge);
    }
    for (uint32_t done = 0; done < queued; done++) {
        Place fan = {.kind = PLACE_ON_VERTEX, .edge = floors->outgoing.items[queue[done]]};
        for (uint32_t edge = fan.edge; edge != NONE; edge = place_next(floors, &fan, edge)) {
            uint32_t vertex = target_of(floors, edge);
            if (anchors[vertex] != NONE) continue;
            anchors[vertex] = 3 * plan_triangle(world, edge, corner_of(floors, edge, 1));
            queue[queued++] = vertex;
        }
    }
    return true;
}

static tl_Status make_plan(World *world, Surface *surface, Bytes *is_corner, tl_Error *error) {
    Space *space = world->spaces = memory_take(&world->memory, 1, sizeof *space);
    if (!space) return out_of_memory(error);
    space->serial = ++world->spaces_made;
    Triangulation *plan = &space->triangulation;
    TRY(triangulate(world, &surface->floors, is_corner, error));
    TRY(triangulate(world, plan, is_corner, error));
    remove_inner_vertices(surface, plan);
    mesh_init(&space->mesh, plan, TL_PARTITION_MERGED);
    if (plan->status != TL_OK || !mesh_repair(&space->mesh) || !anchor_vertices(world, surface, plan) ||
        !index_floors(surface))
        return out_of_memory(error);
    mesh_trim(&space->mesh);
    // A flat mesh tells a corner from its two walls, which cannot show a whole turn or more.
    for (uint32_t i = 0; i < space->mesh.portals.count; i++) {
        Portal *portal = &space->mesh.portals.items[i];
        portal->flags |= is_corner->items[portal->right_vertex] * RIGHT_IS_CORNER |
                         is_corner->items[portal->left_vertex] * LEFT_IS_CORNER;
    }
    return TL_OK;
}

tl_Status surface_build(World *world, tl_Error *error) {
    Surface *surface = surface_of(world);
    if (!(surface->tolerance >= 0 && surface->step_height >= 0 &&
          surface->tolerance + surface->step_height <= TL_MAX_COORDINATE))
        return fail(error, TL_INVALID_ARGUMENT, "the tolerance and the step height must be from 0 to 1e15");
    if (surface->indices.count % 3 != 0)
        return fail(error, TL_INVALID_ARGUMENT, "triangles have 3 corners each, but there are %u",
                    surface->indices.count);
    for (uint32_t i = 0; i < surface->positions.count; i++) {
        Point3 position = surface->positions.items[i];
        if (!in_range(plan_of(position)) || !(fabs(position.y) <= TL_MAX_COORDINATE))
            return fail(error, TL_INVALID_ARGUMENT, "position %u is not within 1e15 of zero", i);
        // Most meshes have been through 32-bit floats.
        surface->flatness =
            lesser(greater(surface->flatness, fabs(position.y) * 0x1p-23), surface->tolerance + 1e-9);
    }
    for (uint32_t i = 0; i < surface->indices.count; i++)
        if (surface->indices.items[i] >= surface->positions.count)
            return fail(error, TL_INVALID_ARGUMENT, "index %u is %u, but there are %u positions", i,
                        surface->indices.items[i], surface->positions.count);
    TRY(weld_surface(world, surface, error));
    Bytes is_corner = {0};
    tl_Status status = make_plan(world, surface, &is_corner, error);
    array_free(&world->memory, &is_corner);
    return status;
}

static tl_Status describe(World *world, const tl_SurfaceDef *def, tl_Error *error) {
    uint32_t count = def->indices ? def->index_count : def->position_count;
    if (count > 3 * TL_MAX_SURFACE_TRIANGLES || def->position_count > 3 * TL_MAX_SURFACE_TRIANGLES)
        return fail(error, TL_TOO_LARGE, "a surface may have at most %u triangles", TL_MAX_SURFACE_TRIANGLES);
    Surface *surface = world ? surface_attach(world) : NULL;
    if (!surface || !array_extend(&world->memory, &surface->positions, def->position_count, 0) ||
        !array_extend(&world->memory, &surface->indices, count, 0))
        return out_of_memory(error);
    for (uint32_t i = 0; i < def->position_count; i++) surface->positions.items[i] = def->positions[i];
    for (uint32_t i = 0; i < count; i++) surface->indices.items[i] = def->indices ? def->indices[i] : i;
    surface->tolerance = def->tolerance;
    surface->step_height = def->step_height;
    return surface_build(world, error);
}

tl_Status tl_surface_create(const tl_SurfaceDef *def, tl_World **surface, tl_Error *error) {
    *surface = world_create(TL_WORLD_SURFACE, def->allocator);
    return world_hand_over(surface, describe(*surface, def, error));
}
