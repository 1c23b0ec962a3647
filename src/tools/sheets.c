// Sprites with their colour and light painted in, for layers that use no grids.
#include "base/noise.h"
#include "base/random.h"
#include "image/billows.h"
#include "tools/canvas.h"

// Every other one is on its side, so that none looks like the one before.
void paint_lit_billows(const canvas *rolling, canvas *target) {
    const int side = BILLOW_SIDE, across = rolling->side / side;
    for (int y = 0; y < target->side; y++) {
        for (int x = 0; x < target->side; x++) {
            const int sprite = x / side + y / side * LIT_BILLOWS_ACROSS, turned = sprite % 2;
            const int frame = sprite * BILLOW_FRAMES / (LIT_BILLOWS_ACROSS * LIT_BILLOWS_ACROSS);
            const int column = frame % across * side + (turned ? y : x) % side,
                      row = frame / across * side + (turned ? x : y) % side;
            const uint8_t *baked = rolling->pixels + 4 * (row * rolling->side + column);
            const float from_left = 1 - (float)baked[turned] / 127.5f,
                        from_above = 1 - (float)baked[1 - turned] / 127.5f;
            const float level =
                0.5f + 0.3f * from_left + 0.45f * from_above + 0.5f * (float)baked[2] / 255;
            canvas_set(target, x, y, (float[]){level, level, level, 1.15f * (float)baked[3] / 255});
        }
    }
}

// It rises by a whole period over the sheet, so the frames loop. Each octave is bent by the last.
static float rising_noise(uint32_t key, float x, float y, float phase) {
    float sum = 0, last = 0;
    for (uint32_t octave = 0; octave < 3; octave++) {
        const float scale = (float)(1U << octave);
        const v3 at = {(2.7f * x + 7) * scale + 1.3f * last,
                       (0.85f * y - 2 * phase + 8) * scale + 0.3f * last, 0.5f};
        last = noise_space(key + octave, at, 2U << octave);
        sum += last / powf(scale, 0.8f);
    }
    return sum;
}

// Above 0 inside the flame. Where the noise crosses 0 it is drawn up into a pointed tongue.
static float fuel_at(uint32_t key, float x, float y, float phase) {
    const float height = (y + 1) / 2;
    const float swayed = x + 0.3f * rising_noise(key + 9, 0.4f * x, y, phase) * height,
                off = swayed / 0.72f;
    const float body = smoothstep(-0.1f, 0.16f, height) * (1 - off * off) - 0.95f * height;
    return body - (0.35f + 1.1f * height) * fabsf(rising_noise(key, swayed, y, phase)) -
           smoothstep(0.8f, 1, maxf(fabsf(x), y));
}

// A flame is a thin sheet, which is brightest where it is seen edge on. Three lie one behind
// another.
static float flame_at(float x, float y, float phase) {
    float light = 0;
    for (uint32_t sheet = 0; sheet < 3; sheet++) {
        const float fuel = fuel_at(20 * sheet, x + 0.1f * ((float)sheet - 1), y, phase);
        light += smoothstep(0, 0.1f, fuel) * (0.2f + 0.36f * expf(-5 * maxf(fuel, 0)));
    }
    return light * smoothstep(-1, -0.45f, y - 0.5f * x * x);
}

void paint_flames(canvas *target) {
    const int side = target->side / FLAMES_ACROSS;
    for (int y = 0; y < target->side; y++) {
        for (int x = 0; x < target->side; x++) {
            const int frame = x / side + y / side * FLAMES_ACROSS;
            const float light = flame_at((float)(2 * (x % side) + 1) / (float)side - 1,
                                         1 - (float)(2 * (y % side) + 1) / (float)side,
                                         (float)frame / (FLAMES_ACROSS * FLAMES_ACROSS));
            const float hot = smoothstep(0.1f, 1.2f, light);
            canvas_set(target, x, y,
                       (float[]){1, 0.38f + 0.42f * hot, 0.04f + 0.3f * hot * hot, 1.15f * light});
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
