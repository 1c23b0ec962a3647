#include "render/lighting.h"

#include <string.h>

static void add_lamps(lighting *to, const soot_draw_def *def, v3 eye_for_host) {
    for (int i = 0; def->lamps && i < mini(def->lamp_count, SOOT_MAX_LIGHTS); i++) {
        const soot_lamp *lamp = &def->lamps[i];
        to->position[i] = (vector_and_number){v3_sub(lamp->position, eye_for_host), lamp->radius};
        to->color[i].vector = lamp->intensity;
        to->axis[i] = (vector_and_number){v3_unit(lamp->half_line), v3_length(lamp->half_line)};
        to->lamp_count = to->light_count = i + 1;
    }
}

static float apparent_brightness(v3 intensity, v3 offset) {
    return (intensity.x + intensity.y + intensity.z) / (v3_dot(offset, offset) + 1);
}

// A fire fades as the brightest of those left out draws level, so that the two can change places.
static void fade_weak_fires(lighting *to, float left_out) {
    float leads[SOOT_MAX_LIGHTS] = {0}, longest = 0;
    for (int i = to->lamp_count; i < to->light_count; i++) {
        leads[i] = apparent_brightness(to->color[i].vector, to->position[i].vector) - left_out;
        longest = maxf(longest, leads[i]);
    }
    const float enough = minf(0.3f * left_out, 0.5f * longest);
    for (int i = to->lamp_count; enough > 0 && i < to->light_count; i++) {
        to->color[i].vector = v3_scale(to->color[i].vector, minf(leads[i] / enough, 1));
    }
}

// When there are more fires than slots, those that look brightest from the eye are kept.
static void add_fires(lighting *to, const soot_frame *frame, v3 eye) {
    float left_out = 0;
    for (size_t index = 0; index < frame->light_count; index++) {
        const soot_light *fire = &frame->lights[index];
        const v3 offset = v3_sub(fire->position, eye);
        int slot = to->light_count < SOOT_MAX_LIGHTS ? to->light_count++ : -1;
        float dimmest = slot < 0 ? apparent_brightness(fire->intensity, offset) : 0;
        for (int i = to->lamp_count; i < to->light_count; i++) {
            const float other = apparent_brightness(to->color[i].vector, to->position[i].vector);
            if (other < dimmest) {
                dimmest = other;
                slot = i;
            }
        }
        left_out = maxf(left_out, dimmest);
        if (slot >= 0) {
            to->position[slot] = (vector_and_number){offset, fire->radius};
            to->color[slot].vector = fire->intensity;
        }
    }
    fade_weak_fires(to, left_out);
}

// The smoke that looks largest from the eye shades by its own grid.
static void add_smoke(lighting *to, const soot_frame *frame, v3 eye) {
    float largest = 0;
    to->smoke_volume = -1;
    for (size_t i = 0; i < frame->volume_count; i++) {
        const soot_volume *volume = &frame->volumes[i];
        const v3 sides = grid_size(&volume->light);
        const float size =
            (sides.x + sides.y + sides.z) / (v3_length(v3_sub(volume->origin, eye)) + 1);
        if (volume->light.cells && size > largest) {
            largest = size;
            to->smoke_volume = (int32_t)i;
            to->smoke_corner = v3_sub(volume->light.corner, eye);
            to->smoke_size = sides;
        }
    }
}

// Drawing alone must give the same picture as in a range, so the choice can have no memory. A
// shadow therefore fades as its light falls behind the brightest, or as the next in line draws
// level.
static void choose_shadows(lighting *to) {
    float ranks[SOOT_MAX_LIGHTS + SHADOWED_LIGHTS + 1] = {0}, own[SOOT_MAX_LIGHTS] = {0};
    for (int i = 0; i < to->light_count; i++) {
        // Lamps that are alike must not tie. A strip has no one point to cast from.
        const float order = i < to->lamp_count ? 1 - 0.03f * (float)i : 1;
        const bool is_strip = to->axis[i].number > to->position[i].number;
        own[i] =
            is_strip ? 0 : order * apparent_brightness(to->color[i].vector, to->position[i].vector);
        int place = i;
        for (; place > 0 && ranks[place - 1] < own[i]; place--) {
            ranks[place] = ranks[place - 1];
        }
        ranks[place] = own[i];
    }
    for (int i = 0, maps = 0; i < to->light_count; i++) {
        const float lead = own[i] / (ranks[SHADOWED_LIGHTS] + 1e-30f);
        if (lead > 1 && own[i] > 0.5f * ranks[0] && maps < SHADOWED_LIGHTS) {
            // A fire is wide, and some of it always shows round an edge.
            const float fullest = i < to->lamp_count ? 1 : 0.88f;
            to->shadow[maps].strength = fullest * smoothstep(0.5f, 0.9f, own[i] / ranks[0]) *
                                        smoothstep(1, i < to->lamp_count ? 1.03f : 1.15f, lead);
            to->shadow[maps].light = (float)i;
            to->shadow_source[maps++] = (vector_and_number){
                to->position[i].vector, maxf(1.3f * to->position[i].number, 0.01f)};
        }
    }
}

// It has no far plane.
void lighting_look_from(const lighting *lights, int map, int face, float matrix[16]) {
    const int ahead = face / 2;
    const float side = face % 2 ? -1.0f : 1.0f;
    memset(matrix, 0, sizeof(float[16]));
    matrix[4 * ((ahead + 1) % 3) + 0] = -side / CUBE_OVERLAP;
    matrix[4 * ((ahead + 2) % 3) + 1] = 1 / CUBE_OVERLAP;
    matrix[4 * ahead + 2] = matrix[4 * ahead + 3] = side;
    matrix[14] = -2 * lights->shadow_source[map].number;
    matrix_move_origin(matrix, v3_scale(lights->shadow_source[map].vector, -1));
}

void lighting_look_at_body(const lighting *lights, int head, int light, float matrix[16]) {
    for (int i = 0; i < 16; i++) {
        matrix[i] = lights->hair_views[head][light][i] / (i % 4 == 2 ? BODY_REACH : 1);
    }
}

static v3 toward_hair_light(const lighting *from, int light, v3 head) {
    if (light == 0) {
        return from->sun;
    }
    const vector_and_number axis = from->axis[light - 1];
    const v3 offset = v3_sub(from->position[light - 1].vector, head);
    return v3_unit(v3_add_scaled(offset, axis.vector,
                                 -clampf(v3_dot(offset, axis.vector), -axis.number, axis.number)));
}

// From -1 to 1 across the sphere; z grows away from the light.
static void look_at_hair(float matrix[16], v3 toward, vector_and_number sphere) {
    const v3 across =
        v3_unit(v3_cross(toward, fabsf(toward.y) < 0.9f ? (v3){0, 1, 0} : (v3){1, 0, 0}));
    const v3 rows[3] = {across, v3_cross(toward, across), v3_scale(toward, -1)};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix[4 * column + row] = v3_axis(rows[row], column) / sphere.number;
        }
    }
    matrix[15] = 1;
    matrix_move_origin(matrix, v3_scale(sphere.vector, -1));
}

static float apparent_size(vector_and_number sphere) {
    return sphere.number / (v3_length(sphere.vector) + sphere.number);
}

// A head is all the hair of one effect. Those that look largest are kept.
static void add_head(lighting *to, soot_id effect, bounds box, v3 eye) {
    const vector_and_number sphere = {v3_sub(v3_lerp(box.low, box.high, 0.5f), eye),
                                      0.5f * v3_length(v3_sub(box.high, box.low)) + 1e-6f};
    int slot = to->head_count < MAX_HEADS ? to->head_count++ : -1;
    float smallest = slot < 0 ? apparent_size(sphere) : 0;
    for (int i = 0; i < to->head_count; i++) {
        if (apparent_size(to->heads[i]) < smallest) {
            smallest = apparent_size(to->heads[i]);
            slot = i;
        }
    }
    if (slot >= 0) {
        to->heads[slot] = sphere;
        to->head_effects[slot] = effect;
    }
}

static void add_hair(lighting *to, const soot_frame *frame, v3 eye, bool has_shadows) {
    bounds box = bounds_empty();
    for (size_t i = 0; i < frame->hair_count; i++) {
        const soot_hair_batch *batch = &frame->hair[i];
        if (batch->wisp_count > 0) {
            box =
                bounds_union(box, bounds_grown((bounds){batch->low, batch->high}, batch->spacing));
        }
        const bool is_last = i + 1 == frame->hair_count || batch[1].effect != batch->effect;
        if (is_last && box.low.x <= box.high.x) {
            add_head(to, batch->effect, box, eye);
            box = bounds_empty();
        }
    }
    to->hair_light_count =
        has_shadows && to->head_count > 0 ? mini(1 + to->light_count, HAIR_LIGHTS) : 0;
    for (int head = 0; head < to->head_count; head++) {
        for (int light = 0; light < to->hair_light_count; light++) {
            look_at_hair(to->hair_views[head][light],
                         toward_hair_light(to, light, to->heads[head].vector), to->heads[head]);
        }
    }
}

int lighting_head_of(const lighting *lights, const soot_hair_batch *batch) {
    int head = lights->head_count - 1;
    while (head >= 0 && lights->head_effects[head] != batch->effect) {
        head--;
    }
    return head;
}

lighting lighting_of(const shown_frame *shown) {
    const soot_frame *frame = &shown->frame;
    const soot_draw_def *def = &shown->def;
    const lens *camera = &shown->camera;
    lighting made = {.sun = v3_unit(def->sun)};
    add_lamps(&made, def, camera->eye_for_host);
    add_fires(&made, frame, camera->eye);
    if (shown->has_casters && def->quality != SOOT_QUALITY_LOW) {
        choose_shadows(&made);
    }
    add_smoke(&made, frame, camera->eye);
    add_hair(&made, frame, camera->eye, def->quality != SOOT_QUALITY_LOW);
    return made;
}

lighting lighting_for_host(const lighting *from_eye, const lens *camera) {
    const v3 eye = camera->eye_for_host;
    lighting moved = *from_eye;
    moved.smoke_corner = v3_add(moved.smoke_corner, eye);
    moved.smoke_map_centre = v3_add(moved.smoke_map_centre, eye);
    for (int i = 0; i < moved.light_count; i++) {
        moved.position[i].vector = v3_add(moved.position[i].vector, eye);
    }
    for (int map = 0; map < SHADOWED_LIGHTS; map++) {
        moved.shadow_source[map].vector = v3_add(moved.shadow_source[map].vector, eye);
    }
    for (int head = 0; head < moved.head_count; head++) {
        moved.heads[head].vector = v3_add(moved.heads[head].vector, eye);
        for (int i = 0; i < moved.hair_light_count; i++) {
            matrix_move_origin(moved.hair_views[head][i], v3_scale(eye, -1));
        }
    }
    return moved;
}

heat_haze heat_haze_of(const soot_frame *frame, const lens *camera) {
    heat_haze best = {0};
    for (size_t i = 0; i < frame->light_count; i++) {
        const soot_light *fire = &frame->lights[i];
        const v3 offset =
            v3_sub(v3_add(fire->position, (v3){0, 1.2f * fire->radius, 0}), camera->eye);
        const float depth = v3_dot(offset, camera->forward);
        if (depth < fire->radius) {
            continue;
        }
        const heat_haze haze = {
            .x = lens_place(camera, 0, v3_dot(offset, camera->right), depth),
            .y = lens_place(camera, 1, v3_dot(offset, camera->up), depth),
            .radius = fire->radius / fabsf(camera->start[1] + depth * camera->slope[1]),
            .depth = depth - fire->radius,
            .strength =
                fire->haze *
                smoothstep(0, 0.3f, v3_largest(fire->intensity) / (fire->radius * fire->radius)),
        };
        best = haze.radius * haze.strength > best.radius * best.strength ? haze : best;
    }
    return best;
}
