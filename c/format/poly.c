// The two .poly formats: "poly 1", rings that are free where an odd number overlap, and "polygon 1",
// enclosures followed by obstacles.
#include "format/polygons.h"

#include "geometry/box_tree.h"

#include <assert.h>

typedef struct Ring {
    uint32_t first, size;
    Box box;
    bool is_island; // an enclosure that stands in an obstacle in another enclosure
} Ring;

typedef struct PolyFile {
    Reader *reader;
    World *world;
    Points points;
    ARRAY(Ring) rings;
    BoxTree enclosures; // by the least corner of each
} PolyFile;

static tl_Status read_rings(PolyFile *file, uint32_t count) {
    Memory *memory = &file->world->memory;
    for (; count > 0; count--) {
        Ring ring = {.first = file->points.count, .box = EMPTY_BOX};
        TRY(read_count(file->reader, "the number of a ring's points", 2, 2, &ring.size));
        for (uint32_t i = 0; i < ring.size; i++) {
            Point point;
            TRY(read_point(file->reader, &point));
            ring.box = box_with(ring.box, point);
            if (!array_push(memory, &file->points, point)) return out_of_memory(file->reader->error);
        }
        if (!array_push(memory, &file->rings, ring)) return out_of_memory(file->reader->error);
    }
    return TL_OK;
}

static tl_Shape shape_of(const PolyFile *file, const Ring *ring) {
    return (tl_Shape){file->points.items + ring->first, &ring->size, 1, false};
}

static tl_Status add_ring(PolyFile *file, const Ring *ring, Segments *edges) {
    tl_Shape shape = shape_of(file, ring);
    return list_edges(&file->world->memory, &shape, edges, file->reader->error);
}

// 1 inside, 0 on the ring, -1 outside.
static int side_of_ring(const Point *ring, uint32_t size, Point point) {
    int side = -1;
    for (uint32_t i = 0; i < size; i++) {
        Point a = ring[i], b = ring[(i + 1) % size];
        if (same_point(a, point) || is_straight(a, point, b)) return 0;
        if ((a.y > point.y) != (b.y > point.y) && (orient(a, b, point) > 0) == (b.y > a.y)) side = -side;
    }
    return side;
}

// Rings of these files do not cross an enclosure, so the first point that is not on the outer ring decides.
static bool encloses(const PolyFile *file, const Ring *outer, const Ring *inner) {
    if (outer == inner || !box_holds(outer->box, inner->box.min) || !box_holds(outer->box, inner->box.max))
        return false;
    int side = 0;
    for (uint32_t i = 0; side == 0 && i < inner->size; i++)
        side = side_of_ring(file->points.items + outer->first, outer->size,
                            file->points.items[inner->first + i]);
    return side > 0;
}

static tl_Status read_odd_rings(PolyFile *file) {
    uint32_t count;
    TRY(read_count(file->reader, "the number of rings", 1, 5, &count));
    TRY(read_rings(file, count));
    TRY(read_end(file->reader, "the last ring"));
    for (uint32_t i = 0; i < file->rings.count; i++)
        TRY(add_ring(file, &file->rings.items[i], &file->world->boundary));
    return TL_OK;
}

static tl_Status find_within(PolyFile *file, const Ring *ring) {
    return box_tree_find(&file->enclosures, &ring->box) ? TL_OK : out_of_memory(file->reader->error);
}

// An island is a hole in each obstacle that it stands in.
static tl_Status add_obstacle(PolyFile *file, const Ring *ring) {
    tl_Shape shape = shape_of(file, ring);
    tl_Id id;
    TRY(tl_navmesh_add_obstacle(file->world, &shape, &id, file->reader->error));
    TRY(find_within(file, ring));
    for (uint32_t i = 0; i < file->enclosures.found.count; i++) {
        const Ring *island = &file->rings.items[file->enclosures.found.items[i]];
        if (island->is_island && encloses(file, ring, island))
            TRY(add_ring(file, island, &array_last(&file->world->obstacles).edges));
    }
    return TL_OK;
}

static tl_Status find_islands(PolyFile *file, uint32_t count) {
    Ring *rings = file->rings.items;
    Box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) bounds = box_with(bounds, rings[i].box.min);
    file->enclosures = box_tree(&file->world->memory, bounds);
    for (uint32_t i = 0; i < count; i++)
        if (!box_tree_add(&file->enclosures, i, &(Box){rings[i].box.min, rings[i].box.min}))
            return out_of_memory(file->reader->error);
    for (uint32_t i = 0; i < count; i++) {
        // What lies in an island lies in the enclosure round it too.
        if (rings[i].is_island) continue;
        TRY(find_within(file, &rings[i]));
        for (uint32_t j = 0; j < file->enclosures.found.count; j++) {
            Ring *inner = &rings[file->enclosures.found.items[j]];
            inner->is_island = inner->is_island || encloses(file, &rings[i], inner);
        }
    }
    return TL_OK;
}

static tl_Status read_enclosures_and_obstacles(PolyFile *file) {
    uint32_t enclosure_count, obstacle_count;
    TRY(read_count(file->reader, "the number of enclosures", 1, 5, &enclosure_count));
    TRY(read_count(file->reader, "the number of obstacles", 0, 5, &obstacle_count));
    TRY(read_rings(file, enclosure_count + obstacle_count));
    assert(file->rings.count >= enclosure_count && file->rings.items);
    TRY(find_islands(file, enclosure_count));
    for (uint32_t i = 0; i < file->rings.count; i++) {
        const Ring *ring = &file->rings.items[i];
        if (i >= enclosure_count)
            TRY(add_obstacle(file, ring));
        else if (!ring->is_island)
            TRY(add_ring(file, ring, &file->world->boundary));
    }
    return TL_OK;
}

static tl_Status read_with(Reader *reader, World *world, tl_Status (*read)(PolyFile *)) {
    Token version = read_token(reader);
    if (!token_is(version, "1")) return reject_token(reader, "the version 1", version);
    PolyFile file = {.reader = reader, .world = world};
    tl_Status status = read(&file);
    array_free(&world->memory, &file.points);
    array_free(&world->memory, &file.rings);
    box_tree_free(&file.enclosures);
    return status;
}

tl_Status read_poly(Reader *reader, World *world) { return read_with(reader, world, read_odd_rings); }
tl_Status read_enclosures(Reader *reader, World *world) {
    return read_with(reader, world, read_enclosures_and_obstacles);
}
