// The order in which a shot is drawn, and the targets that it passes through.
#include "stage/develop.h"
#include "stage/effects.h"
#include "stage/gas_cutaway.h"

#include <stdlib.h>
#include <string.h>

struct renderer {
    bool to_window;
    studio shared;
    scenery stage;
    effects_host effects;
    darkroom finish;
    GLuint gas_cells;
    error upload_problem;

    target multisampled, light, counts;
    GLuint light_alone;  // A framebuffer without the depths of `light`, so that those can be read.
    target canvas, part; // The whole output, and a picture that fills only some of it.
};

studio *renderer_studio(renderer *drawer) {
    return &drawer->shared;
}

const char *renderer_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

const char *renderer_version(void) {
    return (const char *)glGetString(GL_VERSION);
}

bool renderer_is_software(void) {
    return gl_driver_is_software(renderer_name());
}

renderer *renderer_create(gl_loader *get_function, bool to_window, error *problem) {
    // Without X11, GLEW loads OpenGL and then fails to find GLX, which is not needed.
    const GLenum loaded = glewInit();
    if (loaded != GLEW_OK && loaded != GLEW_ERROR_NO_GLX_DISPLAY) {
        fail(problem, SOOT_UNSUPPORTED, "cannot load OpenGL: %s", glewGetErrorString(loaded));
        return NULL;
    }
    if (!GLEW_VERSION_3_3) {
        fail(problem, SOOT_UNSUPPORTED, "Sootlight needs OpenGL 3.3, and this driver has %s",
             renderer_version());
        return NULL;
    }
    gl_device *gl = gl_device_create(get_function, problem);
    renderer *created = gl ? calloc(1, sizeof *created) : NULL;
    if (!created) {
        if (gl) {
            fail_plainly(problem, SOOT_NO_MEMORY);
        }
        free(gl);
        return NULL;
    }
    created->to_window = to_window;
    studio_create(&created->shared, gl, &created->effects.renderer);
    glGenFramebuffers(1, &created->light_alone);
    if (!scenery_create(&created->shared, &created->stage, problem) ||
        !effects_create(&created->effects, get_function, &created->shared, &created->stage,
                        problem)) {
        renderer_destroy(created);
        return NULL;
    }
    return created;
}

void renderer_forget_scene(renderer *drawer) {
    scenery_forget(&drawer->shared, &drawer->stage);
    soot_renderer_forget(drawer->effects.renderer);
}

// The GL objects that remain go with their context.
void renderer_destroy(renderer *old) {
    if (old) {
        scenery_forget(&old->shared, &old->stage);
        effects_free(&old->effects);
        studio_free(&old->shared);
    }
    free(old);
}

static void fit_output(renderer *drawer, const shot *picture) {
    const int width = picture->canvas_width > 0 ? picture->canvas_width : picture->width;
    const GLenum format = shows_effects_alone(picture) ? GL_RGBA32F : GL_RGBA8;
    if (drawer->to_window) {
        drawer->canvas = (target){.width = width, .height = picture->height};
    } else {
        target_fit(drawer->shared.gl, &drawer->canvas, sized(width, picture->height, 1, format));
    }

    if (picture->canvas_width > 0) {
        target_fit(drawer->shared.gl, &drawer->part,
                   sized(picture->width, picture->height, 1, format));
    }
    drawer->shared.output = picture->canvas_width > 0 ? drawer->part : drawer->canvas;
}

static void place_on_canvas(renderer *drawer, const shot *picture) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawer->part.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawer->canvas.framebuffer);
    glBlitFramebuffer(0, 0, picture->width, picture->height, picture->left, 0,
                      picture->left + picture->width, picture->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    drawer->shared.output = drawer->canvas;
}

static bool fit_targets(renderer *drawer, const shot *picture, error *problem) {
    const gl_device *gl = drawer->shared.gl;
    const quality_settings *settings = &drawer->shared.settings;
    if (maxi(picture->width, picture->height) > gl_can(gl)->max_side) {
        return fail(problem, SOOT_OVER_LIMIT, "this graphics driver draws at most %d pixels a side",
                    gl_can(gl)->max_side);
    }

    target wanted = sized(picture->width, picture->height, settings->stage_divisor, GL_RGBA16F);
    if (picture->pass == PASS_OVERDRAW) {
        target_fit(gl, &drawer->counts, wanted);
    }
    wanted.depth_format = GL_DEPTH_COMPONENT24;
    target_fit(gl, &drawer->light, wanted);
    glBindFramebuffer(GL_FRAMEBUFFER, drawer->light_alone);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, drawer->light.color,
                           0);
    wanted.samples = settings->samples;
    if (wanted.samples > 0) {
        target_fit(gl, &drawer->multisampled, wanted);
    }
    fit_output(drawer, picture);
    return true;
}

void renderer_upload(renderer *drawer, const shot *picture) {
    error *problem = &drawer->upload_problem;
    *problem = (error){0};
    studio_set_up(&drawer->shared, picture);
    if (fit_targets(drawer, picture, problem) &&
        (scenery_upload(&drawer->shared, &drawer->stage, picture->scene) ||
         fail_plainly(problem, SOOT_NO_MEMORY))) {
        effects_begin(&drawer->effects, picture, &drawer->light, problem);
    }
}

// Where hair meets the edge of a face, only the stage's own samples can tell which is in front.
// Plain lines go without, as they are there to show the aliasing.
static bool shows_aliased_hair(const soot_frame *frame) {
    for (size_t i = 0; i < frame->hair_count; i++) {
        if (frame->hair[i].technique != SOOT_HAIR_LINES) {
            return false;
        }
    }
    return frame->hair_count > 0;
}

// Leaves the light bound.
static soot_result draw_solids(renderer *drawer, const shot *picture) {
    studio *shared = &drawer->shared;
    soot_renderer *effects = drawer->effects.renderer;
    const bool has_stage = !shows_effects_alone(picture);
    scenery_draw_shadows(shared, &drawer->stage, picture);
    soot_result result = soot_render_bind_lighting(effects, FIRST_LIGHTING_UNIT, LIGHTING_BINDING);

    target_clear(shared->gl, shared->settings.samples > 0 ? &drawer->multisampled : &drawer->light,
                 1);
    if (has_stage) {
        scenery_draw_objects(shared, &drawer->stage, picture);
    }
    result = result == SOOT_OK ? soot_render_draw(effects, SOOT_DRAW_MESHES) : result;

    const bool hair_is_last = shows_aliased_hair(&picture->frame);
    if (result == SOOT_OK && !hair_is_last) {
        result = soot_render_draw(effects, SOOT_DRAW_HAIR);
    }
    if (shared->settings.samples > 0) {
        target_copy(shared->gl, &drawer->multisampled, &drawer->light,
                    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    target_bind(shared->gl, &drawer->light);
    if (has_stage) {
        scenery_draw_sky(shared, &drawer->stage, picture);
    }
    return result == SOOT_OK && hair_is_last ? soot_render_draw(effects, SOOT_DRAW_HAIR) : result;
}

static soot_result draw_clouds(renderer *drawer, const shot *picture) {
    if (picture->pass == PASS_OVERDRAW) {
        target_clear(drawer->shared.gl, &drawer->counts, 1);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, drawer->light_alone);
    }
    return soot_render_draw(drawer->effects.renderer, SOOT_DRAW_CLOUDS);
}

static void finish_picture(renderer *drawer, const shot *picture) {
    studio *shared = &drawer->shared;
    if (picture->pass == PASS_PICTURE) {
        develop_picture(shared, &drawer->finish, &drawer->light, picture->scene->stage);
    } else if (picture->pass == PASS_OVERDRAW) {
        develop_overdraw(shared, &drawer->light, &drawer->counts);
    } else {
        target_copy(shared->gl, &drawer->light, &shared->output, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
    gas_cutaway_draw(shared, &drawer->gas_cells, picture);
    if (picture->canvas_width > 0) {
        place_on_canvas(drawer, picture);
    }
    target_bind(shared->gl, &shared->output);
}

static bool driver_is_content(const renderer *drawer, error *problem) {
    const GLenum failure = glGetError();
    if (drawer->shared.programs.problem.code != SOOT_OK) {
        *problem = drawer->shared.programs.problem;
        return false;
    }
    if (failure == GL_OUT_OF_MEMORY) {
        return fail(problem, SOOT_NO_MEMORY,
                    "the graphics driver is out of memory; try a smaller --size");
    }
    return failure == GL_NO_ERROR ||
           fail(problem, SOOT_UNSUPPORTED, "OpenGL reported error 0x%04x", failure);
}

bool renderer_draw(renderer *drawer, const shot *picture, error *problem) {
    if (drawer->upload_problem.code != SOOT_OK) {
        *problem = drawer->upload_problem;
        return false;
    }
    drawer->effects.picture = picture;
    soot_result result = draw_solids(drawer, picture);
    result = result == SOOT_OK ? draw_clouds(drawer, picture) : result;
    finish_picture(drawer, picture);
    return driver_is_content(drawer, problem) && effects_worked(&drawer->effects, result, problem);
}

bool renderer_rehearse(renderer *drawer, const shot *picture, error *problem) {
    renderer_upload(drawer, picture);
    if (drawer->upload_problem.code != SOOT_OK) {
        *problem = drawer->upload_problem;
        return false;
    }
    glEnable(GL_RASTERIZER_DISCARD);
    target_bind(drawer->shared.gl, &drawer->light);
    const soot_result result = soot_render_warm_up(drawer->effects.renderer);
    scenery_draw_shadows(&drawer->shared, &drawer->stage, picture);
    scenery_compile(&drawer->shared, &drawer->stage, picture);
    scenery_draw_sky(&drawer->shared, &drawer->stage, picture);
    finish_picture(drawer, picture);
    glDisable(GL_RASTERIZER_DISCARD);
    return driver_is_content(drawer, problem) && effects_worked(&drawer->effects, result, problem);
}

void renderer_wait(void) {
    glFinish();
}

void renderer_read_values(const renderer *drawer, float *values) {
    const target *from = &drawer->shared.output;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glReadPixels(0, 0, from->width, from->height, GL_RGBA, GL_FLOAT, values);
}

bool renderer_read(const renderer *drawer, image *picture, error *problem) {
    const target *from = &drawer->shared.output;
    const size_t row_bytes = 4 * (size_t)from->width;
    *picture = (image){.pixels = malloc(row_bytes * ((size_t)from->height + 1)),
                       .width = from->width,
                       .height = from->height,
                       .opaque = true};
    if (!picture->pixels) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glReadPixels(0, 0, from->width, from->height, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);

    // OpenGL's rows run upward. The extra row is room to swap them.
    uint8_t *spare = picture->pixels + row_bytes * (size_t)from->height;
    for (uint8_t *top = picture->pixels, *bottom = spare - row_bytes; top < bottom;
         top += row_bytes, bottom -= row_bytes) {
        memcpy(spare, top, row_bytes);
        memcpy(top, bottom, row_bytes);
        memcpy(bottom, spare, row_bytes);
    }
    return true;
}
