#include "scene/drag.h"

// How far along the ray it enters the box, or infinity.
static float distance_to_box(bounds box, v3 start, v3 ray) {
    float enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float per_metre = 1 / (v3_axis(ray, axis) + 1e-12f);
        const float low = v3_axis(v3_sub(box.low, start), axis) * per_metre;
        const float high = v3_axis(v3_sub(box.high, start), axis) * per_metre;
        enters = maxf(enters, minf(low, high));
        leaves = minf(leaves, maxf(low, high));
    }
    return enters <= leaves ? enters : INFINITY;
}

node *scene_pick_node(scene *from, v3 eye, v3 ray, float *distance) {
    node *nearest = NULL;
    *distance = INFINITY;
    for (node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        const object_params *params = each->source->values;
        if (!node_is(each, &object_table) || !params->draggable) {
            continue;
        }
        const transform frame = node_transform(each, 1);
        const v3 start = transform_to_local(&frame, eye);
        const v3 heading = transform_to_local(&frame, v3_add(frame.origin, ray));
        const float found = distance_to_box(each->shape.box, start, heading);
        if (found < *distance) {
            *distance = found;
            nearest = each;
        }
    }
    return nearest;
}

void scene_drag_node(node *object, v3 offset) {
    if (object->carrier) {
        const transform frame = node_transform(object->carrier, 1);
        offset = transform_to_local(&frame, v3_add(frame.origin, offset));
    }
    object->dragged = v3_add(object->dragged, offset);
}
