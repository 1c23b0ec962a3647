#include "render/gl.h"
#include "stage/renderer.h"

void texture_bind(texture_unit unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
}

GLuint texture_create(GLenum kind, GLint filter, GLint wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    texture_bind(SPARE_UNIT, kind, texture);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_R, wrap);
    return texture;
}

// Blending two levels would cost a software renderer a third of its speed.
GLint mipmap_filter(void) {
    return renderer_is_software() ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
}

bool filters_anisotropically(void) {
    return GLEW_EXT_texture_filter_anisotropic && !renderer_is_software();
}

int samples_available(int wanted) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    return most > 1 ? mini(wanted, most) : 0;
}

GLuint texture_from_image(const image *picture, GLint wrap) {
    GLint max_side;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side);
    image smaller = {0};
    if ((picture->width > max_side || picture->height > max_side) &&
        image_copy_within(picture, max_side, &smaller)) {
        picture = &smaller;
    }

    const GLuint texture = texture_create(GL_TEXTURE_2D, mipmap_filter(), wrap);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, picture->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    image_free(&smaller);
    return texture;
}

static GLuint attach(const target *to, GLenum point, GLenum format) {
    GLuint attachment;
    if (to->samples > 0) {
        glGenRenderbuffers(1, &attachment);
        glBindRenderbuffer(GL_RENDERBUFFER, attachment);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, to->samples, format, to->width,
                                         to->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, attachment);
        return attachment;
    }
    const bool is_depth = point == GL_DEPTH_ATTACHMENT;
    attachment = texture_create(
        GL_TEXTURE_2D, is_depth || format == GL_RGBA32F ? GL_NEAREST : GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, to->width, to->height, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, attachment, 0);
    return attachment;
}

void target_fit(target *made, target wanted) {
    if (made->framebuffer && made->width == wanted.width && made->height == wanted.height &&
        made->format == wanted.format && made->has_depth == wanted.has_depth &&
        made->samples == wanted.samples) {
        return;
    }
    target_free(made);
    *made = wanted;
    glGenFramebuffers(1, &made->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, made->framebuffer);
    made->color = made->format ? attach(made, GL_COLOR_ATTACHMENT0, made->format) : 0;
    made->depth = made->has_depth ? attach(made, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24) : 0;
    if (!made->format) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }

    const bool discards = glIsEnabled(GL_RASTERIZER_DISCARD);
    glDisable(GL_RASTERIZER_DISCARD);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    glClearBufferfv(GL_DEPTH, 0, &(float){1});
    (discards ? glEnable : glDisable)(GL_RASTERIZER_DISCARD);
}

void target_free(target *old) {
    const GLuint attachments[] = {old->color, old->depth};
    if (old->samples > 0) {
        glDeleteRenderbuffers(2, attachments);
    } else {
        glDeleteTextures(2, attachments);
    }
    glDeleteFramebuffers(1, &old->framebuffer);
    *old = (target){0};
}

void target_bind(const target *to) {
    glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    glViewport(0, 0, to->width, to->height);
}

void target_copy(const target *from, const target *to, GLbitfield buffers, GLenum filter) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height, buffers,
                      filter);
}
