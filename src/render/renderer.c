// The public functions: from a world and the host's matrices to a list for the back end.
#include "base/memory.h"
#include "render/cpu/cpu_backend.h"
#include "render/gl/gl_backend.h"

#include <stdlib.h>

struct soot_renderer {
    backend *drawer; // Null if it could not be made.
    store files;
    draw_list list;
    bool has_begun;
    bool owes_impostors; // The list has some to redraw, and its clouds have not been drawn.
    void *buffer;        // For the frames that it prepares itself.
    size_t buffer_bytes;
    error problem;
};

static bool uses_gl(const soot_renderer *renderer) {
    return renderer->files.host.get_function != NULL;
}

soot_result soot_renderer_create(const soot_renderer_def *def, soot_renderer **renderer) {
    if (!renderer) {
        return SOOT_BAD_ARGUMENT;
    }
    soot_renderer *made = *renderer = calloc(1, sizeof *made);
    if (!made) {
        return SOOT_NO_MEMORY;
    }
    if (!sized_read(&made->files.host, sizeof made->files.host, def)) {
        fail(&made->problem, SOOT_BAD_ARGUMENT, "the renderer's def needs its size");
        return made->problem.code;
    }
    render_tables tables;
    if (tables_make(&tables, &made->problem)) {
        made->drawer = uses_gl(made) ? gl_backend_create(&made->files.host, &tables, &made->problem)
                                     : cpu_backend_create(&tables, &made->problem);
    }
    tables_free(&tables);
    return made->drawer ? SOOT_OK : made->problem.code;
}

void soot_renderer_forget(soot_renderer *renderer) {
    if (renderer && renderer->drawer) {
        renderer->drawer->forget(renderer->drawer);
        stream_free(&renderer->list.sprites);
        atlas_clear(&renderer->list.sheets);
        store_clear(&renderer->files);
        renderer->has_begun = false;
    }
}

void soot_renderer_destroy(soot_renderer *renderer) {
    soot_renderer_forget(renderer);
    if (renderer && renderer->drawer) {
        renderer->drawer->destroy(renderer->drawer);
        memory_release(&(allocator){0}, renderer->list.materials.rows);
        hair_list_free(&renderer->list.hair);
        free(renderer->buffer);
    }
    free(renderer);
}

const char *soot_renderer_error(const soot_renderer *renderer) {
    return renderer ? renderer->problem.text : soot_result_text(SOOT_NO_MEMORY);
}

static bool read_def(soot_renderer *self, shown_frame *shown, const soot_draw_def *given,
                     surface_info *surface) {
    static const float economies[] = {
        [SOOT_QUALITY_HIGH] = 0, [SOOT_QUALITY_MEDIUM] = 0.4f, [SOOT_QUALITY_LOW] = 1};
    soot_draw_def *def = &shown->def;
    error *problem = &self->problem;
    if (!sized_read(def, sizeof *def, given) || (unsigned)def->quality > SOOT_QUALITY_LOW ||
        (unsigned)def->pass > SOOT_PASS_SUNLIGHT || (unsigned)def->output > SOOT_OUTPUT_DISPLAY) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "the def needs its size, and a known quality, pass and output");
    }
    if (!uses_gl(self) && !cpu_pixels_are_sound(def, problem)) {
        return false;
    }
    *surface = self->drawer->describe(self->drawer, def);
    def->height = def->height > 0 ? def->height : surface->height;
    def->impostors = def->impostors && surface->has_impostors;
    shown->has_casters = uses_gl(self) ? def->draw_casters != NULL : def->cast_depths != NULL;
    def->economy = clampf(def->economy, economies[def->quality], 1);
    def->exposure = def->exposure > 0 ? def->exposure : 1;
    def->sun = v3_is_zero(def->sun) ? (v3){0, 1, 0} : def->sun;
    return lens_from_matrices(&shown->camera, def, surface->clip, problem);
}

// The buffer is nearly always large enough already, and measuring takes a pass over the effects.
static bool prepare(soot_renderer *self, const soot_world *world, shown_frame *shown) {
    const lens *camera = &shown->camera;
    const soot_view view = {.size = sizeof view,
                            .eye = camera->eye,
                            .forward = camera->forward,
                            .up = camera->up,
                            .tan_half_fov = {camera->tan_half_fov[0], camera->tan_half_fov[1]},
                            .sun = shown->def.sun,
                            .economy = shown->def.economy,
                            .wants_details = shown->def.pass == SOOT_PASS_MOTION};
    shown->frame.size = sizeof shown->frame;
    soot_result result =
        soot_prepare(world, &view, self->buffer, self->buffer_bytes, &shown->frame);
    if (result == SOOT_BAD_ARGUMENT) {
        const size_t needed = soot_frame_bytes(world, &view);
        free(self->buffer);
        self->buffer = malloc(needed + needed / 4);
        self->buffer_bytes = self->buffer ? needed + needed / 4 : 0;
        result = self->buffer
                     ? soot_prepare(world, &view, self->buffer, self->buffer_bytes, &shown->frame)
                     : SOOT_NO_MEMORY;
    }
    return result == SOOT_OK || fail_plainly(&self->problem, result);
}

// Plain sparks are small and sharp; it is smoke and flames that cost fill.
static bool has_volumes(const soot_frame *frame) {
    for (size_t i = 0; i < frame->material_count; i++) {
        if (frame->materials[i].shading != SOOT_UNLIT) {
            return true;
        }
    }
    return false;
}

static bool look_alike(const soot_draw_def *a, const soot_draw_def *b) {
    return a->pass == b->pass && a->thermal == b->thermal && a->colors_as_is == b->colors_as_is;
}

static bool fill_list(soot_renderer *self, const shown_frame *shown, surface_info surface,
                      error *missing) {
    draw_list *list = &self->list;
    const soot_draw_def *def = &shown->def;
    if (self->owes_impostors || !look_alike(def, &list->shown.def)) {
        stream_spoil_impostors(&list->sprites);
    }
    self->owes_impostors = true;
    list->shown = *shown;
    list->has_detail = def->quality != SOOT_QUALITY_LOW;
    list->halves_sprites = def->quality != SOOT_QUALITY_HIGH && has_volumes(&shown->frame);
    list->lights = lighting_of(shown);
    if (!v3_is_zero(def->sun_light)) {
        smoke_map_paint(list->smoke_map, &list->lights, &shown->frame, shown->camera.eye);
    }
    list->haze = list->has_detail && def->pass == SOOT_PASS_PICTURE
                     ? heat_haze_of(&shown->frame, &shown->camera)
                     : (heat_haze){0};
    return (hair_list_fill(&list->hair, shown, &list->lights) &&
            stream_build(&list->sprites, shown, &self->files, &list->sheets, missing) &&
            atlas_pack(&list->sheets, surface.max_sheet_side, surface.max_sheets) &&
            materials_fill(&list->materials, shown, &list->sprites, &list->sheets)) ||
           fail(&self->problem, SOOT_NO_MEMORY,
                "there is no room for the sprites and their images");
}

soot_result soot_render_begin(soot_renderer *renderer, const soot_world *world,
                              const soot_frame *frame, const soot_draw_def *def) {
    if (!renderer || !renderer->drawer) {
        return renderer ? renderer->problem.code : SOOT_BAD_ARGUMENT;
    }
    error *problem = &renderer->problem, missing = {0};
    surface_info surface = {0};
    shown_frame shown = {.world.size = sizeof shown.world, .host = renderer->files.host.host};
    const bool is_given = soot_get_info(world, &shown.world) == SOOT_OK &&
                          (!frame || sized_read(&shown.frame, sizeof shown.frame, frame));
    renderer->has_begun = (is_given || fail_plainly(problem, SOOT_BAD_ARGUMENT)) &&
                          read_def(renderer, &shown, def, &surface) &&
                          (frame || prepare(renderer, world, &shown)) &&
                          fill_list(renderer, &shown, surface, &missing) &&
                          renderer->drawer->take(renderer->drawer, &renderer->list, problem);
    if (renderer->has_begun && missing.code != SOOT_OK) {
        *problem = missing;
    }
    return renderer->has_begun && missing.code == SOOT_OK ? SOOT_OK : problem->code;
}

static bool has_begun(soot_renderer *renderer) {
    return renderer && renderer->drawer &&
           (renderer->has_begun ||
            fail(&renderer->problem, SOOT_BAD_ARGUMENT, "no frame has begun"));
}

static soot_result outcome(const soot_renderer *renderer, bool ok) {
    return ok ? SOOT_OK : renderer ? renderer->problem.code : SOOT_BAD_ARGUMENT;
}

soot_result soot_render_draw(soot_renderer *renderer, unsigned parts) {
    const bool ok =
        has_begun(renderer) && renderer->drawer->draw(renderer->drawer, parts, &renderer->problem);
    if (ok && parts & SOOT_DRAW_CLOUDS) {
        renderer->owes_impostors = false;
    }
    return outcome(renderer, ok);
}

soot_result soot_render(soot_renderer *renderer, const soot_world *world,
                        const soot_draw_def *def) {
    const soot_result begun = soot_render_begin(renderer, world, NULL, def);
    const soot_result drawn =
        renderer && renderer->has_begun ? soot_render_draw(renderer, SOOT_DRAW_ALL) : begun;
    return drawn == SOOT_OK ? begun : drawn;
}

soot_result soot_render_warm_up(soot_renderer *renderer) {
    return outcome(renderer, has_begun(renderer) &&
                                 renderer->drawer->warm_up(renderer->drawer, &renderer->problem));
}

const char *soot_render_lighting_glsl(void) {
    return gl_lighting_source();
}

void soot_render_link_lighting(soot_renderer *renderer, uint32_t program, int first_unit,
                               int binding) {
    if (renderer && renderer->drawer && uses_gl(renderer)) {
        gl_link_lighting(renderer->drawer, program, first_unit, binding);
    }
}

soot_result soot_render_bind_lighting(soot_renderer *renderer, int first_unit, int binding) {
    return outcome(
        renderer,
        has_begun(renderer) &&
            (uses_gl(renderer)
                 ? gl_bind_lighting(renderer->drawer, first_unit, binding, &renderer->problem)
                 : fail(&renderer->problem, SOOT_BAD_ARGUMENT,
                        "this renderer has no OpenGL; use soot_render_light()")));
}

soot_result soot_render_light(const soot_renderer *renderer, const soot_surfaces *surfaces) {
    return renderer && renderer->has_begun && !uses_gl(renderer) &&
                   cpu_light(renderer->drawer, surfaces)
               ? SOOT_OK
               : SOOT_BAD_ARGUMENT;
}
