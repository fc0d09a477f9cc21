// The corners at which a shortest path from one end may first turn.
#ifndef SEARCH_HUBS_TURNS_H
#define SEARCH_HUBS_TURNS_H

#include "index/view.h"

// Leaves them in the viewer's `corners`, unless `to` is in plain sight, which ends the look at once.
// `wanted` is scratch. False when memory runs out.
bool look_for_turns(Viewer *viewer, Marks *wanted, const Mesh *mesh, const Place *from, const Place *to,
                    bool *in_sight);

#endif
