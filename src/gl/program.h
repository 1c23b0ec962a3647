// Shader programs. Each is compiled when first asked for, since a scene needs few of the variants,
// and its uniforms are looked up then. Using it again compares only numbers.
#ifndef GL_PROGRAM_H
#define GL_PROGRAM_H

#include "base/embedded.h"
#include "gl/device.h"
#include "image/look.h"

enum {
    MAX_OPTIONS = 14,
    MAX_UNIFORMS = 48
};

// Two files, and the macros that tell their variants apart. It is known by its address.
typedef struct shader {
    const char *vertex, *fragment;
    const char *options[MAX_OPTIONS];
} shader;

// A value for each option, in their order.
typedef struct variant {
    uint8_t values[MAX_OPTIONS];
} variant;

#define VARIANT(...) ((variant){{__VA_ARGS__}})

// What all of one user's shaders have in common. Each list ends with a null.
typedef struct shader_family {
    const embedded_file *files;
    const char *constants; // GLSL to go before each, after those of image/look.h.
    const char *options[MAX_OPTIONS];
    const char *const *uniforms;
    const char *const
        *samplers;     // Each entry has a texture unit, which names with spaces between share,
    int first_unit;    // from this one on.
    int frame_binding; // Of the uniform block "Frame".
} shader_family;

// For a family's lists, and for a struct that holds its uniforms' locations.
#define CONSTANT_TEXT(...) #__VA_ARGS__
#define SHADER_CONSTANT(name) "#define " #name " " CONSTANT_TEXT(name) "\n"
#define SAMPLER_UNIT(unit, name) unit,
#define SAMPLER_NAME(unit, name) name,
#define UNIFORM_NAME(name) #name,
#define UNIFORM_LOCATION(name) int name;

typedef struct program_cache {
    const gl_device *gl;
    const shader_family *family;
    variant shared;         // Of the family's options.
    embedded_file supplied; // Unless its name is null, one more file to include.

    // Called with each new program, which is current.
    void (*linked)(void *user, unsigned program);
    void *user;

    struct cached_program *programs;
    int count, capacity;
    int nowhere[MAX_UNIFORMS];
    error problem; // The first failure.
} program_cache;

// Returns the locations of the family's uniforms, which last until the next call.
const void *program_use(program_cache *cache, const shader *source, variant wanted);
void program_cache_free(program_cache *cache);

#endif
