// Four lanes of multiply and rotate. Each step is one to one, so damage within one word always shows.
#include "format/saved.h"

HOT_INLINE uint64_t stir(uint64_t state, uint64_t word) {
    uint64_t mixed = (state ^ word) * 0x9e3779b97f4a7c15u;
    return mixed << 29 | mixed >> 35;
}

HOT_INLINE uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

uint64_t checksum(const uint8_t *bytes, size_t size) {
    uint64_t a = 1, b = 2, c = 3, d = 4;
    size_t at = 0;
    for (; size - at >= 32; at += 32) {
        a = stir(a, word_at(bytes + at));
        b = stir(b, word_at(bytes + at + 8));
        c = stir(c, word_at(bytes + at + 16));
        d = stir(d, word_at(bytes + at + 24));
    }
    uint64_t sum = stir(stir(stir(stir(size, a), b), c), d);
    for (; at < size; at++) sum = stir(sum, bytes[at]);
    return sum;
}

uint64_t corners_checksum(const CornerGraph *graph) {
    uint64_t sum = graph->corners.count;
    for (uint32_t i = 0; i < graph->corners.count; i++)
        sum = stir(stir(sum, heap_key(graph->corners.items[i].point.x)),
                   heap_key(graph->corners.items[i].point.y));
    return sum;
}
