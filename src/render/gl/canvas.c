#include "render/gl/canvas.h"

#include "base/maths.h"

static GLint attachment_value(const gl_device *gl, GLenum attachment, GLenum name) {
    GLint type = GL_NONE, value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                            GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type == GL_TEXTURE || (type != GL_NONE && name != GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)) {
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    }
    return value;
}

// A texture cannot be read while it is drawn into.
static GLuint unless_attached(const gl_device *gl, GLenum attachment, GLuint texture) {
    return (GLuint)attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) ==
                   texture
               ? 0
               : texture;
}

// Depths can be copied only between buffers of the very same format.
static void examine_depth(const gl_device *gl, canvas *host, const soot_draw_def *def) {
    const GLenum depth = host->framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    const GLint bits = attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const bool has_stencil = attachment_value(gl, host->framebuffer ? depth : GL_STENCIL,
                                              GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    host->given_depth = unless_attached(gl, depth, def->depth_texture);

    if (bits == 0) {
        host->depth_format = 0;
    } else if (attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
        host->depth_format = has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    } else if (bits == 24) {
        host->depth_format = has_stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    } else {
        host->depth_format = bits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
    }
}

// Samples can be resolved only into a buffer of the very same format.
static GLenum find_exact_format(const gl_device *gl, GLenum color, bool is_float) {
    const GLint bits = attachment_value(gl, color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const bool has_alpha = attachment_value(gl, color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    if (attachment_value(gl, color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
        return GL_SRGB8_ALPHA8;
    }
    switch (bits) {
    case 5:
        return has_alpha ? GL_RGB5_A1 : GL_RGB565;
    case 10:
        return GL_RGB10_A2;
    case 11:
        return GL_R11F_G11F_B10F;
    case 16:
        return !is_float ? GL_RGBA16 : has_alpha ? GL_RGBA16F : GL_RGB16F;
    case 32:
        return has_alpha ? GL_RGBA32F : GL_RGB32F;
    default:
        return has_alpha ? GL_RGBA8 : GL_RGB8;
    }
}

static void examine_color(const gl_device *gl, canvas *host, const soot_draw_def *def) {
    GLenum color = host->draw_buffers[0];
    if (!host->framebuffer && !gl->can.is_es && color != GL_BACK_RIGHT && color != GL_FRONT_RIGHT) {
        color = color == GL_BACK || color == GL_BACK_LEFT ? GL_BACK_LEFT : GL_FRONT_LEFT;
    }
    const bool is_float =
        attachment_value(gl, color, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    const bool encodes =
        attachment_value(gl, color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB &&
        (gl->can.is_es || gl->IsEnabled(GL_FRAMEBUFFER_SRGB));
    const bool is_light =
        def->pass != SOOT_PASS_PICTURE ||
        (def->output == SOOT_OUTPUT_AUTO ? is_float : def->output == SOOT_OUTPUT_LINEAR);
    host->output = is_light ? OUTPUT_LIGHT : encodes ? OUTPUT_TONED : OUTPUT_SRGB;
    host->color_format = is_float ? GL_RGBA16F : encodes ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    host->sampled_format = host->is_multisampled ? find_exact_format(gl, color, is_float) : 0;
    host->given_picture = unless_attached(gl, color, def->picture_texture);
}

// Our shaders have one output, and would leave rubbish in a host's other buffers.
static void draw_into_first_buffer(const gl_device *gl, canvas *host) {
    host->draw_buffer_count = 1;
    for (int i = 1; host->framebuffer && i < mini(gl->can.max_draw_buffers, MAX_DRAW_BUFFERS);
         i++) {
        host->draw_buffers[i] = gl_integer(gl, GL_DRAW_BUFFER0 + i);
        host->draw_buffer_count =
            host->draw_buffers[i] != GL_NONE ? i + 1 : host->draw_buffer_count;
    }
    if (host->draw_buffer_count > 1) {
        gl->DrawBuffers(1, host->draw_buffers);
    }
}

bool canvas_open(const gl_device *gl, canvas *host, const shown_frame *shown, error *problem) {
    const host_state *found = gl->borrowed;
    host->framebuffer = found->draw_framebuffer;
    host->x = found->viewport[0];
    host->y = found->viewport[1];
    host->width = maxi(found->viewport[2], 1);
    host->height = maxi(found->viewport[3], 1);
    host->draw_buffers[0] = gl_integer(gl, GL_DRAW_BUFFER0);
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
        host->draw_buffers[0] == GL_NONE) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "the current framebuffer is not complete, or draws no colour");
    }
    if (maxi(host->width, host->height) > gl->can.max_side) {
        return fail(problem, SOOT_OVER_LIMIT, "this graphics driver draws at most %d pixels a side",
                    gl->can.max_side);
    }

    host->is_multisampled = gl_integer(gl, GL_SAMPLE_BUFFERS) > 0;
    host->farthest = shown->camera.is_reversed ? 0.0f : 1.0f;
    host->depth_is_copied = false;
    examine_depth(gl, host, &shown->def);
    examine_color(gl, host, &shown->def);
    draw_into_first_buffer(gl, host);
    if (!host->exact_sampler) {
        host->exact_sampler = sampler_create(gl, GL_NEAREST);
        host->smooth_sampler = sampler_create(gl, GL_LINEAR);
    }
    return true;
}

void canvas_close(const gl_device *gl, const canvas *host) {
    if (host->draw_buffer_count > 1) {
        canvas_bind(gl, host);
        gl->DrawBuffers(host->draw_buffer_count, host->draw_buffers);
    }
}

void canvas_free(const gl_device *gl, canvas *old) {
    target_free(gl, &old->depth_copy);
    target_free(gl, &old->resolved_depth);
    target_free(gl, &old->picture_copy);
    target_free(gl, &old->resolved_picture);
    gl->DeleteSamplers(2, (const GLuint[]){old->exact_sampler, old->smooth_sampler});
}

void canvas_bind(const gl_device *gl, const canvas *host) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, host->framebuffer);
    gl->Viewport(host->x, host->y, host->width, host->height);
}

void canvas_spoil_depth(canvas *host) {
    host->depth_is_copied = false;
    host->given_depth = host->depth_format ? 0 : host->given_depth;
}

// From the viewport's part of one framebuffer, to a place in another.
static void copy_viewport(const gl_device *gl, const canvas *host, GLuint from, const target *to,
                          GLbitfield buffer) {
    const int left = to->width - host->width, bottom = to->height - host->height;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    gl->BlitFramebuffer(host->x, host->y, host->x + host->width, host->y + host->height, left,
                        bottom, to->width, to->height, buffer, GL_NEAREST);
}

static void copy_depth(const gl_device *gl, canvas *host) {
    if (!host->depth_format) {
        target_fit(gl, &host->depth_copy,
                   (target){.width = 1, .height = 1, .depth_format = GL_DEPTH_COMPONENT24});
        target_clear(gl, &host->depth_copy, host->farthest);
        return;
    }

    // OpenGL ES cannot move samples as it resolves them.
    GLuint from = host->framebuffer;
    if (gl->can.is_es && host->is_multisampled && (host->x != 0 || host->y != 0)) {
        target_fit(gl, &host->resolved_depth,
                   (target){.width = maxi(host->x + host->width, 1),
                            .height = maxi(host->y + host->height, 1),
                            .depth_format = host->depth_format});
        copy_viewport(gl, host, from, &host->resolved_depth, GL_DEPTH_BUFFER_BIT);
        from = host->resolved_depth.framebuffer;
    }
    target_fit(
        gl, &host->depth_copy,
        (target){.width = host->width, .height = host->height, .depth_format = host->depth_format});
    copy_viewport(gl, host, from, &host->depth_copy, GL_DEPTH_BUFFER_BIT);
}

void canvas_bind_depth(const gl_device *gl, canvas *host, int unit) {
    if (host->given_depth) {
        texture_bind_foreign(gl, unit, host->given_depth, host->exact_sampler);
        return;
    }
    if (!host->depth_is_copied) {
        copy_depth(gl, host);
    }
    host->depth_is_copied = true;
    texture_bind(gl, unit, GL_TEXTURE_2D, host->depth_copy.depth);
}

// The viewport stays where it is. A window's own buffer may have its channels in another order, so
// that is copied, which resolves it too.
static void resolve_picture(const gl_device *gl, const canvas *host) {
    const target *to = &host->resolved_picture;
    if (host->framebuffer) {
        copy_viewport(gl, host, host->framebuffer, to, GL_COLOR_BUFFER_BIT);
    } else {
        texture_bind(gl, SPARE_UNIT, GL_TEXTURE_2D, to->color);
        gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, to->width, to->height);
    }
}

static void copy_picture(const gl_device *gl, canvas *host) {
    target_fit(
        gl, &host->picture_copy,
        (target){.width = host->width, .height = host->height, .format = host->color_format});
    if (host->is_multisampled) {
        target_fit(gl, &host->resolved_picture,
                   (target){.width = maxi(host->x + host->width, 1),
                            .height = maxi(host->y + host->height, 1),
                            .format = host->sampled_format});
    }

    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, host->framebuffer);
    const GLenum read_buffer = gl_integer(gl, GL_READ_BUFFER);
    gl->ReadBuffer(host->draw_buffers[0]);
    GLuint from = host->framebuffer;
    if (host->is_multisampled) {
        resolve_picture(gl, host);
        from = host->resolved_picture.framebuffer;
    }
    copy_viewport(gl, host, from, &host->picture_copy, GL_COLOR_BUFFER_BIT);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, host->framebuffer);
    gl->ReadBuffer(read_buffer);
}

void canvas_bind_picture(const gl_device *gl, canvas *host, int unit) {
    if (host->given_picture) {
        texture_bind_foreign(gl, unit, host->given_picture, host->smooth_sampler);
        host->given_picture = 0; // It lacks what is about to be drawn.
        return;
    }
    copy_picture(gl, host);
    texture_bind(gl, unit, GL_TEXTURE_2D, host->picture_copy.color);
}
