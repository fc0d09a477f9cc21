#include "geometry/predicates.h"

#include "geometry/exact.h"

// A number held exactly as a sum of doubles whose bits do not overlap, smallest first.
typedef struct Expansion {
    double terms[16];
    int count;
} Expansion;

static void add_term(Expansion *sum, double value) {
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        Exact step = exact_sum(value, sum->terms[i]);
        if (step.error != 0) sum->terms[kept++] = step.error;
        value = step.rounded;
    }
    if (value != 0) sum->terms[kept++] = value;
    sum->count = kept;
}

static void add_product(Expansion *sum, Exact a, Exact b) {
    const double as[2] = {a.rounded, a.error}, bs[2] = {b.rounded, b.error};
    for (int i = 0; i < 4; i++) {
        if (as[i / 2] == 0 || bs[i % 2] == 0) continue;
        Exact product = exact_product(as[i / 2], bs[i % 2]);
        add_term(sum, product.error);
        add_term(sum, product.rounded);
    }
}

static bool is_short(Exact value) { return value.error == 0 && (float)value.rounded == value.rounded; }

double orient_exactly(double ax, double ay, double bx, double by, double cx, double cy) {
    Exact ux = exact_sum(bx, -ax), uy = exact_sum(by, -ay), vx = exact_sum(cx, -ax), vy = exact_sum(cy, -ay);
    // On a grid the differences have so few bits that nothing was rounded after all.
    if (is_short(ux) && is_short(uy) && is_short(vx) && is_short(vy))
        return ux.rounded * vy.rounded - uy.rounded * vx.rounded;
    Expansion area = {.count = 0};
    add_product(&area, ux, vy);
    add_product(&area, (Exact){-uy.rounded, -uy.error}, vx);
    return area.count > 0 ? area.terms[area.count - 1] : 0;
}

double orient_by_call(double ax, double ay, double bx, double by, double cx, double cy) {
    return orient_inline((Point){ax, ay}, (Point){bx, by}, (Point){cx, cy});
}

bool segments_cross(Point a, Point b, Point c, Point d) {
    return opposite_signs(orient(a, b, c), orient(a, b, d)) &&
           opposite_signs(orient(c, d, a), orient(c, d, b));
}
