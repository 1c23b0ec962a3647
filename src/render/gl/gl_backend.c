// Borrows the host's context for each call, and runs the passes in their order.
#include "render/gl/gl_backend.h"

#include "render/gl/bend_pass.h"
#include "render/gl/debris_pass.h"
#include "render/gl/hair_pass.h"
#include "render/gl/light_shadows.h"
#include "render/gl/sprite_pass.h"

#include <stdlib.h>

extern embedded_file render_shaders[];

typedef struct gl_backend {
    backend contract;
    painter shared;
    supplies stock;
    debris_pass debris;
    hair_pass hair;
    light_shadows shadows;
    bend_pass bending;
    sprite_pass sprites;
    GLuint lighting_for_host;
} gl_backend;

static surface_info describe(backend *drawer, const soot_draw_def *def) {
    (void)def;
    const gl_device *gl = ((gl_backend *)drawer)->shared.gl;
    GLint viewport[4];
    gl->GetIntegerv(GL_VIEWPORT, viewport);
    surface_info found = {.height = maxi(viewport[3], 1),
                          .max_sheet_side = gl->can.max_side,
                          .max_sheets = gl->can.max_layers,
                          .has_impostors = true};
    if (gl->can.controls_clipping) {
        found.clip = (clip_convention){
            .depth_from_zero = gl_integer(gl, GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE,
            .y_runs_down = gl_integer(gl, GL_CLIP_ORIGIN) == GL_UPPER_LEFT};
    }
    return found;
}

static bool take(backend *drawer, const draw_list *list, error *problem) {
    gl_backend *self = (gl_backend *)drawer;
    gl_device *gl = self->shared.gl;
    host_state kept;
    state_borrow(gl, &kept);
    self->shared.list = list;
    self->shadows.is_drawn = false;
    const bool ok = supplies_upload(gl, &self->stock, list) &&
                    debris_upload(gl, &self->debris, &list->sprites) &&
                    hair_upload(gl, &self->hair, list);
    state_give_back(gl);
    return ok || fail_plainly(problem, SOOT_NO_MEMORY);
}

static void bind_lighting_textures(const gl_backend *self, int first_unit) {
    const gl_device *gl = self->shared.gl;
    const int volume = self->shared.list->lights.smoke_volume;
    texture_bind(gl, first_unit + SMOKE_GRID, GL_TEXTURE_3D,
                 volume >= 0 ? self->stock.volumes[volume].light : 0);
    texture_bind(gl, first_unit + SMOKE_MAP, GL_TEXTURE_2D, self->stock.smoke_map);
    texture_bind(gl, first_unit + LIGHT_MAP, GL_TEXTURE_2D, self->shadows.map.depth);
    texture_bind(gl, first_unit + HAIR_DEPTH_MAP, GL_TEXTURE_2D, self->hair.depth_map.depth);
    texture_bind(gl, first_unit + HAIR_OPACITY_MAP, GL_TEXTURE_2D, self->hair.opacity_map.color);
    texture_bind(gl, first_unit + HAIR_BODY_MAP, GL_TEXTURE_2D, self->hair.body_map.depth);
}

static bool run_passes(gl_backend *self, unsigned parts) {
    painter *shared = &self->shared;
    painter_bind_blocks(shared);
    if (parts & SOOT_DRAW_MESHES && stream_has_solids(&shared->list->sprites)) {
        light_shadows_prepare(shared, &self->shadows);
    }
    if (parts & SOOT_DRAW_HAIR) {
        hair_prepare(shared, &self->hair);
    }
    supplies_bind(shared, &self->stock);
    bind_lighting_textures(self, FIRST_LIGHTING_UNIT);

    // The host's copy of its picture lacks our solids, and would wipe them out.
    const bool has_clouds = parts & SOOT_DRAW_CLOUDS, bends_first = shared->host.given_picture != 0;
    bool ok = !has_clouds || !bends_first ||
              bend_draw(shared, &self->bending, &self->stock, &self->debris);
    if (parts & SOOT_DRAW_MESHES) {
        debris_draw(shared, &self->debris, &self->stock);
    }
    if (parts & SOOT_DRAW_HAIR) {
        hair_draw(shared, &self->hair, &self->stock);
    }
    if (has_clouds) {
        ok = ok && (bends_first || bend_draw(shared, &self->bending, &self->stock, &self->debris));
        sprites_draw(shared, &self->sprites, &self->stock, &self->debris);
    }
    return ok;
}

// Hair has too many programs to list, so it is drawn with nothing to show for it.
static bool compile_passes(gl_backend *self, unsigned parts) {
    painter *shared = &self->shared;
    shared->gl->Enable(GL_RASTERIZER_DISCARD);
    const bool ok = run_passes(self, parts);
    self->hair.has_points = false;
    debris_compile(shared);
    bend_compile(shared);
    sprites_compile(shared);
    return ok;
}

static bool shaders_work(const gl_backend *self, error *problem) {
    const error *failure = &self->shared.programs.problem;
    return failure->code == SOOT_OK || fail(problem, failure->code, "%s", failure->text);
}

static bool on_canvas(gl_backend *self, bool (*work)(gl_backend *, unsigned), unsigned parts,
                      error *problem) {
    gl_device *gl = self->shared.gl;
    host_state kept;
    state_borrow(gl, &kept);
    bool ok = true;
    if (kept.viewport[2] > 0 && kept.viewport[3] > 0) {
        ok = canvas_open(gl, &self->shared.host, &self->shared.list->shown, problem);
        if (ok) {
            ok = work(self, parts) || fail_plainly(problem, SOOT_NO_MEMORY);
            canvas_close(gl, &self->shared.host);
        }
    }
    state_give_back(gl);
    return ok && shaders_work(self, problem);
}

static bool draw(backend *drawer, unsigned parts, error *problem) {
    return on_canvas((gl_backend *)drawer, run_passes, parts, problem);
}

static bool warm_up(backend *drawer, error *problem) {
    return on_canvas((gl_backend *)drawer, compile_passes, SOOT_DRAW_HAIR, problem);
}

static void forget(backend *drawer) {
    gl_backend *self = (gl_backend *)drawer;
    debris_forget(self->shared.gl, &self->debris);
}

static void destroy(backend *drawer) {
    gl_backend *self = (gl_backend *)drawer;
    gl_device *gl = self->shared.gl;
    sprites_free(gl, &self->sprites);
    bend_free(gl, &self->bending);
    hair_free(gl, &self->hair);
    target_free(gl, &self->shadows.map);
    supplies_free(gl, &self->stock);
    painter_free(&self->shared);
    gl->DeleteBuffers(1, &self->lighting_for_host);
    free(gl);
    free(self);
}

backend *gl_backend_create(const soot_renderer_def *def, const render_tables *tables,
                           error *problem) {
    gl_device *gl = gl_device_create(def->get_function, problem);
    gl_backend *made = gl ? calloc(1, sizeof *made) : NULL;
    if (!made) {
        if (gl) {
            fail_plainly(problem, SOOT_NO_MEMORY);
        }
        free(gl);
        return NULL;
    }
    made->contract = (backend){describe, take, draw, warm_up, forget, destroy};
    host_state kept;
    state_borrow(gl, &kept);
    painter_create(&made->shared, gl);
    supplies_create(gl, &made->stock, tables);
    gl->GenBuffers(1, &made->lighting_for_host);
    state_give_back(gl);
    return &made->contract;
}

const char *gl_lighting_source(void) {
    return embedded_find(render_shaders, "render/lighting.glsl")->bytes;
}

void gl_link_lighting(backend *drawer, uint32_t program, int first_unit, int binding) {
    const gl_device *gl = ((gl_backend *)drawer)->shared.gl;
    const GLuint current = gl_integer(gl, GL_CURRENT_PROGRAM);
    painter_link_lighting(gl, program, first_unit, binding);
    gl->UseProgram(gl->IsProgram(current) ? current : 0);
}

bool gl_bind_lighting(backend *drawer, int first_unit, int binding, error *problem) {
    gl_backend *self = (gl_backend *)drawer;
    gl_device *gl = self->shared.gl;
    const draw_list *list = self->shared.list;
    if (first_unit < 0 ||
        first_unit > gl_integer(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) - LIGHTING_UNITS ||
        binding < 0 || binding >= gl_integer(gl, GL_MAX_UNIFORM_BUFFER_BINDINGS)) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "this context has no six texture units from %d, or no binding %d", first_unit,
                    binding);
    }

    host_state kept;
    state_borrow(gl, &kept);
    painter_bind_blocks(&self->shared);
    light_shadows_prepare(&self->shared, &self->shadows);
    hair_prepare(&self->shared, &self->hair);
    const lighting moved = lighting_for_host(&list->lights, &list->shown.camera);
    gl_stream(gl, GL_UNIFORM_BUFFER, self->lighting_for_host, &moved, sizeof moved);
    state_give_back(gl);

    const GLuint buffer = gl_integer(gl, GL_UNIFORM_BUFFER_BINDING);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, binding, self->lighting_for_host);
    gl->BindBuffer(GL_UNIFORM_BUFFER, buffer);
    bind_lighting_textures(self, first_unit);
    gl->ActiveTexture(kept.active_texture);
    return shaders_work(self, problem);
}
