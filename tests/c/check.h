// A test is a function written with TEST(name). It registers itself, and stops at its first failed CHECK.
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>
#include <stdbool.h>

typedef struct Test {
    const char *name;
    void (*run)(void);
    struct Test *next;
} Test;

void register_test(Test *test);

// Reports the failure and leaves the test.
__attribute__((noreturn, format(printf, 3, 4))) void fail_test(const char *file, int line, const char *format,
                                                               ...);

#define TEST(name)                                                                                           \
    static void name(void);                                                                                  \
    __attribute__((constructor)) static void register_##name(void) {                                         \
        static Test test = {#name, name, 0};                                                                 \
        register_test(&test);                                                                                \
    }                                                                                                        \
    static void name(void)

#define CHECK_THAT(condition, ...) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)

#define CHECK_NEAR(actual, expected, tolerance)                                                              \
    do {                                                                                                     \
        double got = (actual), wanted = (expected);                                                          \
        CHECK_THAT(got == wanted || fabs(got - wanted) <= (tolerance), "%s is %.17g, not %.17g", #actual,    \
                   got, wanted);                                                                             \
    } while (0)

// How many rounds a random test runs: `usual`, times TAUTLINE_ROUNDS where that is set.
unsigned rounds(unsigned usual);

#endif
