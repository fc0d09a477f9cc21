// The .mesh formats 2 and 3: faces that name their vertices and their neighbours.
//
// Only the walls are kept, and the space between them is partitioned afresh. So a file's faces need not be
// convex to the last bit, and the result can be edited like any other navmesh.
#include "format/polygons.h"

typedef struct Face {
    uint32_t first, count; // in `sides`
    uint32_t line;
    bool walkable;
} Face;

// The edge that arrives at `vertex`. Ids count from 0 here, whatever the format.
typedef struct Side {
    uint32_t vertex;
    uint32_t neighbour; // NONE when it cannot be crossed
} Side;

typedef struct MeshFile {
    Reader *reader;
    Memory *memory;
    int32_t base; // the first id
    uint32_t face_count;
    Points vertices;
    ARRAY(Face) faces;
    ARRAY(Side) sides;
    Keyed crossings; // by the pair of vertices: the face whose edge it is
} MeshFile;

static tl_Status read_vertex(MeshFile *file) {
    Point point;
    TRY(read_point(file->reader, &point));
    uint32_t count = 0;
    if (file->base == 0) TRY(read_count(file->reader, "the number of polygons at a vertex", 0, 1, &count));
    for (int32_t id; count > 0; count--)
        TRY(read_integer(file->reader, "a polygon id", -1, (int32_t)file->face_count - 1, &id));
    return array_push(file->memory, &file->vertices, point) ? TL_OK : out_of_memory(file->reader->error);
}

static tl_Status read_face(MeshFile *file) {
    Reader *reader = file->reader;
    int32_t walkable = 1, id, last_face = (int32_t)file->face_count - 1 + file->base;
    if (file->base == 1) TRY(read_integer(reader, "a face's walkable flag", 0, 1, &walkable));
    Face face = {.first = file->sides.count, .walkable = walkable};
    TRY(read_count(reader, "the number of a polygon's vertices", 3, 2, &face.count));
    face.line = reader->line;
    if (!array_extend(file->memory, &file->sides, (uint64_t)face.first + face.count, 0) ||
        !array_push(file->memory, &file->faces, face))
        return out_of_memory(reader->error);
    Side *sides = file->sides.items + face.first;
    for (uint32_t i = 0; i < face.count; i++) {
        TRY(read_integer(reader, "a vertex id", file->base, (int32_t)file->vertices.count - 1 + file->base,
                         &id));
        sides[i].vertex = (uint32_t)(id - file->base);
    }
    for (uint32_t i = 0; i < face.count; i++) {
        TRY(read_integer(reader, "a neighbour's id", file->base == 1 ? -last_face : -1, last_face, &id));
        sides[i].neighbour = id < file->base ? NONE : (uint32_t)(id - file->base);
    }
    return TL_OK;
}

static uint32_t vertex_before(const MeshFile *file, const Face *face, uint32_t i) {
    return file->sides.items[face->first + (i + face->count - 1) % face->count].vertex;
}

// Sorts the face's edges into walls and crossings.
static tl_Status take_edges(MeshFile *file, uint32_t index, World *world) {
    const Face *face = &file->faces.items[index];
    const Point *points = file->vertices.items;
    double area = 0;
    for (uint32_t i = 0; i < face->count; i++) {
        Side side = file->sides.items[face->first + i];
        uint32_t from = vertex_before(file, face, i);
        area += orient(points[file->sides.items[face->first].vertex], points[from], points[side.vertex]);
        bool is_wall = side.neighbour == NONE || !file->faces.items[side.neighbour].walkable;
        if (!(is_wall
                  ? array_push(file->memory, &world->boundary, (Segment){points[from], points[side.vertex]})
                  : array_push(file->memory, &file->crossings,
                               (HeapEntry){(uint64_t)from << 32 | side.vertex, index})))
            return out_of_memory(file->reader->error);
    }
    file->reader->line = face->line;
    if (area >= 0) return TL_OK;
    return REJECT(file->reader, "polygon %u is clockwise; its vertices must run counter-clockwise",
                  index + (uint32_t)file->base);
}

static bool has_crossing(const MeshFile *file, uint64_t key, uint32_t face) {
    uint32_t low = 0, high = file->crossings.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (file->crossings.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < file->crossings.count && file->crossings.items[low].key == key &&
           file->crossings.items[low].item == face;
}

// When every crossing has a way back, the walls that are left form closed outlines.
static tl_Status check_crossings(MeshFile *file, uint32_t index) {
    const Face *face = &file->faces.items[index];
    uint32_t base = (uint32_t)file->base;
    file->reader->line = face->line;
    for (uint32_t i = 0; i < face->count; i++) {
        Side side = file->sides.items[face->first + i];
        if (side.neighbour == NONE || !file->faces.items[side.neighbour].walkable) continue;
        uint32_t from = vertex_before(file, face, i);
        if (!has_crossing(file, (uint64_t)side.vertex << 32 | from, side.neighbour) ||
            !has_crossing(file, (uint64_t)from << 32 | side.vertex, index))
            return REJECT(file->reader,
                          "polygon %u leads to polygon %u across the edge from vertex %u to %u, but that one "
                          "does not lead back",
                          index + base, side.neighbour + base, from + base, side.vertex + base);
    }
    return TL_OK;
}

static tl_Status read_file(MeshFile *file, World *world) {
    Reader *reader = file->reader;
    int32_t version;
    uint32_t vertex_count;
    TRY(read_integer(reader, "the mesh format's version", 2, 3, &version));
    file->base = version - 2;
    TRY(read_count(reader, "the number of vertices", 3, 2, &vertex_count));
    TRY(read_count(reader, "the number of polygons", 1, 7, &file->face_count));
    for (uint32_t i = 0; i < vertex_count; i++) TRY(read_vertex(file));
    for (uint32_t i = 0; i < file->face_count; i++) TRY(read_face(file));
    TRY(read_end(reader, "the last polygon"));
    for (uint32_t i = 0; i < file->faces.count; i++)
        if (file->faces.items[i].walkable) TRY(take_edges(file, i, world));
    if (!sort_by_key(file->memory, &file->crossings)) return out_of_memory(reader->error);
    for (uint32_t i = 0; i < file->faces.count; i++)
        if (file->faces.items[i].walkable) TRY(check_crossings(file, i));
    return TL_OK;
}

tl_Status read_mesh(Reader *reader, World *world) {
    MeshFile file = {.reader = reader, .memory = &world->memory};
    world->boundary_is_solid = true;
    tl_Status status = read_file(&file, world);
    array_free(file.memory, &file.vertices);
    array_free(file.memory, &file.faces);
    array_free(file.memory, &file.sides);
    array_free(file.memory, &file.crossings);
    return status;
}
