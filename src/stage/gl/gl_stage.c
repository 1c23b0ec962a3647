// The order in which OpenGL draws a shot, and the targets that it passes through.
#include "stage/backend.h"
#include "stage/effects.h"
#include "stage/gl/develop.h"
#include "stage/gl/gas_cutaway.h"
#include "stage/gl/overlay_pass.h"
#include "stage/gl/scenery.h"

#include <stdlib.h>

typedef struct gl_stage {
    renderer base;
    bool to_window;
    studio shared;
    scenery stage;
    effects_host effects;
    darkroom finish;
    overlay_pass captions;
    GLuint gas_cells;
    error upload_problem;

    target multisampled, light, counts;
    uint64_t depth_key;  // Of the view whose objects, and nothing else, their depths are; or 0.
    GLuint light_alone;  // A framebuffer without the depths of `light`, so that those can be read.
    target canvas, part; // The whole output, and a picture that fills only some of it.
} gl_stage;

static void forget_scene(renderer *base) {
    gl_stage *drawer = (gl_stage *)base;
    scenery_forget(&drawer->shared, &drawer->stage);
    soot_renderer_forget(drawer->effects.renderer);
    drawer->depth_key = 0;
}

// The GL objects that remain go with their context.
static void destroy(renderer *base) {
    gl_stage *old = (gl_stage *)base;
    scenery_forget(&old->shared, &old->stage);
    effects_free(&old->effects);
    studio_free(&old->shared);
    free(old);
}

static void fit_output(gl_stage *drawer, const shot *picture) {
    const int width = drawer->base.width, height = drawer->base.height;
    const GLenum format = shows_effects_alone(picture) ? GL_RGBA32F : GL_RGBA8;
    if (drawer->to_window) {
        drawer->canvas = (target){.width = width, .height = height};
    } else {
        target_fit(drawer->shared.gl, &drawer->canvas, sized(width, height, 1, format));
    }

    if (picture->canvas_width > 0) {
        target_fit(drawer->shared.gl, &drawer->part,
                   sized(picture->width, picture->height, 1, format));
    }
    drawer->shared.output = picture->canvas_width > 0 ? drawer->part : drawer->canvas;
}

static void place_on_canvas(gl_stage *drawer, const shot *picture) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawer->part.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawer->canvas.framebuffer);
    const int bottom = picture->canvas_height - picture->top - picture->height;
    glBlitFramebuffer(0, 0, picture->width, picture->height, picture->left, bottom,
                      picture->left + picture->width, bottom + picture->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    drawer->shared.output = drawer->canvas;
}

static bool fit_targets(gl_stage *drawer, const shot *picture, error *problem) {
    const gl_device *gl = drawer->shared.gl;
    const quality_settings *settings = &drawer->shared.set.level;
    if (maxi(picture->width, picture->height) > gl_can(gl)->max_side) {
        return fail(problem, SOOT_OVER_LIMIT, "this graphics driver draws at most %d pixels a side",
                    gl_can(gl)->max_side);
    }

    target wanted = sized(drawer->shared.set.width, drawer->shared.set.height, 1, GL_RGBA16F);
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

static void draw_casters(void *host, const float matrix[16]) {
    const effects_host *effects = host;
    gl_stage *drawer = effects->owner;
    scenery_draw_casters(&drawer->shared, &drawer->stage, effects->picture,
                         effects->picture->view.eye, matrix);
}

static void begin_effects(gl_stage *drawer, const shot *picture, error *problem) {
    const setting *set = &drawer->shared.set;
    const soot_draw_def def = {
        .depth_texture = drawer->light.depth,
        .shadow_texture = set->has_shadows ? drawer->stage.shadow.depth : 0,
        .sky_texture = drawer->stage.panorama_source ? drawer->stage.panorama : 0,
        .draw_casters = effects_need_casters(picture, set) ? draw_casters : NULL};
    effects_begin(&drawer->effects, picture, set, def, problem);
}

static void upload(renderer *base, const shot *picture) {
    gl_stage *drawer = (gl_stage *)base;
    error *problem = &drawer->upload_problem;
    *problem = (error){0};
    studio_set_up(&drawer->shared, picture);
    if (fit_targets(drawer, picture, problem) &&
        (scenery_upload(&drawer->shared, &drawer->stage, picture->scene) ||
         fail_plainly(problem, SOOT_NO_MEMORY))) {
        begin_effects(drawer, picture, problem);
    }
}

// The depths that the objects left in the frame before spare them the shading of all that is
// hidden. Returns whether those are kept.
static bool clear_solids(gl_stage *drawer, const shot *picture) {
    const setting *set = &drawer->shared.set;
    const target *into = set->level.samples > 0 ? &drawer->multisampled : &drawer->light;
    const uint64_t key = has_solid_effects(&picture->frame) ? 0 : set->view_key;
    const bool keeps = key != 0 && drawer->depth_key == key;
    drawer->depth_key = key;
    if (!keeps) {
        target_clear(drawer->shared.gl, into, 1);
        return false;
    }
    target_bind(drawer->shared.gl, into);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    return true;
}

// Leaves the light bound.
static soot_result draw_solids(gl_stage *drawer, const shot *picture) {
    studio *shared = &drawer->shared;
    soot_renderer *effects = drawer->effects.renderer;
    const bool has_stage = !shows_effects_alone(picture);
    scenery_draw_shadows(shared, &drawer->stage, picture);
    soot_result result = soot_render_bind_lighting(effects, FIRST_LIGHTING_UNIT, LIGHTING_BINDING);

    const bool keeps_depths = clear_solids(drawer, picture);
    if (has_stage) {
        scenery_draw_objects(shared, &drawer->stage, picture);
    }
    result = result == SOOT_OK ? soot_render_draw(effects, SOOT_DRAW_MESHES) : result;

    const bool hair_is_last = shows_aliased_hair(&picture->frame);
    if (result == SOOT_OK && !hair_is_last) {
        result = soot_render_draw(effects, SOOT_DRAW_HAIR);
    }
    if (shared->set.level.samples > 0) {
        target_copy(shared->gl, &drawer->multisampled, &drawer->light,
                    GL_COLOR_BUFFER_BIT | (keeps_depths ? 0 : GL_DEPTH_BUFFER_BIT), GL_NEAREST);
    }
    target_bind(shared->gl, &drawer->light);
    if (has_stage) {
        scenery_draw_sky(shared, &drawer->stage, picture, &drawer->light);
    }
    return result == SOOT_OK && hair_is_last ? soot_render_draw(effects, SOOT_DRAW_HAIR) : result;
}

static soot_result draw_clouds(gl_stage *drawer, const shot *picture) {
    if (picture->pass == PASS_OVERDRAW) {
        target_clear(drawer->shared.gl, &drawer->counts, 1);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, drawer->light_alone);
    }
    return soot_render_draw(drawer->effects.renderer, SOOT_DRAW_CLOUDS);
}

static void finish_picture(gl_stage *drawer, const shot *picture) {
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

static bool driver_is_content(const gl_stage *drawer, error *problem) {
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

static bool draw(renderer *base, const shot *picture, error *problem) {
    gl_stage *drawer = (gl_stage *)base;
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

static bool rehearse(renderer *base, const shot *picture, error *problem) {
    gl_stage *drawer = (gl_stage *)base;
    renderer_upload(base, picture);
    if (drawer->upload_problem.code != SOOT_OK) {
        *problem = drawer->upload_problem;
        return false;
    }
    drawer->depth_key = 0;
    glEnable(GL_RASTERIZER_DISCARD);
    target_bind(drawer->shared.gl, &drawer->light);
    const soot_result result = soot_render_warm_up(drawer->effects.renderer);
    scenery_draw_shadows(&drawer->shared, &drawer->stage, picture);
    scenery_compile(&drawer->shared, &drawer->stage, picture);
    scenery_draw_sky(&drawer->shared, &drawer->stage, picture, &drawer->light);
    finish_picture(drawer, picture);
    glDisable(GL_RASTERIZER_DISCARD);
    return driver_is_content(drawer, problem) && effects_worked(&drawer->effects, result, problem);
}

static void wait_for_driver(void) {
    glFinish();
}

static void draw_overlay(renderer *base, const overlay *sheet) {
    gl_stage *drawer = (gl_stage *)base;
    overlay_pass_draw(&drawer->shared, &drawer->captions, sheet);
}

static void read_values(const renderer *base, float *values) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, ((const gl_stage *)base)->shared.output.framebuffer);
    glReadPixels(0, 0, base->width, base->height, GL_RGBA, GL_FLOAT, values);
}

// OpenGL's rows run upward.
static void read_pixels(const renderer *base, uint8_t *pixels) {
    const size_t row_bytes = 4 * (size_t)base->width;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, ((const gl_stage *)base)->shared.output.framebuffer);
    glReadPixels(0, 0, base->width, base->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (uint8_t *top = pixels, *bottom = pixels + row_bytes * (size_t)(base->height - 1);
         top < bottom; top += row_bytes, bottom -= row_bytes) {
        for (size_t i = 0; i < row_bytes; i++) {
            const uint8_t spare = top[i];
            top[i] = bottom[i];
            bottom[i] = spare;
        }
    }
}

bool context_is_software(gl_loader *get_function) {
    typedef __typeof__(&glGetString) string_getter;
    const string_getter get_string = (string_getter)get_function("glGetString");
    const GLubyte *name = get_string ? get_string(GL_RENDERER) : NULL;
    return !name || gl_driver_is_software((const char *)name);
}

static gl_device *load_gl(gl_loader *get_function, error *problem) {
#ifndef __EMSCRIPTEN__
    // Without X11, GLEW loads OpenGL and then fails to find GLX, which is not needed.
    const GLenum loaded = glewInit();
    if (loaded != GLEW_OK && loaded != GLEW_ERROR_NO_GLX_DISPLAY) {
        fail(problem, SOOT_UNSUPPORTED, "cannot load OpenGL: %s", glewGetErrorString(loaded));
        return NULL;
    }
    if (!GLEW_VERSION_3_3) {
        fail(problem, SOOT_UNSUPPORTED, "Sootlight needs OpenGL 3.3, and this driver has %s",
             glGetString(GL_VERSION));
        return NULL;
    }
#endif
    return gl_device_create(get_function, problem);
}

renderer *renderer_create_on_gl(gl_loader *get_function, bool to_window, error *problem) {
    static const stage_backend backend = {
        destroy,     forget_scene,         upload,
        draw,        draw_overlay,         read_pixels,
        read_values, .rehearse = rehearse, .wait = wait_for_driver};
    gl_device *gl = load_gl(get_function, problem);
    gl_stage *created = gl ? calloc(1, sizeof *created) : NULL;
    if (!created) {
        if (gl) {
            fail_plainly(problem, SOOT_NO_MEMORY);
        }
        free(gl);
        return NULL;
    }
    created->base =
        (renderer){.backend = &backend,
                   .info = {DRAW_GL, (const char *)glGetString(GL_RENDERER),
                            (const char *)glGetString(GL_VERSION), gl_can(gl)->is_software}};
    created->to_window = to_window;
    studio_create(&created->shared, gl, &created->effects.renderer);
    glGenFramebuffers(1, &created->light_alone);
    if (!scenery_create(&created->shared, &created->stage, problem) ||
        !effects_create(&created->effects, get_function, created, problem)) {
        destroy(&created->base);
        return NULL;
    }
    return &created->base;
}
