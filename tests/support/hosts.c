#include "support/hosts.h"

#include "stage/setting.h"

#include <SDL.h>
#include <cglm/cglm.h>

static const uint8_t background[3] = {20, 30, 50};

void use_context(context_kind kind) {
    static SDL_Window *windows[2];
    static SDL_GLContext contexts[2];
    if (!SDL_GetCurrentVideoDriver()) {
        assert_int_equal(SDL_VideoInit("offscreen"), 0);
    }
    if (!contexts[kind]) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, kind == GL_ES
                                                             ? SDL_GL_CONTEXT_PROFILE_ES
                                                             : SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, kind == GL_ES ? 0 : 3);
        windows[kind] = SDL_CreateWindow("", 0, 0, HOST_WIDTH, HOST_HEIGHT,
                                         SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        contexts[kind] = SDL_GL_CreateContext(windows[kind]);
    }
    if (!contexts[kind] || SDL_GL_MakeCurrent(windows[kind], contexts[kind]) != 0) {
        fail_msg("no context: %s", SDL_GetError());
    }
    assert_int_equal(strstr((const char *)glGetString(GL_VERSION), "OpenGL ES") != NULL,
                     kind == GL_ES);
}

static soot_gl_function find_function(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    soot_gl_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

soot_renderer *make_renderer(soot_renderer_def def) {
    def.size = sizeof def;
    def.get_function = find_function;
    soot_renderer *made;
    if (soot_renderer_create(&def, &made) != SOOT_OK) {
        fail_msg("%s", soot_renderer_error(made));
    }
    return made;
}

static GLuint attach(const host_target *to, GLenum attachment, GLenum format) {
    const int width = HOST_WIDTH + 2 * to->margin, height = HOST_HEIGHT + 2 * to->margin;
    GLuint name;
    if (to->samples > 0) {
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, to->samples, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
    } else {
        // Its filters are left as they come, which is useless for reading.
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    }
    return name;
}

host_target make_target(host_target wanted, const soot_draw_def *def) {
    host_target made = wanted;
    made.color_format = made.color_format ? made.color_format : GL_RGBA8;
    glGenFramebuffers(1, &made.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, made.framebuffer);
    made.color = attach(&made, GL_COLOR_ATTACHMENT0, made.color_format);
    if (made.depth_format) {
        const bool has_stencil = made.depth_format == GL_DEPTH24_STENCIL8;
        made.depth = attach(&made, has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                            made.depth_format);
    }
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    glViewport(made.margin, made.margin, HOST_WIDTH, HOST_HEIGHT);
    glClearBufferfv(GL_COLOR, 0,
                    (const float[]){(float)background[0] / 255, (float)background[1] / 255,
                                    (float)background[2] / 255, 1});
    glClearBufferfv(GL_DEPTH, 0, (const float[]){def->reversed_depth ? 0.0f : 1.0f});
    return made;
}

void free_target(const host_target *old) {
    glDeleteFramebuffers(1, &old->framebuffer);
    (old->samples > 0 ? glDeleteRenderbuffers
                      : glDeleteTextures)(2, (const GLuint[]){old->color, old->depth});
}

void add_wall(const host_target *to, const soot_draw_def *def, v3 point) {
    vec4 clip = {point.x, point.y, point.z, 1};
    glm_mat4_mulv((vec4 *)def->view, clip, clip);
    glm_mat4_mulv((vec4 *)def->projection, clip, clip);
    glEnable(GL_SCISSOR_TEST);
    glScissor(to->margin, to->margin, HOST_WIDTH / 2, HOST_HEIGHT);
    glClearBufferfv(GL_DEPTH, 0, (const float[]){0.5f + 0.5f * clip[2] / clip[3]});
    glDisable(GL_SCISSOR_TEST);
}

const image *read_target(const host_target *from) {
    static uint8_t pixels[4][HOST_HEIGHT][HOST_WIDTH][4];
    static image pictures[4];
    static int calls;
    const int slot = calls++ % 4, right = from->margin + HOST_WIDTH,
              top = from->margin + HOST_HEIGHT;
    const host_target copy =
        make_target((host_target){.color_format = from->samples > 0 ? from->color_format : 0,
                                  .margin = from->margin},
                    &(soot_draw_def){0});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBlitFramebuffer(0, 0, right, top, 0, 0, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, copy.framebuffer);
    for (int y = 0; y < HOST_HEIGHT; y++) {
        glReadPixels(from->margin, top - 1 - y, HOST_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels[slot][y]);
    }
    free_target(&copy);
    glBindFramebuffer(GL_FRAMEBUFFER, from->framebuffer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    pictures[slot] =
        (image){.pixels = pixels[slot][0][0], .width = HOST_WIDTH, .height = HOST_HEIGHT};
    return &pictures[slot];
}

static void set_projection(soot_draw_def *def, lens_kind lens, const float tangents[2],
                           float distance) {
    vec4 *matrix = (vec4 *)def->projection;
    const float near = 0.05f * distance, far = 4 * distance;
    const float half_width = tangents[0] * distance, half_height = tangents[1] * distance;
    def->reversed_depth = lens == REVERSED_ENDLESS || lens == PARALLEL_REVERSED;
    if (lens == PARALLEL || lens == PARALLEL_REVERSED) {
        glm_ortho(-half_width, half_width, -half_height, half_height, lens == PARALLEL ? near : far,
                  lens == PARALLEL ? far : near, matrix);
        return;
    }
    glm_perspective(2 * atanf(tangents[1]), tangents[0] / tangents[1], near, 1000 * far, matrix);
    if (lens == REVERSED_ENDLESS) {
        matrix[2][2] = 1;
        matrix[3][2] = 2 * near;
    }
}

soot_draw_def look_at_scene(player *of, lens_kind lens) {
    static setting set;
    shot picture = {.width = HOST_WIDTH, .height = HOST_HEIGHT, .level = QUALITY_HIGH};
    assert_true(player_prepare(of, of->scene->camera, &picture, &(error){0}));
    const soot_view *view = &picture.view;
    set = setting_of(&picture);
    for (int i = 0; i < set.lamp_count; i++) {
        set.lamps[i].position = v3_add(set.lamps[i].position, view->eye);
    }

    soot_draw_def def = {.size = sizeof def,
                         .sun = set.block.sun,
                         .sun_light = set.block.sun_light,
                         .ambient_light = set.block.sky_light,
                         .lamps = set.lamps,
                         .lamp_count = set.lamp_count,
                         .exposure = of->scene->stage->exposure};
    glm_look((vec3){view->eye.x, view->eye.y, view->eye.z},
             (vec3){view->forward.x, view->forward.y, view->forward.z},
             (vec3){view->up.x, view->up.y, view->up.z}, (vec4 *)def.view);
    set_projection(&def, lens, view->tan_half_fov, picture.subject_distance);
    return def;
}

player scene_at(const char *name, double seconds) {
    player opened = open_scene(name, NULL);
    run(rig_of(&opened), seconds);
    return opened;
}

const image *draw_once(const player *of, const soot_draw_def *def, host_target wanted) {
    soot_renderer *drawer = make_renderer((soot_renderer_def){0});
    const host_target into = make_target(wanted, def);
    if (soot_render(drawer, of->scene->world, def) != SOOT_OK) {
        fail_msg("%s", soot_renderer_error(drawer));
    }
    const image *drawn = read_target(&into);
    free_target(&into);
    soot_renderer_destroy(drawer);
    return drawn;
}

double ink_between(const image *picture, int left, int right) {
    double sum = 0;
    for (int y = 0; y < picture->height; y++) {
        for (int i = 3 * left; i < 3 * right; i++) {
            sum += abs(pixel_at(picture, i / 3, y)[i % 3] - background[i % 3]);
        }
    }
    return sum / (3.0 * picture->height * (right - left));
}
