// Keeping the component labels exact through edits, without visiting the whole mesh.
//
// Floods race outward from all the polygons that an edit affected, and join where they meet. One that runs
// dry has found a whole component, and gives it a new label. When only one still runs, it can stop: the rest
// is its. So an edit that parts nothing ends in a few steps, and one that does costs the smaller part.
#include "world/mesh/mesh.h"

#include "base/union_find.h"

bool leave_component(Mesh *mesh, uint32_t polygon) {
    uint32_t label = mesh->polygons.items[polygon].component;
    return label == NONE || --mesh->component_sizes.items[label] > 0 ||
           array_push(mesh->memory, &mesh->spare_components, label);
}

static bool join_component(Mesh *mesh, uint32_t polygon, uint32_t label) {
    if (mesh->polygons.items[polygon].component == label) return true;
    if (!leave_component(mesh, polygon)) return false;
    mesh->polygons.items[polygon].component = label;
    mesh->component_sizes.items[label]++;
    return array_push(mesh->memory, &mesh->queue, polygon);
}

// Spreads the label, or a new one for NONE, until it meets polygons that have it. Returns it, or NONE on
// failure.
static uint32_t spread_label(Mesh *mesh, uint32_t seed, uint32_t label) {
    if (label == NONE) {
        label =
            mesh->spare_components.count ? array_pop(&mesh->spare_components) : mesh->component_sizes.count;
        if (!array_extend(mesh->memory, &mesh->component_sizes, label + 1, 0)) return NONE;
    }
    mesh->queue.count = 0;
    if (!join_component(mesh, seed, label)) return NONE;
    while (mesh->queue.count > 0) {
        const Polygon *polygon = &mesh->polygons.items[array_pop(&mesh->queue)];
        for (uint32_t portal = polygon->portal; portal != NONE; portal = next_portal(mesh, polygon, portal))
            if (!join_component(mesh, mesh->portals.items[portal].beyond, label)) return NONE;
    }
    return label;
}

// `groups` holds the floods as disjoint sets of polygons, and `waiting` how many each root has in the queue.
static void race_floods(Mesh *mesh) {
    uint32_t *groups = mesh->groups.items, *waiting = mesh->waiting.items, *queue = mesh->queue.items;
    uint32_t queued = 0;
    for (uint32_t i = 0; i < mesh->affected.count; i++) {
        uint32_t seed = mesh->affected.items[i];
        if (!mark(&mesh->seen, seed)) continue;
        groups[seed] = queue[queued++] = seed;
        waiting[seed] = 1;
    }
    for (uint32_t running = queued, done = 0; running > 1; done++) {
        uint32_t flood = find_root(groups, queue[done]);
        const Polygon *polygon = &mesh->polygons.items[queue[done]];
        for (uint32_t portal = polygon->portal; portal != NONE; portal = next_portal(mesh, polygon, portal)) {
            uint32_t beyond = mesh->portals.items[portal].beyond;
            if (mark(&mesh->seen, beyond)) {
                groups[beyond] = flood;
                queue[queued++] = beyond;
                waiting[flood]++;
            } else if (find_root(groups, beyond) != flood) {
                uint32_t other = find_root(groups, beyond);
                groups[other] = flood;
                waiting[flood] += waiting[other];
                running--;
            }
        }
        running -= --waiting[flood] == 0;
    }
}

static bool is_still_running(Mesh *mesh, uint32_t seed) {
    return mesh->waiting.items[find_root(mesh->groups.items, seed)] > 0;
}

// The last flood may have joined several components. The largest keeps its label.
static uint32_t surviving_label(Mesh *mesh) {
    const uint32_t *sizes = mesh->component_sizes.items;
    uint32_t best = NONE;
    for (uint32_t i = 0; i < mesh->affected.count; i++) {
        uint32_t seed = mesh->affected.items[i], label = mesh->polygons.items[seed].component;
        if (label != NONE && is_still_running(mesh, seed) && (best == NONE || sizes[label] > sizes[best]))
            best = label;
    }
    return best;
}

// A first labelling joins sets in the order of memory, which is much kinder to the cache than a flood. A
// set's root is its first polygon.
static bool label_from_nothing(Mesh *mesh) {
    uint32_t *sets = mesh->queue.items;
    Polygon *polygons = mesh->polygons.items;
    for (uint32_t i = 0; i < mesh->polygons.count; i++) {
        uint32_t root = sets[i] = i;
        for (uint32_t portal = polygons[i].portal; portal != NONE;
             portal = next_portal(mesh, &polygons[i], portal)) {
            uint32_t beyond = mesh->portals.items[portal].beyond,
                     other = find_root(sets, beyond < i ? beyond : root);
            uint32_t first = other < root ? other : root;
            root = sets[root] = sets[other] = first;
        }
    }
    for (uint32_t i = 0; i < mesh->polygons.count; i++) {
        polygons[i].component = sets[i] == i ? mesh->component_sizes.count : polygons[sets[i]].component;
        if (!array_extend(mesh->memory, &mesh->component_sizes, polygons[i].component + 1, 0)) return false;
        mesh->component_sizes.items[polygons[i].component]++;
    }
    return true;
}

static NOINLINE bool label_after_edit(Mesh *mesh) {
    uint32_t count = mesh->polygons.count;
    if (!marks_reset(mesh->memory, &mesh->seen, count) ||
        !array_reserve(mesh->memory, &mesh->groups, count) ||
        !array_reserve(mesh->memory, &mesh->waiting, count))
        return false;
    race_floods(mesh);
    if (!marks_reset(mesh->memory, &mesh->seen, count)) return false;
    for (uint32_t i = 0; i < mesh->affected.count; i++) {
        uint32_t seed = mesh->affected.items[i];
        if (is_still_running(mesh, seed) || !mark(&mesh->seen, find_root(mesh->groups.items, seed))) continue;
        if (spread_label(mesh, seed, NONE) == NONE) return false;
    }
    uint32_t label = surviving_label(mesh);
    for (uint32_t i = 0; i < mesh->affected.count; i++) {
        if (!is_still_running(mesh, mesh->affected.items[i])) continue;
        label = spread_label(mesh, mesh->affected.items[i], label);
        if (label == NONE) return false;
    }
    return true;
}

bool label_components(Mesh *mesh) {
    if (!array_reserve(mesh->memory, &mesh->queue, mesh->polygons.count)) return false;
    return mesh->component_sizes.count == 0 ? label_from_nothing(mesh) : label_after_edit(mesh);
}
