// Runs every test, or those whose names hold the first argument.
#include "check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Test *first_test, **last_link = &first_test;
static jmp_buf after_failure;

void register_test(Test *test) {
    *last_link = test;
    last_link = &test->next;
}

void fail_test(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("# %s:%d: ", file, line);
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
    longjmp(after_failure, 1);
}

unsigned rounds(unsigned usual) {
    const char *factor = getenv("TAUTLINE_ROUNDS");
    return factor ? usual * (unsigned)strtoul(factor, NULL, 10) : usual;
}

static bool passes(const Test *test) {
    if (setjmp(after_failure)) return false;
    test->run();
    return true;
}

int main(int argc, char **argv) {
    int passed = 0, failed = 0;
    for (const Test *test = first_test; test; test = test->next) {
        if (argc > 1 && !strstr(test->name, argv[1])) continue;
        bool ok = passes(test);
        passed += ok;
        failed += !ok;
        printf("%s %s\n", ok ? "ok" : "not ok", test->name);
        fflush(stdout);
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
