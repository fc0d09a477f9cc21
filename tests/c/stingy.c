#include "stingy.h"

#include "failing.h"
#include "format/saved.h"
#include "tautline/save.h"

void fail_each_allocation(void (*use)(const tl_Allocator *)) {
    Failing failing = {.has_failed = true};
    for (uint32_t count = 1; failing.has_failed; count++) {
        failing = (Failing){count, false, 0};
        use(&(tl_Allocator){resize_or_fail, &failing});
        CHECK_THAT(failing.held == 0, "%zu bytes leak when allocation %u fails", failing.held, count);
    }
}

static uint8_t bytes[1 << 16];

uint64_t saved_checksum(World *world) {
    Failing *failing = world->memory.allocator.context;
    uint32_t until_failure = failing->until_failure;
    failing->until_failure = 0;
    size_t size;
    CHECK_OK(tl_world_save(world, (tl_Notes){NULL, 0}, bytes, sizeof bytes, &size, &error));
    failing->until_failure = until_failure;
    CHECK(size <= sizeof bytes);
    return checksum(bytes, size);
}

void save_and_load(World *world, const tl_Allocator *allocator) {
    size_t size;
    World *loaded;
    PERSIST(tl_world_save(world, (tl_Notes){NULL, 0}, bytes, sizeof bytes, &size, NULL));
    PERSIST(tl_world_load(bytes, size, allocator, &loaded, NULL, NULL));
    tl_world_destroy(loaded);
}

Search *open_search(World *world) {
    Search *search = tl_search_create(world);
    return search ? search : tl_search_create(world);
}
