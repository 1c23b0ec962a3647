#include "render/gl/sprite_pass.h"

#include "render/gl/bend_pass.h"
#include "render/gl/ribbed_pass.h"

static const shader fog = {"common/screen.vert", "render/fog.frag", {"DETAIL"}};
static const shader hide = {.vertex = "common/screen.vert", .fragment = "render/hide.frag"};
static const shader depth_quads = {.vertex = "common/screen.vert",
                                   .fragment = "render/depth_quads.frag"};

// Cutting the corners saves a fifth of the fill, which is worth twice the vertices only at full
// size.
static bool is_octagon(const draw_list *list, const soot_batch *batch) {
    return (batch->shading == SOOT_SMOKE || batch->shading == SOOT_FLAME) && !batch->textured &&
           !list->halves_sprites;
}

static const uniforms *use_sprite_program(painter *self, const soot_batch *batch, bool glowing,
                                          bool into_impostor) {
    static const shader sprite = {"render/sprite.vert",
                                  "render/sprite.frag",
                                  {"MIXED", "UNLIT", "SMOKE", "FLAME", "TEXTURED", "GLOWING",
                                   "OCTAGON", "ANIMATED", "BAKED", "IMPOSTOR", "COMPANIONS"}};
    const draw_list *list = self->list;
    const material_table *all = &list->materials;
    const bool mixed = batch->shading == SOOT_MIXED;
    const bool unlit = mixed || batch->shading == SOOT_UNLIT;
    const bool smoke = mixed || batch->shading == SOOT_SMOKE;
    const bool flame = mixed || batch->shading == SOOT_FLAME;
    const bool has_texture = unlit || batch->textured;
    return use(self, &sprite,
               VARIANT(mixed, unlit, smoke, flame, batch->textured, glowing || mixed,
                       is_octagon(list, batch), has_texture && all->has_animation,
                       has_texture && all->has_baked_sheets, into_impostor,
                       has_texture && all->has_companions));
}

static void use_compose_program(painter *self, bool shimmers, bool dims, bool from_front) {
    static const shader compose = {"common/screen.vert",
                                   "render/compose.frag",
                                   {"UPSAMPLE", "SHIMMER", "OUTPUT", "DIMMING", "FROM_FRONT"}};
    use(self, &compose,
        VARIANT(self->list->halves_sprites, shimmers, self->host.output, dims, from_front));
}

static void compile_for_material(painter *self, const soot_material *material) {
    const soot_batch batch = {.shading = material->shading,
                              .textured = material->shading != SOOT_UNLIT && material->texture[0]};
    use_sprite_program(self, &batch, false, false);
    if (material->shading != SOOT_UNLIT) {
        use_sprite_program(self, &(soot_batch){.shading = SOOT_MIXED}, false, false);
    }
    if (material->shading == SOOT_SMOKE) {
        use_sprite_program(self, &batch, true, false);
        use(self, &fog, VARIANT(self->list->has_detail));
    }
}

void sprites_compile(painter *self) {
    const soot_frame *frame = &self->list->shown.frame;
    const soot_batch plain = {.shading = SOOT_UNLIT};
    use_sprite_program(self, &plain, false, false);
    use(self, &depth_quads, VARIANT(0));
    ribbed_compile(self);
    for (size_t i = 0; i < frame->material_count; i++) {
        compile_for_material(self, &frame->materials[i]);
    }
    use(self, &hide, VARIANT(0));
    for (int way = 0; way < (self->list->has_detail ? 4 : 2); way++) {
        use_compose_program(self, way / 2, false, way % 2);
        use_compose_program(self, way / 2, self->host.output != OUTPUT_LIGHT, way % 2);
    }
    if (self->list->sprites.copy_count > 0) {
        use_sprite_program(self, &plain, false, true);
        impostors_compile(self);
    }
}

// An effect's materials lie side by side.
static bool has_glowing_smoke(const draw_list *list, const soot_batch *batch) {
    const soot_frame *frame = &list->shown.frame;
    if (batch->shading != SOOT_SMOKE || !frame->volumes[batch->volume].heat.cells) {
        return false;
    }
    const soot_material *each = &frame->materials[list->sprites.sprites[batch->first].material];
    const soot_id effect = each->effect;
    while (each > frame->materials && each[-1].effect == effect) {
        each--;
    }
    for (; each < frame->materials + frame->material_count && each->effect == effect; each++) {
        if (each->shading == SOOT_SMOKE && each->glow > 0) {
            return true;
        }
    }
    return false;
}

static void draw_batch(painter *self, const supplies *stock, const soot_batch *batch,
                       bool into_impostor) {
    const gl_device *gl = self->gl;
    const draw_list *list = self->list;

    const bool has_details = batch->first < list->sprites.detail_count;
    const uniforms *at =
        use_sprite_program(self, batch, has_glowing_smoke(list, batch), into_impostor);
    if (batch->volume >= 0) {
        supplies_bind_volume(self, stock, at, batch->volume);
    }
    gl->Uniform1i(at->impostors_across, list->sprites.cells_across);
    gl->Uniform1i(at->has_details, has_details);

    gl->BindVertexArray(stock->vertex_array);
    supplies_point_at_sprites(gl, stock, 0, (sprite_run){batch->first, batch->count}, has_details);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, is_octagon(list, batch) ? 8 : 4,
                            (GLsizei)batch->count);
}

static void redraw_impostors(painter *self, sprite_pass *pass, const supplies *stock) {
    const sprite_run run = self->list->sprites.redrawn;
    impostors_begin_redrawing(self, &pass->impostors);
    gl_blend(self->gl, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_batch(self, stock, &(soot_batch){run.first, run.count, SOOT_UNLIT, false, -1}, true);
    self->gl->Disable(GL_BLEND);
}

// From the front, half floats would drop the faint light of each sprite that comes late.
static const target *fit_blended(const painter *self, sprite_pass *pass, bool from_front) {
    target *chosen = from_front ? &pass->from_front : &pass->from_back;
    target_fit(self->gl, chosen,
               (target){.width = sprite_side(self, self->host.width),
                        .height = sprite_side(self, self->host.height),
                        .format = from_front ? GL_RGBA32F : GL_RGBA16F,
                        .depth_format = from_front ? GL_DEPTH_COMPONENT24 : 0});
    return chosen;
}

// Leaves the target clear and bound, and depths of its size in DEPTH_UNIT.
static void begin_blending(painter *self, sprite_pass *pass, bool from_front) {
    const gl_device *gl = self->gl;
    pass->blended = fit_blended(self, pass, from_front);
    canvas_bind_depth(gl, &self->host, DEPTH_UNIT);
    if (self->list->halves_sprites) {
        target_fit(gl, &pass->depth_quads,
                   (target){.width = pass->blended->width,
                            .height = pass->blended->height,
                            .format = GL_RGBA32F});
        target_bind(gl, &pass->depth_quads);
        use(self, &depth_quads, VARIANT(0));
        draw_over_target(self);
        texture_bind(gl, DEPTH_UNIT, GL_TEXTURE_2D, pass->depth_quads.color);
    }
    target_bind(gl, pass->blended);
    gl->ClearBufferfv(GL_COLOR, 0, (const float[4]){0, 0, 0, from_front});
    if (from_front) {
        gl->ClearBufferfv(GL_DEPTH, 0, &(float){1});
    }
}

static void close_hidden_pixels(painter *self, sprite_pass *pass, const hiding_plan *plan) {
    const gl_device *gl = self->gl;
    const float width = (float)pass->blended->width, height = (float)pass->blended->height;
    if (!pass->closing) {
        gl->GenFramebuffers(1, &pass->closing);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, pass->closing);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                             pass->blended->depth, 0);
    gl->DrawBuffers(1, &(GLenum){GL_NONE});
    gl->ReadBuffer(GL_NONE);
    texture_bind(gl, SOURCE_UNIT, GL_TEXTURE_2D, pass->blended->color);
    use(self, &hide, VARIANT(0));
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_ALWAYS);
    gl->DepthMask(GL_TRUE);
    gl->Viewport((GLint)(plan->low[0] * width), (GLint)(plan->low[1] * height),
                 (GLsizei)((plan->high[0] - plan->low[0]) * width) + 1,
                 (GLsizei)((plan->high[1] - plan->low[1]) * height) + 1);
    draw_over_target(self);

    texture_bind(gl, SOURCE_UNIT, GL_TEXTURE_2D, 0);
    gl->DepthFunc(GL_LEQUAL);
    gl->DepthMask(GL_FALSE);
    target_bind(gl, pass->blended);
}

static void draw_sprites(painter *self, const supplies *stock, const debris_pass *meshes,
                         const stream_batch *batch) {
    if (batch->sprites.shading == SOOT_RIBBED) {
        ribbed_draw(self, stock, meshes, batch, false);
    } else {
        draw_batch(self, stock, &batch->sprites, false);
    }
}

// The target's alpha is then the share that gets through. Returns how many batches it drew.
static int draw_from_front(painter *self, sprite_pass *pass, const supplies *stock,
                           const debris_pass *meshes) {
    const gl_device *gl = self->gl;
    const stream *routed = &self->list->sprites;
    const hiding_plan *plan = &stock->hiding;
    int count = 0, closed = 0;
    while (count < routed->batch_count && routed->batches[count].sprites.first < plan->reversed) {
        count++;
    }
    gl->BlendFuncSeparate(GL_DST_ALPHA, GL_ONE, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = count - 1; i >= 0; i--) {
        const soot_batch *whole = &routed->batches[i].sprites;
        for (size_t end = whole->first + whole->count; end > whole->first;) {
            if (closed < plan->closing_count && plan->closings[closed] >= end) {
                close_hidden_pixels(self, pass, plan);
                closed++;
            }
            stream_batch part = routed->batches[i];
            const size_t next = closed < plan->closing_count ? plan->closings[closed] : 0;
            part.sprites.first = next > whole->first && next < end ? next : whole->first;
            part.sprites.count = end - part.sprites.first;
            gl_switch(gl, GL_DEPTH_TEST,
                      whole->shading != SOOT_RIBBED); // A mark may lie a little behind its surface.
            draw_sprites(self, stock, meshes, &part);
            end = part.sprites.first;
        }
    }
    gl->Disable(GL_DEPTH_TEST);
    gl->DepthMask(GL_TRUE);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    return count;
}

static void draw_fog(painter *self, const supplies *stock) {
    const soot_frame *frame = &self->list->shown.frame;
    for (int i = 0; i < (int)frame->volume_count; i++) {
        const soot_volume *volume = &frame->volumes[i];
        if (volume->fog_share > 0) {
            const uniforms *at = use(self, &fog, VARIANT(self->list->has_detail));
            supplies_bind_volume(self, stock, at, i);
            set_vector(self, at->fog_albedo, volume->fog_albedo);
            self->gl->Uniform2f(at->fog_range_and_share, volume->fog_range, volume->fog_share);
            draw_over_target(self);
        }
    }
}

// On a display, each channel of the picture is dimmed by a share of its own, which takes a pass.
static void lay_over_picture(painter *self, const sprite_pass *pass, bool from_front) {
    const gl_device *gl = self->gl;
    const bool is_light = self->host.output == OUTPUT_LIGHT;
    canvas_bind_depth(gl, &self->host, DEPTH_UNIT);
    texture_bind(gl, DEPTH_QUAD_UNIT, GL_TEXTURE_2D, pass->depth_quads.color);
    texture_bind_foreign(gl, SOURCE_UNIT, pass->blended->color, self->host.smooth_sampler);
    canvas_bind(gl, &self->host);
    if (!is_light) {
        gl_blend(gl, GL_ZERO, GL_SRC_COLOR);
        use_compose_program(self, bend_has_shimmer(self), true, from_front);
        draw_over_target(self);
    }
    gl_blend(gl, GL_ONE, is_light ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
    use_compose_program(self, bend_has_shimmer(self), false, from_front);
    draw_over_target(self);
}

static bool has_any(const draw_list *list) {
    bool found = list->sprites.batch_count > 0 || list->sprites.shown_count > 0;
    for (size_t i = 0; !found && i < list->shown.frame.volume_count; i++) {
        found = list->shown.frame.volumes[i].fog_share > 0;
    }
    return found;
}

void sprites_draw(painter *self, sprite_pass *pass, const supplies *stock,
                  const debris_pass *meshes) {
    const gl_device *gl = self->gl;
    const stream *routed = &self->list->sprites;
    if (!has_any(self->list)) {
        return;
    }

    if (routed->shown_count > 0) {
        redraw_impostors(self, pass, stock);
    }

    const bool from_front = stock->hiding.reversed > 0;
    begin_blending(self, pass, from_front);
    gl_blend(gl, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    int impostors_done = 0;
    for (int i = from_front ? draw_from_front(self, pass, stock, meshes) : 0;
         i < routed->batch_count; i++) {
        const stream_batch *each = &routed->batches[i];
        impostors_draw(self, &pass->impostors, impostors_done,
                       each->impostors_before - impostors_done);
        impostors_done = each->impostors_before;
        draw_sprites(self, stock, meshes, each);
    }
    impostors_draw(self, &pass->impostors, impostors_done, routed->shown_count - impostors_done);
    draw_fog(self, stock);

    lay_over_picture(self, pass, from_front);
    gl->Disable(GL_BLEND);
}

void sprites_free(const gl_device *gl, sprite_pass *old) {
    target_free(gl, &old->from_back);
    target_free(gl, &old->from_front);
    target_free(gl, &old->depth_quads);
    gl->DeleteFramebuffers(1, &old->closing);
    impostors_free(gl, &old->impostors);
}
