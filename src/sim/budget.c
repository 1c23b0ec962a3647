#include "sim/budget.h"

#include "sim/sight.h"

// Instances are ranked in classes, so that choosing among them needs no memory.
enum {
    CLASSES_PER_DOUBLING = 4,
    SIZE_CLASSES = 80,
    CLASS_COUNT = 1 + 2 * SIZE_CLASSES // Hidden; then out of view by size; then in view by size.
};

soot_result soot_set_budget(soot_world *world, size_t particles, const soot_view *view) {
    soot_view given = {0};
    if (!world || (particles > 0 && !sized_read(&given, sizeof given, view)) ||
        !v3_is_finite(v3_add(given.eye, v3_add(given.forward, given.up)))) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    world->budget = particles;
    world->budget_view = given;
    return SOOT_OK;
}

static size_t count_alive(const instance *of) {
    size_t alive = 0;
    for (int i = 0; i < of->source->layer_count; i++) {
        alive += (size_t)emitter_alive(&of->emitters[i]);
    }
    return alive;
}

// By the size of its sprites, and not of its cloud: that would shrink as it gave way.
static int visibility_class(const soot_world *world, instance *of) {
    const soot_view *view = &world->budget_view;
    const bounds box = instance_bounds(of, &world->step);
    if (of->hidden || box.low.x > box.high.x) {
        return 0;
    }
    float size = 0;
    for (int i = 0; i < of->source->layer_count; i++) {
        size = maxf(instance_layers(of)[i].largest_size * of->scale, size);
    }
    const float distance =
        v3_length(v3_sub(v3_min(v3_max(view->eye, box.low), box.high), view->eye));
    const double doublings = logarithm((size + 1e-9) / (distance + size + 1e-9)) / logarithm(2);
    const int by_size =
        (int)clampf((float)(SIZE_CLASSES + CLASSES_PER_DOUBLING * doublings), 0, SIZE_CLASSES - 1);
    return 1 + by_size + (view_sees_box(view, box) ? SIZE_CLASSES : 0);
}

// Takes this share of each layer from the top of its span, where the newest are. Returns how many.
static size_t give_way(instance *target, double share) {
    size_t taken = 0;
    for (layer *each = target->source->layers;
         each < target->source->layers + target->source->layer_count; each++) {
        emitter *own = &target->emitters[each->index];
        const int alive = emitter_alive(own), kept = alive - (int)ceil(alive * share);
        while (emitter_alive(own) > kept) {
            pool_set_count(each->particles, &own->particles,
                           own->particles.count - (emitter_alive(own) - kept));
        }
        own->born -= (uint64_t)(alive - kept);
        own->dropped += (uint64_t)(alive - kept);
        own->is_measured = false;
        taken += (size_t)(alive - kept);
    }
    return taken;
}

void budget_enforce(soot_world *world) {
    size_t total = 0, in_class[CLASS_COUNT] = {0};
    if (world->budget == 0) {
        return;
    }
    EACH_ASSET(source, world) {
        EACH_INSTANCE(each, source) {
            total += count_alive(each);
        }
    }
    if (total <= world->budget) {
        return;
    }
    EACH_ASSET(source, world) {
        EACH_INSTANCE(each, source) {
            each->showing = (uint8_t)visibility_class(world, each);
            in_class[each->showing] += count_alive(each);
        }
    }

    // The classes below the last go whole. In that one, all give the same share until it is enough.
    size_t excess = total - world->budget;
    int last = 0;
    for (; in_class[last] < excess; last++) {
        excess -= in_class[last];
    }
    const double share = (double)excess / (double)in_class[last];
    EACH_ASSET(source, world) {
        EACH_INSTANCE(each, source) {
            if (each->showing < last) {
                give_way(each, 1);
            } else if (each->showing == last && excess > 0) {
                const size_t taken = give_way(each, share);
                excess -= taken < excess ? taken : excess;
            }
        }
    }
}
