#include "app/editor/timeline.h"

#include "app/platform/clock.h"
#include "scene/drag.h"

#include <stdio.h>

#define SHORTEST_SPAN 10.0
#define PACE_SECONDS 0.7   // Over which the pace is averaged.
#define PULL_RATE 16.0f    // 1/s: how fast a dragged object closes in on the mouse.
#define ARRIVAL_SLACK 1e-9 // Sums of steps miss their target by a rounding error.

void timeline_attach(timeline *self, scene *current, scene *twin) {
    self->scene = current;
    self->twin = twin;
    self->speed = self->speed > 0 ? self->speed : 1;
    self->now = 0;
    self->refired = 0;
    self->pull = v3_all(0);
    self->dragged = -1;
    self->pace = 1;
    self->is_straight = true;
    self->seeking = self->warming = false;
}

double timeline_now(const timeline *self) {
    return self->now;
}

double timeline_aim(const timeline *self) {
    return self->seeking ? self->target : timeline_now(self);
}

static void restart(timeline *self) {
    scene_restart(self->scene);
    if (self->twin) {
        scene_restart(self->twin);
    }
    timeline_attach(self, self->scene, self->twin);
}

static void catch_up(timeline *self) {
    self->now = scene_info(self->scene).time;
    if (self->twin) {
        const double behind = timeline_now(self) - scene_info(self->twin).time;
        soot_advance(self->twin->world, fmax(behind, 0), 0);
    }
    self->span = self->loop[1] > 0 ? self->loop[1] : fmax(self->span, SHORTEST_SPAN);
    while (self->span < timeline_aim(self) - ARRIVAL_SLACK) {
        self->span *= 2;
    }
}

// Step by step, since a mouse jumps from frame to frame, and hair would be flung.
static void pull_object(timeline *self, double seconds) {
    if (self->dragged < 0 || v3_is_zero(self->pull)) {
        return;
    }
    const float elapsed = (float)fmin(seconds, scene_info(self->scene).step_length);
    const v3 offset = v3_scale(self->pull, 1 - expf(-PULL_RATE * elapsed));
    self->pull = v3_sub(self->pull, offset);
    self->is_straight = false;
    scene_drag_node(&self->scene->nodes[self->dragged], offset);
    if (self->twin && self->dragged < self->twin->node_count) {
        scene_drag_node(&self->twin->nodes[self->dragged], offset);
    }
}

static void fire(timeline *self, const char *name) {
    scene_trigger(self->scene, name);
    if (self->twin) {
        scene_trigger(self->twin, name);
    }
}

void timeline_trigger(timeline *self, const char *name) {
    self->seeking = self->warming; // A seek would undo it.
    self->fired_count = self->refired;
    if (self->fired_count < MAX_FIRED) {
        firing *noted = &self->fired[self->fired_count];
        noted->time = timeline_now(self);
        snprintf(noted->name, sizeof noted->name, "%s", name);
        self->refired = ++self->fired_count;
    }
    fire(self, name);
}

// Fires those that are due, and returns the time of the next.
static double refire(timeline *self) {
    for (; self->refired < self->fired_count; self->refired++) {
        const firing *next = &self->fired[self->refired];
        if (next->time > timeline_now(self) + ARRIVAL_SLACK) {
            return next->time;
        }
        fire(self, next->name);
    }
    return INFINITY;
}

void timeline_step(timeline *self) {
    self->paused = true;
    if (self->seeking) {
        self->target += scene_info(self->scene).step_length;
    } else {
        pull_object(self, INFINITY);
        soot_step(self->scene->world);
        catch_up(self);
    }
}

static void head_for(timeline *self, double time) {
    self->is_long = self->is_long && self->seeking;
    self->dragged = -1;
    self->seeking = true;
    self->warming = false;
    self->start = timeline_now(self);
    self->target = time;
    catch_up(self);
}

void timeline_seek(timeline *self, double time) {
    time = fmin(fmax(time, 0), LATEST_TIME);
    if (!self->is_straight || self->refired > 0 || time < timeline_now(self) - ARRIVAL_SLACK) {
        restart(self);
    }
    self->fired_count = 0;
    head_for(self, time);
}

void timeline_replay(timeline *self, double time) {
    restart(self);
    head_for(self, time);
}

float timeline_progress(const timeline *self) {
    const double whole = self->target - self->start;
    return whole > 0 ? (float)((timeline_now(self) - self->start) / whole) : 1;
}

// Returns whether it got there.
static bool advance_to(timeline *self, double time, double budget) {
    const double deadline = clock_now() + budget;
    while (timeline_now(self) < time - ARRIVAL_SLACK) {
        pull_object(self, time - timeline_now(self));
        soot_advance(self->scene->world, fmin(time, refire(self)) - timeline_now(self), 1);
        catch_up(self);
        if (clock_now() > deadline) {
            break;
        }
    }
    refire(self);
    return timeline_now(self) >= time - ARRIVAL_SLACK;
}

void timeline_run(timeline *self, double elapsed, double budget) {
    if (self->seeking) {
        self->seeking = !advance_to(self, self->target, budget);
        self->is_long = self->seeking;
        self->warming = self->warming && self->seeking;
        self->pace = 1;
    } else if (!self->paused && self->loop[1] > 0 &&
               timeline_now(self) >= self->loop[1] - ARRIVAL_SLACK) {
        timeline_seek(self, self->loop[0]);
        self->warming = true;
    } else if (!self->paused && elapsed > 0) {
        // What a stalled frame could not simulate is given up, and not owed.
        const double before = timeline_now(self), wanted = elapsed * self->speed;
        const double goal = before + fmin(elapsed, budget) * self->speed;
        advance_to(self, self->loop[1] > 0 ? fmin(goal, self->loop[1]) : goal, budget);

        const double kept = (timeline_now(self) - before) / wanted;
        self->pace += (kept - self->pace) * fmin(elapsed / PACE_SECONDS, 0.3);
    }
}
