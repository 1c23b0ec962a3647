#include "gl/texture.h"

#include "gl/state.h"

static void bind(const gl_device *gl, int unit, GLenum kind, GLuint texture, GLuint sampler) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    state_note_texture(gl, unit, kind);
    gl->BindTexture(kind, texture);
    gl->BindSampler(unit, sampler);
}

void texture_bind(const gl_device *gl, int unit, unsigned kind, unsigned texture) {
    bind(gl, unit, kind, texture, 0);
}

void texture_bind_foreign(const gl_device *gl, int unit, unsigned texture, unsigned sampler) {
    bind(gl, unit, GL_TEXTURE_2D, texture, sampler);
}

unsigned sampler_create(const gl_device *gl, int filter) {
    GLuint sampler;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                          filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

unsigned texture_create(const gl_device *gl, unsigned kind, int filter, int wrap) {
    GLuint texture;
    gl->GenTextures(1, &texture);
    texture_bind(gl, SPARE_UNIT, kind, texture);
    gl->TexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_T, wrap);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_R, wrap);
    return texture;
}

// Blending two levels would cost a software renderer a third of its speed.
int mipmap_filter(const gl_device *gl) {
    return gl->can.is_software ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
}

unsigned texture_from_image(const gl_device *gl, const image *picture, int wrap) {
    image smaller = {0};
    if (image_shrinkage(picture, gl->can.max_side) > 1 &&
        image_copy_within(picture, gl->can.max_side, &smaller)) {
        picture = &smaller;
    }

    const GLuint texture = texture_create(gl, GL_TEXTURE_2D, mipmap_filter(gl), wrap);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, picture->pixels);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    image_free(&smaller);
    return texture;
}

unsigned texture_from_noise(const gl_device *gl, const uint8_t *texels, int side) {
    const GLuint texture = texture_create(gl, GL_TEXTURE_3D, GL_LINEAR, GL_REPEAT);
    gl->TexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, side, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   texels);
    return texture;
}

void texture_compare_depths(const gl_device *gl, unsigned texture) {
    texture_bind(gl, SPARE_UNIT, GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void texture_fill_rows(const gl_device *gl, unsigned *texture, texel_format format, int width,
                       const void *items, int count) {
    const int rows = count / width;
    *texture =
        *texture ? *texture : texture_create(gl, GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
    texture_bind(gl, SPARE_UNIT, GL_TEXTURE_2D, *texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, format.stored, width, rows + 1, 0, format.channels,
                   format.type, NULL);
    if (rows > 0) {
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, format.channels, format.type, items);
    }
    if (count % width > 0) {
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, count % width, 1, format.channels, format.type,
                          (const char *)items + (size_t)rows * (size_t)width * format.bytes);
    }
}

void texture_fill_grid(const gl_device *gl, unsigned *texture, texel_format format,
                       const int sides[3], const void *cells) {
    *texture = *texture ? *texture : texture_create(gl, GL_TEXTURE_3D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    texture_bind(gl, SPARE_UNIT, GL_TEXTURE_3D, *texture);
    gl->TexImage3D(GL_TEXTURE_3D, 0, format.stored, sides[0], sides[1], sides[2], 0,
                   format.channels, format.type, cells);
}
