// Checks that a benchmark drew what it timed. A driver that draws nothing would get the best score.
#include "app/bench/bench.h"

#include <stdlib.h>

enum {
    DITHER_LEVELS = 2, // Pixels that differ by no more are the same.
    THUMBNAIL_SIDE = 480,
};

static bool pixels_differ(const uint8_t *a, const uint8_t *b) {
    return abs(a[0] - b[0]) > DITHER_LEVELS || abs(a[1] - b[1]) > DITHER_LEVELS ||
           abs(a[2] - b[2]) > DITHER_LEVELS;
}

// A window's picture is read before any swap, after which it would be undefined.
static bool draw_and_read(renderer *drawer, const shot *picture, image *pixels, error *problem) {
    renderer_upload(drawer, picture);
    return renderer_draw(drawer, picture, problem) && renderer_read(drawer, pixels, problem);
}

static bool weigh(image *full, const image *bare, picture_evidence *seen, error *problem) {
    const size_t count = (size_t)full->width * (size_t)full->height;

    size_t changed = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t *pixel = full->pixels + 4 * i;
        changed += pixels_differ(pixel, bare->pixels + 4 * i);
        seen->has_detail = seen->has_detail || pixels_differ(pixel, full->pixels);
        pixel[3] = UINT8_MAX;
    }

    // The moment that shows more makes the thumbnail.
    const double coverage = (double)changed / (double)count;
    if (coverage < seen->coverage) {
        return true;
    }
    seen->coverage = coverage;
    image_free(&seen->thumbnail);
    return image_copy_within(full, THUMBNAIL_SIDE, &seen->thumbnail) ||
           fail_plainly(problem, SOOT_NO_MEMORY);
}

bool bench_inspect_picture(renderer *drawer, const shot *picture, picture_evidence *seen,
                           error *problem) {
    // The lights stay, or a glow on the ground would pass for the fire itself.
    shot stage_only = *picture;
    stage_only.frame = (soot_frame){.size = sizeof(soot_frame),
                                    .lights = picture->frame.lights,
                                    .light_count = picture->frame.light_count};
    seen->has_particles = seen->has_particles || scene_info(picture->scene).particles > 0;

    image bare = {0}, full = {0};
    const bool ok = draw_and_read(drawer, &stage_only, &bare, problem) &&
                    draw_and_read(drawer, picture, &full, problem) &&
                    weigh(&full, &bare, seen, problem);
    image_free(&bare);
    image_free(&full);
    return ok;
}

bool bench_judge_pictures(const picture_evidence *seen, error *problem) {
    if (!seen->has_detail) {
        return fail(problem, SOOT_BAD_TEXT,
                    "the picture is blank, so its times would mean nothing");
    }
    return seen->coverage > 0 || !seen->has_particles ||
           fail(problem, SOOT_BAD_TEXT,
                "none of the live particles shows in the picture, so its times would mislead; "
                "--no-render times them without drawing");
}
