// Framebuffers to draw into.
#ifndef GL_TARGET_H
#define GL_TARGET_H

#include "gl/device.h"

typedef struct target {
    unsigned framebuffer, color, depth;
    int width, height;
    unsigned format, depth_format; // 0 for none.
    int samples; // With more than 0, the attachments are renderbuffers and not textures.
} target;

// As many of `wanted` as the driver has; 0 if it has no multisampling.
int samples_available(const gl_device *gl, int wanted);

// Makes *made match the size, formats and samples of `wanted`, unless it does already.
// A new one is cleared, since a driver may hand out memory with anything in it.
void target_fit(const gl_device *gl, target *made, target wanted);
void target_free(const gl_device *gl, target *old);

void target_bind(const gl_device *gl, const target *to);

// Binds it, and clears it to zeros and to this depth.
void target_clear(const gl_device *gl, const target *to, float depth);
void target_copy(const gl_device *gl, const target *from, const target *to, unsigned buffers,
                 unsigned filter);

#endif
