// The answers to hair that is finer than a pixel, from none at all to sorted transparency.
#include "render/gl/hair_parts.h"

enum {
    SAMPLES = 4,
    PEELS = 8 // The nearest fragments of each pixel, which are put in order.
};

static void blend_over(const gl_device *gl) {
    gl_blend(gl, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_directly(painter *self, const hair_pass *pass, const gpu_hair *layer,
                          segment_draw how) {
    canvas_bind(self->gl, &self->host);
    test_depth(self);
    if (how.soft) {
        self->gl->DepthMask(GL_FALSE);
        blend_over(self->gl);
    }
    how.width = self->host.width;
    how.height = self->host.height;
    hair_draw_segments(self, pass, layer, how);
}

static void begin_apart(const painter *self, target *made, int scale, int samples) {
    target_fit(self->gl, made,
               (target){.width = scale * self->host.width,
                        .height = scale * self->host.height,
                        .format = GL_RGBA16F,
                        .depth_format = GL_DEPTH_COMPONENT24,
                        .samples = samples});
    target_clear(self->gl, made, self->host.farthest);
}

static void draw_apart(painter *self, const hair_pass *pass, const gpu_hair *layer,
                       const target *into, segment_draw how) {
    how.apart = true;
    how.width = into->width;
    how.height = into->height;
    hair_draw_segments(self, pass, layer, how);
}

// Into the bound target, with the blending that is set.
static void compose(painter *self, const target *from, bool blurred) {
    static const shader composing = {"common/screen.vert", "render/hair_compose.frag", {"BLURRED"}};
    self->gl->Disable(GL_DEPTH_TEST);
    use(self, &composing, VARIANT(blurred));
    texture_bind(self->gl, SOURCE_UNIT, GL_TEXTURE_2D, from->color);
    draw_over_target(self);
}

// Leaves it bound and clear, with depths that reach a pixel under the edges of the host's solids.
static void begin_sheet(painter *self, hair_pass *pass) {
    static const shader backdrop = {.vertex = "common/screen.vert",
                                    .fragment = "render/hair_backdrop.frag"};
    const gl_device *gl = self->gl;
    target wanted = {.width = self->host.width, .height = self->host.height, .format = GL_R16F};
    canvas_bind_depth(gl, &self->host, DEPTH_UNIT);
    target_fit(gl, &pass->sheet_depths, wanted);
    wanted.format = GL_RGBA16F;
    wanted.depth_format = GL_DEPTH_COMPONENT32F;
    target_fit(gl, &pass->sheet, wanted);
    target_bind(gl, &pass->sheet);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D,
                             pass->sheet_depths.color, 0);

    gl->DrawBuffers(1, &(GLenum){GL_NONE});
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_ALWAYS);
    use(self, &backdrop, VARIANT(0));
    draw_over_target(self);
    gl->DrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    for (int i = 0; i < 2; i++) {
        gl->ClearBufferfv(GL_COLOR, i, (const float[4]){0});
    }
}

// Ribbons smooth their own edges, so they are blended once a pixel, not once a sample.
static void draw_as_sheet(painter *self, hair_pass *pass, const gpu_hair *layer) {
    static const shader sheet = {
        "common/screen.vert", "render/hair_sheet.frag", {HAIR_LIGHT_OPTIONS}};
    const gl_device *gl = self->gl;
    begin_sheet(self, pass);
    test_depth(self);
    gl->DepthMask(GL_FALSE);
    blend_over(gl);
    hair_draw_segments(self, pass, layer,
                       (segment_draw){.sorted = true,
                                      .soft = true,
                                      .measured = true,
                                      .width = self->host.width,
                                      .height = self->host.height});

    canvas_bind(gl, &self->host);
    hair_use_lighting(self, layer, &sheet, 0);
    texture_bind(gl, SOURCE_UNIT, GL_TEXTURE_2D, pass->sheet.color);
    texture_bind(gl, HAIR_COLOR_UNIT, GL_TEXTURE_2D, pass->sheet_depths.color);
    draw_over_target(self);
}

// Solid hair, smoothed afterward: by samples, by size, or by a blur.
static void draw_smoothed(painter *self, hair_pass *pass, const gpu_hair *layer) {
    const gl_device *gl = self->gl;
    const soot_hair_technique technique = layer->plan->batch->technique;
    const bool blurred = technique == SOOT_HAIR_BLURRED;
    const bool doubled = technique == SOOT_HAIR_SUPERSAMPLED &&
                         2 * maxi(self->host.width, self->host.height) <= gl->can.max_side;
    const target *drawn = &pass->apart[0];
    canvas_bind_depth(gl, &self->host, DEPTH_UNIT);
    begin_apart(self, &pass->apart[0], doubled ? 2 : 1,
                technique == SOOT_HAIR_MSAA ? samples_available(gl, SAMPLES) : 0);
    test_depth(self);
    draw_apart(self, pass, layer, drawn, (segment_draw){.lines = blurred, .directions = blurred});
    if (technique == SOOT_HAIR_MSAA) {
        begin_apart(self, &pass->gathered, 1, 0);
        target_copy(gl, drawn, &pass->gathered, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        drawn = &pass->gathered;
    }
    blend_over(gl);
    canvas_bind(gl, &self->host);
    compose(self, drawn, blurred);
}

// As in TressFX, the nearest fragments are put in order and the rest are blended as they come. Each
// pass peels off the next nearest, and slips it under those so far.
static void draw_peeled(painter *self, hair_pass *pass, const gpu_hair *layer) {
    const gl_device *gl = self->gl;
    canvas_bind_depth(gl, &self->host, DEPTH_UNIT);
    begin_apart(self, &pass->gathered, 1, 0);
    for (int peel = 0; peel <= PEELS; peel++) {
        target *into = &pass->apart[peel % 2];
        begin_apart(self, into, 1, 0);
        if (peel < PEELS) {
            gl->Disable(GL_BLEND);
            test_depth(self);
        } else {
            blend_over(gl);
        }
        texture_bind(gl, SOURCE_UNIT, GL_TEXTURE_2D,
                     peel > 0 ? pass->apart[1 - peel % 2].depth : 0);
        draw_apart(self, pass, layer, into, (segment_draw){.soft = true, .peeled = peel > 0});

        gl_blend(gl, GL_ONE_MINUS_DST_ALPHA, GL_ONE);
        target_bind(gl, &pass->gathered);
        compose(self, into, false);
    }
    blend_over(gl);
    canvas_bind(gl, &self->host);
    compose(self, &pass->gathered, false);
}

static void draw_cards(painter *self, const gpu_hair *layer, const supplies *stock) {
    static const shader card = {
        "render/hair_card.vert", "render/hair_card.frag", {HAIR_LIGHT_OPTIONS, "CARD_PASS"}};
    enum {
        SOLID,
        SPECULAR,
        FRINGE
    };
    const gl_device *gl = self->gl;
    const GLenum nearer = self->list->shown.camera.is_reversed ? GL_GREATER : GL_LESS;
    canvas_bind(gl, &self->host);
    gl->Enable(GL_DEPTH_TEST);
    texture_bind(gl, SURFACE_UNIT, GL_TEXTURE_2D, stock->hair_cards);
    for (int card_pass = SOLID; card_pass <= FRINGE; card_pass++) {
        hair_use_lighting(self, layer, &card, (uint8_t)card_pass);
        gl->DepthFunc(card_pass == SPECULAR ? GL_EQUAL : nearer);
        gl->DepthMask(card_pass == SOLID);
        if (card_pass != SOLID) {
            blend_over(gl);
        }
        gl->BindVertexArray(self->empty_vertex_array);
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * layer->plan->batch->points,
                                layer->plan->batch->wisp_count);
    }
}

void hair_draw_by_technique(painter *self, hair_pass *pass, const gpu_hair *layer,
                            const supplies *stock) {
    switch (layer->plan->batch->technique) {
    case SOOT_HAIR_RIBBONS:
        if (self->host.is_multisampled) {
            draw_as_sheet(self, pass, layer);
        } else {
            draw_directly(self, pass, layer, (segment_draw){.sorted = true, .soft = true});
        }
        break;
    case SOOT_HAIR_LINES:
        draw_directly(self, pass, layer, (segment_draw){.lines = true});
        break;
    case SOOT_HAIR_PEELED:
        draw_peeled(self, pass, layer);
        break;
    case SOOT_HAIR_CARDS:
        draw_cards(self, layer, stock);
        break;
    default:
        draw_smoothed(self, pass, layer);
    }
    self->gl->DepthMask(GL_TRUE);
    self->gl->Disable(GL_DEPTH_TEST);
    self->gl->Disable(GL_BLEND);
}
