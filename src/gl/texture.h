#ifndef GL_TEXTURE_H
#define GL_TEXTURE_H

#include "gl/device.h"
#include "image/image.h"

enum {
    TEXTURE_UNITS = 32,            // Every context has these.
    SPARE_UNIT = TEXTURE_UNITS - 1 // No shader reads it.
};

void texture_bind(const gl_device *gl, int unit, unsigned kind, unsigned texture);

// Someone else's 2D texture is read through a sampler, which overrides its own settings.
void texture_bind_foreign(const gl_device *gl, int unit, unsigned texture, unsigned sampler);
unsigned sampler_create(const gl_device *gl, int filter);

// Each leaves the new texture bound, so that its pixels or more settings can be given.
unsigned texture_create(const gl_device *gl, unsigned kind, int filter, int wrap);

// With mipmaps. An image too large for the GPU is scaled down.
unsigned texture_from_image(const gl_device *gl, const image *picture, int wrap);

// A cube that repeats.
unsigned texture_from_noise(const gl_device *gl, const uint8_t *texels, int side);

// The filter for a texture with mipmaps.
int mipmap_filter(const gl_device *gl);

// Has a shader read a depth texture as a shadow map.
void texture_compare_depths(const gl_device *gl, unsigned texture);

typedef struct texel_format {
    int stored;
    unsigned channels, type;
    size_t bytes;
} texel_format;

// Fills a texture, which is made if it is 0, with an array that a shader reads row by row.
void texture_fill_rows(const gl_device *gl, unsigned *texture, texel_format format, int width,
                       const void *items, int count);

// The same for a grid that is read smoothly.
void texture_fill_grid(const gl_device *gl, unsigned *texture, texel_format format,
                       const int sides[3], const void *cells);

#endif
