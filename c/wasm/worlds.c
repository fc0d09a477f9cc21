// Exports that make, change and describe worlds.
#include "wasm/bridge.h"

#include "base/error.h"
#include "tautline/grid.h"
#include "tautline/navmesh.h"
#include "tautline/save.h"

#include <stdlib.h>

Bridge bridge;

Bridge *EXPORT(bridge_address)(void) { return &bridge; }
void *EXPORT(allocate)(size_t size) { return malloc(size + 1); }
void EXPORT(release)(void *block) { free(block); }

tl_Status made(tl_Status status, tl_World *const *world) {
    if (status != TL_OK) return status;
    tl_Box box = tl_world_bounds(*world);
    tl_GridDef def = tl_grid_def(*world);
    const double numbers[] = {(uintptr_t)*world, box.min.x,  box.min.y,       box.max.x,      box.max.y,
                              def.width,         def.height, def.cell_size.x, def.cell_size.y};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) bridge.numbers[i] = numbers[i];
    bridge.numbers[11] = tl_world_kind(*world) | def.tiling << 8;
    return TL_OK;
}

void EXPORT(world_destroy)(tl_World *world) { tl_world_destroy(world); }
double EXPORT(world_memory)(const tl_World *world) { return tl_world_memory(world); }
tl_Status EXPORT(world_validate)(tl_World *world) { return tl_world_validate(world, &bridge.error); }

// Leaves the size.
tl_Status EXPORT(world_save)(tl_World *world, const uint8_t *note, size_t note_size, uint8_t *bytes,
                             size_t capacity) {
    size_t size;
    tl_Status status =
        tl_world_save(world, (tl_Notes){note, note_size}, bytes, capacity, &size, &bridge.error);
    bridge.numbers[0] = size;
    return status;
}

// Also leaves the note's offset and size.
tl_Status EXPORT(world_load)(const uint8_t *bytes, size_t size) {
    tl_World *world;
    tl_Notes note = {bytes, 0};
    tl_Status status = made(tl_world_load(bytes, size, NULL, &world, &note, &bridge.error), &world);
    bridge.numbers[9] = (size_t)(note.bytes - bytes);
    bridge.numbers[10] = note.size;
    return status;
}

typedef struct Drawing {
    Memory memory;
    ARRAY(double) numbers;
    bool fits;
} Drawing;

static void draw(void *context, const Point *points, uint32_t count) {
    Drawing *drawing = context;
    drawing->fits = drawing->fits && array_reserve(&drawing->memory, &drawing->numbers,
                                                   drawing->numbers.count + 2 * count + 1);
    if (!drawing->fits) return;
    drawing->numbers.items[drawing->numbers.count++] = count;
    for (uint32_t i = 0; i < count; i++) {
        drawing->numbers.items[drawing->numbers.count++] = points[i].x;
        drawing->numbers.items[drawing->numbers.count++] = points[i].y;
    }
}

// Leaves the address and length of an array of doubles, to be released: for each shape a count, then its
// points.
tl_Status EXPORT(world_draw)(tl_World *world, double radius, bool walls) {
    Drawing drawing = {.memory = memory_make(NULL), .fits = true};
    tl_Status status =
        (walls ? tl_world_walls : tl_world_polygons)(world, radius, draw, &drawing, &bridge.error);
    if (!drawing.fits) status = out_of_memory(&bridge.error);
    if (status != TL_OK) array_free(&drawing.memory, &drawing.numbers);
    bridge.numbers[0] = (uintptr_t)drawing.numbers.items;
    bridge.numbers[1] = drawing.numbers.count;
    return status;
}

static void find_walls(uint8_t *cells, size_t count) {
    typedef uint8_t Sixteen __attribute__((vector_size(16), aligned(1)));
    size_t i = 0;
    for (; i + 16 <= count; i += 16) *(Sixteen *)(cells + i) = (Sixteen)(*(Sixteen *)(cells + i) == '#');
    for (; i < count; i++) cells[i] = cells[i] == '#';
}

// A cell is blocked where its byte is '#'. The bytes, which may be NULL, are overwritten.
tl_Status EXPORT(grid_create)(uint8_t *blocked, uint32_t width, uint32_t height, double size_x, double size_y,
                              double origin_x, double origin_y, tl_Tiling tiling) {
    if (blocked) find_walls(blocked, (size_t)width * height);
    tl_GridDef def = {width, height, {size_x, size_y}, {origin_x, origin_y}, blocked, NULL, tiling};
    tl_World *world;
    return made(tl_grid_create(&def, &world, &bridge.error), &world);
}

tl_Status EXPORT(grid_parse)(const char *text, size_t length, double size_x, double size_y, double origin_x,
                             double origin_y) {
    tl_GridDef def = {.cell_size = {size_x, size_y}, .origin = {origin_x, origin_y}};
    tl_World *world;
    return made(tl_grid_parse(text, length, &def, &world, &bridge.error), &world);
}

bool EXPORT(grid_is_blocked)(const tl_World *grid, int32_t x, int32_t y) {
    return tl_grid_is_blocked(grid, x, y);
}

tl_Status EXPORT(grid_set_blocked)(tl_World *grid, int32_t x, int32_t y, bool blocked) {
    return tl_grid_set_blocked(grid, x, y, blocked, &bridge.error);
}

ASSERT_LAYOUT(sizeof(tl_Shape) == 16 && offsetof(tl_Shape, open) == 12, "see shapes.ts");

// The first shape is the boundary.
tl_Status EXPORT(navmesh_create)(const tl_Shape *shapes, uint32_t count, tl_Partition partition) {
    tl_World *world;
    return made(tl_navmesh_create(shapes, shapes + 1, count - 1, &(tl_MeshOptions){.partition = partition},
                                  &world, &bridge.error),
                &world);
}

tl_Status EXPORT(navmesh_from_grid)(const tl_World *grid, tl_Partition partition) {
    tl_World *world;
    return made(tl_navmesh_from_grid(grid, &(tl_MeshOptions){.partition = partition}, &world, &bridge.error),
                &world);
}

tl_Status EXPORT(navmesh_parse)(const char *text, size_t length, tl_Partition partition) {
    tl_World *world;
    return made(
        tl_navmesh_parse(text, length, &(tl_MeshOptions){.partition = partition}, &world, &bridge.error),
        &world);
}

tl_Status added(tl_Status status, const tl_Id *id) {
    if (status == TL_OK) bridge.numbers[0] = (double)*id;
    return status;
}

tl_Status EXPORT(add_obstacle)(tl_World *navmesh, const tl_Shape *shape) {
    tl_Id id;
    return added(tl_navmesh_add_obstacle(navmesh, shape, &id, &bridge.error), &id);
}

tl_Status EXPORT(move_obstacle)(tl_World *navmesh, double id, const tl_Shape *shape) {
    return tl_navmesh_move_obstacle(navmesh, (tl_Id)(int64_t)id, shape, &bridge.error);
}

tl_Status EXPORT(remove_obstacle)(tl_World *navmesh, double id) {
    return tl_navmesh_remove_obstacle(navmesh, (tl_Id)(int64_t)id, &bridge.error);
}

tl_Status EXPORT(add_link)(tl_World *navmesh, double from_x, double from_y, double to_x, double to_y,
                           double from_height, double to_height, double cost, bool one_way, bool enabled) {
    tl_LinkDef def = {{from_x, from_y}, {to_x, to_y}, cost, one_way, enabled, {from_height, to_height}};
    tl_Id id;
    return added(tl_navmesh_add_link(navmesh, &def, &id, &bridge.error), &id);
}

tl_Status EXPORT(enable_link)(tl_World *navmesh, double id, bool enabled) {
    return tl_world_set_link_enabled(navmesh, (tl_Id)(int64_t)id, enabled, &bridge.error);
}

bool EXPORT(is_link_enabled)(const tl_World *navmesh, double id) {
    return tl_world_is_link_enabled(navmesh, (tl_Id)(int64_t)id);
}

tl_Status EXPORT(remove_link)(tl_World *navmesh, double id) {
    return tl_world_remove_link(navmesh, (tl_Id)(int64_t)id, &bridge.error);
}
