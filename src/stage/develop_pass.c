// From light to a picture: bloom, heat haze and tone mapping.
#include "stage/passes.h"

const uint32_t overdraw_colors[OVERDRAW_COLOR_COUNT] = {0x24308cff, 0x2068d0ff, 0x18a8c0ff,
                                                        0x30b858ff, 0xc8d828ff, 0xf89818ff,
                                                        0xe03020ff, 0xe860c8ff, 0xffffffff};

static void blur_into(renderer *drawer, const target *from, const target *to, float reach) {
    target_bind(to);
    texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, from->color);
    glUniform2f(uniform(&drawer->programs, "reach"), reach / (float)from->width,
                reach / (float)from->height);
    draw_over_target(drawer);
}

// Leaves in the first level the sum of all the levels.
static void draw_bloom(renderer *drawer) {
    program_use(&drawer->programs, "screen.vert", "bloom.frag", "FIRST=1");
    blur_into(drawer, &drawer->stage, &drawer->bloom[0], 1);
    program_use(&drawer->programs, "screen.vert", "bloom.frag", "FIRST=0");
    for (int level = 1; level < BLOOM_LEVELS; level++) {
        blur_into(drawer, &drawer->bloom[level - 1], &drawer->bloom[level], 1);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int level = BLOOM_LEVELS - 1; level > 0; level--) {
        blur_into(drawer, &drawer->bloom[level], &drawer->bloom[level - 1], 0.6f);
    }
    glDisable(GL_BLEND);
}

typedef struct heat_haze {
    float x, y, radius, strength;
} heat_haze;

// The hot air above the fire that looks largest.
static heat_haze find_haze(const shot *picture) {
    const soot_view *view = &picture->view;
    heat_haze best = {0};
    for (size_t i = 0; i < picture->frame.light_count; i++) {
        const soot_light *fire = &picture->frame.lights[i];
        const v3 offset =
            v3_sub(v3_add(fire->position, (v3){0, 1.2f * fire->radius, 0}), view->eye);
        const float depth = v3_dot(offset, view->forward);
        if (depth < fire->radius) {
            continue;
        }
        const heat_haze haze = {
            .x = 0.5f + 0.5f * v3_dot(offset, v3_cross(view->forward, view->up)) /
                            (depth * view->tan_half_fov[0]),
            .y = 0.5f + 0.5f * v3_dot(offset, view->up) / (depth * view->tan_half_fov[1]),
            .radius = fire->radius / (depth * view->tan_half_fov[1]),
            .strength =
                fire->haze *
                smoothstep(0, 0.3f, v3_largest(fire->intensity) / (fire->radius * fire->radius)),
        };
        best = haze.radius * haze.strength > best.radius * best.strength ? haze : best;
    }
    return best;
}

// The passes that are measurements get no glare and no tone curve.
static void draw_measurement(renderer *drawer) {
    float colors[OVERDRAW_COLOR_COUNT][3];
    for (int i = 0; i < OVERDRAW_COLOR_COUNT; i++) {
        for (int c = 0; c < 3; c++) {
            colors[i][c] = (float)(overdraw_colors[i] >> (24 - 8 * c) & 255U) / 255;
        }
    }

    target_bind(&drawer->output);
    program_use(&drawer->programs, "screen.vert", "measurement.frag", "COLOR_COUNT=%d",
                OVERDRAW_COLOR_COUNT);
    glUniform3fv(uniform(&drawer->programs, "overdraw_colors"), OVERDRAW_COLOR_COUNT, colors[0]);
    texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, drawer->stage.color);
    draw_over_target(drawer);
}

static void use_develop_program(renderer *drawer, const stage_params *stage, bool has_haze) {
    program_use(&drawer->programs, "screen.vert", "develop.frag",
                "FILMIC=%d BLACK_HOT=%d UPSAMPLE=%d HAZE=%d", stage->tone_map == TONE_FILMIC,
                stage->view == VIEW_BLACK_HOT, drawer->sprites_halved, has_haze);
}

void develop_compile(renderer *drawer, const shot *picture) {
    use_develop_program(drawer, picture->scene->stage, false);
    use_develop_program(drawer, picture->scene->stage, drawer->settings.detail);
}

void develop_draw(renderer *drawer, const shot *picture) {
    const stage_params *stage = picture->scene->stage;
    texture_bind(SPRITE_UNIT, GL_TEXTURE_2D, drawer->sprites.color);
    if (picture->pass != PASS_PICTURE) {
        draw_measurement(drawer);
        return;
    }
    draw_bloom(drawer);

    const heat_haze haze = drawer->settings.detail ? find_haze(picture) : (heat_haze){0};
    const bool enlarged = drawer->settings.stage_divisor > 1;
    target_bind(enlarged ? &drawer->developed : &drawer->output);
    use_develop_program(drawer, stage, haze.strength > 0);
    texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, drawer->stage.color);
    texture_bind(BLOOM_UNIT, GL_TEXTURE_2D, drawer->bloom[0].color);
    texture_bind(DEPTH_UNIT, GL_TEXTURE_2D, drawer->stage.depth);
    texture_bind(DEPTH_QUAD_UNIT, GL_TEXTURE_2D, drawer->depth_quads.color);
    const float exposure = stage->view == VIEW_VISIBLE ? stage->exposure : 1;
    glUniform2f(uniform(&drawer->programs, "bloom_mix"), exposure * (1 - stage->bloom),
                exposure * stage->bloom / BLOOM_LEVELS);
    glUniform4f(uniform(&drawer->programs, "haze"), haze.x, haze.y, haze.radius, haze.strength);
    draw_over_target(drawer);

    if (enlarged) {
        target_copy(&drawer->developed, &drawer->output, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        target_bind(&drawer->output);
    }
}
