// Turns particles into sprites, as they are at a moment between two steps.
//
// A block at a time, each word of the records is worked out in a short loop of its own, and they
// are then interleaved. One long loop would wait on its own chain of results. The loops that
// only compute use the time to fetch what later ones will need.
#include "frame/records.h"
#include "sim/particles/attributes.h"

enum {
    PACK_BLOCK = 256
};

typedef float block_array[PACK_BLOCK];

typedef struct packer {
    _Alignas(CACHE_LINE) block_array life_share, size, growth, position[3], color[2], turn, kind;
    block_array age, thickness, erosion, fuel, share;

    const pack_job *job;
    const particle_params *params;
    float *const *column;
    int first, count;     // Of the block.
    soot_sprite *sprites; // Where it goes, if that is worth fetching.
    float time_early;     // How long before the step's end the moment is.
    ramps size_curve, tint;
    const float *words[8];
} packer;

// Runs `i` over the first particle of each vector.
#define EACH_VECTOR(block) for (int i = 0, end = (block)->count; i < end; i += LANES)

// Two values from 0 to 65535 in one word, the first at the lower address.
WIDE wfloat pack_pair(wint first, wint second) {
    return w_from_bits(first | second << 16);
}

// One that is not alive at the moment gets a size of 0.
static void find_life_shares(packer *block) {
    const float *ages = block->column[AGE] + block->first,
                *lives = block->column[LIFE] + block->first;
    const float early = block->time_early, size = block->params->size.low;
    const bool is_drawn = block->params->size.high != size;
    EACH_VECTOR(block) {
        const wfloat age = w_load(ages + i) - early, life = w_load(lives + i);
        __builtin_prefetch(ages + i + PACK_BLOCK);
        __builtin_prefetch(lives + i + PACK_BLOCK);
        w_store(block->life_share + i, age / life);
        w_store(block->size + i,
                w_where(~w_less(age, w_zero()) & w_less(age, life), w_all(is_drawn ? 1 : size)));
    }
    if (!is_drawn) {
        return;
    }
    const uint32_t *ids = block->job->source->particles.id + block->first,
                   key = block->job->source->keys[FOR_SIZE];
    const range span = block->params->size;
    const float bias = block->params->size_bias;
    EACH_VECTOR(block) {
        w_store(block->size + i,
                w_load(block->size + i) * w_draw_size(span, bias, key, wi_load(ids + i)));
    }
}

// With `ramp_count` a constant, the loop over the ramps is unrolled.
WIDE void apply_size_curve(packer *block, int ramp_count) {
    const ramps *sizes = &block->size_curve;
    EACH_VECTOR(block) {
        const wfloat life_share = w_load(block->life_share + i);
        for (int axis = 0; axis < 3; axis++) {
            __builtin_prefetch(block->column[POSITION + axis] + block->first + i);
        }
        wfloat growth = w_all(sizes->first.channel[0]);
        for (int ramp = 0; ramp < ramp_count; ramp++) {
            growth += sizes->rise[ramp].channel[0] * w_ramp_share(sizes, ramp, life_share);
        }
        w_store(block->growth + i, growth);
        w_store(block->size + i, growth * w_load(block->size + i));
    }
}

// Rounding can leave a level a little outside its range, but by less than truncation takes off.
WIDE void apply_tint(packer *block, int ramp_count) {
    const ramps *tint = &block->tint;
    EACH_VECTOR(block) {
        const wfloat life_share = w_load(block->life_share + i);
        if (block->sprites) {
            memory_prefetch(block->sprites + i, LANES * sizeof(soot_sprite));
        }
        wfloat level[4];
        for (int c = 0; c < 4; c++) {
            level[c] = w_all(tint->first.channel[c]);
        }
        for (int ramp = 0; ramp < ramp_count; ramp++) {
            const wfloat share = w_ramp_share(tint, ramp, life_share);
            for (int c = 0; c < 4; c++) {
                level[c] += tint->rise[ramp].channel[c] * share;
            }
        }
        w_store(block->color[0] + i, pack_pair(w_truncate(level[0]), w_truncate(level[1])));
        w_store(block->color[1] + i, pack_pair(w_truncate(level[2]), w_truncate(level[3])));
    }
}

#define WITH_RAMP_COUNT(apply, block, count) \
    ((count) == 1   ? apply(block, 1)        \
     : (count) == 2 ? apply(block, 2)        \
     : (count) == 3 ? apply(block, 3)        \
                    : apply(block, count))

// At the step's end, the pool's own arrays are the answer.
static void find_positions(packer *block) {
    const wfloat moment = w_all(block->job->moment);
    for (int axis = 0; axis < 3; axis++) {
        const float *from = block->column[PREVIOUS_POSITION + axis] + block->first;
        const float *to = block->column[POSITION + axis] + block->first;
        block->words[axis] = to;
        if (block->job->moment < 1) {
            EACH_VECTOR(block) {
                w_store(block->position[axis] + i,
                        w_lerp(w_load(from + i), w_load(to + i), moment));
            }
            block->words[axis] = block->position[axis];
        }
    }
}

static bool turns(const particle_params *params) {
    return params->rotation.low != 0 || params->rotation.high != 0 || params->spin.low != 0 ||
           params->spin.high != 0;
}

static bool has_variants(const particle_params *params) {
    return params->shading != SOOT_UNLIT || params->columns * params->rows > 1 || params->mesh[0];
}

static void find_angles_and_variants(packer *block) {
    const layer *source = block->job->source;
    const particle_params *params = block->params;
    const float sheets_per_second = params->frame_rate / (float)(params->columns * params->rows);
    const int animation = params->texture[0] ? params->animation : SOOT_STILL;
    ramps spin;
    ramps_from_curve(&spin, &params->spin_over_life);
    EACH_VECTOR(block) {
        const wint id = wi_load(source->particles.id + block->first + i);
        const wfloat life_share = w_load(block->life_share + i),
                     life = w_load(block->column[LIFE] + block->first + i);
        const wint angle =
            w_truncate(w_fraction(w_angle(source, &spin, id, life_share, life)) * 65536.0f) &
            0xffffU;

        wint variant =
            has_variants(params) ? w_random_bits(source->keys[FOR_VARIANT], id) >> 16 : wi_all(0);
        if (animation == SOOT_ONCE) {
            variant = w_truncate(w_clamp(life_share, 0, 1) * 65535.0f);
        } else if (animation == SOOT_LOOP) {
            variant += w_truncate(w_fraction(life_share * life * sheets_per_second) * 65536.0f);
        }
        w_store(block->turn + i, pack_pair(angle, variant));
    }
}

static void find_temperatures(packer *block) {
    const float *from = block->column[PREVIOUS_TEMPERATURE] + block->first,
                *to = block->column[TEMPERATURE] + block->first;
    EACH_VECTOR(block) {
        const wfloat kelvin = w_lerp(w_load(from + i), w_load(to + i), w_all(block->job->moment));
        w_store(block->kind + i, pack_pair(wi_all(block->job->material),
                                           w_truncate(w_clamp(kelvin + 0.5f, 0, 65535))));
    }
}

static void pack_details(packer *block, soot_sprite_detail *details) {
    const particle_params *params = block->params;
    float *const *column = block->column;
    const int first = block->first;
    ramps erosion;
    ramps_from_curve(&erosion, &params->erosion_over_life);
    EACH_VECTOR(block) {
        const wfloat age = w_load(column[AGE] + first + i) - block->time_early;
        const wfloat life_share = w_load(block->life_share + i);
        const wfloat burnt =
            column[BURN_TIME] ? age / (w_load(column[BURN_TIME] + first + i) + 1e-9f) : life_share;

        // The same smoke is spread over a larger quad.
        const wfloat spread =
            params->shading == SOOT_SMOKE ? w_max(w_load(block->growth + i), w_all(1)) : w_all(1);
        w_store(block->thickness + i, params->thickness / (spread * w_sqrt(spread)));
        w_store(block->erosion + i, w_curve(&erosion, life_share));
        w_store(block->fuel + i, w_clamp(1.0f - burnt, 0, 1));
        w_store(block->age + i, age);
        w_store(block->share + i, w_all(1));
    }
    const float *const words[8] = {column[VELOCITY] + first,
                                   column[VELOCITY + 1] + first,
                                   column[VELOCITY + 2] + first,
                                   block->thickness,
                                   block->erosion,
                                   block->fuel,
                                   block->age,
                                   block->share};
    store_records(details, words, block->count, false);
}

static void begin_packing(packer *block, const pack_job *job) {
    const particle_params *params = job->source->params;
    block->job = job;
    block->params = params;
    block->column = job->source->particles.column;
    block->time_early = (1 - job->moment) * job->step_length;
    ramps_from_curve(&block->size_curve, &params->size_over_life);

    // The tint is folded into its gradient, at the scale of the record.
    ramps *tint = &block->tint;
    ramps_from_curve(tint, &params->color_over_life);
    for (int c = 0; c < 4; c++) {
        const float scale = params->color.channel[c] * 65535;
        tint->first.channel[c] = tint->first.channel[c] * scale + 0.5f;
        for (int ramp = 0; ramp < tint->count; ramp++) {
            tint->rise[ramp].channel[c] *= scale;
        }
    }

    const int most = mini(job->end - job->begin, PACK_BLOCK);
    for (int i = 0; i < most; i += LANES) {
        w_store(block->turn + i, w_zero());
        w_store(block->kind + i, pack_pair(wi_all(job->material), wi_all(0)));
    }
    const float *const own[] = {block->size, block->color[0], block->color[1], block->turn,
                                block->kind};
    memcpy(block->words + 3, own, sizeof own);
}

void KERNEL(pack_sprites)(const pack_job *job) {
    packer block; // Not cleared: it is large, and each stage fills what the next reads.
    begin_packing(&block, job);
    const particle_params *params = block.params;
    const bool turn_varies = turns(params) || has_variants(params);

    for (block.first = job->begin; block.first < job->end; block.first += PACK_BLOCK) {
        const int done = block.first - job->begin;
        block.count = mini(PACK_BLOCK, job->end - block.first);
        block.sprites = job->seats || job->past_cache ? NULL : job->sprites + done;
        find_life_shares(&block);
        WITH_RAMP_COUNT(apply_size_curve, &block, block.size_curve.count);
        WITH_RAMP_COUNT(apply_tint, &block, block.tint.count);
        find_positions(&block);
        if (turn_varies) {
            find_angles_and_variants(&block);
        }
        if (block.column[TEMPERATURE]) {
            find_temperatures(&block);
        }
        if (job->seats) {
            store_at_seats(job, block.words, done, block.count);
        } else if (job->past_cache) {
            store_records(job->sprites + done, block.words, block.count, true);
        } else {
            store_records(job->sprites + done, block.words, block.count, false);
        }
        if (job->details) {
            pack_details(&block, job->details + done);
        }
    }
    if (job->past_cache) {
        w_end_streaming();
    }
}
