// Sprites for quads, rings and strips. Most are white, to take a particle's colour.
#include "base/noise.h"
#include "base/random.h"
#include "tools/canvas.h"

static void set_white(float channels[4], float level, float alpha) {
    channels[0] = channels[1] = channels[2] = level;
    channels[3] = alpha;
}

// From about -1 to 1. It repeats over the square, with this many cells each way: powers of two.
static float tiling_noise(uint32_t key, float x, float y, uint32_t across, uint32_t up,
                          int octaves) {
    float sum = 0, weight = 1;
    for (int octave = 0; octave < octaves; octave++, across *= 2, up *= 2, weight *= 0.55f) {
        // The lattice has one period, so the coarser axis goes round a circle in its place.
        const bool is_wide = across < up;
        const float turns = (is_wide ? x : y) / 2,
                    radius = (float)(is_wide ? across : up) / (2 * PI);
        const uint32_t period = is_wide ? up : across;
        const v3 at = {((is_wide ? y : x) + 1) / 2 * (float)period,
                       9.3f + radius * sin_turns(turns), 9.6f + radius * cos_turns(turns)};
        sum += weight * noise_space(key + (uint32_t)octave, at, period);
    }
    return sum;
}

// A small core in a wide halo. Its middle column suits a beam.
void paint_glow(float x, float y, uint32_t sprite, float channels[4]) {
    (void)sprite;
    const float square = x * x + y * y, rim = maxf(1 - sqrtf(square), 0);

    // The halo is shown far brighter than it is stored, so its last bit is dithered against rings.
    const float dither =
        (random_unit((uint32_t)(4096 * (x + 1)), (uint32_t)(4096 * (y + 1))) - 0.5f) / 255;
    set_white(channels, 1,
              expf(-square * 130) + 0.11f * rim * rim * rim / (sqrtf(square) + 0.22f) + dither);
}

// Threads along x, which tile both ways.
void paint_streaks(float x, float y, uint32_t sprite, float channels[4]) {
    (void)sprite;
    const float sway = 0.08f * tiling_noise(20, x, y, 4, 4, 2);
    set_white(channels, 1, smoothstep(-0.25f, 0.75f, tiling_noise(1, x, y + sway, 2, 8, 4)));
}

// Rays that rise from the bottom and fade, which tile sideways.
void paint_curtain(float x, float y, uint32_t sprite, float channels[4]) {
    (void)sprite;
    const float height = (y + 1) / 2, rays = tiling_noise(5, x, 0.35f * y, 16, 2, 3);
    const float left = maxf(1 - height / clampf(0.62f + 0.6f * rays, 0.1f, 1), 0);
    set_white(channels, 1,
              left * sqrtf(left) * (0.7f + 0.45f * rays) * smoothstep(0, 0.02f, height));
}

// A sharp edge at the top, with a ragged wake below it. It tiles sideways.
void paint_wave(float x, float y, uint32_t sprite, float channels[4]) {
    (void)sprite;
    const float behind = (0.9f - y) / 1.9f, threads = tiling_noise(9, x, y, 2, 16, 3);
    const float wake = 0.5f * (1 - behind) * (1 - behind) * maxf(0.75f + 1.1f * threads, 0) +
                       0.6f * expf(-behind * 16);
    set_white(channels, 1, wake * smoothstep(1, 0.9f, y));
}

// Arms that wind inward.
void paint_swirl(float x, float y, uint32_t sprite, float channels[4]) {
    (void)sprite;
    const float out = sqrtf(x * x + y * y),
                turns = atan2f(y, x) / (2 * PI) + 0.42f * logf(out + 0.03f);
    const float arms = tiling_noise(13, 2 * (turns - floorf(turns)) - 1, out, 8, 4, 4);
    set_white(channels, 1,
              smoothstep(-0.2f, 0.8f, arms) * smoothstep(1, 0.85f, out) * smoothstep(0, 0.6f, out));
}

static float distance_to_line(float x, float y, v3 from, v3 to) {
    const v3 line = v3_sub(to, from), offset = v3_sub((v3){x, y, 0}, from);
    return v3_length(
        v3_add_scaled(offset, line, -clampf(v3_dot(offset, line) / v3_dot(line, line), 0, 1)));
}

// Four made-up letters between two rules, for a ring. Each is a stem with strokes from it.
void paint_runes(float x, float y, uint32_t sprite, float channels[4]) {
    (void)sprite;
    const float place = 2 * (x + 1), own = 2 * (place - floorf(place)) - 1;
    const uint32_t key = random_bits(31, (uint32_t)place);
    const float stem = 0.35f * (float)((int)(random_bits(key, 0) % 3) - 1);
    float nearest = minf(distance_to_line(own, y, (v3){stem, -0.5f, 0}, (v3){stem, 0.5f, 0}),
                         fabsf(fabsf(y) - 0.8f) + 0.03f);
    for (uint32_t stroke = 0; stroke < 3; stroke++) {
        const float start = 0.45f * ((float)stroke - 1), side = stem == 0
                                                                    ? (stroke % 2 ? -0.55f : 0.55f)
                                                                : stem > 0 ? -0.45f
                                                                           : 0.45f;
        const float end =
            clampf(start + (random_bits(key, 1 + stroke) % 2 ? 0.4f : -0.4f), -0.5f, 0.5f);
        nearest = minf(distance_to_line(own, y, (v3){stem, start, 0}, (v3){side, end, 0}), nearest);
    }
    set_white(channels, 1,
              (smoothstep(0.075f, 0.04f, nearest) + 0.12f * expf(-nearest * 7)) *
                  smoothstep(1, 0.9f, fabsf(y)));
}

// A jet of burning gas, from the bottom up.
void paint_flash(float x, float y, uint32_t sprite, float channels[4]) {
    const float height = (y + 1) / 2, rough = tiling_noise(40 + 8 * sprite, x, y, 8, 4, 4);
    const float width = 0.1f + 0.72f * sin_turns(0.5f * powf(height, 0.8f)) * (1 - 0.35f * height);
    const float fuel = (1 - x * x / (width * width)) * (1 - height * height) +
                       (0.25f + 0.9f * height) * rough - 0.12f;
    const float hot = smoothstep(0.2f, 1.1f, fuel);
    channels[0] = 1;
    channels[1] = 0.5f + 0.42f * hot;
    channels[2] = 0.16f + 0.55f * hot * hot;
    channels[3] = smoothstep(0, 1, fuel) * smoothstep(0, 0.03f, height) *
                  smoothstep(1, 0.85f, maxf(fabsf(x), y));
}

// Blue at its foot, dim around the wick, and brightest above that.
void paint_candle(float x, float y, uint32_t sprite, float channels[4]) {
    (void)sprite;
    const float height = clampf((y + 0.96f) / 1.9f, 0, 1);
    const float off =
        fabsf(x) / (1.95f * sqrtf(height) * (1 - height) * (0.85f + 0.5f * height) + 1e-4f);
    const float wick =
        smoothstep(1.25f, 0.35f, x * x / 0.16f + (height - 0.14f) * (height - 0.14f) / 0.04f);
    const float soot = smoothstep(0.04f, 0.4f, height) * (1 - 0.9f * wick);
    const v3 glow = v3_lerp((v3){1, 0.5f, 0.12f}, (v3){1, 0.8f, 0.46f},
                            soot * smoothstep(1, 0.3f, off) * smoothstep(1, 0.65f, height));
    const v3 tone = v3_lerp((v3){0.2f, 0.3f, 0.9f}, glow, smoothstep(0.06f, 0.2f, height));
    memcpy(channels, &tone, sizeof tone);
    channels[3] =
        smoothstep(1, 0.62f, off) * (0.015f + soot * soot + 0.06f * smoothstep(0.4f, 0.9f, off));
}

// Two are oval and toothed, and two have lobes. The stalk is at the bottom.
void paint_leaves(float x, float y, uint32_t sprite, float channels[4]) {
    const float root = -0.55f, bend = x + 0.1f * (float)(sprite % 2) * y * y,
                height = (y - root) / 1.48f;
    const float turns = atan2f(bend, y - root + 0.02f) / (2 * PI), out = hypotf(bend, y - root);
    float inside, vein;
    if (sprite < 2) {
        const float rib = 5 * (height - 0.75f * fabsf(bend));
        inside = height > 0 && height < 1 ? 0.6f * sin_turns(0.5f * powf(height, 0.72f)) *
                                                    (0.94f + 0.07f * (3 * rib - floorf(3 * rib))) -
                                                fabsf(bend)
                                          : -1;
        vein = minf(fabsf(bend), 0.01f + 0.25f * fabsf(rib - roundf(rib)));
    } else {
        const float lobe = turns / 0.125f, from_rib = fabsf(lobe - roundf(lobe));
        inside = 1.42f * maxf(1 - 11 * turns * turns, 0.1f) *
                     (1 - 0.75f * from_rib + 0.035f * sin_turns(5 * from_rib)) -
                 out;
        vein = 0.78f * from_rib * out;
    }
    const float stalk = y < root + 0.1f && y > -0.95f ? smoothstep(0.04f, 0.015f, fabsf(bend)) : 0;
    const float blotch = tiling_noise(70 + sprite, x, y, 4, 4, 3);
    set_white(channels, (0.84f + 0.2f * blotch) * (1 - 0.3f * smoothstep(0.035f, 0.005f, vein)),
              maxf(smoothstep(0, 0.03f, inside), stalk));
}

// A pit with cracks and a burnt halo. It is darkest in the middle.
void paint_scorch(float x, float y, uint32_t sprite, float channels[4]) {
    const float out = hypotf(x, y), around = atan2f(y, x) / PI,
                grain = tiling_noise(90 + 8 * sprite, x, y, 8, 8, 3);
    const float rays = tiling_noise(94 + 8 * sprite, around, 0.25f * out, 16, 2, 3);
    const float pit = smoothstep(0.24f, 0.17f, out + 0.07f * grain),
                halo = smoothstep(0.95f, 0.15f, out - 0.35f * rays + 0.15f * grain);
    set_white(channels, lerp(1, 0.35f, pit),
              maxf(pit, 0.85f * halo * halo) * smoothstep(1, 0.8f, out));
}

// A torn cloud of drops, for splashes and falling water.
void paint_spray(float x, float y, uint32_t sprite, float channels[4]) {
    const float body = maxf(1 - x * x - y * y, 0),
                clumps = tiling_noise(130 + 8 * sprite, x, y, 4, 2, 3);
    const float drops = tiling_noise(134 + 8 * sprite, x, y, 32, 16, 2);
    set_white(channels, 0.9f + 0.15f * clumps,
              smoothstep(0.25f, 1.25f, body * (0.85f + 0.75f * clumps + 0.55f * drops)));
}
