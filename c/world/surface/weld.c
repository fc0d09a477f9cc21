// Turning a heap of triangles into a surface: which corners are one, and which edges are joined.
#include "world/navmesh.h"
#include "world/surface/surface.h"

// More floors than this above one point, or more triangles on one edge, would cost their square.
enum { MAX_STACK = 2048 };

typedef struct Welder {
    Surface *surface;
    Memory *memory;
    double rise; // heights that differ by no more can be walked between
    bool is_crowded;
    Keyed order;
    ARRAY(FloorCorner) welded; // by position; `twin` is the position that it is welded to in 3D
    Points columns;            // of the positions that were kept, which `order` lists
    Bundles dots;
    Indices near;
} Welder;

double turn_of(const Point *a, const Point *b, const Point *c) { return orient(*a, *b, *c); }
double gap_of(const Point *a, const Point *b) { return distance(*a, *b); }

double plane_height(const FloorCorner *corners, const Point *point) {
    double shares[3], total = 0, height = 0;
    for (int i = 0; i < 3; i++) {
        shares[i] = turn_of(point, &corners[(i + 1) % 3].point, &corners[(i + 2) % 3].point);
        total += shares[i];
    }
    // Measured from the nearest corner, a corner's own height and that of a level floor come out exactly.
    int nearest = shares[1] > shares[0];
    double base = corners[shares[2] > shares[nearest] ? 2 : nearest].height;
    for (int i = 0; i < 3; i++) height += shares[i] * (corners[i].height - base);
    return base + height / total;
}

static bool enlist(Welder *w, uint64_t key, uint32_t item) {
    return array_push(w->memory, &w->order, (HeapEntry){key, item});
}

// Points that are near each other are near along any direction. This one lines up with no likely wall.
static double along_sweep(Point3 position) { return 0.7548776662 * position.x + 0.5698402910 * position.z; }

static bool weld_positions(Welder *w) {
    const Surface *surface = w->surface;
    const Point3 *positions = surface->positions.items;
    for (uint32_t i = 0; i < surface->positions.count; i++)
        if (!enlist(w, signed_key(along_sweep(positions[i])), i)) return false;
    if (!sort_by_key(w->memory, &w->order) || !array_reserve(w->memory, &w->welded, w->order.count))
        return false;
    for (uint32_t i = 0; i < w->order.count && !w->is_crowded; i++) {
        uint32_t index = w->order.items[i].item, floors = 0;
        Point3 position = positions[index];
        FloorCorner *welded = &w->welded.items[index];
        *welded = (FloorCorner){without_dust(plan_of(position)), position.y, index, index};
        Point point = welded->point;
        uint64_t window = signed_key(along_sweep(position) - surface->tolerance);
        for (uint32_t j = w->columns.count;
             j-- > 0 && w->order.items[j].key >= window && welded->twin == index;) {
            if (gap_of(&w->columns.items[j], &point) > surface->tolerance) continue;
            *welded = w->welded.items[w->order.items[j].item];
            if (fabs(welded->height - position.y) > surface->tolerance) {
                welded->height = position.y;
                welded->twin = index;
            }
            w->is_crowded = ++floors > MAX_STACK;
        }
        if (welded->twin != index) continue;
        w->order.items[w->columns.count] = w->order.items[i];
        if (!array_push(w->memory, &w->columns, welded->point)) return false;
    }
    return true;
}

static const FloorCorner *given_corner(const Welder *w, uint32_t index) {
    return &w->welded.items[w->surface->indices.items[index]];
}

// Leaves out a triangle that repeats another, or that is no wider in plan than the tolerance: a wall, or a
// sliver whose crack will be closed as a T-junction. The rest are turned counter-clockwise.
static bool keep_triangles(Welder *w, Keyed *hashes, Box *bounds) {
    Surface *surface = w->surface;
    uint32_t count = surface->indices.count;
    if (!array_extend(w->memory, &surface->corners, FIRST_CORNER + count, 0)) return false;
    for (uint32_t first = 0; first < count; first += 3) {
        HeapEntry hash = {0, first};
        for (uint32_t i = 0; i < 3; i++) hash.key += random_bits(&(Random){given_corner(w, first + i)->twin});
        if (!array_push(w->memory, hashes, hash)) return false;
    }
    // For now, the twin of a triangle's first corner says whether it repeats another.
    if (!sort_by_key(w->memory, hashes)) return false;
    FloorCorner *corners = surface->corners.items + FIRST_CORNER, *kept = corners;
    for (uint32_t i = 1; i < hashes->count; i++)
        corners[hashes->items[i].item].twin = hashes->items[i].key == hashes->items[i - 1].key;
    for (uint32_t first = 0; first < count; first += 3) {
        if (corners[first].twin) continue;
        const Point *at[3];
        for (uint32_t i = 0; i < 3; i++) at[i] = &given_corner(w, first + i)->point;
        double area = turn_of(at[0], at[1], at[2]), longest = 0;
        for (uint32_t i = 0; i < 3; i++) longest = greater(longest, gap_of(at[i], at[(i + 1) % 3]));
        if (fabs(area) <= surface->tolerance * longest) continue;
        for (uint32_t i = 0; i < 3; i++) {
            *kept = *given_corner(w, first + (area > 0 ? i : 2 - i));
            kept++->twin = NONE;
            *bounds = box_with(*bounds, *at[i]);
        }
    }
    surface->corners.count = (uint32_t)(kept - surface->corners.items);
    return true;
}

// Cuts the triangle in two if the vertex lies on this edge of it. The cut is given a twin for now, so that it
// is not cut in its turn.
static void split_edge(Welder *w, uint32_t edge, const FloorCorner *vertex) {
    Surface *surface = w->surface;
    FloorCorner *corners = surface->corners.items, *added = corners + surface->corners.count;
    FloorCorner *tail = &corners[edge], *head = &corners[next_edge(edge)],
                *apex = &corners[previous_edge(edge)];
    if (vertex->column == tail->column || vertex->column == head->column) return;
    const Point *a = &tail->point, *b = &head->point, *point = &vertex->point;
    double length = gap_of(a, b);
    if (fabs(turn_of(a, b, point)) > surface->tolerance * length) return;
    double along = gap_of(a, point), height = tail->height + (head->height - tail->height) * along / length;
    if (along >= length || gap_of(point, b) >= length || turn_of(a, point, &apex->point) <= 0 ||
        turn_of(point, b, &apex->point) <= 0 || fabs(height - vertex->height) > w->rise)
        return;
    added[0] = *vertex;
    added[1] = *head;
    added[2] = *apex;
    if (fabs(height - vertex->height) > surface->tolerance) added[0].height = height;
    *head = added[0];
    head->twin = added[2].twin = 0;
    added[0].twin = NONE;
    surface->corners.count += 3;
}

static bool mend_junctions(Welder *w, Box bounds) {
    Surface *surface = w->surface;
    w->dots.bounds = bounds;
    for (uint32_t i = 0; i < w->columns.count; i++)
        if (!bundles_add(&w->dots, w->order.items[i].item, i, i)) return false;
    for (uint32_t edge = FIRST_CORNER; edge < surface->corners.count; edge++) {
        const FloorCorner *corners = surface->corners.items;
        if (corners[edge].twin != NONE) continue;
        Segment segment = {corners[edge].point, corners[next_edge(edge)].point};
        if (!bundles_near(&w->dots, &segment, &w->near) ||
            !array_reserve(w->memory, &surface->corners,
                           surface->corners.count + 3 * (uint64_t)w->near.count))
            return false;
        for (uint32_t i = 0; i < w->near.count; i++) split_edge(w, edge, &w->welded.items[w->near.items[i]]);
    }
    return true;
}

// Of the edges that lie back to back with this one, that of the highest floor. Where a ramp rises from a
// floor that goes on beneath it, the ramp covers that floor, and is the way on.
static uint32_t best_partner(const Welder *w, uint32_t edge, const HeapEntry *others, uint32_t count) {
    const Surface *surface = w->surface;
    const FloorCorner *corners = surface->corners.items, *tail = &corners[edge],
                      *head = &corners[next_edge(edge)];
    Point a = tail->point, b = head->point;
    Point just_beyond = plus(lerp(a, b, 0.5), times((Point){b.y - a.y, a.x - b.x}, 0x1p-10));
    uint32_t best = NONE;
    double highest = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = others[i].item;
        if (corners[other].column != head->column || fabs(corners[other].height - head->height) > w->rise ||
            fabs(corners[next_edge(other)].height - tail->height) > w->rise)
            continue;
        double height = plane_height(&corners[other - other % 3], &just_beyond);
        if (height <= highest) continue;
        // Of floors in one plane, the first is taken at all its edges, whatever the rounding.
        highest = height + gap_of(&tail->point, &head->point) * 0x1p-20;
        best = other;
    }
    return best;
}

// Two edges are joined when each is the other's best partner.
static bool join_edges(Welder *w) {
    FloorCorner *corners = w->surface->corners.items;
    w->order.count = 0;
    for (uint32_t edge = FIRST_CORNER; edge < w->surface->corners.count; edge++) {
        uint64_t a = corners[edge].column, b = corners[next_edge(edge)].column;
        if (!enlist(w, a < b ? a << 32 | b : b << 32 | a, edge)) return false;
    }
    if (!sort_by_key(w->memory, &w->order)) return false;
    const HeapEntry *group = w->order.items, *end = group + w->order.count;
    for (uint32_t size; group < end; group += size) {
        for (size = 1; group + size < end && group[size].key == group->key;) size++;
        w->is_crowded |= size > 2 * MAX_STACK;
        for (uint32_t i = 0; i < size && !w->is_crowded; i++)
            corners[group[i].item].twin = best_partner(w, group[i].item, group, size);
    }
    for (uint32_t edge = FIRST_CORNER; edge < w->surface->corners.count && !w->is_crowded; edge++)
        if (corners[edge].twin != NONE && corners[corners[edge].twin].twin != edge) corners[edge].twin = NONE;
    return true;
}

static tl_Status weld(Welder *w, Keyed *hashes, Box *bounds, tl_Error *error) {
    if (!weld_positions(w)) return out_of_memory(error);
    if (!w->is_crowded) {
        if (!keep_triangles(w, hashes, bounds)) return out_of_memory(error);
        if (w->surface->corners.count == FIRST_CORNER)
            return fail(error, TL_INVALID_ARGUMENT,
                        "no triangle is wider than the tolerance as seen from above; y must be up");
        TRY(check_bounds(*bounds, error));
        if (!mend_junctions(w, *bounds) || !join_edges(w)) return out_of_memory(error);
    }
    return w->is_crowded ? fail(error, TL_TOO_LARGE, "at most %d floors may lie above each other", MAX_STACK)
                         : TL_OK;
}

tl_Status weld_surface(World *world, Surface *surface, tl_Error *error) {
    Memory *memory = &world->memory;
    Welder w = {surface, memory, surface->step_height + surface->tolerance,
                .dots = {memory, &w.columns, .margin = 2 * surface->tolerance}};
    Keyed hashes = {0};
    world->bounds = EMPTY_BOX;
    tl_Status status = weld(&w, &hashes, &world->bounds, error);
    array_free(memory, &hashes);
    array_free(memory, &w.order);
    array_free(memory, &w.welded);
    array_free(memory, &w.columns);
    array_free(memory, &w.near);
    bundles_free(&w.dots);
    return status;
}
