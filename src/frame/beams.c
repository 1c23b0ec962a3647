// A beam from a particle to its target, which may stray and fork as lightning does.
#include "frame/former.h"

#define ROUGHNESS 0.56f   // Each halving of the scale strays by this share of the one before.
#define BRANCH_WIDTH 0.6f // As a share of what it forks from.
#define FORK_AGAIN 0.35f  // The share of branches that fork from the one before.

typedef struct bolt {
    v3 points[BEAM_SEGMENTS + 1];
    int count;      // Of segments: a power of two.
    float width[2]; // At the start and the end.
    bool fades;
} bolt;

static v3 span_of(const bolt *path) {
    return v3_sub(path->points[path->count], path->points[0]);
}

// Between its ends, each midpoint is moved aside from the line through its neighbours.
static void stray(bolt *path, float jitter, uint32_t key) {
    const transform axes = transform_around(v3_unit(span_of(path)));
    float reach = jitter * v3_length(span_of(path));
    for (int stride = path->count; stride > 1; stride /= 2, reach *= ROUGHNESS) {
        for (int i = stride / 2; i < path->count; i += stride) {
            const v3 aside = {random_unit(key, 2 * (uint32_t)i) - 0.5f, 0,
                              random_unit(key, 2 * (uint32_t)i + 1) - 0.5f};
            path->points[i] = v3_add_scaled(
                v3_lerp(path->points[i - stride / 2], path->points[i + stride / 2], 0.5f),
                transform_direction(&axes, aside), 1.2f * reach);
        }
    }
}

// A beam's glow is often wider than its segments are long. So each rib is turned by the path over
// a width to either side, or neighbours would cross.
static void lay_ribs(const former *self, int particle, const bolt *path) {
    const float per_segment = (float)path->count / (v3_length(span_of(path)) + 1e-20f);
    for (int i = 0; i <= path->count; i++) {
        const float along = (float)i / (float)path->count,
                    width = lerp(path->width[0], path->width[1], along);
        const int window = (int)clampf(width * per_segment + 1, 1, (float)path->count);
        v3 heading = v3_all(0);
        for (int reach = (window + 1) / 2; reach <= window; reach++) {
            heading = v3_add(heading, v3_sub(path->points[mini(i + reach, path->count)],
                                             path->points[maxi(i - reach, 0)]));
        }
        const v3 side = v3_unit(v3_cross(former_toward_eye(self, path->points[i]), heading));
        soot_rib *added =
            former_add_rib(self, particle, path->points[i], v3_scale(side, width / 2), along);
        if (path->fades) {
            added->color[3] = (uint16_t)((float)added->color[3] * 0.55f * (1 - along * along));
        } else {
            former_feather_end(self, added);
        }
        if (i > 0) {
            former_join(self, particle);
        }
    }
}

static bolt fork_from(const bolt *parent, uint32_t key) {
    const float along = 0.05f + 0.7f * random_unit(key, 0);
    const v3 start = parent->points[(int)(along * (float)parent->count)], span = span_of(parent);
    const v3 heading = v3_unit(v3_add_scaled(v3_unit(span), random_direction(key, 1), 0.85f));
    const float length =
        v3_length(span) * lerp(0.12f, 0.4f, random_unit(key, 3)) * (parent->fades ? 1.6f : 1);
    const float width = BRANCH_WIDTH * lerp(parent->width[0], parent->width[1], along);
    bolt made = {.count = BRANCH_SEGMENTS, .width = {width, 0.5f * width}, .fades = true};
    made.points[0] = start;
    made.points[made.count] = v3_add_scaled(start, heading, length);
    return made;
}

void form_beam(const former *self, int particle) {
    const particle_params *params = self->params;
    const instance *owner = self->from->owner;
    soot_sprite *sprite = &self->from->sprites[particle];
    const uint32_t own = former_key(self, particle);
    const uint32_t strike =
        random_bits(own, 8 + (uint32_t)(self->from->details[particle].age * params->jitter_rate));
    const float scatter = params->target_radius * owner->scale * cube_root(random_unit(own, 2));

    bolt trunk = {.count = params->jitter > 0 ? BEAM_SEGMENTS : BRANCH_SEGMENTS,
                  .width = {sprite->size, sprite->size * params->flare}};
    trunk.points[0] = sprite->position;
    trunk.points[trunk.count] =
        v3_add_scaled(instance_beam_target(owner, self->from->source, self->pose),
                      random_direction(own, 0), scatter);
    stray(&trunk, params->jitter, strike);
    lay_ribs(self, particle, &trunk);

    bolt branch = trunk;
    for (uint32_t i = 0; i < (uint32_t)params->branches; i++) {
        const uint32_t key = random_bits(~strike, i);
        branch = fork_from(random_unit(key, 4) < FORK_AGAIN ? &branch : &trunk, key);
        stray(&branch, 1.5f * params->jitter, ~key);
        lay_ribs(self, particle, &branch);
    }

    // Its light comes from all along it.
    sprite->position = trunk.points[trunk.count / 2];
    sprite->size = sqrtf(sprite->size * v3_length(span_of(&trunk)));
}
