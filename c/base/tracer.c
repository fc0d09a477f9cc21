#include "base/tracer.h"

void tracer_begin(Tracer *tracer, tl_Point origin, uint32_t limit) {
    tracer->events.count = 0;
    tracer->origin = origin;
    tracer->limit = limit;
    tracer->on = limit > 0;
    tracer->truncated = false;
}

void trace(Tracer *tracer, const Event *event) {
    if (!tracer->on) return;
    tl_TraceEvent packed = {
        .kind = (uint8_t)event->kind,
        .detail = (uint8_t)event->detail,
        .point_count = (uint8_t)event->point_count,
        .id = event->id,
        .parent = event->parent,
        .g = (float)event->g,
        .h = (float)event->h,
    };
    for (uint32_t i = 0; i < event->point_count; i++) {
        packed.points[i][0] = (float)(event->points[i].x - tracer->origin.x);
        packed.points[i][1] = (float)(event->points[i].y - tracer->origin.y);
    }
    if (tracer->events.count < tracer->limit && array_push(tracer->memory, &tracer->events, packed)) return;
    tracer->on = false;
    tracer->truncated = true;
}

void trace_line(Tracer *tracer, tl_TraceKind kind, tl_TraceDetail detail, uint32_t id, tl_Point from,
                tl_Point to) {
    trace(tracer, &(Event){kind, detail, id, NONE, .point_count = 2, .points = {from, to}});
}
