// Draws a scene with OpenGL 3.3. The caller supplies the context.
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "scene/scene.h"

typedef enum quality {
    QUALITY_LOW,
    QUALITY_MEDIUM,
    QUALITY_HIGH,
    QUALITY_COUNT
} quality;

#define QUALITY_NAMES "low|medium|high"

// One picture to draw.
typedef struct shot {
    const scene *stage;
    soot_view view;
    soot_frame frame;
    float subject_distance; // From the eye to what it looks at.
    int width, height;
    quality level;
    bool moving; // It is one of a series, so distant effects may be left as a recent one drew them.
} shot;

typedef struct renderer renderer;

// The soot_view's `economy` for a quality.
float quality_economy(quality level);

// With `to_window` it draws to the context's own framebuffer, and otherwise to one of its own.
renderer *renderer_create(bool to_window, error *problem);
void renderer_destroy(renderer *old);

const char *renderer_name(void);
const char *renderer_version(void);
bool renderer_is_software(void);

// Drops the meshes and images of a scene. Call it before drawing another.
void renderer_forget_scene(renderer *drawer);

// Hands the frame's sprites and grids to the GPU; then renderer_draw() draws them.
void renderer_upload(renderer *drawer, const shot *picture);
bool renderer_draw(renderer *drawer, const shot *picture, error *problem);

// Waits until the GPU has done all that it was given.
void renderer_wait(void);

// Reads back the latest picture. The caller frees it with image_free().
bool renderer_read(const renderer *drawer, image *picture, error *problem);

#endif
