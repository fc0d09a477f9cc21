// Hub labels over the corner graph. Each corner lists a few hubs with its distance to them, such that any two
// corners have a hub in common that lies on the shortest path between them.
#ifndef INDEX_HUBS_HUBS_H
#define INDEX_HUBS_HUBS_H

#include "index/corner_graph.h"
#include "tautline/prepare.h"
#include "world/world.h"

enum { HUB_BITS = 22, HUB_MASK = (1 << HUB_BITS) - 1 };

// The way from a corner to one of its hubs.
typedef struct Entry {
    double distance;
    uint32_t key;  // the hub's rank, and above it the bearing on which the way leaves, rounded down
    uint32_t next; // a waypoint; NONE when the corner is the hub
} Entry;

// A corner on the way to a hub. Waypoints form a tree for each hub, and each comes after its `next`.
typedef struct Waypoint {
    uint32_t corner;
    uint32_t next; // NONE at the hub
} Waypoint;

typedef struct Builder Builder;

typedef struct HubIndex {
    Memory memory; // draws on the world's, up to `allowance`
    Memory *world_memory;
    size_t allowance;
    bool over_allowance;

    CornerGraph graph; // only its corners, once the index is built
    Indices first;     // by pass, and one more: where its entries start, which are in order of key
    ARRAY(Entry) entries;
    ARRAY(Waypoint) waypoints;
    Builder *builder; // NULL once the index is built
} HubIndex;

HOT_INLINE uint32_t bearing_level(float bearing) { return (uint32_t)(bearing * 510); }

// The largest key that may continue tautly from this bearing, with a level to spare for rounding.
HOT_INLINE uint32_t taut_limit(float arriving) {
    return (bearing_level(arriving) + 1) << HUB_BITS | HUB_MASK;
}

// The space's finished index, or NULL.
static inline const HubIndex *hubs_of(const Space *space) {
    const HubIndex *index = space ? space->attachments[HUB_INDEX].data : NULL;
    return index && !index->builder ? index : NULL;
}

// Gives the space an index with corners and nothing else. NULL when memory runs out.
HubIndex *hubs_attach(World *world, Space *space);

#endif
