// From a sheet's floating-point values to its 8-bit levels.
#include "app/bake/bake.h"

#include <stdlib.h>
#include <string.h>

#define BRIGHTEST_WHITE 16.0f // Past this, too few levels would be left to tell any apart.
#define FAINTEST (0.5f / 255) // An alpha that rounds to nothing.
#define FASTEST_MOTION 4.0    // Times the typical speed, so that sparks do not use up the levels.

enum {
    FITTING_ROUNDS = 6
};

typedef struct developer {
    const bake_plan *plan;
    bake_sheets *sheets;
    size_t pixels;
    float exposure;
    bool is_linear; // False if the scene has no tone map, and blends sRGB values itself.
    float cells_per_metre[2];
} developer;

static uint8_t to_level(float value) {
    return (uint8_t)lroundf(255 * clampf(value, 0, 1));
}

static float to_srgb(float light) {
    return light < 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

static float brightest_of(const float rgb[3]) {
    return maxf(maxf(rgb[0], rgb[1]), rgb[2]);
}

// Light below the knee is kept as it is, since the engine will apply a tone curve of its own. The
// rest is eased to reach 1 at `white`; if that is 1, it too is kept.
static float roll_off(float light, float white) {
    const float room = 1 - IMAGE_BAKED_KNEE, reach = (white - IMAGE_BAKED_KNEE) / room;
    const float over = clampf((light - IMAGE_BAKED_KNEE) / room, 0, reach);
    return clampf(light, 0, IMAGE_BAKED_KNEE) +
           room * over * (1 + over / (reach * reach)) / (1 + over);
}

static float from_srgb(float value) {
    return value < 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

// The values that, blended in sRGB, are right over a dark ground, and over white in one channel.
// `covering` is from 0 for glow to 1 for smoke.
static void fit_over(float covering, const float light[3], float alpha, float fitted[4]) {
    const float median = clampf(light[0], minf(light[1], light[2]), maxf(light[1], light[2]));
    const float darkest = minf(minf(light[0], light[1]), light[2]);
    const float guide = darkest + covering * (median - darkest);
    const float ground = IMAGE_BAKED_GREY * covering, through = (1 - alpha) * from_srgb(ground);
    const float left = (to_srgb(guide + 1 - alpha) - to_srgb(guide + through)) / (1 - ground);
    fitted[3] = minf(1 - left, to_srgb(alpha));
    for (int c = 0; c < 3; c++) {
        fitted[c] = maxf(to_srgb(light[c] + through) - (1 - fitted[3]) * ground, 0);
    }
}

// Such a blend can be right over only two grounds. Glow is mostly seen over black; smoke that is
// right there has a pale fringe over all else. Which of them a pixel is goes by its stored values,
// so that a reader can tell, and those are found by going round.
static void fit_for_srgb(float rgb[3], float *alpha) {
    float fitted[4], covering = smoothstep(0.5f, 1, *alpha / (brightest_of(rgb) + 1e-6f));
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        fit_over(covering, rgb, *alpha, fitted);
        covering = smoothstep(0.5f, 1, fitted[3] / (brightest_of(fitted) + 1e-6f));
    }
    memcpy(rgb, fitted, sizeof(float[3]));
    *alpha = fitted[3];
}

static void develop_color(const developer *with, const float values[4], bool straight,
                          uint8_t levels[4]) {
    float rgb[3], alpha = clampf(values[3], 0, 1);
    const float excess = clampf(with->exposure * brightest_of(values), 1, with->sheets->white) - 1;
    for (int c = 0; c < 3; c++) {
        rgb[c] =
            roll_off(with->exposure * values[c] + IMAGE_BAKED_SPILL * excess, with->sheets->white);
    }

    const bool encodes_first = with->is_linear && with->sheets->blend_in_srgb;
    if (encodes_first) {
        fit_for_srgb(rgb, &alpha);
    }

    // Straight alpha cannot add light, so glow has to cover as much as it shines.
    alpha = straight ? maxf(alpha, brightest_of(rgb)) : alpha;
    for (int c = 0; c < 3; c++) {
        rgb[c] /= straight ? maxf(alpha, 1e-9f) : 1;
        levels[c] = to_level(with->is_linear && !encodes_first ? to_srgb(rgb[c]) : rgb[c]);
    }
    levels[3] = to_level(alpha);
}

// Returns whether the pixel has a colour of its own.
static bool develop_pixel(const developer *with, sheet_kind kind, size_t index, uint8_t levels[4]) {
    const float *values = with->sheets->values[kind] + 4 * index;
    if (kind == SHEET_COLOR || kind == SHEET_EMISSION) {
        const bool straight = kind == SHEET_COLOR && with->plan->asked.alpha == ALPHA_STRAIGHT;
        develop_color(with, values, straight, levels);
        return !straight || levels[3] > 0;
    }

    const float alpha = maxf(values[3], 1e-9f);
    const v3 mean = v3_scale((v3){values[0], values[1], values[2]}, 1 / alpha);
    v3 stored = mean;
    if (kind == SHEET_NORMAL) {
        stored = v3_add_scaled(v3_all(0.5f), v3_unit(v3_add(mean, (v3){0, 0, 1e-4f})), 0.5f);
    } else if (kind == SHEET_MOTION) {
        const v3 cells = {mean.x * with->cells_per_metre[0], mean.y * with->cells_per_metre[1], 0};
        const float scale = (float)with->plan->interval / with->sheets->motion_scale;
        stored = v3_add_scaled((v3){128.0f / 255, 128.0f / 255, 0}, cells, scale * 127 / 255);
    }
    for (int c = 0; c < 3; c++) {
        levels[c] = to_level(v3_axis(stored, c));
    }

    levels[3] = to_level(alpha);
    if (kind == SHEET_LIT_NEGATIVE) {
        const float glow = brightest_of(with->sheets->values[SHEET_EMISSION] + 4 * index);
        levels[3] = to_level(roll_off(with->exposure * glow, with->sheets->white));
    }
    return alpha >= FAINTEST;
}

// Gives each empty pixel the colour of the nearest that has one, so that filtering draws in no
// black. `queue` holds those that have, and has room for all.
static void bleed(image *sheet, bool *known, uint32_t *queue, size_t count) {
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const size_t width = (size_t)sheet->width;
    for (size_t next = 0; next < count; next++) {
        for (int i = 0; i < 4; i++) {
            const int x = (int)(queue[next] % width) + steps[i][0],
                      y = (int)(queue[next] / width) + steps[i][1];
            const size_t beside = (size_t)y * width + (size_t)x;
            if (x >= 0 && x < sheet->width && y >= 0 && y < sheet->height && !known[beside]) {
                memcpy(sheet->pixels + 4 * beside, sheet->pixels + 4 * (size_t)queue[next], 3);
                known[beside] = true;
                queue[count++] = (uint32_t)beside;
            }
        }
    }
}

static bool develop_sheet(const developer *with, sheet_kind kind) {
    const bake_options *asked = &with->plan->asked;
    image *sheet = &with->sheets->images[kind];
    *sheet =
        (image){.pixels = malloc(4 * with->pixels),
                .width = asked->size[0],
                .height = asked->size[1],
                .opaque = kind == SHEET_EMISSION || kind == SHEET_NORMAL || kind == SHEET_MOTION};
    if (kind == SHEET_COLOR && asked->alpha == ALPHA_PREMULTIPLIED) {
        sheet->baked = (baked_mark){with->sheets->white, with->sheets->blend_in_srgb
                                                             ? SOOT_SHEET_SRGB_OVER_GREY
                                                             : SOOT_SHEET_LINEAR};
    }

    bool *known = malloc(with->pixels * sizeof *known);
    uint32_t *queue = malloc(with->pixels * sizeof *queue);
    const bool ok = sheet->pixels && known && queue;
    size_t count = 0;
    for (size_t i = 0; ok && i < with->pixels; i++) {
        known[i] = develop_pixel(with, kind, i, sheet->pixels + 4 * i);
        if (known[i]) {
            queue[count++] = (uint32_t)i;
        }
    }
    if (ok && count < with->pixels) {
        bleed(sheet, known, queue, count);
    }
    free(known);
    free(queue);
    return ok;
}

static void measure_light(const developer *with, bool rolls_off) {
    const float limit = rolls_off ? BRIGHTEST_WHITE : 1;
    float peak = 1;
    size_t visible = 0, too_bright = 0;
    for (size_t i = 0; i < with->pixels; i++) {
        const float *values = with->sheets->values[SHEET_COLOR] + 4 * i;
        const float light = with->exposure * brightest_of(values);
        peak = maxf(peak, light);
        visible += maxf(light, values[3]) >= FAINTEST;
        too_bright += light > 1.01f * limit;
    }
    with->sheets->white = minf(roundf(20 * peak) / 20, limit);
    with->sheets->overexposed = (float)too_bright / maxf((float)visible, 1);
}

static void measure_motion(const developer *with) {
    double fastest = 0, sum_of_squares = 0, weight = 1e-20;
    for (size_t i = 0; i < with->pixels; i++) {
        const float *values = with->sheets->values[SHEET_MOTION] + 4 * i;
        if (values[3] >= FAINTEST) {
            const double speed = maxf(fabsf(values[0]) * with->cells_per_metre[0],
                                      fabsf(values[1]) * with->cells_per_metre[1]) /
                                 values[3];
            fastest = fmax(fastest, speed);
            sum_of_squares += values[3] * speed * speed;
            weight += values[3];
        }
    }
    const double speed = fmin(fastest, FASTEST_MOTION * sqrt(sum_of_squares / weight));
    with->sheets->motion_scale = (float)fmax(speed * with->plan->interval, 1e-4);
}

bool bake_develop(const bake_plan *plan, const stage_params *stage, bake_sheets *sheets,
                  error *problem) {
    const v3 size = v3_sub(plan->window.high, plan->window.low);
    const developer with = {
        .plan = plan,
        .sheets = sheets,
        .pixels = (size_t)plan->asked.size[0] * (size_t)plan->asked.size[1],
        .exposure = stage->exposure,
        .is_linear = stage->tone_map != TONE_NONE,
        .cells_per_metre = {1 / size.x, 1 / size.y},
    };
    sheets->blend_in_srgb = !with.is_linear || plan->asked.blend == BLEND_IN_SRGB;
    measure_light(&with, stage->tone_map == TONE_FILMIC);
    if (sheets->values[SHEET_MOTION]) {
        measure_motion(&with);
    }

    for (int kind = 0; kind < SHEET_KIND_COUNT; kind++) {
        if (plan->asked.wanted[kind] && !develop_sheet(&with, (sheet_kind)kind)) {
            return fail_plainly(problem, SOOT_NO_MEMORY);
        }
    }
    return true;
}
