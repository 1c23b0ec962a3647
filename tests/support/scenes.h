// Helpers for testing scenes and their pictures.
#ifndef TESTS_SUPPORT_SCENES_H
#define TESTS_SUPPORT_SCENES_H

#include "app/player.h"
#include "support/worlds.h"

// Writes a file in a folder that is removed at exit. The path lasts for eight calls.
const char *scratch_file(const char *name, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// The path of a file among other people's data. It skips the test if that is absent.
const char *data_file(const char *name);

// The arguments are --set assignments, ending with null.
player open_scene(const char *name, ...);

// The same for threads, a seed or an instruction set of one's own.
player open_scene_with(const char *name, options given);

// The scene's first placed effect.
rig rig_of(const player *opened);

// OpenGL, unless SOOTLIGHT_TEST_DRAW is "cpu".
draw_path tested_path(void);

// There is one for each path.
renderer *drawer_of(draw_path path);

// With whatever the drawer has kept of its earlier pictures. The picture lasts for four calls.
const image *take_next_shot(player *of, shot view, draw_path path);

// The same from nothing.
const image *take_shot(player *of, shot view, draw_path path);
const image *take_picture(player *of, int width, int height, quality level);

static inline const uint8_t *pixel_at(const image *picture, int x, int y) {
    return picture->pixels + 4 * ((size_t)y * (size_t)picture->width + (size_t)x);
}

// The mean difference of a channel, in levels.
double mean_difference(const image *a, const image *b);

// The peak signal-to-noise ratio of the colours, in dB.
double likeness(const image *a, const image *b);

#define LEAST_LIKENESS 32.0 // Of the two back ends' pictures.

#endif
