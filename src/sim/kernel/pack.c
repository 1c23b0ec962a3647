// Turns particles into sprites, as they are at a moment between two steps.
#include "sim/kernel/attributes.h"

_Static_assert(sizeof(soot_sprite) == 32 && sizeof(soot_sprite_detail) == 32,
               "a record is eight words");

typedef struct layer_look {
    ramps size, tint, spin, erosion;
    bool turns, picks_variant;
} layer_look;

// Two values from 0 to 65535 in one word, the first at the lower address.
WIDE wfloat pack_pair(wint first, wint second) {
    return w_from_bits(first | second << 16);
}

WIDE void store_records(void *records, const wfloat words[8], int remaining) {
    if (remaining >= LANES) {
        w_store_records(records, words);
        return;
    }
    float whole[8 * LANES];
    w_store_records(whole, words);
    memcpy(records, whole, 32 * (size_t)remaining);
}

static void describe_look(layer_look *look, const particle_params *params) {
    ramps_from_curve(&look->size, &params->size_over_life);
    ramps_from_curve(&look->spin, &params->spin_over_life);
    ramps_from_curve(&look->erosion, &params->erosion_over_life);

    // The tint is folded into its gradient, at the scale of the record.
    curve tinted = params->color_over_life;
    for (int key = 0; key < tinted.count; key++) {
        for (int c = 0; c < 4; c++) {
            tinted.value[key].channel[c] *= params->color.channel[c] * 65535;
        }
    }
    ramps_from_curve(&look->tint, &tinted);
    look->turns = params->rotation.low != 0 || params->rotation.high != 0 ||
                  params->spin.low != 0 || params->spin.high != 0;
    look->picks_variant =
        params->shading != SOOT_UNLIT || params->columns * params->rows > 1 || params->mesh[0];
}

// Rounding can leave a level a little outside its range, but by less than truncation takes off.
WIDE void pack_color(const ramps *tint, wfloat life_share, wfloat words[2]) {
    wfloat level[4];
    for (int c = 0; c < 4; c++) {
        level[c] = w_all(tint->first.channel[c] + 0.5f);
    }
    for (int i = 0; i < tint->count; i++) {
        const wfloat share = w_ramp_share(tint, i, life_share);
        for (int c = 0; c < 4; c++) {
            level[c] += tint->rise[i].channel[c] * share;
        }
    }
    words[0] = pack_pair(w_truncate(level[0]), w_truncate(level[1]));
    words[1] = pack_pair(w_truncate(level[2]), w_truncate(level[3]));
}

WIDE void pack_details(const pack_job *job, const layer_look *look, int i, wfloat age,
                       wfloat life_share, wfloat growth) {
    const particle_params *params = job->source->params;
    float *const *column = job->source->particles.column;
    const w3 velocity = w3_load(column + VELOCITY, i);
    const wfloat burnt =
        column[BURN_TIME] ? age / (w_load(column[BURN_TIME] + i) + 1e-9f) : life_share;

    // The same smoke is spread over a larger quad.
    const wfloat spread = params->shading == SOOT_SMOKE ? w_max(growth, w_all(1)) : w_all(1);
    const wfloat words[8] = {velocity.x,
                             velocity.y,
                             velocity.z,
                             params->thickness / (spread * w_sqrt(spread)),
                             w_curve(&look->erosion, life_share),
                             w_clamp(1.0f - burnt, 0, 1),
                             age,
                             w_all(1)};
    store_records(job->details + (i - job->begin), words, job->end - i);
}

// Still sprites with no details and no sort get a copy of the loop with the other work compiled
// out.
WIDE void pack(pack_job *given, bool plain) {
    const pack_job job = *given;
    const layer source = *job.source;
    const particle_params *params = source.params;
    float *const *column = source.particles.column;
    const range size_range = params->size;
    const float size_bias = params->size_bias;
    const wfloat moment = w_all(job.moment);
    const float time_early = (1 - job.moment) * job.step_length;
    layer_look look;
    describe_look(&look, params);
    wfloat nearest = w_all(INFINITY), farthest = w_all(-INFINITY);

    for (int i = job.begin; i < job.end; i += LANES) {
        const wint id = wi_load(source.particles.id + i);
        const wfloat age = w_load(column[AGE] + i) - time_early;
        const wfloat life = w_load(column[LIFE] + i);
        const wfloat life_share = age / life;
        const wint alive = ~w_less(age, w_zero()) & w_less(age, life);
        const wfloat growth = w_curve(&look.size, life_share);
        const w3 position =
            w3_lerp(w3_load(column + PREVIOUS_POSITION, i), w3_load(column + POSITION, i), moment);

        wint angle = wi_all(0), variant = wi_all(0), temperature = wi_all(0);
        if (look.turns) {
            const wfloat turns = w_fraction(w_angle(&source, &look.spin, id, life_share, life));
            angle = w_truncate(turns * 65536.0f) & 0xffffU;
        }
        if (look.picks_variant) {
            variant = w_random_bits(source.keys[FOR_VARIANT], id) >> 16;
        }
        if (!plain && params->animation == SOOT_ONCE) {
            variant = w_truncate(w_clamp(life_share, 0, 1) * 65535.0f);
        } else if (!plain && params->animation == SOOT_LOOP) {
            const float sheets_per_second =
                params->frame_rate / (float)(params->columns * params->rows);
            variant =
                (variant + w_truncate(w_fraction(age * sheets_per_second) * 65536.0f)) & 0xffffU;
        }
        if (column[TEMPERATURE]) {
            const wfloat kelvin = w_lerp(w_load(column[PREVIOUS_TEMPERATURE] + i),
                                         w_load(column[TEMPERATURE] + i), moment);
            temperature = w_truncate(w_clamp(kelvin + 0.5f, 0, 65535));
        }

        wfloat words[8] = {
            position.x, position.y, position.z,
            w_where(alive, growth * w_draw_size(size_range, size_bias, source.keys[FOR_SIZE], id))};
        pack_color(&look.tint, life_share, words + 4);
        words[6] = pack_pair(angle, variant);
        words[7] = pack_pair(wi_all(job.material), temperature);
        store_records(job.sprites + (i - job.begin), words, job.end - i);

        if (!plain && job.details) {
            pack_details(&job, &look, i, age, life_share, growth);
        }
        if (!plain && job.depths) {
            const wfloat depth = w3_dot(w3_sub(position, w3_all(job.eye)), w3_all(job.forward));
            if (job.end - i >= LANES) {
                w_store(job.depths + (i - job.begin), depth);
            } else {
                memcpy(job.depths + (i - job.begin), (wfloat[]){depth},
                       sizeof(float) * (size_t)(job.end - i));
            }
            const wint drawn = alive & w_first_lanes(job.end - i);
            nearest = w_select(drawn, w_min(depth, nearest), nearest);
            farthest = w_select(drawn, w_max(depth, farthest), farthest);
        }
    }

    given->nearest = INFINITY;
    given->farthest = -INFINITY;
    for (int lane = 0; lane < LANES; lane++) {
        given->nearest = minf(w_lane(nearest, lane), given->nearest);
        given->farthest = maxf(w_lane(farthest, lane), given->farthest);
    }
}

void KERNEL(pack_sprites)(pack_job *given) {
    if (given->details || given->depths || given->source->params->animation != SOOT_STILL) {
        pack(given, false);
    } else {
        pack(given, true);
    }
}
