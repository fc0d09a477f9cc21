// Where a straight line crosses a grid line, exactly.
//
// The answer holds in world units, where grid lines lie at rounded values. A line that grazes a corner in
// cells might cut it there, so nothing is decided in cells.
#ifndef SEARCH_GRID_RULER_H
#define SEARCH_GRID_RULER_H

#include "geometry/predicates.h"
#include "world/grid.h"

// A place along a grid line, in half cells: 2n is exactly at corner n, and 2n + 1 anywhere between that and
// the next. It is all that a search needs to know of a crossing, and compares without rounding.
typedef int32_t Station;

HOT_INLINE Station station_of(double cells) { return (Station)(floor(cells) + ceil(cells)); }
HOT_INLINE bool is_at_corner(Station station) { return station % 2 == 0; }

// The nearest corner that is not above a station, or not below it.
HOT_INLINE int32_t corner_below(Station station) { return station >> 1; }
HOT_INLINE int32_t corner_above(Station station) { return (station + 1) >> 1; }

// Measures along one axis of a grid.
typedef struct Ruler {
    double origin, cell_size, cells_per_unit, cell_count;
    double doubt; // in cells: rounding moves a crossing that lies in the grid by less than this
} Ruler;

static inline Ruler ruler_for(double origin, double cell_size, int32_t cell_count) {
    double reach = fabs(origin) / cell_size + cell_count;
    return (Ruler){origin, cell_size, 1 / cell_size, cell_count, reach * 0x1p-47};
}

// Agrees with grid_to_world.
HOT_INLINE double ruler_mark(const Ruler *ruler, double corner) {
    return ruler->origin + corner * ruler->cell_size;
}

// The station of a crossing that was computed to lie `offset` from the origin, or if it is outside the grid,
// the one just outside. Returns false when it is too near a corner to be sure; `station` is then that
// corner's.
HOT_INLINE bool measure(const Ruler *ruler, double offset, Station *station) {
    double cells = clamp(offset * ruler->cells_per_unit, -0.5, ruler->cell_count + 0.5),
           nearest = rint(cells);
    bool is_above = cells - nearest > ruler->doubt, is_below = nearest - cells > ruler->doubt;
    *station = 2 * (int32_t)nearest + is_above - is_below;
    return is_above || is_below;
}

// Settles a doubtful station, where the line through `low` and then `high` meets the grid line at `y`.
HOT_INLINE Station settle(const Ruler *ruler, Station station, Point low, Point high, double y) {
    double side = orient(low, high, (Point){ruler_mark(ruler, corner_below(station)), y});
    return station + (side > 0) - (side < 0);
}

#endif
