// A cell world as one query sees it: what it costs to enter each cell, once the unit's size, its prices, its
// fog and the cells that it avoids have had their say. A wall costs INFINITY.
#ifndef SEARCH_CELLS_GROUND_H
#define SEARCH_CELLS_GROUND_H

#include "base/numbering.h"
#include "tautline/search.h"
#include "world/moves.h"
#include "world/world.h"

// A graph's nodes are laid out in rows of this many, so that they can be kept and paged as cells are.
enum { GRAPH_ROW = 16 };

// What can be noted about a cell. LEAVING and ENTERING are notes too: the first of its hops each way.
enum { AVOIDED = ENTERING + 1, GOAL, NOTE_KINDS };

// One way through a link.
typedef struct CellHop {
    const Link *link;
    uint32_t cells[2], next[2]; // by LEAVING and ENTERING
} CellHop;

typedef struct Ground {
    World *world;
    Grid extent; // the world's grid, or just the size that a graph's rows take
    tl_CellRules rules;
    tl_Diagonal diagonal;
    double lengths[2];     // of a straight step and a diagonal one
    bool uses_costs;       // the world's own
    bool has_plain_cells;  // a cell costs just what the world says
    bool has_plain_steps;  // a step to a neighbour costs just its length times that, and none is barred
    bool has_noted_goals;  // each cell that ends the search has a GOAL note
    uint32_t added_layers; // a bit for each that has a weight
    ARRAY(CellHop) hops;
    Numbering noted;
    Indices notes;

    // Copies of the query's arrays, which `rules` points into.
    ARRAY(double) prices;
    Bytes known;
    Indices avoid;
} Ground;

// Checks a query's rules and copies them. NULL stands for the defaults.
tl_Status ground_keep(Ground *ground, World *world, const tl_CellRules *rules, tl_Error *error);

// Looks at the world as it is now. False when memory runs out.
bool ground_begin(Ground *ground, const tl_Query *query);
void ground_free(Ground *ground, Memory *memory);

// The TL_SUPPORTS flags that some rules call for.
NOINLINE uint32_t needs_of_rules(const tl_CellRules *rules);

// NONE for no note.
uint32_t ground_note(const Ground *ground, uint32_t cell, uint32_t kind);
bool ground_put_note(Ground *ground, uint32_t cell, uint32_t kind, uint32_t note);

// Writes the costs of a square of cells, up to GRAPH_ROW a side, row by row. It may hang over the edge.
void ground_costs(const Ground *ground, Cell first, int32_t side, double *costs);
bool ground_is_open(const Ground *ground, Cell cell);

// What a step to a neighbour adds for its slope. INFINITY when it is barred or too steep.
double ground_toll(const Ground *ground, Cell from, Cell to, Heading direction);

// The least that any open cell may cost.
double ground_least_cost(const Ground *ground);

// Between a query's end, or a path's point, and a cell.
Cell ground_cell_at(const Ground *ground, Point point);
Point ground_point_of(const Ground *ground, Cell cell);

Coordinates ground_coordinates(const Ground *ground, Cell cell);

// The distance that `within`, `snap` and `closest` go by.
double ground_apart(const Ground *ground, Cell a, Cell b);

// Changes whenever a layer that only these rules make count is edited.
uint64_t ground_layer_edits(const Ground *ground);

// How many cells the unit reaches past its position.
HOT_INLINE int32_t unit_span(const Ground *ground) {
    return (int32_t)ground->rules.size - (ground->rules.size > 0);
}

HOT_INLINE Cell cell_of_node(uint32_t node) {
    return (Cell){(int32_t)(node % GRAPH_ROW), (int32_t)(node / GRAPH_ROW)};
}
HOT_INLINE bool is_graph(const Ground *ground) { return ground->world->kind == TL_WORLD_GRAPH; }

#endif
