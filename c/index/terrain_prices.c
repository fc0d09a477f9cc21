// Pricing a navmesh's terrain. The regions' outlines cut it into faces, and one point gives a face its cost.
#include "index/terrain.h"

#include "geometry/box_tree.h"

// Walls were laid as solid, and outlines as not.
static bool is_on_outline(const Triangulation *t, uint32_t edge) {
    uint32_t slot = t->edges.items[edge].border;
    return slot != NONE && t->borders.items[slot].count > t->borders.items[slot].solid;
}

// Lists in `scratch` the triangles that no outline parts from the seed. Returns the middle of the largest,
// since that of a sliver may be on the wrong side of a line that rounding has bent.
static Point gather_face(Terrain *terrain, uint32_t seed) {
    Triangulation *t = &terrain->triangulation;
    uint32_t *face = t->scratch.items, count = 1, largest = face[0] = seed;
    double most = 0;
    terrain->costs.items[seed] = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = 3 * face[i];
        double area = orient(tail_of(t, first), head_of(t, first), apex_of(t, first));
        if (area > most) largest = face[i];
        most = greater(most, area);
        for (uint32_t edge = first; edge < first + 3; edge++) {
            uint32_t twin = twin_of(t, edge);
            if (twin == NONE || is_on_outline(t, edge) || terrain->costs.items[twin / 3] != 0) continue;
            terrain->costs.items[twin / 3] = 1;
            face[count++] = twin / 3;
        }
    }
    t->scratch.count = count;
    return triangle_middle(t, 3 * largest);
}

// Of the regions that hold the point, the latest counts.
static double cost_among(const Regions *regions, const Indices *candidates, Point point) {
    uint32_t after_latest = 0;
    for (uint32_t i = 0; i < candidates->count; i++) {
        uint32_t region = candidates->items[i];
        if (region >= after_latest && region_holds(&regions->list.items[region], point))
            after_latest = region + 1;
    }
    return after_latest ? regions->list.items[after_latest - 1].cost : 1;
}

bool price_faces(Terrain *terrain) {
    const Regions *regions = &terrain->world->regions;
    const Triangulation *t = &terrain->triangulation;
    BoxTree boxes = box_tree(t->memory, t->bounds);
    bool ok = true;
    for (uint32_t i = 0; ok && i < regions->list.count; i++)
        ok = box_tree_add(&boxes, i, &regions->list.items[i].box);
    for (uint32_t seed = 0; ok && seed < triangle_count(t); seed++) {
        if (is_spare(t, seed) || terrain->costs.items[seed] != 0) continue;
        Point middle = gather_face(terrain, seed);
        ok = box_tree_find(&boxes, &(Box){middle, middle});
        double cost = cost_among(regions, &boxes.found, middle);
        for (uint32_t i = 0; i < t->scratch.count; i++) terrain->costs.items[t->scratch.items[i]] = cost;
    }
    box_tree_free(&boxes);
    return ok;
}
