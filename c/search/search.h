// What a search holds, and what an algorithm must provide. To add an algorithm, write an Algorithm in a file
// of its own and give it a row in algorithms.c.
#ifndef SEARCH_SEARCH_H
#define SEARCH_SEARCH_H

#include "base/tracer.h"
#include "search/cells/ground.h"

typedef tl_Search Search;

// Before `begin`, the ends are known to be valid, connected and not the same. Every algorithm is written to
// be stopped between any two expansions, so all that it knows is in its state.
typedef struct Algorithm {
    tl_AlgorithmInfo info;
    uint32_t meshless_on; // tl_WorldKind flags: where it works on the cells, and no mesh need be built
    uint32_t usual_limit; // of expansions, where the query sets none; 0 for no limit
    size_t state_size;    // the state starts zeroed, and is kept from one query to the next

    // For one that needs preparing: whether 'auto' may pick it. Otherwise NULL.
    bool (*is_ready)(const World *world, const tl_Query *query);
    tl_Status (*begin)(Search *search, void *state, tl_Error *error);
    // Goes on while `search_goes_on`. Ends the search with search_found or search_exhausted.
    void (*step)(Search *search, void *state);
    void (*release)(void *state, Memory *memory); // NULL if the state holds no memory
} Algorithm;

enum { MAX_ALGORITHMS = 32 };

typedef struct End {
    Point point;    // as the path will show it
    uint32_t index; // among the query's goals
    Place place;    // when the search has a space; an algorithm then works from `place.point`
    Point in_cells; // on a grid with no space: the point in cells,
    Cell cell;      // and the open cell that it belongs to
    uint32_t floor; // on a surface, the triangle that it is on
} End;

struct tl_Search {
    tl_Path path;     // algorithms count `expanded` and `generated` here
    uint32_t stop_at; // the count of expansions at which this step ends
    bool out_of_memory, has_bad_estimate;
    Tracer tracer;

    World *world;
    Memory *memory;
    Space *space;                    // NULL for an algorithm that works on the cells
    uint64_t revision, space_serial; // when it last started
    uint32_t restarts;
    bool is_over; // its end has been reported, so edits no longer matter
    tl_Query query;
    Points wanted; // the query's goals

    End start;
    ARRAY(End) goals; // those that can be reached: one, unless the algorithm supports more
    double within;
    bool is_partial;
    Reach reach;

    // For a cell query.
    Ground ground;
    struct Chart *chart; // made when first needed
    ARRAY(tl_RangeEntry) range;
    struct {
        ARRAY(double) costs; // as many as `next`
        Indices next;
    } field;

    Points points;
    ARRAY(tl_LinkLeg) legs;
    ARRAY(double) end_heights, heights; // in 3D: of the start and the wanted goals, and of the points

    struct {
        Bytes statuses;
        ARRAY(double) distances;
        Indices offsets;
        Points points;
    } batch;

    uint32_t algorithm; // its row
    uint32_t engine;    // the row that runs
    void *states[MAX_ALGORITHMS];
};

// The algorithm in a row of the table, or NULL past its end. The last rows have no name, and no `info`.
const Algorithm *algorithm_at(uint32_t row);

// The row that runs for a search whose ends are known: its own, or a nameless one that stands in for it.
uint32_t engine_for(const Search *search);

// Picks the row for a query, or says why the one that it names will not do.
tl_Status choose_algorithm(World *world, const tl_Query *query, uint32_t *row, tl_Error *error);

// Begins the algorithm in a row, on the state that the search keeps for it.
tl_Status begin_row(Search *search, uint32_t row, tl_Error *error);

void chart_destroy(struct Chart *chart, Memory *memory);

// Fills in the search's ends. Ends the search when they alone settle it.
tl_Status resolve_ends(Search *search, tl_Error *error);

// Counts a restart after an edit, and gives the budget of the step that makes it.
uint32_t budget_after_restart(uint32_t *restarts, uint32_t budget);

HOT_INLINE const End *search_goal(const Search *search) { return &search->goals.items[0]; }

HOT_INLINE bool search_goes_on(const Search *search) { return search->path.expanded < search->stop_at; }

COLD void search_starve(Search *search);

// Wrap each allocation in this. A failure stops the step, and is reported when it returns.
HOT_INLINE bool search_fits(Search *search, bool allocated) {
    if (UNLIKELY(!allocated)) search_starve(search);
    return allocated;
}

// An any-angle path is given backward, from the goal to the start, in world units. Points that repeat or lie
// on a straight stretch are dropped.
void search_add_point(Search *search, Point point);
// The way from the next point to be added to the last one added is this link.
void search_add_hop(Search *search, const Hop *hop);
void search_found(Search *search, const End *goal);

// Ends the search with `points` and `legs` as they are.
void search_publish(Search *search, double length, double cost, uint32_t goal_index);

// For a cell path, which is written into `points` in order, every cell listed.
void search_found_cells(Search *search, double length);

void search_end(Search *search, tl_PathStatus status);
static inline void search_exhausted(Search *search) { search_end(search, TL_PATH_UNREACHABLE); }

#endif
