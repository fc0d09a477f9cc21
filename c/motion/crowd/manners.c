// If each of two units always did half the avoiding, then in a crush all would stand politely still. So one
// has the right of way. The other steps out of its line. Where two streams meet, each moves over as a whole.
//
// The figures here and in avoid.c were found by searching over doors, circles, crossings and packed goals.
// `npm run bench -- --sections crowds` and tests/lib/crowd-trials.test.js show what a change does.
#include "motion/crowd/manners.h"

// Any fixed order would let someone through a passage. This one puts all who go to the same place on the same
// side.
HOT_INLINE double rank_of(const Unit *unit) { return unit->end.x + 0.618 * unit->end.y; }

// Positive when the other goes first.
HOT_INLINE double precedence(const Meeting *meeting) {
    const Unit *unit = meeting->unit, *other = meeting->other;
    if (unit->standing != other->standing)
        return other->standing == FIXED || (unit->standing != FIXED && unit->standing < other->standing) ? 1
                                                                                                         : -1;
    if (unit->def.priority != other->def.priority) return other->def.priority - unit->def.priority;
    if (unit->standing == PARKING) return other->left - unit->left;
    if (meeting->agreement > OPPOSED) return dot(meeting->offset, plus(unit->course, other->course));
    // Rank has failed, perhaps because the losers have their backs to a wall. The longer wait wins instead.
    if (lesser(unit->stalled, other->stalled) > 12 * greater(unit->beat, other->beat))
        return other->stalled - unit->stalled;
    return rank_of(other) - rank_of(unit);
}

void meet(Meeting *meeting, Unit *unit, Unit *other) {
    meeting->unit = unit;
    meeting->other = other;
    meeting->offset = minus(other->def.position, unit->def.position);
    meeting->apart = size_of(meeting->offset);
    meeting->gap = meeting->apart - unit->def.radius - other->def.radius;
    meeting->size = lesser(unit->def.radius, other->def.radius);
    meeting->both_travel = unit->standing == TRAVELLING && other->standing == TRAVELLING;
    // Goals may be packed so tightly that those on them touch.
    meeting->margin = meeting->size * (meeting->both_travel ? 0.05 : -0.02);
    meeting->agreement = dot(unit->course, other->course);
    double order = precedence(meeting);
    meeting->yields = order != 0 ? order > 0 : other < unit;
}

static void note_touch(const Meeting *meeting) {
    Unit *unit = meeting->unit, *other = meeting->other;
    bool stands = other->standing == FIXED;
    if (stands) unit->meets |= MEETS_BLOCKER;
    if (meeting->gap < 0.1 * meeting->size) unit->meets |= MEETS_CLOSELY;
    double touching = meeting->apart - meeting->gap;
    if ((stands || (other->state != TL_CROWD_IDLE && !other->march)) &&
        distance_squared(unit->end, stands ? other->def.position : other->end) < 0.9 * touching * touching)
        unit->meets |= is_zero(other->wish) ? MEETS_RIVAL | MEETS_SETTLED : MEETS_RIVAL;
    // Those in a queue that is moving somewhere are not blocked.
    if (other->state == TL_CROWD_MOVING && !other->march)
        unit->blocked = lesser(unit->blocked, lesser(other->stalled, other->blocked + 0.01));
}

// One that is held up by an oncoming stream says so to those behind it, and they to those behind them.
static double deference_from(const Meeting *meeting) {
    if (meeting->agreement <= OPPOSED && dot(meeting->offset, meeting->other->wish) < 0)
        return meeting->unit->strain;
    return meeting->agreement > 0.35 ? 0.95 * meeting->other->deference : 0;
}

void heed(const Meeting *meeting, Point *aside) {
    Unit *unit = meeting->unit, *other = meeting->other;
    double gap = meeting->gap / meeting->size;
    bool opposed = meeting->agreement <= OPPOSED;
    if (gap < 1) note_touch(meeting);
    if (meeting->both_travel && dot(meeting->offset, unit->wish) > 0) {
        if (gap < 1.3) unit->deference = greater(unit->deference, deference_from(meeting));
        if (opposed) unit->meets |= MEETS_ONCOMING;
    }
    if (gap > 0.3 || !meeting->yields || !(meeting->both_travel ? opposed : other->strain > 0.25)) return;
    // It is thrown to one side of the other's line, as by a plough.
    double ahead = -dot(meeting->offset, other->course);
    if (ahead > -0.3 * meeting->apart) unit->meets |= MEETS_BETTER;
    if (ahead > 0)
        *aside = plus(*aside, times(left_of(other->wish),
                                    copysign(ahead / meeting->apart, cross(meeting->offset, other->wish))));
}

Point mannerly_wish(const Unit *unit, Point aside) {
    // All bear to the same side, which makes lanes in a hall and a roundabout in a circle.
    double ahead = 1, side = 1.15 * unit->deference;
    if (unit->meets & MEETS_ONCOMING) side += 0.4 * unit->strain;
    // One that comes up against a gathering works round it, to where it is thinner.
    if (unit->meets & MEETS_SETTLED) side += 1 * unit->strain;
    // Near its goal it presses only gently, like a spring, so that latecomers can get through to theirs.
    if (unit->meets & MEETS_CLOSELY) ahead *= clamp(unit->left / (2.8 * unit->def.radius), 0.1, 1);
    if (unit->meets & MEETS_BETTER) ahead *= 0.58;
    return plus(rotated(unit->wish, (Point){ahead, side}), times(aside, 0.33));
}
