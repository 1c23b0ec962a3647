// The parts of a frame that are timed, by the benchmark and by the window's plots.
#ifndef APP_FRAME_STAGE_H
#define APP_FRAME_STAGE_H

typedef enum frame_stage {
    STAGE_SIMULATE,
    STAGE_PREPARE,
    STAGE_UPLOAD,
    STAGE_DRAW,
    STAGE_PRESENT,
    STAGE_COUNT
} frame_stage;

#define STAGE_NAMES \
    { "simulate", "prepare", "upload", "draw", "present" }

#endif
