// The parts of `render`: the camera that takes its pictures, and where they go.
#ifndef APP_COMMANDS_RENDER_H
#define APP_COMMANDS_RENDER_H

#include "app/platform/display.h"
#include "app/player.h"
#include "app/video.h"
#include "overlay/overlay.h"

// The scene once or, in a split view, twice.
typedef struct render_studio {
    player sides[2];
    int side_count;
    char labels[2][256];
    shot settings;
    display screen;
    overlay *captions;
} render_studio;

// `split` holds the changes for the right side; with none there is one side. Close it even if this
// fails.
bool render_studio_open(render_studio *opened, const options *given, const word_list *split,
                        error *problem);
void render_studio_close(render_studio *old);

// Times must not go back. The caller frees the picture.
bool render_studio_shoot(render_studio *studio, double time, image *picture, error *problem);

// One PNG, numbered PNGs or a video.
typedef struct render_destination {
    const char *name;
    bool numbered;
    video *clip;
} render_destination;

// Whether the file's own name, and not its folder's, holds a mark such as %d or %04d.
bool render_name_has_mark(const char *name);

// Finds out at once whether these frames may and can be written.
bool render_destination_check(const render_destination *of, const scene *inputs, long first_number,
                              int count, error *problem);
bool render_destination_open(render_destination *opened, const int size[2], double fps,
                             error *problem);
bool render_destination_add(render_destination *to, long number, const image *picture,
                            error *problem);

// Keeps the video only if `complete`, and returns whether all is well.
bool render_destination_close(render_destination *old, bool complete, error *problem);

#endif
