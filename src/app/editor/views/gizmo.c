#include "app/editor/views/gizmo.h"

#include "param/words.h"

static const transform world_axes = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}};

static const char *size_key(const scene *current, const outline_item *item) {
    const soot_param shape = sibling_read(current, item->param, "shape");
    if (words_find("box|line", shape.value) >= 0 || words_find("gas|air", item->kind) >= 0) {
        return "extent";
    }
    if (words_equal(item->kind, "particles")) {
        return words_equal(shape.value, "point") ? "size" : "radius";
    }
    if (words_equal(shape.value, "sphere") || words_find("lamp|force", item->kind) >= 0) {
        return "radius";
    }
    if (words_equal(item->kind, "hair")) {
        return sibling_is(current, item->param, "file", "none") ? "length" : "scale";
    }
    return words_equal(shape.value, "plane") || words_equal(item->kind, "probe") ? NULL : "scale";
}

bool gizmo_of(const scene *current, const outline_item *item, gizmo *found) {
    if (words_find("particles|gas|hair|air|force|object|place|lamp|probe", item->kind) < 0 ||
        (words_equal(item->kind, "particles") &&
         !sibling_is(current, item->param, "parent", "none"))) {
        return false;
    }
    const float moment = scene_info(current).moment;
    const node *place = current->params[item->param].place;
    const node *own = place ? NULL : scene_find_node(current, item->it.name);
    const node *carrier = own ? own->carrier : place;
    const bool has_direction = param_sibling(current, item->param, "direction") >= 0;
    *found = (gizmo){
        .param = item->param,
        .keys = {"position",
                 own             ? "rotation"
                 : has_direction ? "direction"
                                 : NULL,
                 size_key(current, item)},
        .space = carrier ? node_transform(carrier, moment) : world_axes,
        .scale = place ? ((const place_params *)place->source->values)->scale : 1,
    };

    found->own = own ? node_transform(own, moment) : found->space;
    if (!own) {
        found->own.origin = transform_point(
            &found->space,
            v3_scale(sibling_vector(current, item->param, "position"), found->scale));
    }
    return true;
}
