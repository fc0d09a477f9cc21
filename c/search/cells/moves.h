// The steps between square cells: which are allowed, and what they cost.
#ifndef SEARCH_CELLS_MOVES_H
#define SEARCH_CELLS_MOVES_H

#include "search/grid/scan.h"
#include "tautline/search.h"

#include <stdlib.h>

// Eighths of a turn from +x toward +y. The odd ones are diagonal.
typedef enum Heading { EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, NORTH, NORTH_EAST } Heading;

// A set of headings, a bit each.
typedef uint32_t Headings;

enum { STRAIGHT_HEADINGS = 0x55, DIAGONAL_HEADINGS = 0xaa, ALL_HEADINGS = 0xff };

// Whole costs make ties exact, so that they can be broken toward the goal. Their ratio is so near the square
// root of 2 that it misorders no two paths with under 470,832 diagonal steps. Any cost fits in 48 bits.
enum { STRAIGHT_COST = 470832, DIAGONAL_COST = 665857 };

HOT_INLINE int heading_x(Heading heading) { return (0x901a >> 2 * heading & 3) - 1; }
HOT_INLINE int heading_y(Heading heading) { return (0x01a9 >> 2 * heading & 3) - 1; }
HOT_INLINE uint64_t step_cost(Heading heading) { return heading % 2 ? DIAGONAL_COST : STRAIGHT_COST; }

// Every heading turned on by some eighths, from 0 to 8.
HOT_INLINE Headings turned(Headings headings, unsigned eighths) {
    return (headings << eighths | headings >> (8 - eighths)) & ALL_HEADINGS;
}

HOT_INLINE Headings open_neighbours(const Grid *grid, Cell cell) {
    uint32_t north = window_at(&grid->rows, cell.y - 1, cell.x - 1, 1) & 7;
    uint32_t level = window_at(&grid->rows, cell.y, cell.x - 1, 1) & 7;
    uint32_t south = window_at(&grid->rows, cell.y + 1, cell.x - 1, 1) & 7;
    return level >> 2 << EAST | south >> 2 << SOUTH_EAST | (south >> 1 & 1) << SOUTH |
           (south & 1) << SOUTH_WEST | (level & 1) << WEST | north << NORTH_WEST;
}

HOT_INLINE Headings allowed_moves(Headings open, tl_Diagonal rule) {
    Headings one_side = turned(open, 1), other_side = turned(open, 7);
    Headings passable = rule == TL_DIAGONAL_NO_CORNER_CUTTING ? one_side & other_side
                        : rule == TL_DIAGONAL_ONE_CORNER      ? one_side | other_side
                        : rule == TL_DIAGONAL_ALWAYS          ? DIAGONAL_HEADINGS
                                                              : 0;
    return open & (STRAIGHT_HEADINGS | passable);
}

// The cost between two cells if there were no walls: the octile distance, or with no diagonals the Manhattan.
HOT_INLINE uint64_t open_cost(Cell a, Cell b, tl_Diagonal rule) {
    uint32_t across = (uint32_t)abs(a.x - b.x), down = (uint32_t)abs(a.y - b.y);
    uint64_t saving = rule == TL_DIAGONAL_NEVER ? 0 : 2 * STRAIGHT_COST - DIAGONAL_COST;
    return (uint64_t)(across + down) * STRAIGHT_COST - (across < down ? across : down) * saving;
}

#endif
