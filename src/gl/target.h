// Small helpers over OpenGL: textures, render targets and shader programs.
#ifndef RENDER_GL_H
#define RENDER_GL_H

#include "base/error.h"
#include "scene/image.h"

#include <GL/glew.h>

// Each sampler that a shader can declare has a texture unit of its own.
#define SAMPLERS(X)                              \
    X(SOURCE_UNIT, "source_texture")             \
    X(SPRITE_UNIT, "sprite_texture")             \
    X(BLOOM_UNIT, "bloom_texture")               \
    X(DEPTH_UNIT, "depth_texture")               \
    X(DEPTH_QUAD_UNIT, "depth_quad_texture")     \
    X(NOISE_UNIT, "noise_texture")               \
    X(GROUND_UNIT, "ground_texture")             \
    X(PANORAMA_UNIT, "panorama_texture")         \
    X(SURFACE_UNIT, "surface_texture")           \
    X(SHADOW_UNIT, "shadow_texture")             \
    X(ATLAS_UNIT, "atlas_texture")               \
    X(MATERIAL_UNIT, "material_texture")         \
    X(GLOW_UNIT, "glow_texture")                 \
    X(BILLOW_LIGHT_UNIT, "billow_light_texture") \
    X(BILLOW_SHAPE_UNIT, "billow_shape_texture") \
    X(HAIR_UNIT, "hair_texture")                 \
    X(WISP_UNIT, "wisp_texture")                 \
    X(WALL_UNIT, "wall_texture")                 \
    X(PIECE_UNIT, "piece_texture")               \
    X(HAIR_POINT_UNIT, "hair_point_texture")     \
    X(HAIR_COLOR_UNIT, "hair_color_texture")     \
    X(HAIR_DEPTH_UNIT, "hair_depth_texture")     \
    X(HAIR_OPACITY_UNIT, "hair_opacity_texture") \
    X(HAIR_BODY_UNIT, "hair_body_texture")       \
    X(LIGHT_GRID_UNIT, "light_grid")             \
    X(HEAT_GRID_UNIT, "heat_grid")

#define SAMPLER_UNIT(unit, name) unit,
typedef enum texture_unit {
    SAMPLERS(SAMPLER_UNIT) SPARE_UNIT
} texture_unit;

// Constants that the shaders are given as well.
enum {
    NOISE_PERIOD = 8, // Cells
    GLOW_KELVIN_PER_TEXEL = 4,
    GLOW_TEXTURE_WIDTH = 1024,
    MATERIAL_TEXELS = 16,
    MATERIAL_TEXTURE_WIDTH = 1024,
};

void texture_bind(texture_unit unit, GLenum kind, GLuint texture);

// Leaves the new texture bound, so that its pixels can be given.
GLuint texture_create(GLenum kind, GLint filter, GLint wrap);

// The filter for a texture with mipmaps.
GLint mipmap_filter(void);
bool filters_anisotropically(void);

// With mipmaps. An image too large for the GPU is scaled down.
GLuint texture_from_image(const image *picture, GLint wrap);

typedef struct target {
    GLuint framebuffer, color, depth;
    int width, height;
    GLenum format; // 0 for no colour.
    bool has_depth;
    int samples; // With more than 0, the attachments are renderbuffers and not textures.
} target;

// As many of `wanted` as the driver has; 0 if it has no multisampling.
int samples_available(int wanted);

// Makes *made match the size, format, depth and samples of `wanted`, unless it does already.
// A new one is cleared, since a driver may hand out memory with anything in it.
void target_fit(target *made, target wanted);
void target_free(target *old);
void target_bind(const target *to);
void target_copy(const target *from, const target *to, GLbitfield buffers, GLenum filter);

// Programs are compiled when first asked for, since a scene needs few of the variants.
typedef struct cached_program {
    char key[256];
    GLuint name;
} cached_program;

typedef struct program_cache {
    cached_program *programs;
    int count, capacity;
    GLuint current;
    char shared_defines[48]; // For every program.
    error problem;           // The first failure.
} program_cache;

// `defines` has the form "SHADING=1 TEXTURED=0", and is a printf format.
void program_use(program_cache *cache, const char *vertex, const char *fragment,
                 const char *defines, ...) PRINTF_LIKE(4);
void program_cache_free(program_cache *cache);

static inline GLint uniform(const program_cache *cache, const char *name) {
    return glGetUniformLocation(cache->current, name);
}

static inline void set_vector(const program_cache *cache, const char *name, soot_vec3 value) {
    glUniform3f(uniform(cache, name), value.x, value.y, value.z);
}

// OpenGL takes an offset into a buffer as a pointer.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
