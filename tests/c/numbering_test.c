#include "base/numbering.h"
#include "base/open_list.h"
#include "base/random.h"
#include "check.h"

static void check_numbers(Memory *memory, Numbering *numbering, uint32_t count, uint32_t spacing) {
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < count; i++) CHECK(number_of(memory, numbering, (count - i) * spacing) == i);
}

TEST(numbering_counts_keys_in_the_order_met_and_forgets_them_on_reset) {
    Memory memory = memory_make(NULL);
    Numbering numbering = {0};
    for (uint32_t count = 1; count < 5000; count = 3 * count + 1) {
        numbering_reset(&numbering);
        check_numbers(&memory, &numbering, count, count % 2 ? 1 : 65536);
    }
    numbering_free(&memory, &numbering);
    CHECK(memory.bytes == 0);
}

TEST(numbering_outlasts_its_serials) {
    Memory memory = memory_make(NULL);
    Numbering numbering = {.base = INT32_MAX - 150};
    for (uint32_t count = 100; count > 95; count--) {
        check_numbers(&memory, &numbering, count, 7);
        numbering_reset(&numbering);
    }
    CHECK(numbering.base < 1000);
    numbering_free(&memory, &numbering);
}

TEST(an_open_list_always_gives_its_least_key) {
    enum { KEYS = 40 };
    Memory memory = memory_make(NULL);
    OpenList open = {0};
    Random random = {1};
    uint32_t held[KEYS] = {0};
    for (int i = 0; i < 20000; i++) {
        uint32_t key = random_below(&random, KEYS), least = 0;
        if (random_below(&random, 2)) {
            CHECK(open_list_add(&memory, &open, key, key));
            held[key]++;
            continue;
        }
        while (least < KEYS && held[least] == 0) least++;
        CHECK(open_list_take(&open) == (least < KEYS ? least : NONE));
        if (least < KEYS) held[least]--;
    }
    open_list_free(&memory, &open);
}
