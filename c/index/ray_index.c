#include "index/ray_index.h"

static uint32_t wall_between(const Outline *outline, uint32_t vertex, Point to) {
    uint32_t wall = outline->first_at.items[vertex];
    while (!same_point(outline->walls.items[wall].to, to)) wall = outline->walls.items[wall].sibling;
    return wall;
}

uint32_t ray_index_face_under(const RayIndex *index, const Triangulation *t, const Place *place) {
    if (place->kind == PLACE_INSIDE || !is_wall(t, place->edge)) return NONE;
    return wall_between(&index->outline, origin_of(t, place->edge), head_of(t, place->edge));
}

static bool is_filed(const RayIndex *index, uint32_t face) {
    return index->faces.items[face].next[CCW] != NONE;
}

static Segment segment_of(const RayIndex *index, uint32_t face) {
    return (Segment){index->faces.items[face].ends[CW], index->faces.items[face].ends[CCW]};
}

static void join_to_next(RayIndex *index, uint32_t face) {
    const Wall *wall = &index->outline.walls.items[face];
    uint32_t next = wall_between(&index->outline, wall->to_vertex, wall->after);
    index->faces.items[face].next[CCW] = next;
    index->faces.items[next].next[CW] = face;
}

static bool file_afresh(RayIndex *index, const Triangulation *t) {
    index->bucket_count = 2 * index->faces.count + 1;
    bool ok = buckets_reset(&index->buckets, t->memory, t->bounds, index->bucket_count);
    for (uint32_t face = 0; ok && face < index->faces.count; face++)
        ok = !is_filed(index, face) || buckets_add(&index->buckets, segment_of(index, face), face);
    return ok;
}

static COLD bool repair(void *data, const Space *space) {
    RayIndex *index = data;
    const Triangulation *t = &space->triangulation;
    const Indices *gone = &index->outline.gone, *came = &index->outline.came;
    if (!outline_update(&index->outline, t) ||
        !array_extend(t->memory, &index->faces, index->outline.walls.count, 0xff))
        return false;
    Face *faces = index->faces.items;
    for (uint32_t i = 0; i < gone->count; i++) {
        buckets_remove(&index->buckets, segment_of(index, gone->items[i]), gone->items[i]);
        faces[gone->items[i]].next[CCW] = NONE;
    }
    for (uint32_t i = 0; i < gone->count; i++)
        if (is_filed(index, faces[gone->items[i]].next[CW]))
            join_to_next(index, faces[gone->items[i]].next[CW]);
    bool outgrown = index->faces.count >= index->bucket_count;
    for (uint32_t i = 0; i < came->count; i++) {
        uint32_t face = came->items[i];
        faces[face].ends[CW] = index->outline.walls.items[face].from;
        faces[face].ends[CCW] = index->outline.walls.items[face].to;
        join_to_next(index, face);
        if (!outgrown && !buckets_add(&index->buckets, segment_of(index, face), face)) return false;
    }
    return !outgrown || file_afresh(index, t);
}

static COLD void destroy(void *data, Memory *memory) {
    RayIndex *index = data;
    outline_free(&index->outline, memory);
    array_free(memory, &index->faces);
    buckets_free(&index->buckets);
    memory_give(memory, index, 1, sizeof *index);
}

const RayIndex *ray_index_of(Space *space) {
    Attachment *attachment = &space->attachments[RAY_INDEX];
    if (attachment->data) return attachment->data;
    *attachment = (Attachment){.data = memory_take(space->triangulation.memory, 1, sizeof(RayIndex)),
                               .repair = repair,
                               .destroy = destroy};
    if (!attachment->data || !repair(attachment->data, space)) space_detach(space, RAY_INDEX);
    return attachment->data;
}

// For two faces that one side of a ray crosses. Faces never cross, so one lies wholly to a side of the other.
static bool is_nearer(const Face *face, const Face *other) {
    double first = side_of_face(other, &face->ends[CW]), second = side_of_face(other, &face->ends[CCW]);
    if (!opposite_signs(first, second)) return first > 0 || second > 0;
    return side_of_face(face, &other->ends[CW]) < 0 || side_of_face(face, &other->ends[CCW]) < 0;
}

static void try_face(const Face *faces, uint32_t id, const Eye *eye, const Ray *ray, unsigned sides,
                     uint32_t hits[2]) {
    const Face *face = &faces[id];
    double ends[2] = {side_of_ray(eye, ray, &face->ends[CW]), side_of_ray(eye, ray, &face->ends[CCW])};
    if (ends[CW] > 0 || ends[CCW] < 0 || side_of_face(face, &eye->point) <= 0) return;
    for (Way side = CW; side <= CCW; side++)
        if (sides >> side & 1 && ends[side] != 0 && hits[side] != id &&
            (hits[side] == NONE || is_nearer(face, &faces[hits[side]])))
            hits[side] = id;
}

// Whether the ray has crossed the face, beyond doubt, by the time that it is this far from the eye.
static bool has_crossed(const Face *face, const Eye *eye, Point travelled) {
    Point offset = plus(minus(eye->point, face->ends[CW]), travelled);
    return cross(minus(face->ends[CCW], face->ends[CW]), offset) < -8 * eye->doubt;
}

// The walk along one axis of the buckets (Amanatides and Woo, 1987). Times are multiples of the ray's
// direction.
typedef struct Axis {
    int32_t at, step, last;
    double next_time, period;
} Axis;

static Axis axis_of(double start, double speed, uint32_t count) {
    Axis axis = {(int32_t)start, speed > 0 ? 1 : -1, speed > 0 ? (int32_t)count - 1 : 0, INFINITY,
                 1 / fabs(speed)};
    if (speed != 0 && axis.at != axis.last) axis.next_time = (axis.at + (speed > 0) - start) / speed;
    return axis;
}

// The walk never leaves the last column or row, so rounding cannot carry it past a face on the rim.
void ray_index_shoot(const RayIndex *index, const Eye *eye, const Ray *ray, unsigned sides,
                     uint32_t hits[2]) {
    const Buckets *buckets = &index->buckets;
    const Face *faces = index->faces.items;
    Point start = times(minus(eye->point, buckets->origin), buckets->scale);
    Axis x = axis_of(start.x, ray->direction.x * buckets->scale, buckets->columns),
         y = axis_of(start.y, ray->direction.y * buckets->scale, buckets->rows);
    for (Way side = CW; side <= CCW; side++)
        if (sides >> side & 1) hits[side] = NONE;
    while (sides) {
        uint32_t entry = buckets->heads.items[(uint32_t)y.at * buckets->columns + (uint32_t)x.at];
        for (; entry != NONE; entry = buckets->entries.items[entry].next)
            try_face(faces, buckets->entries.items[entry].item, eye, ray, sides, hits);
        Axis *leaving = x.next_time < y.next_time ? &x : &y;
        if (leaving->next_time == INFINITY) return;
        for (Way side = CW; side <= CCW; side++)
            if (sides >> side & 1 && hits[side] != NONE &&
                has_crossed(&faces[hits[side]], eye, times(ray->direction, leaving->next_time)))
                sides &= ~(1u << side);
        leaving->at += leaving->step;
        leaving->next_time += leaving->at == leaving->last ? INFINITY : leaving->period;
    }
}
