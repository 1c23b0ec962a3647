#include "base/maths.h"
#include "base/memory.h"
#include "gl/functions.h"

#include <stdlib.h>
#include <string.h>

#define LOAD(name) gl->name = (__typeof__(gl->name))get_function("gl" #name);
#define ADDRESS_AND_NAME(name) {(soot_gl_function)gl->name, "gl" #name},

const gl_abilities *gl_can(const gl_device *gl) {
    return &gl->can;
}

bool gl_driver_is_software(const char *name) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    for (int i = 0; i < COUNT_OF(marks); i++) {
        if (strstr(name, marks[i])) {
            return true;
        }
    }
    return false;
}

static bool has_extension(const gl_device *gl, const char *name) {
    const GLint count = gl_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; i++) {
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_every_function(const gl_device *gl, error *problem) {
    const struct {
        soot_gl_function address;
        const char *name;
    } functions[] = {FUNCTIONS_OF_EVERY_CONTEXT(ADDRESS_AND_NAME)};
    for (int i = 0; i < COUNT_OF(functions); i++) {
        if (!functions[i].address) {
            return fail(
                problem, SOOT_UNSUPPORTED,
                "the loader has no %s; is a context of OpenGL 3.3 or OpenGL ES 3.0 current?",
                functions[i].name);
        }
    }
    return true;
}

static bool find_abilities(gl_device *gl, soot_gl_function (*get_function)(const char *),
                           error *problem) {
    const char *text = (const char *)gl->GetString(GL_VERSION);
    if (!text) {
        return fail(problem, SOOT_UNSUPPORTED, "no OpenGL context is current");
    }
    const bool is_es = strstr(text, "OpenGL ES") == text;
    const int version = 10 * gl_integer(gl, GL_MAJOR_VERSION) + gl_integer(gl, GL_MINOR_VERSION);
    if (version < (is_es ? 30 : 33) ||
        (is_es && version < 32 && !has_extension(gl, "GL_EXT_color_buffer_float"))) {
        return fail(problem, SOOT_UNSUPPORTED,
                    "Sootlight needs OpenGL 3.3, or OpenGL ES 3.0 with EXT_color_buffer_float, and "
                    "this driver has %s",
                    text);
    }

    gl->can = (gl_abilities){
        .is_es = is_es,
        .is_software = gl_driver_is_software((const char *)gl->GetString(GL_RENDERER)),
        .masks_each_buffer = version >= 32,
        .blends_each_buffer = version >= (is_es ? 32 : 40),
        .controls_clipping = !is_es && (version >= 45 || has_extension(gl, "GL_ARB_clip_control")),
        .max_samples = gl_integer(gl, GL_MAX_SAMPLES),
        .max_side =
            mini(gl_integer(gl, GL_MAX_TEXTURE_SIZE), gl_integer(gl, GL_MAX_RENDERBUFFER_SIZE)),
        .max_layers = gl_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS),
        .max_draw_buffers = gl_integer(gl, GL_MAX_DRAW_BUFFERS),
    };
    if (!gl->can.blends_each_buffer && has_extension(gl, "GL_ARB_draw_buffers_blend")) {
        gl->BlendFuncSeparatei =
            (PFNGLBLENDFUNCSEPARATEIPROC)get_function("glBlendFuncSeparateiARB");
        gl->BlendEquationSeparatei =
            (PFNGLBLENDEQUATIONSEPARATEIPROC)get_function("glBlendEquationSeparateiARB");
        gl->can.blends_each_buffer = true;
    }
    if (!gl->can.is_software && has_extension(gl, "GL_EXT_texture_filter_anisotropic")) {
        gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &gl->can.anisotropy);
        gl->can.anisotropy = minf(gl->can.anisotropy, 16);
    }
    return true;
}

gl_device *gl_device_create(soot_gl_function (*get_function)(const char *name), error *problem) {
    gl_device *gl = calloc(1, sizeof *gl);
    if (!gl) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    FUNCTIONS_OF_EVERY_CONTEXT(LOAD)
    FUNCTIONS_OF_SOME_CONTEXTS(LOAD)
    if (!has_every_function(gl, problem) || !find_abilities(gl, get_function, problem)) {
        free(gl);
        return NULL;
    }
    return gl;
}
