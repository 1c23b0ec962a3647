#include "stage/passes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const quality_settings qualities[QUALITY_COUNT] = {
    [QUALITY_LOW] = {.stage_divisor = 2, .halves_sprites = true, .shadow_side = 512, .economy = 1},
    [QUALITY_MEDIUM] = {.stage_divisor = 1,
                        .halves_sprites = true,
                        .samples = 4,
                        .shadow_side = 1024,
                        .detail = true,
                        .economy = 0.4f},
    [QUALITY_HIGH] = {.stage_divisor = 1, .samples = 4, .shadow_side = 2048, .detail = true},
};

float quality_economy(quality level) {
    return qualities[level].economy;
}

const char *renderer_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

const char *renderer_version(void) {
    return (const char *)glGetString(GL_VERSION);
}

bool renderer_is_software(void) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    for (int i = 0; i < COUNT_OF(marks); i++) {
        if (strstr(renderer_name(), marks[i])) {
            return true;
        }
    }
    return false;
}

renderer *renderer_create(bool to_window, error *problem) {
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
    renderer *created = calloc(1, sizeof *created);
    if (!created) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    created->to_window = to_window;
    glGenBuffers(1, &created->frame_buffer);
    glGenVertexArrays(1, &created->empty_vertex_array);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (!lookup_textures_create(created, problem)) {
        renderer_destroy(created);
        return NULL;
    }
    return created;
}

void renderer_forget_scene(renderer *drawer) {
    stage_forget(drawer);
    debris_forget(drawer);
    stream_free(&drawer->routed);
    atlas_clear(&drawer->sheets);
}

// The GL objects that remain go with their context.
void renderer_destroy(renderer *old) {
    if (!old) {
        return;
    }
    renderer_forget_scene(old);
    memory_release(&(allocator){0}, old->volumes);
    hair_free(old);
    gas_free(old);
    atlas_free(&old->sheets);
    program_cache_free(&old->programs);
    free(old);
}

static target sized(int width, int height, int divisor, GLenum format) {
    return (target){.width = (width + divisor - 1) / divisor,
                    .height = (height + divisor - 1) / divisor,
                    .format = format};
}

static void fit_output(renderer *drawer, const shot *picture) {
    const int width = picture->canvas_width > 0 ? picture->canvas_width : picture->width;
    const GLenum format = shows_effects_alone(picture) ? GL_RGBA32F : GL_RGBA8;
    if (drawer->to_window) {
        drawer->canvas = (target){.width = width, .height = picture->height};
    } else {
        target_fit(&drawer->canvas, sized(width, picture->height, 1, format));
    }

    if (picture->canvas_width > 0) {
        target_fit(&drawer->part, sized(picture->width, picture->height, 1, format));
    }
    drawer->output = picture->canvas_width > 0 ? drawer->part : drawer->canvas;
}

static void place_on_canvas(renderer *drawer, const shot *picture) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawer->part.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawer->canvas.framebuffer);
    glBlitFramebuffer(0, 0, picture->width, picture->height, picture->left, 0,
                      picture->left + picture->width, picture->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    drawer->output = drawer->canvas;
    target_bind(&drawer->output);
}

static void fit_targets(renderer *drawer, const shot *picture) {
    const quality_settings *settings = &drawer->settings;
    fit_output(drawer, picture);

    target stage = sized(picture->width, picture->height, settings->stage_divisor, GL_RGBA16F);
    stage.has_depth = true;
    target_fit(&drawer->stage, stage);
    stage.samples = settings->samples;
    if (stage.samples > 0) {
        target_fit(&drawer->multisampled, stage);
    }
    if (settings->stage_divisor > 1) {
        target_fit(&drawer->developed, sized(stage.width, stage.height, 1, GL_RGBA8));
    }

    // Plain sparks are small and sharp; it is smoke and flames that cost fill.
    bool has_volumes = false;
    for (size_t i = 0; i < picture->frame.material_count; i++) {
        has_volumes = has_volumes || picture->frame.materials[i].shading != SOOT_UNLIT;
    }
    drawer->sprites_halved = settings->halves_sprites && has_volumes;
    target_fit(&drawer->sprites,
               sized(stage.width, stage.height, drawer->sprites_halved ? 2 : 1, GL_RGBA16F));
    if (drawer->sprites_halved) {
        target_fit(&drawer->depth_quads, sized(stage.width, stage.height, 2, GL_RGBA32F));
    }
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        target_fit(&drawer->bloom[level], sized(stage.width, stage.height, 4 << level, GL_RGBA16F));
    }
}

void renderer_upload(renderer *drawer, const shot *picture) {
    drawer->settings = qualities[picture->level];
    drawer->settings.samples = samples_available(drawer->settings.samples);
    if (shows_effects_alone(picture)) {
        drawer->settings.samples = 0; // A bake is supersampled.
    }
    snprintf(drawer->programs.shared_defines, sizeof drawer->programs.shared_defines,
             "THERMAL=%d PASS=%d", picture->scene->stage->view != VIEW_VISIBLE, picture->pass);
    if (picture->pass != drawer->pass) {
        stream_free(&drawer->routed); // Its impostors show the other pass.
        drawer->pass = picture->pass;
    }
    stage_upload(drawer, picture);
    hair_upload(drawer, picture);
    sprites_upload(drawer, picture);
}

// What there is of the stage in a picture of the effects alone.
static void draw_only_debris(renderer *drawer, const shot *picture) {
    glClearColor(0, 0, 0, 0);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    debris_draw(drawer, picture, -1);
    glDisable(GL_DEPTH_TEST);
}

bool renderer_draw(renderer *drawer, const shot *picture, error *problem) {
    GLint max_side;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &max_side);
    if (picture->width > max_side || picture->height > max_side) {
        return fail(problem, SOOT_OVER_LIMIT, "this graphics driver draws at most %d pixels a side",
                    max_side);
    }
    fit_targets(drawer, picture);
    frame_uniforms_upload(drawer, picture);

    stage_draw_shadows(drawer, picture);
    hair_draw_shadows(drawer, picture);
    target_bind(drawer->settings.samples > 0 ? &drawer->multisampled : &drawer->stage);
    if (shows_effects_alone(picture)) {
        draw_only_debris(drawer, picture);
    } else {
        stage_draw(drawer, picture);
    }
    if (drawer->settings.samples > 0) {
        target_copy(&drawer->multisampled, &drawer->stage,
                    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    hair_draw(drawer, picture);
    gas_draw_behind_sprites(drawer, picture);
    sprites_draw(drawer, picture);
    develop_draw(drawer, picture);
    gas_draw_over_picture(drawer, picture);
    if (picture->canvas_width > 0) {
        place_on_canvas(drawer, picture);
    }

    const GLenum failure = glGetError();
    if (drawer->programs.problem.code != SOOT_OK) {
        *problem = drawer->programs.problem;
        return false;
    }
    if (failure == GL_OUT_OF_MEMORY) {
        return fail(problem, SOOT_NO_MEMORY,
                    "the graphics driver is out of memory; try a smaller --size");
    }
    return failure == GL_NO_ERROR ||
           fail(problem, SOOT_UNSUPPORTED, "OpenGL reported error 0x%04x", failure);
}

bool renderer_rehearse(renderer *drawer, const shot *picture, error *problem) {
    glEnable(GL_RASTERIZER_DISCARD);
    renderer_upload(drawer, picture);
    const bool ok = renderer_draw(drawer, picture, problem);
    glDisable(GL_RASTERIZER_DISCARD);
    if (ok) {
        stage_compile(drawer, picture);
        debris_compile(drawer, picture);
        sprites_compile(drawer, picture);
        gas_compile(drawer, picture);
        develop_compile(drawer, picture);
    }
    stream_free(&drawer->routed); // Its impostors were not drawn.
    return ok;
}

void renderer_wait(void) {
    glFinish();
}

void renderer_read_values(const renderer *drawer, float *values) {
    const target *from = &drawer->output;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glReadPixels(0, 0, from->width, from->height, GL_RGBA, GL_FLOAT, values);
}

bool renderer_read(const renderer *drawer, image *picture, error *problem) {
    const target *from = &drawer->output;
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
