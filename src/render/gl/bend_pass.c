#include "render/gl/bend_pass.h"

#include "base/memory.h"
#include "render/front.h"
#include "render/gl/ribbed_pass.h"

static const shader shimmer = {.vertex = "render/shimmer.vert", .fragment = "render/shimmer.frag"};
static const shader bend = {.vertex = "common/screen.vert", .fragment = "render/bend.frag"};
static const shader front = {"common/screen.vert", "render/gas_front.frag", {"OUTPUT"}};

bool bend_has_shimmer(const painter *self) {
    return self->list->haze.strength > 0;
}

void bend_compile(painter *self) {
    use(self, &bend, VARIANT(0));
    use(self, &shimmer, VARIANT(0));
    use(self, &front, VARIANT(self->host.output));
}

static void draw_shimmer(painter *self) {
    const gl_device *gl = self->gl;
    canvas_bind_depth(gl, &self->host, DEPTH_UNIT);
    canvas_bind_picture(gl, &self->host, SOURCE_UNIT);
    canvas_bind(gl, &self->host);
    use(self, &shimmer, VARIANT(0));
    gl->BindVertexArray(self->empty_vertex_array);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

// Their offsets are added up first, so that those which overlap all count.
static void draw_refraction(painter *self, bend_pass *pass, const supplies *stock,
                            const debris_pass *meshes) {
    const gl_device *gl = self->gl;
    const stream *routed = &self->list->sprites;
    target_fit(gl, &pass->offsets,
               (target){.width = sprite_side(self, self->host.width),
                        .height = sprite_side(self, self->host.height),
                        .format = GL_RGBA16F});
    canvas_bind_depth(gl, &self->host, DEPTH_UNIT);
    target_clear(gl, &pass->offsets, 0);
    gl_blend(gl, GL_ONE, GL_ONE);
    for (int i = 0; i < routed->batch_count; i++) {
        if (routed->batches[i].sprites.shading == SOOT_RIBBED) {
            ribbed_draw(self, stock, meshes, &routed->batches[i], true);
        }
    }
    gl->Disable(GL_BLEND);

    canvas_bind_picture(gl, &self->host, SOURCE_UNIT);
    canvas_bind(gl, &self->host);
    texture_bind(gl, DEPTH_QUAD_UNIT, GL_TEXTURE_2D, pass->offsets.color);
    use(self, &bend, VARIANT(0));
    draw_over_target(self);
}

// Half floats would be too coarse for the pressure itself, and OpenGL
// ES filters no others.
static bool upload_excess(const gl_device *gl, bend_pass *pass, const soot_gas_volume *volume) {
    const int count = volume->width * volume->height * volume->depth;
    float *excess =
        memory_reserve(&(allocator){0}, pass->excess, sizeof *excess, &pass->capacity, count);
    if (!excess) {
        return false;
    }
    pass->excess = excess;
    front_find_excess(volume, excess);
    texture_fill_grid(gl, &pass->grid, (texel_format){GL_R16F, GL_RED, GL_FLOAT, sizeof(float)},
                      (const int[]){volume->width, volume->height, volume->depth}, excess);
    return true;
}

static void draw_front(painter *self, const bend_pass *pass, const soot_gas_volume *volume) {
    const gl_device *gl = self->gl;
    canvas_bind_depth(gl, &self->host, DEPTH_UNIT);
    canvas_bind_picture(gl, &self->host, SOURCE_UNIT);
    canvas_bind(gl, &self->host);
    texture_bind(gl, HEAT_GRID_UNIT, GL_TEXTURE_3D, pass->grid);

    const uniforms *at = use(self, &front, VARIANT(self->host.output));
    set_place(self, at->gas_corner, volume->low);
    set_vector(self, at->gas_size, v3_sub(volume->high, volume->low));
    set_place(self, at->charge, volume->charge);
    gl->Uniform2f(at->front, volume->refraction, volume->absorb);
    draw_over_target(self);
}

bool bend_draw(painter *self, bend_pass *pass, const supplies *stock, const debris_pass *meshes) {
    const shown_frame *shown = &self->list->shown;
    if (bend_has_shimmer(self)) {
        draw_shimmer(self);
    }
    if (self->list->materials.has_refraction && shown->frame.rib_count > 0 &&
        shown->def.pass == SOOT_PASS_PICTURE) {
        draw_refraction(self, pass, stock, meshes);
    }
    for (size_t i = 0; shown->def.pass == SOOT_PASS_PICTURE && i < shown->frame.gas_count; i++) {
        const soot_gas_volume *volume = &shown->frame.gases[i];
        if (front_is_shown(volume)) {
            if (!upload_excess(self->gl, pass, volume)) {
                return false;
            }
            draw_front(self, pass, volume);
        }
    }
    return true;
}

void bend_free(const gl_device *gl, bend_pass *old) {
    target_free(gl, &old->offsets);
    gl->DeleteTextures(1, &old->grid);
    memory_release(&(allocator){0}, old->excess);
}
