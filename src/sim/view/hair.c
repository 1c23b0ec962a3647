#include "sim/view/frame.h"

void frame_take_hair(frame_hair *made, const hair *source, arena *from) {
    (void)from;
    *made = (frame_hair){.source = source};
}

soot_hair_batch frame_build_hair(const frame_plan *plan, frame_hair *into) {
    (void)plan;
    (void)into;
    return (soot_hair_batch){0};
}
