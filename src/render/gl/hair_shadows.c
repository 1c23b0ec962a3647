// Draws the deep opacity maps that shaders/render/lighting.glsl reads.
#include "render/gl/hair_parts.h"

// A row for each head, with a map for each light.
static void begin_map(const painter *self, target *map, GLenum format) {
    const gl_device *gl = self->gl;
    target_fit(gl, map,
               (target){.width = HAIR_LIGHTS * HAIR_MAP_SIDE,
                        .height = self->list->lights.head_count * HAIR_MAP_SIDE,
                        .format = format,
                        .depth_format = format ? 0 : GL_DEPTH_COMPONENT24});
    target_clear(gl, map, 1);
}

static void draw_hair_for_each_light(painter *self, const hair_pass *pass, bool depth_only) {
    for (int light = 0; light < self->list->lights.hair_light_count; light++) {
        for (const gpu_hair *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
            if (layer->plan->head < 0) {
                continue;
            }
            self->gl->Viewport(light * HAIR_MAP_SIDE, layer->plan->head * HAIR_MAP_SIDE,
                               HAIR_MAP_SIDE, HAIR_MAP_SIDE);
            const segment_draw how = {.hairs_per_piece = hair_casters_of(layer->plan),
                                      .stride = CASTER_STRIDE,
                                      .light = light,
                                      .from_light = true,
                                      .depth_only = depth_only,
                                      .width = HAIR_MAP_SIDE,
                                      .height = HAIR_MAP_SIDE};
            hair_draw_segments(self, pass, layer, how);
        }
    }
}

static void draw_skin(painter *self, const hair_pass *pass, int head, int light) {
    static const shader skin = {.vertex = "common/screen.vert",
                                .fragment = "render/hair_skin.frag"};
    self->gl->Enable(GL_DEPTH_TEST);
    for (const gpu_hair *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
        if (layer->plan->head == head) {
            const uniforms *at = use(self, &skin, VARIANT(0));
            self->gl->Uniform1i(at->light, light);
            self->gl->Uniform1i(at->own_head, head);
            hair_set_skin(self, layer, at);
            draw_over_target(self);
        }
    }
}

static void draw_body_map(painter *self, hair_pass *pass) {
    const gl_device *gl = self->gl;
    const lighting moved = lighting_for_host(&self->list->lights, &self->list->shown.camera);
    begin_map(self, &pass->body_map, 0);
    for (int map = 0; map < moved.head_count * moved.hair_light_count; map++) {
        const int head = map / moved.hair_light_count, light = map % moved.hair_light_count;
        float matrix[16];
        lighting_look_at_body(&moved, head, light, matrix);
        target_bind(gl, &pass->body_map);
        gl->Viewport(light * HAIR_MAP_SIDE, head * HAIR_MAP_SIDE, HAIR_MAP_SIDE, HAIR_MAP_SIDE);
        if (self->list->shown.def.draw_casters) {
            painter_draw_casters(self, matrix);
        } else {
            draw_skin(self, pass, head, light);
        }
    }
    texture_compare_depths(gl, pass->body_map.depth);
}

void hair_draw_shadow_maps(painter *self, hair_pass *pass) {
    const gl_device *gl = self->gl;
    gl->DepthFunc(GL_LEQUAL);
    draw_body_map(self, pass);

    begin_map(self, &pass->depth_map, 0);
    gl->Enable(GL_DEPTH_TEST);
    draw_hair_for_each_light(self, pass, true);
    gl->Disable(GL_DEPTH_TEST);

    begin_map(self, &pass->opacity_map, GL_RGBA16F);
    texture_bind(gl, FIRST_LIGHTING_UNIT + HAIR_DEPTH_MAP, GL_TEXTURE_2D, pass->depth_map.depth);
    gl_blend(gl, GL_ONE, GL_ONE);
    draw_hair_for_each_light(self, pass, false);
    gl->Disable(GL_BLEND);
}
