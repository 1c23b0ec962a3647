// An OpenGL context, as the helpers in this folder know it. Their headers name no GL type, so that
// a caller is free to load GL in its own way.
#ifndef GL_DEVICE_H
#define GL_DEVICE_H

#include "base/error.h"
#include "sootlight_render.h"

typedef struct gl_device gl_device;

typedef struct gl_abilities {
    bool is_es, is_software;
    bool masks_each_buffer, blends_each_buffer, controls_clipping;
    float anisotropy; // The most that is worth using; 0 for none.
    int max_samples, max_side, max_layers, max_draw_buffers;
} gl_abilities;

// For the current context. Null on failure. The caller frees it.
gl_device *gl_device_create(soot_gl_function (*get_function)(const char *name), error *problem);

const gl_abilities *gl_can(const gl_device *gl);

// By the name that GL_RENDERER gives.
bool gl_driver_is_software(const char *name);

// OpenGL takes an offset into a buffer as a pointer.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
