// Usage: make_sprites FOLDER
// Paints every built-in sprite.
#include "base/memory.h"
#include "base/noise.h"
#include "image/billows.h"
#include "tools/canvas.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

// Opacity at a point of the square from -1 to 1, for one of a sheet's sprites.
typedef float profile(float x, float y, uint32_t sprite);

// Less its value at the rim, so that no square shows.
static float gaussian(float square_distance, float steepness) {
    const float rim = expf(-steepness);
    return maxf(expf(-steepness * square_distance) - rim, 0) / (1 - rim);
}

static float dot_profile(float x, float y, uint32_t sprite) {
    (void)sprite;
    return gaussian(x * x + y * y, 3);
}

// Cut at three standard deviations.
static float gaussian_profile(float x, float y, uint32_t sprite) {
    (void)sprite;
    return gaussian(x * x + y * y, 4.5f);
}

static float square_profile(float x, float y, uint32_t sprite) {
    (void)sprite;
    return fabsf(x) < 0.97f && fabsf(y) < 0.97f ? 1 : 0;
}

static float ring_profile(float x, float y, uint32_t sprite) {
    (void)sprite;
    const float off = (sqrtf(x * x + y * y) - 0.72f) / 0.26f;
    return gaussian(off * off, 4);
}

static float star_profile(float x, float y, uint32_t sprite) {
    (void)sprite;
    const float square = x * x + y * y;
    float rays = 0;
    for (int ray = 0; ray < 3; ray++) {
        const float turns = (float)ray / 6 + 0.03f;
        const float off = x * sin_turns(turns) - y * cos_turns(turns);
        rays += expf(-off * off * 2500);
    }
    const float fade = maxf(1 - sqrtf(square), 0);
    return expf(-square * 160) + 0.25f * rays * fade * fade * fade;
}

static float puff_profile(float x, float y, uint32_t sprite) {
    float lumps = 0;
    for (int octave = 0; octave < 4; octave++) {
        const float frequency = 1.7f * (float)(1 << octave);
        lumps += noise_space(sprite, (v3){x * frequency, y * frequency, 0.5f + (float)octave}, 64) /
                 (float)(1 << octave);
    }
    const float body = maxf(1 - x * x - y * y, 0);
    return smoothstep(0.1f, 1.3f, body * (1 + 0.8f * lumps));
}

// An irregular polygon: the region behind several random lines.
static float shard_profile(float x, float y, uint32_t sprite) {
    float inside = 1;
    for (int edge = 0; edge < 6; edge++) {
        const float turns = ((float)edge + 0.7f * noise_line(sprite, edge + 0.4)) / 6;
        const float reach = 0.55f + 0.4f * noise_line(sprite + 9, edge + 0.6);
        inside = minf(inside, reach - 1.5f * x * cos_turns(turns) - y * sin_turns(turns));
    }
    return smoothstep(0, 0.06f, inside) * smoothstep(1, 0.9f, fabsf(y));
}

static canvas new_canvas(int side) {
    const canvas made = {calloc((size_t)side * (size_t)side, 4), side};
    if (!made.pixels) {
        perror("make_sprites");
        exit(1);
    }
    return made;
}

static bool save(canvas picture, const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.png", folder, name);
    const bool ok = stbi_write_png(path, picture.side, picture.side, 4, picture.pixels, 0);
    if (!ok) {
        perror(path);
    }
    free(picture.pixels);
    return ok;
}

// A profile is white. With none, it paints the pattern.
static canvas paint_sheet(profile *opacity, pattern *paint, int side, int across) {
    canvas picture = new_canvas(side * across);
    for (int y = 0; y < picture.side; y++) {
        for (int x = 0; x < picture.side; x++) {
            const float u = (float)(2 * (x % side) + 1) / (float)side - 1;
            const float v = (float)(2 * (y % side) + 1) / (float)side - 1;
            const int sprite = x / side + y / side * across;
            float channels[4] = {1, 1, 1, opacity ? opacity(u, v, (uint32_t)sprite) : 0};
            if (paint) {
                paint(u, -v, (uint32_t)sprite, channels);
            }
            canvas_set(&picture, x, y, channels);
        }
    }
    return picture;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        profile *opacity;
        int side, across;
    } plain[] = {
        {"dot", dot_profile, 64, 1},       {"gaussian", gaussian_profile, 128, 1},
        {"square", square_profile, 64, 1}, {"ring", ring_profile, 128, 1},
        {"star", star_profile, 256, 1},    {"puff", puff_profile, 128, 1},
        {"shards", shard_profile, 32, 2},
    };
    if (argc != 2) {
        fputs("usage: make_sprites FOLDER\n", stderr);
        return 2;
    }
    bool ok = true;
    for (int i = 0; i < COUNT_OF(plain); i++) {
        ok &= save(paint_sheet(plain[i].opacity, NULL, plain[i].side, plain[i].across), argv[1],
                   plain[i].name);
    }
#define SAVE_PATTERN(name, side, across) \
    ok &= save(paint_sheet(NULL, paint_##name, side, across), argv[1], #name);
    PATTERNS(SAVE_PATTERN)

    canvas rolling = new_canvas(BILLOW_SIDE * (int)sqrtf(BILLOW_FRAMES)),
           lit = new_canvas(BILLOW_SIDE * LIT_BILLOWS_ACROSS);
    ok &= paint_billow(&rolling);
    paint_lit_billows(&rolling, &lit);
    ok &= save(lit, argv[1], "billows");
    ok &= save(rolling, argv[1], "rolling");

    canvas wisps = new_canvas(BILLOW_SIDE * (int)sqrtf(WISP_COUNT));
    paint_wisps(&wisps);
    ok &= save(wisps, argv[1], "wisps");

    canvas flames = new_canvas(FLAME_SIDE * FLAMES_ACROSS);
    paint_flames(&flames);
    ok &= save(flames, argv[1], "flames");

    canvas cards = new_canvas(HAIR_CARDS_SIDE);
    paint_hair_cards(&cards);
    ok &= save(cards, argv[1], "hair_cards");

    canvas ground = new_canvas(GROUND_SIDE);
    paint_ground(&ground);
    ok &= save(ground, argv[1], "ground");
    return ok ? 0 : 1;
}
