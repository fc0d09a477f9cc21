// A space's walls and the borders of its world's terrain, in one triangulation. Each open triangle then has
// one cost, so a cheapest path is straight within it.
//
// It is built afresh after an edit. The search over it is approximate, and its answer depends on the
// triangles, so they must not depend on the order of past edits: a loaded world answers as the saved one did.
#ifndef INDEX_TERRAIN_H
#define INDEX_TERRAIN_H

#include "world/world.h"

typedef struct Terrain {
    Triangulation triangulation;
    const World *world;
    ARRAY(double) costs; // by triangle; on a grid, 0 until it is asked for
    double least_cost;
    double hair; // rounding may have bent a slanted line by less than this
    uint64_t revision;
    bool is_plain; // it is for queries that ignore costs
} Terrain;

// The space's terrain, built if need be. It lasts until the world is edited.
tl_Status terrain_of(World *world, Space *space, bool is_plain, Terrain **terrain, tl_Error *error);

// The open triangle that holds a valid place of the space, on the same side of any wall. NONE if rounding
// has closed so thin a place.
uint32_t terrain_locate(const Terrain *terrain, const Space *space, const Place *place);

// The other way: a valid end in the space, at or within a hair of a point of the half-edge's triangle. Where
// a border meets a slanted wall, rounding may have put the point inside the wall. In a sliver there may be
// none, and the point stays.
Point terrain_valid_end(const Terrain *terrain, const Space *space, uint32_t edge, Point point);

// terrain_prices.c. False when memory runs out.
bool price_faces(Terrain *terrain);

NOINLINE double look_up_cost(Terrain *terrain, uint32_t triangle);

// The cost in the triangle that a half-edge belongs to.
HOT_INLINE double cost_at(Terrain *terrain, uint32_t edge) {
    double cost = terrain->costs.items[edge / 3];
    return UNLIKELY(cost == 0) ? look_up_cost(terrain, edge / 3) : cost;
}

// For an edge that is not a wall: whether the cost changes across it.
NOINLINE bool is_border(Terrain *terrain, uint32_t edge);

#endif
