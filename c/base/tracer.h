// Collects a search's trace events. Guard each call with `tracing`, so that an untraced search pays one
// well-predicted branch and computes nothing for the picture.
#ifndef BASE_TRACER_H
#define BASE_TRACER_H

#include "base/memory.h"
#include "tautline/trace.h"

typedef struct Tracer {
    Memory *memory;
    ARRAY(tl_TraceEvent) events;
    tl_Point origin;
    uint32_t limit;
    bool on, truncated;
} Tracer;

// An event at full precision, in world units.
typedef struct Event {
    tl_TraceKind kind;
    tl_TraceDetail detail;
    uint32_t id, parent;
    double g, h;
    uint32_t point_count;
    tl_Point points[3];
} Event;

HOT_INLINE bool tracing(const Tracer *tracer) { return UNLIKELY(tracer->on); }

void tracer_begin(Tracer *tracer, tl_Point origin, uint32_t limit);

// Past the limit, or when memory runs out, the trace is marked as truncated and the search goes on.
COLD void trace(Tracer *tracer, const Event *event);

// An event about a line that was looked along while node `id` was being expanded.
COLD void trace_line(Tracer *tracer, tl_TraceKind kind, tl_TraceDetail detail, uint32_t id, tl_Point from,
                     tl_Point to);

#endif
