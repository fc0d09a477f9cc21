// Choosing the next hub: the corner that lies on the most shortest paths that are not yet covered.
//
// The paths are counted on sampled trees, in rounds. A round samples trees, then takes the best corners one
// by one and drops the subtrees below them, until too little of the sample is left to trust. A corner near a
// tree's root lies on most of that tree's paths by mere luck, so a path counts at a corner by how far along
// it the corner is.
#include "index/hubs/builder.h"

// More samples make the labels a little smaller, and take much longer.
enum { SAMPLES_A_CORNER = 4, LEAST_TREES = 8, KEPT_PERCENT = 20 };

static void start_round(Ranking *ranking) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ranking->unranked.count; i++) {
        uint32_t corner = ranking->unranked.items[i];
        if (ranking->scores.items[corner] < 0) continue;
        ranking->unranked.items[kept++] = corner;
        ranking->scores.items[corner] = 0;
        ranking->last_sample.items[corner] = NONE;
    }
    ranking->unranked.count = kept;
    ranking->samples.count = ranking->best.count = ranking->sampled = ranking->live = 0;
    ranking->choosing = false;
}

bool ranking_begin(Builder *builder) {
    Ranking *ranking = &builder->ranking;
    uint32_t count = builder->index->graph.corners.count;
    if (!array_extend(builder->memory, &ranking->unranked, count, 0) ||
        !array_extend(builder->memory, &ranking->scores, count, 0) ||
        !array_extend(builder->memory, &ranking->last_sample, count, 0) ||
        !array_reserve(builder->memory, &ranking->best, count + 1) ||
        !array_reserve(builder->memory, &ranking->stack, count))
        return false;
    for (uint32_t i = 0; i < count; i++) ranking->unranked.items[i] = i;
    start_round(ranking);
    return true;
}

static uint32_t draw_root(Ranking *ranking) {
    uint32_t *next = &ranking->unranked.items[ranking->sampled];
    uint32_t *drawn = next + random_below(&ranking->random, ranking->unranked.count - ranking->sampled++);
    uint32_t root = *drawn;
    *drawn = *next;
    return *next = root;
}

static bool sample_tree(Builder *builder) {
    Ranking *ranking = &builder->ranking;
    uint32_t first = ranking->samples.count;
    if (!grow_tree(builder, draw_root(ranking)) ||
        !array_extend(builder->memory, &ranking->samples, first + builder->tree.count, 0xff))
        return false;
    Sample *samples = ranking->samples.items;
    double unit = builder->tree.items[builder->tree.count - 1].distance;
    for (uint32_t i = 0; i < builder->tree.count; i++) {
        const Branch *branch = &builder->tree.items[i];
        float distance = i == 0 ? 0 : (float)greater(branch->distance / unit, 0x1p-12);
        uint32_t *last = &ranking->last_sample.items[branch->corner];
        samples[first + i] =
            (Sample){distance, i == 0 ? 0 : 1 / distance, branch->corner, NONE, NONE, NONE, *last};
        *last = first + i;
    }
    for (uint32_t i = builder->tree.count; --i > 0;) {
        Sample *sample = &samples[first + i], *parent = &samples[first + builder->tree.items[i].parent];
        sample->parent = (uint32_t)(parent - samples);
        sample->sibling = parent->child;
        parent->child = first + i;
        parent->weight += sample->weight;
        ranking->scores.items[sample->corner] += sample->distance * sample->weight;
    }
    ranking->live += builder->tree.count;
    return true;
}

static void lower_score(Ranking *ranking, const Sample *sample, float weight) {
    float *score = &ranking->scores.items[sample->corner];
    *score = (float)greater(*score - sample->distance * weight, 0);
}

static void cover_subtree(Ranking *ranking, uint32_t top) {
    Sample *samples = ranking->samples.items;
    for (uint32_t above = samples[top].parent; above != NONE; above = samples[above].parent) {
        samples[above].weight -= samples[top].weight;
        lower_score(ranking, &samples[above], samples[top].weight);
    }
    ranking->stack.items[ranking->stack.count++] = top;
    while (ranking->stack.count > 0) {
        Sample *sample = &samples[array_pop(&ranking->stack)];
        lower_score(ranking, sample, sample->weight);
        sample->corner = NONE;
        ranking->live--;
        for (uint32_t child = sample->child; child != NONE; child = samples[child].sibling)
            if (samples[child].corner != NONE) ranking->stack.items[ranking->stack.count++] = child;
    }
}

// Equal scores are ordered at random: along a corridor, taking corners in turn would make the labels grow as
// long.
static uint64_t key_of(const Ranking *ranking, uint32_t corner) {
    return ~heap_key(ranking->scores.items[corner]) >> 28 << 28 | random_bits(&(Random){corner}) >> 36;
}

static void queue_corner(Ranking *ranking, uint32_t corner) {
    heap_sift_up(ranking->best.items, ranking->best.count++, (HeapEntry){key_of(ranking, corner), corner});
}

// Scores only fall, so a corner whose key is still right when it comes to the top is the best.
static uint32_t take_best(Ranking *ranking) {
    HeapEntry top = heap_pop(&ranking->best);
    for (; top.key != key_of(ranking, top.item); top = heap_pop(&ranking->best))
        queue_corner(ranking, top.item);
    for (uint32_t i = ranking->last_sample.items[top.item]; i != NONE; i = ranking->samples.items[i].namesake)
        if (ranking->samples.items[i].corner != NONE) cover_subtree(ranking, i);
    ranking->scores.items[top.item] = -1;
    return top.item;
}

bool ranking_step(Builder *builder) {
    Ranking *ranking = &builder->ranking;
    // With a tree from every corner the counts are exact, and this round is the last.
    bool is_exact = ranking->sampled == ranking->unranked.count;
    if (ranking->choosing) {
        if (!make_hub(builder, take_best(ranking))) return false;
        if (!is_exact && 100 * (uint64_t)ranking->live <= KEPT_PERCENT * (uint64_t)ranking->samples.count)
            start_round(ranking);
        return true;
    }
    if (!is_exact &&
        (ranking->sampled < LEAST_TREES || ranking->live < SAMPLES_A_CORNER * ranking->unranked.count))
        return sample_tree(builder);
    for (uint32_t i = 0; i < ranking->unranked.count; i++) queue_corner(ranking, ranking->unranked.items[i]);
    ranking->choosing = true;
    return true;
}

void ranking_free(Builder *builder) {
    Ranking *ranking = &builder->ranking;
    array_free(builder->memory, &ranking->unranked);
    array_free(builder->memory, &ranking->last_sample);
    array_free(builder->memory, &ranking->samples);
    array_free(builder->memory, &ranking->scores);
    array_free(builder->memory, &ranking->best);
    array_free(builder->memory, &ranking->stack);
}
