// Turns particles into sprites, as they are at a moment between two steps.
//
// A block at a time, each word of the records is worked out in a short loop of its own, and they
// are then interleaved. One long loop would wait on its own chain of results. The loops that
// only compute use the time to fetch what later ones will need.
#include "frame/packer.h"
#include "frame/records.h"

// One that is not alive at the moment gets a size of 0.
static void find_life_shares(packer *block) {
    const float *ages = block->column[AGE] + block->first,
                *lives = block->column[LIFE] + block->first;
    const float scale = block->job->look.scale;
    const float early = block->time_early, size = block->params->size.low * scale;
    const bool is_drawn = block->params->size.high != block->params->size.low;
    EACH_VECTOR(block) {
        const wfloat age = w_load(ages + i) - early, life = w_load(lives + i);
        __builtin_prefetch(ages + i + PACK_BLOCK);
        __builtin_prefetch(lives + i + PACK_BLOCK);
        w_store(block->life_share + i, age / life);
        w_store(block->size + i, w_where(~w_less(age, w_zero()) & w_less(age, life),
                                         w_all(is_drawn ? scale : size)));
    }
    if (!is_drawn) {
        return;
    }
    const uint32_t *ids = block->job->source->particles->id + block->first,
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
    const wfloat moment = w_all(block->job->look.moment);
    for (int axis = 0; axis < 3; axis++) {
        const float *from = block->column[PREVIOUS_POSITION + axis] + block->first;
        const float *to = block->column[POSITION + axis] + block->first;
        block->words[axis] = to;
        if (block->job->look.moment < 1) {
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
    return params->shading != SOOT_UNLIT || params->columns * params->rows > 1 || params->mesh[0] ||
           !v3_is_zero(params->scroll) || curve_peak(&params->erosion_over_life) > 0;
}

static void find_angles_and_variants(packer *block) {
    const layer *source = block->job->source;
    const particle_params *params = block->params;
    const float sheets_per_second = params->frame_rate / (float)(params->columns * params->rows);
    const int animation = params->texture[0] ? params->animation : SOOT_STILL;
    const bool differs = has_variants(params);
    ramps spin;
    ramps_from_curve(&spin, &params->spin_over_life);
    EACH_VECTOR(block) {
        const wint id = wi_load(source->particles->id + block->first + i);
        const wfloat life_share = w_load(block->life_share + i),
                     life = w_load(block->column[LIFE] + block->first + i);
        const wint angle =
            w_truncate(w_fraction(w_angle(source, &spin, id, life_share, life)) * 65536.0f) &
            0xffffU;

        wint variant = differs ? w_random_bits(source->keys[FOR_VARIANT], id) >> 16 : wi_all(0);
        if (animation == SOOT_ONCE) {
            variant = w_truncate(w_clamp(life_share, 0, 1) * 65535.0f);
        } else if (animation == SOOT_LOOP) {
            variant += w_truncate(w_fraction(life_share * life * sheets_per_second) * 65536.0f);
        }
        w_store(block->turn + i, pack_pair(angle, variant));
    }
}

// A piece's last vector may reach into the next, which then writes over that part.
static void find_kinds(packer *block, pack_piece piece) {
    float *kind = block->kind + (piece.first - block->first);
    const wint material = wi_all(piece.material);
    if (!block->column[TEMPERATURE]) {
        for (int i = 0; i < piece.count; i += LANES) {
            w_store(kind + i, pack_pair(material, wi_all(0)));
        }
        return;
    }
    const float *from = block->column[PREVIOUS_TEMPERATURE] + piece.first,
                *to = block->column[TEMPERATURE] + piece.first;
    for (int i = 0; i < piece.count; i += LANES) {
        const wfloat kelvin =
            w_lerp(w_load(from + i), w_load(to + i), w_all(block->job->look.moment));
        w_store(kind + i, pack_pair(material, w_truncate(w_clamp(kelvin + 0.5f, 0, 65535))));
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
    const float *const words[8] = {block->velocity[0], block->velocity[1], block->velocity[2],
                                   block->thickness,   block->erosion,     block->fuel,
                                   block->age,         block->share};
    for (const pack_piece *each = block->pieces; each < block->pieces + block->piece_count;
         each++) {
        store_records(details, words, each->first - first, each->count, false);
        details += each->count;
    }
}

// The colour and the tint are folded into the gradient, at the scale of the record.
static void fold_colors(ramps *made, const particle_params *params, color tint) {
    curve keys; // Only the keys in use are filled, as this runs for every instance.
    keys.count = params->color_over_life.count;
    const v3 hue = hue_for(params, tint);
    for (int i = 0; i <= keys.count - 1; i++) {
        const float *own = params->color.channel, *key = params->color_over_life.value[i].channel;
        const v3 shade = v3_scale(
            soot_recolor((v3){own[0] * key[0], own[1] * key[1], own[2] * key[2]}, hue), 65535);
        keys.time[i] = params->color_over_life.time[i];
        keys.value[i] =
            (color){{shade.x, shade.y, shade.z, 65535 * own[3] * key[3] * tint.channel[3]}};
    }
    ramps_from_curve(made, &keys);
    for (int c = 0; c < 4; c++) {
        made->first.channel[c] += 0.5f;
    }
}

static void begin_packing(packer *block, const pack_job *job) {
    const particle_params *params = job->source->params;
    block->job = job;
    block->params = params;
    block->column = job->source->particles->column;
    block->time_early = (1 - job->look.moment) * job->look.step_length;
    ramps_from_curve(&block->size_curve, &params->size_over_life);
    fold_colors(&block->tint, params, job->look.tint);

    const float *const own[] = {block->size, block->color[0], block->color[1], block->turn,
                                block->kind};
    memcpy(block->words + 3, own, sizeof own);
}

typedef struct piece_cursor {
    const pack_piece *piece;
    int taken; // From that piece.
    int left;  // In the job.
} piece_cursor;

static void take_block(packer *block, piece_cursor *at) {
    block->first = at->piece->first + at->taken;
    block->piece_count = block->sprite_count = 0;
    int end = block->first;
    while (at->left > 0 && block->piece_count < COUNT_OF(block->pieces)) {
        const int first = at->piece->first + at->taken, room = block->first + PACK_BLOCK - first;
        if (first < end || first - end > WIDEST_GAP || room <= 0) {
            break;
        }
        const int count = mini(mini(at->piece->count - at->taken, at->left), room);
        block->pieces[block->piece_count++] = (pack_piece){first, count, at->piece->material};
        block->sprite_count += count;
        end = first + count;
        at->left -= count;
        at->taken += count;
        if (at->taken == at->piece->count) {
            *at = (piece_cursor){at->piece + 1, 0, at->left};
        }
    }
    block->count = end - block->first;
}

static void store_sprites(packer *block, int done) {
    const pack_job *job = block->job;
    for (int i = 0; i < block->piece_count; i++) {
        const pack_piece piece = block->pieces[i];
        const int first = piece.first - block->first;
        find_kinds(block, piece);
        if (job->slots) {
            store_at_slots(job, block->words, piece, first, done);
        } else if (job->past_cache) {
            store_records(job->sprites + done, block->words, first, piece.count, true);
        } else {
            store_records(job->sprites + done, block->words, first, piece.count, false);
        }
        done += piece.count;
    }
}

void KERNEL(pack_sprites)(const pack_job *job) {
    packer block; // Not cleared: it is large, and each pass fills what the next reads.
    begin_packing(&block, job);
    const bool turn_varies = turns(block.params) || has_variants(block.params);
    const bool each_varies = job->source->varies_color || block.params->inherit_size ||
                             !curve_is_one(&block.params->size_by_speed, 1);
    const bool size_varies = block.size_curve.count > 0 || block.size_curve.first.channel[0] != 1;
    if (!turn_varies) {
        memset(block.turn, 0, sizeof block.turn);
    }
    piece_cursor at = {job->pieces, job->skip, job->count};
    for (; at.taken >= at.piece->count; at.piece++) {
        at.taken -= at.piece->count;
    }

    for (int done = 0; at.left > 0; done += block.sprite_count) {
        take_block(&block, &at);
        block.sprites = job->slots || job->past_cache ? NULL : job->sprites + done;
        find_life_shares(&block);
        if (size_varies || job->details) {
            WITH_RAMP_COUNT(apply_size_curve, &block, block.size_curve.count);
        }
        if (each_varies || job->details) {
            KERNEL(find_velocities)(&block);
        }
        if (each_varies) {
            KERNEL(vary_sizes)(&block);
        }
        if (job->source->varies_color) {
            KERNEL(vary_colors)(&block);
        } else {
            WITH_RAMP_COUNT(apply_tint, &block, block.tint.count);
        }
        find_positions(&block);
        if (turn_varies) {
            find_angles_and_variants(&block);
        }
        store_sprites(&block, done);
        if (job->details) {
            pack_details(&block, job->details + done);
        }
    }
    if (job->past_cache) {
        w_end_streaming();
    }
}
