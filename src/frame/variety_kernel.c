// Sizes and colours that depend on a particle's speed, its parent, or a draw of its own.
#include "frame/packer.h"

// A newborn has no whole path yet.
void KERNEL(find_velocities)(packer *block) {
    const pack_look *look = &block->job->look;
    for (int axis = 0; axis < 3; axis++) {
        block->velocity[axis] =
            look->is_steered ? block->path[axis] : block->column[VELOCITY + axis] + block->first;
    }
    if (!look->is_steered) {
        return;
    }
    const carriage by =
        look->carrier ? carriage_between(&look->carrier->from, &look->carrier->to) : (carriage){0};
    EACH_VECTOR(block) {
        const int at = block->first + i;
        const w3 path = w3_sub(w3_load(block->column + POSITION, at),
                               w_carried(&by, w3_load(block->column + PREVIOUS_POSITION, at)));
        const w3 own = w3_load(block->column + VELOCITY, at);

        // A path of nothing but rounding has no heading, so it gets a trace of the velocity.
        const w3 flown =
            w3_add_scaled(w3_scale(path, w_all(1 / look->step_length)), own, w_all(1e-3f));
        w3_store((float *[]){block->path[0], block->path[1], block->path[2]}, i,
                 w3_select(w_less(w_zero(), w_load(block->column[AGE] + at)), flown, own));
    }
}

// Also finds where each one's speed lies in the layer's range.
void KERNEL(vary_sizes)(packer *block) {
    const float *inherited =
        block->params->inherit_size ? block->column[SIZE_FACTOR] + block->first : NULL;
    const range speeds = block->params->speed_range;
    ramps by_speed;
    ramps_from_curve(&by_speed, &block->params->size_by_speed);
    EACH_VECTOR(block) {
        const wfloat speed =
            w3_length((w3){w_load(block->velocity[0] + i), w_load(block->velocity[1] + i),
                           w_load(block->velocity[2] + i)});
        const wfloat pace =
            (speed / block->job->look.scale - speeds.low) / (speeds.high - speeds.low + 1e-9f);
        w_store(block->pace + i, pace);
        w_store(block->size + i, w_load(block->size + i) * w_curve(&by_speed, pace) *
                                     (inherited ? w_load(inherited + i) : w_all(1)));
    }
}

WIDE void multiply_by_gradient(wfloat level[4], const ramps *gradient, wfloat time) {
    wfloat factor[4];
    w_gradient(gradient, time, factor);
    for (int c = 0; c < 4; c++) {
        level[c] *= factor[c];
    }
}

// The instance's tint comes last.
void KERNEL(vary_colors)(packer *block) {
    const layer *source = block->job->source;
    const particle_params *params = block->params;
    const color tint = block->job->look.tint;
    const v3 hue = hue_for(params, tint);
    const float strength = recoloring_strength(hue),
                factors[4] = {hue.x, hue.y, hue.z, tint.channel[3]};
    ramps gradients[3];
    ramps_from_curve(&gradients[0], &params->color_over_life);
    ramps_from_curve(&gradients[1], &params->color_random);
    ramps_from_curve(&gradients[2], &params->color_by_speed);
    EACH_VECTOR(block) {
        const wint shade =
            w_truncate(params->inherit_color ? w_load(block->column[SHADE] + block->first + i)
                                             : w_all(WHITE_SHADE)) |
            255U << 24;
        wfloat level[4];
        for (int c = 0; c < 4; c++) {
            level[c] = w_from_int(shade >> 8 * c & 255U) * (params->color.channel[c] / 255);
        }
        multiply_by_gradient(level, &gradients[0], w_load(block->life_share + i));
        multiply_by_gradient(level, &gradients[1],
                             w_random_unit(source->keys[FOR_COLOR],
                                           wi_load(source->particles->id + block->first + i)));
        multiply_by_gradient(level, &gradients[2], w_load(block->pace + i));

        const wfloat brightest = w_max(w_max(level[0], level[1]), level[2]);
        wint whole[4];
        for (int c = 0; c < 4; c++) {
            whole[c] = w_truncate(
                w_clamp(w_lerp(level[c], brightest, w_all(c < 3 ? strength : 0)) * factors[c], 0,
                        1) *
                    65535.0f +
                0.5f);
        }
        w_store(block->color[0] + i, pack_pair(whole[0], whole[1]));
        w_store(block->color[1] + i, pack_pair(whole[2], whole[3]));
    }
}
