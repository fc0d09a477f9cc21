// Sums and products with their rounding errors kept (Knuth; Dekker, 1971). These hold only while the
// compiler neither fuses nor reorders floating-point operations.
#ifndef GEOMETRY_EXACT_H
#define GEOMETRY_EXACT_H

// The exact value is rounded + error.
typedef struct Exact {
    double rounded, error;
} Exact;

static inline Exact exact_sum(double a, double b) {
    double sum = a + b, b_part = sum - a;
    return (Exact){sum, (a - (sum - b_part)) + (b - b_part)};
}

// The upper 26 bits. Two such halves multiply without rounding.
static inline double upper_half(double value) {
    double spread = value * 134217729.0;
    return spread - (spread - value);
}

static inline Exact exact_product(double a, double b) {
    double a_high = upper_half(a), a_low = a - a_high, b_high = upper_half(b), b_low = b - b_high;
    double product = a * b;
    return (Exact){product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

#endif
