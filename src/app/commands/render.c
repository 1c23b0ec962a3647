#include "app/commands/commands.h"
#include "app/display.h"
#include "app/output.h"
#include "app/player.h"

typedef struct render_options {
    double time;
    const char *output;
} render_options;

#define AT(field) offsetof(render_options, field)

static const flag flags[] = {
    {"--time", "T", REAL, AT(time), 0, 1e6, "the moment, in simulated seconds"},
    {"-o", "FILE.png", TEXT, AT(output), 0, 0, "where to write the picture"},
};

static const render_options defaults = {.time = UNSET};

static bool render_picture(player *from, renderer *drawer, const options *given, error *problem) {
    const render_options *own = given->own;
    scene_frame_effects(from->stage);
    soot_advance(from->stage->world, own->time, 0);
    shot picture = shot_from_options(given);
    if (!player_prepare(from, from->stage->camera, &picture, problem)) {
        return false;
    }
    renderer_upload(drawer, &picture);
    image pixels = {0};
    const bool ok = renderer_draw(drawer, &picture, problem) &&
                    renderer_read(drawer, &pixels, problem) &&
                    output_png(own->output, &pixels, problem);
    image_free(&pixels);
    return ok;
}

static int run(const options *given, error *problem) {
    const render_options *own = given->own;
    if (own->time == UNSET || !own->output) {
        return usage_error(problem, "render needs --time T and -o FILE.png");
    }
    if (!path_has_extension(own->output, ".png")) {
        return usage_error(problem, "render writes PNG, so the name '%s' must end in .png",
                           own->output);
    }
    player opened;
    if (!output_check(own->output, problem) ||
        !player_open(&opened, given->scenes.words[0], given, true, problem)) {
        return EXIT_FAILURE;
    }
    display screen;
    const bool ok = display_open_offscreen(&screen, problem) &&
                    render_picture(&opened, screen.drawer, given, problem);
    display_close(&screen);
    player_close(&opened);
    return exit_status(ok);
}

const command render_command = {
    .name = "render",
    .arguments = "SCENE --time T -o FILE.png",
    .about = "draw one picture; needs no display",
    .fewest_scenes = 1,
    .most_scenes = 1,
    .shared_flags = SIMULATING | TAKES_PICTURE,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
