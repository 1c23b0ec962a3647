// Turns particles into sprites, as they are at a moment between two steps.
//
// A vector of them goes from the pool to its records in one pass, so that the arithmetic hides
// behind the memory's traffic. What only some layers need is worked out beforehand, a block at a
// time.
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
        w_store(block->life_share + i, age / life);
        w_store(block->size + i, w_where(~w_less(age, w_zero()) & w_less(age, life),
                                         w_all(is_drawn ? scale : size)));
    }
    if (!is_drawn) {
        return;
    }
    const uint32_t *ids = block->ids + block->first, key = block->job->source->keys[FOR_SIZE];
    const range span = block->params->size;
    const float bias = block->params->size_bias;
    EACH_VECTOR(block) {
        w_store(block->size + i,
                w_load(block->size + i) * w_draw_size(span, bias, key, wi_load(ids + i)));
    }
}

// Rounding can leave a level a little outside its range, but by less than truncation takes off.
WIDE void find_color(const ramps *tint, wfloat life_share, wfloat words[2]) {
    wfloat level[4];
    w_gradient(tint, life_share, level);
    words[0] = pack_pair(w_truncate(level[0]), w_truncate(level[1]));
    words[1] = pack_pair(w_truncate(level[2]), w_truncate(level[3]));
}

WIDE wfloat at_moment(const packer *block, attribute before, attribute now, int index) {
    const wfloat latest = w_load(block->column[now] + index);
    return block->moment < 1
               ? w_lerp(w_load(block->column[before] + index), latest, w_all(block->moment))
               : latest;
}

static void apply_size_curve(packer *block) {
    EACH_VECTOR(block) {
        const wfloat growth = w_curve(&block->size_curve, w_load(block->life_share + i));
        w_store(block->growth + i, growth);
        w_store(block->size + i, growth * w_load(block->size + i));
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
        const wint id = wi_load(block->ids + block->first + i);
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
        for (int i = 0; i < each->count; i += LANES) {
            store_vector(details + i, words, each->first - first + i, each->count - i, false);
        }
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
    const layer *source = job->source;
    const particle_params *params = source->params;
    block->job = job;
    block->params = params;
    memcpy(block->column, source->particles->column, sizeof block->column);
    block->ids = source->particles->id;
    block->moment = job->look.moment;
    block->time_early = (1 - job->look.moment) * job->look.step_length;
    ramps_from_curve(&block->size_curve, &params->size_over_life);
    fold_colors(&block->tint, params, job->look.tint);
    block->has_turns = turns(params) || has_variants(params);
    block->has_colors = source->varies_color;
    block->uses_speeds =
        source->varies_color || params->inherit_size || !curve_is_one(&params->size_by_speed, 1);
    block->has_sizes = block->uses_speeds || job->details;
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

// The words of soot_sprite, for the vector at `index` in the pool.
WIDE void find_words(const packer *block, int index, uint16_t material,
                     wfloat words[RECORD_WORDS]) {
    const int i = index - block->first;
    const wfloat life_share = w_load(block->life_share + i), size = w_load(block->size + i);
    for (int axis = 0; axis < 3; axis++) {
        words[axis] = at_moment(block, PREVIOUS_POSITION + axis, POSITION + axis, index);
    }
    words[3] = block->has_sizes ? size : w_curve(&block->size_curve, life_share) * size;
    if (block->has_colors) {
        words[4] = w_load(block->color[0] + i);
        words[5] = w_load(block->color[1] + i);
    } else {
        find_color(&block->tint, life_share, words + 4);
    }
    words[6] = block->has_turns ? w_load(block->turn + i) : w_zero();

    wint kelvin = wi_all(0);
    if (block->column[TEMPERATURE]) {
        kelvin = w_truncate(
            w_clamp(at_moment(block, PREVIOUS_TEMPERATURE, TEMPERATURE, index) + 0.5f, 0, 65535));
    }
    words[7] = pack_pair(wi_all(material), kelvin);
}

typedef enum destination {
    IN_CACHE,
    PAST_CACHE,
    AT_SLOTS
} destination;

WIDE void store_sprites(const packer *restrict block, int done, destination way) {
    const pack_job job = *block->job;
    for (int each = 0; each < block->piece_count; each++) {
        const pack_piece piece = block->pieces[each];
        for (int i = 0; i < piece.count; i += LANES) {
            wfloat made[RECORD_WORDS];
            const float *words[RECORD_WORDS];
            find_words(block, piece.first + i, piece.material, made);
            __builtin_prefetch(block->column[AGE] + piece.first + i + PACK_BLOCK);
            __builtin_prefetch(block->column[LIFE] + piece.first + i + PACK_BLOCK);
            for (int word = 0; word < RECORD_WORDS; word++) {
                words[word] = (const float *)&made[word];
            }
            if (way == AT_SLOTS) {
                scatter_vector(&job, words, piece.count - i, done + i, piece.material,
                               block->ids + piece.first + i);
            } else {
                store_vector(job.sprites + done + i, words, 0, piece.count - i, way == PAST_CACHE);
            }
        }
        done += piece.count;
    }
}

void KERNEL(pack_sprites)(const pack_job *job) {
    packer block; // Not cleared: it is large, and each pass fills what the next reads.
    begin_packing(&block, job);
    piece_cursor at = {job->pieces, job->skip, job->count};
    for (; at.taken >= at.piece->count; at.piece++) {
        at.taken -= at.piece->count;
    }

    for (int done = 0; at.left > 0; done += block.sprite_count) {
        take_block(&block, &at);
        find_life_shares(&block);
        if (block.has_sizes) {
            apply_size_curve(&block);
            KERNEL(find_velocities)(&block);
        }
        if (block.uses_speeds) {
            KERNEL(vary_sizes)(&block);
        }
        if (block.has_colors) {
            KERNEL(vary_colors)(&block);
        }
        if (block.has_turns) {
            find_angles_and_variants(&block);
        }
        if (job->slots) {
            store_sprites(&block, done, AT_SLOTS);
        } else if (job->past_cache) {
            store_sprites(&block, done, PAST_CACHE);
        } else {
            store_sprites(&block, done, IN_CACHE);
        }
        if (job->details) {
            pack_details(&block, job->details + done);
        }
    }
    if (job->past_cache) {
        w_end_streaming();
    }
}
