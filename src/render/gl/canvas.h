// The host's framebuffer, and the ways to read what is in it.
#ifndef RENDER_GL_CANVAS_H
#define RENDER_GL_CANVAS_H

#include "gl/state.h"
#include "gl/target.h"
#include "render/shown_frame.h"

// The values of OUTPUT in shaders/render/output.glsl.
enum {
    OUTPUT_LIGHT,
    OUTPUT_SRGB,
    OUTPUT_TONED // Through the tone curve, for a framebuffer that encodes sRGB itself.
};

typedef struct canvas {
    GLuint framebuffer;
    int x, y, width, height; // Of the viewport.
    bool is_multisampled;
    uint8_t output;
    GLenum draw_buffers[MAX_DRAW_BUFFERS];
    int draw_buffer_count;
    GLenum color_format, depth_format; // That its copies need; 0 if it has no such buffer.
    GLenum sampled_format;             // The very one that a multisampled picture has.

    GLuint given_depth, given_picture; // 0 unless they can be read while it is drawn into.
    float farthest;                    // The depth of nothing.
    bool depth_is_copied;

    target depth_copy, resolved_depth, picture_copy, resolved_picture;
    GLuint exact_sampler, smooth_sampler;
} canvas;

// For the framebuffer and the viewport that were current when the host's state was borrowed.
bool canvas_open(const gl_device *gl, canvas *host, const shown_frame *shown, error *problem);
void canvas_close(const gl_device *gl, const canvas *host);
void canvas_free(const gl_device *gl, canvas *old);

void canvas_bind(const gl_device *gl, const canvas *host);

// From now on the framebuffer's depths are copied afresh, if it has any.
void canvas_spoil_depth(canvas *host);

// These two may bind another framebuffer.
void canvas_bind_depth(const gl_device *gl, canvas *host, int unit);
void canvas_bind_picture(const gl_device *gl, canvas *host, int unit);

#endif
