#include "gl/program.h"

#include "base/memory.h"
#include "gl/functions.h"

#include <stdio.h>

enum {
    MAX_PIECES = 64
};

typedef struct cached_program {
    const shader *source;
    variant own, shared;
    GLuint name;
    GLint locations[MAX_UNIFORMS];
} cached_program;

typedef struct shader_text {
    const char *pieces[MAX_PIECES];
    GLint lengths[MAX_PIECES];
    int count;
} shader_text;

static void add_piece(shader_text *text, const char *piece, size_t length) {
    if (text->count < MAX_PIECES) {
        text->pieces[text->count] = piece;
        text->lengths[text->count++] = (GLint)length;
    }
}

// GLSL has no #include, so each is replaced by the file that it names.
static void add_file(const program_cache *cache, shader_text *text, const char *name) {
    static const char directive[] = "#include \"";
    const bool is_supplied = cache->supplied.name && strcmp(name, cache->supplied.name) == 0;
    const embedded_file *file =
        is_supplied ? &cache->supplied : embedded_find(cache->family->files, name);
    const char *rest = file ? file->bytes : "#error a shader is missing\n";
    for (const char *at = strstr(rest, directive); at; at = strstr(rest, directive)) {
        add_piece(text, rest, (size_t)(at - rest));
        const char *start = at + strlen(directive);
        char included[64];
        snprintf(included, sizeof included, "%.*s", (int)strcspn(start, "\""), start);
        add_file(cache, text, included);
        rest = start + strlen(included) + 1;
    }
    add_piece(text, rest, strlen(rest));
}

static void write_options(char *text, size_t capacity, const char *const *names, variant chosen) {
    for (int i = 0; i < MAX_OPTIONS && names[i]; i++) {
        const size_t used = strlen(text);
        snprintf(text + used, capacity - used, "#define %s %d\n", names[i], chosen.values[i]);
    }
}

static void attach_shader(program_cache *cache, const cached_program *to, GLenum kind,
                          const char *name) {
    static const char es_version[] = "#version 300 es\n"
                                     "precision highp float; precision highp int;\n"
                                     "precision highp sampler2D; precision highp usampler2D;\n"
                                     "precision highp sampler3D; precision highp sampler2DArray;\n"
                                     "precision highp sampler2DShadow;\n";
    const gl_device *gl = cache->gl;
    static const char look[] = LOOK_CONSTANTS(SHADER_CONSTANT);
    char preamble[2048];
    snprintf(preamble, sizeof preamble, "%s%s", gl->can.is_es ? es_version : "#version 330 core\n",
             cache->family->constants);
    write_options(preamble, sizeof preamble, cache->family->options, to->shared);
    write_options(preamble, sizeof preamble, to->source->options, to->own);
    shader_text text = {0};
    add_piece(&text, preamble, strlen(preamble));
    add_piece(&text, look, strlen(look));
    add_file(cache, &text, name);

    const GLuint compiled = gl->CreateShader(kind);
    gl->ShaderSource(compiled, text.count, text.pieces, text.lengths);
    gl->CompileShader(compiled);
    GLint ok = 0;
    gl->GetShaderiv(compiled, GL_COMPILE_STATUS, &ok);
    if (!ok && cache->problem.code == SOOT_OK) {
        char log[800] = "";
        gl->GetShaderInfoLog(compiled, sizeof log, NULL, log);
        fail(&cache->problem, SOOT_UNSUPPORTED, "the graphics driver cannot compile %s: %s", name,
             log);
    }
    gl->AttachShader(to->name, compiled);
    gl->DeleteShader(compiled);
}

static void look_up_names(const program_cache *cache, cached_program *linked) {
    const gl_device *gl = cache->gl;
    const shader_family *family = cache->family;
    gl->UseProgram(linked->name);
    for (int i = 0; family->samplers[i]; i++) {
        char name[64];
        int length;
        for (const char *rest = family->samplers[i]; sscanf(rest, "%63s%n", name, &length) == 1;
             rest += length) {
            gl->Uniform1i(gl->GetUniformLocation(linked->name, name), family->first_unit + i);
        }
    }
    for (int i = 0; family->uniforms[i]; i++) {
        linked->locations[i] = gl->GetUniformLocation(linked->name, family->uniforms[i]);
    }
    const GLuint block = gl->GetUniformBlockIndex(linked->name, "Frame");
    if (block != GL_INVALID_INDEX) {
        gl->UniformBlockBinding(linked->name, block, family->frame_binding);
    }
    cache->linked(cache->user, linked->name);
}

static void build(program_cache *cache, cached_program *made) {
    const gl_device *gl = cache->gl;
    made->name = gl->CreateProgram();
    attach_shader(cache, made, GL_VERTEX_SHADER, made->source->vertex);
    attach_shader(cache, made, GL_FRAGMENT_SHADER, made->source->fragment);
    gl->LinkProgram(made->name);
    GLint ok = 0;
    gl->GetProgramiv(made->name, GL_LINK_STATUS, &ok);
    if (ok) {
        look_up_names(cache, made);
    } else if (cache->problem.code == SOOT_OK) {
        char log[800] = "";
        gl->GetProgramInfoLog(made->name, sizeof log, NULL, log);
        fail(&cache->problem, SOOT_UNSUPPORTED, "the graphics driver cannot link %s: %s",
             made->source->fragment, log);
    }
}

static bool is_same(variant a, variant b) {
    return memcmp(a.values, b.values, sizeof a.values) == 0;
}

const void *program_use(program_cache *cache, const shader *source, variant wanted) {
    for (int i = 0; i < cache->count; i++) {
        const cached_program *each = &cache->programs[i];
        if (each->source == source && is_same(each->own, wanted) &&
            is_same(each->shared, cache->shared)) {
            cache->gl->UseProgram(each->name);
            return each->locations;
        }
    }

    cached_program *programs = memory_reserve(&(allocator){0}, cache->programs, sizeof *programs,
                                              &cache->capacity, cache->count + 1);
    if (!programs) {
        fail_plainly(&cache->problem, SOOT_NO_MEMORY);
        memset(cache->nowhere, 0xff, sizeof cache->nowhere);
        return cache->nowhere;
    }
    cache->programs = programs;
    cached_program *made = &programs[cache->count++];
    *made = (cached_program){.source = source, .own = wanted, .shared = cache->shared};
    build(cache, made);
    return made->locations;
}

void program_cache_free(program_cache *cache) {
    for (int i = 0; i < cache->count; i++) {
        cache->gl->DeleteProgram(cache->programs[i].name);
    }
    memory_release(&(allocator){0}, cache->programs);
}
