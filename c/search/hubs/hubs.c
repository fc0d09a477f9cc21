// A query on hub labels, after Euclidean hub labelling (Du, Shen and Cheema, 2023). It searches nothing.
//
// Each end looks round for the corners at which its path may first turn, and reads from their labels the hubs
// that a taut path goes on to. The shortest path runs through the best hub that both ends reach.
#include "index/hubs/hubs.h"

#include "search/hubs/turns.h"
#include "search/search.h"

// The entries of a corner in sight that continue tautly from an end.
typedef struct Approach {
    double distance;
    const Entry *first, *last; // up to, but not including
    uint32_t corner;
} Approach;

typedef ARRAY(Approach) Approaches;

// One end's way to the hub.
typedef struct Way {
    const Approach *approach;
    const Entry *entry;
} Way;

enum { FROM_START, FROM_GOAL, MEETING };

typedef struct Hubs {
    const HubIndex *index;
    uint32_t stage;
    Viewer viewer;
    Marks wanted;
    Approaches approaches[2];
    ARRAY(double) from_start; // by hub; infinite between queries
    Indices corners;
} Hubs;

static Point point_of(const Hubs *hubs, uint32_t corner) {
    return hubs->index->graph.corners.items[corner].point;
}

static bool list_approaches(Search *search, const Hubs *hubs, Point end, Approaches *approaches) {
    const HubIndex *index = hubs->index;
    const Indices *vertices = &hubs->viewer.corners;
    approaches->count = 0;
    if (!array_reserve(search->memory, approaches, vertices->count)) return false;
    for (uint32_t i = 0; i < vertices->count; i++) {
        uint32_t corner = index->graph.corner_of.items[vertices->items[i]],
                 pass = pass_from(&index->graph, corner, end);
        if (pass == NONE) continue;
        Point heading = minus(point_of(hubs, corner), end);
        double length = sqrt(dot(heading, heading));
        uint32_t limit = taut_limit(bearing_of(&index->graph, pass, heading, length));
        const Entry *first = index->entries.items + index->first.items[pass], *last = first;
        while (last < index->entries.items + index->first.items[pass + 1] && last->key <= limit) last++;
        approaches->items[approaches->count++] = (Approach){length, first, last, corner};
    }
    search->path.generated += approaches->count;
    return true;
}

static uint32_t hub_corner(const Hubs *hubs, Way way) {
    uint32_t corner = way.approach->corner;
    for (uint32_t at = way.entry->next; at != NONE; at = hubs->index->waypoints.items[at].next)
        corner = hubs->index->waypoints.items[at].corner;
    return corner;
}

static COLD void trace_look(Search *search, const Hubs *hubs, uint32_t stage, Point end) {
    const Approaches *approaches = &hubs->approaches[stage];
    for (uint32_t i = 0; i < approaches->count; i++) {
        const Approach *approach = &approaches->items[i];
        Point corner = point_of(hubs, approach->corner);
        trace_line(&search->tracer, TL_TRACE_SIGHT, TL_DETAIL_CLEAR, stage, end, corner);
        for (const Entry *entry = approach->first; entry < approach->last; entry++) {
            Point hub = point_of(hubs, hub_corner(hubs, (Way){approach, entry}));
            trace(&search->tracer, &(Event){TL_TRACE_OPEN,
                                            TL_DETAIL_NONE,
                                            MEETING + 1 + search->tracer.events.count,
                                            stage,
                                            approach->distance + entry->distance,
                                            0,
                                            2,
                                            {hub, corner}});
        }
    }
}

static COLD void trace_stage(Search *search, uint32_t stage, Point point, double g) {
    trace(&search->tracer, &(Event){TL_TRACE_EXPAND, TL_DETAIL_NONE, stage, NONE, g, 0, 1, {point}});
}

static void look_from(Search *search, Hubs *hubs, const Place *end, const Place *other) {
    bool in_sight = false;
    if (tracing(&search->tracer)) trace_stage(search, hubs->stage, end->point, 0);
    if (!search_fits(search, look_for_turns(&hubs->viewer, &hubs->wanted, &search->space->mesh, end, other,
                                            &in_sight)))
        return;
    if (in_sight) {
        if (tracing(&search->tracer))
            trace_line(&search->tracer, TL_TRACE_SIGHT, TL_DETAIL_CLEAR, hubs->stage, end->point,
                       other->point);
        search_add_point(search, search_goal(search)->place.point);
        search_add_point(search, search->start.place.point);
        search_found(search, search_goal(search));
    } else if (search_fits(search,
                           list_approaches(search, hubs, end->point, &hubs->approaches[hubs->stage])) &&
               tracing(&search->tracer)) {
        trace_look(search, hubs, hubs->stage, end->point);
    }
}

// The start's distances are scattered into an array by hub, the goal's are scanned against it, and it is
// wiped.

static void scatter(const Approaches *approaches, double *by_hub) {
    for (uint32_t i = 0; i < approaches->count; i++) {
        Approach approach = approaches->items[i];
        for (const Entry *entry = approach.first; entry < approach.last; entry++)
            by_hub[entry->key & HUB_MASK] =
                lesser(by_hub[entry->key & HUB_MASK], approach.distance + entry->distance);
    }
}

static Way scan(const Approaches *approaches, const double *by_hub) {
    Way way = {NULL, NULL};
    double best = INFINITY;
    for (uint32_t i = 0; i < approaches->count; i++) {
        Approach approach = approaches->items[i];
        for (const Entry *entry = approach.first; entry < approach.last; entry++) {
            double total = by_hub[entry->key & HUB_MASK] + (approach.distance + entry->distance);
            if (total >= best) continue;
            best = total;
            way = (Way){&approaches->items[i], entry};
        }
    }
    return way;
}

// Returns the way that had set the hub's distance.
static Way wipe(const Approaches *approaches, double *by_hub, uint32_t hub) {
    Way way = {NULL, NULL};
    double to_hub = hub == NONE ? INFINITY : by_hub[hub];
    for (uint32_t i = 0; i < approaches->count; i++) {
        Approach approach = approaches->items[i];
        for (const Entry *entry = approach.first; entry < approach.last; entry++) {
            by_hub[entry->key & HUB_MASK] = INFINITY;
            if ((entry->key & HUB_MASK) == hub && approach.distance + entry->distance == to_hub)
                way = (Way){&approaches->items[i], entry};
        }
    }
    return way;
}

static void join_ways(Search *search, Hubs *hubs) {
    Way ways[2];
    scatter(&hubs->approaches[FROM_START], hubs->from_start.items);
    ways[FROM_GOAL] = scan(&hubs->approaches[FROM_GOAL], hubs->from_start.items);
    uint32_t hub = ways[FROM_GOAL].entry ? ways[FROM_GOAL].entry->key & HUB_MASK : NONE;
    ways[FROM_START] = wipe(&hubs->approaches[FROM_START], hubs->from_start.items, hub);
    if (!ways[FROM_START].entry || !ways[FROM_GOAL].entry) {
        search_exhausted(search);
        return;
    }
    if (tracing(&search->tracer))
        trace_stage(search, MEETING, point_of(hubs, hub_corner(hubs, ways[FROM_START])),
                    ways[FROM_START].approach->distance + ways[FROM_START].entry->distance);
    const Waypoint *waypoints = hubs->index->waypoints.items;
    search_add_point(search, search_goal(search)->place.point);
    search_add_point(search, point_of(hubs, ways[FROM_GOAL].approach->corner));
    for (uint32_t at = ways[FROM_GOAL].entry->next; at != NONE; at = waypoints[at].next)
        search_add_point(search, point_of(hubs, waypoints[at].corner));
    hubs->corners.count = 0;
    for (uint32_t at = ways[FROM_START].entry->next; at != NONE; at = waypoints[at].next)
        search_fits(search, array_push(search->memory, &hubs->corners, waypoints[at].corner));
    while (hubs->corners.count > 0) search_add_point(search, point_of(hubs, array_pop(&hubs->corners)));
    search_add_point(search, point_of(hubs, ways[FROM_START].approach->corner));
    search_add_point(search, search->start.place.point);
    search_found(search, search_goal(search));
    for (uint32_t i = 1; tracing(&search->tracer) && i < search->path.point_count; i++)
        trace_line(&search->tracer, TL_TRACE_EDGE, TL_DETAIL_NONE, MEETING, search->points.items[i - 1],
                   search->points.items[i]);
}

// Each of the three stages counts as one expansion.
static void step(Search *search, void *state) {
    Hubs *hubs = state;
    const Place *start = &search->start.place, *goal = &search_goal(search)->place;
    for (; search_goes_on(search); hubs->stage++) {
        search->path.expanded++;
        if (hubs->stage == MEETING)
            join_ways(search, hubs);
        else
            look_from(search, hubs, hubs->stage == FROM_START ? start : goal,
                      hubs->stage == FROM_START ? goal : start);
    }
}

static COLD tl_Status prepare_now(Search *search, tl_Error *error) {
    tl_PrepareDef def = tl_default_prepare_def();
    def.radius = search->query.radius;
    tl_PrepareProgress progress;
    TRY(tl_prepare(search->world, &def, &progress, error));
    if (progress.state == TL_PREPARED) return TL_OK;
    return fail(error, TL_TOO_LARGE,
                "this world's hub labels exceed the default budget; prepare it with a larger one");
}

static tl_Status begin(Search *search, void *state, tl_Error *error) {
    Hubs *hubs = state;
    if (!hubs_of(search->space)) TRY(prepare_now(search, error));
    hubs->index = search->space->attachments[HUB_INDEX].data;
    hubs->stage = FROM_START;
    uint32_t hub_count = hubs->index->graph.corners.count;
    if (!array_reserve(search->memory, &hubs->from_start, hub_count)) return out_of_memory(error);
    while (hubs->from_start.count < hub_count) hubs->from_start.items[hubs->from_start.count++] = INFINITY;
    return TL_OK;
}

static void release(void *state, Memory *memory) {
    Hubs *hubs = state;
    viewer_free(&hubs->viewer, memory);
    marks_free(memory, &hubs->wanted);
    for (int end = 0; end < 2; end++) array_free(memory, &hubs->approaches[end]);
    array_free(memory, &hubs->from_start);
    array_free(memory, &hubs->corners);
}

static bool is_ready(const World *world, const tl_Query *query) {
    return tl_is_prepared(world, query->radius);
}

const Algorithm hubs_algorithm = {
    .info = {.name = "hubs",
             .title = "Hub labels",
             .variants = "",
             .worlds = TL_WORLD_GRID | TL_WORLD_NAVMESH,
             .supports = TL_SUPPORTS_RADIUS,
             .optimal = true},
    .state_size = sizeof(Hubs),
    .is_ready = is_ready,
    .begin = begin,
    .step = step,
    .release = release,
};
