// A host of libsootlight_render, with framebuffers and cameras of every kind.
#ifndef TESTS_SUPPORT_HOSTS_H
#define TESTS_SUPPORT_HOSTS_H

#include "support/scenes.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

enum {
    HOST_WIDTH = 128,
    HOST_HEIGHT = 96
};

typedef enum context_kind {
    DESKTOP_GL,
    GL_ES
} context_kind;

// Makes a context current. There is one of each kind.
void use_context(context_kind kind);

// `def` need have only its callbacks.
soot_renderer *make_renderer(soot_renderer_def def);

typedef struct host_target {
    GLenum color_format, depth_format; // RGBA8 and none, if they are 0.
    int samples;
    int margin; // Around the viewport.
    GLuint framebuffer, color, depth;
} host_target;

// Leaves it bound, dark blue and empty.
host_target make_target(host_target wanted, const soot_draw_def *def);
void free_target(const host_target *old);

// Puts an unseen wall over the left half of the viewport, at the depth of a point.
void add_wall(const host_target *to, const soot_draw_def *def, v3 point);

// The viewport's pixels, with the top row first. The picture lasts for four calls.
const image *read_target(const host_target *from);

typedef enum lens_kind {
    PERSPECTIVE,
    REVERSED_ENDLESS,
    PARALLEL,
    PARALLEL_REVERSED
} lens_kind;

// By the scene's camera and in its light, in world space. A parallel view is as large at the
// subject.
soot_draw_def look_at_scene(player *of, lens_kind lens);

player scene_at(const char *name, double seconds);

// With a new renderer, into a new target.
const image *draw_once(const player *of, const soot_draw_def *def, host_target wanted);

// The mean change of a channel from the empty target, in levels, within some of the columns.
double ink_between(const image *picture, int left, int right);

#endif
