// The parts of a frame that are timed, by the benchmark and by the window's plots.
#ifndef APP_FRAME_PHASE_H
#define APP_FRAME_PHASE_H

typedef enum frame_phase {
    PHASE_SIMULATE,
    PHASE_PREPARE,
    PHASE_UPLOAD,
    PHASE_DRAW,
    PHASE_PRESENT,
    PHASE_COUNT
} frame_phase;

#define PHASE_NAMES \
    { "simulate", "prepare", "upload", "draw", "present" }

#endif
