// Sums an effect's glowing sprites into one light.
#include "base/blackbody.h"
#include "frame/frame.h"

// A flame's sprite shows the sheet over only part of its quad.
#define FLAME_FILL 0.6f

static float flame_radiance(const soot_material *material, float fuel) {
    return material->glow * FLAME_FILL * fuel * blackbody_brightness(material->burn_temperature);
}

// A flame counts from when it catches until it is burnt out, and gradually, or each birth and
// death would be a flash. The mean over the burn is 1.
static float alight(float fuel) {
    const float ramp = 0.25f;
    return smoothstep(0, ramp, minf(fuel, 1 - fuel)) / (1 - ramp);
}

static float hot_radiance(const soot_material *material, const soot_sprite *sprite) {
    return material->glow * blackbody_brightness(sprite->temperature);
}

float frame_radiance(const soot_material *material, const soot_sprite *sprite,
                     const soot_sprite_detail *detail) {
    return material->shading == SOOT_FLAME ? flame_radiance(material, detail->fuel)
                                           : hot_radiance(material, sprite);
}

typedef struct light_sum {
    double power, area, position[3], square, temperature;
    v3 tint; // The part of the power that is not a black body's.
    float haze;
} light_sum;

static light_sum add_layer(light_sum sum, const frame_plan *plan, const frame_layer *from,
                           v3 origin) {
    const particle_params *params = from->source->params;
    const soot_material *material = &plan->materials[from->material];

    // A flame's radiance is its fuel times one number.
    const float per_fuel = params->shading == SOOT_FLAME ? flame_radiance(material, 1) : 0;
    for (int i = 0; i < from->count; i++) {
        const soot_sprite *sprite = &from->sprites[i];
        const float area = BILLOW_COVER * sprite->size * sprite->size * sprite_alpha(sprite) *
                           (params->shading == SOOT_FLAME ? alight(from->details[i].fuel) : 1);
        const float radiance = params->shading == SOOT_FLAME ? per_fuel * from->details[i].fuel
                               : material->glow > 0          ? hot_radiance(material, sprite)
                                                             : 0;
        const float glowing = params->light * area * radiance;
        float power = glowing;
        if (params->shading == SOOT_UNLIT) {
            const v3 tint =
                v3_scale(sprite_color(sprite), params->light * area * params->brightness);
            sum.tint = v3_add(sum.tint, tint);
            power += maxf(tint.x, maxf(tint.y, tint.z));
        }

        const v3 offset = v3_sub(sprite->position, origin);
        sum.position[0] += offset.x * power;
        sum.position[1] += offset.y * power;
        sum.position[2] += offset.z * power;
        sum.square += (double)(v3_dot(offset, offset) + sprite->size * sprite->size / 8) * power;
        sum.temperature += glowing * (params->shading == SOOT_FLAME ? params->burn_temperature
                                                                    : (float)sprite->temperature);
        sum.power += power;
        sum.area += area;
    }
    sum.haze = maxf(sum.haze, params->haze);
    return sum;
}

void frame_find_light(const frame_plan *plan, int index) {
    const frame_effect *from = &plan->effects[index];
    const instance *source = from->source;
    const body *motion = source->motion;
    const v3 origin = motion ? body_pose_at(motion, frame_moment_of(plan, source)).position
                             : source->pose.position;
    light_sum sum = {0};
    for (const frame_layer *each = from->layers; each < from->layers + from->layer_count; each++) {
        if (each->source->params->light > 0) {
            sum = add_layer(sum, plan, each, origin);
        }
    }
    soot_light *light = &plan->lights[index];
    *light =
        (soot_light){.effect = from->source->id, .position = origin, .radius = 1, .haze = sum.haze};
    if (sum.power > 1e-9 * source->scale * source->scale) {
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
        const float *tint = plan->materials[from->layers->material].tint;
        const v3 hue = soot_recolor(glow, (v3){tint[0], tint[1], tint[2]});
        const v3 total = v3_add_scaled(sum.tint, hue, glowing / maxf(glow.x, glow.z));

        // Sprites hide each other, so a crowd gives no more than its outline's worth of light.
        const float outline = PI * light->radius * light->radius;
        plan->volumes[index].fire_color = v3_scale(total, 1 / (v3_largest(total) + 1e-30f));
        light->intensity = v3_scale(total, 1 / (PI * (1 + (float)sum.area / outline)));
    }
    plan->volumes[index].effect = from->source->id;
    plan->volumes[index].origin = origin;
    plan->volumes[index].fire_position = light->position;
    plan->volumes[index].fire_intensity = v3_largest(light->intensity);
    plan->volumes[index].fire_radius = light->radius;
}
