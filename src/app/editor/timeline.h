// The window's clock: running, pausing, slow motion and seeking.
#ifndef APP_EDITOR_TIMELINE_H
#define APP_EDITOR_TIMELINE_H

#include "scene/scene.h"

#define LATEST_TIME 1e6

enum {
    MAX_FIRED = 64
};

typedef struct firing {
    double time;
    char name[NAME_MAX_BYTES];
} firing;

typedef struct timeline {
    scene *scene, *twin; // The twin, if any, is kept at the same time.
    double now;
    bool paused;
    double speed; // Simulated seconds for each real one.
    double pace;  // The share of that which it has lately kept up.
    double span;  // The length of the track that is shown.

    double loop[2]; // At the second of these it goes back to the first, unless it is 0.

    firing fired[MAX_FIRED];  // The triggers that the user has fired since time 0,
    int fired_count, refired; // and how many of them a replay has come to.

    bool is_straight; // Nothing was changed or dragged since time 0.
    bool seeking;
    bool warming; // The seek is the scene's own `prewarm`, and not the user's.
    bool is_long; // It has outlasted a frame, so that the user has seen its progress.
    double start, target;

    int dragged; // The node that the mouse pulls,
    v3 pull;     // and how far it has yet to go.
} timeline;

// For scenes that stand at time 0. The speed and the pause are kept.
void timeline_attach(timeline *self, scene *current, scene *twin);

double timeline_now(const timeline *self);

// Where the seek is heading or, if there is none, the time now.
double timeline_aim(const timeline *self);

void timeline_step(timeline *self);
void timeline_trigger(timeline *self, const char *name);

// Begins to make the state of a straight run to `time`. timeline_run() does the work.
void timeline_seek(timeline *self, double time);

// The same from time 0, but the user's triggers fire again.
void timeline_replay(timeline *self, double time);
float timeline_progress(const timeline *self);

// Carries on with a seek or else, unless paused, follows `elapsed` real seconds. It stops after
// the step that uses up `budget` seconds of work.
void timeline_run(timeline *self, double elapsed, double budget);

#endif
