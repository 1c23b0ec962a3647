// Compiles the built-in shaders.
#include "base/embedded.h"
#include "base/memory.h"
#include "render/gl.h"
#include "stage/renderer.h"

#include <stdarg.h>
#include <stdio.h>

extern const embedded_file builtin_shaders[];

enum {
    MAX_PIECES = 32
};

typedef struct shader_source {
    const char *pieces[MAX_PIECES];
    GLint lengths[MAX_PIECES];
    int count;
} shader_source;

static void add_piece(shader_source *source, const char *text, size_t length) {
    if (source->count < MAX_PIECES) {
        source->pieces[source->count] = text;
        source->lengths[source->count++] = (GLint)length;
    }
}

// GLSL has no #include, so each is replaced by the file that it names.
static void add_file(shader_source *source, const char *name) {
    static const char directive[] = "#include \"";
    const embedded_file *file = embedded_find(builtin_shaders, name);
    const char *rest = file ? file->bytes : "#error a shader is missing\n";
    for (const char *at = strstr(rest, directive); at; at = strstr(rest, directive)) {
        add_piece(source, rest, (size_t)(at - rest));
        const char *start = at + strlen(directive);
        char included[64];
        snprintf(included, sizeof included, "%.*s", (int)strcspn(start, "\""), start);
        add_file(source, included);
        rest = start + strlen(included) + 1;
    }
    add_piece(source, rest, strlen(rest));
}

static void write_preamble(char *text, size_t capacity, const char *defines) {
    size_t used =
        (size_t)snprintf(text, capacity,
                         "#version 330 core\n"
                         "#define NOISE_PERIOD %d.0\n"
                         "#define GLOW_KELVIN_PER_TEXEL %d.0\n"
                         "#define GLOW_TEXTURE_WIDTH %d\n"
                         "#define ANISOTROPIC %d\n"
                         "#define MATERIAL_TEXELS %d\n"
                         "#define MATERIAL_TEXTURE_WIDTH %d\n",
                         NOISE_PERIOD, GLOW_KELVIN_PER_TEXEL, GLOW_TEXTURE_WIDTH,
                         filters_anisotropically(), MATERIAL_TEXELS, MATERIAL_TEXTURE_WIDTH);

#define PASS_TEXT(name) #name,
    static const char *const passes[] = {RENDER_PASSES(PASS_TEXT)};
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        used +=
            (size_t)snprintf(text + used, capacity - used, "#define %s %d\n", passes[pass], pass);
    }

    for (const char *equals = strchr(defines, '='); equals && used < capacity;
         equals = strchr(defines, '=')) {
        const int value_length = (int)strcspn(equals + 1, " ");
        used += (size_t)snprintf(text + used, capacity - used, "#define %.*s %.*s\n",
                                 (int)(equals - defines), defines, value_length, equals + 1);
        defines = equals + 1 + value_length;
    }
}

static void attach_shader(program_cache *cache, GLuint program, GLenum kind, const char *name,
                          const char *defines) {
    char preamble[2048];
    shader_source source = {0};
    write_preamble(preamble, sizeof preamble, defines);
    add_piece(&source, preamble, strlen(preamble));
    add_file(&source, name);

    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, source.count, source.pieces, source.lengths);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled && cache->problem.code == SOOT_OK) {
        char log[800];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail(&cache->problem, SOOT_UNSUPPORTED, "the graphics driver cannot compile %s: %s", name,
             log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint build_program(program_cache *cache, const char *vertex, const char *fragment,
                            const char *defines) {
    const GLuint program = glCreateProgram();
    attach_shader(cache, program, GL_VERTEX_SHADER, vertex, defines);
    attach_shader(cache, program, GL_FRAGMENT_SHADER, fragment, defines);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked && cache->problem.code == SOOT_OK) {
        char log[800];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail(&cache->problem, SOOT_UNSUPPORTED, "the graphics driver cannot link %s: %s", fragment,
             log);
    }

#define SAMPLER_NAME(unit, name) name,
    static const char *const samplers[] = {SAMPLERS(SAMPLER_NAME)};
    glUseProgram(program);
    for (int unit = 0; unit < COUNT_OF(samplers); unit++) {
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    }
    return program;
}

void program_use(program_cache *cache, const char *vertex, const char *fragment,
                 const char *defines, ...) {
    cached_program wanted;
    const size_t names = strlen(vertex) + strlen(fragment) + 2;
    const size_t used = (size_t)snprintf(wanted.key, sizeof wanted.key, "%s %s %s ", vertex,
                                         fragment, cache->shared_defines);
    va_list arguments;
    va_start(arguments, defines);
    vsnprintf(wanted.key + used, sizeof wanted.key - used, defines, arguments);
    va_end(arguments);

    int index = 0;
    while (index < cache->count && strcmp(cache->programs[index].key, wanted.key) != 0) {
        index++;
    }
    if (index == cache->count) {
        cached_program *programs = memory_reserve(&(allocator){0}, cache->programs, sizeof wanted,
                                                  &cache->capacity, index + 1);
        if (!programs) {
            fail_plainly(&cache->problem, SOOT_NO_MEMORY);
            return;
        }
        wanted.name = build_program(cache, vertex, fragment, wanted.key + names);
        programs[cache->count++] = wanted;
        cache->programs = programs;
    }
    cache->current = cache->programs[index].name;
    glUseProgram(cache->current);
}

void program_cache_free(program_cache *cache) {
    for (int i = 0; i < cache->count; i++) {
        glDeleteProgram(cache->programs[i].name);
    }
    memory_release(&(allocator){0}, cache->programs);
}
