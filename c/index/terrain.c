#include "index/terrain.h"

#include "world/mesh/sight.h"

// The lines between a grid's cells that differ, as straight runs from corner to corner.
typedef struct Tracing {
    Points points; // in order of y and then x
    ARRAY(GridCorner) corners;
    Indices borders; // pairs of corners, for the lines that are not walls
    Indices last_in_column;
} Tracing;

// 0 for a wall.
HOT_INLINE double ground_of(const Terrain *terrain, int32_t x, int32_t y) {
    const Grid *grid = &terrain->world->grid;
    if (!grid_open(grid, x, y)) return 0;
    return terrain->is_plain ? 1 : cell_cost(terrain->world, index_of_cell(grid, (Cell){x, y}));
}

static NOINLINE bool add_border(Tracing *tracing, Memory *memory, uint32_t from, double one_side,
                                double other) {
    if (one_side == other || one_side * other == 0) return true;
    if (!array_reserve(memory, &tracing->borders, tracing->borders.count + 2)) return false;
    tracing->borders.items[tracing->borders.count++] = from;
    tracing->borders.items[tracing->borders.count++] = tracing->points.count;
    return true;
}

static bool trace_cells(const Terrain *terrain, Tracing *tracing, Memory *memory) {
    const Grid *grid = &terrain->world->grid;
    bool ok = array_reserve(memory, &tracing->last_in_column, (uint32_t)grid->width + 1);
    for (int32_t y = 0; ok && y <= grid->height; y++) {
        double before_above = 0, before = 0;
        for (int32_t x = 0; ok && x <= grid->width; x++) {
            double above = ground_of(terrain, x, y - 1), here = ground_of(terrain, x, y);
            // The four cells round a point make a corner unless they are alike, or split evenly along a line.
            if ((before_above != above || before != here) && (before_above != before || above != here)) {
                uint32_t corner = tracing->points.count, *last = &tracing->last_in_column.items[x];
                int walls = (!before_above != !before) * WALL_BEFORE |
                            (!before_above != !above) * WALL_ABOVE | (!before != !here) * WALL_BELOW;
                ok = add_border(tracing, memory, corner - 1, before_above, before) &&
                     add_border(tracing, memory, *last, before_above, above) &&
                     array_push(memory, &tracing->corners, (GridCorner){(uint16_t)x, (uint16_t)walls}) &&
                     array_push(memory, &tracing->points, grid_to_world(grid, x, y));
                *last = corner;
            }
            before_above = above;
            before = here;
        }
    }
    return ok;
}

// A grid's lines meet only at corners, so they need no overlay.
static void lay_cells(Triangulation *t, Tracing *tracing) {
    memset(tracing->last_in_column.items, 0, tracing->last_in_column.capacity * sizeof(uint32_t));
    triangulation_sweep(t, &tracing->points, tracing->corners.items, tracing->last_in_column.items);
    const uint32_t *ends = tracing->borders.items;
    for (uint32_t i = 0; i < tracing->borders.count; i += 2)
        triangulation_constrain(t, FRAME_CORNERS + ends[i], FRAME_CORNERS + ends[i + 1], 0, false);
    if (t->status == TL_OK) triangulation_settle(t);
}

// Walls go first, so that where a border's end falls within rounding of theirs, it is theirs that is kept.
static void lay_lines(Terrain *terrain, const Triangulation *walls, const Tracing *tracing,
                      uint32_t coarseness) {
    const Regions *regions = &terrain->world->regions;
    Overlay overlay;
    uint32_t group = NONE;
    overlay_init(&overlay, &terrain->triangulation, coarseness, false);
    for (uint32_t edge = 0; edge < walls->edges.count; edge++)
        if (is_open(walls, edge / 3) && is_wall(walls, edge))
            overlay_add(&overlay, &group, (Segment){tail_of(walls, edge), head_of(walls, edge)}, BOUNDARY_KEY,
                        true);
    const Point *points = tracing->points.items;
    const uint32_t *ends = tracing->borders.items;
    for (uint32_t i = 0; i < tracing->borders.count; i += 2)
        overlay_add(&overlay, &group, (Segment){points[ends[i]], points[ends[i + 1]]}, 0, false);
    for (uint32_t i = 0; i < regions->list.count && !terrain->is_plain; i++)
        for (uint32_t j = 0; j < regions->list.items[i].edges.count; j++)
            overlay_add(&overlay, &group, regions->list.items[i].edges.items[j], 0, false);
    overlay_commit(&overlay);
    overlay_free(&overlay);
}

static tl_Status build(Terrain *terrain, World *world, const Space *space) {
    Triangulation *t = &terrain->triangulation;
    Memory *memory = &world->memory;
    Tracing tracing = {0};
    bool is_grid = world->kind == TL_WORLD_GRID;
    t->status = !is_grid || trace_cells(terrain, &tracing, memory) ? TL_INCONSISTENT : TL_OUT_OF_MEMORY;
    for (uint32_t coarseness = 0; t->status == TL_INCONSISTENT && coarseness <= MAX_COARSENESS;
         coarseness++) {
        triangulation_free(t);
        triangulation_init(t, memory, world->bounds);
        terrain->hair = 8 * lattice_spacing(world->bounds, coarseness);
        if (t->status != TL_OK) break;
        if (is_grid && space->radius == 0)
            lay_cells(t, &tracing);
        else
            lay_lines(terrain, &space->triangulation, &tracing, coarseness);
    }
    array_free(memory, &tracing.corners);
    array_free(memory, &tracing.points);
    array_free(memory, &tracing.borders);
    array_free(memory, &tracing.last_in_column);
    if (t->status != TL_OK) return t->status;
    triangulation_accept(t);
    terrain->least_cost = terrain->is_plain ? 1 : least_cost(world);
    for (uint32_t i = 0; i < world->regions.list.count; i++)
        terrain->least_cost = lesser(terrain->least_cost, world->regions.list.items[i].cost);
    bool fits = array_extend(memory, &terrain->costs, triangle_count(t), 0) &&
                (is_grid || terrain->is_plain || price_faces(terrain));
    return fits ? TL_OK : TL_OUT_OF_MEMORY;
}

static void destroy(void *data, Memory *memory) {
    Terrain *terrain = data;
    triangulation_free(&terrain->triangulation);
    array_free(memory, &terrain->costs);
    memory_give(memory, terrain, 1, sizeof *terrain);
}

tl_Status terrain_of(World *world, Space *space, bool is_plain, Terrain **terrain, tl_Error *error) {
    AttachmentSlot slot = is_plain ? PLAIN_TERRAIN : TERRAIN;
    *terrain = space->attachments[slot].data;
    // An edit of a wall or a region has dropped it already. One of a cell's cost has not.
    if (*terrain && (world->kind != TL_WORLD_GRID || (*terrain)->revision == world->revision)) return TL_OK;
    space_detach(space, slot);
    *terrain = memory_take(&world->memory, 1, sizeof **terrain);
    if (!*terrain) return out_of_memory(error);
    (*terrain)->world = world;
    (*terrain)->is_plain = is_plain;
    (*terrain)->revision = world->revision;
    space->attachments[slot] = (Attachment){.data = *terrain, .destroy = destroy};
    tl_Status status = build(*terrain, world, space);
    if (status == TL_OK) return TL_OK;
    space_detach(space, slot);
    return explain_mesh_failure(status, error);
}

// The triangle of one triangulation that holds a point of a triangle of the other. A point on a wall may be a
// hair beyond it there, so it is approached from a little way inside.
static NOINLINE uint32_t counterpart(const Triangulation *t, const Triangulation *other, uint32_t edge,
                                     const Point *point) {
    Point middle = triangle_middle(other, edge);
    for (int shift = 32; shift >= 0; shift -= 4) {
        Place inside = place_of(t, lerp(*point, middle, 1.0 / (double)(1ull << shift)));
        if (inside.kind == PLACE_BLOCKED) continue;
        Sides arrived = sides_reached(t, &(Sides){{inside}, 1}, *point);
        return (arrived.count > 0 ? arrived.places[0].edge : inside.edge) / 3;
    }
    return NONE;
}

uint32_t terrain_locate(const Terrain *terrain, const Space *space, const Place *place) {
    return counterpart(&terrain->triangulation, &space->triangulation, place->edge, &place->point);
}

Point terrain_valid_end(const Terrain *terrain, const Space *space, uint32_t edge, Point point) {
    uint32_t triangle = counterpart(&space->triangulation, &terrain->triangulation, edge, &point);
    Point valid = triangle == NONE ? point : place_within(&space->triangulation, triangle, point).point;
    return distance(valid, point) < 16 * terrain->hair ? valid : point;
}

double look_up_cost(Terrain *terrain, uint32_t triangle) {
    const World *world = terrain->world;
    if (terrain->is_plain) return terrain->costs.items[triangle] = 1;
    Point middle = box_clamp(world->bounds, triangle_middle(&terrain->triangulation, 3 * triangle));
    Point cell = grid_from_world(&world->grid, middle);
    return terrain->costs.items[triangle] =
               cell_cost(world, index_of_cell(&world->grid, (Cell){(int32_t)cell.x, (int32_t)cell.y}));
}

bool is_border(Terrain *terrain, uint32_t edge) {
    return cost_at(terrain, edge) != cost_at(terrain, twin_of(&terrain->triangulation, edge));
}
