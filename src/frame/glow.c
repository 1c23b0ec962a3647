// Sums an effect's glowing sprites into one light.
#include "base/blackbody.h"
#include "frame/frame.h"

// A flame's sprite shows the sheet over only part of its quad.
#define FLAME_FILL 0.6f

float frame_radiance(const particle_params *params, const soot_sprite *sprite,
                     const soot_sprite_detail *detail) {
    if (params->shading == SOOT_FLAME) {
        return params->glow * FLAME_FILL * detail->fuel *
               blackbody_brightness(params->burn_temperature);
    }
    return params->glow * blackbody_brightness(sprite->temperature);
}

typedef struct light_sum {
    double power, area, position[3], square, temperature;
    v3 tint; // The part of the power that is not a black body's.
    float haze;
} light_sum;

static void add_layer(light_sum *sum, const frame_plan *plan, const frame_layer *from, v3 origin) {
    const particle_params *params = from->source->params;
    for (size_t i = from->first; i < from->first + from->count; i++) {
        const soot_sprite *sprite = &plan->staged[i];
        const float area = BILLOW_COVER * sprite->size * sprite->size * sprite_alpha(sprite);
        const float glowing =
            params->light * area * frame_radiance(params, sprite, &plan->staged_details[i]);
        float power = glowing;
        if (params->shading == SOOT_UNLIT) {
            const v3 tint =
                v3_scale(sprite_color(sprite), params->light * area * params->brightness);
            sum->tint = v3_add(sum->tint, tint);
            power += maxf(tint.x, maxf(tint.y, tint.z));
        }

        const v3 offset = v3_sub(sprite->position, origin);
        for (int axis = 0; axis < 3; axis++) {
            sum->position[axis] += (double)v3_axis(offset, axis) * power;
        }
        sum->square += (double)(v3_dot(offset, offset) + sprite->size * sprite->size / 8) * power;
        sum->temperature += glowing * (params->shading == SOOT_FLAME ? params->burn_temperature
                                                                     : (float)sprite->temperature);
        sum->power += power;
        sum->area += area;
    }
    sum->haze = maxf(sum->haze, params->haze);
}

void frame_find_light(const frame_plan *plan, int index) {
    const frame_effect *from = &plan->effects[index];
    const body *motion = &from->source->motion;
    const v3 origin = v3_lerp(motion->from.origin, motion->to.origin, plan->moment);
    light_sum sum = {0};
    for (int i = from->first_layer; i < from->first_layer + from->layer_count; i++) {
        if (plan->layers[i].source->params->light > 0) {
            add_layer(&sum, plan, &plan->layers[i], origin);
        }
    }
    soot_light *light = &plan->lights[index];
    *light =
        (soot_light){.effect = from->source->id, .position = origin, .radius = 1, .haze = sum.haze};
    if (sum.power > 1e-9) {
        const v3 centre = {(float)(sum.position[0] / sum.power),
                           (float)(sum.position[1] / sum.power),
                           (float)(sum.position[2] / sum.power)};
        light->position = v3_add(origin, centre);
        light->radius =
            sqrtf(maxf((float)(sum.square / sum.power) - v3_dot(centre, centre), 1e-6f));

        const float glowing =
            maxf((float)sum.power - maxf(sum.tint.x, maxf(sum.tint.y, sum.tint.z)), 1e-12f);

        // Most of a fire's light comes from spots well above its mean temperature.
        const v3 glow = soot_glow(clampf(1.25f * (float)sum.temperature / glowing, 1400, 10000));
        const v3 total = v3_add_scaled(sum.tint, glow, glowing / maxf(glow.x, glow.z));

        // Sprites hide each other, so a crowd gives no more than its outline's worth of light.
        const float outline = PI * light->radius * light->radius;
        plan->volumes[index].fire_color =
            v3_scale(total, 1 / maxf(total.x, maxf(total.y, total.z)));
        light->intensity = v3_scale(total, 1 / (PI * (1 + (float)sum.area / outline)));
    }
    plan->volumes[index].effect = from->source->id;
    plan->volumes[index].origin = origin;
    plan->volumes[index].fire_position = light->position;
}
