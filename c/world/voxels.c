#include "world/voxels.h"

tl_VoxelDef tl_default_voxel_def(void) { return (tl_VoxelDef){.cell_size = {1, 1, 1}}; }
const tl_VoxelDef *tl_voxels_def(const tl_World *voxels) { return &voxels_of(voxels)->def; }

static void voxels_destroy(void *data, Memory *memory) {
    Voxels *voxels = data;
    for (int layer = 0; layer < VOXEL_LAYERS; layer++) {
        array_free(memory, &voxels->layers[layer].ends);
        array_free(memory, &voxels->layers[layer].pool);
    }
    memory_give(memory, voxels, 1, sizeof *voxels);
}

tl_Status voxels_attach(World *world, const tl_VoxelDef *def, tl_Error *error) {
    Voxels *voxels = world ? memory_take(&world->memory, 1, sizeof *voxels) : NULL;
    if (!voxels) return out_of_memory(error);
    world->parts[VOXELS_PART] = (Part){.data = voxels, .destroy = voxels_destroy};
    voxels->def = *def;
    voxels->def.allocator = NULL;
    double volume = 1, far[3];
    for (int axis = 0; axis < 3; axis++) {
        volume *= def->size[axis];
        if (def->size[axis] - 1 >= TL_MAX_VOXEL_SIDE || volume > TL_MAX_VOXELS)
            return fail(error, volume ? TL_TOO_LARGE : TL_INVALID_ARGUMENT,
                        "a voxel grid may have from 1 to %u cells a side, and %u in all", TL_MAX_VOXEL_SIDE,
                        TL_MAX_VOXELS);
        far[axis] = def->origin[axis] + def->size[axis] * def->cell_size[axis];
        double reach = greater(far[axis], -def->origin[axis]);
        if (!(reach <= TL_MAX_COORDINATE))
            return fail(error, TL_INVALID_ARGUMENT, "the grid must lie within 1e15 of zero");
        if (def->cell_size[axis] < greater(1e-12, reach * 0x1p-36))
            return fail(error, TL_INVALID_ARGUMENT, "the cells are too small to tell apart so far from zero");
        voxels->chunks_along[axis] = (def->size[axis] + CHUNK_SIDE - 1) / CHUNK_SIDE;
    }
    world->bounds = (Box){{def->origin[0], def->origin[2]}, {far[0], far[2]}};
    return TL_OK;
}

tl_Status tl_voxels_create(const tl_VoxelDef *def, tl_World **voxels, tl_Error *error) {
    *voxels = world_create(TL_WORLD_VOXEL, def->allocator);
    return world_hand_over(voxels, voxels_attach(*voxels, def, error));
}

// Where a cell is kept. The chunk is NONE for one outside the grid.
typedef struct Address {
    uint32_t chunk, within;
} Address;

HOT_INLINE Address address_of(const Voxels *voxels, const int32_t *cell) {
    Address address = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        uint32_t along = (uint32_t)cell[axis];
        if (along >= voxels->def.size[axis]) return (Address){NONE, 0};
        address = (Address){address.chunk * voxels->chunks_along[axis] + along / CHUNK_SIDE,
                            address.within * CHUNK_SIDE + along % CHUNK_SIDE};
    }
    return address;
}

HOT_INLINE const uint8_t *chunk_to_read(const Voxels *voxels, VoxelLayer layer, uint32_t chunk) {
    const Chunks *chunks = &voxels->layers[layer];
    uint32_t end = chunk < chunks->ends.count ? chunks->ends.items[chunk] : 0;
    return end ? chunks->pool.items + end - chunk_bytes(layer) : NULL;
}

uint8_t *chunk_to_write(World *world, VoxelLayer layer, uint32_t chunk) {
    Chunks *chunks = &voxels_of(world)->layers[layer];
    if (!array_extend(&world->memory, &chunks->ends, chunk_count(voxels_of(world)), 0)) return NULL;
    uint32_t *end = &chunks->ends.items[chunk];
    if (*end == 0) {
        if (!array_extend(&world->memory, &chunks->pool, chunks->pool.count + chunk_bytes(layer), 0))
            return NULL;
        *end = chunks->pool.count;
    }
    return chunks->pool.items + *end - chunk_bytes(layer);
}

bool tl_voxels_is_blocked(const tl_World *voxels, const int32_t cell[3]) {
    Address at = address_of(voxels_of(voxels), cell);
    const uint8_t *bits = chunk_to_read(voxels_of(voxels), VOXEL_WALLS, at.chunk);
    return bits ? bits[at.within / 8] >> at.within % 8 & 1 : at.chunk == NONE;
}

NOINLINE double tl_voxels_cost(const tl_World *voxels, const int32_t cell[3]) {
    Address at = address_of(voxels_of(voxels), cell);
    const uint8_t *costs = chunk_to_read(voxels_of(voxels), VOXEL_COSTS, at.chunk);
    double cost = 0;
    if (costs) memcpy(&cost, costs + at.within * sizeof cost, sizeof cost);
    return cost ? cost : 1;
}

// Writing what is there already takes no memory, and restarts no search.
static tl_Status write_cell(World *world, VoxelLayer layer, const int32_t *cell, double old, double value,
                            tl_Error *error) {
    Voxels *voxels = voxels_of(world);
    Address at = address_of(voxels, cell);
    if (at.chunk == NONE)
        return fail(error, TL_INVALID_ARGUMENT, "cell (%d, %d, %d) is outside this grid of %u by %u by %u",
                    cell[0], cell[1], cell[2], voxels->def.size[0], voxels->def.size[1], voxels->def.size[2]);
    if (old == value) return TL_OK;
    uint8_t *bytes = chunk_to_write(world, layer, at.chunk);
    if (!bytes) return out_of_memory(error);
    if (layer == VOXEL_WALLS) {
        bytes[at.within / 8] ^= 1 << at.within % 8;
    } else {
        memcpy(bytes + at.within * sizeof value, &value, sizeof value);
        voxels->least_cost = 0;
    }
    world->revision++;
    return TL_OK;
}

tl_Status tl_voxels_set_blocked(tl_World *voxels, const int32_t cell[3], bool blocked, tl_Error *error) {
    return write_cell(voxels, VOXEL_WALLS, cell, tl_voxels_is_blocked(voxels, cell), blocked, error);
}

tl_Status tl_voxels_set_cost(tl_World *voxels, const int32_t cell[3], double cost, tl_Error *error) {
    if (!is_voxel_cost(cost)) return fail(error, TL_INVALID_ARGUMENT, "a cost must be from 1e-15 to 1e15");
    return write_cell(voxels, VOXEL_COSTS, cell, tl_voxels_cost(voxels, cell), cost, error);
}

bool survey_costs(Voxels *voxels) {
    if (voxels->least_cost > 0) return true;
    const Bytes *pool = &voxels->layers[VOXEL_COSTS].pool;
    voxels->least_cost = 1;
    voxels->has_costs = false;
    for (uint32_t at = 0; at < pool->count; at += sizeof(double)) {
        double cost;
        memcpy(&cost, pool->items + at, sizeof cost);
        if (cost == 0 || cost == 1) continue;
        if (!is_voxel_cost(cost)) return false;
        voxels->least_cost = lesser(voxels->least_cost, cost);
        voxels->has_costs = true;
    }
    return true;
}

// Moves a cell by `steps` along each axis that has a bit in `axes`, and says whether it is open there.
static bool is_open_beside(const World *world, const int32_t *cell, const int32_t *steps, uint32_t axes,
                           int32_t *moved) {
    for (int axis = 0; axis < 3; axis++) moved[axis] = cell[axis] + (axes >> axis & 1 ? steps[axis] : 0);
    return !tl_voxels_is_blocked(world, moved);
}

bool place_in_voxels(const World *world, tl_Point3 point, VoxelEnd *end) {
    const tl_VoxelDef *def = tl_voxels_def(world);
    const double given[3] = {point.x, point.y, point.z};
    int32_t cell[3], back[3];
    for (int axis = 0; axis < 3; axis++) {
        double at = (given[axis] - def->origin[axis]) / def->cell_size[axis], line = floor(at + 0.5);
        if (!(fabs(at) <= 2 * TL_MAX_VOXEL_SIDE)) return false;
        // The planes between cells lie where this sum rounds to, as a grid's lines do.
        double past = given[axis] - (def->origin[axis] + line * def->cell_size[axis]);
        end->at[axis] = line + past / def->cell_size[axis];
        cell[axis] = (int32_t)line - (past < 0);
        back[axis] = -(past == 0);
    }
    for (uint32_t axes = 0; axes < 8; axes++)
        if (is_open_beside(world, cell, back, axes, end->cell)) return true;
    return false;
}

// Steps from cell to cell in the order that the line crosses their faces (Amanatides and Woo, "A fast voxel
// traversal algorithm for ray tracing", 1987). Where it crosses two or three at once, or so nearly that
// rounding could decide, every cell round that edge or corner must be open, as for a diagonal step.
double mean_cost_along(const World *world, const VoxelEnd *from, const VoxelEnd *to, bool costs) {
    int32_t cell[3], steps[3], beside[3];
    double next[3] = {0}, done = 0, total = 0;
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = from->cell[axis];
        steps[axis] = to->cell[axis] > cell[axis] ? 1 : -1;
    }
    for (uint32_t crossed = 7;;) {
        double share = 1;
        for (int axis = 0; axis < 3; axis++) {
            if (crossed >> axis & 1) {
                double span = to->at[axis] - from->at[axis];
                next[axis] = cell[axis] == to->cell[axis] ? INFINITY
                             : span == 0                  ? 0.5
                                         : (cell[axis] + (steps[axis] > 0) - from->at[axis]) / span;
            }
            share = lesser(share, next[axis]);
        }
        if (costs) total += (share - done) * tl_voxels_cost(world, cell);
        done = share;
        crossed = 0;
        for (int axis = 0; axis < 3; axis++) crossed |= (uint32_t)(next[axis] <= share + 0x1p-30) << axis;
        if (!crossed) return costs ? total : 1;
        for (uint32_t axes = (crossed - 1) & crossed; axes; axes = (axes - 1) & crossed)
            if (!is_open_beside(world, cell, steps, axes, beside)) return INFINITY;
        if (!is_open_beside(world, cell, steps, crossed, cell)) return INFINITY;
    }
}

bool tl_voxels_line_of_sight(const tl_World *voxels, tl_Point3 from, tl_Point3 to) {
    VoxelEnd start, goal;
    return place_in_voxels(voxels, from, &start) && place_in_voxels(voxels, to, &goal) &&
           mean_cost_along(voxels, &start, &goal, false) < INFINITY;
}
