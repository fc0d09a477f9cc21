// Jump Point Search, for an algorithm that builds on its path.
#ifndef SEARCH_CELLS_JPS_H
#define SEARCH_CELLS_JPS_H

#include "search/cells/cell_search.h"

void jps_begin(CellSearch *cells, Search *search, tl_Diagonal rule);

// Returns the goal's node, or NONE if the step ends first.
uint32_t jps_advance(CellSearch *cells);

#endif
