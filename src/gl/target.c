#include "gl/target.h"

#include "base/maths.h"
#include "gl/functions.h"
#include "gl/texture.h"

int samples_available(const gl_device *gl, int wanted) {
    return gl->can.max_samples > 1 ? mini(wanted, gl->can.max_samples) : 0;
}

// No pixels are given, but OpenGL ES wants a kind that suits the format.
static void find_pixel_kind(GLenum format, GLenum *channels, GLenum *type) {
    switch (format) {
    case GL_DEPTH24_STENCIL8:
    case GL_DEPTH32F_STENCIL8:
        *channels = GL_DEPTH_STENCIL;
        *type = format == GL_DEPTH24_STENCIL8 ? GL_UNSIGNED_INT_24_8
                                              : GL_FLOAT_32_UNSIGNED_INT_24_8_REV;
        break;
    case GL_DEPTH_COMPONENT16:
    case GL_DEPTH_COMPONENT24:
    case GL_DEPTH_COMPONENT32:
    case GL_DEPTH_COMPONENT32F:
        *channels = GL_DEPTH_COMPONENT;
        *type = format == GL_DEPTH_COMPONENT32F ? GL_FLOAT : GL_UNSIGNED_INT;
        break;
    case GL_R16F:
        *channels = GL_RED;
        *type = GL_FLOAT;
        break;
    case GL_RGB565:
    case GL_RGB8:
    case GL_R11F_G11F_B10F:
    case GL_RGB16F:
    case GL_RGB32F:
        *channels = GL_RGB;
        *type = format == GL_RGB565 || format == GL_RGB8 ? GL_UNSIGNED_BYTE : GL_FLOAT;
        break;
    case GL_RGB10_A2:
        *channels = GL_RGBA;
        *type = GL_UNSIGNED_INT_2_10_10_10_REV;
        break;
    default:
        *channels = GL_RGBA;
        *type = format == GL_RGBA16F || format == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE;
    }
}

static GLuint attach(const gl_device *gl, const target *to, GLenum format) {
    GLenum channels, type;
    find_pixel_kind(format, &channels, &type);
    const GLenum point = channels == GL_DEPTH_COMPONENT ? GL_DEPTH_ATTACHMENT
                         : channels == GL_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT
                                                        : GL_COLOR_ATTACHMENT0;

    GLuint attachment;
    if (to->samples > 0) {
        gl->GenRenderbuffers(1, &attachment);
        gl->BindRenderbuffer(GL_RENDERBUFFER, attachment);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, to->samples, format, to->width,
                                           to->height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, attachment);
        return attachment;
    }
    const bool is_smooth = channels == GL_RGBA && format != GL_RGBA32F;
    attachment =
        texture_create(gl, GL_TEXTURE_2D, is_smooth ? GL_LINEAR : GL_NEAREST, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, to->width, to->height, 0, channels, type, NULL);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, attachment, 0);
    return attachment;
}

void target_fit(const gl_device *gl, target *made, target wanted) {
    if (made->framebuffer && made->width == wanted.width && made->height == wanted.height &&
        made->format == wanted.format && made->depth_format == wanted.depth_format &&
        made->samples == wanted.samples) {
        return;
    }
    target_free(gl, made);
    *made = wanted;
    gl->GenFramebuffers(1, &made->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, made->framebuffer);
    made->color = made->format ? attach(gl, made, made->format) : 0;
    made->depth = made->depth_format ? attach(gl, made, made->depth_format) : 0;
    if (!made->format) {
        gl->DrawBuffers(1, &(GLenum){GL_NONE});
        gl->ReadBuffer(GL_NONE);
    }

    const bool discards = gl->IsEnabled(GL_RASTERIZER_DISCARD);
    gl->Disable(GL_RASTERIZER_DISCARD);
    target_clear(gl, made, 1);
    gl_switch(gl, GL_RASTERIZER_DISCARD, discards);
}

void target_free(const gl_device *gl, target *old) {
    const GLuint attachments[] = {old->color, old->depth};
    (old->samples > 0 ? gl->DeleteRenderbuffers : gl->DeleteTextures)(2, attachments);
    gl->DeleteFramebuffers(1, &old->framebuffer);
    *old = (target){0};
}

void target_bind(const gl_device *gl, const target *to) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    gl->Viewport(0, 0, to->width, to->height);
}

void target_clear(const gl_device *gl, const target *to, float depth) {
    target_bind(gl, to);
    if (to->format) {
        gl->ClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    }
    if (to->depth_format) {
        gl->ClearBufferfv(GL_DEPTH, 0, &depth);
    }
}

void target_copy(const gl_device *gl, const target *from, const target *to, unsigned buffers,
                 unsigned filter) {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    gl->BlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height, buffers,
                        filter);
}
