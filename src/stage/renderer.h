// Draws a scene, with OpenGL 3.3 or on the processor: the stage here, and the effects by
// libsootlight_render.
#ifndef STAGE_RENDERER_H
#define STAGE_RENDERER_H

#include "overlay/overlay.h"
#include "scene/scene.h"

typedef enum quality {
    QUALITY_LOW,
    QUALITY_MEDIUM,
    QUALITY_HIGH,
    QUALITY_COUNT
} quality;

#define QUALITY_NAMES "low|medium|high"

typedef enum draw_path {
    DRAW_AUTO,
    DRAW_GL,
    DRAW_CPU
} draw_path;

#define DRAW_NAMES "auto|gl|cpu"

// What a picture shows.
typedef enum render_pass {
    PASS_PICTURE,
    PASS_OVERDRAW, // A heat map of how many sprites cover each pixel.
    PASS_COLOR, // From here on: the effects alone, in parallel projection, as soot_pass has them.
    PASS_EMISSION,
    PASS_NORMAL,
    PASS_MOTION,
    PASS_SUNLIGHT,
    PASS_COUNT
} render_pass;

// The heat map's colours, as 0xRRGGBBAA, for 1, 2, 4 and so on up to 256 sprites or more.
enum {
    OVERDRAW_COLOR_COUNT = 9
};
extern const uint32_t overdraw_colors[OVERDRAW_COLOR_COUNT];

// One picture to draw.
typedef struct shot {
    const scene *scene;
    soot_view view;
    soot_frame frame;
    float subject_distance; // From the eye to what it looks at.
    int width, height;
    quality level;
    float
        thrift; // From 0 to 1: makes the stage smaller, and the effects sparser, than `level` does.
    bool moving; // It is one of a series, so distant effects may be left as a recent one drew them.
    render_pass pass;

    // With a `canvas_width` above 0, the output has that size, and the picture replaces only the
    // part of it that starts at `left` and `top`.
    int left, top, canvas_width, canvas_height;

    // A frame that was merged from the stage and its own future, so that a sheet loops.
    double loop_length; // How far ahead that future is; 0 in any other frame.
    float loop_phase;   // From 0, all future, to 1, all present.
} shot;

static inline bool shows_effects_alone(const shot *picture) {
    return picture->pass >= PASS_COLOR;
}

// Gives a shot that has its size the view from this camera.
void shot_aim(shot *picture, const scene *from, const camera_params *camera);

// Where frames are kept. The buffer is for free().
typedef struct frame_room {
    void *buffer;
    size_t bytes;
} frame_room;

// Fills in the frame of a shot that has its view.
bool shot_prepare(shot *picture, const scene *from, frame_room *room, error *problem);

typedef struct renderer renderer;
typedef soot_gl_function gl_loader(const char *name);

typedef struct renderer_info {
    draw_path path;
    const char *name, *version;
    bool is_software; // It shares the processor.
} renderer_info;

// The size of its stage, as a share of its own.
float shot_scale(const shot *picture);

// For its soot_view.
float shot_economy(const shot *picture);

// For the current context. With `to_window` it draws to that one's own framebuffer.
renderer *renderer_create_on_gl(gl_loader *get_function, bool to_window, error *problem);
bool context_is_software(gl_loader *get_function);

// It uses the threads and the instruction set of each shot's world.
renderer *renderer_create_on_cpu(error *problem);
void renderer_destroy(renderer *old);

renderer_info renderer_describe(const renderer *drawer);

// On the processor, pictures of this size then go straight into these pixels: 0xffRRGGBB, with the
// top row first. They must last until others, or none, are lent.
void renderer_lend_screen(renderer *drawer, uint32_t *pixels, int width, int height, int stride);

// Drops the meshes and images of a scene. Call it before drawing another.
void renderer_forget_scene(renderer *drawer);

// Hands the frame's sprites and grids to the GPU; then renderer_draw() draws them.
void renderer_upload(renderer *drawer, const shot *picture);
bool renderer_draw(renderer *drawer, const shot *picture, error *problem);

// Goes through the picture without drawing it, and compiles every shader that its scene can come to
// need at its quality. A compilation in the middle of a scene would be seen as a stall.
bool renderer_rehearse(renderer *drawer, const shot *picture, error *problem);

// Draws all that was added to the overlay since the last call, over the latest picture.
void renderer_draw_overlay(renderer *drawer, overlay *sheet);

// Waits until the GPU has done all that it was given.
void renderer_wait(const renderer *drawer);

// Reads back the latest picture. The caller frees it with image_free().
bool renderer_read(const renderer *drawer, image *picture, error *problem);

// The same for PASS_COLOR and those after it: four floats a pixel, premultiplied and with no tone
// curve. The bottom row comes first.
void renderer_read_values(const renderer *drawer, float *values);

#endif
