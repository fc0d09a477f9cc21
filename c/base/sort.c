#include "base/sort.h"

enum { SHORT_RUN = 48 };

static void insertion_sort(HeapEntry *entries, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        HeapEntry entry = entries[i];
        uint32_t hole = i;
        for (; hole > 0 && entry.key < entries[hole - 1].key; hole--) entries[hole] = entries[hole - 1];
        entries[hole] = entry;
    }
}

static void sort_by_byte(const HeapEntry *from, HeapEntry *to, uint32_t count, int shift) {
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++) starts[(from[i].key >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
    for (uint32_t i = 0; i < count; i++) to[starts[from[i].key >> shift & 255]++] = from[i];
}

bool sort_by_key(Memory *memory, Keyed *entries) {
    uint32_t count = entries->count;
    if (count <= SHORT_RUN) {
        insertion_sort(entries->items, count);
        return true;
    }
    // The second half of the array serves as the radix sort's other buffer.
    if (!array_reserve(memory, entries, 2 * (uint64_t)count)) return false;
    HeapEntry *from = entries->items, *to = from + count;
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; i++) varying |= from[i].key ^ from[0].key;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 255)) continue;
        sort_by_byte(from, to, count, shift);
        HeapEntry *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != entries->items) memcpy(entries->items, from, count * sizeof *from);
    return true;
}
