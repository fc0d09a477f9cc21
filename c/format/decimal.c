// The digits are gathered and scaled in pairs of doubles, about 32 digits, and rounded once at the end. That
// gives the double that any other correct reader gives, so a point in a file equals the same point typed in a
// program.
#include "format/decimal.h"

#include "geometry/exact.h"

#include <math.h>

static Exact times_ten_plus(Exact value, int digit) {
    Exact product = exact_product(value.rounded, 10), sum = exact_sum(product.rounded, digit);
    return exact_sum(sum.rounded, sum.error + product.error + value.error * 10);
}

static double divide(Exact value, Exact by) {
    double quotient = value.rounded / by.rounded;
    Exact back = exact_product(quotient, by.rounded);
    return quotient +
           (value.rounded - back.rounded - back.error + value.error - quotient * by.error) / by.rounded;
}

static double scale(Exact digits, long long exponent) {
    if (digits.rounded == 0 || exponent < -100) return 0;
    if (exponent > 100) return INFINITY;
    Exact power = {1, 0};
    for (; exponent > 0; exponent--) digits = times_ten_plus(digits, 0);
    for (; exponent < 0; exponent++) power = times_ten_plus(power, 0);
    double value = divide(digits, power);
    return value < 1e-60 ? 0 : value;
}

static bool is_digit(const char *at, const char *end) { return at < end && *at >= '0' && *at <= '9'; }

static int read_sign(const char **at, const char *end) {
    if (*at == end || (**at != '-' && **at != '+')) return 1;
    return *(*at)++ == '-' ? -1 : 1;
}

bool parse_decimal(const char *text, int length, double *value) {
    const char *at = text, *end = text + length;
    int sign = read_sign(&at, end);
    Exact digits = {0, 0};
    long long exponent = 0, written = 0;
    bool any = false, past_point = false;
    for (; is_digit(at, end) || (at < end && *at == '.' && !past_point); at++) {
        if (*at == '.') {
            past_point = true;
            continue;
        }
        any = true;
        exponent -= past_point;
        if (digits.rounded < 1e32)
            digits = times_ten_plus(digits, *at - '0');
        else
            exponent++;
    }
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        int exponent_sign = read_sign(&at, end);
        any = any && is_digit(at, end);
        for (; is_digit(at, end); at++)
            if (written < 1ll << 40) written = written * 10 + (*at - '0');
        exponent += exponent_sign * written;
    }
    *value = sign * scale(digits, exponent) + 0.0;
    return any && at == end;
}
