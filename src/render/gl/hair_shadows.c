// Draws the deep opacity maps that shaders/render/lighting.glsl reads.
#include "render/gl/hair_parts.h"

#define BODY_REACH 256.0f // As SOOT_BODY_REACH there.

enum {
    MAP_SIDE = 512,
    THINNING = 4 // One hair in this many is drawn, that much wider.
};

static void begin_map(const gl_device *gl, target *map, GLenum format) {
    target_fit(gl, map,
               (target){.width = HAIR_LIGHTS * MAP_SIDE,
                        .height = MAP_SIDE,
                        .format = format,
                        .depth_format = format ? 0 : GL_DEPTH_COMPONENT24});
    target_clear(gl, map, 1);
}

static void draw_hair_for_each_light(painter *self, const hair_pass *pass, bool depth_only) {
    for (int light = 0; light < self->list->lights.hair_light_count; light++) {
        self->gl->Viewport(light * MAP_SIDE, 0, MAP_SIDE, MAP_SIDE);
        for (const gpu_hair *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
            const segment_draw how = {.hairs_per_piece =
                                          (layer->hairs_per_wisp + THINNING - 1) / THINNING,
                                      .light = light,
                                      .from_light = true,
                                      .depth_only = depth_only,
                                      .width = MAP_SIDE,
                                      .height = MAP_SIDE};
            hair_draw_segments(self, pass, layer, how);
        }
    }
}

static void draw_skin(painter *self, const hair_pass *pass, int light) {
    static const shader skin = {.vertex = "common/screen.vert",
                                .fragment = "render/hair_skin.frag"};
    for (const gpu_hair *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
        const uniforms *at = use(self, &skin, VARIANT(0));
        self->gl->Uniform1i(at->light, light);
        hair_set_skin(self, layer, at);
        draw_over_target(self);
    }
}

// The host may leave any state behind.
static void draw_host_casters(painter *self, int light) {
    const shown_frame *shown = &self->list->shown;
    lighting moved = lighting_for_host(&self->list->lights, &shown->camera);
    float *matrix = moved.hair_views[light];
    for (int column = 0; column < 4; column++) {
        matrix[4 * column + 2] /= BODY_REACH;
    }
    const bool discards = self->gl->IsEnabled(GL_RASTERIZER_DISCARD);
    shown->def.draw_casters(shown->host, matrix);
    state_make_plain(self->gl);
    gl_switch(self->gl, GL_RASTERIZER_DISCARD, discards);
    painter_bind_blocks(self);
}

static void draw_body_map(painter *self, hair_pass *pass) {
    const gl_device *gl = self->gl;
    begin_map(gl, &pass->body_map, 0);
    for (int light = 0; light < self->list->lights.hair_light_count; light++) {
        target_bind(gl, &pass->body_map);
        gl->Viewport(light * MAP_SIDE, 0, MAP_SIDE, MAP_SIDE);
        gl->Enable(GL_DEPTH_TEST);
        if (self->list->shown.def.draw_casters) {
            draw_host_casters(self, light);
        } else {
            draw_skin(self, pass, light);
        }
    }
    texture_compare_depths(gl, pass->body_map.depth);
}

void hair_draw_shadow_maps(painter *self, hair_pass *pass) {
    const gl_device *gl = self->gl;
    gl->DepthFunc(GL_LEQUAL);
    draw_body_map(self, pass);

    begin_map(gl, &pass->depth_map, 0);
    gl->Enable(GL_DEPTH_TEST);
    draw_hair_for_each_light(self, pass, true);
    gl->Disable(GL_DEPTH_TEST);

    begin_map(gl, &pass->opacity_map, GL_RGBA16F);
    texture_bind(gl, FIRST_LIGHTING_UNIT + HAIR_DEPTH_MAP, GL_TEXTURE_2D, pass->depth_map.depth);
    gl_blend(gl, GL_ONE, GL_ONE);
    draw_hair_for_each_light(self, pass, false);
    gl->Disable(GL_BLEND);
}
