#include "render/gl/hiding.h"

// As multiples of the area in which the sprites lie. Closing it costs about a tenth of shading it.
#define LEAST_OVERDRAW 1.5f
#define AREA_BETWEEN 0.4f
#define DEPTH_BETWEEN 0.6f // Times the optical depth.

enum {
    MOST_SAMPLES = 4096
};

// Of a sprite of smoke or flame, in shares of the view.
typedef struct footprint {
    bounds box;
    float area, depth; // The second is that times its optical depth.
} footprint;

static footprint footprint_of(const draw_list *list, size_t index) {
    const lens *camera = &list->shown.camera;
    const soot_sprite *sprite = &list->sprites.sprites[index];
    const soot_material *material = &list->shown.frame.materials[sprite->material];
    const v3 offset = v3_sub(sprite->position, camera->eye);
    const float depth = v3_dot(offset, camera->forward);
    if (material->shading == SOOT_UNLIT || !(depth > camera->near_plane)) {
        return (footprint){bounds_empty(), 0, 0};
    }
    const v3 centre = {lens_place(camera, 0, v3_dot(offset, camera->right), depth),
                       lens_place(camera, 1, v3_dot(offset, camera->up), depth), 0};
    const v3 half = {0.22f * sprite->size / fabsf(camera->start[0] + depth * camera->slope[0]),
                     0.22f * sprite->size / fabsf(camera->start[1] + depth * camera->slope[1]), 0};
    const bounds box = {v3_max(v3_sub(centre, half), v3_all(0)),
                        v3_min(v3_add(centre, half), v3_all(1))};
    const float area = 0.8f * maxf(box.high.x - box.low.x, 0) * maxf(box.high.y - box.low.y, 0);
    const soot_sprite_detail *detail = &list->sprites.details[index];
    const float thickness = detail->thickness * detail->share * (float)sprite->color[3] / 65535 *
                            (1 - 0.7f * detail->erosion);
    return (footprint){area > 0 ? box : bounds_empty(), area,
                       material->additive ? 0 : area * thickness};
}

// Impostors and the triangles of blended meshes have an order of their own.
static size_t reversible(const draw_list *list) {
    size_t end = 0;
    if (list->shown.def.pass != SOOT_PASS_PICTURE || list->sprites.shown_count > 0) {
        return 0;
    }
    for (int i = 0; i < list->sprites.batch_count && !list->sprites.batches[i].mesh; i++) {
        const soot_batch *batch = &list->sprites.batches[i].sprites;
        end = batch->shading == SOOT_UNLIT || batch->shading == SOOT_RIBBED
                  ? end
                  : batch->first + batch->count;
    }
    return end <= list->sprites.detail_count ? end : 0;
}

hiding_plan hiding_plan_of(const draw_list *list) {
    const size_t count = reversible(list), stride = count / MOST_SAMPLES + 1;
    bounds box = bounds_empty();
    float left = 0;
    for (size_t i = 0; i < count; i += stride) {
        const footprint each = footprint_of(list, count - 1 - i);
        box = bounds_union(box, each.box);
        left += each.area;
    }
    const float whole = (box.high.x - box.low.x) * (box.high.y - box.low.y) / (float)stride;
    if (!(left > LEAST_OVERDRAW * whole)) {
        return (hiding_plan){0};
    }

    hiding_plan made = {count, {count}, 1, {box.low.x, box.low.y}, {box.high.x, box.high.y}};
    const float area_between = maxf(AREA_BETWEEN * whole, left / MOST_CLOSINGS);
    float area = 0, depth = 0;
    for (size_t i = 0;
         i < count && made.closing_count < MOST_CLOSINGS && left > AREA_BETWEEN * whole;
         i += stride) {
        const footprint each = footprint_of(list, count - 1 - i);
        area += each.area;
        depth += each.depth;
        left -= each.area;
        if (area > area_between && depth > DEPTH_BETWEEN * whole) {
            made.closings[made.closing_count++] = count - 1 - i;
            area = depth = 0;
        }
    }
    return made;
}
