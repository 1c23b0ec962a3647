// Sprites with their colour and light painted in, for layers that use no grids.
#include "base/noise.h"
#include "base/random.h"
#include "tools/canvas.h"

void paint_lit_billows(const canvas *light, canvas *target) {
    for (int y = 0; y < target->side; y++) {
        for (int x = 0; x < target->side; x++) {
            const uint8_t *baked = light->pixels + 4 * (y * light->side + x);
            const float from_left = 1 - (float)baked[0] / 127.5f,
                        from_above = 1 - (float)baked[1] / 127.5f;
            const float level =
                0.5f + 0.3f * from_left + 0.45f * from_above + 0.5f * (float)baked[2] / 255;
            canvas_set(target, x, y, (float[]){level, level, level, 1.15f * (float)baked[3] / 255});
        }
    }
}

// The noise rises by one whole period over the sheet, so the frames loop.
static float flame_at(float x, float y, float phase) {
    float noise = 0, sway = 0;
    for (uint32_t octave = 0; octave < 4; octave++) {
        const float scale = (float)(1U << octave);
        const v3 at = {(2.4f * x + 7) * scale, (1.1f * y - 2 * phase + 4) * scale, 0.5f};
        noise += noise_space(octave, at, 2U << octave) / scale;
        sway += noise_space(octave + 9, at, 2U << octave) / (scale * scale);
    }
    const float height = (y + 1) / 2;
    const float off = (x + 0.3f * sway * height) / 0.8f;
    const float body =
        smoothstep(0, 0.22f, height) * (1 - off * off) - 0.85f * height * height - 0.15f;
    return (body + (0.15f + 0.55f * height) * noise) *
           smoothstep(1, 0.85f, maxf(fabsf(x), fabsf(y)));
}

void paint_flames(canvas *target) {
    const int side = target->side / FLAMES_ACROSS;
    for (int y = 0; y < target->side; y++) {
        for (int x = 0; x < target->side; x++) {
            const int frame = x / side + y / side * FLAMES_ACROSS;
            const float fuel = flame_at((float)(2 * (x % side) + 1) / (float)side - 1,
                                        1 - (float)(2 * (y % side) + 1) / (float)side,
                                        (float)frame / (FLAMES_ACROSS * FLAMES_ACROSS));
            const float hot = smoothstep(0, 0.9f, fuel);
            canvas_set(target, x, y,
                       (float[]){1, 0.33f + 0.42f * hot, 0.04f + 0.25f * hot * hot,
                                 smoothstep(0, 0.3f, fuel)});
        }
    }
}

enum {
    CARDS = 4,
    HAIRS_PER_CARD = 90
};

// Hairs crowd toward the middle, which is solid, and end at different heights.
static void card_at(uint32_t card, float x, float y, float channels[4]) {
    float clear = 1;
    for (uint32_t hair = 0; hair < HAIRS_PER_CARD; hair++) {
        const uint32_t key = random_bits(card, hair);
        const float start = 0.85f * (random_unit(key, 0) + random_unit(key, 1) - 1);
        const float middle =
            start * (1 - 0.3f * y) + 0.07f * sin_turns(random_unit(key, 2) + 1.3f * y);
        const float length = 1 - 0.35f * random_unit(key, 3);
        const float cover = maxf(1 - fabsf(x - middle) / 0.045f, 0) *
                            smoothstep(length, length - 0.15f, y) * smoothstep(-0.005f, 0.04f, y);
        channels[0] = lerp(channels[0], random_unit(key, 4), cover);
        channels[1] = lerp(channels[1], random_unit(key, 5), cover);
        clear *= 1 - cover;
    }
    channels[3] = 1 - clear;
}

void paint_hair_cards(canvas *target) {
    const int width = target->side / CARDS;
    for (int y = 0; y < target->side; y++) {
        for (int x = 0; x < target->side; x++) {
            float channels[4] = {0.5f, 0.5f, 0.5f, 0};
            card_at((uint32_t)(x / width), (float)(2 * (x % width) + 1) / (float)width - 1,
                    (float)y / (float)target->side, channels);
            canvas_set(target, x, y, channels);
        }
    }
}
