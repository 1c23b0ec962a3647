// What the bust's head and torso are sculpted with: signed distances, in centimetres.
#ifndef TOOLS_MODELS_SCULPT_H
#define TOOLS_MODELS_SCULPT_H

#include "base/noise.h"
#include "tools/models/models.h"

#define METRES 0.01f

#define MARBLE \
    ((finish){.color = {0.66f, 0.645f, 0.61f}, .gloss = 0.34f, .warmth = 0.12f, .softness = 0.12f})

static inline float smooth_union(float a, float b, float blend) {
    const float overlap = maxf(blend - fabsf(a - b), 0) / blend;
    return minf(a, b) - overlap * overlap * blend / 4;
}

static inline float ellipsoid(v3 point, v3 centre, v3 radii) {
    const v3 scaled = v3_mul(v3_sub(point, centre), (v3){1 / radii.x, 1 / radii.y, 1 / radii.z});
    return (v3_length(scaled) - 1) * minf(radii.x, minf(radii.y, radii.z));
}

static inline float capsule(v3 point, v3 from, v3 to, float radius) {
    const v3 line = v3_sub(to, from);
    const float along = clampf(v3_dot(v3_sub(point, from), line) / v3_dot(line, line), 0, 1);
    return v3_length(v3_sub(point, v3_add_scaled(from, line, along))) - radius;
}

// Grey veins run through the stone, among faint clouds.
static inline v3 veined(v3 tone, v3 point) {
    const v3 at = v3_add(point, v3_all(100));
    const float cloud = noise_space(1, v3_scale(at, 0.17f), 256) +
                        0.4f * noise_space(2, v3_scale(at, 0.6f), 256) +
                        0.15f * noise_space(3, v3_scale(at, 1.7f), 256);
    const float vein =
        fabsf(sin_turns(0.028f * (at.x + 0.8f * at.y + 0.5f * at.z) + 0.16f * cloud));
    return v3_scale(tone, 1 + 0.05f * cloud - 0.17f * expf(-7 * vein));
}

#endif
