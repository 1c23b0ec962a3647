// Joins the live particles that one source has borne, in the order of their births, into a strip.
#include "frame/former.h"

// A corner that is sharper is rounded: a mitre would grow into a spike.
#define MITRE_COSINE 0.5f
#define DISTANCE_REPEAT 4096.0 // m. Further on, a float is too coarse for a texture.

typedef struct ribbon {
    const former *maker;
    const tied_item *points; // Each is named by its particle.
    int count;
    double first_metre; // Taken off its distances.
} ribbon;

static int particle_at(const ribbon *strip, int point) {
    return (int)strip->points[clampi(point, 0, strip->count - 1)].name;
}

static v3 position_at(const ribbon *strip, int point) {
    return strip->maker->from->sprites[particle_at(strip, point)].position;
}

static double metres_at(const ribbon *strip, int point) {
    const frame_layer *from = strip->maker->from;
    return from->source->particles->column[RIBBON_PLACE][from->first + particle_at(strip, point)] /
           (double)from->source->params->rate_per_meter;
}

// A texture stays on the ground that was covered, or else runs back from the newest end.
static float along_at(const ribbon *strip, int point) {
    const frame_layer *from = strip->maker->from;
    const particle_params *params = from->source->params;
    return params->rate_per_meter > 0 ? (float)(metres_at(strip, point) - strip->first_metre)
           : params->rate.high > 0 || params->when == WHEN_HOST
               ? from->details[particle_at(strip, point)].age / from->source->longest_life
               : (float)point / (float)(strip->count - 1);
}

// `side` has a length of 1 for the ribbon's own width. A rib that `joins` ends a segment.
static soot_rib *add_rib(const ribbon *strip, int point, v3 side, bool joins) {
    const former *maker = strip->maker;
    const int particle = particle_at(strip, point);
    const v3 half = v3_scale(side, maker->from->sprites[particle].size / 2);
    soot_rib *added =
        former_add_rib(maker, particle,
                       v3_add_scaled(position_at(strip, point), half, -2 * maker->params->pivot.y),
                       half, along_at(strip, point));
    if (joins) {
        former_join(maker, particle);
    }
    return added;
}

// Two triangles about the point fill the outside of the corner.
static void round_corner(const ribbon *strip, int point, v3 normal, v3 before, v3 after) {
    const v3 ahead = v3_unit(v3_cross(v3_sub(before, after), normal));
    const float outer = v3_dot(v3_cross(before, after), normal) > 0 ? -1 : 1;
    const v3 fan[3] = {v3_scale(before, outer), ahead, v3_scale(after, outer)};
    add_rib(strip, point, before, true);
    for (int i = 0; i < 3; i++) {
        add_rib(strip, point, fan[i], i > 0)->from = 0;
    }
    add_rib(strip, point, after, false);
}

// A segment that points along the normal has no side of its own.
static v3 side_of(v3 normal, v3 segment, v3 otherwise) {
    const v3 side = v3_cross(normal, segment);
    return v3_dot(side, side) > 1e-8f * v3_dot(segment, segment) ? v3_unit(side) : otherwise;
}

static void form_ribbon(const ribbon *strip) {
    const former *maker = strip->maker;
    const int facing = maker->params->facing;
    v3 side = maker->plan->view.up;
    for (int i = 0; i < strip->count; i++) {
        const v3 here = position_at(strip, i);
        const v3 normal = facing == FACING_AXIS || facing == FACING_FIXED
                              ? former_fixed_axes(maker, particle_at(strip, i)).z
                              : former_toward_eye(maker, here);
        if (facing == FACING_AXIS) {
            add_rib(strip, i, normal, i > 0);
            continue;
        }
        const v3 next = v3_sub(position_at(strip, i + 1), here);
        const v3 before =
            side_of(normal, i > 0 ? v3_sub(here, position_at(strip, i - 1)) : next, side);
        side = side_of(normal, next, before);
        const float cosine = v3_dot(before, side);
        if (cosine > MITRE_COSINE || i == 0) {
            add_rib(strip, i, v3_scale(v3_add(before, side), 1 / (1 + cosine)), i > 0);
        } else {
            round_corner(strip, i, normal, before, side);
        }
    }
}

// Ids rise with each birth, and are counted back from the next so that their wrapping does no harm.
static int list_in_order(const former *self, tied_item *items) {
    const frame_layer *from = self->from;
    const pool *particles = from->source->particles;
    const emitter *own = &from->owner->emitters[from->source->index];
    const uint32_t next_id = from->owner->offset + (uint32_t)(own->born + own->dropped);
    int count = 0;
    for (int i = 0; i < from->count; i++) {
        if (from->sprites[i].size > 0) {
            const uint64_t ribbon_number = (uint32_t)particles->column[RIBBON][from->first + i];
            items[count++] = (tied_item){.rank = ribbon_number << 32 |
                                                 (particles->id[from->first + i] - next_id),
                                         .name = (uint32_t)i};
        }
    }
    ties_order(items, (size_t)count);
    return count;
}

void form_ribbons(const former *self) {
    tied_item *items = self->plan->ribbon_order;
    const int count = list_in_order(self, items);
    for (int first = 0, end = 1; first < count; first = end++) {
        while (end < count && items[end].rank >> 32 == items[first].rank >> 32) {
            end++;
        }
        ribbon strip = {self, items + first, end - first, 0};
        if (self->params->rate_per_meter > 0) {
            strip.first_metre = DISTANCE_REPEAT * floor(metres_at(&strip, 0) / DISTANCE_REPEAT);
        }
        if (strip.count > 1) {
            form_ribbon(&strip);
        }
    }
}
