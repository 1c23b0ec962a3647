// The answers to hair that is finer than a pixel, from none at all to sorted transparency.
#include "render/hair.h"

#include <stdio.h>

enum {
    SAMPLES = 4,
    PEELS = 8 // The nearest fragments of each pixel, which are put in order.
};

static void blend_over(void) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_directly(renderer *drawer, const gpu_hair *layer, const target *stage,
                          segment_draw how) {
    target_bind(stage);
    glEnable(GL_DEPTH_TEST);
    if (how.soft) {
        glDepthMask(GL_FALSE);
        blend_over();
    }
    hair_draw_segments(drawer, layer, how, stage->width, stage->height);
}

static void begin_apart(target *made, const target *stage, int scale, int samples) {
    target_fit(made, (target){.width = scale * stage->width,
                              .height = scale * stage->height,
                              .format = GL_RGBA16F,
                              .has_depth = true,
                              .samples = samples});
    target_bind(made);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_apart(renderer *drawer, const gpu_hair *layer, const target *into,
                       segment_draw how) {
    how.apart = true;
    texture_bind(DEPTH_UNIT, GL_TEXTURE_2D, drawer->stage.depth);
    hair_draw_segments(drawer, layer, how, into->width, into->height);
}

// With the blending that is set.
static void compose(renderer *drawer, const target *from, const target *onto, bool blurred) {
    target_bind(onto);
    glDisable(GL_DEPTH_TEST);
    program_use(&drawer->programs, "screen.vert", "hair_compose.frag", "BLURRED=%d", blurred);
    texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, from->color);
    draw_over_target(drawer);
}

// Solid hair, smoothed afterward: by samples, by size, or by a blur.
static void draw_smoothed(renderer *drawer, const gpu_hair *layer, const target *stage) {
    hair_pass *pass = drawer->hair;
    const soot_hair_technique technique = layer->batch->technique;
    const bool blurred = technique == SOOT_HAIR_BLURRED;
    const target *drawn = &pass->apart[0];
    begin_apart(&pass->apart[0], stage, technique == SOOT_HAIR_SUPERSAMPLED ? 2 : 1,
                technique == SOOT_HAIR_MSAA ? samples_available(SAMPLES) : 0);
    glEnable(GL_DEPTH_TEST);
    draw_apart(drawer, layer, drawn, (segment_draw){.lines = blurred, .directions = blurred});
    if (technique == SOOT_HAIR_MSAA) {
        begin_apart(&pass->gathered, stage, 1, 0);
        target_copy(drawn, &pass->gathered, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        drawn = &pass->gathered;
    }
    blend_over();
    compose(drawer, drawn, stage, blurred);
}

// As in TressFX, the nearest fragments are put in order and the rest are blended as they come. Each
// pass peels off the next nearest, and slips it under those so far.
static void draw_peeled(renderer *drawer, const gpu_hair *layer, const target *stage) {
    hair_pass *pass = drawer->hair;
    begin_apart(&pass->gathered, stage, 1, 0);
    for (int peel = 0; peel <= PEELS; peel++) {
        target *into = &pass->apart[peel % 2];
        begin_apart(into, stage, 1, 0);
        if (peel < PEELS) {
            glDisable(GL_BLEND);
            glEnable(GL_DEPTH_TEST);
        } else {
            blend_over();
        }
        texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, peel > 0 ? pass->apart[1 - peel % 2].depth : 0);
        draw_apart(drawer, layer, into, (segment_draw){.soft = true, .peeled = peel > 0});

        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
        compose(drawer, into, &pass->gathered, false);
    }
    blend_over();
    compose(drawer, &pass->gathered, stage, false);
}

static void draw_cards(renderer *drawer, const gpu_hair *layer, const target *stage) {
    enum {
        SOLID,
        SPECULAR,
        FRINGE,
        CARD_PASSES
    };
    static const GLenum depth_tests[CARD_PASSES] = {GL_LESS, GL_EQUAL, GL_LESS};
    hair_pass *pass = drawer->hair;
    image picture;
    if (!pass->card_texture &&
        image_load(BUILTIN "sprites/hair_cards.png", &picture, &drawer->programs.problem)) {
        pass->card_texture = texture_from_image(&picture, GL_CLAMP_TO_EDGE);
        image_free(&picture);
    }

    target_bind(stage);
    glEnable(GL_DEPTH_TEST);
    for (int card_pass = SOLID; card_pass < CARD_PASSES; card_pass++) {
        char defines[64];
        snprintf(defines, sizeof defines, "SOLID=%d SPECULAR=%d FRINGE=%d CARD_PASS=%d", SOLID,
                 SPECULAR, FRINGE, card_pass);
        hair_use_lighting(drawer, layer, "hair_card.vert", "hair_card.frag", defines);
        texture_bind(SURFACE_UNIT, GL_TEXTURE_2D, pass->card_texture);
        glDepthFunc(depth_tests[card_pass]);
        glDepthMask(card_pass == SOLID);
        if (card_pass != SOLID) {
            blend_over();
        }
        glBindVertexArray(drawer->empty_vertex_array);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * layer->batch->points,
                              layer->batch->wisp_count);
    }
    glDepthFunc(GL_LEQUAL);
}

void hair_draw_by_technique(renderer *drawer, const gpu_hair *layer, const target *stage) {
    switch (layer->batch->technique) {
    case SOOT_HAIR_RIBBONS:
        draw_directly(drawer, layer, stage, (segment_draw){.sorted = true, .soft = true});
        break;
    case SOOT_HAIR_LINES:
        draw_directly(drawer, layer, stage, (segment_draw){.lines = true});
        break;
    case SOOT_HAIR_PEELED:
        draw_peeled(drawer, layer, stage);
        break;
    case SOOT_HAIR_CARDS:
        draw_cards(drawer, layer, stage);
        break;
    default:
        draw_smoothed(drawer, layer, stage);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
}
