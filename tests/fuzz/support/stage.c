#include "stage.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef tl_Point Point;

static void print_figure(const char *name, const Figure *figure) {
    if (!figure->id) return;
    fprintf(stderr, "%s%s %g:", name, figure->open ? " (open)" : "", figure->cost);
    for (uint32_t i = 0; i < figure->size; i++)
        fprintf(stderr, " (%.17g, %.17g)", figure->points[i].x, figure->points[i].y);
    fputc('\n', stderr);
}

void stage_fail(const Stage *stage, const char *format, ...) {
    fprintf(stderr, "origin (%.17g, %.17g), unit (%g, %g)\n", stage->origin.x, stage->origin.y, stage->unit.x,
            stage->unit.y);
    for (uint32_t i = 0; i < stage->width * stage->height; i++)
        fprintf(stderr, "%c%s", stage->blocked[i] ? '#' : ".~"[stage->costs[i] != 1],
                (i + 1) % stage->width ? "" : "\n");
    print_figure("boundary", &stage->boundary);
    for (int i = 0; i < STAGE_SLOTS; i++) {
        print_figure("obstacle", &stage->obstacles[i]);
        print_figure("region", &stage->regions[i]);
    }
    for (int i = 0; i < stage->barriers.jump_count; i++) {
        tl_LinkDef jump = stage->barriers.jumps[i];
        fprintf(stderr, "link %g: (%.17g, %.17g) (%.17g, %.17g)\n", jump.cost, jump.from.x, jump.from.y,
                jump.to.x, jump.to.y);
    }
    va_list arguments;
    va_start(arguments, format);
    fputs("FAULT ", stderr);
    vfprintf(stderr, format, arguments);
    fputs(stage->memory.has_failed ? ", after an allocation failed\n" : "\n", stderr);
    va_end(arguments);
    abort();
}

bool stage_retries(Stage *stage, tl_Status status, const char *call) {
    if (status == TL_OK) return false;
    if (status != TL_OUT_OF_MEMORY || !stage->memory.has_failed)
        stage_fail(stage, "%s gave %d", call, (int)status);
    stage->memory.has_failed = false;
    return true;
}

static void add_figure(Barriers *barriers, const Figure *figure, uint32_t shape) {
    for (uint32_t i = 0; figure->id && i + figure->open < figure->size; i++) {
        Barrier edge = {figure->points[i], figure->points[(i + 1) % figure->size],
                        figure->open ? THIN_WALL : shape};
        if (!coincide(edge.a, edge.b)) barriers->list[barriers->count++] = edge;
    }
}

static bool is_open_cell(const Stage *stage, uint32_t x, uint32_t y) {
    return x < stage->width && y < stage->height && !stage->blocked[y * stage->width + x];
}

static Point corner_at(const Stage *stage, uint32_t x, uint32_t y) {
    return (Point){stage->origin.x + x * stage->unit.x, stage->origin.y + y * stage->unit.y};
}

void stage_list_barriers(Stage *stage) {
    Barriers *barriers = &stage->barriers;
    barriers->count = barriers->jump_count = 0;
    for (uint32_t y = 0; y <= stage->height; y++)
        for (uint32_t x = 0; x <= stage->width; x++)
            for (uint32_t down = 0; down < 2; down++)
                if (is_open_cell(stage, x, y) != is_open_cell(stage, x - down, y - !down))
                    barriers->list[barriers->count++] = (Barrier){
                        corner_at(stage, x, y), corner_at(stage, x + !down, y + down), BOUNDARY_SHAPE};
    add_figure(barriers, &stage->boundary, BOUNDARY_SHAPE);
    for (int i = 0; i < STAGE_SLOTS; i++) add_figure(barriers, &stage->obstacles[i], 2u << i);
    for (int i = 0; i < STAGE_LINKS; i++) {
        tl_LinkDef link = stage->links[i];
        if (!stage->link_ids[i] || !link.enabled) continue;
        barriers->jumps[barriers->jump_count++] = link;
        if (!link.one_way)
            barriers->jumps[barriers->jump_count++] = (tl_LinkDef){link.to, link.from, .cost = link.cost};
    }
}

bool stage_has_terrain(const Stage *stage) {
    bool found = false;
    for (uint32_t i = 0; i < stage->width * stage->height; i++) found |= stage->costs[i] != 1;
    for (int i = 0; i < STAGE_SLOTS; i++) found |= stage->regions[i].id && stage->regions[i].cost != 1;
    return found;
}

// `borders` has the regions' edges, with a bit for each slot.
static double price_at(const Stage *stage, const Barriers *borders, Point point) {
    double x = floor((point.x - stage->origin.x) / stage->unit.x),
           y = floor((point.y - stage->origin.y) / stage->unit.y), cost = 1;
    if (x >= 0 && y >= 0 && x < stage->width && y < stage->height)
        cost = stage->costs[(int)(y * stage->width + x)];
    tl_Id latest = 0;
    for (uint32_t inside = shapes_round(borders, point), i = 0; i < STAGE_SLOTS; i++) {
        if (!(inside >> i & 1) || stage->regions[i].id < latest) continue;
        latest = stage->regions[i].id;
        cost = stage->regions[i].cost;
    }
    return cost;
}

// The share of the way at which the segment next meets the line of a border.
static double next_border(const Barriers *borders, Point a, Point b, double after) {
    double next = 1;
    for (int i = 0; i < borders->count; i++) {
        Point from = borders->list[i].a,
              along = {borders->list[i].b.x - from.x, borders->list[i].b.y - from.y};
        double share = (along.x * (a.y - from.y) - along.y * (a.x - from.x)) /
                       (along.x * (a.y - b.y) - along.y * (a.x - b.x));
        if (share > after && share < next) next = share;
    }
    return next;
}

void stage_price(const Stage *stage, Point a, Point b, double *least, double *most) {
    Barriers borders;
    borders.count = 0;
    for (uint32_t i = 0; i < STAGE_SLOTS; i++) add_figure(&borders, &stage->regions[i], 1u << i);
    for (uint32_t i = 0; stage->is_grid && i < STAGE_SIDE; i++) {
        borders.list[borders.count++] = (Barrier){corner_at(stage, i, 0), corner_at(stage, i, 1), THIN_WALL};
        borders.list[borders.count++] = (Barrier){corner_at(stage, 0, i), corner_at(stage, 1, i), THIN_WALL};
    }
    double length = apart(a, b);
    if (length < stage->slack) return;
    Point aside = {(a.y - b.y) / length * stage->slack, (b.x - a.x) / length * stage->slack};
    for (double from = 0; from < 1;) {
        double to = next_border(&borders, a, b, from);
        Point middle = part_way(a, b, (from + to) / 2);
        double left = price_at(stage, &borders, (Point){middle.x + aside.x, middle.y + aside.y}),
               right = price_at(stage, &borders, (Point){middle.x - aside.x, middle.y - aside.y});
        *least += fmin(left, right) * (to - from) * length;
        *most += fmax(left, right) * (to - from) * length;
        from = to;
    }
}
