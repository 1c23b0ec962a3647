// A scene with all that it takes to play it: threads, and the buffer for its frames. Every command
// goes through this, and differs only in its clock and its output.
#ifndef APP_PLAYER_H
#define APP_PLAYER_H

#include "app/options.h"
#include "app/platform/threads.h"

typedef struct player {
    scene *scene;
    thread_pool *pool;
    int threads;
    frame_room frames;
} player;

// Opens a scene at time 0, with --seed and, if `with_sets`, every --set applied.
bool player_open(player *opened, const char *name, const options *given, bool with_sets,
                 error *problem);
void player_close(player *old);

// Says on stderr what the files set to no purpose. Returns how many lines that took.
int player_print_warnings(const player *from);

// Fills in the shot, as seen by `camera`, for the size and the quality that it already has.
bool player_prepare(player *from, const camera_params *camera, shot *picture, error *problem);

// Compiles every shader that the scene can come to need, at the shot's quality or at all that
// `auto` uses.
bool player_rehearse(player *from, const camera_params *camera, shot picture, renderer *drawer,
                     bool adapts, error *problem);

// The shot's size and quality from the options, where `auto` means high.
shot shot_from_options(const options *given);

#endif
